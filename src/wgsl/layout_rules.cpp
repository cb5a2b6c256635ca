// What a buffer can hold, and whether `@align` and `@size` leave room for a member. Values are set
// by name here, so nothing else depends on where they would lie.

#include <algorithm>
#include <unordered_map>

#include "wgsl/validation.h"
#include "wgsl/wording.h"

namespace fragscope::wgsl {
namespace {

struct ByteLayout {
    std::int64_t align = 1;
    std::int64_t size = 0;
    bool holdsBool = false;
    bool holdsArray = false;
};

constexpr std::int64_t kTooManyBytes = std::int64_t{1} << 32U;

std::int64_t roundedUp(std::int64_t bytes, std::int64_t align) {
    return std::min((bytes + align - 1) / align * align, kTooManyBytes);
}

class LayoutChecker {
public:
    explicit LayoutChecker(Checker& checker) : checker_(checker), reporter_(checker.reporter()) {}

    void run() {
        for (const Structure& structure : checker_.types.structures())
            structs_[&structure] = layOut(structure);
        for (const Meaning& meaning : checker_.meanings()) {
            if (meaning.space) checkBuffer(*meaning.space, meaning.type, meaning.name.span);
            // A `let` points into a buffer that has been checked.
            if (meaning.type.form == Form::Pointer && !meaning.place)
                checkBuffer(meaning.type.space, *meaning.type.element, meaning.name.span);
        }
    }

private:
    ByteLayout layoutOf(const ValueType& type) {
        if (type.structure) return structs_[type.structure];
        if (type.form == Form::Array) {
            ByteLayout layout = layoutOf(*type.element);
            layout.size = roundedUp(roundedUp(layout.size, layout.align) * type.count, 1);
            layout.holdsArray = true;
            return layout;
        }
        const std::int64_t scalar = type.number == Number::F16 ? 2 : 4;
        const std::int64_t align = scalar * (type.rows == 3 ? 4 : type.rows);
        return {align, type.columns > 1 ? align * type.columns : scalar * type.rows,
                type.number == Number::Bool};
    }

    ByteLayout layOut(const Structure& structure) {
        ByteLayout whole;
        if (!structure.source) return whole;
        for (const Structure::Member& member : structure.members) {
            ByteLayout part = layoutOf(member.type);
            if (const auto* align = findAttribute(member.source->attributes, "align")) {
                const std::int64_t wanted = checker_.numberIn(*align);
                if (wanted < part.align) {
                    reporter_.error(align->span, "the @align of {} cannot be less than {}",
                                    {aType(member.type), std::to_string(part.align)});
                }
                part.align = wanted;
            }
            if (const auto* size = findAttribute(member.source->attributes, "size")) {
                if (member.type.isRuntimeSized) {
                    reporter_.error(size->span, "an array with no size cannot have a @size");
                } else if (checker_.numberIn(*size) < part.size) {
                    reporter_.error(size->span, "{} takes {} bytes, which is more than this @size",
                                    {aType(member.type), std::to_string(part.size)});
                }
                part.size = checker_.numberIn(*size);
            }
            whole = {std::max(whole.align, part.align),
                     roundedUp(whole.size, part.align) + part.size,
                     whole.holdsBool || part.holdsBool, whole.holdsArray || part.holdsArray};
        }
        whole.size = roundedUp(whole.size, whole.align);
        if (whole.size == kTooManyBytes)
            reporter_.error(structure.source->name.span, "this struct takes 4 GiB or more");
        return whole;
    }

    void checkBuffer(AddressSpace space, const ValueType& type, Span span) {
        if (space < AddressSpace::Uniform || space == AddressSpace::Handle) return;
        const ByteLayout layout = layoutOf(type);
        if (layout.holdsBool) {
            reporter_.error(span,
                            "a var<{}> cannot hold a bool; use a u32, which '// @toggle' makes a "
                            "switch",
                            {nameOf(space)});
        } else if (layout.holdsArray && space == AddressSpace::Immediate) {
            reporter_.error(span, "a var<immediate> cannot hold an array");
        }
    }

    Checker& checker_;
    Reporter& reporter_;
    std::unordered_map<const Structure*, ByteLayout> structs_;
};

}  // namespace

void checkLayouts(Checker& checker) { LayoutChecker(checker).run(); }

}  // namespace fragscope::wgsl
