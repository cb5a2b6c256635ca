#include "api/translated_settings.h"

#include <algorithm>
#include <charconv>

#include "diagram/formulas.h"
#include "diagram/statement.h"
#include "figure/compiled_watch.h"
#include "figure/watch_spec.h"
#include "program/words.h"
#include "translate/expr_writer.h"

namespace fragscope::wgsl {
namespace {

/// Each run of letters that is not the value of an assignment.
std::string withNames(std::string_view text,
                      const std::function<std::string(const std::string&)>& rename) {
    std::string result;
    for (bool isValue = false; !text.empty();) {
        const std::size_t length = nameLength(text);
        const std::string piece(text.substr(0, std::max<std::size_t>(length, 1)));
        isValue = piece == "=" || (isValue && piece != ";");
        result += length > 0 && !isValue ? rename(piece) : piece;
        text.remove_prefix(piece.size());
    }
    return result;
}

std::string namesIn(const TranslatedStage& stage, std::string_view text) {
    return withNames(text, [&](const std::string& name) { return stage.names.lookUp(name); });
}

std::string rangesIn(const TranslatedStage& stage, const std::string& text) {
    std::string ranges;
    for (const std::string& word : splitWords(text)) {
        const char* const end = word.data() + word.size();
        int first = 0;
        const char* const after = std::from_chars(word.data(), end, first).ptr;
        int last = after == end ? first : INT32_MAX;
        if (after != end) std::from_chars(after + 1, end, last);
        if (first == 0) {
            ranges += " " + stage.names.lookUp(word);
        } else if (const auto lines = stage.linesFor(first, last)) {
            ranges += " " + std::to_string(lines->first) + "-" + std::to_string(lines->second);
        }
    }
    return ranges.erase(0, 1);
}

std::string watchesIn(TranslatedStage& stage, const std::string& text) {
    std::vector<WatchSpec> watches;
    if (readWatches(text, watches)) return text;
    const Outline outline(stage.original);
    for (WatchSpec& watch : watches) {
        const CompiledWatch compiled(outline, watch);
        if (!compiled.shader() || !watch.file.empty()) continue;
        const Shader& copy = *compiled.shader()->shader;
        ModuleNeeds needs;
        const std::string code = ExprWriter(copy, copy.program(), stage.names, needs)
                                     .formula(*copy.program().sites[compiled.site()].expr,
                                              [](const Variable&) { return std::nullopt; });
        if (!code.empty()) watch.expression = code;
        watch.line = stage.lineFor(watch.line);
    }
    stage.names.turnTo(*stage.original, stage.original->shown);
    return textOfWatches(watches);
}

/// Calls `rewrite` for each formula, and puts what that gives in its place.
void rewriteFormulas(Statement& statement,
                     const std::function<std::string(const std::string&, bool isCurve)>& rewrite) {
    if (statement.flaw) return;
    for (std::string& formula : statement.formulas) {
        if (statement.word != "over") formula = rewrite(formula, statement.word == "curve");
    }
    for (auto& [keyword, formula] : statement.clauses) {
        if (!formula.empty()) formula = rewrite(formula, false);
    }
    if (!statement.label) return;
    std::string& label = *statement.label;
    for (std::size_t open = 0, close = 0;
         (close = label.find('}', open = label.find('{', close))) != label.npos;) {
        const std::string formula = rewrite(label.substr(open + 1, close - open - 1), false);
        label.replace(open + 1, close - open - 1, formula);
        close = open + formula.size() + 1;
    }
}

std::string textOf(const Statement& statement) {
    if (statement.flaw) return statement.text;
    std::string text = statement.word;
    for (const std::string& formula : statement.formulas)
        text.append(&formula == statement.formulas.data() ? " " : ", ").append(formula);
    if (statement.label) text += " \"" + *statement.label + "\"";
    for (const auto& [keyword, formula] : statement.clauses)
        text.append(" ").append(keyword).append(" ").append(formula);
    return text;
}

std::string statementsIn(TranslatedStage& stage, const std::string& text) {
    std::vector<Statement> statements = readStatements(text);
    if (statements.empty()) return text;
    const bool sweeps = statements[0].word == "over" && statements[0].formulas.size() == 1;
    std::array<Formulas, 2> all{Formulas(), Formulas(sweeps ? statements[0].formulas[0] : "")};
    for (Statement& statement : statements) {
        rewriteFormulas(statement, [&](const std::string& formula, bool isCurve) {
            all.at(isCurve ? 1 : 0).add(formula);
            return formula;
        });
    }
    const Outline outline(stage.original);
    ModuleNeeds needs;
    std::array<std::optional<ExprWriter>, 2> writers;
    for (std::size_t i = 0; i < all.size(); ++i) {
        all.at(i).compile(outline);
        if (const Shader* copy = all.at(i).copy())
            writers.at(i).emplace(*copy, copy->program(), stage.names, needs);
    }
    std::string result;
    for (Statement& statement : statements) {
        rewriteFormulas(statement, [&](const std::string& formula, bool isCurve) {
            Formulas& formulas = all.at(isCurve ? 1 : 0);
            const Expr* expr = formulas.exprOf(formulas.add(formula));
            const auto asWritten = [&](const Variable& variable) {
                const std::optional<std::string> name = formulas.givenAs(variable);
                return name ? std::optional(namesIn(stage, *name)) : std::nullopt;
            };
            const std::string code =
                expr ? writers.at(isCurve ? 1 : 0)->formula(*expr, asWritten) : "";
            return code.empty() ? namesIn(stage, formula) : code;
        });
        if (statement.word == "over" && sweeps)
            statement.formulas[0] = namesIn(stage, statement.formulas[0]);
        result += textOf(statement) + "\n";
    }
    stage.names.turnTo(*stage.original, stage.original->shown);
    return result;
}

}  // namespace

std::string TranslatedSettings::authorsPass() const {
    return authors_.contains("pass") ? authors_.at("pass") : "";
}

TranslatedStage& TranslatedSettings::stageOf(const std::string& pass) {
    for (auto& [name, stage] : translation_.stages) {
        if (pass.starts_with(name)) return stage;
    }
    return translation_.stages.at(std::string(kImagePass));
}

[[gnu::noinline]] std::string TranslatedSettings::names(std::string_view text) const {
    return withNames(text, [&](const std::string& name) {
        for (const auto& entry : translation_.stages) {
            if (std::string other = entry.second.names.lookUp(name); other != name) return other;
        }
        return name;
    });
}

[[gnu::noinline]] std::string TranslatedSettings::line(const std::string& pass,
                                                       const std::string& text) {
    const std::optional<double> number = numberOfWord(text);
    if (!number || !(*number >= 1 && *number < INT32_MAX)) return namesIn(stageOf(pass), text);
    return std::to_string(stageOf(pass).lineFor(static_cast<int>(*number)));
}

std::string TranslatedSettings::setting(const std::string& name, const std::string& text) {
    const std::string pass = authorsPass();
    if (name == "line") return line(pass, text);
    if (name == "lines") return rangesIn(stageOf(pass), text);
    if (name == "watch") return watchesIn(stageOf(pass), text);
    if (name == "show") return namesIn(stageOf(pass), text);
    if (const std::size_t space = text.find(' '); name == "tool" && space != text.npos)
        return text.substr(0, space) + namesIn(stageOf(pass), text.substr(space));
    const bool isOfUniforms =
        name == "uniforms" || name == "textures" || (name == "controls" && text != "all");
    return isOfUniforms ? names(text) : text;
}

[[gnu::noinline]] void TranslatedSettings::setAttribute(Figure& figure, const std::string& name,
                                                        const std::string* text) {
    if (text) {
        figure.setAttribute(name, &(translated_[name] = setting(name, authors_[name] = *text)));
    } else {
        authors_.erase(name);
        translated_.erase(name);
        figure.setAttribute(name, nullptr);
    }
    if (name != "pass") return;
    for (const auto& [other, written] : authors_) {
        std::string now = setting(other, written);
        if (now != translated_[other])
            figure.setAttribute(other, &(translated_[other] = std::move(now)));
    }
}

[[gnu::noinline]] DiagramSettings TranslatedSettings::diagram(const DiagramSettings& settings) {
    TranslatedStage& stage = stageOf(authorsPass());
    return {statementsIn(stage, settings.marks), statementsIn(stage, settings.plot),
            namesIn(stage, settings.colors)};
}

}  // namespace fragscope::wgsl
