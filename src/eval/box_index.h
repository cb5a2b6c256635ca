#pragma once

#include <cstdint>
#include <vector>

#include "draw/raster.h"

namespace fragscope::eval {

/// Finds which of many rectangles in a frame meet another, in a time that does not depend on how
/// many are elsewhere. It is a stack of grids, each with cells twice as wide as the last. A
/// rectangle is kept in the first whose cells are as large as it is, by its bottom left corner.
class BoxIndex {
public:
    BoxIndex() = default;
    /// `count` is how many will be added.
    BoxIndex(int width, int height, std::uint32_t count);

    /// They are numbered from 0, empty ones too.
    void add(const Rect& box);
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(boxes_.size()); }
    /// The highest number first.
    void find(const Rect& rect, std::vector<std::uint32_t>& found) const;

private:
    static constexpr std::uint32_t kNoBox = UINT32_MAX;

    struct Box {
        std::uint16_t left = 0;
        std::uint16_t bottom = 0;
        std::uint16_t right = 0;
        std::uint16_t top = 0;
        std::uint32_t earlier = kNoBox;  // In its cell.
    };
    struct Grid {
        int shift = 0;  // From pixels to cells.
        int columns = 0;
        std::vector<std::uint32_t> latest{};  // By cell. Empty until it has a box.
    };

    int width_ = 0;
    int height_ = 0;
    std::vector<Box> boxes_;
    std::vector<Grid> grids_;
};

}  // namespace fragscope::eval
