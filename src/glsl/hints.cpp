#include "glsl/hints.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "glsl/library.h"
#include "hosts/hosts.h"

namespace fragscope {
namespace {

struct ForeignName {
    std::string_view name;
    std::string_view instead;  // What GLSL ES writes for it.
};

constexpr auto kForeignNames = std::to_array<ForeignName>({
    {"lerp", "mix"},
    {"frac", "fract"},
    {"fmod", "mod"},
    {"atan2", "atan(y, x)"},
    {"rsqrt", "inversesqrt"},
    {"ddx", "dFdx"},
    {"ddy", "dFdy"},
    {"saturate", "clamp(x, 0.0, 1.0)"},
    {"mul", "a * b"},
    {"tex2D", "texture"},
    {"fabs", "abs"},
    {"fma", "a * b + c"},
    {"float2", "vec2"},
    {"float3", "vec3"},
    {"float4", "vec4"},
    {"float2x2", "mat2"},
    {"float3x3", "mat3"},
    {"float4x4", "mat4"},
    {"int2", "ivec2"},
    {"int3", "ivec3"},
    {"int4", "ivec4"},
    {"half", "float"},
    {"half2", "vec2"},
    {"half3", "vec3"},
    {"half4", "vec4"},
    {"fixed4", "vec4"},
    {"double", "float"},
    {"dvec2", "vec2"},
    {"dvec3", "vec3"},
    {"dvec4", "vec4"},
    {"long", "int"},
    {"short", "int"},
    {"unsigned", "uint"},
    {"let", "a type, such as float"},
    {"var", "a type, such as float"},
    {"auto", "a type, such as float"},
    {"f32", "float"},
    {"i32", "int"},
    {"u32", "uint"},
    {"vec2f", "vec2"},
    {"vec3f", "vec3"},
    {"vec4f", "vec4"},
    {"PI", "const float PI = 3.14159265"},
    {"M_PI", "const float M_PI = 3.14159265"},
    {"gl_TexCoord", "an 'in' variable"},
    {"gl_Color", "an 'in' variable"},
});

/// A whole number written as a literal, perhaps with a sign.
std::string wholeLiteral(const Expr& value) {
    const Expr& digits = value.op == Operator::Negate ? *value.operands[0] : value;
    if (digits.kind != ExprKind::Literal || value.type.base == Base::Bool) return "";
    const double number = numberOf(value.type.base, value.constant[0]);
    if (std::abs(number) > INT32_MAX || number != std::floor(number)) return "";
    return std::to_string(static_cast<int>(number));
}

const char* literalSuffix(Base base) {
    return base == Base::Float ? ".0" : base == Base::Uint ? "u" : "";
}

}  // namespace

bool isUnusualSpace(char32_t code) {
    return code == 0xA0 || (code >= 0x2000 && code <= 0x200F) || code == 0x202F || code == 0x2060 ||
           code == 0x3000 || code == 0xFEFF;
}

void warnOfJsonHeader(std::uint32_t file, FileSet& files) {
    const LexedFile& lexed = files.lexed(file);
    if (lexed.comments.empty() || lexed.comments[0].span.begin > lexed.tokens[0].span.begin) return;
    const std::string_view text = files.textOf(lexed.comments[0].span);
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first == text.npos || text[first] != '{' || text.find("\":") == text.npos) return;
    const std::uint32_t brace = lexed.comments[0].span.begin + first;
    files.reporter.warning({file, brace, brace + 1},
                           "ignoring this JSON header, which seems to be ISF's or VEDA's");
}

