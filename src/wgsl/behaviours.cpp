#include "wgsl/behaviours.h"

#include <algorithm>

#include "wgsl/validation.h"
#include "wgsl/wording.h"

namespace fragscope::wgsl {

unsigned Behaviours::of(const syntax::Stmt* stmt) {
    if (!stmt) return kGoesOn;
    if (const auto found = known_.find(stmt); found != known_.end()) return found->second;
    const unsigned endings = workOut(*stmt);
    return known_[stmt] = endings;
}

unsigned Behaviours::workOut(const syntax::Stmt& stmt) {
    using enum syntax::StmtKind;
    const auto afterBreaks = [](unsigned endings) {
        return (endings & kBreaks) != 0 ? (endings & ~kBreaks) | kGoesOn : endings;
    };
    unsigned endings = 0;
    switch (stmt.kind) {
        case Block:
            endings = kGoesOn;
            for (const syntax::Stmt* child : stmt.children) {
                if ((endings & kGoesOn) != 0) endings = (endings & ~kGoesOn) | of(child);
            }
            return endings;
        case If: return of(stmt.body) | of(stmt.otherwise);
        case For:
        case While:
        case Loop:
            endings = of(stmt.body) | (stmt.expr ? kBreaks : 0);
            if ((endings & (kGoesOn | kContinues)) != 0) endings |= of(stmt.otherwise);
            return afterBreaks(endings & ~(kGoesOn | kContinues));
        case Switch:
            for (const syntax::Stmt* clause : stmt.children) endings |= of(clause->body);
            return afterBreaks(endings);
        case BreakIf: return kBreaks | kGoesOn;
        case Break: return kBreaks;
        case Continue: return kContinues;
        case Return: return kReturns;
        default: return kGoesOn;
    }
}

namespace {

class BehaviourChecker {
public:
    explicit BehaviourChecker(Checker& checker)
        : checker_(checker), reporter_(checker.reporter()), uses_(checker.nameUses()) {}

    void run() {
        for (const Meaning* meaning : checker_.globals()) {
            if (!meaning->function) continue;
            const syntax::Stmt& body = *meaning->declaration->body;
            visit(&body, {});
            if (meaning->type.form <= Form::Void || (behaviours_.of(&body) & kGoesOn) == 0)
                continue;
            reporter_.error({body.span.file, body.span.end - 1, body.span.end},
                            "'{}' returns {}, and can get here without a 'return'",
                            {meaning->name.text, aType(meaning->type)});
        }
        refuseSkippedDeclarations();
    }

private:
    /// Which jumps would leave a `continuing` block, and where the innermost loop's first
    /// `continue` is to be noted.
    struct Surroundings {
        unsigned forbidden = 0;
        std::optional<Span>* firstContinue = nullptr;
    };
    struct Skip {
        Span jump;
        Span continuing;
    };

    void visit(const syntax::Stmt* stmt, Surroundings around) {
        using enum syntax::StmtKind;
        if (!stmt) return;
        if (stmt->kind == For || stmt->kind == While || stmt->kind == Loop)
            return visitLoop(*stmt, around);
        if (stmt->kind == Switch) around.forbidden &= ~kBreaks;
        if (stmt->kind == Continue && around.firstContinue && !*around.firstContinue)
            *around.firstContinue = stmt->span;
        const bool jumps = stmt->kind == Break || stmt->kind == Continue || stmt->kind == Return;
        if (jumps && (behaviours_.of(stmt) & around.forbidden) != 0) {
            reporter_.error(stmt->span,
                            "nothing can jump out of a 'continuing' block, but for a 'break if' at "
                            "its end");
        }
        for (const syntax::Stmt* child : stmt->children) visit(child, around);
        visit(stmt->body, around);
        visit(stmt->otherwise, around);
    }

    void visitLoop(const syntax::Stmt& loop, Surroundings around) {
        std::optional<Span> firstContinue;
        visit(loop.body, {around.forbidden & kReturns, &firstContinue});
        visit(loop.otherwise, {kBreaks | kContinues | kReturns});
        if (behaviours_.of(&loop) == 0) {
            reporter_.error({loop.span.file, loop.span.begin, loop.body->span.begin},
                            "this loop has no way out; give it a 'break' or a 'return'");
        }
        if (!firstContinue || !loop.otherwise) return;
        for (const syntax::Stmt* child : loop.body->children) {
            if (child->variable && child->span.begin > firstContinue->begin)
                skipped_[child->variable] = {*firstContinue, loop.otherwise->span};
        }
    }

    void refuseSkippedDeclarations() {
        for (const NameUse& use : uses_) {
            const auto skip = skipped_.find(use.meaning->source);
            if (skip == skipped_.end() || !encloses(skip->second.continuing, use.span)) continue;
            reporter_.error(
                skip->second.jump,
                "this 'continue' skips the declaration of '{}', which 'continuing' uses",
                {use.meaning->name.text});
            reporter_.note(use.span, "it is used here");
        }
    }

    Checker& checker_;
    Reporter& reporter_;
    const std::vector<NameUse>& uses_;
    Behaviours behaviours_;
    std::unordered_map<const syntax::Variable*, Skip> skipped_;
};

}  // namespace

void checkBehaviours(Checker& checker) { BehaviourChecker(checker).run(); }

}  // namespace fragscope::wgsl
