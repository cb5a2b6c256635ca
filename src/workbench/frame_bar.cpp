#include "workbench/frame_bar.h"

#include <algorithm>
#include <cmath>

#include "figure/frame_commands.h"
#include "figure/simulation_view.h"
#include "program/limits.h"
#include "workbench/commands.h"

namespace fragscope {
namespace {

constexpr ImVec2 kFrameBarPadding{8, 6};
constexpr float kFrameBarGap = 5;
constexpr float kFrameNumberWidth = 58;

/// Puts the next item beside the last.
void besideInBar() { ImGui::SameLine(0, kFrameBarGap); }

/// Returns the one that was picked, if any.
std::optional<std::size_t> pickInBar(const char* kind, const std::vector<std::string>& names,
                                     std::size_t shown, Ui& ui) {
    std::optional<std::size_t> picked;
    float widest = 0;
    for (const std::string& name : names) widest = std::max(widest, textWidth(ui.fonts.text, name));
    ImGui::SetNextItemWidth(widest + ImGui::GetFrameHeight() + 16);
    ImGui::PushID(kind);
    if (ImGui::BeginCombo("##pick", names[shown].c_str())) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (ui.menuItem(names[i].c_str())) picked = i;
        }
        ImGui::EndCombo();
    }
    ImGui::PopID();
    ui.markLastItem(kind, "", names[shown]);
    besideInBar();
    return picked;
}

void drawPassChoice(Session& session, Ui& ui) {
    Figure& figure = session.figure;
    std::vector<std::string> names;
    for (const CheckedPass& pass : figure.checkedPasses()) names.push_back(pass.name);
    const std::size_t shown = session.shownPassIndex();
    if (const auto picked = pickInBar("pass", names, shown, ui)) session.showPass(names[*picked]);
    if (names[shown] == kCubePass) {
        const auto face =
            pickInBar("face", {kFaceNames.begin(), kFaceNames.end()}, figure.state().face, ui);
        if (face) session.showPass(names[shown], static_cast<int>(*face));
    }
}

/// Muted, and cut where the room ends.
void drawBarRemark(const char* kind, const std::string& text, const std::string& whole, Ui& ui) {
    const bool fits = textWidth(ui.fonts.text, text) <= ImGui::GetContentRegionAvail().x;
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", fits ? text.c_str() : "…");
    ui.markLastItem(kind, "", whole);
    hint(whole.c_str());
}

void drawUpperRow(Session& session, const FramesView& frames, Ui& ui) {
    Figure& figure = session.figure;
    if (frames.hasBuffers) drawPassChoice(session, ui);
    if (figure.usesMouse()) {
        if (ui.toggle("Drag mouse", figure.state().dragSetsMouse,
                      "Dragging sets the shader's mouse (Ctrl+M)"))
            session.toggleMouseFeed();
        besideInBar();
    }
    if (frames.readsKeyboard) {
        const bool on = session.pictureFocused;
        if (ui.toggle("Keys", on, "The shader gets the keys while the picture has the focus"))
            session.pictureFocused = !on;
        ui.markLastItem("keys", "", on ? "shader" : "workbench");
        besideInBar();
    }
    // Where it does not fit, the menu still has it.
    if (session.canKeepImage() &&
        ImGui::GetContentRegionAvail().x > textWidth(ui.fonts.text, "Keep Image") + 20) {
        const bool keeps = figure.state().keepsImage;
        if (ui.toggle("Keep Image", keeps, "Show Image's picture beside this pass's values"))
            figure.apply(KeepImageOnShow{!keeps});
        besideInBar();
    }
    drawBarRemark("history", "History from frame " + std::to_string(frames.first), frames.history,
                  ui);
}

void drawSeek(Figure& figure, const Seek& seek, float width, Ui& ui) {
    const float right = ImGui::GetCursorPosX() + width;
    if (ui.button("Stop##seeking", "Stay at the frame that has been reached"))
        figure.apply(StopSeeking{});
    besideInBar();
    const float room = std::max(right - ImGui::GetCursorPosX(), 1.0F);
    const std::string number = std::to_string(seek.running);
    const std::string text = "Running frame " + number;
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, ink::kChosen);
    ImGui::ProgressBar(seek.progress, {room, 0},
                       (textWidth(ui.fonts.text, text) + 16 < room ? text : number).c_str());
    ImGui::PopStyleColor();
    ui.markLastItem("seek", "", text);
}

void drawScrubber(Figure& figure, const FramesView& frames, float width, Ui& ui) {
    // A slider of integers widens its knob as they get fewer, until it looks like a bar of
    // progress.
    auto frame = static_cast<float>(frames.frame);
    ImGui::SetNextItemWidth(width);
    if (ImGui::SliderFloat("##scrub", &frame, static_cast<float>(frames.first),
                           static_cast<float>(frames.furthest), "",
                           ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
        figure.apply(GoToFrame{static_cast<int>(std::lround(frame))});
    }
    ui.markLastItem("scrub", "",
                    std::to_string(frames.first) + " to " + std::to_string(frames.furthest));
}

void drawLowerRow(Session& session, const FramesView& frames, Ui& ui) {
    Figure& figure = session.figure;
    drawCommandButtons("Frames", session, ui);
    besideInBar();
    if (!ui.clockInMenuBar) {
        const bool playing = figure.state().playing;
        if (ui.playButton(playing)) figure.apply(SetPlaying{!playing});
        besideInBar();
    }
    double number = frames.frame;
    ImGui::SetNextItemWidth(kFrameNumberWidth);
    ImGui::PushID("frame");
    if (ui.numbers.edit({&number, 1}, {.format = "%.0f", .speed = 0.25F}))
        figure.apply(GoToFrame{static_cast<int>(std::clamp(number, 0.0, 1.0 * kMaxFrames))});
    ImGui::PopID();
    ui.markLastItem("frame number", "", std::to_string(frames.frame));
    hint("The frame. Drag, or Ctrl+click to type one");
    besideInBar();
    const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
    // The scrubber must not go from under a drag, and a way of a few frames is soon over.
    constexpr int kShortestSeek = 8;
    const bool held = ImGui::IsMouseDown(ImGuiMouseButton_Left) &&
                      ImGui::GetStateStorage()->GetBool(ImGui::GetID("scrubbing"));
    const Seek seek = frames.seek.value_or(Seek{frames.frame, figure.progress()});
    const bool seeks = !held && figure.awaitsFrame() &&
                       (!figure.hasFrame() || frames.frame - seek.running >= kShortestSeek);
    if (seeks) {
        drawSeek(figure, seek, width, ui);
    } else {
        drawScrubber(figure, frames, width, ui);
    }
    ImGui::GetStateStorage()->SetBool(ImGui::GetID("scrubbing"), !seeks && ImGui::IsItemActive());
}

}  // namespace

float frameBarHeight(const Figure& figure) {
    if (!figure.simulation()) return 0;
    return 2 * (ImGui::GetFrameHeight() + kFrameBarPadding.y) + ImGui::GetStyle().ItemSpacing.y;
}

void drawFrameBar(Session& session, Ui& ui, Box box) {
    if (!session.figure.simulation()) return;
    ImGui::SetCursorScreenPos(box.min);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ink::kPanel);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, kFrameBarPadding);
    ImGui::BeginChild("frames", box.size(), ImGuiChildFlags_AlwaysUseWindowPadding,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    const FramesView frames = framesView(session.figure);
    drawUpperRow(session, frames, ui);
    drawLowerRow(session, frames, ui);
    ImGui::EndChild();
}

}  // namespace fragscope