inline namespace deferred {

std::string conversionHint(const Expr& value, const Type& wanted) {
    const Type& type = value.type;
    if (!type.isBasic() || !wanted.isBasic() || type == wanted) return "";
    if (wanted.isScalar() && type.isScalar()) {
        if (wanted.base == Base::Bool) {
            return std::string("; compare it, as in 'x != 0") + literalSuffix(type.base) + "'";
        }
        if (const std::string number = wholeLiteral(value); !number.empty()) {
            return "; write " + number + literalSuffix(wanted.base) + " instead of " + number +
                   literalSuffix(type.base);
        }
    }
    if (type.isVector() && !wanted.isMatrix() && type.rows > wanted.rows) {
        if (wanted.base == Base::Bool && wanted.isScalar()) return "; use any(…) or all(…)";
        return "; pick components, as in '." + std::string("xyz", wanted.rows) + "'";
    }
    if (type.isVector() && wanted.isVector() && type.rows < wanted.rows) {
        return "; add components, as in " + wanted.name() +
               (wanted.rows - type.rows == 1 ? "(…, 1.0)" : "(…, 0.0, 1.0)");
    }
    return "; convert it with " + wanted.name() + "(…)";
}

std::string foreignNameHint(std::string_view name, Dialect dialect) {
    const auto write = [&](std::string_view text) {
        return (dialect == Dialect::Desktop ? "; in GLSL, write " : "; in GLSL ES, write ") +
               std::string(text);
    };
    for (const ShaderHost* host : familiarHosts()) {
        const auto renamed = std::ranges::find(host->uniforms, name, &HostUniform::formerName);
        if (renamed != host->uniforms.end()) return write(renamed->name);
    }
    const auto found = std::ranges::find(kForeignNames, name, &ForeignName::name);
    return found == kForeignNames.end() ? "" : write(found->instead);
}

std::string libraryHint(const std::string& name) {
    const std::string heading = name + "(";
    for (const LibraryFile& file : libraryFiles()) {
        for (const auto piece : std::views::split(file.text, '\n')) {
            // A definition starts at the margin, with its result's type.
            const std::string_view line(piece.begin(), piece.end());
            const std::size_t space = line.find(' ');
            if (space != line.npos && space > 0 && line[0] != '/' &&
                line.substr(space + 1).starts_with(heading)) {
                return "; add '#include <" + std::string(file.name) + ">'";
            }
        }
    }
    return "";
}

std::string hostInputHint(const std::string& name, const ShaderHost* host) {
    const HostUniform* meant = findHostUniform(name);
    if (!meant) return "";
    const HostUniform* own = host ? uniformFor(*host, meant->input) : nullptr;
    if (!own) return "; add '" + declarationOf(*meant) + "'";
    return "; " + std::string(host->name) + " calls it " + std::string(own->name);
}

std::string otherEntriesHint() {
    std::string hint;
    for (const ShaderHost* host : familiarHosts()) {
        if (!host->wrapper) continue;
        hint +=
            ", nor " + std::string(host->name) + "'s '" + std::string(host->wrapper->entry) + "'";
    }
    return hint;
}

std::string describeStray(std::string_view spelling) {
    const char32_t code = firstCharacter(spelling).code;
    if (code == '"' || code == '\'') return "GLSL has no strings, so it has no use for this quote";
    if (code == '`') return "GLSL has no '`'; if this is a Markdown fence, delete its two lines";
    if (code == 0x1B) return "this is a terminal's colour code; copy the shader as plain text";
    if (code == '\\') return "a '\\' continues a line only if nothing follows it, not even a space";
    if (code == Character::kReplacement)
        return "this byte is not UTF-8; only a comment may hold it";

    std::string number = "U+";
    for (int shift = code > 0xFFFF ? 20 : 12; shift >= 0; shift -= 4) {
        number += "0123456789ABCDEF"[(code >> shift) & 15U];
    }
    const char* kind = "the character";
    const char* advice = "only a comment may hold it";
    if (isUnusualSpace(code)) {
        kind = code == 0xA0 || code == 0x202F ? "a no-break space" : "an invisible character";
        advice = "replace it, and any others, with a plain space";
    } else if (code >= 0x2018 && code <= 0x201F) {
        kind = "a curly quote";
        advice = "delete it, or in a directive write a straight \"";
    } else if ((code >= 0x2010 && code <= 0x2015) || code == 0x2212) {
        kind = "a typographic dash";
        advice = "write a plain '-'";
    } else if (code > ' ' && code < 0x7F) {
        number = "'" + std::string(spelling) + "'";
    }
    return std::string("GLSL does not allow ") + kind + " (" + number + "); " + advice;
}

}  // namespace deferred
}  // namespace fragscope
