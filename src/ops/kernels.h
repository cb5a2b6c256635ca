#pragma once

// What the evaluator does to every pixel. Kernels are compiled for each width of SIMD vector, and
// the widest that the processor has is used. All give the same bits.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "ops/op.h"
#include "ops/wrap.h"

namespace fragscope {

/// Kernels work on blocks of four 2×2 quads.
inline constexpr std::uint32_t kBlockLanes = 16;
/// In a tile. Half as many is slower, and twice as many no quicker.
inline constexpr std::uint32_t kMaxBlocks = 32;
/// What registers are aligned to, in bytes.
inline constexpr std::size_t kBlockBytes = kBlockLanes * sizeof(Word);

/// A set of a tile's lanes: for each block, a bit for each lane.
using Lanes = std::array<std::uint16_t, kMaxBlocks>;

/// The lanes that are running. A kernel may also compute the other lanes of their blocks.
struct Running {
    Lanes lanes{};
    std::uint32_t blockCount = 0;
    std::array<std::uint32_t, kMaxBlocks> offsets{};  // Of those blocks, within a varying row.

    [[nodiscard]] std::span<const std::uint32_t> blocks() const {
        return {offsets.data(), blockCount};
    }
    [[nodiscard]] std::uint32_t bitsAt(std::uint32_t block) const {
        return lanes[block / kBlockLanes];
    }
};

/// Where an operation reads and writes, in words from the start of the registers. A varying row
/// holds one block after another. A uniform row is a single block, which serves for them all.
struct Rows {
    std::uint32_t result = 0;
    std::array<std::uint32_t, 4> operands{};
    std::array<std::int8_t, 4> varies{};  // -1 for a varying row and 0 for a uniform one.

    /// `block` is the block's offset within a varying row.
    [[nodiscard]] std::uint32_t operandAt(std::size_t index, std::uint32_t block) const {
        return operands[index] + (block & static_cast<std::uint32_t>(std::int32_t{varies[index]}));
    }
};

using Kernel = void (*)(Word* registers, const Rows& rows, const Running& running);

/// All four lanes of each quad that has one of a block's `bits`.
constexpr std::uint32_t wholeQuadsOf(std::uint32_t bits) {
    return ((bits | bits >> 1U | bits >> 2U | bits >> 3U) & 0x1111U) * 15;
}

/// Which two lanes of its quad a lane's derivative is the difference of.
struct Stencil {
    bool isAlongY = false;
    bool isCoarse = false;        // All four take the bottom row, or the left column.
    bool takesIdleLanes = false;  // If not, the derivative is zero unless both are running.

    /// The lanes of a block whose two are both among `bits`.
    [[nodiscard]] constexpr std::uint32_t lanesWithBoth(std::uint32_t bits) const {
        const std::uint32_t pairs = bits & bits >> (isAlongY ? 2U : 1U);
        if (isCoarse) return (pairs & 0x1111U) * 15;
        return isAlongY ? (pairs & 0x3333U) * 5 : (pairs & 0x5555U) * 3;
    }
};

/// An image, and how one instruction reads it. The operands are a sampler, u, v and the level,
/// and the result is the first of four rows, one for each channel. Until it is written, that row
/// holds any third coordinate.
struct ImageRead {
    enum class Shape : std::uint8_t { Flat, Volume, Cube };

    struct Level {
        const std::uint8_t* texels = nullptr;  // Four bytes each, or four floats.
        int width = 0;
        int height = 0;
        int depth = 1;
    };

    std::span<const Level> levels;  // Those that it may read.
    Shape shape = Shape::Flat;
    bool holdsFloats = false;
    bool blends = false;
    bool upsideDown = false;
    std::array<Wrap, 3> wrap{};
    std::array<int, 3> offset{};
    std::uint32_t channels = 0;  // A bit for each that is wanted.
    std::uint32_t rowWords = 0;  // From one channel's row to the next.
};

struct KernelSet {
    const char* name;
    std::uint32_t vectorLanes;
    std::array<Kernel, kOpCount> ops;
    /// Copies operand 0 to the result, in running lanes only.
    Kernel store;
    void (*difference)(Word* registers, const Rows& rows, const Running& running, Stencil stencil);
    /// Sets the running blocks of `found` to their running lanes in which operand 0 is `wanted`.
    /// Returns whether there are any.
    bool (*findTrue)(const Word* registers, const Rows& rows, const Running& running, bool wanted,
                     Lanes& found);
    /// Whether a varying row holds a NaN, an infinity or true in some running lane.
    bool (*hasOdd)(const Word* row, const Running& running);
    /// Adds `cost` to the count of each running lane that is not `spared`.
    void (*charge)(Word* counts, const Running& running, const Lanes& spared, Word cost);
    /// Gives what `eval::sampleTexture` gives, in every quad that has a running lane, and takes
    /// those lanes out of `unread`. It leaves alone the ones that read across a cube's edge.
    void (*sample)(Word* registers, const Rows& rows, const Running& running, const ImageRead& read,
                   Lanes& unread);
};

/// Those that this processor can run, from the narrowest.
[[nodiscard]] std::vector<const KernelSet*> availableKernels();
/// The widest of them, or the one that the environment variable `FRAGSCOPE_SIMD` names.
[[nodiscard]] const KernelSet& kernels();

}  // namespace fragscope
