#include "cli/scene_frames.h"

#include <cmath>

#include "cli/frames.h"
#include "cli/threads.h"
#include "program/limits.h"
#include "program/words.h"

namespace fragscope {
namespace {

/// A run that is over by then says nothing of its progress.
constexpr double kQuietSeconds = 2;
constexpr double kSecondsBetweenFrameReports = 0.5;

void advanceToEnd(Simulation& simulation, Gpu* gpu, int last, const Console& console) {
    bool reported = false;
    for (Deadline report = Deadline::after(kQuietSeconds);;) {
        simulation.advance(report);
        const auto& halt = simulation.history()->halt();
        if (gpu) gpu->wait();
        if (!simulation.busy() || (halt && simulation.runningFrame() == halt->frame)) break;
        if (!report.passed()) continue;
        console.err << "\rrunning frame " << simulation.runningFrame() << " of " << last
                    << std::flush;
        report = Deadline::after(kSecondsBetweenFrameReports);
        reported = true;
    }
    if (reported) console.err << '\n';
}

/// Says what became of the buffers, and returns the exit status if they are not whole.
std::optional<Exit> reportOnBuffers(const Scene& scene, const Console& console) {
    const History& history = *scene.simulation->history();
    for (std::size_t i = 0; i < history.plan().passes.size(); ++i) {
        const auto& [drawer, reason] = history.dutyOf(i);
        if (reason.empty()) continue;
        console.warn(reason + (drawer == Drawer::Cpu ? "; the CPU draws " : "; the CPU finishes ") +
                     history.plan().passes[i].name);
    }
    if (const int edited = scene.simulation->editedWhenStored(); edited > 0) {
        console.warn("when this was saved, the frames before " + std::to_string(edited) +
                     " had come from other text; these come from the present text alone");
    }
    const std::optional<History::Halt>& halt = history.halt();
    if (!halt) return {};
    const BufferPass& pass = history.plan().passes[halt->pass];
    return reportExhausted(*pass.shader, halt->endless, pass.inputs.operationBudget,
                           " of " + pass.name + " in frame " + std::to_string(halt->frame),
                           console);
}

}  // namespace

Refusal addKeyEvents(const std::string& argument, std::string& input) {
    const std::size_t mark = argument.find('@');
    const std::string key = argument.substr(0, mark);
    if (!keyNamed(key)) {
        return "a key is a letter, a digit, a name such as `Left`, `Space` or `Enter`, or a code "
               "from 10 to 255";
    }
    std::vector<double> frames{0};
    if (mark != std::string::npos) {
        frames.clear();
        for (const std::string& word : splitWords(argument.substr(mark + 1), "-"))
            frames.push_back(numberOfWord(word).value_or(-1));
    }
    const auto isFrame = [](double each) {
        return each >= 0 && each < kMaxFrames && each == std::floor(each);
    };
    if (frames.empty() || frames.size() > 2 || !std::ranges::all_of(frames, isFrame) ||
        frames.back() < frames[0]) {
        return "write KEY, KEY@FRAME or KEY@FIRST-LAST";
    }
    input += ";" + textOfNumbers({frames[0]}) + " press " + key;
    if (mark != std::string::npos)
        input += ";" + textOfNumbers({frames.back() + 1}) + " release " + key;
    return {};
}

std::optional<Exit> runFrames(const SceneOptions& options, const Console& console, Scene& scene) {
    const GoodPasses& passes = *scene.passes;
    FigureState& state = scene.state;
    const int last = state.host.timing().number;
    const Inputs& defaults = passes.image().good->defaults;
    glm::ivec2 frame(defaults.width, defaults.height);
    Gpu* gpu = passes.hasBuffers() && !options.cpu ? scene.gpu->open() : nullptr;
    scene.crew = crewOfThreads(options.threads);
    if (needsSimulation(passes, state)) {
        if (last > kMaxFrames) {
            return console.fail(Exit::WrongCall,
                                "frame " + std::to_string(last) + " is past the limit of " +
                                    std::to_string(kMaxFrames) + " for a shader that remembers");
        }
        scene.simulation = std::make_shared<Simulation>(Machines{gpu, scene.crew.get()});
        frame = scene.simulation->frameFor(passes, state, frame);
        if (const auto& fault = scene.simulation->inputFault())
            return console.fail(Exit::WrongCall, "input: " + *fault);
    }
    frame = fixedSizeOf(&passes.image().shader(), state).value_or(frame);

    std::vector<Inputs> still;
    for (const GoodPass& pass : passes) {
        Inputs& inputs = still.emplace_back(
            stillInputsFor(*pass.good, state, scene.images, scene.meshes, pass.sizeIn(frame)));
        inputs.operationBudget = options.operationBudget;
        inputs.loopBudget = options.loopBudget;
        if (gpu) inputs.driver = gpu->traits();
    }
    const std::size_t shown = passes.indexOf(state.pass);
    scene.inputs = still[shown];
    scene.inputs.corner = cornerIn(state, scene.inputs);
    if (scene.inputs.corner != state.corner)
        return console.fail(Exit::WrongCall,
                            "--pass " + options.pass + ": what is drawn has no such corner");
    if (!scene.simulation) {
        feedHostInputs(*scene.shader, state.host, scene.inputs, state.uniforms);
        return {};
    }

    Simulation& simulation = *scene.simulation;
    simulation.follow({scene.passes, std::move(still)}, state);
    if (!simulation.history()) return console.fail(Exit::BadInput, simulation.refusal());
    advanceToEnd(simulation, gpu, last, console);
    if (const std::optional<Exit> exit = reportOnBuffers(scene, console)) return exit;
    scene.inputs = simulation.inputsOf(shown, *scene.shader, std::move(scene.inputs), state.face);
    return {};
}

}  // namespace fragscope
