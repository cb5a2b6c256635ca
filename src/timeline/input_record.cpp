#include "timeline/input_record.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fragscope {
inline namespace deferred {

FrameInput InputRecord::at(int frame) const {
    const auto entry = std::ranges::upper_bound(entries_, frame, {}, &Entry::frame) - 1;
    FrameInput input = entry->input;
    if (entry->frame < frame) {
        input.mouse.pressed = false;
        input.keys.pressed.clear();
    }
    return input;
}

bool InputRecord::set(int frame, const FrameInput& input) {
    const FrameInput was = at(frame);
    FrameInput held = input;
    if (was.mouse.pressed) held.mouse.down = true;
    for (const char key : was.keys.pressed) setKey(held.keys.down, key, true);
    const bool letsGoLater =
        held.mouse.down != input.mouse.down || held.keys.down != input.keys.down;
    held = following(frame, std::move(held));
    if (held == was && (!letsGoLater || at(frame + 1) == following(frame + 1, input))) return false;

    entries_.erase(std::ranges::lower_bound(entries_, frame, {}, &Entry::frame), entries_.end());
    entries_.push_back({frame, std::move(held)});
    if (letsGoLater) entries_.push_back({frame + 1, following(frame + 1, input)});
    return true;
}

void InputRecord::setUniforms(int frame, const UniformValues& uniforms) {
    const FrameInput was = at(frame);
    const auto differs = [&](const std::string& name) {
        return !uniforms.contains(name) || !was.uniforms->contains(name)
                   ? uniforms.contains(name) != was.uniforms->contains(name)
                   : uniforms.at(name) != was.uniforms->at(name);
    };
    auto entry = std::ranges::lower_bound(entries_, frame, {}, &Entry::frame);
    if (entry == entries_.end() || entry->frame > frame)
        entry = entries_.insert(entry, {frame, was});
    for (std::shared_ptr<const UniformValues> old, made; entry != entries_.end(); ++entry) {
        if (std::exchange(old, entry->input.uniforms) != entry->input.uniforms) {
            UniformValues changed = *old;
            std::erase_if(changed, [&](const auto& each) { return differs(each.first); });
            for (const auto& each : uniforms) {
                if (differs(each.first)) changed.insert(each);
            }
            made = std::make_shared<UniformValues>(std::move(changed));
        }
        entry->input.uniforms = made;
    }
}

void InputRecord::scaleMouse(std::array<double, 2> factors) {
    // So that going to another size and back gives whole pixels again.
    constexpr double kSnap = 0.002;
    for (auto& [frame, input] : entries_) {
        for (std::array<float, 2>* point : {&input.mouse.at, &input.mouse.start}) {
            for (std::size_t axis = 0; axis < 2; ++axis) {
                const double scaled = point->at(axis) * factors.at(axis);
                const double whole = std::round(scaled);
                point->at(axis) =
                    static_cast<float>(std::abs(scaled - whole) < kSnap ? whole : scaled);
            }
        }
    }
}

/// With what follows from the frame before.
FrameInput InputRecord::following(int frame, FrameInput input) const {
    const FrameInput before = frame == 0 ? FrameInput() : at(frame - 1);
    if (*input.uniforms == *before.uniforms) input.uniforms = before.uniforms;
    input.mouse.pressed =
        input.mouse.down && (!before.mouse.down || input.mouse.start != before.mouse.start);
    input.keys = {input.keys.down, {}, before.keys.toggled};
    for (const char key : input.keys.down) {
        if (hasKey(before.keys.down, key)) continue;
        input.keys.pressed += key;
        setKey(input.keys.toggled, key, !hasKey(before.keys.toggled, key));
    }
    return input;
}

std::size_t InputRecord::bytes() const {
    // As if each entry had uniforms of its own, which it has while a slider moves.
    constexpr std::size_t kBytesOfAUniform = 128;
    const std::size_t uniforms = entries_.back().input.uniforms->size();
    return entries_.capacity() * sizeof(Entry) + entries_.size() * uniforms * kBytesOfAUniform;
}

}  // namespace deferred
}  // namespace fragscope
