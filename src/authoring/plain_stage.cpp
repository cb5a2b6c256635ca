#include "authoring/plain_stage.h"

#include <algorithm>

#include <utility>
#include "authoring/wgsl_ports.h"
#include "draw/stage_inputs.h"
#include "program/builtins.h"
#include "program/literal_text.h"
#include "program/operator_text.h"

namespace fragscope {
namespace {

// These go with `PrintedOperator::binding`. An assignment and `?:` are bracketed as a comma is,
// wherever anything binds tighter.
constexpr int kInList = 2;
constexpr int kUnaryBinding = 13;
constexpr int kPostfixBinding = 14;

class PlainPrinter {
public:
    PlainPrinter(const Shader& shader, const Program& program, const Inputs& inputs,
                 PlainNames& names, LineComments& comments)
        : shader_(shader), program_(program), inputs_(inputs), names_(names), comments_(comments) {}

    std::string print() {
        for (const StructType& type : program_.structs) structure(type);
        const std::string structs = std::exchange(text_, "");
        if (isWgsl()) ports_ = wgsl::portsInGlsl(shader_, program_, inputs_, names_);
        text_ = ports_.declarations;
        for (const Variable& variable : program_.variables) interface(variable);
        const auto calls = [](const Stmt* global) {
            return global->expr && global->expr->hasEffects;
        };
        if (std::ranges::any_of(program_.globals, calls)) {
            for (const Function* function : program_.reachable) text_ += heading(*function) + ";\n";
        }
        for (const Stmt* global : program_.globals) {
            if (global->variable->used || calls(global)) statement(*global);
        }
        for (const Function* function : program_.reachable) {
            text_ += '\n';
            const bool isMain = function == program_.main;
            block(function->span, heading(*function) + " ", *function->body, "",
                  isMain ? ports_.opening : "", isMain ? ports_.closing : "");
        }
        std::string helpers;
        for (const std::string& helper : helpers_) helpers += helper;
        return "precision highp float;\n\n" + structs + helpers + text_;
    }

private:
    [[nodiscard]] bool isWgsl() const { return program_.language() == Language::Wgsl; }

    /// `formatExact` would give a struct the name that its author did.
    std::string literal(const Type& type, std::span<const Word> words) {
        if (!type.structure) return formatExact(type, words);
        std::string parts;
        for (std::size_t offset = 0, i = 0; offset < type.scalarCount(); ++i) {
            const Type part = type.isArray() ? type.indexed() : type.structure->members[i].type;
            parts += (i > 0 ? ", " : "") + literal(part, words.subspan(offset));
            offset += part.scalarCount();
        }
        return names_.of(type) + "(" + parts + ")";
    }

    std::string declared(const Type& type, const std::string& name) {
        const Type element = type.isArray() ? type.indexed() : type;
        return (type.base == Base::Sampler ? "highp " : "") + names_.of(element) + " " + name +
               (type.isArray() ? "[" + std::to_string(type.arraySize) + "]" : "");
    }

    void structure(const StructType& type) {
        if (type.name == "gl_DepthRangeParameters") return;
        text_ += "struct " + names_.of(Type{.base = Base::Struct, .structure = &type}) + " {\n";
        for (const StructType::Member& member : type.members)
            text_ += "  " + declared(member.type, names_.allowed(member.name)) + ";\n";
        text_ += "};\n";
    }

    /// Empty unless it is the same everywhere.
    [[nodiscard]] std::vector<Word> fixedValueOf(const Variable& input) const {
        const InputSource source = sourceOf(shader_, inputs_, input);
        std::vector<Word> value(source.value.begin(), source.value.end());
        if (!source.standsIn() || program_.stage == Stage::Fragment) return value;
        for (std::uint32_t i = 0; i < input.type.scalarCount(); ++i)
            value.push_back(wordFromNumber(input.type.base, i % input.type.rows == 3 ? 1 : 0));
        return value;
    }

