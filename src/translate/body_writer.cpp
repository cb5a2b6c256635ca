#include "translate/body_writer.h"

#include <algorithm>

#include <utility>
#include "program/builtins.h"

namespace fragscope::wgsl {
namespace {

bool isCase(const Stmt* stmt) { return stmt->kind == StmtKind::Case; }

/// Whether it surely ends in a jump. After a `discard`, WGSL goes on.
bool alwaysJumps(const Stmt* stmt) {
    for (; stmt && stmt->kind == StmtKind::If; stmt = stmt->otherwise) {
        if (!alwaysJumps(stmt->body)) return false;
    }
    if (!stmt) return false;
    if (stmt->kind == StmtKind::Block) return std::ranges::any_of(stmt->children, alwaysJumps);
    return stmt->kind == StmtKind::Return || stmt->kind == StmtKind::Break ||
           stmt->kind == StmtKind::Continue;
}

/// The first of them that names the variable or may return, if it only stores to all of it.
const Stmt* firstStoreTo(const Variable& variable, std::span<const Stmt* const> statements) {
    const auto first = std::ranges::find_if(statements, [&](const Stmt* stmt) {
        bool returns = false;
        forEachStmt(*stmt, [&](const Stmt& each) { returns |= each.kind == StmtKind::Return; });
        return returns || mentions(*stmt, variable);
    });
    if (first == statements.end() || (*first)->kind != StmtKind::Expression) return nullptr;
    const Expr& store = *(*first)->expr;
    const Variable* returned = store.function ? returnedParameter(*store.function) : nullptr;
    bool storesAll = false;
    for (std::size_t i = 0; i < store.operands.size(); ++i) {
        const bool isTarget =
            returned
                ? store.function->parameters[i] == returned && returned->direction == Direction::Out
                : store.kind == ExprKind::Assign && store.op == Operator::None && i == 0;
        if (!isTarget && mentions(*store.operands[i], variable)) return nullptr;
        storesAll |= isTarget && store.operands[i]->variable == &variable;
    }
    return storesAll ? *first : nullptr;
}

/// As far as its body.
Span headOf(const Stmt& stmt, const Stmt* body) {
    Span head{stmt.span.file, stmt.span.begin, stmt.span.begin + 1};
    if (body && body->kind == StmtKind::Block)
        return join(head, {body->span.file, body->span.begin, body->span.begin + 1});
    if (stmt.expr) head = join(head, stmt.expr->span);
    return stmt.step ? join(head, stmt.step->span) : head;
}

/// Whether they can stand in the heading of a `for`.
bool fitsHeading(const Lines& lines) {
    return lines.empty() || (lines.size() == 1 && lines[0].ends_with(';'));
}

std::string inHeading(const Lines& lines) {
    return lines.empty() ? "" : lines[0].substr(0, lines[0].size() - 1);
}

/// WGSL's `continuing` block sees what the body declares, and GLSL's step and test do not.
bool hidesNameIn(const Stmt& body, const Expr* later) {
    if (!later) return false;
    std::set<std::string_view> names;
    forEachExpr(*later, [&](const Expr& each) {
        if (each.variable) names.insert(each.variable->name);
        if (each.function) names.insert(each.function->name);
        if (each.overload) names.insert(each.overload->builtin().name);
    });
    return std::ranges::any_of(body.children, [&](const Stmt* child) {
        return child->kind == StmtKind::Declare && names.contains(child->variable->name);
    });
}

}  // namespace

void BodyWriter::add(const Lines& lines, Span at) {
    for (const std::string& line : lines) page_->add(line, at);
}

Lines BodyWriter::declaration(const Variable& variable, const Expr* source, bool changes) {
    const std::string name = names_.of(variable);
    const std::string bare = "var " + name + ": " + names_.of(variable.type) + ";";
    if (!source) return {bare};
    bool namesNamesake = false;
    forEachExpr(*source, [&](const Expr& each) {
        namesNamesake |= (each.variable && each.variable->name == variable.name) ||
                         (each.function && each.function->name == variable.name) ||
                         (each.overload && each.overload->builtin().name == variable.name);
    });
    const bool sinks =
        source->kind == ExprKind::Ternary && !namesNamesake && !macroNames_.contains(source);
    std::optional<Code> code;
    Lines lines = apart([&] { code = sinks ? choice(*source, name + " = ") : value(*source); });
    if (!code) {
        lines.insert(lines.begin(), bare);
    } else if (variable.isConst && code->isConst) {
        constants_.insert(&variable);
        lines.push_back("const " + name + (code->abstract ? ": " + names_.of(variable.type) : "") +
                        " = " + code->text + ";");
    } else {
        lines.push_back((changes ? "var " : "let ") + name + " = " + code->text + ";");
    }
    return lines;
}

bool BodyWriter::declaresLate(const Variable& variable, std::span<const Stmt* const> statements) {
    const Stmt* store = firstStoreTo(variable, statements);
    if (store) lateDeclarations_[store] = &variable;
    return store != nullptr;
}

Lines BodyWriter::simple(const Stmt& stmt) {
    if (stmt.kind == StmtKind::Block) return {};
    if (stmt.kind == StmtKind::Declare) {
        const Variable& variable = *stmt.variable;
        if (!declaredEarly_.contains(&variable))
            return declaration(variable, stmt.expr, effects_.storesTo(variable) > 0);
        return apart([&] {
            if (stmt.expr)
                before_.push_back(names_.of(variable) + " = " + value(*stmt.expr).text + ";");
        });
    }
    if (const auto late = lateDeclarations_.find(&stmt); late != lateDeclarations_.end()) {
        const bool changes = effects_.storesTo(*late->second) > 1;
        if (stmt.expr->kind == ExprKind::Assign)
            return declaration(*late->second, stmt.expr->operands[1], changes);
        declaring_ = late->second;
        declaringWord_ = changes ? "var " : "let ";
    }
    return apart([&] { effect(*stmt.expr); });
}

void BodyWriter::statements(std::span<const Stmt* const> all) {
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Stmt& stmt = *all[i];
        const bool isOurs =
            stmt.kind == StmtKind::Declare && !stmt.expr && program_.sites[stmt.site].hidden;
        if (!isOurs || !declaresLate(*stmt.variable, all.subspan(i + 1))) statement(stmt);
    }
}

