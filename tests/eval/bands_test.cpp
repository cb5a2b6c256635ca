#include "eval/bands.h"

#include <map>
#include <set>

#include "eval/fixture.h"
#include "support/same_bits.h"

namespace fragscope {
namespace {

/// Takes every band, and finishes them from the top down.
struct Backwards : eval::BandedJob {
    Backwards(Runnable& run, const FrameRequest& request) : BandedJob(run.inputs, request) {
        std::vector<std::size_t> taken;
        while (const auto band = take()) taken.insert(taken.begin(), *band);
        for (const std::size_t band : taken) {
            const auto job = run.evaluator.startFrame(inputs(), requestFor(band));
            job->advance(kUnlimitedFuel);
            finish(band, eval::resultOf(*job));
        }
    }
    bool advance(std::int64_t /*fuel*/) override { return isDone(); }
};

using Named = std::pair<SiteId, HazardKind>;

std::set<Named> hazardsAt(const Scan& scan, std::size_t pixel) {
    std::set<Named> found;
    for (std::uint32_t set = scan.hazardsByPixel[pixel]; set != 0;
         set = scan.hazardSets[set].rest) {
        const Scan::Hazard& hazard = scan.hazards[scan.hazardSets[set].hazard];
        found.emplace(hazard.site, hazard.kind);
    }
    return found;
}

std::map<Named, std::array<int, 3>> tallyOf(const Scan& scan) {
    std::map<Named, std::array<int, 3>> tally;
    for (const Scan::Hazard& each : scan.hazards)
        tally[{each.site, each.kind}] = {static_cast<int>(each.pixelCount), each.example.x,
                                         each.example.y};
    return tally;
}

TEST(Bands, AScanIsTheSameWhoeverRanEachBand) {
    Runnable run(R"(void main() {
        vec2 p = gl_FragCoord.xy;
        color = vec4(sqrt(p.y - 40.0), 1.0 / (p.x - 3.5), log(70.0 - p.y), fwidth(fract(p.x / 7.0)));
        for (int i = 0; i < int(p.y); i++) color.y += 1.0;
    })");
    run.inputs.height = 101;
    const FrameRequest request{.rect = Rect{1, 3, 20, 97}, .scan = true};
    const auto whole = run.evaluator.startFrame(run.inputs, request);
    whole->advance(kUnlimitedFuel);
    Backwards banded(run, request);
    ASSERT_EQ(banded.bandCount(), 4U);
    ASSERT_TRUE(banded.isDone());
    EXPECT_GE(whole->scan().hazards.size(), 4U);
    EXPECT_EQ(tallyOf(banded.scan()), tallyOf(whole->scan()));
    EXPECT_EQ(banded.scan().operationsBySite, whole->scan().operationsBySite);
    EXPECT_EQ(banded.scan().operationsByPixel, whole->scan().operationsByPixel);
    for (std::size_t at = 0; at < whole->raster().values.size(); ++at) {
        ASSERT_EQ(hazardsAt(banded.scan(), at), hazardsAt(whole->scan(), at)) << at;
        ASSERT_TRUE(
            std::ranges::equal(banded.raster().values[at], whole->raster().values[at], sameBits));
    }
}

TEST(Bands, TheLowestEndlessPixelEndsTheFrame) {
    Runnable run(R"(void main() {
        color = vec4(1);
        while (gl_FragCoord.xy == vec2(4.5, 20.5) || gl_FragCoord.xy == vec2(2.5, 50.5)) color.x++;
    })");
    run.inputs.height = 64;
    run.inputs.operationBudget = 1000;
    Backwards banded(run, {.stopWhenExhausted = true});
    EXPECT_TRUE(banded.isDone());
    EXPECT_EQ(banded.stoppedAt(), (Pixel{4, 20}));
    EXPECT_EQ(banded.raster().flags[banded.raster().indexOf({0, 0})], kCovered);
    EXPECT_EQ(banded.raster().flags[banded.raster().indexOf({0, 40})], 0);
}

}  // namespace
}  // namespace fragscope
