#pragma once

// The machine's program. Registers are rows that hold one scalar for every lane of a tile.
//
// There are no branches per lane. A lane that leaves the current path is *parked* at a label, and
// the label's Resume brings it back. When no lane is left running, the machine goes straight to
// the next label that may hold some.

#include <cstdint>
#include <memory>
#include <vector>

#include "ops/kernels.h"
#include "program/hazard.h"
#include "program/program.h"

namespace fragscope::eval {

/// What the bytecode tells its Observer. It is decided when lowering, so that a plain frame pays
/// nothing for it.
enum class Watch : std::uint8_t {
    Nothing,
    OneSite,     // That site's values, and calls and loops.
    Lines,       // The same for every site that is listed beside the code: see `Trace::omitted`.
    Hazards,     // And each stretch of code that runs, for costs.
    Everything,  // Every site's values, calls, loops and hazards.
};

/// Whether it is for a Trace, which is of one quad.
constexpr bool isTraced(Watch watch) { return watch == Watch::Lines || watch == Watch::Everything; }
/// Whether the Observer hears of calls and iterations.
constexpr bool watchesFrames(Watch watch) { return watch == Watch::OneSite || isTraced(watch); }

/// Whether `mediump` and `lowp` are computed in binary16: see program/half.h.
enum class Halving : std::uint8_t { Off, On, UpToLimit };

/// All that a stage's bytecode depends on. The *limit*, which is the first word of `constantTable`,
/// keeps a trial to the sites below it without compiling again.
struct Variant {
    Watch watch = Watch::Nothing;
    Halving halving = Halving::Off;
    bool mendsJumps = false;  // Up to the limit: see `mendJumps`.
    SiteId site = kNoSite;    // For Watch::OneSite.
    bool adopts = false;      // At the `recordedSites`. It needs Watch::Everything.

    bool operator==(const Variant&) const = default;
};

/// The comments say what `target` and `detail` hold. A slot is one scalar of a variable.
enum class Code : std::uint8_t {
    // These give a value.
    Apply,        // Runs `op`.
    Constant,     // target: its bits.
    Uniform,      // target: a word of the table, which is the uniforms and then constant arrays.
    GatherTable,  // target: the word that operand 0 counts from.
    TextureSize,  // detail: the Axis.
    Derivative,   // target: its site. detail: the Axis, perhaps with kForLevel.
    Divergent,    // Whether that derivative lacks a neighbour. detail: the same.
    Lead,         // Operand 0 in the quad's first running lane; with detail 1, the first unlike it.
    TexelsCrossed,  // Operand 0, marked for `mendJumps`, which replaces it. target: its site.
    Adopt,          // Operand 0, or what the Observer has in its place. target: the site.
    Load,           // target: a slot. Becomes a Copy, or nothing.
    Gather,         // target: the slot that operand 0 counts from.

    // These write slots, in running lanes only.
    Store,    // target: a slot.
    Scatter,  // Stores operand 1 where a Gather would read.
    Extend,   // Leaves the next read's z and reference, for which it has no room, in its slots.
    Sample,   // target: the first of four slots. detail: three offsets, plus 8, in a byte each,
              // perhaps with kExtended or kAcrossQuad, and a Gather from kGatherShift up.
    Fetch,    // Likewise, for one whole texel.

    // These call the Observer.
    Enter,         // target: the site of a call or a loop.
    Observe,       // target: a site. Its value is the list.
    ObserveSlots,  // The same, with the value in `listSize` slots from `detail`.
    Check,         // target: a site. detail: an index into `checks`.

    // These end a stretch of straight code, and charge its cost to the running lanes.
    Park,       // target: a label. detail: a Parking.
    Resume,     // target: a label. detail: whether it leaves what an Enter entered.
    Discard,    // detail: whether the lanes run on, as their neighbours' helpers.
    LoopStart,  // target: its LoopBack.
    LoopBack,   // target: its LoopStart.
    Call,       // target: a routine.
    Return,
};

/// A derivative that picks a mipmap level. Drivers take it coarse. In divergent flow GLSL
/// leaves it undefined, and drivers take what the idle neighbours would have computed from their
/// own variables. Kernels compute that anyway, and it is the same in every run of the pixel if:
///  - slots start each tile at zero;
///  - what works lane by lane takes in the idle lanes of each running quad;
///  - the Watch changes neither where lanes park nor which loads a store answers.
inline constexpr std::uint32_t kForLevel = 2;

/// An Extend comes just before this read.
inline constexpr std::uint32_t kExtended = 1U << 24U;
inline constexpr std::uint32_t kAcrossQuad = 1U << 25U;  // As `TextureRead::readsQuad`.
inline constexpr std::uint32_t kGatherShift = 26;

enum Parking : std::uint8_t { kParkAll, kParkIfTrue, kParkIfFalse };

constexpr bool givesValue(Code code) { return code <= Code::Gather; }
constexpr bool endsStretch(Code code) { return code >= Code::Park; }

/// A Check's list is a condition for each kind, the floats of the result, and those of the
/// operands.
struct HazardCheck {
    std::vector<HazardKind> kinds;  // In their enum's order.
    std::uint32_t resultCount = 0;
};

struct Instruction {
    Kernel kernel = nullptr;  // For Apply and Store.
    Rows rows;
    Code code = Code::Apply;
    std::uint8_t channels = 0;  // Of a texture read: a bit for each that is used.
    std::uint16_t length = 1;   // A fused kernel also does the instructions that follow it.
    std::uint32_t target = 0;   // Slots have become rows, and routines and loops instructions.
    std::uint32_t detail = 0;
    std::uint32_t idleJump = 0;  // Where to go if no lane is left running.
    std::uint32_t cost = 0;
    /// In `lists`: rows, or, at the end of a stretch, its sites if the Watch is Hazards.
    std::uint32_t listStart = 0;
    std::uint32_t listSize = 0;
};

inline constexpr std::uint32_t kNoRow = UINT32_MAX;

struct Bytecode {
    /// From 0, the prologue: all work that is the same for every pixel, done once for a frame.
    std::vector<Instruction> instructions;
    std::uint32_t entry = 0;
    std::shared_ptr<const void> fusedCode;  // What the fused kernels are in.
    std::vector<std::uint32_t> lists;
    std::vector<HazardCheck> checks;
    std::vector<Word> constantTable;
    std::uint32_t labelCount = 0;
    Watch watch = Watch::Nothing;
    std::vector<std::uint8_t> omitted;  // As in a Trace.
    bool readsQuad = false;
    bool readsIdleLanes = false;  // See kForLevel.

    std::uint32_t blockCount = 1;    // In a tile: a power of two.
    std::uint32_t uniformWords = 0;  // The uniform rows come first.
    std::uint32_t rowWords = 0;      // From one varying row to the next.
    std::uint32_t slotRows = 0;      // They are the first varying rows.
    std::uint32_t registerWords = 0;
    /// By `Variable::id`: the first row of an Input or an Output, or kNoRow if it is never used.
    std::vector<std::uint32_t> variableRows;
};

}  // namespace fragscope::eval
