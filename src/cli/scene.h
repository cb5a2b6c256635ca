#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "cli/console.h"
#include "eval/trace.h"
#include "figure/overrides.h"

namespace fragscope {

/// The arguments that say what to draw.
struct SceneOptions {
    std::string file;
    bool graphOnly = false;
    std::optional<std::pair<int, int>> size;
    std::optional<double> time;
    bool half = false;
    std::vector<std::string> settings;  // NAME=TEXT
    std::vector<std::string> uniforms;  // NAME=V[,V...]
    std::vector<std::string> textures;  // NAME=IMAGE[,OPTION...]
    std::uint32_t operationBudget = Inputs().operationBudget;
    std::uint32_t loopBudget = Inputs().loopBudget;
};

struct Scene {
    std::shared_ptr<const Shader> shader;
    FigureState state;  // What was stored with the shader, and then the arguments.
    Inputs inputs;
    std::vector<std::string> inputPaths;  // The shader, its includes and its images.
};

/// Prints the shader's diagnostics, and what is wrong with the arguments.
[[nodiscard]] std::variant<Scene, Exit> openScene(const SceneOptions& options,
                                                  const Console& console);

/// For `--at` or the like, if it is outside the frame.
[[nodiscard]] Refusal refusalOfPixel(const Scene& scene, Pixel pixel,
                                     const std::string& option = "--at");
/// For `-o`, if it would overwrite an input.
[[nodiscard]] Refusal refusalOfOutput(const Scene& scene, const std::string& path);
/// The settings that `--setting` takes: "size, time, frame…".
[[nodiscard]] std::string settableNames();

/// Reports that the traced pixel ran out of operations, at the loop that it was stopped in.
[[nodiscard]] Exit reportExhausted(const Scene& scene, const Trace& trace, const Console& console);

}  // namespace fragscope
