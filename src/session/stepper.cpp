#include "session/stepper.h"

#include <algorithm>
#include <utility>

namespace fragscope {
namespace {

bool isGlobalConstant(const Variable& variable) { return variable.isConst && !variable.function; }

}  // namespace

Stepper::Stepper(const Outline& outline, const Trace& trace)
    : outline_(&outline),
      trace_(&trace),
      statementBySite_(outline.program().sites.size(), kNoSite),
      blockByVariable_(outline.program().variables.size()),
      callByFrame_(trace.frames.size()) {
    findStatements();
    findStops();
}

void Stepper::findStatements() {
    std::vector<const Expr*> pending;
    const auto claim = [&](const Expr* root, SiteId statement) {
        if (statement == kNoSite && root) statement = root->site;
        if (statement == kNoSite || outline_->site(statement).hidden) return;
        statementBySite_[statement] = statement;
        if (root) pending.push_back(root);
        while (!pending.empty()) {
            const Expr& expr = *pending.back();
            pending.pop_back();
            statementBySite_[expr.site] = statement;
            for (const SiteId write : expr.writes) statementBySite_[write] = statement;
            pending.insert(pending.end(), expr.operands.begin(), expr.operands.end());
        }
    };
    for (const Stmt& stmt : outline_->program().stmts) {
        const bool constant = stmt.kind == StmtKind::Declare && isGlobalConstant(*stmt.variable);
        if (stmt.kind != StmtKind::Case && !constant) claim(stmt.expr, stmt.site);
        claim(stmt.step, kNoSite);
        for (const Stmt* child : stmt.children) {
            if (child->kind == StmtKind::Declare) blockByVariable_[child->variable->id] = &stmt;
        }
    }
}

bool Stepper::isCallFrame(FrameId frame) const {
    return frame != 0 && outline_->site(trace_->frames[frame].site).kind != SiteKind::Loop;
}

void Stepper::findStops() {
    const std::vector<TraceFrame>& frames = trace_->frames;
    std::vector<int> depths(frames.size());
    for (FrameId id = 1; id < frames.size(); ++id) {
        const bool call = isCallFrame(id);
        callByFrame_[id] = call ? id : callByFrame_[frames[id].parent];
        depths[id] = depths[frames[id].parent] + (call && !outline_->site(frames[id].site).hidden);
    }
    std::vector<SiteId> running(frames.size(), kNoSite);
    const auto reach = [&](SiteId site, FrameId frame, EventId event) {
        const SiteId statement = statementBySite_[site];
        if (statement != kNoSite && std::exchange(running[frame], statement) != statement) {
            stops_.push_back({statement, frame, event, depths[frame]});
        }
    };
    FrameId next = 1;
    for (EventId event = 0; event < trace_->cut; ++event) {
        // A call with no arguments shows first as its frame.
        for (; next < frames.size() && frames[next].firstEvent <= event; ++next) {
            if (isCallFrame(next)) reach(frames[next].site, frames[next].parent, event);
        }
        reach(trace_->events[event].site, trace_->events[event].frame, event);
    }
}

std::size_t Stepper::step(std::size_t from, StepKind kind, bool backwards) const {
    const int depth = from == end() ? 0 : stops_[from].depth;
    const int deepest = kind == StepKind::Into ? INT32_MAX : depth - (kind == StepKind::Out);
    while (from != (backwards ? 0 : end())) {
        from = backwards ? from - 1 : from + 1;
        if (from == end() || stops_[from].depth <= deepest) break;
    }
    return from;
}

std::optional<std::size_t> Stepper::runTo(std::size_t from, Line line) const {
    for (std::size_t i = 1; i <= end() + 1; ++i) {
        const std::size_t place = (from + i) % (end() + 1);
        if (place == end()) continue;
        Span span = outline_->site(stops_[place].site).span;
        const Line first = outline_->lineOf(span);
        span.begin = span.end - 1;
        if (first <= line && line <= outline_->lineOf(span)) return place;
    }
    return {};
}

std::size_t Stepper::ordinalOf(std::size_t place) const {
    return std::ranges::count(std::span(stops_).first(place), stops_[place].site, &Stop::site);
}

std::size_t Stepper::placeOf(SiteId site, std::size_t ordinal) const {
    std::size_t found = end();
    for (std::size_t place = 0; place < end(); ++place) {
        if (stops_[place].site != site) continue;
        found = place;
        if (ordinal-- == 0) break;
    }
    return found;
}

std::vector<StackEntry> Stepper::stackAt(std::size_t place) const {
    if (stops_.empty()) return {};
    const Stop& stop = stops_[std::min(place, end() - 1)];
    std::vector<StackEntry> stack{{outline_->site(stop.site).function, stop.site, stop.frame}};
    for (FrameId call = callByFrame_[stop.frame]; call != 0;) {
        const TraceFrame& frame = trace_->frames[call];
        const Site& site = outline_->site(frame.site);
        if (!site.hidden) stack.push_back({site.function, frame.site, frame.parent});
        call = callByFrame_[frame.parent];
    }
    if (place == end()) return {{stack.back().function, kNoSite, stack.back().frame}};
    return stack;
}

bool Stepper::isInScope(const Variable& variable, const StackEntry& entry) const {
    const Stmt* block = blockByVariable_[variable.id];
    if (!block || !entry.function || block == entry.function->body) return true;
    if (entry.site == kNoSite) return false;
    // Past its declaration, or the value would be the one from the iteration before.
    const Span& here = outline_->site(statementBySite_[entry.site]).span;
    return here.file != block->span.file ||
           (here.begin > variable.span.begin && here.begin < block->span.end);
}

std::vector<ShownValue> Stepper::localsAt(std::size_t place, const StackEntry& entry) const {
    const EventId before = place == end() ? trace_->cut : stops_[place].begin;
    const FrameId call = callByFrame_[entry.frame];
    std::vector<EventId> lastWrite(blockByVariable_.size(), kNoEvent);
    for (EventId id = 0; id < before; ++id) {
        const Event& event = trace_->events[id];
        const Site& site = outline_->site(event.site);
        if (!site.variable || site.kind == SiteKind::Expression) continue;
        const Function* owner = site.variable->function;
        if (!owner || (owner == entry.function && callByFrame_[event.frame] == call)) {
            lastWrite[site.variable->id] = id;
        }
    }
    std::vector<ShownValue> values;
    for (const bool local : {true, false}) {
        for (const Variable& variable : outline_->program().variables) {
            const EventId event = lastWrite[variable.id];
            if (event == kNoEvent || (variable.function != nullptr) != local) continue;
            const SiteId site = trace_->events[event].site;
            if (outline_->site(site).hidden || isGlobalConstant(variable) ||
                !isInScope(variable, entry))
                continue;
            values.push_back(variableValue(*outline_, variable, trace_->valueOf(event)));
        }
    }
    return values;
}

}  // namespace fragscope
