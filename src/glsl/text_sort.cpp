#include "glsl/text_sort.h"

#include "glsl/recognition.h"
#include "hosts/foreign_text.h"
#include "hosts/hosts.h"
#include "hosts/stage_parts.h"

namespace fragscope {
inline namespace deferred {
namespace {

std::set<std::string> varyingsAmong(std::span<const ClueWord> words, std::string_view keyword) {
    std::set<std::string> names;
    int depth = 0;
    bool inDeclaration = false;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string_view text = words[i].text;
        if (inDeclaration && depth == 0 && words[i - 1].isName &&
            (text == ";" || text == "," || text == "[")) {
            names.emplace(words[i - 1].text);
        }
        if (text == "(" || text == "{") ++depth;
        if (text == ")" || text == "}") --depth;
        if (text == ";") inDeclaration = false;
        inDeclaration |= depth == 0 && (text == "varying" || text == keyword);
    }
    return names;
}

}  // namespace

TextSort sortOfText(std::string_view text) {
    const Sources sources{"", {{"", std::string(text)}}};
    FileSet files(sources);
    HostClues clues;
    const StageClues& own = clues.fragment;
    gatherClues("", files, clues.fragment);
    const bool hasParts = stagePartsOf(own.words()).has_value();
    const bool isVertex = isVertexShader(own);
    const std::optional<ForeignText> foreign = foreignTextOf(own);
    return {.isVertexStage = isVertex,
            .isFragmentStage = hasParts || own.mentions({"gl_FragColor", "gl_FragCoord"}),
            .needsNoMain = kGodot.recognise(clues) == Likeness::Certain ||
                           kTwigl.recognise(clues) == Likeness::Certain,
            .takesVertexStage = !isVertex && !hasParts && own.hasPhrase({"void", "main", "("}) &&
                                !own.hasPhrase({"pragma", "fragscope", "vertex"}),
            .varyings = varyingsAmong(own.words(), isVertex ? "out" : "in"),
            .verdict = foreign ? foreign->verdict() : ""};
}

}  // namespace deferred
}  // namespace fragscope
