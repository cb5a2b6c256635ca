#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "draw/inputs.h"
#include "draw/selector.h"
#include "figure/viewport.h"
#include "inspect/color_map.h"
#include "tools/place.h"
#include "tools/tool_kinds.h"

namespace fragscope {

/// The site whose picture is shown in place of the result.
struct ChosenSite {
    SiteId site = kNoSite;
    /// Where the chosen member, element or column starts. None for the whole value.
    std::optional<std::uint32_t> scalar{};
    /// It is a use of an input or a uniform, chosen by its declaration's line.
    bool declared = false;

    bool operator==(const ChosenSite&) const = default;
};

struct TextureChoice {
    std::string image;  // `noise`, `checker`, an image of the Bundle, or empty for none.
    Sampling sampling;

    bool operator==(const TextureChoice&) const = default;
};

/// Which lines of the shader's own file are shown.
struct ListingOptions {
    std::string lines;  // Ranges and functions, as in `3-5 12- main`. Empty for all.
    bool fold = false;
    bool hideComments = false;
    bool revealed = false;  // The reader asked for everything.

    bool operator==(const ListingOptions&) const = default;
};

/// Of a locked range. A float holds twice as much, and so any range's width.
inline constexpr double kLargestRangeEnd = 1e38;

/// An expression to work out just after a line.
struct WatchSpec {
    std::string file{};  // Empty for the shader's own.
    int line = 1;
    std::string expression{};

    bool operator==(const WatchSpec&) const = default;
};

/// Where the reader was before going to an occurrence.
struct TrailStop {
    ToolChoice tool;
    std::optional<ChosenSite> chosen;
    std::vector<Pin> pins;
    std::string pass{};  // As in FigureState. The sites above are that pass's.
    /// If the reader left for another pass, frame or pixel.
    std::optional<Place> place{};
    int draw = 0;  // As in FigureState. The sites are also that draw's.
};

struct DrawOverrides;
struct GoodShader;
class GoodPasses;

/// All that an author or a reader can choose. Everything a Figure shows follows from this, the
/// shader and the stage's size.
struct FigureState {
    DrawChoice draw;          // Of a capture. All else is about that draw.
    std::string pass;         // The one on show, whose sites those below are. Empty for Image.
    int face = 0;             // Of the cube map.
    int corner = 0;           // Whose run the vertex stage shows, as in Place.
    bool keepsImage = false;  // The picture is Image's, though the code is a buffer's.

    glm::dvec2 position{0.5, 0.5};  // The probe's.
    bool pinned = false;
    /// The frame's size when the reader pinned. In a frame of another, it would be another pixel.
    std::optional<glm::ivec2> pinnedFrame;

    std::optional<ChosenSite> chosen;
    std::vector<Pin> pins;  // The reader's choices of calls and iterations, oldest first.
    /// Which of the chosen value's first four numbers is drawn alone, or with none chosen, which of
    /// the result's.
    std::optional<int> channel;
    bool grey = false;
    std::optional<ValueRange> lockedRange;
    ToolChoice tool;
    std::vector<TrailStop> trail;  // Oldest first. It lasts while a tool is open.

    Comparison comparing = Comparison::None;
    glm::dvec2 against{0.5, 0.5};  // The other pixel's position.
    std::shared_ptr<const GoodShader> keptVersion;

    std::vector<WatchSpec> watches;
    std::optional<std::size_t> shownWatch;  // Its picture stands in place of the result.

    /// Only those that were set, so that the others follow their annotations through edits.
    UniformValues uniforms;
    std::map<std::string, TextureChoice> textures;
    /// Those two for each of a capture's other draws. Null until one has been left.
    std::shared_ptr<const DrawOverrides> otherDraws;
    std::vector<std::string> falling;  // Bouncing uniforms that are on their way down.

    bool half = false;  // As `Inputs::half`.
    HostState host;
    /// The recorded input that the frames start from: see timeline/recording.h. A new object starts
    /// them afresh, with empty buffers.
    std::shared_ptr<const std::string> input;
    int historyMegabytes = 256;
    bool playing = true;
    bool pausedByPin = false;
    bool dragSetsMouse = false;

    std::optional<glm::ivec2> size;  // A fixed frame, in place of the shader's or the stage's.
    Lens lens;

    ListingOptions listing;
    std::string controls;  // Names of uniforms, `none` or `all`. Empty for the annotated ones.
    std::string readouts;  // Names of variables.
};

/// The state's, or else the last that a line or a point has.
[[nodiscard]] inline int cornerIn(const FigureState& state, const Inputs& inputs) {
    return std::min(state.corner, static_cast<int>(cornersOf(inputs.mesh->primitive)) - 1);
}

/// The state's, or else the shader's own. None where the frame follows the stage.
[[nodiscard]] inline std::optional<glm::ivec2> fixedSizeOf(const Shader* shader,
                                                           const FigureState& state) {
    if (state.size || !shader || !shader->fixedSize) return state.size;
    return glm::ivec2((*shader->fixedSize)[0], (*shader->fixedSize)[1]);
}

}  // namespace fragscope