void BodyWriter::body(const Stmt& stmt) {
    if (stmt.kind == StmtKind::Block) return statements(stmt.children);
    statement(stmt);
}

void BodyWriter::statement(const Stmt& stmt) {
    switch (stmt.kind) {
        case StmtKind::Block:
            if (stmt.children.empty()) return;
            page_->open("", headOf(stmt, nullptr));
            statements(stmt.children);
            return page_->close(stmt.span);
        case StmtKind::Declare:
        case StmtKind::Expression: return add(simple(stmt), stmt.span);
        case StmtKind::If: return ifStatement(stmt);
        case StmtKind::Loop: return loop(stmt);
        case StmtKind::DoWhile: return doWhile(stmt);
        case StmtKind::Switch: return switchStatement(stmt);
        case StmtKind::Case: return;
        case StmtKind::Break: return page_->add("break;", stmt.span);
        case StmtKind::Continue: return page_->add("continue;", stmt.span);
        case StmtKind::Discard: return page_->add("discard;", stmt.span);
        case StmtKind::Return: return returnStatement(stmt);
    }
}

void BodyWriter::returnStatement(const Stmt& stmt) {
    const Expr* source = stmt.expr;
    const Lines lines = apart([&] {
        if (!source || source->type.base == Base::Void) {
            if (source) effect(*source);
            return before_.push_back(exit_);
        }
        const bool sinks = source->kind == ExprKind::Ternary && !macroNames_.contains(source);
        if (const std::optional<Code> code = sinks ? choice(*source, "return ") : value(*source))
            before_.push_back("return " + code->text + ";");
    });
    add(lines, stmt.span);
}

