#include "eval/frame_observers.h"

#include <algorithm>
#include <utility>

namespace fragscope::eval {

void FrameObserver::collect(Tile& tile, std::span<const Piece> /*pieces*/, const Lanes& lanes,
                            Raster& raster) {
    tile.copyColors(lanes, raster);
}

std::unique_ptr<Gatherer> gathererFor(const Program& program, const FrameRequest& request,
                                      Scan& scan, const Raster& raster) {
    if (request.selector) return std::make_unique<Capture>(program, *request.selector);
    if (request.scan) return std::make_unique<Scanner>(program, scan, raster.values.size());
    return nullptr;
}

Capture::Capture(const Program& program, Selector selector)
    : selector_(std::move(selector)), stack_(program) {
    const Type& type = program.sites[selector_.site].type;
    for (std::uint32_t scalar = selector_.firstScalar;
         scalar < type.scalarCount() && bases_.size() < 4; ++scalar) {
        bases_.push_back(type.baseAt(scalar));
    }
}

void Capture::value(SiteId /*site*/, const TileValue& value, const Lanes& lanes) {
    for (const Pin& pin : selector_.pins) {
        const auto entry = std::ranges::find(stack_.entries(), pin.site, &CallStack::Entry::site);
        if (entry == stack_.entries().end() || entry->iteration != pin.iteration) return;
    }
    forEachLane(lanes, [&](std::uint32_t lane) {
        Captured& captured = lanes_[lane];
        if (captured.path != 0 && captured.path != stack_.path()) return;
        captured.path = stack_.path();
        for (std::uint32_t at = 0; at < bases_.size(); ++at)
            captured.words[at] = value.at(selector_.firstScalar + at, lane);
    });
}

void Capture::gather(const LaneLayout& layout, const Lanes& lanes, Raster& raster) {
    forEachLane(lanes, [&](std::uint32_t lane) {
        const Captured captured = std::exchange(lanes_[lane], {});
        if (captured.path == 0) return;
        const std::size_t index = raster.indexOf(layout.pixelOf(lane));
        raster.flags[index] |= kReached;
        for (std::size_t at = 0; at < bases_.size(); ++at) {
            raster.values[index][at] = static_cast<float>(numberOf(bases_[at], captured.words[at]));
        }
    });
}

Scanner::Scanner(const Program& program, Scan& scan, std::size_t pixelCount) : scan_(scan) {
    scan.hazardsByPixel.resize(pixelCount);
    scan.operationsByPixel.resize(pixelCount);
    scan.operationsBySite.resize(program.sites.size());
    for (const Site& site : program.sites) costs_.push_back(operationCost(site));
}

void Scanner::hazard(SiteId site, HazardKind kind, const Lanes& lanes) {
    const std::uint32_t index = sets_.indexOf(scan_, kind, site);
    hazardLanes_.resize(scan_.hazards.size());
    hazardLanes_[index] = joined(hazardLanes_[index], lanes);
}

void Scanner::ran(std::span<const SiteId> sites, const Lanes& lanes) {
    std::uint64_t count = 0;
    for (const std::uint16_t bits : lanes) count += std::popcount(bits);
    for (const SiteId site : sites) scan_.operationsBySite[site] += count * costs_[site];
}

void Scanner::collect(Tile& tile, std::span<const Piece> pieces, const Lanes& lanes,
                      Raster& raster) {
    FrameObserver::collect(tile, pieces, lanes, raster);
    gather(tile, lanes, raster);
}

void Scanner::gather(const LaneLayout& layout, const Lanes& lanes, Raster& raster) {
    forEachLane(lanes, [&](std::uint32_t lane) {
        scan_.operationsByPixel[raster.indexOf(layout.pixelOf(lane))] =
            layout.machine().operations(lane);
    });
    for (std::uint32_t index = 0; index < hazardLanes_.size(); ++index) {
        forEachLane(std::exchange(hazardLanes_[index], {}), [&](std::uint32_t lane) {
            sets_.note(scan_, index, layout.pixelOf(lane), raster.indexOf(layout.pixelOf(lane)));
        });
    }
}

}  // namespace fragscope::eval
