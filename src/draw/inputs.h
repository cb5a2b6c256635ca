#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "draw/clock.h"
#include "draw/fixed_state.h"
#include "draw/mesh.h"
#include "draw/raster.h"
#include "draw/texture.h"
#include "program/shader.h"

namespace fragscope {

/// Where drivers may differ. Beside a driver, the CPU is given that driver's.
struct DriverTraits {
    bool coarseDerivatives = false;  // One value for a whole 2×2 quad, from its bottom left.
    int subpixelBits = 8;  // Vertices snap to this grid to decide which pixels they cover.
    bool interpolatesSnapped = false;  // And to interpolate, which llvmpipe does without it.
    int largestPoint = 1023;           // In pixels. Many drivers go this far, or farther.

    bool operator==(const DriverTraits&) const = default;
};

/// A sampler that reads a buffer or the keyboard, whose image comes with each frame.
struct LiveRead {
    std::uint32_t texture = 0;  // In `Inputs::textures`.
    std::string image;

    bool operator==(const LiveRead&) const = default;
};

/// Values in place of uniforms' own, by the names that `setUniform` takes.
using UniformValues = std::map<std::string, std::vector<double>>;

/// Everything that a draw of one Shader depends on, for the CPU and the GPU alike.
struct Inputs {
    int width = 512;
    int height = 512;
    std::vector<Word> uniforms;  // Laid out by `Shader::uniforms`.
    /// The offsets of the variables that a capture has no value for. They read 0, and show nothing.
    std::vector<std::uint32_t> unknownUniforms;
    std::vector<Texture> textures;  // A sampler's word in `uniforms` is its index here.
    std::vector<LiveRead> liveReads;
    std::shared_ptr<const Mesh> mesh = quadMesh();  // Never null.
    FixedState fixed{};
    DrawChoice draw{};
    int corner = 0;       // Of the probed pixel's primitive: whose run a shown vertex stage gives.
    int frameNumber = 0;  // These two are set only where there is a timeline.
    int face = 0;
    DriverTraits driver;
    bool half = false;  // Compute `mediump` and `lowp` in binary16: see program/half.h.
    std::uint32_t operationBudget = 20'000'000;  // For one pixel, on the CPU.
    std::uint32_t loopBudget = 60'000;  // For one pixel, on the GPU. llvmpipe stops at 65,535.

    bool operator==(const Inputs&) const = default;
    [[nodiscard]] Rect frame() const { return {0, 0, width, height}; }
    /// Empty unless that texture is a buffer or the keyboard.
    [[nodiscard]] std::string_view liveImageOf(std::uint32_t texture) const;
};

/// What `iFrame` and `iTimeDelta` read.
struct FrameTiming {
    int number = 0;
    double seconds = 0;

    bool operator==(const FrameTiming&) const = default;
};

inline constexpr double kFramesPerSecond = 60;

/// Frames are sixtieths of a second however quickly they are drawn, so that one moment gives the
/// same values on every machine.
[[nodiscard]] FrameTiming frameAt(double time);

/// What the host feeds to `time`, `mouse`, `iFrame` and the like.
struct HostState {
    double time = 0;
    std::optional<FrameTiming> frame;   // In place of `frameAt(time)`, as a stored state may have.
    std::array<float, 2> mouse{};       // In pixels: where the drag is, or ended.
    std::array<float, 2> mouseStart{};  // Where it began.
    bool mouseDown = false;
    bool mouseJustPressed = false;
    std::string keysDown;  // Their codes, in order: see timeline/keys.h.
    Date date{};

    void setTime(double seconds) {
        time = seconds;
        frame.reset();
    }
    [[nodiscard]] FrameTiming timing() const { return frame.value_or(frameAt(time)); }
};

/// Each uniform at its `@default`, and each sampler with its options. Of the images it makes
/// only `noise` and `checker`, where they need no fitting.
[[nodiscard]] Inputs defaultInputs(const Shader& shader);
/// What a sampler's annotation names: a built-in image, or the path of a file beside the text that
/// declares it. Empty for none.
[[nodiscard]] std::string annotatedImage(const Shader& shader, const Uniform& sampler);
/// How an image of this name is read until options say otherwise.
[[nodiscard]] Sampling usualSampling(std::string_view image);
/// Whether `Sampling::vflip` counts for this live image, as it does for WGSL's reads of a buffer.
[[nodiscard]] bool turnsBuffer(const Uniform& sampler, std::string_view image);
/// Applies that element's `Uniform::ways`, if it has any.
void fitToElement(const Uniform& sampler, std::uint32_t element, Sampling& sampling);
/// Turns the image as the sampler's host would, unless `sampling` says which way up it is.
void fitToHost(const Uniform& sampler, std::string_view image, Sampling& sampling);
[[nodiscard]] Sampling annotatedSampling(const Uniform& sampler);
/// Writes the host-fed uniforms from `host`, the frame's size and the textures, and then those of
/// `values` that suit the shader.
void feedHostInputs(const Shader& shader, const HostState& host, Inputs& inputs,
                    const UniformValues& values = {});
/// Sets what `findSettable` finds, or one element of an array (`weights[2]`). Returns what is
/// wrong, if anything.
[[nodiscard]] std::optional<std::string> setUniform(const Shader& shader, std::string_view name,
                                                    std::span<const double> values, Inputs& inputs);

}  // namespace fragscope
