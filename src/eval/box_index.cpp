#include "eval/box_index.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace fragscope::eval {

BoxIndex::BoxIndex(int width, int height, std::uint32_t count) : width_(width), height_(height) {
    boxes_.reserve(count);
    const int side = std::max(width, height);
    for (int shift = 1; grids_.empty() || (1 << grids_.back().shift) < side; ++shift) {
        // Many more cells than boxes would only take time to clear.
        const int columns = (width >> shift) + 1;
        if (columns * ((height >> shift) + 1) <= 4.0 * count + 4)
            grids_.push_back({shift, columns});
    }
}

void BoxIndex::add(const Rect& box) {
    const auto narrow = [](int number) { return static_cast<std::uint16_t>(number); };
    boxes_.push_back(
        {narrow(box.x), narrow(box.y), narrow(box.x + box.width), narrow(box.y + box.height)});
    if (box.width == 0) return;
    Grid* grid = grids_.data();
    while (grid != &grids_.back() && (1 << grid->shift) < std::max(box.width, box.height)) ++grid;
    if (grid->latest.empty())
        grid->latest.resize(grid->columns * ((height_ >> grid->shift) + 1), kNoBox);
    const int cell = (box.y >> grid->shift) * grid->columns + (box.x >> grid->shift);
    boxes_.back().earlier = std::exchange(grid->latest[cell], size() - 1);
}

void BoxIndex::find(const Rect& rect, std::vector<std::uint32_t>& found) const {
    found.clear();
    const int right = std::min(rect.x + rect.width, width_);
    const int top = std::min(rect.y + rect.height, height_);
    for (const Grid& grid : grids_) {
        if (grid.latest.empty()) continue;
        const auto firstCell = [&](int place) { return std::max((place >> grid.shift) - 1, 0); };
        for (int row = firstCell(rect.y); row << grid.shift < top; ++row) {
            for (int column = firstCell(rect.x); column << grid.shift < right; ++column) {
                for (std::uint32_t id = grid.latest[row * grid.columns + column]; id != kNoBox;
                     id = boxes_[id].earlier) {
                    const Box& box = boxes_[id];
                    if (box.left < right && box.right > rect.x && box.bottom < top &&
                        box.top > rect.y) {
                        found.push_back(id);
                    }
                }
            }
        }
    }
    // This is a quarter of the code that std::sort would add to a page's first download.
    std::ranges::make_heap(found, std::greater());
    std::ranges::sort_heap(found, std::greater());
}

}  // namespace fragscope::eval
