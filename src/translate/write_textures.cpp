// The ExprWriter's reads of textures. What a row's parameters are called says what each is for.

#include <algorithm>

#include <utility>
#include "program/builtins.h"
#include "translate/expr_writer.h"

namespace fragscope::wgsl {

/// The coordinates, then any layer, and then any depth to compare with. GLSL has them in one
/// vector.
std::vector<Code> ExprWriter::coordinates(const Expr& expr, const Code& given) {
    const SamplerKind kind = expr.operands[0]->type.sampler;
    const Type& type = expr.operands[1]->type;
    const bool isLayered = kind.shape == SamplerShape::Layered;
    const std::size_t axes = kind.shape == SamplerShape::Flat || isLayered ? 2 : 3;
    if (type.rows == axes) return {given};
    const Code p = repeatable(given);
    const bool isProjected = type.rows > axes + (isLayered ? 1 : 0) + (kind.shadow ? 1 : 0);
    std::size_t used = 0;
    const auto next = [&](std::size_t count) {
        constexpr std::string_view kAxes = "xyzw";
        const Code part =
            partCode(p, "." + std::string(kAxes.substr(std::exchange(used, used + count), count)));
        const Code divisor = partCode(p, "." + std::string(kAxes.substr(type.rows - 1, 1)));
        return isProjected ? binaryCode(Operator::Divide, part, divisor) : part;
    };
    std::vector<Code> parts{next(axes)};
    if (isLayered) parts.push_back(next(1));
    if (isLayered && type.base == Base::Float)
        parts[1] = callCode("i32", {callCode("round", {parts[1]})});
    if (kind.shadow) parts.push_back(next(1));
    return parts;
}

Code ExprWriter::textureCall(const Expr& expr) {
    const SamplerKind kind = expr.operands[0]->type.sampler;
    const std::string_view row = expr.overload->builtin().name;
    std::vector<Code> codes = operands(expr);
    const auto named = [&](std::string_view name) -> const Code* {
        const auto& parameters = expr.overload->parameters;
        const auto found = std::ranges::find(parameters, name, &Overload::Parameter::name);
        return found == parameters.end() ? nullptr : &codes[found - parameters.begin()];
    };
    if (!named("p")) {
        Code size = callCode("vec" + std::string(kind.shape == SamplerShape::Volume ? "3i" : "2i"),
                             {callCode("textureDimensions", codes)});
        if (kind.shape != SamplerShape::Layered) return size;
        return callCode("vec3i",
                        {size, callCode("i32", {callCode("textureNumLayers", {codes[0]})})});
    }
    const bool isFetch = expr.operands[1]->type.base != Base::Float;
    const bool isGather = row == "textureGather";
    if (!isFetch && !isGather && kind.texel != Base::Float)
        refuse("WGSL cannot sample a texture of whole numbers; read it with texelFetch");
    std::vector<Code> arguments{codes[0]};
    if (!isFetch)
        arguments.push_back(nameCode(names_.samplerOf(*rootOf(expr.operands[0])->variable)));
    if (isGather)
        arguments.insert(arguments.begin(),
                         named("channel") ? *named("channel") : constantCode("0"));
    std::vector<Code> where = coordinates(expr, codes[1]);
    const Code* offset = named("offset");
    if (isFetch && offset)
        where[0] = binaryCode(Operator::Add, where[0], *std::exchange(offset, nullptr));
    arguments.insert(arguments.end(), where.begin(), where.end());

    const bool picksLevel =
        (expr.overload->traits & kReadsQuad) != 0 && program_.stage == Stage::Fragment;
    std::string name = isFetch ? "textureLoad" : isGather ? "textureGather" : "textureSample";
    if (kind.shadow) {
        name += picksLevel ? "Compare" : "CompareLevel";
    } else if (named("dPdx")) {
        name += "Grad";
        arguments.insert(arguments.end(), {*named("dPdx"), *named("dPdy")});
    } else if (named("bias")) {
        name += "Bias";
        arguments.push_back(*named("bias"));
    } else if (!picksLevel && !isGather) {
        name += isFetch ? "" : "Level";
        arguments.push_back(named("level") ? *named("level") : constantCode("0.0"));
    }
    if (offset) arguments.push_back(*offset);
    Code code = callCode(name, arguments);
    // Desktop GLSL's old names give a depth's verdict as a grey.
    if (kind.shadow && expr.type.isVector())
        code = callCode("vec4f", {callCode("vec3f", {code}), constantCode("1.0")});
    return code;
}

}  // namespace fragscope::wgsl
