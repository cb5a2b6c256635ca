// Compiled once for each width. Everything here must be inlined into a kernel or be in that width's
// namespace: the linker keeps one copy of any other function, and might keep one that only some
// processors can run.

#include "ops/image_kernel.h"
#include "ops/lane_kernels.h"
#include "ops/op_kernels.h"

namespace fragscope {
inline namespace FRAGSCOPE_WIDTH {

#define FRAGSCOPE_OP_KERNEL(name, operands, result) \
    runKernel<operands, formula##name<Floats>, !isLong(Op::name)>,

extern const KernelSet kKernelSet;
constinit const KernelSet kKernelSet{
    .name = kVectorLanes == 16  ? "avx512"
            : kVectorLanes == 8 ? "avx2"
                                : "basic",
    .vectorLanes = kVectorLanes,
    .ops = {FRAGSCOPE_OPS(FRAGSCOPE_OP_KERNEL)},
    .store = storeRunning,
    .difference = differenceKernel,
    .findTrue = findTrue,
    .hasOdd = hasOdd,
    .charge = chargeLanes,
    .sample = sampleImage,
};

#undef FRAGSCOPE_OP_KERNEL

}  // namespace FRAGSCOPE_WIDTH
}  // namespace fragscope
