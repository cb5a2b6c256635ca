// The specification's uniformity analysis: a derivative compares the pixels of a quad, so all four
// must be sure to get there. Each function becomes a graph, in which an edge says that one node can
// be the same in all pixels only if the other is.

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "program/builtins.h"
#include "program/wgsl_rows.h"
#include "wgsl/behaviours.h"
#include "wgsl/references.h"
#include "wgsl/validation.h"

namespace fragscope::wgsl {
namespace {

using FlowNode = std::uint32_t;

/// The call that needs uniform control flow, and how much that matters.
struct Demand {
    Severity severity = Severity::Error;
    syntax::Word builtin;
};

/// What a value that leaves a function depends on. Each parameter is two inputs: its value, and
/// what it points to.
struct Dependence {
    bool varies = false;
    std::vector<std::uint32_t> inputs;
};

struct FlowSummary {
    std::optional<Demand> ofCaller;
    std::vector<std::optional<Demand>> ofInputs;
    Dependence result;
    std::vector<Dependence> stored;  // By parameter.
};

class UniformityChecker {
public:
    explicit UniformityChecker(Checker& checker) : checker_(checker) {}

    void run() {
        const auto readsQuad = [](const auto& each) { return (each->traits & kReadsQuad) != 0; };
        if (std::ranges::none_of(checker_.program().overloads, readsQuad)) return;
        // The hosts that have imports go through naga, which lets these pass.
        if (checker_.files().supply->host) severity_ = Severity::Warning;
        applyFilters(checker_.module().diagnostics);
        for (const Meaning& meaning : checker_.meanings()) declared_[meaning.source] = &meaning;
        for (const Meaning* meaning : checker_.globals()) {
            if (meaning->function && !isSpent()) analyse(*meaning);
        }
    }

private:
    static constexpr FlowNode kVaries = 0;
    static constexpr FlowNode kStart = 1;
    static constexpr FlowNode kResult = 2;
    static constexpr FlowNode kFirstInput = 3;
    /// The graph can grow with the square of the text. Past this much work, a shader just runs.
    static constexpr std::size_t kMostSteps = 4'000'000;

    /// The node of each variable's present value.
    using Values = std::unordered_map<const Variable*, FlowNode>;
    /// Where the ways through a statement meet, with a node for each variable that it may change.
    struct Meeting {
        Values values;
        bool isReached = false;
    };
    struct Requirement {
        FlowNode node;
        Demand demand;
    };

    [[nodiscard]] bool isSpent() const { return steps_ > kMostSteps; }

    FlowNode node(std::initializer_list<FlowNode> needs = {}) {
        edges_.emplace_back(needs);
        ++steps_;
        return static_cast<FlowNode>(edges_.size() - 1);
    }
    void link(FlowNode from, FlowNode to) {
        edges_[from].push_back(to);
        ++steps_;
    }

    void applyFilters(const syntax::Attributes& attributes) {
        for (const syntax::Attribute& filter : attributes) {
            if (filter.name.text != "diagnostic" || !isBareName(*filter.arguments[1]) ||
                filter.arguments[1]->word.text != "derivative_uniformity")
                continue;
            const std::string_view word = filter.arguments[0]->word.text;
            severity_ = word == "error"     ? Severity::Error
                        : word == "warning" ? Severity::Warning
                                            : Severity::Note;
            if (word == "off") severity_.reset();
        }
    }

    void analyse(const Meaning& function) {
        const syntax::Declaration& source = *function.declaration;
        const std::size_t count = function.parameters.size();
        edges_.assign(kFirstInput + 3 * count, {});
        values_.clear();
        conditions_.clear();
        requirements_.clear();
        function_ = &function;
        const bool isEntry = findAttribute(source.attributes, "fragment") != nullptr;
        for (std::uint32_t i = 0; i < count; ++i) {
            const Meaning& parameter = *function.parameters[i];
            const bool isPointer = parameter.type.form == Form::Pointer;
            fixed_[&parameter] = isEntry ? kVaries : kFirstInput + 2 * i;
            // What is in a `var<private>` counts as varying, by whichever name it is read.
            if (isPointer && parameter.type.space == AddressSpace::Private) continue;
            if (isPointer) values_[parameter.variable] = kFirstInput + 2 * i + 1;
        }
        const std::optional<Severity> outer = severity_;
        applyFilters(source.attributes);
        statement(kStart, source.body);
        severity_ = outer;
        if ((behaviours_.of(source.body) & kGoesOn) != 0) leaveFunction();
        if (!isSpent()) summarise(function);
    }

