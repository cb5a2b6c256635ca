// What an entry point may take and return, and what its stage may reach.

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "front/name_guess.h"
#include "program/builtins.h"
#include "wgsl/validation.h"
#include "wgsl/wording.h"

namespace fragscope::wgsl {
namespace {

enum PortSide : std::uint8_t {
    kVertexInput = 1,
    kVertexOutput = 2,
    kFragmentInput = 4,
    kFragmentOutput = 8,
};

const char* nameOfSide(unsigned side) {
    return side == kVertexInput     ? "a vertex stage's input"
           : side == kVertexOutput  ? "a vertex stage's output"
           : side == kFragmentInput ? "a fragment stage's input"
                                    : "a fragment stage's output";
}

struct BuiltinValue {
    std::string_view name;
    ValueType type;
    std::uint8_t sides = 0;
};

constexpr BuiltinValue kBuiltinValues[] = {
    {"position", ValueType::of(Number::F32, 4), kVertexOutput | kFragmentInput},
    {"vertex_index", ValueType::of(Number::U32), kVertexInput},
    {"instance_index", ValueType::of(Number::U32), kVertexInput},
    {"front_facing", ValueType::of(Number::Bool), kFragmentInput},
    {"frag_depth", ValueType::of(Number::F32), kFragmentOutput},
    {"sample_index", ValueType::of(Number::U32), kFragmentInput},
    {"sample_mask", ValueType::of(Number::U32), kFragmentInput | kFragmentOutput},
    {"local_invocation_id", ValueType::of(Number::U32, 3)},
    {"local_invocation_index", ValueType::of(Number::U32)},
    {"global_invocation_id", ValueType::of(Number::U32, 3)},
    {"workgroup_id", ValueType::of(Number::U32, 3)},
    {"num_workgroups", ValueType::of(Number::U32, 3)},
};

/// A parameter, a result or a member, with its attributes.
struct WrittenPort {
    const syntax::Attributes& attributes;
    ValueType type;
    Span span;

    [[nodiscard]] const syntax::Attribute* find(std::string_view name) const {
        return findAttribute(attributes, name);
    }
};

class InterfaceChecker {
public:
    explicit InterfaceChecker(Checker& checker)
        : checker_(checker), reporter_(checker.reporter()) {}

    void run() {
        for (const Structure& structure : checker_.types.structures()) {
            if (structure.source) checkStruct(structure);
        }
        findFragmentsWork();
        for (const Meaning* meaning : checker_.globals()) {
            if (isEntryPoint(*meaning)) checkEntryPoint(*meaning);
        }
        for (const NameUse& use : checker_.nameUses()) {
            if (!isEntryPoint(*use.meaning)) continue;
            reporter_.error(use.span, "'{}' is an entry point, which no function can call",
                            {use.meaning->name.text});
        }
    }

private:
    static bool isVertexStage(const Meaning& meaning) {
        return findAttribute(meaning.declaration->attributes, "vertex") != nullptr;
    }
    static bool isEntryPoint(const Meaning& meaning) {
        return meaning.function && (isVertexStage(meaning) ||
                                    findAttribute(meaning.declaration->attributes, "fragment"));
    }
    static WrittenPort portOf(const Structure::Member& member) {
        return {member.source->attributes, member.type, member.source->name.span};
    }

    /// Null if it has none, or after a report.
    const BuiltinValue* builtinValueOf(const WrittenPort& port) {
        const syntax::Attribute* attribute = port.find("builtin");
        if (!attribute) return nullptr;
        const syntax::Expr& name = *attribute->arguments[0];
        const auto* found = std::ranges::find(kBuiltinValues, name.word.text, &BuiltinValue::name);
        if (found == std::end(kBuiltinValues) || !isBareName(name)) {
            Spelling guess(name.word.text);
            for (const BuiltinValue& each : kBuiltinValues) guess.consider(each.name);
            return reporter_.error(name.span, "there is no built-in value '{}' here{}",
                                   {checker_.files().textOf(name.span), guess.hint()});
        }
        const std::string_view last = attribute->arguments.back()->word.text;
        if (attribute->arguments.size() > 1 &&
            (found->name != "frag_depth" || (last != "less" && last != "greater")))
            return reporter_.error(attribute->span, "this is written like @builtin(position)");
        if (found->type == port.type) return found;
        return reporter_.error(attribute->span, "@builtin({}) is {}, and this is {}",
                               {found->name, aType(found->type), aType(port.type)});
    }

