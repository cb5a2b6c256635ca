#pragma once

#include <array>
#include <memory>
#include <vector>

#include "draw/inputs.h"
#include "timeline/keys.h"

namespace fragscope {
inline namespace deferred {

struct Mouse {
    std::array<float, 2> at{};  // As in HostState.
    std::array<float, 2> start{};
    bool down = false;
    bool pressed = false;  // It went down in this frame.

    bool operator==(const Mouse&) const = default;
};

/// What a reader does in one frame.
struct FrameInput {
    Mouse mouse{};
    Keyboard keys{};
    /// Never null. Most frames share theirs with the one before.
    std::shared_ptr<const UniformValues> uniforms = std::make_shared<UniformValues>();

    [[nodiscard]] bool operator==(const FrameInput& other) const {
        return mouse == other.mouse && keys == other.keys && *uniforms == *other.uniforms;
    }
};

/// The input of every frame, kept as the frames in which it changes.
class InputRecord {
public:
    struct Entry {
        int frame = 0;
        FrameInput input;
    };

    [[nodiscard]] FrameInput at(int frame) const;
    /// Gives this frame and all later ones that input, unless the frame has it already. What is
    /// `pressed` and `toggled` is worked out here. A button or a key that went down in the frame
    /// stays down until the next, so that no tap is lost. Returns whether anything changed.
    bool set(int frame, const FrameInput& input);
    /// Each uniform in which this frame differs from `uniforms` gets their value, or loses its own,
    /// here and in all later frames. The rest of the input stays.
    void setUniforms(int frame, const UniformValues& uniforms);
    void scaleMouse(std::array<double, 2> factors);

    /// In order. The first is of frame 0.
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    [[nodiscard]] int lastChange() const { return entries_.back().frame; }
    /// About how much memory it takes.
    [[nodiscard]] std::size_t bytes() const;

private:
    [[nodiscard]] FrameInput following(int frame, FrameInput input) const;

    std::vector<Entry> entries_{Entry()};
};

}  // namespace deferred
}  // namespace fragscope
