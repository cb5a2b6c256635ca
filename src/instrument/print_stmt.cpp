#include <algorithm>

#include <utility>
#include "instrument/printer.h"

namespace fragscope {
namespace {

bool holdsReturn(const Stmt* stmt) {
    return stmt &&
           (stmt->kind == StmtKind::Return || holdsReturn(stmt->body) ||
            holdsReturn(stmt->otherwise) || std::ranges::any_of(stmt->children, holdsReturn));
}

}  // namespace

std::string StmtPrinter::function(const Function& function) {
    const bool isVoid = function.result.base == Base::Void;
    const Type result = isVoid ? Type::of(Base::Bool) : function.result;
    std::string parameters;
    function_ = &function;
    text_.clear();
    for (const Variable* parameter : function.parameters) {
        const std::string name = spelling_.nameOf(*parameter);
        if (!parameters.empty()) parameters += ", ";
        if (parameter->direction == Direction::InOut) parameters += "inout ";
        if (parameter->direction == Direction::Out) {
            parameters += "out ";
            text_ += glslText({name, " = ", spelling_.zeroOf(parameter->type), ";\n"});
        }
        parameters += spelling_.declare(parameter->type, name);
        if (half_.narrows(parameter->type, parameter->precision))
            text_ += half_.narrow(parameter->type, name) + ";\n";
        record(parameter->site);
    }
    const std::string_view place = recorder_.parameterOf(function);
    parameters += glslText({parameters.empty() || place.empty() ? "" : ", ", place});

    const auto& body = function.body->children;
    for (const Stmt* stmt : body) statement(*stmt);
    if (body.empty() || body.back()->kind != StmtKind::Return) {
        text_ += glslText({"return ", spelling_.zeroOf(result), ";\n"});
    }
    return glslText({spelling_.declare(result, spelling_.nameOf(function)), "(", parameters,
                     ") {\n", text_, "}\n"});
}

StmtPrinter::Global StmtPrinter::global(const Stmt& declare) {
    const Variable& variable = *declare.variable;
    text_.clear();
    if (!variable.constant.empty()) {
        recordConstant(declare);
        return {constant(declare), text_};
    }
    const std::string name = spelling_.nameOf(variable);
    text_ = glslText({name, " = ", initialValue(declare), ";\n"});
    record(declare.site);
    return {spelling_.declare(variable.type, name) + ";\n", text_};
}

void StmtPrinter::statement(const Stmt& stmt) {
    switch (stmt.kind) {
        case StmtKind::Block: braced(stmt); break;
        case StmtKind::Declare:
            if (!stmt.variable->constant.empty()) {
                text_ += constant(stmt);
                recordConstant(stmt);
                break;
            }
            text_ +=
                glslText({spelling_.declare(stmt.variable->type, spelling_.nameOf(*stmt.variable)),
                          " = ", initialValue(stmt), ";\n"});
            record(stmt.site);
            break;
        case StmtKind::Expression: text_ += exprs_.whole(*stmt.expr) + ";\n"; break;
        case StmtKind::If:
        case StmtKind::Switch: selection(stmt); break;
        case StmtKind::Loop:
        case StmtKind::DoWhile: loop(stmt); break;
        case StmtKind::Case:
            text_ += stmt.expr
                         ? glslText({"case ", glslConstant(stmt.expr->type, constantOf(*stmt.expr)),
                                     ":\n"})
                         : "default:\n";
            break;
        case StmtKind::Break:
        case StmtKind::Discard:
            record(stmt.site);
            text_ += stmt.kind == StmtKind::Break ? "break;\n" : "fs_discard();\n";
            break;
        case StmtKind::Continue:
            record(stmt.site);
            switches_.continues |= switches_.depth > 1;
            text_ += switches_.depth > 1 ? "fs_continues = true;\nbreak;\n" : "continue;\n";
            break;
        case StmtKind::Return: leave(stmt); break;
    }
}

void StmtPrinter::braced(const Stmt& stmt) {
    text_ += "{\n";
    if (stmt.kind == StmtKind::Block) {
        for (const Stmt* child : stmt.children) statement(*child);
    } else {
        statement(stmt);
    }
    text_ += "}\n";
}

void StmtPrinter::leave(const Stmt& stmt) {
    const std::string value = stmt.expr ? exprs_.whole(*stmt.expr) : "";
    if (stmt.expr && stmt.expr->type.base != Base::Void) {
        const std::string result = half_.stored(*stmt.expr, function_->precision, value);
        text_ += glslText({"return ", recorder_.tap(stmt.site, result), ";\n"});
        return;
    }
    if (stmt.expr) text_ += value + ";\n";
    record(stmt.site);
    text_ += "return true;\n";
}

void StmtPrinter::selection(const Stmt& stmt) {
    const std::string tested = recorder_.tap(stmt.site, exprs_.whole(*stmt.expr));
    if (stmt.kind == StmtKind::Switch) return cases(stmt, tested);
    text_ += glslText({"if (", tested, ") "});
    braced(*stmt.body);
    if (!stmt.otherwise) return;
    text_ += "else ";
    if (stmt.otherwise->kind == StmtKind::If) {
        selection(*stmt.otherwise);
    } else {
        braced(*stmt.otherwise);
    }
}

void StmtPrinter::declareAhead(const Stmt& list) {
    for (const Stmt* child : list.children) {
        if (child->kind != StmtKind::Declare) continue;
        const Variable& variable = *child->variable;
        text_ += variable.constant.empty()
                     ? glslText({spelling_.declare(variable.type, spelling_.nameOf(variable)),
                                 " = ", spelling_.zeroOf(variable.type), ";\n"})
                     : constant(*child);
    }
}

void StmtPrinter::runDeclaredAhead(const Stmt& list) {
    for (const Stmt* child : list.children) {
        if (child->kind != StmtKind::Declare) {
            statement(*child);
        } else if (!child->variable->constant.empty()) {
            recordConstant(*child);
        } else {
            text_ +=
                glslText({spelling_.nameOf(*child->variable), " = ", initialValue(*child), ";\n"});
            record(child->site);
        }
    }
}

/// A case may jump past a declaration, so the variables are declared and zeroed before the switch.
void StmtPrinter::cases(const Stmt& stmt, std::string_view tested) {
    text_ += "{\n";
    declareAhead(stmt);
    // Mesa loses a `continue` that is inside two switches, so it leaves the inner ones by `break`.
    const int depth = ++switches_.depth;
    if (depth == 2) text_ += "bool fs_continues = false;\n";
    text_ += glslText({"switch (", tested, ") {\n"});
    runDeclaredAhead(stmt);
    text_ += stmt.children.empty() ? "default:\nbreak;\n}\n" : "break;\n}\n";
    if (switches_.continues)
        text_ += depth > 2 ? "if (fs_continues) break;\n" : "if (fs_continues) continue;\n";
    switches_ = {depth - 1, switches_.continues && depth > 2};
    text_ += "}\n";
}

void StmtPrinter::loop(const Stmt& stmt) {
    const OpenSwitches outside = std::exchange(switches_, {});
    text_ += "{\n";
    for (const Stmt* child : stmt.children) statement(*child);
    const std::string counter = recorder_.enterLoop(stmt.loopSite);
    if (!counter.empty()) text_ += glslText({"uint ", counter, " = ~0u;\n"});

    std::string test = stmt.expr ? exprs_.operand(*stmt.expr) : "true";
    if (stmt.variable) {
        text_ += glslText({"bool ", spelling_.nameOf(*stmt.variable), ";\n"});
        test = glslText({"(", spelling_.nameOf(*stmt.variable), " = ", test, ")"});
    }
    test = recorder_.tap(stmt.site, std::move(test));

    if (stmt.kind == StmtKind::DoWhile) {
        text_ += counter.empty() ? "do {\n" : glslText({"do {\n++", counter, ";\n"});
        text_ += recorder_.iterationStart();
        braced(*stmt.body);
        text_ += glslText({"} while (fs_go(", test, "));\n"});
    } else {
        forLoop(stmt, counter.empty() ? test : glslText({"(++", counter, ", ", test, ")"}));
    }
    recorder_.leaveLoop();
    switches_ = outside;
    text_ += "}\n";
}

void StmtPrinter::forLoop(const Stmt& stmt, std::string test) {
    // A counted loop keeps its plain condition, so that a driver can still unroll it: some cannot
    // take a derivative in any other.
    const bool counted = workload_.countOf(stmt).has_value();
    if (counted) text_ += "if (fs_fuel >= 0) ";
    if (!counted) test = glslText({"fs_go(", test, ")"});

    const std::string step = stmt.step ? exprs_.operand(*stmt.step) : "";
    // A `continuing` block is no expression, and sees what the body declares. And NVIDIA's compiler
    // runs a loop's step once more after a `return` in its body.
    if (stmt.otherwise) declareAhead(*stmt.body);
    if (stmt.otherwise ||
        (stmt.step && step != exprs_.unrecorded(*stmt.step) && holdsReturn(stmt.body))) {
        text_ +=
            glslText({"for (bool fs_again = false; ; fs_again = true) {\nif (fs_again) ", step});
        if (stmt.otherwise) braced(*stmt.otherwise);
        text_ += glslText({";\nif (!", test, ") break;\n"});
    } else {
        text_ += glslText({"for (; ", test, "; ", step, ") {\n"});
    }
    if (counted) text_ += "--fs_fuel;\n";
    text_ += recorder_.iterationStart();
    if (stmt.otherwise) {
        runDeclaredAhead(*stmt.body);
    } else {
        braced(*stmt.body);
    }
    text_ += "}\n";
}

void StmtPrinter::record(SiteId site) {
    if (recorder_.wants(site)) text_ += recorder_.recordVariable(site) + ";\n";
}

std::string StmtPrinter::initialValue(const Stmt& declare) {
    if (!declare.expr) return spelling_.zeroOf(declare.variable->type);
    return half_.stored(*declare.expr, declare.variable->precision, exprs_.operand(*declare.expr));
}

std::string StmtPrinter::constant(const Stmt& declare) {
    const Variable& variable = *declare.variable;
    return glslText({"const ", spelling_.declare(variable.type, spelling_.nameOf(variable)), " = ",
                     exprs_.unrecorded(*declare.expr), ";\n"});
}

/// A constant's initialiser can record nothing, so it is evaluated once more if it has to.
void StmtPrinter::recordConstant(const Stmt& declare) {
    const std::string recorded = exprs_.operand(*declare.expr);
    if (recorded != exprs_.unrecorded(*declare.expr)) text_ += recorded + ";\n";
    record(declare.site);
}

}  // namespace fragscope