    /// What holds in any stage. `taken` has the locations of its neighbours.
    void checkAlone(const WrittenPort& port, std::map<std::string, Span>& taken) {
        const BuiltinValue* builtin = builtinValueOf(port);
        const syntax::Attribute* location = port.find("location");
        if (const auto* invariant = port.find("invariant");
            invariant && (!builtin || builtin->name != "position"))
            reporter_.error(invariant->span, "'@invariant' goes only on @builtin(position)");
        for (const char* name : {"interpolate", "blend_src"}) {
            if (const syntax::Attribute* other = port.find(name); other && !location)
                reporter_.error(other->span, "'@{}' goes only with a @location", {name});
        }
        if (!location) return;
        if (port.type.form > Form::Vector || port.type.number == Number::Bool) {
            reporter_.error(location->span, "a @location holds a number or a vector, and not {}",
                            {aType(port.type)});
        }
        if (port.find("interpolate")) requireFlatIntegers(port);
        std::string key = "@location(" + std::to_string(checker_.numberIn(*location)) + ")";
        if (const syntax::Attribute* source = port.find("blend_src"))
            key += " @blend_src(" + std::to_string(checker_.numberIn(*source)) + ")";
        take(key, location->span, taken);
    }

    void take(const std::string& key, Span span, std::map<std::string, Span>& taken) {
        const auto [earlier, isNew] = taken.try_emplace(key, span);
        if (isNew) return;
        reporter_.error(span, "{} is used twice", {key});
        reporter_.note(earlier->second, "it is first used here");
    }

    void checkStruct(const Structure& structure) {
        std::map<std::string, Span> taken;
        std::vector<WrittenPort> sources;
        for (const Structure::Member& member : structure.members) {
            checkAlone(portOf(member), taken);
            if (portOf(member).find("blend_src")) sources.push_back(portOf(member));
        }
        if (sources.empty()) return;
        const Span span = sources[0].find("blend_src")->span;
        const auto& enables = checker_.module().enables;
        if (std::ranges::count(enables, "dual_source_blending", &syntax::Word::text) == 0) {
            reporter_.error(span, "@blend_src needs 'enable dual_source_blending;' at the top");
        } else if (sources.size() != 2 || taken.size() != 2 || sources[0].type != sources[1].type ||
                   !taken.rbegin()->first.starts_with("@location(0)")) {
            reporter_.error(span,
                            "@blend_src goes on two members of one type, both at @location(0), "
                            "with no other location beside them");
        }
    }

    void checkPort(const WrittenPort& port, PortSide side, std::map<std::string, Span>& taken) {
        const syntax::Attribute* location = port.find("location");
        if ((location != nullptr) == (port.find("builtin") != nullptr)) {
            reporter_.error(port.span, "{} needs {} a @location or a @builtin, as in '{}'",
                            {nameOfSide(side), location ? "just one of" : "either",
                             side == kFragmentOutput ? "-> @location(0) vec4f"
                             : side == kVertexOutput ? "@builtin(position)"
                                                     : "@location(0) uv: vec2f"});
            return;
        }
        checkAlone(port, taken);
        if (const BuiltinValue* builtin = builtinValueOf(port)) {
            const std::string key = "@builtin(" + std::string(builtin->name) + ")";
            take(key, port.find("builtin")->span, taken);
            if ((builtin->sides & side) == 0)
                reporter_.error(port.span, "{} cannot be {}", {key, nameOfSide(side)});
        }
        if (const auto* source = port.find("blend_src"); source && side != kFragmentOutput)
            reporter_.error(source->span, "'@blend_src' goes only on a fragment stage's output");
        if (location && (side & (kVertexOutput | kFragmentInput)) != 0 && !port.find("interpolate"))
            requireFlatIntegers(port);
    }

