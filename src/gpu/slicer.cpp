#include "gpu/slicer.h"

#include <algorithm>

#include "gpu/pace.h"

namespace fragscope {
namespace {

/// In expressions: a hundredth of what a slice may safely take.
constexpr double kSlightVertexWork = 2e6;
/// What it takes a software driver to fetch, clip and set up a primitive, likewise.
constexpr double kPrimitiveOverhead = 300;
constexpr double kCoveredShare = 0.5;

/// The even length nearest below `wanted`, but no sliver and no more than `room`.
int sliceSide(double wanted, int room) {
    if (wanted >= room) return room;
    return std::min(std::max(static_cast<int>(wanted) & ~1, Pace::kMinSliceSide), room);
}

std::uint32_t batchOf(double wanted, std::uint32_t least, std::uint32_t most) {
    return static_cast<std::uint32_t>(std::min<double>(std::max<double>(wanted, least), most));
}

}  // namespace

Slicer::Slicer(const GpuCode& code, std::uint32_t primitives, int width, int height)
    : width_(width), height_(height), primitives_(primitives), leastBatch_(primitives) {
    if (!code.instances) return;
    const double cost = 3 * code.vertexCost + kPrimitiveOverhead;
    leastBatch_ = batchOf(kSlightVertexWork / cost, 1, primitives);
    primitiveWork_ = cost / std::max(code.worstCost, 1.0);
}

double Slicer::workOf(const Slice& slice) const {
    return slice.primitives.count *
           (kCoveredShare * slice.rect.width * slice.rect.height + primitiveWork_);
}

float Slicer::progress() const {
    const double inHand = 1.0 * place_.width * nextPrimitive_ / std::max(primitives_, 1U);
    return static_cast<float>((1.0 * place_.y * width_ + (place_.x + inHand) * place_.height) /
                              (1.0 * width_ * height_));
}

Slicer::Slice Slicer::take(double work) {
    if (nextPrimitive_ == 0) {
        const double pixels = work / (kCoveredShare * leastBatch_);
        if (place_.x == 0) place_.height = sliceSide(pixels / width_, height_ - place_.y);
        place_.width = sliceSide(pixels / place_.height, width_ - place_.x);
    }
    const Slice slice{place_,
                      {nextPrimitive_, batchOf(work / workOf({place_, {0, 1}}), leastBatch_,
                                               primitives_ - nextPrimitive_)}};
    nextPrimitive_ += slice.primitives.count;
    if (nextPrimitive_ < primitives_) return slice;
    nextPrimitive_ = 0;
    place_.x += place_.width;
    if (place_.x == width_) place_ = {0, place_.y + place_.height};
    return slice;
}

}  // namespace fragscope
