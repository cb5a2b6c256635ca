// An entry point's parameters become Input variables, one for each member of a struct, as the
// members of a block do in desktop GLSL. `in.uv` then reads an input directly, so that stand-ins,
// corners and `used` work as they do there. Only a struct that is used whole is still passed.

#include "wgsl/stage_main.h"

#include <algorithm>
#include <array>

#include "front/call_graph.h"
#include "front/comments.h"
#include "hosts/hosts.h"

namespace fragscope::wgsl {
namespace {

SystemValue systemValueOf(const StagePort& port, Stage stage) {
    if (port.builtin == "position")
        return stage == Stage::Vertex ? SystemValue::Position : SystemValue::FragCoord;
    if (port.builtin == "front_facing") return SystemValue::FrontFacing;
    if (port.builtin == "frag_depth") return SystemValue::FragDepth;
    if (port.builtin == "vertex_index") return SystemValue::VertexId;
    return port.builtin == "instance_index" ? SystemValue::InstanceId : SystemValue::None;
}

class StageMainMaker : public NodeMaker {
public:
    explicit StageMainMaker(Checker& checker)
        : NodeMaker(checker.files(), checker.program()),
          files_(checker.files()),
          nowhere_(checker.nowhere()) {
        Function& main = program_.functions.emplace_back();
        main.name = "main";
        main.id = static_cast<std::uint32_t>(program_.functions.size() - 1);
        main.span = main.nameSpan = nowhere_;
        main.body = body_ = newStmt(StmtKind::Block, nowhere_);
        main.isEntry = true;
        program_.main = function_ = &main;
    }

    /// Declares the entry point's inputs, and gives the arguments that it still takes.
    std::vector<const Expr*> takeInputs(const EntryPoint& entry) {
        Function& function = *entry.meaning->function;
        std::vector<const Expr*> arguments;
        std::vector<const Variable*> kept;
        for (std::size_t i = 0; i < entry.meaning->parameters.size(); ++i) {
            Variable& parameter = *entry.meaning->parameters[i]->variable;
            std::vector<const Variable*> inputs;
            for (const StagePort& port : entry.inputs) {
                if (port.parameter == i) inputs.push_back(&declareInput(port, parameter));
            }
            if (redirectReads(parameter, inputs)) {
                forget(parameter);
                continue;
            }
            std::vector<const Expr*> members;
            members.reserve(inputs.size());
            for (const Variable* input : inputs) members.push_back(nameOf(*input));
            arguments.push_back(node(ExprKind::Construct, Operator::None, parameter.type, members));
            kept.push_back(&parameter);
        }
        function.parameters = std::move(kept);
        return arguments;
    }

    /// `keepsResult` makes it the stage's outputs.
    void call(const EntryPoint& entry, bool keepsResult) {
        Function& function = *entry.meaning->function;
        Expr* result = node(ExprKind::Call, Operator::None, function.result, takeInputs(entry));
        result->function = &function;
        result->hasEffects = true;
        if (!keepsResult || entry.outputs.empty()) return run(result);
        if (!function.result.structure) return storeOutput(entry.outputs[0], result);

        Variable* whole = newVariable("", nowhere_, function.result, Storage::Local);
        body_->children.push_back(declaration(*whole, result));
        for (const StagePort& port : entry.outputs) {
            Expr* member =
                node(ExprKind::Member, Operator::None, port.type, std::array{nameOf(*whole)});
            member->member = *port.member;
            storeOutput(port, member);
        }
    }

    void addEndSite(const Function& entry) {
        program_.authorsColor = program_.color;
        program_.authorsChannels = program_.color ? program_.color->type.rows : 0;
        program_.end = addSite(SiteKind::End, entry.nameSpan, {}, nullptr);
        program_.sites.back().function = &entry;
    }

private:
    Expr* node(ExprKind kind, Operator op, const Type& type, Operands operands) {
        return newExpr(kind, op, nowhere_, type, operands);
    }

    const Expr* nameOf(const Variable& variable) {
        Expr* name = node(ExprKind::Variable, Operator::None, variable.type, {});
        name->variable = &variable;
        return name;
    }

    const Expr* unsignedNumber(Word number) {
        Expr* literal = node(ExprKind::Literal, Operator::None, Type::of(Base::Uint), {});
        literal->constant.push_back(number);
        return literal;
    }

    void run(const Expr* expr) {
        Stmt* stmt = newStmt(StmtKind::Expression, nowhere_);
        stmt->expr = expr;
        body_->children.push_back(stmt);
    }

    const Stmt* declaration(Variable& variable, const Expr* value) {
        Stmt* stmt = newStmt(StmtKind::Declare, nowhere_);
        stmt->variable = &variable;
        stmt->expr = value;
        addStatementSite(SiteKind::Declare, *stmt, nowhere_, variable.type);
        variable.site = stmt->site;
        return stmt;
    }