    void requireFlatIntegers(const WrittenPort& port) {
        const syntax::Attribute* blend = port.find("interpolate");
        if (!isInteger(port.type.number) || (blend && blend->arguments[0]->word.text == "flat"))
            return;
        reporter_.error(port.span,
                        "integers cannot be blended across a triangle; add @interpolate(flat)");
    }

    void checkPorts(const WrittenPort& whole, PortSide side, std::map<std::string, Span>& taken) {
        if (!whole.type.structure || !whole.type.structure->source || !whole.attributes.empty())
            return checkPort(whole, side, taken);
        for (const Structure::Member& member : whole.type.structure->members)
            checkPort(portOf(member), side, taken);
    }

    void checkEntryPoint(const Meaning& entry) {
        const syntax::Declaration& source = *entry.declaration;
        const bool isVertex = isVertexStage(entry);
        std::map<std::string, Span> inputs;
        for (const Meaning* parameter : entry.parameters) {
            checkPorts({parameter->source->attributes, parameter->type, parameter->name.span},
                       isVertex ? kVertexInput : kFragmentInput, inputs);
        }
        std::map<std::string, Span> outputs;
        if (source.type) {
            checkPorts({source.resultAttributes, entry.type, source.type->span},
                       isVertex ? kVertexOutput : kFragmentOutput, outputs);
        }
        if (isVertex && !outputs.contains("@builtin(position)") && !reporter_.failed())
            reporter_.error(source.name.span, "a vertex stage must return a @builtin(position)");
        checkReach(entry, isVertex);
    }

    /// Notes in each function the first thing that only a fragment stage can do.
    void findFragmentsWork() {
        for (const Site& site : checker_.program().sites) {
            const Overload* called =
                site.kind == SiteKind::Expression ? site.expr->overload : nullptr;
            if (called && (called->traits & kReadsQuad) != 0) {
                fragmentsWork_.insert({site.function, {called->builtin().name, site.span}});
            } else if (site.kind == SiteKind::Jump && site.stmt->kind == StmtKind::Discard) {
                fragmentsWork_.insert({site.function, {"discard", site.span}});
            }
        }
    }

    void checkReach(const Meaning& entry, bool isVertex) {
        std::map<std::string, Span> bindings;
        std::vector<const Meaning*> reached{&entry};
        std::unordered_set<const Meaning*> seen;
        // A text of nothing but entry points that share one long chain of calls is cut short.
        for (std::size_t next = 0; next < reached.size() && ++steps_ < kMostSteps; ++next) {
            const Meaning& each = *reached[next];
            for (const Meaning* used : each.uses) {
                if (seen.insert(used).second) reached.push_back(used);
            }
            steps_ += each.uses.size();
            if (each.space >= AddressSpace::Uniform &&
                checker_.files().roleOf(each.name.span) != FileRole::Hidden)
                take(bindingOf(each), each.name.span, bindings);
            const auto work = fragmentsWork_.find(each.function);
            if (!isVertex || !each.function || work == fragmentsWork_.end()) continue;
            const std::string_view name = work->second.text;
            reporter_.error(
                work->second.span, "only a fragment stage can use '{}'{}",
                {name, name.starts_with("texture") ? "; write textureSampleLevel" : ""});
            reporter_.note(entry.name.span, "this vertex stage reaches it");
        }
    }

    std::string bindingOf(const Meaning& resource) {
        if (resource.space == AddressSpace::Immediate) return "in one stage, var<immediate>";
        const auto number = [&](std::string_view name) {
            return std::to_string(
                checker_.numberIn(*findAttribute(resource.source->attributes, name)));
        };
        return "in one stage, @group(" + number("group") + ") @binding(" + number("binding") + ")";
    }

    static constexpr std::size_t kMostSteps = 2'000'000;

    Checker& checker_;
    Reporter& reporter_;
    std::unordered_map<const Function*, syntax::Word> fragmentsWork_;
    std::size_t steps_ = 0;
};

}  // namespace

void checkInterfaces(Checker& checker) { InterfaceChecker(checker).run(); }

}  // namespace fragscope::wgsl
