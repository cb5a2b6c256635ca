#pragma once

#include "eval/geometry.h"
#include "eval/machine.h"

namespace fragscope::eval {

/// One shader's bytecode for both stages.
struct Stages {
    std::shared_ptr<const Shader> shader;
    std::shared_ptr<const Bytecode> fragment;
    std::shared_ptr<const Bytecode> vertex;
};

/// Lays a Machine's lanes over the pixels of a frame, and gives them their inputs.
class Tile {
public:
    Tile(const Stages& stages, const Inputs& inputs, Observer& observer);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] const Geometry& geometry() const { return geometry_; }
    [[nodiscard]] Machine& machine() { return machine_; }

    /// The bottom left pixel, whose coordinates are even.
    void moveTo(Pixel origin) { origin_ = origin; }
    [[nodiscard]] Pixel pixelOf(std::uint32_t lane) const {
        return {origin_.x + laneX_[lane], origin_.y + laneY_[lane]};
    }

    /// Those whose pixels are in `rect`.
    [[nodiscard]] Lanes lanesIn(const Rect& rect) const;
    /// Starts the machine on those of the `wanted` lanes that the triangle covers, and returns
    /// them.
    Lanes startLanes(const Lanes& wanted, int triangle);
    Lanes start(const Rect& wanted, int triangle) { return startLanes(lanesIn(wanted), triangle); }
    [[nodiscard]] std::vector<Word> inputAt(const Variable& input, int triangle, Pixel pixel) const;

    /// These are for after the machine has run.
    [[nodiscard]] std::uint8_t flagsOf(std::uint32_t lane) const;
    [[nodiscard]] std::array<float, 4> colorOf(std::uint32_t lane) const;
    void copyFlags(const Lanes& lanes, Raster& raster) const;
    void copyColors(const Lanes& lanes, Raster& raster) const;

private:
    /// One scalar of an Input, on each triangle.
    struct Feed {
        Word* row = nullptr;
        std::array<Interpolant, 2> interpolants;
    };

    [[nodiscard]] Lanes coveredLanes(Lanes lanes, int triangle) const;
    [[nodiscard]] Lanes plainQuadsOf(const Lanes& lanes) const;
    void feedInputs(const Lanes& lanes, int triangle);

    std::shared_ptr<const Shader> shader_;
    Geometry geometry_;
    Machine machine_;
    int width_ = 4;
    int height_ = 4;
    Pixel origin_;
    Lanes allLanes_{};
    alignas(16) std::array<std::int32_t, kMaxBlocks * kBlockLanes> laneX_{};
    alignas(16) std::array<std::int32_t, kMaxBlocks * kBlockLanes> laneY_{};
    std::vector<Feed> feeds_;
    int fedTriangle_ = Geometry::kUncovered;  // Whose constant inputs the rows hold.
    std::array<const Word*, 4> colorRows_{};
    Base colorBase_ = Base::Float;
};

}  // namespace fragscope::eval
