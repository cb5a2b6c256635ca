#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "cli/console.h"
#include "draw/inputs.h"
#include "eval/trace.h"

namespace fragscope {

/// The arguments that say what to draw.
struct SceneOptions {
    std::string file;
    bool graphOnly = false;
    std::optional<std::pair<int, int>> size;
    double time = 0;
    std::vector<std::string> settings;  // NAME=V[,V...]
    std::vector<std::string> textures;  // NAME=IMAGE[,OPTION...]
    std::uint32_t operationBudget = Inputs().operationBudget;
    std::uint32_t loopBudget = Inputs().loopBudget;
};

struct Scene {
    std::shared_ptr<const Shader> shader;
    Inputs inputs;
};

/// Prints the shader's diagnostics, and what is wrong with the arguments.
[[nodiscard]] std::variant<Scene, Exit> openScene(const SceneOptions& options,
                                                  const Console& console);

enum class Budget : std::uint8_t { Operations, Iterations };

/// Reports that the traced pixel ran out of a budget, at the loop that went round most.
[[nodiscard]] Exit reportExhausted(const Scene& scene, const Trace& trace, Budget budget,
                                   const Console& console);

}  // namespace fragscope
