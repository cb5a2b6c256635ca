#include "eval/vertex_frame.h"

#include <algorithm>
#include <utility>

namespace fragscope::eval {
inline namespace deferred {
namespace {

/// What was found at each vertex, in a Raster of one row.
struct VertexFindings {
    Raster raster;
    Scan scan{};
};

/// Draws a vertex's value as if it were a varying.
class ValueSpreader final : public FrameObserver {
public:
    ValueSpreader(const Raster& vertices, bool flat) : vertices_(vertices), flat_(flat) {}

    void collect(Tile& tile, std::span<const Piece> pieces, const Lanes& /*lanes*/,
                 Raster& raster) override {
        for (const Piece& piece : pieces) {
            const Shape& shape = tile.shapeOf(piece.shape);
            const auto [a, b, c] = shape.corners().vertices;
            if ((vertices_.flags[a] & vertices_.flags[b] & vertices_.flags[c] & kReached) == 0)
                continue;
            for (std::size_t at = 0; at < 4; ++at) {
                const auto valueAt = [&](std::uint32_t vertex) {
                    return wordOf(vertices_.values[flat_ ? c : vertex][at]);
                };
                const Interpolant varying = shape.varying({valueAt(a), valueAt(b), valueAt(c)});
                forEachLane(piece.lanes, [&](std::uint32_t lane) {
                    const Pixel pixel = tile.pixelOf(lane);
                    raster.flags[raster.indexOf(pixel)] |= kReached;
                    raster.values[raster.indexOf(pixel)][at] =
                        floatOf(varying.at(pixel, shape.origin()));
                });
            }
        }
    }

private:
    const Raster& vertices_;
    bool flat_;
};

/// Gives each pixel the hazards of its corners, and the cost of the dearest.
class HazardSpreader final : public FrameObserver {
public:
    HazardSpreader(const Scan& vertices, Scan& scan, std::size_t pixelCount)
        : vertices_(vertices), scan_(scan) {
        scan.hazardsByPixel.resize(pixelCount);
        scan.operationsByPixel.resize(pixelCount);
        scan.operationsBySite = vertices.operationsBySite;
        for (const Scan::Hazard& hazard : vertices.hazards) {
            scan.hazards.push_back({.kind = hazard.kind,
                                    .site = hazard.site,
                                    .vertexCount = hazard.pixelCount,
                                    .vertex = static_cast<std::uint32_t>(hazard.example.x)});
        }
    }

    void collect(Tile& tile, std::span<const Piece> pieces, const Lanes& lanes,
                 Raster& raster) override {
        FrameObserver::collect(tile, pieces, lanes, raster);
        for (const Piece& piece : pieces) {
            std::vector<std::uint32_t> hazards;
            std::uint32_t operations = 0;
            for (const std::uint32_t vertex : tile.shapeOf(piece.shape).corners().vertices) {
                operations = std::max(operations, vertices_.operationsByPixel[vertex]);
                for (std::uint32_t set = vertices_.hazardsByPixel[vertex]; set != 0;
                     set = vertices_.hazardSets[set].rest) {
                    const std::uint32_t hazard = vertices_.hazardSets[set].hazard;
                    if (std::ranges::count(hazards, hazard) == 0) hazards.push_back(hazard);
                }
            }
            forEachLane(piece.lanes, [&](std::uint32_t lane) {
                const Pixel pixel = tile.pixelOf(lane);
                scan_.operationsByPixel[raster.indexOf(pixel)] = operations;
                for (const std::uint32_t hazard : hazards)
                    sets_.note(scan_, hazard, pixel, raster.indexOf(pixel));
            });
        }
    }

private:
    const Scan& vertices_;
    Scan& scan_;
    HazardSets sets_;
};

class VertexFrameJob final : public FrameJob {
public:
    VertexFrameJob(Stages stages, std::shared_ptr<const Bytecode> vertexCode, const Inputs& inputs,
                   FrameRequest request)
        : stages_(std::move(stages)),
          found_{Raster({0, 0, static_cast<int>(stages_.geometry->vertexCount()), 1})},
          gatherer_(gathererFor(*stages_.shader->vertex, request, found_.scan, found_.raster)),
          batch_(*stages_.shader, std::move(vertexCode), inputs, *gatherer_, 0,
                 stages_.geometry->vertexCount()) {
        const std::optional<Selector> selector = std::exchange(request.selector, std::nullopt);
        request.scan = false;
        pixels_ = makeFrameJob(stages_, inputs, std::move(request));
        if (!selector) return;
        const Type& type = stages_.shader->vertex->sites[selector->site].type;
        flat_ = selector->firstScalar < type.scalarCount() &&
                type.baseAt(selector->firstScalar) != Base::Float;
    }

    bool advance(std::int64_t fuel) override {
        if (!stages_.geometry->prepare(fuel)) return false;
        while (!stages_.geometry->exhaustedVertex() && !batch_.done()) {
            if (fuel <= 0 || !batch_.run(fuel)) return false;
            gatherer_->gather(batch_, batch_.lanes(), found_.raster);
        }
        if (!std::exchange(spreads_, true)) {
            if (flat_) {
                pixels_->observeWith(std::make_unique<ValueSpreader>(found_.raster, *flat_));
            } else {
                pixels_->observeWith(std::make_unique<HazardSpreader>(
                    found_.scan, pixels_->scan(), pixels_->raster().values.size()));
            }
        }
        return pixels_->advance(fuel);
    }

    [[nodiscard]] float progress() const override { return pixels_->progress(); }
    [[nodiscard]] Raster& raster() override { return pixels_->raster(); }
    [[nodiscard]] Scan& scan() override { return pixels_->scan(); }
    [[nodiscard]] std::optional<Pixel> stoppedAt() const override { return pixels_->stoppedAt(); }

private:
    Stages stages_;
    VertexFindings found_;
    std::unique_ptr<Gatherer> gatherer_;
    VertexBatch batch_;
    std::optional<bool> flat_;  // None for a scan.
    bool spreads_ = false;
    std::unique_ptr<TiledJob> pixels_;
};

}  // namespace

[[gnu::noinline]] std::unique_ptr<FrameJob> makeVertexFrameJob(
    const Stages& stages, std::shared_ptr<const Bytecode> vertexCode, const Inputs& inputs,
    FrameRequest request) {
    return std::make_unique<VertexFrameJob>(stages, std::move(vertexCode), inputs,
                                            std::move(request));
}

}  // namespace deferred
}  // namespace fragscope::eval
