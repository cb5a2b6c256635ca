#include <algorithm>
#include <cmath>
#include <utility>

#include "figure/frame_commands.h"
#include "figure/tool_view.h"
#include "workbench/draw_bar.h"
#include "workbench/frame_bar.h"
#include "workbench/pane.h"
#include "workbench/picture_levels.h"
#include "workbench/picture_marks.h"
#include "workbench/tool_charts.h"

namespace fragscope {
namespace {

constexpr double kZoomPerNotch = 1.25;
constexpr double kPointerSeconds = 0.004;
constexpr float kLevelsWidth = 288;

class PicturePane final : public Pane {
public:
    explicit PicturePane(const PictureTexture& picture) : picture_(&picture) {}

    [[nodiscard]] const char* title() const override { return "Picture"; }
    [[nodiscard]] bool bare() const override { return true; }

    bool draw(Session& session, Ui& ui) override {
        Figure& figure = session.figure;
        // Whole device pixels, or the picture would be resampled.
        const auto snapped = [&](ImVec2 point) {
            return ImVec2(std::round(point.x * ui.pixelRatio),
                          std::round(point.y * ui.pixelRatio)) /
                   ui.pixelRatio;
        };
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const Box pane = Box::at(corner, ImGui::GetContentRegionAvail());
        const Box stage{
            snapped(corner),
            snapped(pane.max - ImVec2(0, frameBarHeight(figure) + DrawBar::heightFor(figure)))};
        if (stage.size().x < 1 || stage.size().y < 1) return false;
        figure.resize({toGlm(stage.size()), ui.pixelRatio});

        drawFrameBar(session, ui, {{pane.min.x, stage.max.y}, pane.max});
        draws_.draw(session, ui, {{pane.min.x, stage.max.y}, pane.max});
        ImGui::SetCursorScreenPos(corner);
        ImGui::InvisibleButton("stage", stage.size(),
                               ImGuiButtonFlags_MouseButtonLeft |
                                   ImGuiButtonFlags_MouseButtonRight |
                                   ImGuiButtonFlags_MouseButtonMiddle);
        takeFocus(session, pane);
        if (figure.shader()) takePointer(session, ui, stage);
        session.picturePressed = pressed_;
        session.updateValues(Deadline::after(kPointerSeconds));

        ImGui::GetWindowDrawList()->AddRectFilled(stage.min, stage.max, ink::kWindow);
        if (figure.shader()) {
            const Viewport& viewport = figure.viewport();
            const Box frame = Box::at(stage.min + toImGui(viewport.origin), toImGui(viewport.size));
            if (figure.hasFrame()) picture_->draw(frame);
            const bool drawing =
                figure.painter().busy() || figure.awaitsFrame() || !figure.hasFrame();
            ui.mark("picture", "", frame, drawing ? "drawing" : "drawn");
            const Legend* legend =
                figure.painter().legend() ? &*figure.painter().legend() : nullptr;
            if (const Overlay* overlay = overlayOf(figure)) {
                const std::uint32_t revision = figure.inspector().overlayRevision();
                if (std::exchange(overlayRevision_, revision) != revision)
                    overlay_.show(overlay->image);
                overlay_.draw(frame);
                if (overlay->legend) legend = &*overlay->legend;
            }
            if (const std::optional<ToolView> tool = toolView(figure); tool && tool->shape)
                drawFieldShape(*tool->shape, ui, stage);
            drawWinnerMark(figure, ui, stage);
            drawProbe(figure, stage);
            drawHandles(figure, ui, stage);
            if (figure.hasFrame()) drawLoupe(figure, *picture_, stage);
            if (legend) drawLegend(*legend, ui, stage);
        }
        drawBanner(session, ui, stage);
        return false;
    }

private:
    /// A click would pin the pixel and pause, so the pointer's coming over the stage is enough. A
    /// click in another pane takes the focus away, and one in the menu bar above does not.
    static void takeFocus(Session& session, Box pane) {
        const ImGuiIO& io = ImGui::GetIO();
        if (ImGui::IsItemHovered() && (io.MouseDelta.x != 0 || io.MouseDelta.y != 0))
            session.pictureFocused = true;
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && io.MousePos.y >= pane.min.y &&
            !pane.holds(io.MousePos)) {
            session.pictureFocused = false;
        }
    }

