#include "workbench/commands.h"

#include <array>
#include <string>
#include <utility>

#include "figure/frame_commands.h"
#include "figure/picture_choice.h"
#include "workbench/figure_keys.h"

namespace fragscope {
namespace {

struct Command {
    const char* menu;
    const char* label;
    ImGuiKeyChord chord;
    bool (*possible)(const Session&);
    void (*run)(Session&);
    const char* button = nullptr;  // Its label among its menu's buttons.
    ImGuiKeyChord otherChord = 0;
};

bool hasShader(const Session& session) { return session.figure.shader() != nullptr; }
bool canStep(const Session& session) { return session.debugger.canStep(); }
bool hasSelection(const Session& session) {
    return session.graph && !session.graph->selection().empty();
}

bool hasNodes(const Session& session) {
    return session.graph && !session.graph->graph().nodes.empty();
}
bool hasOneSelected(const Session& session) {
    return session.graph && session.graph->selection().size() == 1;
}

template <int kDirection>
void chooseNextNode(Session& session) {
    session.chooseNode(session.graph->nextNode(kDirection));
    session.wantedPane = "Graph";
}

void takeOrPlugWire(Session& session) {
    session.graph->takeOrPlugWire();
    if (session.graph->looseWire()) session.status = "N chooses a node, and W plugs the wire in.";
}

void typeParams(Session& session) {
    session.wantedPane = "Node";
    session.typesParams = true;
}

template <StepKind kKind, bool kBackwards>
void takeStep(Session& session) {
    session.debugger.step(kKind, kBackwards);
}

void selectEveryNode(Session& session) {
    std::set<NodeId> ids;
    for (const auto& [id, node] : session.graph->graph().nodes) ids.insert(id);
    session.graph->select(std::move(ids));
}

void fitFrameToPane(Session& session) {
    session.figure.keepHostShape(false);
    session.figure.apply(FixSize{});
}

/// After the last comes the whole picture again.
void showNextChannel(Session& session) {
    Figure& figure = session.figure;
    const int next = shownChannel(*figure.outline(), figure.state()).value_or(-1) + 1;
    if (figure.apply(ShowChannel{next})) figure.apply(ShowChannel{});
}

bool remembers(const Session& session) { return session.figure.simulation() != nullptr; }
bool hasPasses(const Session& session) { return session.figure.checkedPasses().size() > 1; }
bool hasEarlierFrame(const Session& session) {
    return remembers(session) &&
           session.figure.state().host.timing().number > session.figure.simulation()->firstFrame();
}

constexpr int kShift = ImGuiMod_Shift;
constexpr int kCtrl = ImGuiMod_Ctrl;

// clang-format off
constexpr std::array kCommands{
    Command{"Graph", "Undo", kCtrl | ImGuiKey_Z,
            [](const Session& s) { return s.graph && s.graph->canUndo(); }, [](Session& s) { s.graph->undo(); }},
    Command{"Graph", "Redo", kCtrl | kShift | ImGuiKey_Z,
            [](const Session& s) { return s.graph && s.graph->canRedo(); }, [](Session& s) { s.graph->redo(); },
            nullptr, kCtrl | ImGuiKey_Y},
    Command{"Graph", "The next node", ImGuiKey_N, hasNodes, chooseNextNode<1>},
    Command{"Graph", "The node before", kShift | ImGuiKey_N, hasNodes, chooseNextNode<-1>},
    Command{"Graph", "Type its parameters", ImGuiKey_P, hasOneSelected, typeParams},
    Command{"Graph", "Make it the output", ImGuiKey_O, hasOneSelected,
            [](Session& s) { s.graph->makeOutput(*s.graph->selection().begin()); }},
    Command{"Graph", "Take up or plug in a wire", ImGuiKey_W, hasOneSelected, takeOrPlugWire},
    Command{"Graph", "Plug in or unwire input a", ImGuiKey_1, hasOneSelected, [](Session& s) { s.graph->plugOrUnwire(0); }},
    Command{"Graph", "Plug in or unwire input b", ImGuiKey_2, hasOneSelected, [](Session& s) { s.graph->plugOrUnwire(1); }},
    Command{"Graph", "Let the wire go", ImGuiKey_Escape,
            [](const Session& s) { return s.graph && s.graph->looseWire(); }, [](Session& s) { s.graph->dropLooseWire(); }},
    Command{"Graph", "Select all", kCtrl | ImGuiKey_A,
            [](const Session& s) { return s.graph.has_value(); }, selectEveryNode},
    Command{"Graph", "Duplicate", kCtrl | ImGuiKey_D, hasSelection, [](Session& s) { s.graph->duplicateSelection(); }},
    Command{"Graph", "Delete", ImGuiKey_Delete, hasSelection, [](Session& s) { s.graph->removeSelection(); },
            nullptr, ImGuiKey_Backspace},

    Command{"View", "Close-up of the pixel", ImGuiKey_F2, hasShader, [](Session& s) { s.toggleCloseUp(); }},
    Command{"View", "Picture of the next line", ImGuiKey_PageDown, hasShader, [](Session& s) { s.chooseNextLine(1); }},
    Command{"View", "Picture of the line before", ImGuiKey_PageUp, hasShader, [](Session& s) { s.chooseNextLine(-1); }},
    Command{"View", "Next channel alone", ImGuiKey_F3, hasShader, showNextChannel},
    Command{"View", "Go to the name under the pointer", kCtrl | ImGuiKey_B,
            [](const Session& s) { return s.pointedByte.has_value(); }, [](Session& s) { s.goToPointedName(); }},
    Command{"View", "Go back", kCtrl | kShift | ImGuiKey_B,
            [](const Session& s) { return !s.trail.empty(); }, [](Session& s) { s.goBack(); }},
    Command{"View", "Undo pan and zoom", ImGuiKey_Home, hasShader, [](Session& s) { s.figure.apply(ResetCamera{}); }},
    Command{"View", "Fit the frame to the pane", 0,
            [](const Session& s) { return s.figure.state().size || s.figure.hostAspect(); }, fitFrameToPane},
    Command{"View", "Drag as the shader's mouse", kCtrl | ImGuiKey_M,
            [](const Session& s) { return s.figure.usesMouse(); },
            [](Session& s) { s.toggleMouseFeed(); }},
    Command{"View", "16-bit mediump, as on phones", 0, hasShader,
            [](Session& s) { s.figure.apply(ComputeInHalves{!s.figure.state().half}); }},
    Command{"View", "Reset", 0, hasShader, [](Session& s) { s.reset(); }},

    Command{"Frames", "Restart", 0, remembers, [](Session& s) { s.figure.apply(Restart{}); }, "Restart"},
    Command{"Frames", "The frame before", ImGuiKey_Comma, hasEarlierFrame, [](Session& s) { s.stepFrame(-1); }, "←"},
    Command{"Frames", "The next frame", ImGuiKey_Period, remembers, [](Session& s) { s.stepFrame(1); }, "→"},
    Command{"Frames", "Run them again", 0, remembers, [](Session& s) { s.figure.apply(RunAgain{}); }},
    Command{"Frames", "The pass before", kShift | ImGuiKey_Comma, hasPasses, [](Session& s) { s.showNextPass(-1); }},
    Command{"Frames", "The next pass", kShift | ImGuiKey_Period, hasPasses, [](Session& s) { s.showNextPass(1); }},
    Command{"Frames", "Keep Image's picture", 0, [](const Session& s) { return s.canKeepImage(); },
            [](Session& s) { s.figure.apply(KeepImageOnShow{!s.figure.state().keepsImage}); }},

    Command{"Step", "Back out", kShift | ImGuiKey_F9, canStep, takeStep<StepKind::Out, true>, "← Out"},
    Command{"Step", "Back over", kShift | ImGuiKey_F8, canStep, takeStep<StepKind::Over, true>, "← Over"},
    Command{"Step", "Back into", kShift | ImGuiKey_F7, canStep, takeStep<StepKind::Into, true>, "← Into"},
    Command{"Step", "Step into", ImGuiKey_F7, canStep, takeStep<StepKind::Into, false>, "Into →"},
    Command{"Step", "Step over", ImGuiKey_F8, canStep, takeStep<StepKind::Over, false>, "Over →"},
    Command{"Step", "Step out", ImGuiKey_F9, canStep, takeStep<StepKind::Out, false>, "Out →"},
    Command{"Step", "Run to the line under the pointer", ImGuiKey_F4,
            [](const Session& s) { return canStep(s) && s.pointedLine; }, [](Session& s) { s.runTo(*s.pointedLine); }},
    Command{"Step", "Stop stepping", ImGuiKey_F6,
            [](const Session& s) { return s.debugger.stepping(); }, [](Session& s) { s.debugger.stop(); }, "Stop"},
};

/// What the panes, the Figure and the hosts handle themselves.
constexpr std::array<std::array<const char*, 3>, 24> kOtherShortcuts{{
    {"Graph", "Add a node", "A, right click"},
    {"Graph", "Show a node's field", "Click"},
    {"Graph", "Make a node the output", "Double click"},
    {"Graph", "Select several", "Shift+click, Shift+drag"},
    {"Graph", "Pan, zoom", "Drag, wheel"},
    {"Graph", "Bring all into view", "F"},
    {"Graph", "Save, export", "Ctrl+S, Ctrl+E"},
    {"View", "Picture of a line", "Click it"},
    {"View", "Picture of an expression", "Ctrl+click it"},
    {"View", "Show the result, unpin", "Escape"},
    {"View", "Pin the pixel", "Click, Enter"},
    {"View", "Move the probe", "Arrows, Shift+arrows"},
    {"View", "Pan and zoom", "Drag, wheel, + and −"},
    {"View", "Magnify the pixels", "Ctrl+wheel"},
    {"View", "Pan the magnified pixels", "Right drag"},
    {"View", "Play or pause", "Space"},
    {"View", "Go to a definition", "Right click its line"},
    {"View", "Resize the picture", "[ and ]"},
    {"View", "Resize the values", "Shift+[ and Shift+]"},
    {"View", "Open a file", "Ctrl+O"},
    {"View", "This list", "F1"},
    {"Step", "Run to a line", "Click its number"},
    {"Step", "Ask why, or run to a line", "Right click it"},
    {"Step", "Copy a local exactly", "Click its value"},
}};
// clang-format on

constexpr std::array<const char*, 4> kMenus{"Graph", "View", "Step", "Frames"};

std::string chordText(ImGuiKeyChord chord) {
    if (chord == 0) return "";
    return std::string((chord & kCtrl) != 0 ? "Ctrl+" : "") +
           ((chord & kShift) != 0 ? "Shift+" : "") +
           ImGui::GetKeyName(static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_));
}

}  // namespace

