#include "differential/lesson_passes.h"

#include <stdexcept>

#include "driver/driver.h"
#include "figure/overrides.h"
#include "figure/simulation.h"
#include "files/shader_file.h"

namespace fragscope {

std::vector<Subject> passesOfLesson(const std::filesystem::path& path, int width, int height,
                                    int frame, Gpu* gpu) {
    const LoadedShader loaded = loadShader(path);
    if (!loaded.checked.shader || loaded.passes.size() < 2)
        return {Subject::ofFile(path, width, height)};

    const auto passes = std::make_shared<const GoodPasses>(loaded.passes);
    FigureState state;
    state.host.setTime(frame / kFramesPerSecond);
    state.input = std::make_shared<std::string>("0 down 20 20; 1 move 22 21; 2 move 24 21; 4 up");
    const auto [across, up] = passes->image().shader().fixedSize.value();
    Simulation simulation(Machines{gpu});
    const glm::ivec2 size = simulation.frameFor(*passes, state, {across, up});
    std::vector<Inputs> still;
    for (const GoodPass& pass : *passes) {
        still.push_back(stillInputsFor(*pass.good, state, {}, {}, pass.sizeIn(size)));
        still.back().driver = sharedGpu().traits();
    }
    simulation.follow({passes, still}, state);
    while (simulation.busy()) {
        simulation.advance(Deadline::after(1));
        if (simulation.history()->halt()) throw std::runtime_error("a buffer never finishes");
        if (gpu) gpu->wait();
    }

    std::vector<Subject> subjects;
    for (std::size_t i = 0; i < passes->size(); ++i) {
        const std::shared_ptr<const Shader>& shader = (*passes)[i].good->shader;
        subjects.push_back({shader, simulation.inputsOf(i, *shader, still[i], 0)});
    }
    return subjects;
}

}  // namespace fragscope
