#include "ops/kernels.h"

#include <cstdlib>
#include <string_view>
#ifdef FRAGSCOPE_X86_64
#include <iostream>
#endif

#include "ops/simd.h"

namespace fragscope {

// Each is kernel_set.cpp, compiled for that width.
inline namespace lanes4 {
extern const KernelSet kKernelSet;
}
namespace lanes8 {
extern const KernelSet kKernelSet;
}
namespace lanes16 {
extern const KernelSet kKernelSet;
}

std::vector<const KernelSet*> availableKernels() {
    std::vector sets{&lanes4::kKernelSet};
#ifdef FRAGSCOPE_X86_64
    const auto processor = xsimd::available_architectures();
    if (processor.avx2) sets.push_back(&lanes8::kKernelSet);
    if (processor.avx512dq) sets.push_back(&lanes16::kKernelSet);
#endif
    return sets;
}

const KernelSet& kernels() {
#ifdef FRAGSCOPE_X86_64
    static const KernelSet* const chosen = [] {
        const std::vector<const KernelSet*> sets = availableKernels();
        const char* named = std::getenv("FRAGSCOPE_SIMD");
        if (named == nullptr) return sets.back();
        for (const KernelSet* set : sets) {
            if (std::string_view(named) == set->name) return set;
        }
        std::cerr << "warning: FRAGSCOPE_SIMD names no kernels that this processor has, so "
                  << sets.back()->name << " is used\n";
        return sets.back();
    }();
    return *chosen;
#else
    return lanes4::kKernelSet;
#endif
}

Word applyOp(Op op, std::array<Word, 4> operands) {
    alignas(kBlockBytes) std::array<Word, 4 * kBlockLanes> registers{};
    Rows rows;
    for (std::uint32_t index = 0; index < 4; ++index) {
        rows.operands[index] = index * kBlockLanes;
        registers[rows.operands[index]] = operands[index];
    }
    static constexpr Running kOneLane{{1}, 1};
    lanes4::kKernelSet.ops[static_cast<std::size_t>(op)](registers.data(), rows, kOneLane);
    return registers[0];
}

}  // namespace fragscope
