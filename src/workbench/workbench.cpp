#include "workbench/workbench.h"

#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <utility>

#include "capture/capture.h"
#include "figure/tool_view.h"
#include "figure/view.h"
#include "inspect/format.h"
#include "workbench/commands.h"
#include "workbench/node_canvas.h"
#include "workbench/queued_input.h"

namespace fragscope {
namespace {

constexpr double kWorkSecondsPerFrame = 0.008;
/// The first frame after a rest must not count the rest as time that passed in the shader.
constexpr double kLongestFrameSeconds = 0.25;
constexpr double kStatusSeconds = 4;
constexpr float kStatusBarHeight = 28;
constexpr ImVec2 kMenuBarPadding{9, 8};

/// An image that was only read again must not count as an edit, which would cut the history short.
void keepSameImages(const Images& before, Images& images) {
    for (auto& [name, image] : images) {
        const auto old = before.find(name);
        if (old == before.end()) continue;
        const TextureLevel& was = old->second->levels.front();
        const TextureLevel& now = image->levels.front();
        if (was.width == now.width && was.bytes == now.bytes) image = old->second;
    }
}

/// Likewise.
void keepSameMeshes(const Bundle& before, Bundle& bundle) {
    if (!before.meshes || !bundle.meshes) return;
    const auto files = std::make_shared<MeshFiles>(*bundle.meshes);
    for (auto& [name, file] : *files) {
        const auto old = before.meshes->find(name);
        if (old == before.meshes->end()) continue;
        if (old->second.capture && file.capture &&
            old->second.capture->bytes() == file.capture->bytes())
            file.capture = old->second.capture;
        if (!old->second.mesh || !file.mesh) continue;
        if (*old->second.mesh == *file.mesh) file.mesh = old->second.mesh;
    }
    bundle.meshes = files;
}

}  // namespace

Workbench::Workbench(Host& host) : host_(&host) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().LogFilename = nullptr;
    ImGui_ImplOpenGL3_Init("#version 300 es");
    ImGui_ImplOpenGL3_CreateDeviceObjects();
    applyStyle();
}

Workbench::~Workbench() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void Workbench::open(Document document) {
    open_ = std::make_unique<Opened>(gpu_, document.graph.has_value());
    Session& session = open_->session;
    name_ = std::move(document.name);
    lesson_ = std::move(document.lesson);
    problem_.clear();
    if (document.graph) placeNodes(*document.graph, kNodeSpacing);
    saved_ = document.graph;
    const Settings settings = std::move(document.settings);
    session.load(std::move(document));
    if (settings.empty()) return;
    if (!session.figure.apply(Restore{settings}).empty()) {
        session.status = "Some of the saved view no longer suits this shader.";
    }
    if (session.graph) session.graph->touch();
}

void Workbench::close() {
    open_.reset();
    saved_.reset();
    name_.clear();
    lesson_.clear();
    problem_.clear();
}

void Workbench::reload(Document document) {
    if (!open_ || document.graph.has_value() != saved_.has_value()) {
        open(std::move(document));
        return;
    }
    Session& session = open_->session;
    problem_.clear();
    if (!document.graph) {
        keepSameImages(session.figure.bundle().images, document.bundle.images);
        keepSameMeshes(session.figure.bundle(), document.bundle);
        session.figure.load(std::move(document.bundle));
        return;
    }
    placeNodes(*document.graph, kNodeSpacing);
    if (document.graph == saved_) return;
    if (unsaved()) session.status = "The file changed on disk. Undo brings your own changes back.";
    session.graph->commit();
    session.graph->edit() = *(saved_ = std::move(document.graph));
    session.graph->commit();
}

std::uint32_t Workbench::edits() const {
    if (!open_) return 0;
    return open_->session.graph ? open_->session.graph->commits() : open_->valuesSet;
}

bool Workbench::unsaved() const { return saved_ && open_->session.graph->graph() != *saved_; }

void Workbench::markSaved(std::string name) {
    if (open_ && open_->session.graph) saved_ = open_->session.graph->graph();
    name_ = std::move(name);
}

std::span<const GraphFault> Workbench::faults() const {
    if (!open_ || !open_->session.graph) return {};
    return open_->session.graph->code().faults;
}

void Workbench::showProblem(std::string problem) {
    problem_ = std::move(problem);
    quotedFault_.clear();
    for (const GraphFault& fault : faults()) {
        if (problem_.find(fault.message) != std::string::npos) quotedFault_ = fault.message;
    }
}

void Workbench::afterAsking(std::function<void()> action) {
    pending_ = std::move(action);
    asking_ = unsaved();
}

void Workbench::replaceWith(std::optional<Document> document) {
    afterAsking([this, document = std::move(document)]() mutable {
        if (document) {
            open(std::move(*document));
        } else {
            close();
        }
        host_->documentReplaced();
    });
}