    /// It waits for a pin, since the pointer would leave the pixel on its way to the button.
    [[nodiscard]] static const ToolKind* toolForNonFinite(const Session& session) {
        const Figure& figure = session.figure;
        if (session.graph || figure.broken() || !figure.state().pinned || figure.stale() ||
            !figure.probed() || !meetsNonFinite(figure.probed()->trace)) {
            return nullptr;
        }
        const std::vector<const ToolKind*> tools = toolKinds();
        const auto found = std::ranges::find(tools, OfferedWhen::NotFinite, &ToolKind::offeredWhen);
        return found == tools.end() || *found == figure.state().tool.tool ? nullptr : *found;
    }

    void takePointer(Session& session, const Ui& ui, Box stage) {
        const ImGuiIO& io = ImGui::GetIO();
        Figure& figure = session.figure;
        // Queued input reaches Dear ImGui a frame at a time, so the exact pointer may be ahead.
        const bool inStep = Box::at(io.MousePos, {1, 1}).holds(ui.exactPointer);
        const ImVec2 pixels =
            ((inStep ? ui.exactPointer : io.MousePos) - stage.min) * ui.pixelRatio;
        const glm::dvec2 point =
            glm::dvec2(std::floor(pixels.x + 0.01) + 0.5, std::floor(pixels.y + 0.01) + 0.5) /
            static_cast<double>(ui.pixelRatio);
        const glm::dvec2 position = figure.viewport().positionFromStage(point);
        const bool moved = point != last_;
        if (!ImGui::IsMousePosValid()) return;

        if (ImGui::IsItemActivated() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
            pressed_ = true;
            start_ = point;
            grip_.reset();
            if (session.graph)
                grip_ = session.graph->gripAt(figure.viewport().pixelFromStage(point));
            session.gestures.pointer({PointerPhase::Down, 0, point});
        } else if (pressed_ && grip_) {
            if (moved) dragShape(session, point);
        } else if (!pressed_ && ImGui::IsItemActive()) {
            const glm::dvec2 from =
                figure.viewport().positionFromStage(point - toGlm(io.MouseDelta));
            figure.apply(MoveLens{{from, position}});
        } else if (moved && (pressed_ || ImGui::IsItemHovered())) {
            session.gestures.pointer({PointerPhase::Move, 0, point});
        }
        if (ImGui::IsItemHovered() || pressed_) last_ = point;
        // After the move, which may have come in the same frame.
        if (pressed_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
            pressed_ = false;
            if (std::exchange(draggingShape_, false)) {
                session.graph->commit();
            } else {
                session.gestures.pointer({PointerPhase::Up, 0, point});
            }
        }

        if (io.MouseWheel != 0 && ImGui::IsItemHovered()) {
            const double factor = std::pow(kZoomPerNotch, io.MouseWheel);
            if (io.KeyCtrl) {
                figure.apply(MoveLens{{position, position, factor}});
            } else {
                figure.apply(MoveCamera{{position, position, factor}});
            }
        }
    }

    void dragShape(Session& session, glm::dvec2 point) {
        if (!draggingShape_) {
            // Until it has moved, it may yet be a click.
            if (isClick()) return;
            draggingShape_ = true;
            session.gestures.pointer({PointerPhase::Cancel, 0, point});
            session.graph->select({grip_->node});
        }
        const Viewport& viewport = session.figure.viewport();
        const glm::dvec2 shift =
            viewport.positionFromStage(point) - viewport.positionFromStage(start_);
        session.graph->drag(*grip_, shift * glm::dvec2(viewport.frame));
        session.gestures.pointer({PointerPhase::Move, 0, point});
    }

    void drawTitle(Figure& figure, const ChosenTitle& title, Ui& ui, float room) {
        ImGui::AlignTextToFramePadding();
        ImGui::TextUnformatted(title.place.c_str());
        ImGui::SameLine();
        ImGui::TextColored(ImColor(ink::kValue), "%.40s", title.name.c_str());
        ui.markLastItem("chosen", "", title.name);
        // The banner grows with what is in it, so its own edge cannot say what fits.
        const auto flowTo = [&](const char* label) {
            const float used = ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x;
            if (used + ImGui::CalcTextSize(label).x + 16 < room) ImGui::SameLine(0, 4);
        };
        if (title.canBeGrey) {
            flowTo("Grey");
            if (ui.toggle("Grey", figure.state().grey, "Plain grey in place of the signed map")) {
                figure.apply(ShowGrey{!figure.state().grey});
            }
        }
        if (title.hasRange) {
            const bool locked = figure.state().lockedRange.has_value();
            flowTo("Lock");
            if (ui.toggle("Lock", locked, "Keep the legend's range"))
                figure.apply(LockRange{!locked});
        }
        if (title.hasHistogram) {
            flowTo("Histogram");
            if (ui.toggle("Histogram", showsLevels_, "See the values' spread, and set the range"))
                showsLevels_ = !showsLevels_;
        }
        flowTo("×");
        if (ui.button("×", "Show the result (Escape)")) figure.apply(ChooseSite{});
        if (!title.occurrence.empty())
            ImGui::TextDisabled("%s", withoutBackticks(title.occurrence).c_str());
        drawChannelButtons(figure, ui);
        if (showsLevels_ && title.hasHistogram)
            levels_.draw(figure, ui, std::min(room, kLevelsWidth));
    }