    [[nodiscard]] std::string qualifierOfOutput(const Variable& output) const {
        if (&output == program_.color) return "out ";
        for (const Uniform& input : shader_.stageInputs) {
            if (input.output == &output && input.used &&
                sourceOf(shader_, inputs_, *input.variable).value.empty()) {
                return input.variable->flat ? "flat out " : "out ";
            }
        }
        return "";
    }

    void interface(const Variable& variable) {
        const std::string& name = names_.of(variable);
        if (name.starts_with("gl_") || ports_.declared.contains(&variable)) return;
        std::string text = declared(variable.type, name);
        if (variable.storage == Storage::Output) {
            const std::string qualifier = qualifierOfOutput(variable);
            if (qualifier.empty() && !variable.used) return;
            text.insert(0, qualifier);
        } else if (!variable.isGiven() || !variable.used) {
            return;
        } else if (variable.storage == Storage::Uniform) {
            text.insert(0, "uniform ");
        } else if (const std::vector<Word> value = fixedValueOf(variable); !value.empty()) {
            text += " = " + formatExact(variable.type, value);
        } else {
            text.insert(0, variable.flat && program_.stage == Stage::Fragment ? "flat in " : "in ");
        }
        line(variable.span, text + ";");
    }

    std::string heading(const Function& function) {
        std::string parameters;
        for (const Variable* parameter : function.parameters) {
            constexpr std::array kDirections{"", "out ", "inout "};
            const std::string name = parameter->name.empty()
                                         ? "unused" + std::to_string(parameter->id)
                                         : names_.of(*parameter);
            parameters.append(parameters.empty() ? "" : ", ")
                .append(kDirections.at(static_cast<std::size_t>(parameter->direction)))
                .append(declared(parameter->type, name));
        }
        return names_.of(function.result) + " " + nameOf(function) + "(" + parameters + ")";
    }

    /// A host's `main` may call the author's.
    std::string nameOf(const Function& function) {
        if (&function == program_.main) return "main";
        return names_.allowed(function.name == "main" ? "gl_main" : function.name);
    }

    void line(Span at, const std::string& code) { text_ += comments_.around(at, indent_, code); }

    void block(Span at, const std::string& start, const Stmt& body, const std::string& end = "",
               const std::string& opening = "", const std::string& closing = "") {
        line(at, start + "{");
        indent_ += "  ";
        text_ += opening;
        if (body.kind == StmtKind::Block) {
            for (const Stmt* child : body.children) statement(*child);
        } else {
            statement(body);
        }
        text_ += closing;
        indent_.resize(indent_.size() - 2);
        text_ += indent_ + "}" + end + "\n";
    }

    std::string simple(const Stmt& stmt) {
        if (stmt.kind == StmtKind::Expression) return expression(*stmt.expr);
        const Variable& variable = *stmt.variable;
        return (variable.constant.empty() ? "" : "const ") +
               declared(variable.type, names_.of(variable)) +
               (stmt.expr ? " = " + listed(*stmt.expr) : "");
    }

    /// The block runs at the top of each turn but the first, so what it sees is declared before
    /// that.
    void continuingLoop(const Stmt& stmt) {
        text_ += indent_ + "{\n";
        indent_ += "  ";
        for (const Stmt* child : stmt.body->children) {
            if (child->kind != StmtKind::Declare) continue;
            const Variable& variable = *child->variable;
            text_ +=
                indent_ +
                (variable.isConst ? simple(*child) : declared(variable.type, names_.of(variable))) +
                ";\n";
        }
        const std::string again = names_.allowed("gl_again");
        line(stmt.span, "for (bool " + again + " = false; ; " + again + " = true) {");
        indent_ += "  ";
        block(stmt.otherwise->span, "if (" + again + ") ", *stmt.otherwise);
        for (const Stmt* child : stmt.body->children) {
            if (child->kind != StmtKind::Declare) {
                statement(*child);
            } else if (const Variable& variable = *child->variable; !variable.isConst) {
                const std::vector<Word> zeros(variable.type.scalarCount());
                line(child->span,
                     names_.of(variable) + " = " +
                         (child->expr ? listed(*child->expr) : literal(variable.type, zeros)) +
                         ";");
            }
        }
        indent_.resize(indent_.size() - 4);
        text_ += indent_ + "  }\n" + indent_ + "}\n";
    }

