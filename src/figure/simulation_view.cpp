#include "figure/simulation_view.h"

#include "program/limits.h"

namespace fragscope {
inline namespace deferred {
namespace {

std::string rerunText(Simulation::Rerun rerun) {
    constexpr const char* kLost = "The browser took the GPU away, and the buffers with it. ";
    switch (rerun) {
        case Simulation::Rerun::Resized:
            return "The size changed, so the frames were run again from frame 0.";
        case Simulation::Rerun::GpuChanged:
            return std::string(kLost) + "The frames were run again, with the same input.";
        case Simulation::Rerun::GpuChangedAfterEdit:
            return std::string(kLost) +
                   "The frames were run again with the present text alone, so the picture may "
                   "differ.";
        case Simulation::Rerun::None: break;
    }
    return {};
}

void addDutyNotices(const History& history, std::vector<Notice>& notices) {
    std::map<std::pair<Drawer, std::string>, std::string> passesByDuty;
    for (std::size_t i = 0; i < history.plan().passes.size(); ++i) {
        const auto& [drawer, reason] = history.dutyOf(i);
        if (reason.empty()) continue;
        std::string& names = passesByDuty[{drawer, reason}];
        names += (names.empty() ? "" : ", ") + history.plan().passes[i].name;
    }
    for (const auto& [duty, names] : passesByDuty) {
        notices.push_back({(duty.first == Drawer::Cpu ? "The CPU draws " : "The CPU finishes ") +
                           names + ": " + duty.second + "."});
    }
}

}  // namespace

FramesView framesView(const Figure& figure) {
    const Simulation& simulation = *figure.simulation();
    FramesView view{.frame = figure.state().host.timing().number,
                    .first = simulation.firstFrame(),
                    .furthest = simulation.furthestFrame(),
                    .hasBuffers = figure.passes()->hasBuffers(),
                    .readsKeyboard = readsKeyboard(*figure.passes(), figure.state())};
    if (const Probed* probed = figure.probed()) view.probed = probed->inputs.frameNumber;
    if (simulation.seeking()) view.seek = {simulation.runningFrame(), simulation.progress()};
    const std::size_t bytes = simulation.history() ? simulation.history()->bytes() : 0;
    view.history = "History reaches back to frame " + std::to_string(view.first) + ", and takes " +
                   std::to_string((bytes + (1U << 20U) - 1) >> 20U) + " of " +
                   std::to_string(figure.state().historyMegabytes) + " MB";
    return view;
}

void addSimulationNotices(const Figure& figure, std::vector<Notice>& notices) {
    const Simulation& simulation = *figure.simulation();
    const History* history = simulation.history();
    if (!history) return notices.push_back({"Nothing is drawn: " + simulation.refusal() + "."});
    if (simulation.inputFault() && !figure.attributes().contains("input"))
        notices.push_back(
            {"Some of the recorded input was left out: " + *simulation.inputFault() + "."});
    if (const int first = simulation.firstFrame(); first > 0) {
        notices.push_back({"The frames before " + std::to_string(first) +
                               " came from other text or other images, so history starts there.",
                           NoticeAction::RunAgain});
    } else if (const int edited = simulation.editedWhenStored(); edited > 0) {
        notices.push_back({"When this was saved, the frames before " + std::to_string(edited) +
                           " had come from other text. These come from the present text alone."});
    }
    if (const Simulation::Replaced* replaced = simulation.replaced()) {
        notices.push_back({"Your input in frame " + std::to_string(replaced->frame) +
                               " replaced what was recorded after it.",
                           NoticeAction::BringBackInput});
    }
    if (simulation.rerun() != Simulation::Rerun::None)
        notices.push_back({rerunText(simulation.rerun())});
    addDutyNotices(*history, notices);
    if (const auto& halt = history->halt()) {
        const Pixel pixel = halt->endless.pixel;
        notices.push_back({"Pixel " + std::to_string(pixel.x) + ", " + std::to_string(pixel.y) +
                           " of " + history->plan().passes[halt->pass].name +
                           " never finishes in frame " + std::to_string(halt->frame) +
                           ", so that buffer is not whole and the frames stop there."});
    }
    if (figure.state().host.timing().number == kMaxFrames)
        notices.push_back({"The frames stop here, at the limit of a million."});
}

std::optional<Stoppage> stoppageOf(const Simulation& simulation) {
    const History* history = simulation.history();
    if (!history || !history->halt()) return {};
    const History::Halt& halt = *history->halt();
    return Stoppage{halt.endless.pixel, history->plan().passes[halt.pass].shader,
                    halt.endless.loop};
}

}  // namespace deferred
}  // namespace fragscope
