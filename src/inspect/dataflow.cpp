#include "inspect/dataflow.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "draw/gpu_trace.h"
#include "inspect/contest.h"
#include "program/builtins.h"

namespace fragscope {
namespace {

const Variable* variableStoredAt(const Site& site) {
    // `while (bool b = …)` stores through its condition.
    return site.kind == SiteKind::Condition ? site.stmt->variable : site.variable;
}

bool storesPart(const Site& site) {
    return site.kind == SiteKind::Write || site.kind == SiteKind::OutArgument;
}

/// A scalar operand serves every component.
std::uint32_t matchingScalar(const Expr& operand, std::uint32_t scalar) {
    return operand.type.scalarCount() == 1 ? 0 : scalar;
}

bool worksByComponent(const Expr& builtin) {
    if ((builtin.overload->traits & kReadsTexture) != 0 ||
        behaviorOf(builtin).flow == Flow::Whole) {
        return false;
    }
    return std::ranges::all_of(builtin.operands, [&](const Expr* operand) {
        return operand->type.scalarCount() == 1 ||
               operand->type.scalarCount() == builtin.type.scalarCount();
    });
}

}  // namespace

std::optional<std::uint32_t> StoredScalars::find(std::uint32_t scalar) const {
    if (count > first.size()) {
        return scalar - first[0] < count ? std::optional(scalar - first[0]) : std::nullopt;
    }
    for (std::uint32_t i = 0; i < count; ++i) {
        if (first.at(i) == scalar) return i;
    }
    return std::nullopt;
}

Dataflow::Dataflow(const Outline& outline, const Trace& trace)
    : outline_(&outline),
      trace_(&trace),
      eventsBySite_(trace.events.size()),
      siteStarts_(outline.program().sites.size() + 1),
      storesByVariable_(outline.program().variables.size()) {
    for (const Event& event : trace.events) ++siteStarts_[event.site];
    for (SiteId site = 0; site + 1 < siteStarts_.size(); ++site) {
        const Variable* variable = variableStoredAt(outline.site(site));
        if (variable && siteStarts_[site] > 0) storesByVariable_[variable->id].push_back(site);
    }
    std::partial_sum(siteStarts_.begin(), siteStarts_.end(), siteStarts_.begin());
    for (auto id = static_cast<EventId>(trace.events.size()); id-- > 0;) {
        eventsBySite_[--siteStarts_[trace.events[id].site]] = id;
    }
}

EventId Dataflow::latest(SiteId site, EventId event) const {
    const auto begin = eventsBySite_.begin() + siteStarts_[site];
    const auto next = std::lower_bound(begin, eventsBySite_.begin() + siteStarts_[site + 1], event);
    return next == begin ? kNoEvent : *(next - 1);
}

std::span<const Word> Dataflow::operandValue(const Expr& operand, EventId event) const {
    if (!constantOf(operand).empty()) return constantOf(operand);
    const EventId found = latest(operand.site, event);
    return found == kNoEvent ? std::span<const Word>() : trace_->valueOf(found);
}

bool Dataflow::isTrue(const Expr& condition, EventId event) const {
    const std::span<const Word> value = operandValue(condition, event);
    return !value.empty() && value[0] != 0;
}

void Dataflow::addOperand(const Expr& operand, EventId event, std::uint32_t scalar,
                          Feeds& feeds) const {
    const EventId found = latest(operand.site, event);
    if (found != kNoEvent) {
        feeds.cells.push_back({found, scalar});
    } else if (feeds.cells.empty()) {
        feeds.isCopy = false;  // A literal starts a value.
    }
}

void Dataflow::addWhole(const Expr& operand, EventId event, Feeds& feeds) const {
    for (std::uint32_t i = 0; i < operand.type.scalarCount(); ++i) {
        addOperand(operand, event, i, feeds);
    }
}

std::uint32_t Dataflow::scalarInBase(const Expr& access, EventId event,
                                     std::uint32_t scalar) const {
    const Type& base = access.operands[0]->type;
    if (access.kind == ExprKind::Swizzle) return access.swizzle.at(scalar);
    if (access.kind == ExprKind::Member)
        return base.structure->members[access.member].offset + scalar;
    const Expr& index = *access.operands[1];
    const std::span<const Word> value = operandValue(index, event);
    const double wanted = value.empty() ? 0 : numberOf(index.type.base, value[0]);
    const auto clamped =
        static_cast<std::uint32_t>(std::clamp(wanted, 0.0, base.indexCount() - 1.0));
    return clamped * access.type.scalarCount() + scalar;
}

StoredScalars Dataflow::scalarsOf(const Expr& target, EventId event) const {
    StoredScalars scalars{target.type.scalarCount()};
    for (std::uint32_t i = 0; i < std::min(scalars.count, 4U); ++i) {
        std::uint32_t scalar = i;
        for (const Expr* part = &target; isAccess(*part); part = part->operands[0]) {
            scalar = scalarInBase(*part, event, scalar);
        }
        scalars.first.at(i) = scalar;
    }
    return scalars;
}

const Variable* Dataflow::variableStoredBy(EventId event) const {
    return variableStoredAt(siteOf(event));
}

StoredScalars Dataflow::storedBy(EventId store) const {
    const Site& site = siteOf(store);
    if (!storesPart(site)) return {site.type.scalarCount(), {0, 1, 2, 3}};
    return scalarsOf(targetOf(outline_->program(), trace_->events[store].site), store);
}

void Dataflow::addTargetIndices(EventId store, Feeds& feeds) const {
    if (!storesPart(siteOf(store))) return;
    for (const Expr* part = &targetOf(outline_->program(), trace_->events[store].site);
         isAccess(*part); part = part->operands[0]) {
        if (part->kind == ExprKind::Index) addWhole(*part->operands[1], store, feeds);
    }
}

std::optional<Cell> Dataflow::lastWriter(Cell read) const {
    for (EventId before = read.event;;) {
        EventId newest = kNoEvent;
        for (const SiteId site : storesByVariable_[read.variable->id]) {
            const EventId found = latest(site, before);
            if (found != kNoEvent && (newest == kNoEvent || found > newest)) newest = found;
        }
        if (newest == kNoEvent) return std::nullopt;
        if (storedBy(newest).find(read.scalar)) return Cell{newest, read.scalar};
        before = newest;
    }
}

bool Dataflow::leavesUnchanged(Cell store) const {
    const Site& site = siteOf(store.event);
    if (!storesPart(site)) return false;
    Feeds feeds;
    for (Cell cell = store;;) {
        feedsOf(cell, feeds);
        if (!feeds.isCopy || feeds.cells.empty()) return false;
        cell = feeds.cells.front();
        if (!cell.variable) continue;
        const std::optional<Cell> writer = lastWriter(cell);
        if (cell.variable == site.variable) {
            const std::optional<Cell> previous =
                lastWriter({store.event, store.scalar, site.variable});
            return cell.scalar == store.scalar && writer && previous &&
                   writer->event == previous->event;
        }
        // Only a callee's own variables are looked through: the caller's were set by other lines.
        if (!writer || !cell.variable->function || cell.variable->function == site.function) {
            return false;
        }
        cell = *writer;
    }
}

void Dataflow::feedsOf(Cell cell, Feeds& feeds) const {
    feeds.cells.clear();
    feeds.isCopy = true;
    const SiteId id = trace_->events[cell.event].site;
    const Site& site = outline_->site(id);
    switch (site.kind) {
        case SiteKind::Expression: return feedExpression(*site.expr, cell, feeds);
        case SiteKind::Condition:
            if (const std::optional<Contest> contest =
                    contestOfStatement(*site.stmt, *site.function)) {
                feeds.isCopy = false;
                return addWhole(contest->winner(isTrue(*site.expr, cell.event)), cell.event, feeds);
            }
            [[fallthrough]];
        case SiteKind::Declare:
        case SiteKind::Return:
            if (site.expr) addOperand(*site.expr, cell.event, cell.scalar, feeds);
            return;
        case SiteKind::Parameter: {
            const Expr& call =
                *outline_->site(trace_->frames[trace_->events[cell.event].frame].site).expr;
            const auto& parameters = call.function->parameters;
            const auto index = std::ranges::find(parameters, site.variable) - parameters.begin();
            if (site.variable->direction != Direction::Out) {
                addOperand(*call.operands[index], cell.event, cell.scalar, feeds);
            }
            return;
        }
        case SiteKind::Write:
        case SiteKind::OutArgument: {
            const std::uint32_t scalar = storedBy(cell.event).find(cell.scalar).value_or(0);
            if (site.kind == SiteKind::Write) {
                addOperand(*site.expr, cell.event, scalar, feeds);
            } else if (const Function* callee = site.expr->function) {
                feeds.isCopy = onlyContestsBranch(*callee);
                feeds.cells.push_back(
                    {cell.event, scalar,
                     callee->parameters[argumentIndexOf(outline_->program(), id)]});
            } else {
                feeds.isCopy = false;  // modf's whole part.
                addOperand(*site.expr->operands[0], cell.event, scalar, feeds);
            }
            return addTargetIndices(cell.event, feeds);
        }
        case SiteKind::Part:
            return feeds.cells.push_back(
                {cell.event, scalarsOf(*site.expr, cell.event)[cell.scalar],
                 outline_->site(outline_->program().wholeOf(id)).variable});
        default: return;
    }
}

void Dataflow::feedExpression(const Expr& expr, Cell cell, Feeds& feeds) const {
    const EventId event = cell.event;
    const std::uint32_t scalar = cell.scalar;
    switch (expr.kind) {
        case ExprKind::Literal: return;
        case ExprKind::Variable: return feeds.cells.push_back({event, scalar, expr.variable});
        case ExprKind::Member:
        case ExprKind::Swizzle:
        case ExprKind::Index:
            addOperand(*expr.operands[0], event, scalarInBase(expr, event, scalar), feeds);
            if (expr.kind == ExprKind::Index) {
                feeds.isCopy = feeds.isCopy && !constantOf(*expr.operands[1]).empty();
                addWhole(*expr.operands[1], event, feeds);
            }
            return;
        case ExprKind::Ternary: {
            const bool outcome = isTrue(*expr.operands[0], event);
            const std::optional<Contest> contest = contestOfTernary(expr);
            feeds.isCopy = contest.has_value();
            addOperand(*expr.operands[outcome ? 1 : 2], event, scalar, feeds);
            return addWhole(contest ? contest->winner(outcome) : *expr.operands[0], event, feeds);
        }
        case ExprKind::Construct: return feedConstructor(expr, cell, feeds);
        case ExprKind::Builtin: return feedBuiltin(expr, cell, feeds);
        case ExprKind::Call: return feedCall(expr, cell, feeds);
        default: return feedOperator(expr, cell, feeds);
    }
}

void Dataflow::feedOperator(const Expr& expr, Cell cell, Feeds& feeds) const {
    const EventId event = cell.event;
    const std::uint32_t scalar = cell.scalar;
    const Expr& left = *expr.operands.front();
    const Expr& right = *expr.operands.back();
    if (expr.op == Operator::None || expr.op == Operator::Comma) {
        return addOperand(right, event, scalar, feeds);
    }
    feeds.isCopy = false;
    if (expr.op == Operator::And || expr.op == Operator::Or) {
        addWhole(left, event, feeds);
        if (isTrue(left, event) == (expr.op == Operator::And)) addWhole(right, event, feeds);
        return;
    }
    if (isMatrixProduct(expr.op, left.type, right.type)) {
        // A vector on the left is a row.
        const std::uint32_t rows = left.type.isMatrix() ? left.type.rows : 1;
        for (std::uint32_t k = 0; k < right.type.rows; ++k) {
            addOperand(left, event, k * rows + scalar % rows, feeds);
            addOperand(right, event, scalar / rows * right.type.rows + k, feeds);
        }
        return;
    }
    for (const Expr* operand : expr.operands) {
        if (expr.op == Operator::Equal || expr.op == Operator::NotEqual) {
            addWhole(*operand, event, feeds);
        } else {
            addOperand(*operand, event, matchingScalar(*operand, scalar), feeds);
        }
    }
}

void Dataflow::feedConstructor(const Expr& expr, Cell cell, Feeds& feeds) const {
    const Expr& first = *expr.operands.front();
    std::uint32_t scalar = cell.scalar;
    if (expr.operands.size() == 1 && expr.type.isMatrix() && !first.type.isVector()) {
        const std::uint32_t column = scalar / expr.type.rows;
        const std::uint32_t row = scalar % expr.type.rows;
        const bool copied = first.type.isScalar()
                                ? row == column
                                : column < first.type.columns && row < first.type.rows;
        if (!copied) return;
        scalar = column * first.type.rows + row;
    }
    if (expr.type.isArray()) {
        // A table may have any number of elements, so they are not searched.
        const std::uint32_t stride = first.type.scalarCount();
        return addOperand(*expr.operands[scalar / stride], cell.event, scalar % stride, feeds);
    }
    if (expr.operands.size() == 1) scalar = matchingScalar(first, scalar);
    for (const Expr* operand : expr.operands) {
        if (scalar < operand->type.scalarCount()) {
            feeds.isCopy = operand->type.baseAt(scalar) == expr.type.baseAt(cell.scalar);
            return addOperand(*operand, cell.event, scalar, feeds);
        }
        scalar -= operand->type.scalarCount();
    }
}

bool Dataflow::feedWinner(const Expr& expr, Cell cell, Feeds& feeds) const {
    const Flow flow = behaviorOf(expr).flow;
    if (flow != Flow::Winner && flow != Flow::Blend) return false;
    std::vector<double> numbers(expr.operands.size());
    for (std::size_t i = 0; i < expr.operands.size(); ++i) {
        const Expr& operand = *expr.operands[i];
        const std::span<const Word> value = operandValue(operand, cell.event);
        if (value.empty()) return false;
        numbers.at(i) = numberOf(operand.type.base, value[matchingScalar(operand, cell.scalar)]);
    }
    const double result = numberOf(expr.type.base, trace_->valueOf(cell.event)[cell.scalar]);
    const auto add = [&](std::size_t i) {
        addOperand(*expr.operands[i], cell.event, matchingScalar(*expr.operands[i], cell.scalar),
                   feeds);
    };

    if (flow == Flow::Blend) {
        if (numbers[2] != 0 && numbers[2] != 1) return false;
        const std::size_t side = numbers[2] == 0 ? 0 : 1;
        // Zero times a NaN or an infinity is still a NaN.
        if (expr.operands[2]->type.base != Base::Bool && !std::isfinite(numbers.at(1 - side))) {
            return false;
        }
        add(side);
        add(2);
        return true;
    }
    // Nothing wins against a NaN: GLSL leaves the result undefined.
    if (std::ranges::any_of(numbers, [](double number) { return std::isnan(number); }))
        return false;
    // In a driver's run the result is the driver's, and an operand may be rounded differently.
    const auto gap = [&](double number) {
        return number == result ? 0 : std::abs(number - result);
    };
    const auto nearest = std::ranges::min_element(numbers, {}, gap);
    if (!floatsAgree(static_cast<float>(*nearest), static_cast<float>(result))) return false;
    add(nearest - numbers.begin());
    return true;
}

void Dataflow::feedBuiltin(const Expr& expr, Cell cell, Feeds& feeds) const {
    if (feedWinner(expr, cell, feeds)) return;
    feeds.isCopy = false;
    const EventId event = cell.event;
    const std::uint32_t scalar = cell.scalar;
    const auto picks = behaviorOf(expr).picks;
    for (std::size_t i = 0; i < expr.operands.size(); ++i) {
        const Expr& operand = *expr.operands[i];
        if (expr.overload->parameters[i].out) continue;
        if (picks) {
            for (const std::uint32_t picked : picks(expr, i, scalar)) {
                addOperand(operand, event, picked, feeds);
            }
        } else if (worksByComponent(expr)) {
            addOperand(operand, event, matchingScalar(operand, scalar), feeds);
        } else {
            addWhole(operand, event, feeds);
        }
    }
}

void Dataflow::feedCall(const Expr& expr, Cell cell, Feeds& feeds) const {
    // Only the OutArguments and their Parts stand between the callee's `return` and the call.
    EventId between = 0;
    for (const SiteId write : expr.writes) {
        between += outline_->program().partOf(write) == kNoSite ? 1 : 2;
    }
    if (cell.event <= between) return;
    const EventId last = cell.event - between - 1;
    const Site& site = siteOf(last);
    if (site.kind != SiteKind::Return || site.function != expr.function) return;
    feeds.isCopy = onlyContestsBranch(*expr.function);
    feeds.cells.push_back({last, cell.scalar});
}

}  // namespace fragscope