    [[nodiscard]] FlowNode storedNode(std::size_t parameter) const {
        return static_cast<FlowNode>(kFirstInput + 2 * function_->parameters.size() + parameter);
    }

    void leaveFunction() {
        for (std::size_t i = 0; i < function_->parameters.size(); ++i) {
            const auto value = values_.find(function_->parameters[i]->variable);
            if (value != values_.end()) link(storedNode(i), value->second);
        }
    }

    /// Marks all that `from` needs, and gives the nodes that were not marked before.
    std::vector<FlowNode> reach(FlowNode from, std::vector<bool>& seen) {
        std::vector<FlowNode> found;
        if (!seen[from]) found.push_back(from);
        seen[from] = true;
        for (std::size_t next = 0; next < found.size(); ++next) {
            for (const FlowNode to : edges_[found[next]]) {
                if (!seen[to]) found.push_back(to);
                seen[to] = true;
            }
        }
        steps_ += found.size();
        return found;
    }

    [[nodiscard]] bool isInput(FlowNode each) const {
        return each >= kFirstInput && each < storedNode(0);
    }

    Dependence dependenceOf(FlowNode from) {
        std::vector<bool> seen(edges_.size());
        Dependence found;
        for (const FlowNode each : reach(from, seen)) {
            if (isInput(each)) found.inputs.push_back(each - kFirstInput);
        }
        found.varies = seen[kVaries];
        return found;
    }

    void summarise(const Meaning& function) {
        FlowSummary& summary = summaries_[&function];
        summary.ofInputs.resize(2 * function.parameters.size());
        std::vector<bool> seen(edges_.size());
        for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
            for (const auto& [from, demand] : requirements_) {
                if (demand.severity != severity) continue;
                for (const FlowNode each : reach(from, seen)) {
                    if (each == kStart) summary.ofCaller = demand;
                    if (each == kVaries) report(from, demand);
                    if (isInput(each)) summary.ofInputs[each - kFirstInput] = demand;
                }
            }
        }
        summary.result = dependenceOf(kResult);
        for (std::size_t i = 0; i < function.parameters.size() && !isSpent(); ++i)
            summary.stored.push_back(dependenceOf(storedNode(i)));
    }

    /// The nearest condition on a way from `from` to what varies.
    std::optional<Span> partingOf(FlowNode from) {
        std::vector<bool> seen(edges_.size());
        for (const FlowNode each : reach(from, seen)) {
            const auto condition = conditions_.find(each);
            if (condition != conditions_.end() && !isSpent() &&
                dependenceOf(edges_[each][0]).varies)
                return condition->second;
        }
        return std::nullopt;
    }

    void report(FlowNode from, const Demand& demand) {
        Reporter& reporter = checker_.reporter();
        const std::string_view name = demand.builtin.text;
        const std::string message = reporter.format(
            "'{}' compares neighbouring pixels, and not all of them may get here; {}call it before "
            "the branch, or write 'diagnostic(off, derivative_uniformity);' at the top",
            {name, name.starts_with("texture") ? "use textureSampleLevel, " : ""});
        switch (demand.severity) {
            case Severity::Error: reporter.error(demand.builtin.span, "{}", {message}); break;
            case Severity::Warning: reporter.warning(demand.builtin.span, "{}", {message}); break;
            default: reporter.remark(demand.builtin.span, message);
        }
        if (const std::optional<Span> parting = partingOf(from))
            reporter.note(*parting, "this may differ from pixel to pixel");
    }

    // Each of these takes the node of the control flow that gets there. A statement gives that of
    // the flow after it, and an expression that of its value.

    FlowNode statement(FlowNode flow, const syntax::Stmt* stmt) {
        if (!stmt || isSpent()) return flow;
        const std::optional<Severity> outer = severity_;
        applyFilters(stmt->attributes);
        flow = statementWithin(flow, *stmt);
        severity_ = outer;
        return flow;
    }

    FlowNode statementWithin(FlowNode flow, const syntax::Stmt& stmt) {
        using enum syntax::StmtKind;
        switch (stmt.kind) {
            case Block:
                for (const syntax::Stmt* child : stmt.children) {
                    flow = statement(flow, child);
                    if ((behaviours_.of(child) & kGoesOn) == 0) break;
                }
                return flow;
            case If:
            case Switch: return branch(flow, stmt);
            case For:
            case While:
            case Loop: return loop(flow, stmt);
            case BreakIf: flow = condition(flow, *stmt.expr); [[fallthrough]];
            case Break: arrive(*breaks_); return flow;
            case Continue: arrive(*continues_); return flow;
            case Return:
                if (stmt.expr) link(kResult, value(flow, *stmt.expr));
                leaveFunction();
                return flow;
            case Declare: declare(flow, *stmt.variable); return flow;
            case Assign:
            case Increment: assign(flow, stmt); return flow;
            case Phony:
            case Call: value(flow, *stmt.expr); return flow;
            default: return flow;
        }
    }

