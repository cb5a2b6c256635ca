#include "front/call_graph.h"

#include <algorithm>

#include "program/limits.h"

namespace fragscope {
namespace {

class CallGraph {
public:
    CallGraph(Program& program, Reporter& reporter)
        : program_(program), reporter_(reporter), nodes_(program.functions.size()) {}

    void resolve() {
        std::vector<const Expr*> initializerCalls;
        for (const Site& site : program_.sites) {
            if (site.kind != SiteKind::Expression || site.expr->kind != ExprKind::Call) continue;
            if (!site.function) {
                initializerCalls.push_back(site.expr);
                continue;
            }
            // A function's sites are consecutive.
            Node& callee = nodes_[site.expr->function->id];
            if (callee.latestCaller == site.function) continue;
            callee.latestCaller = site.function;
            nodes_[site.function->id].calls.push_back(site.expr);
            program_.functions[site.function->id].callees.push_back(site.expr->function);
        }
        for (const Expr* call : initializerCalls) visit(*call->function, call->span, 1);
        if (program_.main) visit(*program_.main, program_.main->nameSpan, 0);
        reachable_ = false;
        for (const Function& function : program_.functions) visit(function, function.nameSpan, 0);
    }

private:
    struct Node {
        std::vector<const Expr*> calls;  // The first to each callee.
        const Function* latestCaller = nullptr;
        int height = -1;  // How deep calls go below it, once that is known.
        bool running = false;
    };

    void visit(const Function& function, Span call, int depth) {
        Node& node = nodes_[function.id];
        if (node.running) {
            reporter_.error(
                call, "this call makes '{}' recursive, which {} forbids; use a loop",
                {function.name, program_.language() == Language::Wgsl ? "WGSL" : "GLSL"});
            return;
        }
        if (depth + std::max(node.height, 0) > kMaxNesting) reporter_.tooDeep(call, "calls");
        if (node.height >= 0 || reporter_.stopped()) return;
        node.height = 0;
        node.running = true;
        for (const Expr* inner : node.calls) {
            visit(*inner->function, inner->span, depth + 1);
            node.height = std::max(node.height, nodes_[inner->function->id].height + 1);
        }
        node.running = false;
        if (!reachable_) return;
        if (function.body) {
            program_.reachable.push_back(&function);
        } else {
            reporter_.error(call, "'{}' is declared but never defined", {function.name});
            reporter_.note(function.nameSpan, "it is declared here");
        }
    }

    Program& program_;
    Reporter& reporter_;
    std::vector<Node> nodes_;
    bool reachable_ = true;
};

}  // namespace

void resolveCallGraph(Program& program, Reporter& reporter) {
    CallGraph(program, reporter).resolve();
}

}  // namespace fragscope
