// The edits of a StageText that stand in for what Fragscope runs and the export's host does not.
// Each leaves alone what a macro hides from it, and the export then fails its check.

#include <algorithm>
#include <cctype>
#include <set>

#include "authoring/stage_text.h"
#include "program/builtins.h"
#include "program/words.h"

namespace fragscope {

void StageText::mendRefusedWords() {
    for (const Span span : words_.refusedByWebGl) {
        const std::string word(words_.files.textOf(span));
        const bool isName = std::ranges::all_of(
            word, [](unsigned char byte) { return byte == '_' || std::isalnum(byte) != 0; });
        if (isName && word.find("__") != std::string::npos) {
            std::string single = "my";
            for (const std::string& part : splitWords(word, "_")) single += "_" + part;
            // Two such names may differ only in their underscores.
            const auto taken = [&](const auto& entry) {
                return entry.second == words_.fresh(single);
            };
            while (!renamed_.contains(word) && std::ranges::any_of(renamed_, taken)) single += "x";
            if (!renamed_.contains(word)) renameWithMembers(word, words_.fresh(single));
        }
        const std::size_t at = pieceAt(span);
        if (at < pieces_.size() && pieces_[at].word == ";") pieces_[at].text.clear();
    }
}

void StageText::statePrecisions() {
    const auto isType = [&](Span span) {
        Lexicon& lexicon = words_.files.lexicon;
        return lexicon.typeNamed(lexicon.intern(std::string(words_.files.textOf(span))));
    };
    if (pieces_.empty() || std::ranges::none_of(words_.refusedByWebGl, isType)) return;
    std::set<std::string> types{"float"};
    for (const Variable& variable : program_.variables) {
        Type element = variable.type;
        element.arraySize = 0;
        if (element.base == Base::Sampler) types.insert(element.name());
    }
    for (const std::string& type : types)
        pieces_[0].gap.insert(0, "precision highp " + type + ";\n");
}

void StageText::flattenUniformBlocks() {
    for (std::size_t i = 0; i + 2 < pieces_.size(); ++i) {
        if (pieces_[i].inDirective) continue;
        // Every layout but `location` is about blocks.
        if (pieces_[i].word == "layout" && pieces_[i + 2].word != "location") {
            remove(i, nextPiece(i, ")"));
        }
        if (pieces_[i].word != "uniform") continue;
        if (pieces_[i + 1].word == ";") remove(i, i + 1);
        if (pieces_[i + 2].word != "{" || pieces_[i + 1].word == "struct") continue;
        const std::size_t close = nextPiece(i, "}");
        if (close + 1 >= pieces_.size()) return;
        const bool named = pieces_[close + 1].word != ";";
        if (!named) remove(close, close + 1);
        // Backwards, so that what is inserted moves no piece that is still to come.
        for (std::size_t j = close - 1; j > i + 2; --j) {
            if (pieces_[j].word == "uniform") remove(j, j);
            pieces_[j].isMember = named && endsDeclarator(pieces_[j + 1].word);
            if (!named && (pieces_[j - 1].word == "{" || pieces_[j - 1].word == ";"))
                insert(j, "uniform");
        }
        if (named) {
            insert(i + 1, "struct");
        } else {
            remove(i, i + 2);
        }
    }
}

void StageText::separateOverloadsOfBuiltins() {
    const auto isShared = [&](const Function& function) {
        return !overloadsOf(function.name).empty() && nameNow(function.name) == function.name;
    };
    std::vector<std::size_t> uses;
    for (const Expr& expr : program_.exprs) {
        if (expr.kind != ExprKind::Call || !isShared(*expr.function)) continue;
        std::size_t at = pieceAt(expr.span);
        while (at < pieces_.size() && pieces_[at].word == "(") ++at;
        if (at == pieces_.size() || pieces_[at].word != expr.function->name) return;
        uses.push_back(at);
    }
    for (const Function& function : program_.functions) {
        if (!isShared(function)) continue;
        // Only a prototype or a definition has the result's type just before the name.
        for (std::size_t i = 1; i < pieces_.size(); ++i) {
            if (pieces_[i].word == function.name && pieces_[i - 1].word == function.result.name()) {
                uses.push_back(i);
            }
        }
    }
    for (const std::size_t at : uses) {
        pieces_[at].text = words_.fresh("my_" + std::string(pieces_[at].word));
        pieces_[at].isMember = true;  // No later renaming of the built-in is about this.
    }
}

void StageText::rewriteChoices() {
    std::vector<const Expr*> choices;
    for (const Expr& expr : program_.exprs) {
        if (expr.kind == ExprKind::Ternary && !expr.type.isBasic()) choices.push_back(&expr);
    }
    // Globals get their values at the end of the text, so those come after any function's.
    const auto functionOf = [&](const Expr* expr) { return program_.sites[expr->site].function; };
    std::ranges::stable_partition(choices, functionOf);

    // No function outside the one that declares such a type can name it.
    const auto isLocal = [&](const Type& type) {
        if (!type.structure) return false;
        int depth = 0;
        for (std::size_t i = 0; i + 1 < pieces_.size(); ++i) {
            const std::string_view word = pieces_[i].inDirective ? "" : pieces_[i].word;
            depth += static_cast<int>(word == "{") - static_cast<int>(word == "}");
            if (depth == 0 && word == "struct" && pieces_[i + 1].word == type.structure->name) {
                return false;
            }
        }
        return true;
    };

    std::set<std::size_t> done;  // A macro may use its argument twice.
    std::set<std::string> declared;
    for (const Expr* choice : choices) {
        const auto [condition, yes, no] =
            std::array{rangeOf(choice->operands[0]->span), rangeOf(choice->operands[1]->span),
                       rangeOf(choice->operands[2]->span)};
        const bool written =
            no.last < pieces_.size() && yes.first == condition.last + 2 && no.first == yes.last + 2;
        if (!written || isLocal(choice->type) || !done.insert(yes.first).second) continue;
        if (const std::vector<Word>& known = constantOf(*choice->operands[0]); !known.empty()) {
            // A call would not do where a constant is needed.
            remove(condition.first, (known[0] != 0 ? yes : no).first - 1);
            if (known[0] != 0) remove(no.first - 1, no.last);
            continue;
        }

        // `?:` goes on choosing, between two bools, so that only one side is evaluated.
        const std::string type = nameNow(choice->type.name());
        std::string kind = type + (program_.stage == Stage::Vertex ? "Vertex" : "");
        std::erase_if(kind, [](unsigned char byte) { return std::isalnum(byte) == 0; });
        kind = capitalised(kind);
        const auto wrap = [&](std::size_t first, std::size_t last, const char* verb) {
            pieces_[first].before.insert(0, words_.fresh(verb + kind) + "(");
            pieces_[last].after += ")";
        };
        wrap(yes.first, yes.last, "keep");
        wrap(no.first, no.last, "keep");
        wrap(condition.first, no.last, "kept");
        if (!declared.insert(type).second) continue;
        const std::string held = words_.fresh("held" + kind);
        const std::string value = words_.fresh("value");
        std::string helpers =
            "// WebGL has no `?:` for this type, so the chosen side is kept here.\n";
        helpers += type + " " + held + ";\nbool " + words_.fresh("keep" + kind) + "(" + type + " ";
        helpers += value + ") { " + held + " = " + value + "; return true; }\n" + type + " ";
        // Chromium's compiler can crash on a parameter that has no name.
        helpers +=
            words_.fresh("kept" + kind) + "(bool " + value + ") { return " + held + "; }\n\n";
        const Function* function = functionOf(choice);
        const std::size_t start = function ? pieceAt(function->span) : pieces_.size();
        if (start == pieces_.size()) {
            append(helpers);
        } else {
            // Above the function's own comment, if a blank line sets that apart.
            std::string& gap = pieces_[start].gap;
            const std::size_t blank = gap.rfind("\n\n");
            const bool apart =
                blank != std::string::npos && gap.find("*/", blank) == std::string::npos;
            gap.insert(apart ? blank + 2 : gap.size(), helpers);
        }
    }
}

bool StageText::keepsItsMeaningAtTheEnd(Range range) const {
    const auto words = std::span(pieces_).subspan(range.first, range.last + 1 - range.first);
    for (std::size_t i = range.last + 1; i + 1 < pieces_.size(); ++i) {
        if (!pieces_[i].inDirective) continue;
        const bool uses = std::ranges::count(words, pieces_[i + 1].word, &Piece::word) > 0;
        if (pieces_[i].word == "undef" || (pieces_[i].word == "define" && uses)) return false;
    }
    return true;
}

std::string StageText::takeInitializers(bool all) {
    std::string statements;
    for (const Stmt* global : program_.globals) {
        const Variable& variable = *global->variable;
        if (!global->expr || variable.isConst) continue;
        if (!all && !constantOf(*global->expr).empty()) continue;
        const std::size_t name = pieceAt(variable.span);
        const std::size_t equals = nextPiece(name, "=");
        const Range value = rangeOf(global->expr->span);
        if (value.last >= pieces_.size() || value.first != equals + 1 ||
            pieces_[name].word != variable.name || !keepsItsMeaningAtTheEnd({name, value.last})) {
            continue;
        }
        pieces_[equals].gap.clear();
        // With no initialiser, the brackets of `float a[]` need the size.
        if (pieces_[equals - 1].word == "]" && pieces_[equals - 2].word == "[") {
            pieces_[equals - 1].before = std::to_string(variable.type.arraySize);
        } else if (name >= 2 && pieces_[name - 1].word == "]" && pieces_[name - 2].word == "[") {
            pieces_[name - 1].before = std::to_string(variable.type.arraySize);
        }
        statements += "  " + pieces_[name].text + " " + remove(equals, value.last) + ";\n";
    }
    if (statements.empty()) return "";
    const std::string function =
        words_.fresh(program_.stage == Stage::Vertex ? "initializeVertex" : "initialize");
    append("void " + function + "() {\n" + statements + "}\n\n");
    return "  " + function + "();\n";
}

void StageText::replaceDiscards(const std::string& flag) {
    const bool loops = std::ranges::count(program_.sites, SiteKind::Loop, &Site::kind) > 0;
    for (Piece& piece : pieces_) {
        if (piece.text != "discard") continue;
        piece.text = flag + " = true";
        // A pixel that runs on keeps its neighbours' derivatives right.
        if (!loops) continue;
        for (const Function& function : program_.functions) {
            const Span span = function.span;
            if (piece.inDirective || span.file != piece.span.file ||
                piece.span.begin < span.begin || piece.span.end > span.end) {
                continue;
            }
            const Type& result = function.result;
            if (result.base != Base::Void && !result.isBasic()) continue;
            piece.text = "{ " + piece.text + "; return" +
                         (result.isBasic() ? " " + result.name() + "(0)" : "") + "; }";
            (&piece)[1].text.clear();  // Its `;` would cut an `else` off from its `if`.
        }
    }
}

}  // namespace fragscope