    void loop(const Stmt& stmt) {
        if (stmt.otherwise) return continuingLoop(stmt);
        const bool isApart = stmt.children.size() > 1;
        if (isApart) {
            text_ += indent_ + "{\n";
            indent_ += "  ";
            for (const Stmt* child : stmt.children) statement(*child);
        }
        const bool hasStart =
            stmt.children.size() == 1 && stmt.children[0]->kind != StmtKind::Block;
        std::string test = stmt.expr ? expression(*stmt.expr) : "";
        if (stmt.variable) test.insert(0, "bool " + names_.of(*stmt.variable) + " = ");
        block(stmt.span,
              hasStart || stmt.step || !stmt.expr
                  ? "for (" + (hasStart ? simple(*stmt.children[0]) : "") + "; " + test + "; " +
                        (stmt.step ? expression(*stmt.step) : "") + ") "
                  : "while (" + test + ") ",
              *stmt.body);
        if (!isApart) return;
        indent_.resize(indent_.size() - 2);
        text_ += indent_ + "}\n";
    }

    void choice(const Stmt& first) {
        std::string start = "if (";
        for (const Stmt* stmt = &first; stmt; stmt = stmt->otherwise, start = "else if (") {
            if (stmt->kind != StmtKind::If) return block(stmt->span, "else ", *stmt);
            block(stmt->span, start + expression(*stmt->expr) + ") ", *stmt->body);
        }
    }

    void statement(const Stmt& stmt) {
        switch (stmt.kind) {
            case StmtKind::Block:
                if (!stmt.children.empty()) block(stmt.span, "", stmt);
                return;
            case StmtKind::Declare:
            case StmtKind::Expression: return line(stmt.span, simple(stmt) + ";");
            case StmtKind::If: return choice(stmt);
            case StmtKind::Loop: return loop(stmt);
            case StmtKind::DoWhile:
                return block(stmt.span, "do ", *stmt.body,
                             " while (" + expression(*stmt.expr) + ");");
            case StmtKind::Switch:
                return block(stmt.span, "switch (" + expression(*stmt.expr) + ") ",
                             Stmt{.children = stmt.children});
            case StmtKind::Case:
                return line(stmt.span, stmt.expr ? "case " + listed(*stmt.expr) + ":" : "default:");
            case StmtKind::Break: return line(stmt.span, "break;");
            case StmtKind::Continue: return line(stmt.span, "continue;");
            case StmtKind::Discard: return line(stmt.span, "discard;");
            case StmtKind::Return:
                return line(stmt.span,
                            stmt.expr ? "return " + expression(*stmt.expr) + ";" : "return;");
        }
    }

    /// Whether it is written as its value, which may have no other spelling that is a constant.
    static bool isWrittenAsValue(const Expr& expr) {
        if (expr.kind == ExprKind::Variable) return expr.variable->system == SystemValue::Limit;
        return expr.kind == ExprKind::Literal ||
               (!expr.constant.empty() && expr.type.isBasic() &&
                (expr.overload ? !expr.overload->builtin().isInEs300() : isWrittenNumber(expr)));
    }

    static int bindingOf(const Expr& expr) {
        if (expr.kind == ExprKind::Binary) return printedOperator(expr.op).binding;
        if (expr.kind == ExprKind::Ternary || expr.kind == ExprKind::Assign) return 1;
        const bool isUnary = expr.kind == ExprKind::Unary || expr.kind == ExprKind::Prefix;
        return isUnary ? kUnaryBinding : kPostfixBinding;
    }

    std::string bound(const Expr& expr, int least) {
        std::string text = expression(expr);
        const bool isLoose = bindingOf(expr) < least || (least > kUnaryBinding && text[0] == '-');
        return isLoose ? "(" + text + ")" : text;
    }

    std::string listed(const Expr& expr) {
        return expr.kind == ExprKind::Binary ? bound(expr, kInList) : expression(expr);
    }

