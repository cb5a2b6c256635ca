#include "hosts/stage_parts.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace fragscope {
inline namespace deferred {
namespace {

using ClueWords = std::span<const ClueWord>;

/// Words [first, end), which may be a shader.
struct TextPiece {
    std::size_t first = 0;
    std::size_t end = 0;

    [[nodiscard]] ClueWords of(ClueWords words) const { return words.subspan(first, end - first); }
};

struct CutText {
    std::vector<TextPiece> pieces;
    std::size_t sharedEnd = 0;  // Both stages read the words before this one.
    bool isInPage = false;
};

constexpr auto kVertexMacros = std::to_array<std::string_view>(
    {"VERTEX", "VERTEX_SHADER", "VERTEX_PROGRAM", "VERT", "VS", "COMPILING_VS", "COMPILE_VS",
     "TYPE_VERTEX", "SHADER_VERTEX", "VERTEX_STAGE", "_VERTEX_"});
constexpr auto kFragmentMacros = std::to_array<std::string_view>(
    {"FRAGMENT", "FRAGMENT_SHADER", "FRAGMENT_PROGRAM", "FRAG", "FS", "COMPILING_FS", "COMPILE_FS",
     "TYPE_FRAGMENT", "SHADER_FRAGMENT", "FRAGMENT_STAGE", "_FRAGMENT_", "PIXEL"});

bool startsMain(ClueWords words) { return startsWith(words, {"void", "main", "("}); }

/// The name of its first `main`, or null.
const ClueWord* mainAmong(ClueWords words) {
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (startsMain(words.subspan(i))) return &words[i + 1];
    }
    return nullptr;
}

/// three.js's chunk does it for the author.
bool placesVertex(ClueWords words) {
    return std::ranges::adjacent_find(words, [](const ClueWord& word, const ClueWord& next) {
               return (word.text == "gl_Position" && (next.text == "=" || next.text == ".")) ||
                      word.text == "project_vertex";
           }) != words.end();
}

/// Defines those of `macros` that a directive tests and the text leaves open.
std::string definitionsOf(std::span<const std::string_view> macros, ClueWords words) {
    std::set<std::string_view> tested;
    std::set<std::string_view> defined;
    for (std::size_t i = 0; i < words.size(); i = lineEnd(words, i)) {
        const ClueWords line = TextPiece{i, lineEnd(words, i)}.of(words);
        if (line.size() < 3 || line[0].text != "#") continue;
        if (line[1].text == "define") defined.insert(line[2].text);
        if (!line[1].text.starts_with("if") && line[1].text != "elif") continue;
        for (const ClueWord& word : line) tested.insert(word.text);
    }
    std::string text;
    for (const std::string_view macro : macros) {
        if (tested.contains(macro) && !defined.contains(macro))
            text.append("#define ").append(macro).append(" 1\n");
    }
    return text;
}

/// `#shader vertex`, `#type fragment`, `#pragma stage vertex`, `[vertex]` and the like.
bool namesStage(ClueWords line) {
    constexpr std::size_t kLongestMarker = 4;
    if (line.size() > kLongestMarker) return false;
    std::string text;
    for (const ClueWord& word : line) {
        for (const unsigned char letter : word.text)
            text += static_cast<char>(std::tolower(letter));
    }
    if (text.ends_with(']')) text.pop_back();
    for (const std::string_view start : {"#shader", "#type", "#stage", "#pragmastage",
                                         "#pragmashader", "#pragma", "#[", "[", "#"}) {
        for (const char* stage : {"vertex", "fragment", "pixel", "geometry"}) {
            if (text == std::string(start) + stage) return true;
        }
    }
    return false;
}

CutText cutAtMarkers(ClueWords words) {
    CutText cut;
    for (std::size_t i = 0; i < words.size(); i = lineEnd(words, i)) {
        const std::size_t end = lineEnd(words, i);
        if (!namesStage(TextPiece{i, end}.of(words))) continue;
        (cut.pieces.empty() ? cut.sharedEnd : cut.pieces.back().end) = i;
        cut.pieces.push_back({end, words.size()});
    }
    return cut;
}

CutText cutAtScripts(ClueWords words) {
    CutText cut{.isInPage = true};
    std::size_t first = 0;  // Zero outside a script.
    bool inTag = false;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (startsWith(words.subspan(i), {"<", "script"})) {
            inTag = true;
        } else if (inTag && words[i].text == ">") {
            inTag = false;
            first = i + 1;
        } else if (first > 0 && startsWith(words.subspan(i), {"<", "/", "script"})) {
            cut.pieces.push_back({first, i});
            first = 0;
        }
    }
    return cut;
}

