#pragma once

// A pass is a shader that draws once a frame. All but the last, Image, draw into a buffer, which
// any pass can read by naming it as its image.

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "program/shader.h"

namespace fragscope {

inline constexpr std::string_view kImagePass = "Image";
/// Image's vertex stage is shown as a pass is, but draws nothing of its own. Readers count
/// corners from 1, so `Vertex 2` is its run for `Inputs::corner` 1.
inline constexpr std::string_view kVertexPass = "Vertex";
inline constexpr std::string_view kCubePass = "Cube A";
/// Shadertoy's, in the order in which they run.
inline constexpr std::array<std::string_view, 5> kTabPasses{"Buffer A", "Buffer B", "Buffer C",
                                                            "Buffer D", kCubePass};
inline constexpr int kCubeSide = 1024;
/// The cube pass's wrapper declares it. Faces are in OpenGL's order: +x, -x, +y, -y, +z, -z.
inline constexpr std::string_view kCubeFaceUniform = "webgl_face";
inline constexpr std::array<std::string_view, 6> kFaceNames{"+x", "-x", "+y", "-y", "+z", "-z"};

/// glslViewer runs a file once more for each macro like `BUFFER_0` that it tests, and the sampler
/// with the same number, `u_buffer0`, reads the result.
struct MacroPassKind {
    std::string_view macro;
    std::string_view sampler;
};
/// In the order in which they run.
inline constexpr std::array kMacroPassKinds{MacroPassKind{"BUFFER_", "u_buffer"},
                                            MacroPassKind{"DOUBLE_BUFFER_", "u_doubleBuffer"}};

/// twigl's: Image's own text, with its alpha kept. Every pass, and Image too, reads what it drew in
/// the frame before.
inline constexpr std::string_view kBackbufferPass = "Backbuffer";

inline constexpr std::string_view kKeyboardImage = "keyboard";

/// The number that follows `prefix`, if that is all there is to `name`.
[[nodiscard]] std::optional<int> numberAfter(std::string_view prefix, std::string_view name);
/// Where a pass of this name comes in a frame, lowest first. None if no buffer can have that name.
[[nodiscard]] std::optional<int> rankOfPass(std::string_view name);
[[nodiscard]] bool isMacroPass(std::string_view name);
/// Whether an image of this name is a buffer or the keyboard, which are no files and may change
/// with every frame.
[[nodiscard]] bool isLiveImage(std::string_view name);
/// The one type of sampler that can read such an image.
[[nodiscard]] Type samplerTypeFor(std::string_view liveImage);

/// What settings call a sampler of this shader: `Buffer A:iChannel0`. Image's have their bare
/// names, which they share with glslViewer's passes, since those are the same text.
[[nodiscard]] std::string samplerKey(const Shader& shader, const std::string& sampler);

struct CheckedPass {
    std::string name;
    Checked checked;
    /// Its picture has the frame's size times `scale`, unless it has a `size` of its own.
    std::optional<std::array<int, 2>> size{};
    double scale = 1;
};

/// In the order in which they run, so Image is the last.
using CheckedPasses = std::vector<CheckedPass>;

/// What is to be said of all the passes, each thing once. The files and the shader are those of
/// `passes[first]`, and the others' files follow. It has no shader unless every pass has.
[[nodiscard]] Checked mergePasses(const CheckedPasses& passes, std::size_t first);

}  // namespace fragscope
