#include "eval/places.h"

#include <utility>

namespace fragscope::eval {
namespace {

constexpr std::uint32_t kLargestCheckedRead = 64;

Ref offsetRef(const Place& place) { return place.offset ? place.offset->ref : kNone; }

Place twinsOf(Place place) {
    place.first += std::exchange(place.unsetDistance, 0);
    return place;
}

}  // namespace

Places::Places(const Shader& shader, const Program& program, const Survey& survey,
               IrBuilder& builder)
    : shader_(shader),
      survey_(survey),
      builder_(builder),
      variableSlots_(program.variables.size(), kNone) {
    builder.ir().interfaceSlots = variableSlots_;
}

Place Places::of(const Variable& variable) {
    if (!variable.constant.empty()) {
        return {.space = Place::Space::Constants,
                .type = variable.type,
                .constants = &variable.constant};
    }
    if (variable.storage == Storage::Uniform)
        return {Place::Space::Table, variable.type, shader_.offsetOf(variable)};

    const Survey::VariableFacts& facts = survey_.variables[variable.id];
    const std::uint32_t size = variable.type.scalarCount();
    const std::uint32_t unsetDistance = facts.mayBeUnset && builder_.watchesHazards() ? size : 0;
    std::uint32_t& first = variableSlots_[variable.id];
    if (first == kNone) {
        first = builder_.addRegion(size, facts.writtenByCallee, unsetDistance);
        if (variable.storage == Storage::Input || variable.storage == Storage::Output) {
            builder_.keepWhole(first);
            builder_.ir().interfaceSlots[variable.id] = first;
        }
    }
    return {.type = variable.type, .first = first, .unsetDistance = unsetDistance};
}

Place Places::temporary(const void* owner, const Type& type) {
    const auto [entry, isNew] = starts_.try_emplace(owner);
    if (isNew) entry->second = builder_.addRegion(type.scalarCount());
    return {.type = type, .first = entry->second};
}

Place Places::of(const Expr& expr, Scalars value) {
    if (!expr.constant.empty())
        return {.space = Place::Space::Constants, .type = expr.type, .constants = &expr.constant};
    return {.space = Place::Space::Computed, .type = expr.type, .computed = std::move(value)};
}

Place Places::part(Place whole, const Expr& access) {
    if (access.kind == ExprKind::Member) {
        whole.first += whole.type.structure->members[access.member].offset;
    } else {
        std::array<std::uint8_t, 4> picked = access.swizzle;
        for (std::size_t at = 0; whole.swizzle && at < access.type.rows; ++at)
            picked[at] = (*whole.swizzle)[picked[at]];
        whole.swizzle = picked;
    }
    whole.type = access.type;
    return whole;
}

void Places::makeIndexable(Place& place, const Expr& access) {
    if (place.space == Place::Space::Constants) {
        std::vector<Word>& table = builder_.ir().constantTable;
        const auto [entry, isNew] =
            starts_.try_emplace(place.constants, static_cast<std::uint32_t>(table.size()));
        if (isNew) table.insert(table.end(), place.constants->begin(), place.constants->end());
        place.first += shader_.uniformWords + entry->second;
        place.space = Place::Space::Table;
    } else if (place.space == Place::Space::Computed) {
        const Place copy = temporary(&access, place.type);
        write(copy, read(place));
        place = copy;
    }
}

Place Places::element(Place whole, const Expr& access, Scalar index) {
    const std::uint32_t last = whole.type.indexCount() - 1;
    const std::uint32_t stride = access.type.scalarCount();
    hazardIf(index.as(Base::Uint) > last, HazardKind::IndexRange);
    const Scalar clamped = index.base == Base::Uint ? minimum(index, last).as(Base::Int)
                                                    : clampBetween(index, 0, last);
    if (const std::optional<Word> known = builder_.constantValue(clamped.ref)) {
        whole.first = whole.indexOf(*known * stride);
    } else {
        makeIndexable(whole, access);
        Scalar offset = clamped * stride;
        for (std::uint32_t at = 0; whole.swizzle && at <= last; ++at) {
            offset = select(equal(clamped, at), (*whole.swizzle)[at], offset);
        }
        whole.offset = whole.offset ? *whole.offset + offset : offset;
    }
    whole.swizzle.reset();
    whole.type = access.type;
    return whole;
}

Scalars Places::read(const Place& place) {
    Scalars value(place.type.scalarCount());
    for (std::uint32_t at = 0; at < value.size(); ++at) {
        const std::uint32_t index = place.indexOf(at);
        Ref ref = 0;
        switch (place.space) {
            case Place::Space::Slots: ref = builder_.load(index, offsetRef(place)); break;
            case Place::Space::Table: ref = builder_.loadTable(index, offsetRef(place)); break;
            case Place::Space::Constants: ref = builder_.constant((*place.constants)[index]); break;
            case Place::Space::Computed: ref = place.computed[index].ref; break;
        }
        value[at] = {&builder_, ref, place.type.baseAt(at)};
    }
    return value;
}

void Places::write(const Place& place, const Scalars& value) {
    for (std::uint32_t at = 0; at < value.size(); ++at) {
        builder_.store(place.indexOf(at), value[at].ref, offsetRef(place));
        if (place.unsetDistance == 0) continue;
        builder_.store(place.indexOf(at) + place.unsetDistance, builder_.constant(0),
                       offsetRef(place));
    }
}

void Places::copy(const Place& from, const Place& to) {
    write(to, read(from));
    if (from.unsetDistance != 0 && to.unsetDistance != 0) write(twinsOf(to), read(twinsOf(from)));
}

void Places::clear(const Place& place) {
    for (std::uint32_t at = 0; at < place.type.scalarCount() + place.unsetDistance; ++at) {
        builder_.store(place.first + at, builder_.constant(wordOf(at >= place.type.scalarCount())));
    }
}

void Places::expectWritten(const Place& place, bool partly, HazardKind kind) {
    if (place.unsetDistance == 0 || place.type.scalarCount() > kLargestCheckedRead) return;
    const Scalars unset = read(twinsOf(place));
    hazardIf(place.type.isBasic() && !partly ? anyOf(unset) : allOf(unset), kind);
}

void Places::forget(const Variable& variable) {
    if (variableSlots_[variable.id] != kNone) builder_.forget(variableSlots_[variable.id]);
}

}  // namespace fragscope::eval
