#include "diagram/formulas.h"

#include <algorithm>
#include <cctype>

#include "diagram/statement.h"
#include "languages/check.h"
#include "languages/watched_copy.h"
#include "program/builtins.h"

namespace fragscope {
namespace {

/// They are worked out while the pointer waits.
constexpr std::uint32_t kFormulaOperations = 500'000;

std::string givenName(std::size_t index) { return "fragscopeGiven" + std::to_string(index); }

std::string uniformLine(const Type& type, const std::string& name, Language language) {
    if (language == Language::Wgsl)
        return "var<uniform> " + name + ": " + type.name(language) + ";\n";
    if (!type.isArray()) return "uniform " + type.name() + " " + name + ";\n";
    return "uniform " + type.indexed().name() + " " + name + "[" + std::to_string(type.arraySize) +
           "];\n";
}

/// How many values lie between the bracket that `text` starts with and its partner.
int valuesInBrackets(std::string_view text) {
    int count = 1;
    int depth = 0;
    for (const char c : text) {
        depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
        if (depth == 0) break;
        count += static_cast<int>(c == ',' && depth == 1);
    }
    return count;
}

bool readsQuad(const Expr& expr, const std::vector<bool>& byFunction) {
    if (expr.kind == ExprKind::Call) return byFunction[expr.function->id];
    return expr.kind == ExprKind::Builtin && (expr.overload->traits & kReadsQuad) != 0;
}

std::vector<bool> functionsThatReadQuad(const Program& program) {
    std::vector<bool> reads(program.functions.size());
    for (const Function* function : program.reachable) {
        reads[function->id] = std::ranges::any_of(program.sites, [&](const Site& site) {
            return site.function == function && site.expr && readsQuad(*site.expr, reads);
        });
    }
    return reads;
}

std::span<const Word> lastValueOf(const ProbedRun& run, const Variable& variable) {
    const std::vector<Event>& events = run.trace().events;
    for (auto id = static_cast<EventId>(events.size()); id-- > 0;) {
        if (run.outline().site(events[id].site).variable == &variable)
            return run.trace().valueOf(id);
    }
    return {};
}

}  // namespace

FormulaId Formulas::add(std::string text) {
    const auto same = std::ranges::find(formulas_, text, &Formula::text);
    if (same != formulas_.end()) return same - formulas_.begin();
    formulas_.push_back({std::move(text)});
    return formulas_.size() - 1;
}

std::size_t Formulas::give(Given given) {
    const auto same = std::ranges::find_if(given_, [&](const Given& each) {
        return each.name == given.name && each.isGlobal == given.isGlobal;
    });
    if (same != given_.end()) return same - given_.begin();
    given_.push_back(std::move(given));
    return given_.size() - 1;
}

void Formulas::translate(const Outline& outline, Formula& formula) {
    if (breaksOutOfBrackets(formula.text)) {
        formula.flaw = "`" + formula.text + "` is not one expression";
        return;
    }
    const bool isWgsl = outline.shader().language() == Language::Wgsl;
    std::string code = isWgsl ? "_ = (" : "(";
    for (std::string_view rest = formula.text; !rest.empty();) {
        const auto last = static_cast<unsigned char>(code[code.find_last_not_of(' ')]);
        std::string name(rest.substr(0, nameLength(rest)));
        if (name.empty()) {
            const bool isCall = std::isalnum(last) != 0 || last == '_' || last == ']' ||
                                (isWgsl && code.ends_with("32>"));
            const int count = rest[0] == '(' && !isCall ? valuesInBrackets(rest) : 1;
            if (count > 1) code += Type::of(Base::Float, count).name(outline.shader().language());
            code += rest[0];
            rest.remove_prefix(1);
            continue;
        }
        if (rest.substr(name.size()).starts_with('.') && !variableNamed(outline, name)) {
            const std::string_view owned =
                rest.substr(0, name.size() + 1 + nameLength(rest.substr(name.size() + 1)));
            if (variableNamed(outline, owned)) name = owned;
        }
        rest.remove_prefix(name.size());
        const bool isOther = last == '.' || std::isdigit(last) != 0 || rest.starts_with('(');
        const Variable* variable =
            isOther || name == swept_ ? nullptr : variableNamed(outline, name);
        // WGSL's inputs are parameters.
        const bool isLocal =
            variable && (variable->function || variable->storage == Storage::Output ||
                         (isWgsl && variable->storage == Storage::Input));
        if (isLocal || (variable && variable->storage != Storage::Uniform && !variable->isConst)) {
            formula.needs.push_back(give({name, variable}));
        }
        code += isLocal ? givenName(formula.needs.back()) : name;
    }
    formula.code = code + ");";
}

std::string Formulas::otherMain(const Program& program) const {
    const Language language = program.language();
    const bool isWgsl = language == Language::Wgsl;
    const std::string count = std::to_string(count_);
    Type sweep = Type::of(Base::Float);
    sweep.arraySize = static_cast<std::uint32_t>(count_);
    std::string text = isWgsl ? "\n" : "precision highp float;\n";
    text += uniformLine(sweep, "fragscopeSweep", language);
    std::string body;
    for (std::size_t i = 0; i < given_.size(); ++i) {
        text += uniformLine(given_[i].variable->type, givenName(i), language);
        if (given_[i].isGlobal) body += given_[i].name + " = " + givenName(i) + ";";
    }
    const bool isVertex = program.stage == Stage::Vertex;
    if (isWgsl) {
        text +=
            std::string(isVertex ? "@vertex" : "@fragment") + " fn fragscopeFormulas() { for (var";
    } else {
        // A vertex must still be placed, or it would be no corner of the probed pixel.
        text += isVertex ? "void main() { fragscopeMain(); for (int" : "void main() { for (int";
    }
    text += " fragscopeAt = 0; fragscopeAt < " + count + "; fragscopeAt++) {";
    if (!swept_.empty())
        body += (isWgsl ? "let " : "float ") + swept_ + " = fragscopeSweep[fragscopeAt];";
    text += body + "\n";
    for (const Formula& formula : formulas_) text += (formula.flaw ? "" : formula.code) + "\n";
    return text + "}}";
}

/// Returns whether to try again, without the formulas that have just been found wanting.
bool Formulas::checkOnce(const Outline& outline) {
    const Checked checked = check(sourcesOf(outline.shader()), otherMain(outline.program()));
    const int firstLine = static_cast<int>(given_.size()) + 4;
    shader_ = checked.shader;
    if (shader_) {
        findExpressions(firstLine);
        return false;
    }
    const Diagnostic& error =
        *std::ranges::find(checked.diagnostics, Severity::Error, &Diagnostic::severity);
    std::string message = error.message;
    for (std::size_t i = given_.size(); i-- > 0;) {
        const std::size_t at = message.find(givenName(i));
        if (at != std::string::npos) message.replace(at, givenName(i).size(), given_[i].name);
    }
    const SourceFile& file = checked.files[error.span.file];
    // The checker sees none of the shader's locals, and would suggest some function in their place.
    const std::string_view rest = std::string_view(file.text()).substr(error.span.begin);
    const std::string_view name = rest.substr(0, nameLength(rest));
    if (message.find("did you mean") != std::string::npos && !name.empty() &&
        !rest.substr(name.size()).starts_with('('))
        message = "the shader has no variable `" + std::string(name) + "`";
    const auto index = static_cast<std::size_t>(file.lineOf(error.span.begin) - firstLine);
    if (file.name().empty() && index < formulas_.size() && !formulas_[index].flaw) {
        formulas_[index].flaw = message;
        return true;
    }
    for (Formula& formula : formulas_) formula.flaw = formula.flaw.value_or(message);
    return false;
}

void Formulas::findExpressions(int firstLine) {
    const Program& program = shader_->program();
    const auto formulaAt = [&](Span span) -> Formula* {
        const SourceFile& file = shader_->files[span.file];
        const auto index = static_cast<std::size_t>(file.lineOf(span.begin) - firstLine);
        return file.name().empty() && index < formulas_.size() ? &formulas_[index] : nullptr;
    };
    for (const Stmt& stmt : program.stmts) {
        Formula* formula = stmt.kind == StmtKind::Expression ? formulaAt(stmt.span) : nullptr;
        if (!formula) continue;
        formula->expr = stmt.expr;
        formula->type = stmt.expr->type;
        if (!formula->type.isScalar() && !formula->type.isVector())
            formula->flaw = "`" + formula->text + "` is not a number or a vector";
    }
    // A variable has one value here, the same for the whole quad, so its derivative would read 0.
    const std::vector<bool> byFunction = functionsThatReadQuad(program);
    for (const Expr& expr : program.exprs) {
        Formula* formula = readsQuad(expr, byFunction) ? formulaAt(expr.span) : nullptr;
        if (formula) formula->flaw = "a formula cannot take a derivative; name a variable instead";
    }
}

std::optional<std::string> Formulas::givenAs(const Variable& variable) const {
    for (std::size_t i = 0; i < given_.size(); ++i) {
        if (variable.name == givenName(i)) return given_[i].name;
    }
    return std::nullopt;
}

void Formulas::compile(const Outline& outline) {
    if (formulas_.empty()) return;
    for (Formula& formula : formulas_) translate(outline, formula);
    for (const Site& site : outline.program().sites) {
        const bool writes = site.kind == SiteKind::Write || site.kind == SiteKind::OutArgument;
        if (writes && site.variable->storage == Storage::Global)
            give({site.variable->name, site.variable, true});
    }
    while (checkOnce(outline)) {
    }
    if (shader_) evaluator_.emplace(shader_);
}

/// Returns which of `given_` have a value.
std::vector<bool> Formulas::feed(const ProbedRun& run, Inputs& inputs) const {
    inputs.uniforms.assign(shader_->uniformWords, 0);
    for (const Uniform& uniform : run.outline().shader().uniforms) {
        const Uniform* same = findUniform(*shader_, uniform.name);
        if (!same) continue;
        std::copy_n(&run.inputs.uniforms[uniform.offset], uniform.type.scalarCount(),
                    &inputs.uniforms[same->offset]);
    }
    for (const Uniform& input : run.outline().shader().stageInputs) {
        const Uniform* same = findSettable(*shader_, input.name);
        if (!same || same->type != input.type) continue;
        std::copy_n(&run.inputs.uniforms[input.offset], input.type.scalarCount() + 1,
                    &inputs.uniforms[same->offset]);
    }
    std::vector<bool> known(given_.size());
    for (std::size_t i = 0; i < given_.size(); ++i) {
        const Given& given = given_[i];
        std::span<const Word> words;
        if (given.isGlobal) {
            words = lastValueOf(run, *given.variable);
        } else if (const auto value = namedValue(run.occurrences, run.inputs, given.name)) {
            if (value->type == given.variable->type) words = value->words;
        }
        known[i] = words.size() == given.variable->type.scalarCount();
        const auto place = shader_->offsetsByVariable.find(givenName(i));
        if (known[i] && place != shader_->offsetsByVariable.end())
            std::ranges::copy(words, &inputs.uniforms[place->second]);
    }
    return known;
}

Formulas::Results Formulas::evaluate(const ProbedRun& run, Pixel pixel,
                                     std::span<const double> sweep) {
    Results results(formulas_.size());
    if (!evaluator_) return results;
    Inputs inputs = run.inputs;
    inputs.operationBudget = kFormulaOperations;
    const std::vector<bool> known = feed(run, inputs);
    for (std::size_t i = 0; i < given_.size(); ++i) {
        if (given_[i].isGlobal && !known[i]) return results;
    }
    const std::uint32_t sweepOffset = findUniform(*shader_, "fragscopeSweep")->offset;
    for (std::size_t i = 0; i < std::min(sweep.size(), count_); ++i) {
        inputs.uniforms[sweepOffset + i] = wordFromNumber(Base::Float, sweep[i]);
    }

    const Trace trace = evaluator_->probe(inputs, pixel);
    if (!trace.covered) return results;
    for (std::size_t id = 0; id < formulas_.size(); ++id) {
        const Formula& formula = formulas_[id];
        if (formula.flaw || !std::ranges::all_of(formula.needs, [&](auto i) { return known[i]; }))
            continue;
        std::vector<glm::dvec4>& values = results[id];
        if (const std::vector<Word>& constant = constantOf(*formula.expr); !constant.empty()) {
            values.assign(count_, numbersOf(formula.type.base, constant));
            continue;
        }
        for (EventId event = 0; event < trace.cut; ++event) {
            if (trace.events[event].site == formula.expr->site)
                values.push_back(numbersOf(formula.type.base, trace.valueOf(event)));
        }
        if (values.size() != count_) values.clear();
    }
    return results;
}

}  // namespace fragscope
