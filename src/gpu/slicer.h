#pragma once

#include "draw/raster.h"
#include "gpu/mesh_cache.h"

namespace fragscope {

/// Cuts a draw into slices of the size that a Pace allows. Fewer pixels do not save a vertex's
/// work, so it takes fewer primitives first, and fewer pixels once those vertices cost little.
///
/// Work is counted in pixels, as if each primitive covered half of them: so the quad's is its area,
/// and no overdraw can be much worse than was allowed for.
class Slicer {
public:
    struct Slice {
        Rect rect;
        PrimitiveRange primitives;
    };

    Slicer(const GpuCode& code, std::uint32_t primitives, int width, int height);

    [[nodiscard]] Slice whole() const { return {{0, 0, width_, height_}, {0, primitives_}}; }
    [[nodiscard]] double workOf(const Slice& slice) const;
    /// Whether every slice has all the primitives.
    [[nodiscard]] bool keepsPrimitivesWhole() const { return leastBatch_ >= primitives_; }
    [[nodiscard]] bool isDone() const { return place_.y == height_; }
    [[nodiscard]] float progress() const;

    /// The next, from the bottom up. All the primitives go over one rectangle before another.
    Slice take(double work);
    void takeAll() { place_.y = height_; }

private:
    int width_;
    int height_;
    std::uint32_t primitives_;
    std::uint32_t leastBatch_;
    double primitiveWork_ = 0;  // Of its vertices.
    Rect place_;                // The rectangle in hand, or else where the next starts.
    std::uint32_t nextPrimitive_ = 0;
};

}  // namespace fragscope
