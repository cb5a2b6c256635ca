#pragma once

// All that it takes to run the same frames again, as the text of the `input` setting.
// docs/passes.md has the format.

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "timeline/input_record.h"

namespace fragscope {
inline namespace deferred {

struct Recording {
    InputRecord record{};
    std::optional<std::array<int, 2>> size{};  // Of the frame, in whose pixels the mouse is.
    int edited = 0;                            // The frames before this one came from other text.
};

/// What the text never mentions is as in `usual` throughout. Returns what is wrong with the first
/// entry that could not be read, if any; the others are kept.
[[nodiscard]] std::optional<std::string> readRecording(std::string_view text,
                                                       const FrameInput& usual,
                                                       Recording& recording);
/// It leaves out what is as in `usual` throughout.
[[nodiscard]] std::string textOfRecording(const Recording& recording, const FrameInput& usual);

}  // namespace deferred
}  // namespace fragscope
