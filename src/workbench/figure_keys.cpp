#include "workbench/figure_keys.h"

#include <algorithm>
#include <array>

#include "figure/frame_commands.h"

namespace fragscope {
namespace {

struct FigureKey {
    ImGuiKey key = ImGuiKey_None;
    const char* name = "";  // As `Gestures` has it.
    int code = 0;           // A browser's, if the name does not give it.
};

/// Comma, the full stop and the brackets stay the workbench's.
constexpr auto kFigureKeys = std::to_array<FigureKey>({
    {ImGuiKey_LeftArrow, "Left"},
    {ImGuiKey_RightArrow, "Right"},
    {ImGuiKey_UpArrow, "Up"},
    {ImGuiKey_DownArrow, "Down"},
    {ImGuiKey_Equal, "Plus", 187},
    {ImGuiKey_Minus, "Minus", 189},
    {ImGuiKey_KeypadAdd, "Plus", 107},
    {ImGuiKey_KeypadSubtract, "Minus", 109},
    {ImGuiKey_Space, "Space"},
    {ImGuiKey_Enter, "Enter"},
    {ImGuiKey_Escape, "Escape"},
    {ImGuiKey_Backspace, "Backspace"},
    {ImGuiKey_Insert, "Insert"},
    {ImGuiKey_Delete, "Delete"},
    {ImGuiKey_Home, "Home"},
    {ImGuiKey_End, "End"},
    {ImGuiKey_PageUp, "PageUp"},
    {ImGuiKey_PageDown, "PageDown"},
});

/// Its name is empty if the Figure has no use for it.
FigureKey figureKeyOf(ImGuiKey key) {
    if (key >= ImGuiKey_0 && key <= ImGuiKey_Z) return {key, ImGui::GetKeyName(key)};
    const auto* found = std::ranges::find(kFigureKeys, key, &FigureKey::key);
    return found == kFigureKeys.end() ? FigureKey() : *found;
}

void pressFigureKey(Session& session, const FigureKey& key, ImGuiKeyChord held) {
    const bool control = (held & ImGuiMod_Ctrl) != 0;
    const char* modifier = control ? "Ctrl+" : (held & ImGuiMod_Shift) != 0 ? "Shift+" : "";
    // A chord of the workbench's must not be recorded as the shader's input.
    const bool isChord = control && key.key >= ImGuiKey_0 && key.key <= ImGuiKey_Z;
    const bool onPicture = !isChord && (session.pictureFocused || !session.readsKeyboard());
    const bool used = session.gestures.keyDown(modifier + std::string(key.name), onPicture,
                                               !ImGui::IsKeyPressed(key.key, false), key.code);
    if (!used && !onPicture && key.key == ImGuiKey_Space)
        session.figure.apply(SetPlaying{!session.figure.state().playing});
}

/// Only while it plays: when it is paused they belong to chords, such as those that step back, and
/// new input would replace the record from this frame on.
void feedModifiers(Session& session) {
    const bool feeds = session.pictureFocused && session.figure.state().playing && !keysAreTaken(0);
    for (const auto& [name, held] :
         {std::pair("Shift", ImGui::GetIO().KeyShift), std::pair("Ctrl", ImGui::GetIO().KeyCtrl)}) {
        const bool down = feeds && held;
        if (down != hasKey(session.figure.state().host.keysDown, keyNamed(name).value_or(0)))
            session.figure.apply(FeedKey{name, down});
    }
}

}  // namespace

bool keysAreTaken(ImGuiKeyChord modifiers) {
    // WantTextInput lasts a frame longer than the field, and so covers the key that ended it. No
    // chord with Ctrl ends one, and on a slow machine the next may come in that very frame.
    return (ImGui::GetIO().WantTextInput && (modifiers & ImGuiMod_Ctrl) == 0) ||
           ImGui::IsAnyItemActive() || ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup);
}

bool shaderTakes(const Session& session, ImGuiKeyChord chord) {
    return (chord & ImGuiMod_Mask_) == 0 && session.pictureFocused && session.readsKeyboard() &&
           *figureKeyOf(static_cast<ImGuiKey>(chord)).name != '\0';
}

void giveKeysToFigure(Session& session) {
    const ImGuiIO& io = ImGui::GetIO();
    // A game is played with the keys and the mouse at once.
    const bool taken =
        keysAreTaken(io.KeyMods) && !(session.picturePressed && session.readsKeyboard());
    bool anyDown = io.KeyMods != 0;
    for (int code = ImGuiKey_Tab; code <= ImGuiKey_KeypadEqual; ++code) {
        const FigureKey key = figureKeyOf(static_cast<ImGuiKey>(code));
        if (*key.name == '\0') continue;
        anyDown = anyDown || ImGui::IsKeyDown(key.key);
        if (ImGui::IsKeyReleased(key.key)) session.gestures.keyUp(key.name, key.code);
        if (ImGui::IsKeyPressed(key.key) && !taken) pressFigureKey(session, key, io.KeyMods);
    }
    if (session.readsKeyboard()) feedModifiers(session);
    // When the window loses the focus, Dear ImGui forgets the keys and reports no release.
    if (!anyDown) session.gestures.keyUp("");
}

}  // namespace fragscope