void BodyWriter::ifStatement(const Stmt& first) {
    int nested = 0;
    const Stmt* last = nullptr;  // The body whose brace is still open.
    for (const Stmt* stmt = &first; stmt; stmt = stmt->otherwise) {
        if (stmt->kind != StmtKind::If) {
            page_->close(last->span, "else",
                         stmt->kind == StmtKind::Block ? headOf(*stmt, stmt) : Span());
            body(*(last = stmt));
            break;
        }
        Code test;
        const Lines before = apart([&] { test = value(*stmt->expr); });
        const std::string head = "if (" + test.text + ")";
        const Span at = headOf(*stmt, stmt->body);
        if (last) page_->close(last->span, before.empty() ? "else " + head : "else", at);
        nested += static_cast<int>(last && !before.empty());
        add(before, at);
        if (!last || !before.empty()) page_->open(head, at);
        body(*(last = stmt->body));
    }
    for (; nested >= 0; --nested) page_->close(last->span);
}

void BodyWriter::loop(const Stmt& stmt) {
    Lines start;
    for (const Stmt* child : stmt.children)
        std::ranges::move(simple(*child), std::back_inserter(start));
    Code test = constantCode("true");
    Lines before = stmt.variable ? declaration(*stmt.variable, stmt.expr, true)
                                 : apart([&] { test = stmt.expr ? value(*stmt.expr) : test; });
    if (stmt.variable) test = nameCode(names_.of(*stmt.variable));
    const Lines step = apart([&] {
        if (stmt.step) effect(*stmt.step);
    });
    const bool isUsual = before.empty() && fitsHeading(step);
    const bool startsApart = !start.empty() && !(isUsual && fitsHeading(start));
    const bool hasScope = startsApart && stmt.children[0]->kind == StmtKind::Declare;
    const Span at = headOf(stmt, stmt.body);
    if (hasScope) page_->open("", at);
    if (startsApart) add(std::exchange(start, {}), at);
    if (isUsual) {
        page_->open(start.empty() && step.empty() ? "while (" + test.text + ")"
                                                  : "for (" + inHeading(start) + "; " + test.text +
                                                        "; " + inHeading(step) + ")",
                    at);
        body(*stmt.body);
        page_->close(stmt.span);
    } else {
        if (stmt.expr)
            before.push_back(blockOf("if (" + unaryCode("!", test).text + ")", {"break;"}));
        page_->open("loop", at);
        plainLoop(stmt, before, step);
    }
    if (hasScope) page_->close(stmt.span);
}

/// From after `loop {`.
void BodyWriter::plainLoop(const Stmt& stmt, const Lines& test, const Lines& step) {
    for (const std::string& line : test) page_->add(line);
    if (hidesNameIn(*stmt.body, stmt.kind == StmtKind::Loop ? stmt.step : stmt.expr)) {
        statement(*stmt.body);
    } else {
        body(*stmt.body);
    }
    page_->finish();
    if (!step.empty()) page_->add(blockOf("continuing", step));
    page_->close(stmt.span);
}

void BodyWriter::doWhile(const Stmt& stmt) {
    const Lines step = apart([&] {
        const Code test = value(*stmt.expr);
        before_.push_back("break if " + unaryCode("!", test).text + ";");
    });
    page_->open("loop", {stmt.span.file, stmt.span.begin, stmt.span.begin + 1});
    plainLoop(stmt, {}, step);
}

/// No case of WGSL's falls into the next, so it gets a copy of all that it would run.
void BodyWriter::switchCase(std::span<const Stmt* const> rest) {
    const Span at = rest[0]->span;
    std::string labels;
    for (; !rest.empty() && isCase(rest[0]); rest = rest.subspan(1)) {
        const Expr* label = rest[0]->expr;
        Code code = nameCode("default");
        if (label) apart([&] { code = value(*label); });
        if (label && !code.isConst) code = literal(label->type, constantOf(*label));
        labels += (labels.empty() ? "" : ", ") + code.text;
    }
    page_->open((labels == "default" ? "" : "case ") + labels + ":", at);
    for (const Stmt* stmt : rest) {
        if (stmt->kind != StmtKind::Break) statement(*stmt);
        if (alwaysJumps(stmt)) break;
    }
    page_->close({});
}

