#pragma once

// What a front end shows around a Figure's picture and listing, ready to draw.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "figure/figure.h"

namespace fragscope {

struct HandleMark {
    std::string uniform;
    std::string label;
    glm::dvec2 point{0, 0};  // On the stage.
};

[[nodiscard]] std::vector<HandleMark> handleMarks(const Figure& figure);

/// How the probed pixel's run ended.
enum class ProbeOutcome : std::uint8_t { Colored, Discarded, Exhausted, Uncovered };

/// "discarded", "outside the quad" and the like. Empty for a pixel that got its colour.
[[nodiscard]] std::string_view outcomeText(const Figure& figure);

/// Whether the colour, or a texel that was read, has a NaN or an infinity.
[[nodiscard]] bool meetsNonFinite(const Trace& trace);

/// Whether to offer a tab for each pass. A vertex stage that only places a quad does not ask for
/// one, unless the author has named a pass or the reader has gone there.
[[nodiscard]] bool offersTabs(const Figure& figure);

/// The crosshair and the loupe. Points and sizes are the stage's.
struct ProbeMark {
    static constexpr int kLoupePixels = 9;  // On a side, with the probed one in the middle.

    Pixel pixel;
    glm::dvec2 point{0, 0};
    double pixelSize = 1;
    ProbeOutcome outcome = ProbeOutcome::Colored;
};

[[nodiscard]] ProbeMark probeMark(const Figure& figure);
/// On the stage, while two pixels are compared.
[[nodiscard]] std::optional<glm::dvec2> otherPixelMark(const Figure& figure);

/// Names the picture of a site, or of one channel of the result.
struct ChosenTitle {
    Line line;               // Its number is 0 for the result.
    std::string place;       // "Line 7", "sdf2d.glsl, line 7" or "Result".
    std::string name;        // "dist"
    std::string channel;     // "y", if that is drawn alone.
    std::string occurrence;  // "call 3 of 212, from `march`", at the probed pixel.
    bool canBeGrey = false;
    bool hasRange = false;  // One that can be locked, or unlocked.
    bool hasHistogram = false;
};

[[nodiscard]] std::optional<ChosenTitle> chosenTitle(const Figure& figure);

/// The values beside the listing. Empty while the text is broken, since its lines have moved.
[[nodiscard]] std::vector<LineValues> listedValues(const Figure& figure, int first = 1,
                                                   int last = INT32_MAX);
/// For any lines, each with the other run's while two are compared. `shown` is of the probed run.
[[nodiscard]] std::vector<LineValues> valuesBeside(const Figure& figure, const Occurrences& shown,
                                                   std::uint32_t file, int first = 1,
                                                   int last = INT32_MAX);
/// The variables that the author asked to have read out; or else, the inputs and uniforms that
/// the shown lines use and that neither a shown line nor a control displays.
/// It changes only with the listing and the controls.
[[nodiscard]] std::vector<std::string> readoutNames(const Figure& figure);
/// A variable's last value, or with a `line` its value there.
[[nodiscard]] std::optional<ShownValue> readValue(const Figure& figure, std::string_view name,
                                                  int line = 0);
/// Straight RGBA from 0 to 1, if the value is a colour.
[[nodiscard]] std::optional<std::array<float, 4>> swatchOf(const ShownValue& value);

/// What a sampler reads, by its annotation or the reader's choice.
[[nodiscard]] TextureChoice textureOf(const Figure& figure, const Uniform& sampler,
                                      std::uint32_t element = 0);
/// Those that samplers name and the Bundle lacks.
[[nodiscard]] std::vector<std::string> missingImages(const Figure& figure);
/// The mesh files that its passes draw, present or not, and the files that those name.
[[nodiscard]] std::vector<std::string> meshFilesOf(const Figure& figure);
/// One for each attribute that does not suit the shader.
[[nodiscard]] std::vector<SettingProblem> attributeProblems(const Figure& figure);
/// For Restore. Empty before there is a shader.
[[nodiscard]] Settings savedState(const Figure& figure, const FigureState& state);
[[nodiscard]] inline Settings savedState(const Figure& figure) {
    return savedState(figure, figure.state());
}

/// The latest text's, without those about samplers that the reader has since given an image.
[[nodiscard]] std::vector<const Diagnostic*> currentDiagnostics(const Figure& figure);

enum class NoticeAction : std::uint8_t {
    None,
    FullResolution,
    LeaveHalf,
    RunAgain,
    BringBackInput
};

struct Notice {
    std::string text;
    NoticeAction action = NoticeAction::None;
};

/// Whatever makes the picture or the values other than the reader would assume.
[[nodiscard]] std::vector<Notice> notices(const Figure& figure);

}  // namespace fragscope
