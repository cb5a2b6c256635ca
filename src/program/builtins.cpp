// Turns the table's signatures into overloads.
//
// A signature is `[300 ]RESULT(TYPE NAME, …)`, where `300` keeps it from ES 1.00. In its types:
//   genType, genIType, genUType, genBType  are a scalar or a vector, all of one size;
//   vecN, ivecN, uvecN, bvecN and matN     have two to four components or columns;
//   matNxM, matMxN and vecM                add a second size;
//   gvec4 and gsampler…                    are of floats, ints or uints alike.
// A parameter may be `out`. One named `offset` must be constant. One named `bias` is optional,
// and only a fragment shader may give it.

#include "program/builtins.h"

#include <algorithm>

#include "program/expansion.h"
#include "program/words.h"

namespace fragscope {
namespace {

struct GenericChoice {
    int n = 1;
    int m = 2;
    Base texel = Base::Float;
};

bool mentions(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

Base baseOfLetter(char letter) {
    switch (letter | ' ') {
        case 'i': return Base::Int;
        case 'u': return Base::Uint;
        case 'b': return Base::Bool;
        default: return Base::Float;
    }
}

Type signatureType(std::string_view name, const GenericChoice& choice) {
    if (name.starts_with("gen")) return Type::of(baseOfLetter(name[3]), choice.n);
    const Base base = name[0] == 'g' ? choice.texel : baseOfLetter(name[0]);
    if (mentions(name, "sampler")) {
        Type type = Type::of(Base::Sampler);
        type.sampler = {SamplerShape::Flat, base, name.ends_with("Shadow")};
        if (mentions(name, "3D")) type.sampler.shape = SamplerShape::Volume;
        if (mentions(name, "Cube")) type.sampler.shape = SamplerShape::Cube;
        if (mentions(name, "Array")) type.sampler.shape = SamplerShape::Layered;
        return type;
    }
    const auto size = [&](char letter) {
        if (letter == 'N') return choice.n;
        return letter == 'M' ? choice.m : letter - '0';
    };
    if (name.starts_with("mat")) return Type::of(base, size(name.back()), size(name[3]));
    return Type::of(base, mentions(name, "vec") ? size(name.back()) : 1);
}

Overload parseSignature(std::string_view text, const GenericChoice& choice) {
    Overload overload;
    overload.result = signatureType(takeUntil(text, "("), choice);
    text.remove_suffix(1);
    while (!text.empty()) {
        std::string_view words = takeUntil(text, ", ");
        const bool out = words.starts_with("out ");
        if (out) takeUntil(words, " ");
        const Type type = signatureType(takeUntil(words, " "), choice);
        overload.parameters.push_back({words, type, out, words == "offset"});
    }
    return overload;
}

void addOverload(std::vector<Overload>& overloads, const Overload& overload) {
    // `min(genType, float)` repeats `min(genType, genType)` for scalars.
    for (const Overload& other : overloads) {
        if (std::ranges::equal(other.parameters, overload.parameters,
                               [](const auto& a, const auto& b) { return a.type == b.type; })) {
            return;
        }
    }
    overloads.push_back(overload);
}

void addSignature(std::vector<Overload>& overloads, BuiltinId id, std::string_view text) {
    std::uint16_t traits = builtinOf(id).traits;
    if (text.starts_with("300 ")) {
        takeUntil(text, " ");
        traits &= ~kEs100;
    }
    const bool hasSize = mentions(text, "vecN") || mentions(text, "matN");
    const int lastN = hasSize || mentions(text, "gen") ? 4 : 1;
    const int lastM = mentions(text, "matNxM") ? 4 : 2;
    for (const Base texel : {Base::Float, Base::Int, Base::Uint}) {
        if (texel != Base::Float && !mentions(text, "gsampler")) break;
        for (int n = hasSize ? 2 : 1; n <= lastN; ++n) {
            for (int m = 2; m <= lastM; ++m) {
                Overload overload = parseSignature(text, {n, m, texel});
                overload.id = id;
                overload.traits = traits;
                if (overload.parameters.back().name == "bias") {
                    overload.traits |= kFragmentOnly;
                    addOverload(overloads, overload);
                    overload.parameters.pop_back();
                    overload.traits = traits;
                }
                addOverload(overloads, overload);
            }
        }
    }
}

}  // namespace

std::span<const Builtin> allBuiltins() {
    static const std::vector<Builtin> kAll = [] {
        std::vector<Builtin> all;
        for (const auto part : {componentBuiltins(), vectorBuiltins(), textureBuiltins()}) {
            all.insert(all.end(), part.begin(), part.end());
        }
        return all;
    }();
    return kAll;
}

const Builtin& builtinOf(BuiltinId id) {
    const std::span<const Builtin> rows = allBuiltins();
    const auto place = static_cast<std::size_t>(id);
    return place < rows.size() ? rows[place] : laterBuiltin(place - rows.size());
}

std::vector<Overload> overloadsOfRow(BuiltinId id) {
    std::vector<Overload> overloads;
    for (std::string_view rest = builtinOf(id).signatures; !rest.empty();)
        addSignature(overloads, id, takeUntil(rest, "; "));
    return overloads;
}

const Behavior& behaviorOf(const Expr& expr) {
    static constexpr Behavior kPlain;
    return expr.overload ? expr.overload->builtin().behavior : kPlain;
}

bool squaresInHalves(const Expr& call) {
    return call.rounds && call.constant.empty() && !behaviorOf(call).inHalves.empty() &&
           call.operands[0]->type.isVector();
}

std::span<const Overload> overloadsOf(std::string_view name) {
    static const std::vector<std::vector<Overload>> kByBuiltin = [] {
        std::vector<std::vector<Overload>> byBuiltin;
        while (byBuiltin.size() < allBuiltins().size())
            byBuiltin.push_back(overloadsOfRow(static_cast<BuiltinId>(byBuiltin.size())));
        return byBuiltin;
    }();
    const std::span<const Builtin> builtins = allBuiltins();
    const auto found = std::ranges::find(builtins, name, &Builtin::name);
    if (found == builtins.end()) return {};
    return kByBuiltin[found - builtins.begin()];
}

}  // namespace fragscope