bool chordPressed(ImGuiKeyChord chord) {
    const auto key = static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_);
    return chord != 0 && ImGui::IsKeyPressed(key) && !keysAreTaken(chord) &&
           ImGui::GetIO().KeyMods == (chord & ImGuiMod_Mask_);
}

bool fileChordPressed(ImGuiKey key, const Ui& ui) {
    const bool typingNumber = ui.numbers.typing().has_value();
    return ImGui::IsKeyPressed(key) && (typingNumber || !keysAreTaken(kCtrl)) &&
           ImGui::GetIO().KeyMods == kCtrl;
}

void takeKeys(Session& session) {
    for (const Command& command : kCommands) {
        const bool pressed = chordPressed(command.chord) || chordPressed(command.otherChord);
        if (pressed && !shaderTakes(session, command.chord) && command.possible(session))
            command.run(session);
    }
    giveKeysToFigure(session);
}

void drawCommandMenus(Session& session, Ui& ui) {
    for (const char* title : kMenus) {
        const std::string_view menu = title;
        if ((menu == "Graph" && !session.graph) || (menu == "Frames" && !remembers(session)))
            continue;
        if (!ui.beginMenu(title)) continue;
        for (const Command& command : kCommands) {
            if (command.menu == menu && ui.menuItem(command.label, chordText(command.chord).c_str(),
                                                    command.possible(session))) {
                command.run(session);
            }
        }
        ImGui::EndMenu();
    }
}

