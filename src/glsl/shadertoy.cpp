#include "glsl/shadertoy.h"

#include "hosts/host_uniforms.h"

namespace fragscope {
namespace {

/// WebGL reserves the prefix, so these names cannot clash with the author's.
constexpr std::string_view kMain = R"(out vec4 webgl_fragColor;
void main() {
    vec4 webgl_color;
    mainImage(webgl_color, gl_FragCoord.xy);
    webgl_fragColor = vec4(webgl_color.rgb, 1.0);
}
)";

/// Code golfers define `mainImage(color, pixel)` as a macro. No other macro touches our text.
bool isMainImageMacro(Preprocessor& preprocessor) {
    const Macro* macro = preprocessor.macros().find("mainImage"_s);
    return macro && macro->takesArguments;
}

}  // namespace

bool isShadertoyCode(std::span<const Token> tokens, Preprocessor& preprocessor) {
    bool named = isMainImageMacro(preprocessor);
    for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
        if (tokens[i + 1].symbol != "("_s) continue;
        if (tokens[i].symbol == "main"_s && tokens[i - 1].symbol == "void"_s) return false;
        named |= tokens[i].symbol == "mainImage"_s;
    }
    return named;
}

void wrapShadertoyCode(std::vector<Token>& tokens, const Pragmas& pragmas,
                       Preprocessor& preprocessor, FileSet& files) {
    std::string text = "precision highp float;\nprecision highp int;\nprecision highp sampler3D;\n";
    for (const HostUniform& uniform : kHostUniforms) {
        if (uniform.isShadertoy()) text += uniform.declaration(uniform.name) + "\n";
    }
    for (std::size_t i = 0; i < pragmas.channels.size(); ++i) {
        Type type = Type::of(Base::Sampler);
        type.sampler.shape = pragmas.channels[i].shape;
        text += "uniform " + type.name() + " iChannel" + std::to_string(i) + ";\n";
    }
    const std::size_t mainOffset = text.size();
    const std::uint32_t file = files.add("Shadertoy", text += kMain, FileRole::Hidden);

    std::vector<Token> before;
    std::vector<Token> after;
    for (Token token : files.lexed(file).tokens) {
        token.expandable = token.symbol == "mainImage"_s && isMainImageMacro(preprocessor);
        if (token.kind != TokenKind::End)
            (token.span.begin < mainOffset ? before : after).push_back(token);
    }
    std::vector<Token> whole;
    preprocessor.append(std::move(before), whole);
    whole.reserve(whole.size() + tokens.size() + after.size() + 1);
    for (const Token& token : tokens) whole.push_back(token);
    preprocessor.append(std::move(after), whole);
    tokens = std::move(whole);
}

}  // namespace fragscope
