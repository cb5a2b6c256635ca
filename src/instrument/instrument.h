#pragma once

// Prints a Shader as GLSL ES 3.00 that every driver runs the same way: all highp, variables zeroed,
// indices clamped, loops on a budget, and none of the author's names. In half mode the code does
// its own rounding, so that it does not matter what the driver makes of `mediump`.
//
// The fragment stage has two integer outputs. `fs_words` (location 0) holds four scalars' bits.
// `fs_tag` (location 1) holds PixelFlags in its low kTagFlagBits, and in a trace a number above
// them. Besides the author's uniforms it takes:
//
//   ivec4 fs_place   The target's quad (i, j) poses as the frame's quad at xy + (i, j) × zw.
//   vec2 fs_size     The frame's size.
//   ivec2 fs_loops   The loop budget, and the number 2.
//
// A buffer has one float output in their place, which gets the colour or kExhaustedMark. So has
// the screen, where it gets the colour over the shader's background. That cannot tell of a pixel
// that ran out of loops, so there is no code for it unless all loops together stay within
// kSureIterations. Up to kMostCostWithoutTrial, both take the zw of `fs_place` to be 2, and a
// buffer takes its xy to be 0.
//
// A vertex stage adds `int fs_firstInstance` to `gl_InstanceID`. If it `auditsVertices`, both
// stages take `bool fs_audits`, which puts a point in the middle of the viewport for each vertex
// that runs out of loops, and nothing for any other. A mesh's plain code takes `bool fs_signs`,
// which puts a hash of all that the fragment was given above its flags.
//
// A picture also takes `uint fs_pinCount` and `uvec4 fs_pinSites[], fs_pinIterations[]`.
//
// A trace is a list of GpuTrace::Records. Its target is cut into cells, which are numbered in rows
// that are kTraceRowPixels wide and all pose as the same place. Cell 0 gives the colour, tagged
// with the count of records; cell n gives record fs_firstRecord + n - 1, tagged with its site. It
// takes:
//
//   int fs_firstRecord
//   int fs_cellBits     1 if a cell is a quad. 0 if it is one pixel, which poses as fs_place.xy.
//   bool fs_stopsEarly  Ends a pixel's loops once it has its record.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "draw/inputs.h"

namespace fragscope {

inline constexpr std::uint32_t kTagFlagBits = 4;
inline constexpr int kTraceRowPixels = 64;
/// A slice of a trace is measured in this many expressions, as its pixels differ so much in cost.
inline constexpr double kTraceWorkUnit = 1000;

/// Drivers inline every call. Past these they take minutes to compile a shader, or crash.
inline constexpr std::uint32_t kMaxGpuInlinedNodes = 400'000;
inline constexpr std::uint32_t kMaxGpuChain = 4096;
inline constexpr std::uint32_t kMaxGpuVariableScalars = 16'384;

/// A program whose `worstCost` is higher first draws its frame in miniature: see gpu/pace.h.
inline constexpr double kMostCostWithoutTrial = 781'250;
inline constexpr std::uint32_t kSureIterations = 60'000;
/// What a buffer's pixel gets if it runs out of its loop budget. A half holds each of these.
inline constexpr const char* kExhaustedMark = "vec4(-65472.0, 61472.0, -59424.0, 63456.0)";

/// The vertex stage of a pass that fills its viewport.
inline constexpr const char* kFillingVertex = R"(#version 300 es
void main() {
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0.0, 1.0);
})";

enum class Instrumentation : std::uint8_t { Plain, Picture, Trace, Buffer, Screen };

/// What the code must know of an InputSource.
struct InputFeed {
    bool isSet = false;
    std::uint32_t attribute = 0;  // Among the mesh's,
    std::uint32_t size = 0;       // which has so many numbers. 0 if there is none.

    bool operator==(const InputFeed&) const = default;
};

struct InstrumentRequest {
    Instrumentation kind = Instrumentation::Plain;
    SiteId site = kNoSite;  // These three are for a Picture, which is of the shown stage.
    std::uint32_t firstScalar = 0;
    std::uint32_t pinVectors = 0;  // The length of `fs_pinSites`.

    // `fit` sets the rest.
    bool half = false;
    bool points = false;
    bool opaque = false;  // These three are as in FixedState.
    bool testsDepth = false;
    bool fartherWins = false;
    std::uint32_t loopBudget = 0;
    std::optional<std::uint32_t> instances{};  // As in GpuCode.
    std::vector<InputFeed> feeds{};            // For each of `Shader::stageInputs`.

    bool operator==(const InstrumentRequest&) const = default;
    void fit(const Shader& shader, const Inputs& inputs);
};

struct GpuCode {
    /// One of the author's uniforms: a basic type, a sampler, or an array of either.
    struct Binding {
        std::string name;
        Type type;
        std::uint32_t offset = 0;  // In `Inputs::uniforms`.

        bool operator==(const Binding&) const = default;
    };

    /// Up to four numbers of one of the mesh's attributes.
    struct Attribute {
        std::uint32_t index = 0;
        std::uint32_t firstNumber = 0;

        bool operator==(const Attribute&) const = default;
    };

    std::string refusal;  // Why there is no code, if there is none.
    std::string vertex;
    std::string fragment;
    std::vector<Binding> bindings;
    std::vector<Attribute> attributes;  // By location.
    /// Of the mesh. None for a single quad, which is a strip of four vertices and needs no buffer.
    std::optional<std::uint32_t> instances;
    bool hasDepth = false;  // It needs a depth buffer, where the lesser or the later wins.
    bool writesDepth = false;
    bool auditsVertices = false;  // A vertex may run out of loops.
    double vertexCost = 0;        // As `worstCost`, but always finite.

    // The rest are of the fragment stage.
    bool hasLoops = false;
    bool readsQuad = false;
    /// A bound on the expressions that one pixel evaluates. Infinite unless every loop is counted.
    /// For a trace it is kTraceWorkUnit.
    double worstCost = 0;
    double worstIterations = 0;  // Likewise, of all its loops together.

    bool operator==(const GpuCode&) const = default;
};

/// The request must have been fitted.
[[nodiscard]] GpuCode instrument(const Shader& shader, const InstrumentRequest& request);

}  // namespace fragscope
