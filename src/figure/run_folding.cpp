#include "figure/run_folding.h"

#include <algorithm>

namespace fragscope {
inline namespace deferred {
namespace {

/// A shorter stretch with no code in it goes without a row to say so. The lines' numbers tell.
constexpr std::ptrdiff_t kLeastLinesOfFold = 20;

enum class LineUse : std::uint8_t { None, Idle, Ran };

/// Works from the Program, which has nothing of what the preprocessor left out.
class LineSorter {
public:
    LineSorter(const Outline& outline, const std::vector<bool>& ran)
        : program_(outline.program()),
          file_(outline.shader().files[0]),
          ran_(ran),
          uses_(file_.lineCount()) {}

    std::vector<LineUse> sort() {
        std::vector<bool> isCalled(program_.functions.size());
        isCalled[program_.main->id] = true;
        for (const Expr& expr : program_.exprs) {
            if (!didRun(expr.site)) continue;
            if (expr.function) isCalled[expr.function->id] = true;
            if (expr.variable && !expr.variable->function) mark(expr.variable->span, LineUse::Ran);
        }
        for (const Function* function : program_.reachable) {
            const Span whole = function->span;
            const LineUse use = isCalled[function->id] ? LineUse::Ran : LineUse::Idle;
            mark({whole.file, whole.begin, function->body->span.begin}, use);
            sortStatement(*function->body, use);
        }
        return std::move(uses_);
    }

private:
    [[nodiscard]] bool didRun(SiteId site) const { return ran_.empty() || ran_[site]; }

    /// What has no site of its own ran if its surroundings did.
    [[nodiscard]] bool didRun(const Stmt& stmt) const {
        if (stmt.site != kNoSite)
            return didRun(stmt.site) || (stmt.kind == StmtKind::DoWhile && didRun(*stmt.body));
        if (stmt.kind == StmtKind::Expression) {
            const std::vector<SiteId>& writes = stmt.expr->writes;
            return didRun(stmt.expr->site) || (!writes.empty() && didRun(writes[0]));
        }
        return true;
    }

    void mark(Span span, LineUse use) {
        if (span.file != 0 || span.begin >= span.end) return;
        for (int line = file_.lineOf(span.begin); line <= file_.lineOf(span.end - 1); ++line)
            uses_[line - 1] = std::max(uses_[line - 1], use);
    }

    /// Between a branch and the next may lie directives, with all that they leave out.
    void markElse(const Stmt& stmt, LineUse use) {
        const std::size_t at = file_.text().rfind("else", stmt.otherwise->span.begin);
        if (stmt.span.file != 0 || at == std::string::npos || at < stmt.body->span.end) return;
        const auto begin = static_cast<std::uint32_t>(at);
        mark({0, begin, begin + 1}, use);
    }

    void sortStatement(const Stmt& stmt, LineUse around) {
        const LineUse use = didRun(stmt) ? around : LineUse::Idle;
        const Span span = stmt.span;
        if (!stmt.body && stmt.kind != StmtKind::Block && stmt.kind != StmtKind::Switch)
            return mark(span, use);
        mark({span.file, span.begin, span.begin + 1}, use);
        if (!stmt.body || stmt.kind == StmtKind::DoWhile)
            mark({span.file, span.end - 1, span.end}, use);
        for (const Expr* part : {stmt.expr, stmt.step}) {
            if (part) mark(part->span, use);
        }
        if (stmt.otherwise) markElse(stmt, use);
        for (const Stmt* part : {stmt.body, stmt.otherwise}) {
            if (part) sortStatement(*part, use);
        }
        for (const Stmt* child : stmt.children) sortStatement(*child, use);
    }

    const Program& program_;
    const SourceFile& file_;
    const std::vector<bool>& ran_;
    std::vector<LineUse> uses_;
};

}  // namespace
}  // namespace deferred

bool RunFolding::follow(const Situation& now, bool isPinned) {
    const bool isNew = shaderRevision_ != now.shaderRevision || draw_ != now.place.draw.number;
    if (!now.probed || now.stale || (!isNew && (!isPinned || runRevision_ == now.runRevision)))
        return false;
    const Trace& trace = now.probed->trace;
    std::vector<bool> ran;
    if (!trace.events.empty()) ran.assign(trace.runsBySite.begin(), trace.runsBySite.end());
    const bool changes = ran != ran_ || outline_ != &now.outline;
    outline_ = &now.outline;
    shaderRevision_ = now.shaderRevision;
    runRevision_ = now.runRevision;
    draw_ = now.place.draw.number;
    ran_ = std::move(ran);
    if (changes) ++revision_;
    return changes;
}

void RunFolding::apply(const Outline& outline, const ListingOptions& options,
                       Listing& listing) const {
    listing.foldable = true;
    if (options.revealed || !options.lines.empty()) return;
    const bool isOwn = outline_ == &outline && ran_.size() == outline.program().sites.size();
    const std::vector<bool> all;
    std::vector<LineUse> uses = LineSorter(outline, isOwn ? ran_ : all).sort();
    for (std::size_t line = uses.size() - 1; line-- > 0;) {
        if (uses[line + 1] == LineUse::Ran && isCommentLine(listing.lines[line]))
            uses[line] = LineUse::Ran;
    }
    for (auto first = uses.begin(); first != uses.end();) {
        first = std::find_if(first, uses.end(), [](LineUse use) { return use != LineUse::Ran; });
        const auto end = std::find(first, uses.end(), LineUse::Ran);
        const bool hasRow =
            end - first >= kLeastLinesOfFold || std::find(first, end, LineUse::Idle) != end;
        for (; first != end; ++first)
            listing.lines[first - uses.begin()].display =
                hasRow ? LineDisplay::Folded : LineDisplay::Dropped;
    }
}

}  // namespace fragscope