void BodyWriter::switchStatement(const Stmt& stmt) {
    const std::span<const Stmt* const> all = stmt.children;
    Code tested;
    Lines before = apart([&] { tested = value(*stmt.expr); });
    const std::size_t ownLines = before.size();
    for (auto child = all.begin(); child != all.end(); ++child) {
        const auto isNamed = [&](const Stmt* later) {
            return mentions(*later, *(*child)->variable);
        };
        if ((*child)->kind != StmtKind::Declare ||
            std::none_of(std::find_if(child, all.end(), isCase), all.end(), isNamed)) {
            continue;
        }
        declaredEarly_.insert((*child)->variable);
        names_.rename(*(*child)->variable, names_.fresh((*child)->variable->name));
        before.insert(before.begin() + static_cast<std::ptrdiff_t>(ownLines),
                      declaration(*(*child)->variable, nullptr, true)[0]);
    }
    const Span at = headOf(stmt, nullptr);
    add(before, at);
    page_->open("switch (" + tested.text + ")", at);
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (isCase(all[i]) && (i == 0 || !isCase(all[i - 1]))) switchCase(all.subspan(i));
    }
    if (std::ranges::none_of(all, [](const Stmt* each) { return isCase(each) && !each->expr; }))
        page_->add("default: {}");
    page_->close(stmt.span);
}

void BodyWriter::functionBody(const Function& function, const std::string& head,
                              const Lines& opening, const std::vector<const Variable*>& results,
                              std::string exit) {
    const Stmt& whole = *function.body;
    exit_ = std::move(exit);
    page_->open(head, join({function.span.file, function.span.begin, function.span.begin},
                           headOf(whole, &whole)));
    page_->finish();
    for (const std::string& line : opening) page_->add(line);
    for (const Variable* result : results) {
        if (!declaresLate(*result, whole.children))
            page_->add(declaration(*result, nullptr, true)[0]);
    }
    statements(whole.children);
    if (!alwaysJumps(&whole) && exit_ != "return;")
        page_->add(exit_, {whole.span.file, whole.span.end - 1, whole.span.end});
    page_->close(whole.span);
    temporaries_.clear();
}

void BodyWriter::function(const Function& function) {
    const Variable* returned = returnedParameter(function);
    std::vector<const Variable*> results;
    std::vector<Code> parameters;
    Lines opening;
    for (const Variable* parameter : function.parameters) {
        const std::string name = names_.of(*parameter);
        const std::string type = names_.of(parameter->type);
        if (parameter == returned && parameter->direction == Direction::Out) {
            results.push_back(parameter);
        } else if (isPointer(*parameter)) {
            parameters.push_back(nameCode(name + ": ptr<function, " + type + ">"));
            if (parameter->direction == Direction::Out &&
                !firstStoreTo(*parameter, function.body->children))
                opening.push_back("*" + name + " = " + type + "();");
        } else if (effects_.storesTo(*parameter) > 0) {
            // WGSL's parameters cannot change.
            const std::string given = names_.own(name + "In");
            parameters.push_back(nameCode(given + ": " + type));
            opening.push_back("var " + name + " = " + given + ";");
        } else {
            parameters.push_back(nameCode(name + ": " + type));
        }
        if (effects_.isSampled(*parameter)) {
            parameters.push_back(
                nameCode(names_.samplerOf(*parameter) +
                         (parameter->type.sampler.shadow ? ": sampler_comparison" : ": sampler")));
        }
    }
    std::string head = callCode("fn " + names_.of(function), parameters).text;
    const Type& result = returned ? returned->type : function.result;
    if (result.base != Base::Void) head += " -> " + names_.of(result);
    functionBody(function, head, opening, results,
                 returned                    ? "return " + names_.of(*returned) + ";"
                 : result.base == Base::Void ? "return;"
                                             : "return " + names_.of(result) + "();");
}

}  // namespace fragscope::wgsl