    /// The chosen line's name, a graph's faults, and whatever else the picture does not tell.
    void drawBanner(Session& session, Ui& ui, Box stage) {
        Figure& figure = session.figure;
        const std::optional<ChosenTitle> title = chosenTitle(figure);
        const std::vector<Notice> remarks = notices(figure);
        const std::span<const GraphFault> faults =
            session.graph ? session.graph->code().faults : std::span<const GraphFault>();
        const ToolKind* offer = toolForNonFinite(session);
        if (!title && !offer && remarks.empty() && faults.empty() && !figure.broken()) return;

        ImGui::SetCursorScreenPos(stage.min + ImVec2(10, 10));
        ImGui::PushStyleColor(ImGuiCol_ChildBg, ink::kOverlay);
        ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, 6);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {10, 6});
        ImGui::BeginChild("banner", {0, 0},
                          ImGuiChildFlags_AutoResizeX | ImGuiChildFlags_AutoResizeY |
                              ImGuiChildFlags_AlwaysUseWindowPadding,
                          ImGuiWindowFlags_NoScrollbar);
        ImGui::PopStyleVar(2);
        ImGui::PopStyleColor();
        const float room = std::max(stage.size().x - 40, 80.0F);
        ImGui::PushTextWrapPos(room);
        if (title) drawTitle(figure, *title, ui, room);
        const auto say = [&](const char* kind, ImU32 color, const std::string& text) {
            ImGui::TextColored(ImColor(color), "%s", text.c_str());
            ui.markLastItem(kind, "", text);
        };
        for (const GraphFault& fault : faults.first(std::min<std::size_t>(faults.size(), 4))) {
            say("fault", ink::kError, fault.message);
        }
        const auto& diagnostics = figure.checked().diagnostics;
        const auto error = std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity);
        if (error != diagnostics.end() && error->span.file < figure.checked().files.size()) {
            const SourceFile& file = figure.checked().files[error->span.file];
            say("error", ink::kError,
                std::string(baseName(file.name())) + ":" +
                    std::to_string(file.lineOf(error->span.begin)) + ": " + error->message);
        }
        for (const Notice& notice : remarks) {
            say("notice", ink::kWarning, notice.text);
            if (notice.action == NoticeAction::FullResolution && ui.button("Draw every pixel")) {
                figure.insistOnFullResolution();
            }
            if (notice.action == NoticeAction::LeaveHalf && ui.button("Back to 32 bits"))
                figure.apply(ComputeInHalves{false});
            if (notice.action == NoticeAction::RunAgain && ui.button("Run again"))
                figure.apply(RunAgain{});
            if (notice.action == NoticeAction::BringBackInput && ui.button("Bring it back"))
                figure.apply(BringBackInput{});
        }
        if (offer && ui.toggle(std::string(offer->inBar.label).c_str(), true,
                               std::string(offer->inBar.hint).c_str())) {
            figure.apply(OpenTool{{offer}});
            session.wantedPane = paneTitleOf(*offer);
        }
        ImGui::PopTextWrapPos();
        ImGui::EndChild();
    }

    const PictureTexture* picture_;
    DrawBar draws_;
    PictureTexture overlay_;
    std::uint32_t overlayRevision_ = 0;
    PictureLevels levels_;
    bool showsLevels_ = false;
    bool pressed_ = false;
    glm::dvec2 start_{0, 0};
    glm::dvec2 last_{0, 0};
    std::optional<ShapeGrip> grip_;
    bool draggingShape_ = false;
};

}  // namespace

std::unique_ptr<Pane> makePicturePane(const PictureTexture& picture) {
    return std::make_unique<PicturePane>(picture);
}

}  // namespace fragscope
