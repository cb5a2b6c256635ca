#pragma once

// Turns a run of kernels into one, as x86-64 machine code that keeps their values in the
// processor's registers. It gives the same bits as they do, and saves most of their trips to
// memory.

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "ops/kernels.h"

namespace fragscope::fusion {

/// One call of a kernel.
struct Operation {
    std::optional<Op> op;  // None for `KernelSet::store`.
    Rows rows;             // The result's is a varying row.
    /// The index of the last Operation that reads the result. It is past the end if anything else
    /// may.
    std::size_t lastReader = SIZE_MAX;
};

/// One kernel, which does the `count` Operations from `first`.
struct Fused {
    std::size_t first = 0;
    std::size_t count = 0;
    Kernel kernel = nullptr;  // It takes no notice of its Rows.
};

struct FusedCode {
    std::vector<Fused> kernels;
    std::shared_ptr<const void> memory;  // Where they are.
};

/// Fuses what it can of each unbroken run of `operations`. That is nothing unless `kernels` are for
/// AVX2 or AVX-512, and the system lets a program run code that it has written.
[[nodiscard]] FusedCode fuse(std::span<const std::optional<Operation>> operations,
                             const KernelSet& kernels);

}  // namespace fragscope::fusion
