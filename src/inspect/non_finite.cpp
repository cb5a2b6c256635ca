#include "inspect/non_finite.h"

#include <cmath>

#include "program/builtins.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// 2 for a NaN, 1 for an infinity, and 0 for a number.
int gravityOf(float number) { return std::isnan(number) ? 2 : std::isinf(number) ? 1 : 0; }

/// `cell` is an event's.
int gravityOf(const Dataflow& dataflow, Cell cell) {
    const std::span<const Word> value = dataflow.trace().valueOf(cell.event);
    const bool isFloat = cell.scalar < value.size() &&
                         dataflow.siteOf(cell.event).type.baseAt(cell.scalar) == Base::Float;
    return isFloat ? gravityOf(floatOf(value[cell.scalar])) : 0;
}

std::optional<Cell> eventCellOf(const Dataflow& dataflow, Cell cell) {
    return cell.variable ? dataflow.lastWriter(cell) : cell;
}

/// A texel with no weight counts: zero times a NaN is a NaN.
const WeightedTexel* gravestTexel(const Trace& trace, Cell cell) {
    const Trace::Read* read = trace.readAt(cell.event);
    if (!read) return nullptr;
    const WeightedTexel* gravest = nullptr;
    const auto rankOf = [&](const WeightedTexel& texel) {
        return std::pair(gravityOf(texel.value.at(cell.scalar)), texel.weight);
    };
    for (const WeightedTexel& texel : trace.texelsOf(*read)) {
        if (rankOf(texel).first > 0 && (!gravest || rankOf(texel) > rankOf(*gravest)))
            gravest = &texel;
    }
    return gravest;
}

bool isDerivativeSite(const Site& site) {
    const Overload* overload = site.kind == SiteKind::Expression ? site.expr->overload : nullptr;
    return overload && (overload->traits & (kReadsQuad | kReadsTexture)) == kReadsQuad;
}

}  // namespace

std::optional<Cell> nonFiniteIn(const Dataflow& dataflow, EventId event) {
    const Variable* variable = dataflow.variableStoredBy(event);
    Cell gravest{event};
    for (std::uint32_t i = 1; i < dataflow.trace().events[event].wordCount; ++i) {
        if (gravityOf(dataflow, {event, i}) > gravityOf(dataflow, gravest)) gravest.scalar = i;
    }
    if (gravityOf(dataflow, gravest) == 0) return {};
    // A store's value is the whole variable, parts of which may be older.
    return variable ? dataflow.lastWriter({event + 1, gravest.scalar, variable}) : gravest;
}

std::optional<Cell> nonFiniteOutput(const Dataflow& dataflow) {
    const Trace& trace = dataflow.trace();
    const Program& program = dataflow.outline().program();
    for (const Variable& output : program.variables) {
        if (program.stage != Stage::Vertex || output.storage != Storage::Output) continue;
        for (std::uint32_t i = 0; i < output.type.scalarCount(); ++i) {
            const std::optional<Cell> write =
                dataflow.lastWriter({static_cast<EventId>(trace.events.size()), i, &output});
            if (write && gravityOf(dataflow, *write) > 0) return write;
        }
    }
    const Variable* color = program.color;
    std::optional<std::uint32_t> gravest;
    for (std::uint32_t i = 0; color && i < color->type.rows; ++i) {
        if (std::isfinite(trace.color.at(i))) continue;
        if (!gravest || gravityOf(trace.color.at(i)) > gravityOf(trace.color.at(*gravest)))
            gravest = i;
    }
    if (!gravest) return {};
    return dataflow.lastWriter({static_cast<EventId>(trace.events.size()), *gravest, color});
}

NonFiniteRoot rootOfNonFinite(const Dataflow& dataflow, Cell cell) {
    for (Feeds feeds;;) {
        if (const WeightedTexel* texel = gravestTexel(dataflow.trace(), cell))
            return {NonFiniteRoot::Kind::Texel, cell, texel};
        dataflow.feedsOf(cell, feeds);
        std::optional<Cell> next;
        int gravity = 0;
        for (const Cell feed : feeds.cells) {
            const std::optional<Cell> source = eventCellOf(dataflow, feed);
            if (!source) continue;
            const int own = gravityOf(dataflow, *source);
            if (own > gravity) {
                next = source;
                gravity = own;
            }
        }
        // A large array's value is not recorded, and the host's wrapper is no place to stop.
        const Site& site = dataflow.siteOf(cell.event);
        if (!next && !feeds.cells.empty() && (feeds.isCopy || site.hidden))
            next = eventCellOf(dataflow, feeds.cells[0]);
        if (!next) {
            return {
                isDerivativeSite(site) ? NonFiniteRoot::Kind::Neighbour : NonFiniteRoot::Kind::Made,
                cell};
        }
        cell = *next;
    }
}

}  // namespace deferred
}  // namespace fragscope
