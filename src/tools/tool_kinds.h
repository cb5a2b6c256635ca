#pragma once

// What each tool is called and what it can be asked about. Front ends make their menus from this.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "inspect/channels.h"
#include "inspect/outline.h"

namespace fragscope {

class Tool;
struct ToolChoice;

/// A button that opens a tool. With no label, there is none in that place.
struct ToolOffer {
    std::string_view label{};
    std::string_view hint{};
};

/// When a tool's button in the bar is there, so that a figure at rest has few.
enum class OfferedWhen : std::uint8_t {
    Always,
    Chosen,
    Pinned,
    Editing,
    NotFinite,   // The probed pixel's colour, or a texel that it reads, has a NaN or an infinity.
    Simulating,  // There are buffers, and a pixel is pinned.
    Staged,      // Image is on show, beside a tab for its vertex stage.
    Captured,    // The figure shows a draw of a page's frame.
};

/// What the probed run is compared with.
enum class Comparison : std::uint8_t { None, Pixels, Versions };

/// A tool's file, NAME_tool.cpp, defines its one ToolKind, and the build lists it.
struct ToolKind {
    std::string_view name;   // In the `tool` setting.
    std::string_view label;  // For a tab.
    int rank = 0;            // Menus go from the lowest to the highest.

    ToolOffer inBar{};
    ToolOffer inTabs{};    // Beside whichever tool is open.
    ToolOffer forValue{};  // Beside a chosen value, which becomes the subject.

    OfferedWhen offeredWhen = OfferedWhen::Always;

    /// Opening it starts a comparison, which lasts until no tool is open.
    Comparison compares = Comparison::None;
    bool stopsClock = false;  // Its answer is about one moment.
    bool needsClock = false;  // It is not offered for a picture that never changes.
    bool leads = false;       // Opening it takes the reader to its ToolView's `conclusion`.
    bool paintsOver = false;  // Its overlay takes the place of a chosen site's picture.
    bool asksGpu = false;     // The GPU's check goes further, and takes on heavy shaders.

    /// It compares the probed pixel with runs that the CPU makes, so that one is the CPU's too.
    bool needsCpuRun = false;
    /// Its subject is whichever value is chosen, or if that only names another, the write behind
    /// it.
    bool followsChosen = false;
    bool needsSubject = false;
    bool wantsNoColor = false;    // It is not offered for a colour, though an author may ask it.
    bool needsFragments = false;  // It has nothing to say of a vertex's run.
    /// What its subject and partner are, if it takes both or neither: "a distance and a travel".
    std::string_view pair{};
    /// Null if it takes none. They are given only sites that have a value, and for a partner also
    /// kNoSite.
    bool (*takesSubject)(const Outline& outline, SiteId site, std::uint32_t scalar) = nullptr;
    bool (*takesPartner)(const Outline& outline, SiteId site) = nullptr;

    std::unique_ptr<Tool> (*open)(const ToolChoice& choice) = nullptr;

    [[nodiscard]] bool suits(Stage stage) const {
        return !needsFragments || stage == Stage::Fragment;
    }
};

/// By rank.
[[nodiscard]] std::vector<const ToolKind*> toolKinds();
/// For a message: "why, problems, cost…".
[[nodiscard]] std::string toolNames();
/// Null if there is none.
[[nodiscard]] const ToolKind* toolNamed(std::string_view name);

/// The question that the reader has open. What is absent is guessed.
struct ToolChoice {
    const ToolKind* tool = nullptr;
    /// The value to explain, to check as a distance or to plot. Why's default is the output.
    std::optional<SiteId> subject{};
    /// Of the subject: a vector's component, or where a member, an element or a column starts.
    std::optional<std::uint32_t> scalar{};
    /// The position, with kNoSite for the pixel's own; for Ray, a store to the travel.
    std::optional<SiteId> partner{};
    /// With no subject and no scalar, the channels of the colour that it is about.
    Channels channels = kAllChannels;
    OutputIndex output = 0;  // With no subject, what it is about in place of the colour.

    // These change how the answer is shown, and the tool keeps its work.
    std::optional<SiteId> item{};  // The one of its list that the reader picked.
    bool showsCpu = false;         // The values beside the code stay the CPU's.
    bool leads = false;  // The reader has just asked, and is yet to be taken to the answer.

    bool operator==(const ToolChoice&) const = default;
};

/// Whether a site's value suits a role.
[[nodiscard]] bool canBeSubject(const ToolKind& tool, const Outline& outline, SiteId site,
                                std::uint32_t scalar = 0);
[[nodiscard]] bool canBePartner(const ToolKind& tool, const Outline& outline, SiteId site);
/// Those whose `forValue` suits this value, or its part that holds `scalar`. By rank.
[[nodiscard]] std::vector<const ToolKind*> toolsForValue(const Outline& outline, SiteId site,
                                                         std::optional<std::uint32_t> scalar,
                                                         bool hasClock);
/// What keeps a choice from being opened on this shader, if anything.
[[nodiscard]] std::optional<std::string> problemWith(const ToolChoice& choice,
                                                     const Outline& outline);
/// How many scalars of its subject a choice is about.
[[nodiscard]] std::uint32_t scalarsAskedOf(const Outline& outline, const ToolChoice& choice);

/// For `ToolKind::takesSubject`.
[[nodiscard]] bool anyValue(const Outline& outline, SiteId site, std::uint32_t scalar);
[[nodiscard]] bool anyFloat(const Outline& outline, SiteId site, std::uint32_t scalar);
/// Whether it is a `float`, a `vec2` or a `vec3`.
[[nodiscard]] bool isFloatOrPoint(const Type& type);

}  // namespace fragscope
