#pragma once

#include <string>

#include "draw/gpu_trace.h"
#include "draw/inputs.h"
#include "eval/trace.h"
#include "inspect/outline.h"

namespace fragscope {

/// A driver's trace of a pixel, and the evaluator's replay of it.
struct DriverRun {
    GpuTrace recorded;
    Trace replayed;
};

struct WatchReport {
    int line = 0;
    std::string expression;
    std::string flaw{};
    std::shared_ptr<const Shader> shader{};  // It holds the type, if that is a struct.
    Type type{};
    std::vector<Word> value{};  // Empty if it did not run.
};

/// A line of another run that fed this one.
struct FeedingLine {
    std::string pass;
    std::string file;
    int line = 0;
    std::string code{};

    auto operator<=>(const FeedingLine&) const = default;
};

/// Where a NaN or an infinity was first made.
struct OriginReport {
    std::string pass;
    int frame = 0;
    int face = 0;
    Pixel pixel;
    std::string file;
    int line = 0;
    std::string cause;
};

/// How a captured draw's pixel compares with what its page drew.
struct CaptureReport {
    int draw = 0;
    std::string_view verdict{};
    std::string message{};
    std::optional<std::array<float, 4>> page{};
    std::optional<std::array<float, 4>> expected{};
    std::vector<std::string> gaps{};
};

struct ReportOptions {
    bool why = false;
    const DriverRun* gpu = nullptr;
    const Trace* against = nullptr;  // Another pixel's.
    std::span<const WatchReport> watches{};
    std::vector<FeedingLine> earlierLines{};  // For `why`.
    /// If it was asked for. The answer is none for a colour that is finite.
    std::optional<std::optional<OriginReport>> origin{};
    std::optional<CaptureReport> capture{};
    const Inputs* inputs = nullptr;  // They say which are stand-ins.
};

/// What `fragscope probe --json` prints and the element's `probe()` returns, on one line.
[[nodiscard]] std::string probeJson(const Outline& outline, const Trace& trace,
                                    const Inputs* inputs = nullptr);
/// With what the command line's flags add.
[[nodiscard]] std::string probeJson(const Outline& outline, const Trace& trace,
                                    const ReportOptions& options);
/// The same for people: the code with each line's values beside it, then the colour, the hazards
/// and the GPU's verdict. Given the GPU's run, it lists that one. It ends with a newline.
[[nodiscard]] std::string probeText(const Outline& outline, const Trace& cpu, const Inputs& inputs,
                                    const ReportOptions& options = {});

}  // namespace fragscope
