#include "hosts/foreign_text.h"

#include <algorithm>
#include <array>

#include "program/source.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// Any one of the marks tells it. A mark is one word or more, with a space between them.
struct ForeignLanguage {
    std::string_view name;
    std::string_view advice;
    std::array<std::string_view, 6> marks;
    /// It is GLSL with a `main`, and with names that another program supplies.
    bool hasMain = false;
};

constexpr std::string_view kPasteTheShader = "give the shader's own code, with its 'void main()'";

/// One that holds another, as ShaderLab holds HLSL, comes first.
constexpr auto kForeignLanguages = std::to_array<ForeignLanguage>({
    {"Shadertoy's JSON", "delete what comes before its first '{'", {"\"renderpass\""}},
    {"Unity's ShaderLab",
     "Fragscope runs GLSL, so write its fragment function as 'void main()'",
     {"SubShader {", "CGPROGRAM", "HLSLPROGRAM"}},
    {"Metal",
     "Fragscope runs GLSL, so write 'vec4' for 'float4', and set an 'out vec4' in 'void main()'",
     {"metal_stdlib", "namespace metal", "[ [ stage_in", "[ [ stitchable", "[ [ position"}},
    {"HLSL",
     "WebGL2 runs GLSL ES, so write 'vec4' for 'float4', and set an 'out vec4' in 'void main()'",
     {": SV_Target", ": SV_TARGET", ": SV_Target0", ": SV_POSITION", ": TEXCOORD0", "cbuffer"}},
    {"Skia's SkSL",
     "write 'void mainImage(out vec4 color, in vec2 pixel)' for its 'main', and 'vec4' for 'half4'",
     {"half4 main (", "vec4 main ( vec2", "vec4 main ( float2", "float4 main ( float2"}},
    {"code for LÖVE",
     "Fragscope does not supply its names, so call 'effect' from a 'void main()'",
     {"vec4 effect ( vec4"}},
    {"ISF",
     "Fragscope does not read its header, so declare its inputs, TIME and RENDERSIZE as uniforms",
     {"RENDERSIZE", "isf_FragNormCoord", "IMG_NORM_PIXEL", "IMG_THIS_PIXEL", "IMG_PIXEL",
      "IMG_THIS_NORM_PIXEL"},
     true},
    {"code for glslify",
     "Fragscope does not fetch its modules, so give what glslify makes of it",
     {"glslify :"},
     true},
    {"code for GameMaker",
     "Fragscope does not supply its 'gm_' names, so declare them as uniforms",
     {"gm_BaseTexture", "gm_Matrices"},
     true},
    {"HTML with no shader in it",
     kPasteTheShader,
     {"< html", "< ! DOCTYPE", "< / script", "< div"}},
    {"C or C++", kPasteTheShader, {"int main ( int", "std : :", "< stdio"}},
    {"Rust",
     "give the shader's own code, as its .wgsl file has it",
     {"pub fn", "let mut", "use bevy", "use wgpu"}},
    {"JavaScript",
     kPasteTheShader,
     {"function setup (", "function (", "= > {", "document .", "export default", "new THREE"}},
});

bool startsWithMark(std::span<const ClueWord> words, std::string_view mark) {
    for (const ClueWord& word : words) {
        const std::size_t space = mark.find(' ');
        if (word.text != mark.substr(0, space)) return false;
        if (space == std::string_view::npos) return true;
        mark.remove_prefix(space + 1);
    }
    return false;
}

std::optional<ForeignText> markedText(const StageClues& text) {
    const std::span<const ClueWord> words = text.words();
    const bool isGlsl = text.hasPhrase({"void", "main", "(", ")"}) ||
                        text.hasPhrase({"void", "main", "(", "void"}) ||
                        text.mentions({"mainImage", "shader_type"});
    for (const ForeignLanguage& language : kForeignLanguages) {
        if (isGlsl && !language.hasMain) continue;
        for (const std::string_view mark : language.marks) {
            if (mark.empty() || text.declares({mark})) continue;
            for (std::size_t i = 0; i < words.size(); ++i) {
                if (startsWithMark(words.subspan(i), mark))
                    return ForeignText{language.name, language.advice, words[i]};
            }
        }
    }
    return {};
}

/// Its words follow one another with nothing between them, and it has next to none of code's marks.
bool isProse(std::span<const ClueWord> words) {
    const auto isOfSpeech = [](const ClueWord& word) {
        return word.isName || firstCharacter(word.text).length > 1;
    };
    std::size_t pairs = 0;
    for (std::size_t i = 1; i < words.size(); ++i)
        pairs += isOfSpeech(words[i - 1]) && isOfSpeech(words[i]) ? 1 : 0;
    constexpr std::size_t kLeastPairs = 3;
    const auto isOfCode = [](const ClueWord& word) {
        return word.text == ";" || word.text == "{" || word.text == "=" || word.text == "void" ||
               word.text == "uniform" || word.text == "precision" || word.text == "#";
    };
    const auto code = static_cast<std::size_t>(std::ranges::count_if(words, isOfCode));
    constexpr std::size_t kWordsForEachSlip = 50;
    return pairs >= kLeastPairs && code <= words.size() / kWordsForEachSlip;
}

}  // namespace

std::optional<ForeignText> foreignTextOf(const StageClues& text) {
    if (std::optional<ForeignText> marked = markedText(text)) return marked;
    const std::span<const ClueWord> words = text.words();
    if (words.empty() || text.hasPhrase({"main", "("}) || text.mentions({"mainImage"})) return {};
    // The rest of an address reads as a comment.
    if (startsWith(words, {"https", ":"}) || startsWith(words, {"http", ":"})) {
        return ForeignText{"a web address",
                           "Fragscope fetches nothing, so copy the code from there", words[0]};
    }
    if (words.size() > 2 && words[0].text == "{" && words[2].text == ":")
        return ForeignText{"JSON", kPasteTheShader, words[0]};
    if (isProse(words)) return ForeignText{"prose", kPasteTheShader, words[0], true};
    return {};
}

}  // namespace deferred
}  // namespace fragscope
