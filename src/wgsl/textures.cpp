#include "wgsl/textures.h"

#include <algorithm>

#include "program/wgsl_textures.h"
#include "wgsl/checker.h"
#include "wgsl/wording.h"

namespace fragscope::wgsl {
namespace {

ValueType handleType(std::string_view name) {
    const std::span<const TextureType> all = textureTypes();
    const auto row = std::ranges::find(all, name, &TextureType::name);
    const auto number = static_cast<std::uint8_t>(row - all.begin() + 1);
    return {.form = row->isSampler() ? Form::Sampler : Form::Texture,
            .texture = {{.shape = row->shape(), .wgslType = number}}};
}

bool readStorageFormat(Checker& checker, const syntax::Expr& source, SamplerKind& kind) {
    const std::span<const std::string_view> formats = storageFormats();
    if (source.templates.size() != 2 || checker.enumerant(*source.templates[1]) != "read")
        return false;
    const auto format = std::ranges::find(formats, checker.enumerant(*source.templates[0]));
    if (format == formats.end()) return false;
    kind.wgslFormat = static_cast<std::uint8_t>(format - formats.begin());
    kind.texel = format->ends_with("uint")   ? Base::Uint
                 : format->ends_with("sint") ? Base::Int
                                             : Base::Float;
    return true;
}

/// What one function takes and gives for one type of texture. An AbstractInt stands for either of
/// i32 and u32.
class TextureSignature {
public:
    struct Parameter {
        std::string_view name;
        ValueType type;
        bool isOptional = false;
    };

    TextureSignature(std::string_view function, const ValueType& texture)
        : kind_(texture.texture.read), type_(textureTypeOf(kind_)) {
        const Number texel = kind_.texel == Base::Float ? Number::F32
                             : kind_.texel == Base::Int ? Number::I32
                                                        : Number::U32;
        result = ValueType::of(texel, type_.is(kDepthTexture) ? 1 : 4);
        parameters.push_back({"t", texture});
        function.remove_prefix(std::string_view("texture").size());
        exists = function == "Load"               ? load()
                 : function.starts_with("Gather") ? gather(function.ends_with("Compare"))
                 : function.starts_with("Sample") ? sample(function.substr(6))
                                                  : measure(function);
    }

    [[nodiscard]] std::string text() const {
        std::string list;
        for (const auto& [name, type, isOptional] : parameters) {
            const std::string shown =
                type.isAbstract() ? ValueType::of(Number::I32, type.rows).name() : type.name();
            list.append(list.empty() ? "(" : ", ").append(isOptional ? "perhaps " : "");
            list.append(name).append(": ").append(shown);
        }
        return list + ")";
    }

    bool exists = false;
    std::vector<Parameter> parameters;
    ValueType result;

private:
    void add(std::string_view name, Number number, int rows = 1, bool isOptional = false) {
        parameters.push_back({name, ValueType::of(number, rows), isOptional});
    }

    void addPlace(Number number) {
        add("coords", number, type_.coordinates);
        if (type_.is(kArrayTexture)) add("array_index", Number::AbstractInt);
    }

    void addSampledPlace(bool compares) {
        parameters.push_back({"s", handleType(compares ? "sampler_comparison" : "sampler")});
        addPlace(Number::F32);
        if (compares) add("depth_ref", Number::F32);
    }

    void addOffset() {
        if (type_.coordinates > 1 && !type_.is(kCubeTexture))
            add("offset", Number::I32, type_.coordinates, true);
    }

    bool measure(std::string_view what) {
        result = ValueType::of(Number::U32, what == "Dimensions" ? type_.dimensions() : 1);
        if (what == "NumLayers") return type_.is(kArrayTexture);
        if (what == "NumLevels") return type_.hasLevels();
        if (what == "NumSamples") return type_.is(kMultisampledTexture);
        if (type_.hasLevels()) add("level", Number::AbstractInt, 1, true);
        return true;
    }

    bool load() {
        addPlace(Number::AbstractInt);
        if (type_.hasLevels()) add("level", Number::AbstractInt);
        if (type_.is(kMultisampledTexture)) add("sample_index", Number::AbstractInt);
        return !type_.is(kCubeTexture);
    }

    bool gather(bool compares) {
        result = ValueType::of(result.number, 4);
        if (!type_.is(kDepthTexture))
            parameters.insert(parameters.begin(),
                              {"component", ValueType::of(Number::AbstractInt)});
        addSampledPlace(compares);
        addOffset();
        return type_.hasLevels() && type_.dimensions() == 2 &&
               (!compares || type_.is(kDepthTexture));
    }

    bool sample(std::string_view variant) {
        const bool compares = variant.starts_with("Compare");
        const bool isDepth = type_.is(kDepthTexture);
        addSampledPlace(compares);
        if (kind_.texel != Base::Float) return false;
        if (variant == "BaseClampToEdge")
            return type_.name == "texture_2d" || type_.is(kExternalTexture);
        if (variant == "Level") add("level", isDepth ? Number::AbstractInt : Number::F32);
        if (variant == "Bias") add("bias", Number::F32);
        if (variant == "Grad") {
            for (const char* name : {"ddx", "ddy"}) add(name, Number::F32, type_.coordinates);
        }
        addOffset();
        if (!type_.hasLevels()) return false;
        if (variant == "Bias" || variant == "Grad") return !isDepth && type_.coordinates > 1;
        return !compares || isDepth;
    }

