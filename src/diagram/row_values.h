#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "diagram/probed_run.h"
#include "draw/deadline.h"

namespace fragscope {

/// One number of a variable: `dist`, `color.r` or `march.p.x`.
struct Component {
    std::string variable;
    int index = 0;
};

/// None if the text is anything else.
[[nodiscard]] std::optional<Component> componentNamed(const Outline& outline,
                                                      const std::string& text);

/// A Component at every pixel of the probed row. It is kept while the pointer stays in that row.
class RowValues {
public:
    explicit RowValues(Component component) : component_(std::move(component)) {}

    /// Returns whether `at` is of this run's row.
    bool advance(const ProbedRun& run, Deadline deadline);
    /// NaN where the pixel has no such value.
    [[nodiscard]] double at(int x) const;

private:
    Component component_;
    Inputs inputs_;
    std::optional<Selector> selector_;
    int row_ = 0;
    std::unique_ptr<FrameJob> job_;
    Raster raster_;
};

}  // namespace fragscope