bool Workbench::frame(glm::ivec2 pixels, float pixelRatio, double seconds) {
    if (pending_ && !asking_) std::exchange(pending_, nullptr)();
    if (pixelRatio != ui_.pixelRatio) ui_.fonts = loadFonts(ui_.pixelRatio = pixelRatio);
    // Buffers keep the size that they start with, so nothing runs before the picture has its own.
    bool busy = open_ && (!std::exchange(open_->laidOut, true) ||
                          open_->session.update(std::min(seconds, kLongestFrameSeconds),
                                                Deadline::after(kWorkSecondsPerFrame)));
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = toImGui(pixels) / pixelRatio;
    io.DisplayFramebufferScale = {pixelRatio, pixelRatio};
    io.DeltaTime = static_cast<float>(std::max(seconds, 1e-4));
    ImGui_ImplOpenGL3_NewFrame();
    const ImVec2 pointer = io.MousePos;
    ImGui::NewFrame();
    inputWaits_ = frameTookInput(pointer);
    ui_.beginFrame();
    // The clock has moved what it animates already, so any change from here on is the user's.
    const Values values = shaderValues();
    busy = drawWindow(seconds) || busy;
    finishEdit(values);
    if (const auto text = ui_.numbers.typing()) ui_.mark("typing", "", {}, *text);
    ImGui::Render();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    return busy || inputWaits() || (pending_ && !asking_) || statusSeconds_ > 0 ||
           ImGui::IsAnyMouseDown();
}

Workbench::Values Workbench::shaderValues() const {
    if (!open_ || open_->session.graph) return {};
    const FigureState& state = open_->session.figure.state();
    return {state.uniforms, state.textures, state.host.mouse, state.host.keysDown, state.input};
}

void Workbench::finishEdit(const Values& before) {
    // One drag, or one typed number, is one step to undo and to save. It ends when its widget stops
    // being the active one, whether or not its pane is still there to notice.
    const bool active = ImGui::IsAnyItemActive();
    const bool ended = (std::exchange(wasActive_, active) && !active) || ui_.numbers.endedTyping();
    if (!open_) return;
    if (ended && open_->session.graph) open_->session.graph->commit();
    open_->settingValue = open_->settingValue || shaderValues() != before;
    if ((ended || !active) && std::exchange(open_->settingValue, false)) ++open_->valuesSet;
}

ImGuiIO& Workbench::input() {
    inputWaits_ = true;
    return ImGui::GetIO();
}

bool Workbench::drawWindow(double seconds) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, kMenuBarPadding);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin("workbench", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_MenuBar |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar(2);
    if (open_) takeKeys(open_->session);
    if (chordPressed(ImGuiKey_F1)) listingShortcuts_ = true;
    drawMenuBar();
    drawProblem();
    bool busy = false;
    if (open_) {
        const Box area{ImGui::GetCursorScreenPos(), size - ImVec2(0, kStatusBarHeight)};
        busy = open_->layout.draw(open_->session, ui_, area);
        ImGui::SetCursorScreenPos({12, area.max.y + 5});
        drawStatusBar(seconds);
    } else {
        statusSeconds_ = 0;
        if (std::optional<Document> picked = welcome_.draw(ui_)) replaceWith(std::move(picked));
        busy = welcome_.busy();
    }
    drawModals();
    host_->drawDialogs(ui_);
    ImGui::End();
    return busy;
}

void Workbench::drawMenuBar() {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, kMenuBarPadding);
    const bool shown = ImGui::BeginMenuBar();
    ImGui::PopStyleVar();
    if (!shown) return;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {14, 8});
    if (ui_.beginMenu("File")) {
        if (ui_.menuItem("New graph")) replaceWith(emptyGraph());
        if (ui_.menuItem("Lessons")) replaceWith({});
        host_->drawFileItems(ui_);
        ImGui::EndMenu();
    }
    if (open_) drawCommandMenus(open_->session, ui_);
    if (ui_.menuItem("Shortcuts")) listingShortcuts_ = true;
    ImGui::PopStyleVar();
    if (open_) drawClock();
    ImGui::EndMenuBar();
}

void Workbench::drawClock() {
    constexpr float kClockWidth = 160;
    Figure& figure = open_->session.figure;
    const float clockLeft = ImGui::GetWindowWidth() - (figure.hasClock() ? kClockWidth : 0);
    const float nameWidth = textWidth(ui_.fonts.text, name_);
    const float nameLeft =
        std::max((ImGui::GetWindowWidth() - nameWidth) / 2, ImGui::GetCursorPosX());
    if (nameLeft + nameWidth + 16 < clockLeft) {
        drawText(ui_.fonts.text, {nameLeft, 8}, ink::kMuted, name_);
        if (unsaved())
            ImGui::GetWindowDrawList()->AddCircleFilled({nameLeft + nameWidth + 9, 18}, 3,
                                                        ink::kValue);
    }
    ui_.mark("name", "", {}, name_);
    ui_.clockInMenuBar = figure.hasClock() && clockLeft >= ImGui::GetCursorPosX();
    if (!ui_.clockInMenuBar) return;
    ImGui::SetCursorPos({clockLeft, 4});
    const bool playing = figure.state().playing;
    if (ui_.playButton(playing)) figure.apply(SetPlaying{!playing});
    double time = figure.state().host.time;
    ImGui::SetCursorPosY(4);
    ImGui::SetNextItemWidth(86);
    ImGui::PushID("time");
    if (ui_.numbers.edit({&time, 1}, {.format = "%.2f s", .speed = 0.01F})) {
        figure.apply(SetPlaying{false});
        figure.apply(SetTime{time});
    }
    ImGui::PopID();
    ui_.markLastItem("time", "", formatBrief(time));
}

