#pragma once

// How to describe a host: a program or a site that runs shaders, and supplies what they leave out.
// src/hosts has one description for each.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "program/type.h"

namespace fragscope {
inline namespace deferred {
struct HostClues;   // hosts/clues.h
struct HostSupply;  // hosts/supply.h
}  // namespace deferred

/// What a host feeds to a uniform.
enum class HostInput : std::uint8_t {
    None,
    Resolution,
    Time,
    Mouse,
    MouseDrag,  // The mouse, and then where its button went down.
    TimeDelta,
    Frame,
    FrameRate,
    Date,
    SampleRate,
    ChannelTime,
    ChannelResolution,
    DepthRange,
    ImageResolution,
    CubeFace,
    MouseShare,    // The mouse, from 0 to 1 across the frame.
    MouseFromTop,  // In pixels from the top left.
    FrameCount,    // The frame's number, counted from 1.
    PixelSize,     // One over the resolution.
    Viewport,      // Two zeros, and then the resolution.
    // The matrices of a flat camera, whose unit is a pixel and whose origin is the frame's middle.
    ClipFromPixels,
    PixelsFromClip,
    // From here on they are fed only to a shader that draws a mesh.
    ModelMatrix,
    ViewMatrix,
    ProjectionMatrix,
    ModelViewMatrix,
    ViewProjectionMatrix,
    ModelViewProjectionMatrix,
    InverseViewMatrix,
    InverseProjectionMatrix,
    InverseViewProjectionMatrix,
    NormalMatrix,    // Into view space.
    CameraPosition,  // In the world.
};

[[nodiscard]] constexpr bool isOfCamera(HostInput input) { return input >= HostInput::ModelMatrix; }

[[nodiscard]] constexpr bool holdsProjection(HostInput input) {
    return input == HostInput::ProjectionMatrix || input == HostInput::ViewProjectionMatrix ||
           input == HostInput::ModelViewProjectionMatrix;
}

/// A name that a host feeds, and its usual type.
struct HostUniform {
    std::string_view name;
    HostInput input = HostInput::None;
    Base base = Base::Float;
    std::uint8_t rows = 1;
    std::uint8_t arraySize = 0;
    std::string_view formerName{};  // What old shaders call it, which no longer works.
    bool yields = false;            // One with a `@default` or a `@range` is the author's own.
    std::uint8_t columns = 1;
};

/// The one that an input is worked out from, which may be itself.
[[nodiscard]] constexpr HostInput sourceOf(HostInput input) {
    return input == HostInput::MouseShare || input == HostInput::MouseFromTop ? HostInput::Mouse
           : input == HostInput::FrameCount                                   ? HostInput::Frame
                                                                              : input;
}

constexpr HostUniform yielding(std::string_view name, HostInput input, std::uint8_t rows = 1) {
    return {.name = name, .input = input, .rows = rows, .yields = true};
}

constexpr HostUniform cameraMatrix(std::string_view name, HostInput input, std::uint8_t side = 4) {
    return {.name = name, .input = input, .rows = side, .yields = true, .columns = side};
}

struct HostMacro {
    const char* name = nullptr;
    const char* value = nullptr;
};

/// The GLSL ES 3.00 that a host puts around code that has no `main`. Such code need not declare the
/// host's uniforms and channels.
struct HostWrapper {
    std::string_view entry;       // The function that the author writes in place of `main`.
    std::string_view signature;   // Its heading, for a message.
    std::string_view colorPlace;  // Where it leaves the colour, for a message.
    /// The file of `Sources`, if there is one by this name, that is read before the author's code.
    std::string_view sharedFile;
    std::span<const HostMacro> macros;
    std::string_view prelude;  // Goes above the uniforms.
    /// Goes below the author's code. The first statement of its `main` declares the variable that
    /// `entry` leaves the colour in.
    std::string_view main;
    bool ignoresAlpha = false;
    double aspect = 0;  // Its picture's width over its height. Zero if that may be anything.
};

/// How sure a host is that a shader was written for it.
enum class Likeness : std::uint8_t {
    None,
    Possible,  // It is taken for the host's only if that makes it run, and it did not without.
    Certain,   // Its errors are reported as the host's too.
};

struct ShaderHost {
    std::string_view name;
    std::string_view key;  // Its name in `#pragma fragscope host`.
    /// Fed to the host's own shaders, if they declare them. Those of a host in `familiarHosts`
    /// are fed to any shader, and those of the camera to any that draws a mesh.
    std::span<const HostUniform> uniforms{};
    /// The samplers that `#pragma fragscope channel N` gives an image.
    std::span<const std::string_view> channels{};
    /// A uniform that is named as a sampler with this ending holds the size of its image.
    std::string_view sizeEnding{};
    /// These two are functions of the `deferred` namespace, and either may be null. Shadertoy has
    /// neither: its wrapper's entry point tells its code, and that must work from the first
    /// download.
    Likeness (*recognise)(const HostClues&) = nullptr;
    void (*supply)(const HostClues&, HostSupply&) = nullptr;
    const HostWrapper* wrapper = nullptr;  // Null if the author writes `main`, or its body.
    /// The same host, with the wrappers that it has for a buffer's pass and for a cube map's.
    const ShaderHost* forBuffer = nullptr;
    const ShaderHost* forCube = nullptr;
};

}  // namespace fragscope