    void declare(FlowNode flow, const syntax::Variable& source) {
        const Meaning& meaning = *declared_[&source];
        const FlowNode first = source.value ? value(flow, *source.value) : flow;
        (meaning.space ? values_[meaning.variable] : fixed_[&meaning]) = first;
    }

    void assign(FlowNode flow, const syntax::Stmt& stmt) {
        const FlowNode place = access(flow, *stmt.target, stmt.op != Operator::None);
        store(referenceOf(*stmt.target, checker_),
              node({place, stmt.expr ? value(flow, *stmt.expr) : flow}));
    }

    void store(const Reference& target, FlowNode stored) {
        const auto present = values_.find(target.root);
        if (present == values_.end()) return;
        if (target.isPartial) link(stored, present->second);
        present->second = stored;
    }

    FlowNode condition(FlowNode flow, const syntax::Expr& test) {
        const FlowNode decided = node({value(flow, test)});
        conditions_[decided] = test.span;
        return decided;
    }

    Meeting meeting() {
        Meeting made{values_};
        for (auto& entry : made.values) entry.second = node();
        return made;
    }
    void arrive(Meeting& at) {
        for (const auto& [variable, merged] : at.values) link(merged, values_[variable]);
        at.isReached = true;
    }

    FlowNode branch(FlowNode flow, const syntax::Stmt& stmt) {
        const FlowNode decided = condition(flow, *stmt.expr);
        const bool isSwitch = stmt.kind == syntax::StmtKind::Switch;
        std::vector<const syntax::Stmt*> ways{stmt.body, stmt.otherwise};
        if (isSwitch) ways.clear();
        if (isSwitch && stmt.body) applyFilters(stmt.body->attributes);
        for (const syntax::Stmt* clause : stmt.children) ways.push_back(clause->body);

        const Values before = values_;
        Meeting end = meeting();
        Meeting* const outer = breaks_;
        if (isSwitch) breaks_ = &end;
        const FlowNode after = node();
        for (const syntax::Stmt* way : ways) {
            if (isSpent()) break;
            link(after, statement(decided, way));
            if ((behaviours_.of(way) & kGoesOn) != 0) arrive(end);
            values_ = before;
            steps_ += before.size();
        }
        breaks_ = outer;
        values_ = std::move(end.values);
        return behaviours_.of(&stmt) == kGoesOn ? flow : after;
    }

    FlowNode loop(FlowNode flow, const syntax::Stmt& stmt) {
        const FlowNode entered = statement(flow, stmt.first);
        Meeting top = meeting();
        Meeting bottom = meeting();
        Meeting end = meeting();
        Meeting* const outerBreaks = std::exchange(breaks_, &end);
        Meeting* const outerContinues = std::exchange(continues_, &bottom);
        arrive(top);
        values_ = top.values;
        const FlowNode round = node({entered});
        FlowNode inside = round;
        if (stmt.expr) {
            inside = condition(inside, *stmt.expr);
            arrive(end);
        }
        inside = statement(inside, stmt.body);
        if ((behaviours_.of(stmt.body) & kGoesOn) != 0) arrive(bottom);
        if (bottom.isReached) {
            // What the body declares is still there for `continuing`.
            for (const auto& [variable, merged] : bottom.values) values_[variable] = merged;
            if (stmt.otherwise) applyFilters(stmt.body->attributes);
            inside = statement(statement(inside, stmt.otherwise), stmt.step);
            arrive(top);
            link(round, inside);
        }
        breaks_ = outerBreaks;
        continues_ = outerContinues;
        values_ = std::move(end.values);
        return behaviours_.of(&stmt) == kGoesOn ? flow : node({round, inside});
    }

    FlowNode value(FlowNode flow, const syntax::Expr& expr) {
        return access(flow, expr, isLoad(expr, checker_));
    }