void Workbench::drawProblem() {
    if (!quotedFault_.empty() &&
        std::ranges::count(faults(), quotedFault_, &GraphFault::message) == 0) {
        showProblem({});
    }
    if (problem_.empty()) return;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, faded(ink::kError, 0.16F));
    ImGui::BeginChild("problem", {0, 0},
                      ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysUseWindowPadding);
    ImGui::PopStyleColor();
    const bool dismissed = ui_.button("Dismiss");
    ImGui::SameLine();
    paragraph(problem_, ink::kError);
    ui_.markLastItem("problem", "", problem_);
    ImGui::EndChild();
    if (dismissed) problem_.clear();
}

void Workbench::drawStatusBar(double seconds) {
    Session& session = open_->session;
    const Figure& figure = session.figure;
    statusSeconds_ -= seconds;
    if (std::string complaint = ui_.numbers.takeComplaint(); !complaint.empty()) {
        session.status = std::move(complaint);
    }
    if (!session.status.empty()) {
        status_ = withoutBackticks(std::exchange(session.status, {}));
        statusSeconds_ = kStatusSeconds;
    }
    const Probed* probed = figure.probed();
    const float top = ImGui::GetCursorPosY();
    const std::string place = !probed ? ""
                                      : std::to_string(probed->trace.pixel.x) + ", " +
                                            std::to_string(probed->trace.pixel.y);
    const std::string frame =
        std::to_string(figure.viewport().frame.x) + "×" + std::to_string(figure.viewport().frame.y);
    ImGui::TextColored(ImColor(figure.state().pinned ? ink::kValue : ink::kText), "%s %s",
                       figure.state().pinned ? "Pinned" : "Pixel", place.c_str());
    ui_.markLastItem("pixel", "", place);
    ImGui::SameLine(0, 5);
    ImGui::TextDisabled("of %s", frame.c_str());
    ui_.markLastItem("frame", "", frame);
    if (!probed) return;
    if (figure.simulation()) {
        // While it plays, the values are of a frame a moment ago.
        const std::string number = std::to_string(probed->inputs.frameNumber);
        ImGui::SameLine(0, 5);
        ImGui::TextDisabled("in frame %s", number.c_str());
        ui_.markLastItem("probed frame", "", number);
    }

    const GpuStatusLine gpu = gpuStatus(session.figure);
    const float gpuLeft = ImGui::GetWindowWidth() - textWidth(ui_.fonts.text, gpu.summary) - 12;
    const float middle =
        std::max(ImGui::GetItemRectMax().x + 16, figure.simulation() ? 320.0F : 220.0F);
    ImGui::PushClipRect({0, top}, {gpuLeft - 8, top + kStatusBarHeight}, true);
    ImGui::SetCursorPos({middle, top});
    if (statusSeconds_ > 0) {
        ImGui::TextColored(ImColor(ink::kAccent), "%s", status_.c_str());
        ui_.markLastItem("status", "", status_);
    } else if (middle + 240 < gpuLeft) {
        const auto words = std::bit_cast<std::array<Word, 4>>(probed->trace.color);
        const ShownValue color{
            .type = Type::of(Base::Float, 4), .words = words, .ran = true, .isColor = true};
        const std::string outcome(outcomeText(figure));
        ui_.value(outcome.empty() ? color.text() : outcome,
                  outcome.empty() ? swatchOf(color) : Swatch(), ink::kMuted);
        ui_.markLastItem("color", "", outcome.empty() ? color.text() : outcome);
    } else {
        ImGui::Dummy({});
    }
    ImGui::PopClipRect();

    ImGui::SetCursorPos({gpuLeft, top});
    const ImU32 color = gpu.mood == GpuMood::Whole     ? ink::kGood
                        : gpu.mood == GpuMood::Warning ? ink::kWarning
                                                       : ink::kMuted;
    ImGui::TextColored(ImColor(color), "%s", gpu.summary.c_str());
    ui_.markLastItem("gpu", "", gpu.summary);
    if (ImGui::IsItemClicked()) session.wantedPane = "GPU";
}

void Workbench::drawModals() {
    if (beginDialog("Shortcuts", listingShortcuts_, 1040)) {
        drawShortcutList(ui_);
        if (ui_.button("Close")) listingShortcuts_ = false;
        endDialog(listingShortcuts_);
    }
    const bool asked = asking_;
    bool agreed = false;
    if (beginDialog("Unsaved changes", asking_, 380)) {
        paragraph("The graph has changes that are not saved.", ink::kText);
        if (ui_.toggle("Keep editing", true)) asking_ = false;
        ImGui::SameLine();
        agreed = ui_.button("Discard them");
        if (agreed) asking_ = false;
        endDialog(asking_);
    }
    if (asked && !asking_ && !agreed) pending_ = nullptr;
}

}  // namespace fragscope