    Variable& declarePort(const StagePort& port, Storage storage) {
        Variable& variable = *newVariable(port.name, port.span, port.type, storage);
        variable.system = systemValueOf(port, program_.stage);
        variable.precision = port.type.base == Base::Bool ? Precision::None : Precision::High;
        variable.location = port.location;
        variable.flat = port.isFlat;
        variable.flatFromFirst = port.isFlat && !port.takesEither;
        variable.noPerspective = port.isLinear;
        return variable;
    }

    const Variable& declareInput(const StagePort& port, const Variable& parameter) {
        Variable& input = declarePort(port, Storage::Input);
        input.comment = port.span == parameter.span
                            ? parameter.comment.substr(0, parameter.comment.find('@'))
                            : commentAbout(port.span, files_, true);
        if (input.system != SystemValue::None || port.builtin.empty()) return input;
        // A pixel has one sample here, so `sample_index` is 0 and `sample_mask` is 1.
        input.storage = Storage::Global;
        Function* const main = std::exchange(function_, nullptr);
        const Expr* value = unsignedNumber(port.builtin == "sample_mask" ? 1 : 0);
        program_.globals.push_back(declaration(input, value));
        function_ = main;
        return input;
    }

    void hideSite(SiteId id) {
        program_.sites[id].hidden = true;
        program_.sites[id].span = nowhere_;
    }

    /// Returns whether nothing names the parameter any longer.
    bool redirectReads(const Variable& parameter, std::span<const Variable* const> inputs) {
        std::vector<SiteId> dropped;
        std::size_t names = 0;
        for (Expr& expr : program_.exprs) {
            if (expr.variable == &parameter && !parameter.type.structure) expr.variable = inputs[0];
            names += expr.variable == &parameter ? 1 : 0;
            if (expr.kind != ExprKind::Member || expr.operands[0]->variable != &parameter) continue;
            dropped.push_back(expr.operands[0]->site);
            expr.kind = ExprKind::Variable;
            expr.variable = inputs[expr.member];
            expr.operands.clear();
        }
        for (const SiteId site : dropped) hideSite(site);
        return names == dropped.size();
    }

    void forget(Variable& parameter) {
        hideSite(parameter.site);
        parameter.name.clear();
        parameter.span = nowhere_;
    }

    void storeOutput(const StagePort& port, const Expr* value) {
        if (port.builtin == "sample_mask") return discardUnlessCovered(value);
        Variable& output = declarePort(port, Storage::Output);
        if (program_.stage == Stage::Fragment && port.location == 0) program_.color = &output;
        const Expr* target = nameOf(output);
        Expr* store = node(ExprKind::Assign, Operator::None, port.type, std::array{target, value});
        addStoreSite(SiteKind::Write, nowhere_, *store, *target, output);
        run(store);
    }

    void discardUnlessCovered(const Expr* mask) {
        const Expr* sample = node(ExprKind::Binary, Operator::BitAnd, mask->type,
                                  std::array{mask, unsignedNumber(1)});
        Stmt* test = newStmt(StmtKind::If, nowhere_);
        test->expr = node(ExprKind::Binary, Operator::Equal, Type::of(Base::Bool),
                          std::array{sample, unsignedNumber(0)});
        addStatementSite(SiteKind::Condition, *test, nowhere_, test->expr->type);
        Stmt* discard = newStmt(StmtKind::Discard, nowhere_);
        addStatementSite(SiteKind::Jump, *discard, nowhere_, {});
        test->body = discard;
        body_->children.push_back(test);
    }

    const SourceSet& files_;
    Span nowhere_;
    Stmt* body_ = nullptr;
};

/// A module holds the other stage too, and what only that one uses is not this one's.
void markWhatIsReached(Program& program) {
    std::vector<bool> reached(program.functions.size());
    for (const Function* function : program.reachable) reached[function->id] = true;
    for (Variable& variable : program.variables) variable.used = false;
    program.discards = false;
    for (const Site& site : program.sites) {
        if (site.function && !reached[site.function->id]) continue;
        if (site.kind == SiteKind::Expression && site.expr->variable)
            program.variables[site.expr->variable->id].used = true;
        program.discards |= site.kind == SiteKind::Jump && site.stmt->kind == StmtKind::Discard;
    }
}

}  // namespace

void finishStage(Checker& checker, const EntryPoint& entry, const EntryPoint* other) {
    Program& program = checker.program();
    attachComments(program, checker.files());
    for (Function& function : program.functions)
        function.isEntry = &function == entry.meaning->function || isEntryName(function.name);
    const bool isFragment = program.stage == Stage::Fragment;

    StageMainMaker maker(checker);
    if (other && isFragment) {
        maker.takeInputs(entry);
    } else {
        maker.call(entry, true);
    }
    if (other) maker.call(*other, isFragment);
    if (isFragment) maker.addEndSite(*(other ? *other : entry).meaning->function);
    resolveCallGraph(program, checker.reporter());
    markWhatIsReached(program);
    if (isFragment && !other && !program.color) {
        checker.reporter().warning(entry.meaning->name.span,
                                   "'{}' gives no colour; return one as '@location(0) vec4f'",
                                   {entry.meaning->name.text});
    }
}

}  // namespace fragscope::wgsl