    FlowNode access(FlowNode flow, const syntax::Expr& expr, bool loads) {
        switch (expr.kind) {
            case syntax::ExprKind::Name: return named(flow, expr, loads);
            case syntax::ExprKind::Call: return call(flow, expr);
            case syntax::ExprKind::Unary: return value(flow, *expr.operands[0]);
            case syntax::ExprKind::Binary: return chain(flow, expr);
            case syntax::ExprKind::Index: {
                const FlowNode index = value(flow, *expr.operands[1]);
                return node({access(flow, *expr.operands[0], loads), index});
            }
            default: return picksFrom(expr) ? access(flow, *expr.operands[0], loads) : flow;
        }
    }

    FlowNode chain(FlowNode flow, const syntax::Expr& last) {
        const std::vector<const syntax::Expr*> links = chainOf(last);
        FlowNode left = value(flow, *links[0]->operands[0]);
        for (const syntax::Expr* each : links) {
            const bool mayStop = each->op == Operator::And || each->op == Operator::Or;
            left = node({left});
            if (mayStop) conditions_[left] = each->operands[0]->span;
            left = node({left, value(mayStop ? left : flow, *each->operands[1])});
        }
        return left;
    }

    FlowNode contentsOf(const Reference& reference) {
        if (const auto present = values_.find(reference.root); present != values_.end())
            return present->second;
        // What is left is read-only, or else in a `var<private>`.
        const Variable* root = reference.root;
        const bool isPrivate =
            root && !root->isConst &&
            (root->storage == Storage::Global || root->storage == Storage::Parameter);
        return isPrivate ? kVaries : kStart;
    }

    FlowNode named(FlowNode flow, const syntax::Expr& name, bool loads) {
        const FlowNode result = node({flow});
        if (const auto own = fixed_.find(checker_.meaningOf(name.word)); own != fixed_.end())
            link(result, own->second);
        if (loads) link(result, contentsOf(referenceOf(name, checker_)));
        return result;
    }

    void require(FlowNode needed, const std::optional<Demand>& demand) {
        if (demand) requirements_.push_back({needed, *demand});
    }

    FlowNode call(FlowNode flow, const syntax::Expr& expr) {
        std::vector<FlowNode> inputs;
        for (const syntax::Expr* argument : expr.operands) {
            inputs.push_back(value(flow, *argument));
            inputs.push_back(node({inputs.back(), contentsOf(referenceOf(*argument, checker_))}));
        }
        const Meaning* callee = checker_.meaningOf(expr.word);
        const auto summary = summaries_.find(callee);
        if (summary != summaries_.end()) return callFunction(flow, expr, summary->second, inputs);

        const FlowNode result = node({flow});
        for (std::size_t i = 0; i < inputs.size(); i += 2) link(result, inputs[i]);
        const std::optional<BuiltinId> row = callee ? std::nullopt : rowNamed(expr.word.text);
        if (!row || (builtinOf(*row).traits & kReadsQuad) == 0) return result;
        if (severity_) require(flow, Demand{*severity_, expr.word});
        link(result, kVaries);
        return result;
    }

    FlowNode callFunction(FlowNode flow, const syntax::Expr& expr, const FlowSummary& summary,
                          const std::vector<FlowNode>& inputs) {
        const auto nodeFor = [&](const Dependence& dependence) {
            const FlowNode made = node({flow});
            if (dependence.varies) link(made, kVaries);
            for (const std::uint32_t input : dependence.inputs) link(made, inputs[input]);
            return made;
        };
        require(flow, summary.ofCaller);
        for (std::size_t i = 0; i < inputs.size(); ++i) require(inputs[i], summary.ofInputs[i]);
        for (std::size_t i = 0; i < summary.stored.size() && !isSpent(); ++i) {
            if (!isLoad(*expr.operands[i], checker_))
                store(referenceOf(*expr.operands[i], checker_), nodeFor(summary.stored[i]));
        }
        return nodeFor(summary.result);
    }

    Checker& checker_;
    Behaviours behaviours_;
    std::unordered_map<const syntax::Variable*, const Meaning*> declared_;
    std::unordered_map<const Meaning*, FlowSummary> summaries_;
    std::optional<Severity> severity_ = Severity::Error;  // None where the rule is off.
    std::size_t steps_ = 0;

    const Meaning* function_ = nullptr;
    std::vector<std::vector<FlowNode>> edges_;
    std::unordered_map<const Meaning*, FlowNode> fixed_;  // Of each `let` and parameter.
    Values values_;
    std::unordered_map<FlowNode, Span> conditions_;
    std::vector<Requirement> requirements_;
    Meeting* breaks_ = nullptr;
    Meeting* continues_ = nullptr;
};

}  // namespace

void checkUniformity(Checker& checker) { UniformityChecker(checker).run(); }

}  // namespace fragscope::wgsl