    std::string chain(const Expr& last) {
        std::vector<const Expr*> links{&last};
        while (links.back()->operands[0]->kind == ExprKind::Binary)
            links.push_back(links.back()->operands[0]);
        std::string text = bound(*links.back()->operands[0], kInList);
        int binding = kPostfixBinding;
        for (auto link = links.rbegin(); link != links.rend(); ++link) {
            const PrintedOperator op = printedOperator((*link)->op);
            if (std::exchange(binding, op.binding) < op.binding) text = "(" + text + ")";
            text.append((*link)->op == Operator::Comma ? "" : " ").append(op.text).append(" ");
            text += bound(*(*link)->operands[1], op.binding + 1);
        }
        return text;
    }

    /// One that only desktop GLSL has becomes a function of the shader's own.
    std::string builtinName(const Expr& call) {
        const Builtin& builtin = call.overload->builtin();
        if (builtin.isInEs300()) return std::string(builtin.es300Name());
        std::string wanted = "gl_" + std::string(builtin.es300Name());
        const std::string body = es300BodyOf(call, wanted, names_.of(call.type));
        const std::string name = names_.allowed(wanted);
        std::string parameters;
        for (const Overload::Parameter& parameter : call.overload->parameters) {
            parameters.append(parameters.empty() ? "" : ", ")
                .append(parameter.out ? "out " : "")
                .append(declared(parameter.type, std::string(parameter.name)));
        }
        helpers_.insert(names_.of(call.type) + " " + name + "(" + parameters + ") {\n  " + body +
                        "\n}\n\n");
        return name;
    }

    std::string call(std::string name, const Expr& expr) {
        std::string arguments;
        for (const Expr* operand : expr.operands)
            arguments.append(arguments.empty() ? "" : ", ").append(listed(*operand));
        return std::move(name) + "(" + arguments + ")";
    }

    std::string expression(const Expr& expr) {
        if (isWrittenAsValue(expr)) return literal(expr.type, constantOf(expr));
        const std::string op = printedOperator(expr.op).text;
        const auto first = [&] { return bound(*expr.operands[0], kPostfixBinding); };
        switch (expr.kind) {
            case ExprKind::Literal:
            case ExprKind::Variable: return names_.of(*expr.variable);
            case ExprKind::Member:
                return first() + "." +
                       names_.allowed(expr.operands[0]->type.structure->members[expr.member].name);
            case ExprKind::Swizzle: {
                std::string text = first() + ".";
                for (std::size_t i = 0; i < expr.type.rows; ++i) text += "xyzw"[expr.swizzle.at(i)];
                return text;
            }
            case ExprKind::Index: return first() + "[" + listed(*expr.operands[1]) + "]";
            case ExprKind::Unary: return op + first();
            case ExprKind::Binary: return chain(expr);
            case ExprKind::Ternary:
                return bound(*expr.operands[0], kInList) + " ? " +
                       bound(*expr.operands[1], kInList) + " : " + listed(*expr.operands[2]);
            case ExprKind::Assign: return first() + " " + op + "= " + listed(*expr.operands[1]);
            case ExprKind::Prefix: return op + op + first();
            case ExprKind::Postfix: return first() + op + op;
            case ExprKind::Construct: return call(names_.of(expr.type), expr);
            case ExprKind::Builtin: return call(builtinName(expr), expr);
            case ExprKind::Call: break;
        }
        return call(nameOf(*expr.function), expr);
    }

    const Shader& shader_;
    const Program& program_;
    const Inputs& inputs_;
    PlainNames& names_;
    LineComments& comments_;
    wgsl::PortsInGlsl ports_;
    std::set<std::string> helpers_;
    std::string indent_;
    std::string text_;
};

}  // namespace

std::string printPlainStage(const Shader& shader, const Program& program, const Inputs& inputs,
                            PlainNames& names, LineComments& comments) {
    return PlainPrinter(shader, program, inputs, names, comments).print();
}

}  // namespace fragscope