void drawCommandButtons(std::string_view menu, Session& session, Ui& ui) {
    bool first = true;
    for (const Command& command : kCommands) {
        if (!command.button || command.menu != menu) continue;
        if (!std::exchange(first, false)) {
            ImGui::SameLine(0,
                            command.chord == ImGuiKey_F7 || command.chord == ImGuiKey_F6 ? 10 : 3);
            if (ImGui::GetContentRegionAvail().x < 60) ImGui::NewLine();
        }
        const std::string tip =
            command.label + (command.chord == 0 ? "" : " (" + chordText(command.chord) + ")");
        if (ui.button(command.button, tip.c_str(), command.possible(session))) command.run(session);
    }
}

void drawSelectionActions(GraphSession& graph, const std::function<bool(const char*)>& offer) {
    const std::set<NodeId>& selection = graph.selection();
    if (selection.size() == 1 && graph.graph().output != *selection.begin() &&
        offer("Make it the output")) {
        graph.makeOutput(*selection.begin());
    }
    if (offer("Duplicate")) graph.duplicateSelection();
    if (offer("Delete")) graph.removeSelection();
}

void drawShortcutList(Ui& ui) {
    const int columns = ImGui::GetContentRegionAvail().x > 900 ? 3 : 1;
    if (!ImGui::BeginTable("menus", columns, ImGuiTableFlags_SizingStretchSame)) return;
    for (const char* title : kMenus) {
        const std::string_view menu = title;
        // The last two are short, and share a column.
        if (menu != kMenus.back()) ImGui::TableNextColumn();
        ImGui::SeparatorText(title);
        const auto row = [&](const char* label, const std::string& keys) {
            const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - 12;
            ImGui::TextUnformatted(label);
            ui.markLastItem("shortcut", label, keys);
            ImGui::SameLine();
            ImGui::SetCursorPosX(right - ImGui::CalcTextSize(keys.c_str()).x);
            ImGui::TextColored(ImColor(ink::kValue), "%s", keys.c_str());
        };
        for (const Command& command : kCommands) {
            if (command.menu != menu || command.chord == 0) continue;
            row(command.label, chordText(command.chord) + (command.otherChord == 0 ? "" : ", ") +
                                   chordText(command.otherChord));
        }
        for (const auto& [section, label, keys] : kOtherShortcuts) {
            if (section == menu) row(label, keys);
        }
    }
    ImGui::EndTable();
}

}  // namespace fragscope
