#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "cli/console.h"
#include "cli/system_gpu.h"
#include "eval/trace.h"
#include "figure/captured_frame.h"
#include "figure/overrides.h"
#include "figure/simulation.h"
#include "files/shader_file.h"

namespace fragscope {

/// The arguments that say what to draw.
struct SceneOptions {
    std::string file;
    DrawFiles draw;
    bool graphOnly = false;
    bool strict = false;      // Only what WebGL2 takes as it is written will do.
    bool textOnly = false;    // Nothing will be run.
    bool onlyChecks = false;  // Nor need there be anything to run.
    bool onlyLists = false;   // Only a capture's draws are wanted.
    bool stillOnly = false;   // Its values and images are wanted, and no frame.
    std::optional<std::pair<int, int>> size;
    std::optional<double> time;
    std::optional<int> frame;
    std::string pass;
    std::optional<int> drawNumber;  // Of a capture.
    std::vector<std::string> keys;  // KEY[@FRAME[-FRAME]]
    bool cpu = false;
    int threads = 0;  // Zero for one on each core.
    bool half = false;
    std::vector<std::string> settings;  // NAME=TEXT
    std::vector<std::string> uniforms;  // NAME=V[,V...]
    std::vector<std::string> textures;  // NAME=IMAGE[,OPTION...]
    std::uint32_t operationBudget = Inputs().operationBudget;
    std::uint32_t loopBudget = Inputs().loopBudget;
};

struct Scene {
    std::shared_ptr<Crew> crew;  // Null for a single thread.
    std::shared_ptr<SystemGpu> gpu = std::make_shared<SystemGpu>();
    std::shared_ptr<const GoodPasses> passes;       // It may be null if that is `textOnly`.
    std::shared_ptr<Simulation> simulation;         // Null unless it needs one.
    std::shared_ptr<const CapturedFrame> captured;  // Null unless it is a page's frame.
    std::shared_ptr<const Shader> shader;  // Of the pass that is asked about, as are the inputs.
    FigureState state;  // What was stored with the shader, and then the arguments.
    Inputs inputs;
    ImageStore images;
    MeshStore meshes;
    std::vector<std::string> inputPaths;  // The shader, its includes, its images and its meshes.

    [[nodiscard]] const GoodShader& good() const { return *passes->named(state.pass).good; }
    [[nodiscard]] const Past* past() const {
        return captured ? static_cast<const Past*>(captured.get()) : simulation.get();
    }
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

/// `whose` follows the pixel in the message.
[[nodiscard]] Exit reportExhausted(const Shader& shader, const EndlessPixel& endless,
                                   std::uint32_t budget, const std::string& whose,
                                   const Console& console);

}  // namespace fragscope
