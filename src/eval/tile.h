#pragma once

#include <span>

#include "eval/geometry.h"
#include "eval/lane_layout.h"

namespace fragscope::eval {

/// What a job runs.
struct Stages {
    std::shared_ptr<const Shader> shader;
    std::shared_ptr<const Bytecode> fragment;
    std::shared_ptr<Geometry> geometry{};
    /// Watches nothing. Null unless running it may decide which shape wins a pixel.
    std::shared_ptr<const Bytecode> referee{};
    /// Watches Everything. Null unless `fragment` is for a Trace.
    std::shared_ptr<const Bytecode> tracedVertex{};
};

/// Some lanes of a tile, and the shape that they are to be run for.
struct Piece {
    std::uint32_t shape = 0;
    Lanes lanes{};
};

/// Lays a Machine's lanes over the pixels of a frame, and gives them their inputs. The Geometry
/// must be prepared before anything is asked about shapes.
class Tile : public LaneLayout {
public:
    Tile(const Stages& stages, const Inputs& inputs, Observer& observer);

    [[nodiscard]] Rect rect() const { return {origin_.x, origin_.y, width_, height_}; }
    [[nodiscard]] const Geometry& geometry() const { return *geometry_; }

    /// The bottom left pixel, whose coordinates are even.
    void moveTo(Pixel origin) { origin_ = origin; }

    /// Those whose pixels are in `rect`.
    [[nodiscard]] Lanes lanesIn(const Rect& rect) const;
    /// It lasts until another shape is asked about.
    [[nodiscard]] const Shape& shapeOf(std::uint32_t shape) { return known(shape).shape; }
    /// Those of `lanes` that the shape covers.
    [[nodiscard]] Lanes coveredLanes(Lanes lanes, std::uint32_t shape);
    /// Starts the machine, and returns its lanes. No two pieces may share a quad, since a helper
    /// lane extrapolates its own shape.
    Lanes start(std::span<const Piece> pieces);
    [[nodiscard]] std::vector<Word> inputAt(const Variable& input, std::uint32_t shape,
                                            Pixel pixel);

    /// These are for after the machine has run.
    [[nodiscard]] std::uint8_t flagsOf(std::uint32_t lane) const;
    [[nodiscard]] std::array<float, 4> colorOf(std::uint32_t lane) const;
    void copyFlags(const Lanes& lanes, Raster& raster) const;
    void copyColors(const Lanes& lanes, Raster& raster) const;

private:
    /// One scalar of an Input.
    struct Feed {
        const Variable* input = nullptr;
        std::uint32_t scalar = 0;
        Word* row = nullptr;               // Null if the shader never reads it.
        const Variable* output = nullptr;  // These two are as in InputSource.
        std::optional<Word> value{};
        std::optional<Word> held{};  // In every lane of the row.
    };
    struct KnownShape {
        std::uint32_t id = UINT32_MAX;
        Shape shape{};
        std::vector<Interpolant> interpolants{};  // For each Feed that has a row, once it is run.
    };

    KnownShape& known(std::uint32_t shape);
    [[nodiscard]] Interpolant interpolantOf(const Feed& feed, const Shape& shape) const;
    [[nodiscard]] Lanes plainQuadsOf(const Lanes& lanes) const;
    void feedInputs(const Piece& piece, bool isAlone);

    std::shared_ptr<const Shader> shader_;
    std::shared_ptr<const Geometry> geometry_;
    int width_ = 4;
    int height_ = 4;
    Lanes allLanes_{};
    std::vector<Feed> feeds_;  // Those that have a row come first.
    std::size_t rowCount_ = 0;
    std::vector<KnownShape> known_;  // Each is in the place that its number gives.
    std::array<const Word*, 4> colorRows_{};
    Base colorBase_ = Base::Float;
};

}  // namespace fragscope::eval
