#pragma once

// One frame of a page, as web/capture recorded it. docs/capture-reference.md has the file.

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "capture/blending.h"
#include "draw/fixed_state.h"
#include "draw/mesh.h"
#include "draw/texture.h"
#include "program/limits.h"

namespace fragscope {
inline namespace deferred {

/// Bytes inside a Capture. Their length has been checked against what they stand for.
using CapturedBytes = std::span<const std::uint8_t>;

/// One picture that can be drawn into.
struct CapturedTarget {
    static constexpr std::uint32_t kCanvas = 0;
    static constexpr std::uint32_t kCanvasDepth = 1;

    std::uint32_t object = kCanvas;  // Or any other number, for a texture or a renderbuffer.
    int level = 0;
    int layer = 0;
    int width = 1;
    int height = 1;
    TexelFormat format = TexelFormat::Byte;
    bool isMultisampled = false;
    std::string name{};  // "the canvas", "target 2, level 1"

    [[nodiscard]] Rect whole() const { return {0, 0, width, height}; }
    [[nodiscard]] Rect shownPart() const {
        return intersectionOf(whole(), {0, 0, kMaxFrameSide, kMaxFrameSide});
    }
};

/// A texture as some draw read it.
struct CapturedImage {
    struct Level {
        std::array<int, 3> size{};
        CapturedBytes texels;
    };

    std::uint32_t object = 0;
    int baseLevel = 0;
    SamplerShape shape = SamplerShape::Flat;
    TexelFormat format = TexelFormat::Byte;
    std::vector<Level> levels{};
    bool hasLargeIntegers = false;  // Some that no float holds.
};

struct CapturedMesh {
    struct Attribute {
        std::string name;
        std::uint32_t size = 1;
        bool perInstance = false;
        CapturedBytes floats;
    };

    Primitive primitive = Primitive::Triangles;
    std::uint32_t vertexCount = 0;
    std::uint32_t instanceCount = 1;
    CapturedBytes indices;
    std::vector<Attribute> attributes{};

    [[nodiscard]] std::uint64_t primitiveCount() const {
        return std::uint64_t{instanceCount} *
               (indices.size() / sizeof(Word) / cornersOf(primitive));
    }
};

struct CapturedSampler {
    std::optional<std::size_t> image;  // None if the page read (0, 0, 0, 1).
    Sampling sampling;
    std::string empty{};  // Why it did, worded to follow the sampler's name.
};

/// What the page's GPU did with a draw at one pixel. A discarded fragment counts as none.
enum class Fate : std::uint8_t { Untouched, Hidden, Written };

struct CapturedDraw {
    std::size_t step = 0;
    std::string file;        // Its fragment shader, in `Sources`.
    std::size_t target = 0;  // The first that gets an output, or else its depth.
    Rect box;                // Of the next three. It holds all that the draw reached.
    CapturedBytes fates;
    CapturedBytes before;  // These two are the target's pixels, and either may be empty.
    CapturedBytes after;
    std::array<int, 4> bits{};  // Of each channel in the target, or 0 if it is not written.
    std::uint8_t masked = 0;    // A bit for each that the target has and the draw leaves alone.
    /// For each of its step's targets, the location of the output that goes there, or -1 for depth.
    std::vector<int> outputs;
    std::optional<std::size_t> mesh;
    std::map<std::string, CapturedBytes> uniforms;  // By WebGL's names, as doubles.
    std::map<std::string, CapturedSampler> samplers;
    FixedState fixed;
    bool drawsNothing = false;  // It culls both faces.
    bool testsDepth = false;
    bool hidesNearer = false;
    bool testsStencil = false;
    std::optional<Blending> blending;
    std::vector<std::string> gaps;  // What could not be captured, each as a sentence.

    [[nodiscard]] Fate fateAt(Pixel pixel) const;
    [[nodiscard]] bool writesColor() const { return bits != std::array<int, 4>{}; }
    /// Whether `after` holds what a run gives as its colour.
    [[nodiscard]] bool showsColor() const { return writesColor() && outputs[0] == 0; }
};

/// Something that changed some pictures.
struct CapturedStep {
    enum class Kind : std::uint8_t { Draw, Clear, Upload, Copy };

    Kind kind = Kind::Draw;
    std::vector<std::size_t> targets{};
    Rect box{};
    int draw = 0;                  // Its number.
    std::optional<Texel> color{};  // Of a Clear.
    std::size_t source = 0;        // These three are of a Copy. A negative side mirrors it.
    Rect from{};
    Rect to{};
};

/// It never changes once it is read. Use it from one thread, since it keeps what it unpacks.
class Capture {
public:
    explicit Capture(std::string bytes) : bytes_(std::move(bytes)) {}
    Capture(const Capture&) = delete;
    Capture& operator=(const Capture&) = delete;

    std::vector<CapturedTarget> targets;
    std::vector<CapturedImage> images;
    std::vector<CapturedMesh> meshes;
    std::vector<CapturedStep> steps;
    std::vector<CapturedDraw> draws;  // There is at least one.

    [[nodiscard]] std::string_view bytes() const { return bytes_; }
    [[nodiscard]] int drawCount() const { return static_cast<int>(draws.size()); }
    /// Draws are numbered from 1.
    [[nodiscard]] const CapturedDraw& draw(int number) const { return draws.at(number - 1); }
    [[nodiscard]] const CapturedTarget& targetOf(int number) const {
        return targets[draw(number).target];
    }
    /// Of `CapturedDraw::before` or `after`. None outside the box, and if it has no such pixels.
    [[nodiscard]] std::optional<Texel> pixelOf(const CapturedDraw& draw, CapturedBytes pixels,
                                               Pixel pixel) const;

    /// Each gives the same object every time, so that the GPU keeps its copy.
    [[nodiscard]] std::shared_ptr<const TextureImage> unpackImage(std::size_t index) const;
    [[nodiscard]] std::shared_ptr<const Mesh> unpackMesh(std::size_t index) const;
    /// Null unless `unpackImage` gave it.
    [[nodiscard]] const CapturedImage* imageBehind(const TextureImage* unpacked) const;

private:
    std::string bytes_;
    mutable std::map<std::size_t, std::shared_ptr<const TextureImage>> unpackedImages_;
    mutable std::map<std::size_t, std::shared_ptr<const Mesh>> unpackedMeshes_;
};

/// In a capture, halves have their 16 bits.
[[nodiscard]] std::size_t capturedTexelSize(TexelFormat format);

}  // namespace deferred
}  // namespace fragscope
