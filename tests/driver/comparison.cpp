#include "driver/comparison.h"

#include "support/exact_driver.h"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace fragscope {
namespace {

std::string describePixel(const Raster& raster, Pixel pixel) {
    std::ostringstream text;
    text.precision(9);
    for (const float value : raster.values[raster.indexOf(pixel)]) text << value << ' ';
    text << "flags " << int{raster.flags[raster.indexOf(pixel)]};
    return text.str();
}

std::string describeRecord(const Shader& shader, const GpuTrace::Record& record) {
    const Site& site = shader.fragment->sites[record.site];
    std::ostringstream text;
    text.precision(9);
    text << "line " << shader.files[site.span.file].lineOf(site.span.begin) << " site "
         << record.site;
    for (const Word word : record.words) text << ' ' << numberOf(site.type.base, word);
    return text.str();
}

}  // namespace

bool Tolerance::admits(double expected, double actual) const {
    if (std::isnan(expected)) return std::isnan(actual);
    if (std::isinf(expected)) return expected == actual;
    return std::abs(expected - actual) <= std::max(absolute, relative * std::abs(expected));
}

Mismatch compareRasters(const Raster& expected, const Raster& actual, Tolerance tolerance,
                        std::optional<Rect> within) {
    const Rect rect = within.value_or(actual.rect);
    const bool flagged = std::ranges::any_of(actual.flags, [](std::uint8_t f) { return f != 0; });
    Mismatch mismatch;
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
        for (int x = rect.x; x < rect.x + rect.width; ++x) {
            const std::size_t one = expected.indexOf({x, y});
            const std::size_t other = actual.indexOf({x, y});
            bool same = !flagged || expected.flags[one] == actual.flags[other];
            for (std::size_t i = 0; i < 4; ++i) {
                same = same && tolerance.admits(expected.values[one][i], actual.values[other][i]);
            }
            if (same || mismatch.pixels++ > 0) continue;
            mismatch.first = "at " + std::to_string(x) + "," + std::to_string(y) + ": " +
                             describePixel(expected, {x, y}) + " against " +
                             describePixel(actual, {x, y});
        }
    }
    return mismatch;
}

std::string compareTraces(const Shader& shader, const Trace& cpu, const GpuTrace& gpu,
                          Tolerance tolerance) {
    const std::uint32_t lane = laneInQuad(cpu.pixel);
    const std::vector<GpuTrace::Record> expected =
        asGpuTrace(*shader.fragment, cpu).records.at(lane);
    const std::vector<GpuTrace::Record>& actual = gpu.records.at(lane);
    for (std::size_t at = 0; at < std::min(expected.size(), actual.size()); ++at) {
        const GpuTrace::Record& one = expected[at];
        const GpuTrace::Record& other = actual[at];
        const bool isFloat = shader.fragment->sites[one.site].type.base == Base::Float;
        const auto same = [&](Word first, Word second) {
            return isFloat ? tolerance.admits(floatOf(first), floatOf(second)) : first == second;
        };
        if (one.site == other.site && std::ranges::equal(one.words, other.words, same)) continue;
        return "record " + std::to_string(at) + ": CPU " + describeRecord(shader, one) + ", GPU " +
               describeRecord(shader, other);
    }
    if (gpu.complete ? expected.size() == actual.size() : expected.size() > actual.size())
        return {};
    return "the CPU has " + std::to_string(expected.size()) + " records and the GPU " +
           std::to_string(actual.size());
}

}  // namespace fragscope
