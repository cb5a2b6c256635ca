#include "wgsl/wording.h"

#include <algorithm>
#include <array>

namespace fragscope::wgsl {
namespace {

using OtherSpelling = std::pair<std::string_view, std::string_view>;

constexpr auto kOtherSpellings = std::to_array<OtherSpelling>({
    {"float", "f32"},
    {"int", "i32"},
    {"uint", "u32"},
    {"half", "f16"},
    {"double", "f32"},
    {"ivec2", "vec2i"},
    {"ivec3", "vec3i"},
    {"ivec4", "vec4i"},
    {"uvec2", "vec2u"},
    {"uvec3", "vec3u"},
    {"uvec4", "vec4u"},
    {"bvec2", "vec2<bool>"},
    {"bvec3", "vec3<bool>"},
    {"bvec4", "vec4<bool>"},
    {"float2", "vec2f"},
    {"float3", "vec3f"},
    {"float4", "vec4f"},
    {"mat2", "mat2x2f"},
    {"mat3", "mat3x3f"},
    {"mat4", "mat4x4f"},
    {"sampler2D", "texture_2d<f32>, with a sampler of its own"},
    {"samplerCube", "texture_cube<f32>, with a sampler of its own"},
    {"lerp", "mix"},
    {"frac", "fract"},
    {"fmod", "x % y"},
    {"inversesqrt", "inverseSqrt"},
    {"rsqrt", "inverseSqrt"},
    {"roundEven", "round"},
    {"faceforward", "faceForward"},
    {"dFdx", "dpdx"},
    {"dFdy", "dpdy"},
    {"ddx", "dpdx"},
    {"ddy", "dpdy"},
    {"lessThan", "a < b"},
    {"greaterThan", "a > b"},
    {"equal", "a == b"},
    {"floatBitsToUint", "bitcast<u32>"},
    {"uintBitsToFloat", "bitcast<f32>"},
    {"texture", "textureSample(image, sampler, uv)"},
    {"texture2D", "textureSample(image, sampler, uv)"},
    {"textureLod", "textureSampleLevel"},
    {"texelFetch", "textureLoad"},
    {"textureSize", "textureDimensions"},
    {"gl_FragCoord", "a parameter, '@builtin(position) position: vec4f'"},
    {"gl_FragColor", "'return' in a function with '-> @location(0) vec4f'"},
    {"gl_Position", "'return' in a function with '-> @builtin(position) vec4f'"},
    {"gl_VertexID", "a parameter, '@builtin(vertex_index) index: u32'"},
    {"PI", "'const PI = 3.14159265;'"},
    {"M_PI", "'const M_PI = 3.14159265;'"},
    {"time", "'@group(0) @binding(0) var<uniform> time: f32;'"},
    {"iTime", "'@group(0) @binding(0) var<uniform> iTime: f32;'"},
    {"resolution", "'@group(0) @binding(0) var<uniform> resolution: vec2f;'"},
    {"iResolution", "'@group(0) @binding(0) var<uniform> iResolution: vec3f;'"},
});

std::string basicMismatchHint(const ValueType& given, const ValueType& wanted) {
    if (given.rows == wanted.rows && given.columns == wanted.columns) {
        if (wanted.number == Number::Bool && wanted.form == Form::Scalar)
            return "; compare it, as in 'x != 0'";
        return "; convert it with " + wanted.name() + "(…)";
    }
    if (given.form == Form::Scalar && wanted.form == Form::Vector)
        return "; write " + wanted.name() + "(…) to repeat it";
    if (given.form != Form::Vector || wanted.form == Form::Matrix) return "";
    if (wanted == ValueType::of(Number::Bool) && given.number == Number::Bool)
        return "; write all(…) or any(…)";
    if (given.rows > wanted.rows)
        return "; take a part of it, such as ." + std::string("xyz", wanted.rows);
    return "; add what is missing with " + wanted.name() + "(…)";
}

}  // namespace

std::string aType(const ValueType& type) {
    if (type == ValueType::of(Number::AbstractInt)) return "a whole number";
    if (type == ValueType::of(Number::AbstractFloat)) return "a decimal number";
    std::string name = type.name();
    if (type.form <= Form::Void) return name;
    const bool startsWithVowel =
        name.find_first_of("aeioAEIO") == 0 || name == "f32" || name == "f16";
    return (startsWithVowel ? "an " : "a ") + name;
}

std::string mismatchHint(const Value& value, const ValueType& wanted) {
    const ValueType& given = value.type;
    if (given.isBasic() && wanted.isBasic()) return basicMismatchHint(given, wanted);
    if (wanted.form == Form::Pointer && *wanted.element == given) return "; write & before it";
    if (given.form == Form::Pointer && *given.element == wanted) return "; write * before it";
    if (given.name() == wanted.name()) return " of another length; give both the same @length";
    return "";
}

std::string otherLanguageHint(std::string_view name) {
    const auto found = std::ranges::find(kOtherSpellings, name, &OtherSpelling::first);
    return found == kOtherSpellings.end() ? "" : "; in WGSL, write " + std::string(found->second);
}

}  // namespace fragscope::wgsl