    SamplerKind kind_;
    const TextureType& type_;
};

Value takeArgument(ValueMaker& maker, const Value& given,
                   const TextureSignature::Parameter& parameter, std::string_view function) {
    ValueType wanted = parameter.type;
    if (wanted.isAbstract())
        wanted.number = given.type.number == Number::U32 ? Number::U32 : Number::I32;
    Value value = maker.expect(given, wanted, "the '{}' of '{}'", {parameter.name, function});
    const bool isOffset = parameter.name == "offset";
    if (value.isFaulty() || (!isOffset && parameter.name != "component")) return value;
    const auto fits = [&](const Numeric& each) {
        return isOffset ? each.whole >= -8 && each.whole <= 7 : each.whole >= 0 && each.whole <= 3;
    };
    if (value.phase == Phase::Const && std::ranges::all_of(ValueMaker::numbersOf(value), fits))
        return value;
    return maker.error(value.span, "the '{}' of '{}' must be a constant from {}",
                       {parameter.name, function, isOffset ? "-8 to 7" : "0 to 3"});
}

/// Puts the arguments in the order that program/wgsl_textures.h gives.
Value callWithOperands(ValueMaker& maker, const BuiltinCall& call,
                       const TextureSignature& signature) {
    std::vector<Value> operands;
    std::vector<std::string_view> names;
    std::vector<std::size_t> last;
    const Value* sampler = nullptr;
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        const std::string_view name = signature.parameters[i].name;
        if (name == "s") sampler = &call.arguments[i];
        const bool compares =
            name == "s" && textureTypeOf(sampler->type.texture.read).is(kComparisonSampler);
        if (compares || name == "component") last.push_back(i);
        if (name == "s" || name == "component") continue;
        operands.push_back(call.arguments[i]);
        names.push_back(name);
    }
    operands[0] = maker.readThrough(operands[0], sampler);
    for (const std::size_t i : last) {
        operands.push_back(call.arguments[i]);
        names.push_back(signature.parameters[i].name);
    }
    return maker.builtin(call.source.word.text, call.source.span, signature.result, operands,
                         names);
}

}  // namespace

std::span<const std::string_view> textureTypeNames() {
    static const std::vector<std::string_view> kNames = [] {
        std::vector<std::string_view> names;
        for (const TextureType& type : textureTypes()) names.push_back(type.name);
        return names;
    }();
    return kNames;
}

ValueType textureType(Checker& checker, const syntax::Expr& source) {
    const std::string_view name = source.word.text;
    ValueType type = handleType(name);
    SamplerKind& kind = type.texture.read;
    const TextureType& row = textureTypeOf(kind);
    const auto refuse = [&](const char* templates) {
        checker.reporter().error(source.span, "this type is written like {}{}", {name, templates});
        return ValueType();
    };
    if (row.is(kStorageTexture))
        return readStorageFormat(checker, source, kind) ? type : refuse("<rgba8unorm, read>");
    if (!row.namesTexel()) return source.templates.empty() ? type : refuse(", with no < >");
    if (source.templates.size() != 1) return refuse("<f32>");
    const ValueType texel = checker.typeOf(*source.templates[0]);
    if (texel.isFaulty()) return {};
    if (texel.form != Form::Scalar || texel.number == Number::Bool || texel.number == Number::F16)
        return refuse("<f32>, or with i32 or u32");
    kind.texel = checker.types.lowered(texel).base;
    return type;
}

Value callTextureBuiltin(ValueMaker& maker, BuiltinCall& call) {
    const syntax::Word& name = call.source.word;
    std::vector<Value>& arguments = call.arguments;
    const auto texture = std::ranges::find(arguments, Form::Texture,
                                           [](const Value& each) { return each.type.form; });
    if (texture == arguments.end())
        return maker.error(name.span, "'{}' needs a texture", {name.text});
    const TextureSignature signature(name.text, texture->type);
    if (!signature.exists) {
        const bool couldLoad = name.text.starts_with("textureSample") &&
                               !TextureSignature("textureSample", texture->type).exists;
        return maker.error(texture->span, "'{}' cannot take {}{}",
                           {name.text, aType(texture->type),
                            couldLoad ? "; read its texels with textureLoad" : ""});
    }
    const std::size_t most = signature.parameters.size();
    if (arguments.size() > most ||
        arguments.size() + (signature.parameters.back().isOptional ? 1 : 0) < most) {
        return maker.error(
            name.span, "'{}' takes {}, and this gives it {} argument{}",
            {name.text, signature.text(), arguments.size(), arguments.size() == 1 ? "" : "s"});
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        arguments[i] = takeArgument(maker, arguments[i], signature.parameters[i], name.text);
        if (arguments[i].isFaulty()) return {};
    }
    return callWithOperands(maker, call, signature);
}

}  // namespace fragscope::wgsl
