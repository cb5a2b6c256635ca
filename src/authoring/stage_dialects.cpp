// The edits of a StageText that spell out what desktop GLSL, or a host, leaves unsaid. What they do
// not reach, such as a block between stages, makes the export fail its check.

#include <algorithm>
#include <cctype>

#include "authoring/stage_text.h"
#include "glsl/desktop_versions.h"
#include "program/builtins.h"

namespace fragscope {

void StageText::statePrecisions() {
    const auto isType = [&](Span span) {
        Lexicon& lexicon = words_.files.lexicon;
        return lexicon.typeNamed(lexicon.intern(std::string(words_.files.textOf(span))));
    };
    if (pieces_.empty() || (!program_.rules.allows(kNoPrecisionLine) &&
                            std::ranges::none_of(words_.refusedByWebGl, isType))) {
        return;
    }
    std::set<std::string> types{"float"};
    for (const Variable& variable : program_.variables) {
        Type element = variable.type;
        element.arraySize = 0;
        if (element.base == Base::Sampler) types.insert(element.name());
    }
    for (const std::string& type : types)
        pieces_[0].gap.insert(0, "precision highp " + type + ";\n");
}

void StageText::spellOutConversions() {
    // All that a macro makes has one span, and its argument may be used in several ways.
    std::map<std::array<std::uint32_t, 3>, int> sharers;
    const auto keyOf = [](Span span) { return std::array{span.file, span.begin, span.end}; };
    for (const Expr& expr : program_.exprs) ++sharers[keyOf(expr.span)];
    std::map<std::array<std::uint32_t, 3>, std::size_t> firsts;
    std::map<std::array<std::uint32_t, 3>, std::size_t> lasts;
    for (std::size_t at = 0; at < pieces_.size(); ++at) {
        const Span span = pieces_[at].span;
        firsts.try_emplace({span.file, span.begin}, at);
        lasts.try_emplace({span.file, span.end}, at);
    }

    for (const Expr& expr : program_.exprs) {
        if (!expr.isImplicit || sharers[keyOf(expr.span)] != 2) continue;
        const auto from = firsts.find({expr.span.file, expr.span.begin});
        const auto to = lasts.find({expr.span.file, expr.span.end});
        if (from == firsts.end() || to == lasts.end()) continue;
        Piece& first = pieces_[from->second];
        Piece& last = pieces_[to->second];
        const bool isDecimal = (first.text == "0" || !first.text.starts_with('0')) &&
                               std::ranges::all_of(first.text, [](unsigned char digit) {
                                   return std::isdigit(digit) != 0;
                               });
        if (&first == &last && isDecimal) {
            first.text += expr.type.base == Base::Float ? ".0" : "u";
        } else {
            first.before.insert(0, expr.type.name() + "(");
            last.after += ")";
        }
    }
}

void StageText::dropUniformInitializers() {
    for (const Variable& variable : program_.variables) {
        if (variable.storage != Storage::Uniform || variable.defaults.empty()) continue;
        const std::size_t name = pieceAt(variable.span);
        const std::size_t equals = nextPiece(name, "=");
        if (equals >= nextPiece(name, ";")) continue;
        std::size_t end = equals;
        for (int depth = 0; end < pieces_.size(); ++end) {
            const std::string_view word = pieces_[end].word;
            if (depth == 0 && (word == "," || word == ";")) break;
            depth += word == "(" || word == "{" ? 1 : word == ")" || word == "}" ? -1 : 0;
        }
        if (pieces_[equals - 1].word == "]" && pieces_[equals - 2].word == "[")
            pieces_[equals - 1].before = std::to_string(variable.type.arraySize);
        pieces_[equals].gap.clear();
        remove(equals, end - 1);
    }
}

void StageText::leaveDesktop() {
    for (std::size_t at = 0; at + 2 < pieces_.size(); ++at) {
        if (pieces_[at].word != "layout" || pieces_[at + 1].word != "(") continue;
        const std::size_t close = nextPiece(at, ")");
        // GLSL ES has locations only where the stages meet the world.
        const bool stays =
            close == at + 5 && close + 1 < pieces_.size() && pieces_[at + 2].word == "location" &&
            pieces_[close + 1].word == (program_.stage == Stage::Vertex ? "in" : "out");
        if (!stays) remove(at, close);
    }
    for (const Builtin& builtin : desktopBuiltins()) {
        if (!builtin.modernName.empty())
            rename(std::string(builtin.name), std::string(builtin.modernName));
    }
    rename("attribute", "in");
    // These keep the preprocessor on the branches that it took before.
    rename("__VERSION__", std::to_string(program_.rules.version));
    for (const char* name : {"GL_ES", "GL_OES_standard_derivatives", "GL_EXT_shader_texture_lod"})
        rename(name, words_.fresh("NOT_DEFINED"));
    Macros desktop(words_.files);
    defineDesktopMacros(program_.rules, desktop);
    for (const std::string& word : words()) {
        if (word.starts_with("GL_") && desktop.find(words_.files.lexicon.intern(word)))
            rename(word, "GL_ES");
    }
}

}  // namespace fragscope