/// One shader after another. The next starts at its `#version`, or else when a `main` has ended.
CutText cutAfterMains(ClueWords words) {
    CutText cut{{{0, words.size()}}};
    int conditions = 0;
    int braces = 0;
    bool inMain = false;
    std::size_t next = 0;  // Zero until a `main` has ended.
    for (std::size_t i = 0; i < words.size(); ++i) {
        const ClueWords rest = words.subspan(i);
        if (rest[0].startsLine && rest[0].text == "#" && rest.size() > 1) {
            if (rest[1].text.starts_with("if")) ++conditions;
            if (rest[1].text == "endif") --conditions;
            if (rest[1].text == "version" && next > 0) next = i;
            i = lineEnd(words, i) - 1;
        } else if (conditions == 0 && braces == 0 && startsMain(rest)) {
            if (next > 0) {
                cut.pieces.back().end = next;
                cut.pieces.push_back({next, words.size()});
            }
            next = 0;
            inMain = true;
        } else if (rest[0].text == "{") {
            ++braces;
        } else if (rest[0].text == "}" && --braces == 0 && inMain) {
            inMain = false;
            next = i + 1;
        }
    }
    return cut;
}

WordMask maskOf(TextPiece piece, const CutText& cut, ClueWords words) {
    WordMask mask(words.size());
    for (std::size_t i = 0; i < mask.size(); ++i)
        mask[i] = i < cut.sharedEnd || (i >= piece.first && i < piece.end);
    return mask;
}

/// Ours count only in the fragment stage, and an editor adds them at the end of the text.
void addOurPragmas(ClueWords words, WordMask& mask) {
    for (std::size_t i = 0; i < words.size(); i = lineEnd(words, i)) {
        if (!startsWith(words.subspan(i), {"#", "pragma", "fragscope"})) continue;
        for (std::size_t word = i, end = lineEnd(words, i); word < end; ++word) mask[word] = true;
    }
}

std::optional<StageParts> partsAmong(CutText cut, ClueWords words) {
    std::erase_if(cut.pieces, [&](TextPiece piece) { return !mainAmong(piece.of(words)); });
    const auto isVertex = [&](TextPiece piece) { return placesVertex(piece.of(words)); };
    const auto vertex = std::ranges::find_if(cut.pieces, isVertex);
    const auto fragment = std::ranges::find_if_not(cut.pieces, isVertex);
    const bool hasVertex = vertex != cut.pieces.end();
    if (fragment == cut.pieces.end() || (!hasVertex && !cut.isInPage)) return {};

    StageParts parts{.fragment = {maskOf(*fragment, cut, words)}};
    addOurPragmas(words, parts.fragment.reads);
    if (hasVertex) parts.vertex = StagePart{maskOf(*vertex, cut, words)};
    std::string message = hasVertex ? "the text holds both stages, and this is the vertex shader"
                                    : "this shader is read, and not the page around it";
    const std::size_t others = cut.pieces.size() - (hasVertex ? 2 : 1);
    if (others > 0) {
        message += others == 1 ? "; one more shader in it is left out"
                               : "; " + std::to_string(others) + " more shaders in it are left out";
    }
    parts.remark = {others > 0 ? Severity::Warning : Severity::Note,
                    *mainAmong((hasVertex ? vertex : fragment)->of(words)), message};
    return parts;
}

}  // namespace

std::optional<StageParts> stagePartsOf(ClueWords words) {
    for (const auto cut : {cutAtScripts, cutAtMarkers, cutAfterMains}) {
        if (std::optional<StageParts> parts = partsAmong(cut(words), words)) return parts;
    }
    if (!placesVertex(words) || !mainAmong(words)) return {};
    const WordMask all(words.size(), true);
    StagePart fragment{all, definitionsOf(kFragmentMacros, words)};
    StagePart vertex{all, definitionsOf(kVertexMacros, words)};
    if (fragment.prelude.empty() && vertex.prelude.empty()) return {};
    return StageParts{std::move(fragment),
                      std::move(vertex),
                      {Severity::Note, {}, "the text holds both stages, told apart by macros"}};
}

bool isVertexShader(const StageClues& text) {
    return placesVertex(text.words()) && text.count("main") == 1 &&
           !text.mentions({"gl_FragColor", "gl_FragCoord", "gl_FragData", "mainImage", "EmitVertex",
                           "gl_in"}) &&
           !stagePartsOf(text.words());
}

std::vector<ClueWord> wordsIn(ClueWords words, const WordMask& mask) {
    std::vector<ClueWord> kept;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (!mask[i]) continue;
        kept.push_back(words[i]);
        if (i > 0 && !mask[i - 1]) kept.back().startsLine = true;
    }
    return kept;
}

std::vector<WordEdit> editsKeeping(ClueWords words, const WordMask& mask) {
    std::vector<WordEdit> edits;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (mask[i]) continue;
        if (i == 0 || mask[i - 1]) edits.push_back({words[i].begin, 0, ""});
        edits.back().end = words[i].end;
    }
    return edits;
}

}  // namespace deferred
}  // namespace fragscope
