#pragma once

#include <map>
#include <optional>
#include <string>

#include "cli/scene.h"

namespace fragscope {

struct ProbeOptions {
    std::pair<int, int> at;
    bool json = false;
    bool why = false;
    bool origin = false;
    std::vector<std::string> watches;  // LINE:EXPRESSION
    std::optional<std::pair<int, int>> against;
    bool gpu = false;
    std::optional<std::uint32_t> maxGpuSteps;
};

struct InspectOptions {
    std::string tool;  // As the `tool` setting has it.
    std::optional<std::pair<int, int>> at;
    std::optional<std::pair<int, int>> against;
    bool json = false;
    bool gpu = false;
    std::string output;  // For the tool's picture. Empty for none.
    std::optional<std::uint32_t> maxGpuSteps;
};

struct ProblemsOptions {
    bool json = false;
};

struct ExportOptions {
    std::string host;  // `shadertoy` or `three`.
};

struct RenderOptions {
    std::string output;
    bool rawFloats = false;  // Or else a PNG.
    bool cpu = false;
    std::optional<int> line;
    /// `channel`, `range` and `map`, as those settings are written. Empty where not given.
    std::map<std::string, std::string> coloring;
    bool legend = false;
};

[[nodiscard]] Exit runProbe(Scene scene, const ProbeOptions& options, const Console& console);
[[nodiscard]] Exit runInspect(Scene scene, const InspectOptions& options, const Console& console);
[[nodiscard]] Exit runProblems(const Scene& scene, const ProblemsOptions& options,
                               const Console& console);
[[nodiscard]] Exit runExport(const Scene& scene, const ExportOptions& options,
                             const Console& console);
[[nodiscard]] Exit runRender(const Scene& scene, const RenderOptions& options,
                             const Console& console);

}  // namespace fragscope
