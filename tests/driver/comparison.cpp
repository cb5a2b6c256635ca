#include "driver/comparison.h"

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

std::string describeStep(const Shader& shader, const GpuTrace::Step& step) {
    const Site& site = shader.fragment->sites[step.site];
    std::ostringstream text;
    text.precision(9);
    text << "line " << shader.files[site.span.file].lineOf(site.span.begin) << " site "
         << step.site;
    for (std::uint32_t i = 0; i < step.value.size(); ++i) {
        text << ' ' << numberOf(site.type.baseAt(i), step.value[i]);
    }
    return text.str();
}

/// The CPU's run in the GPU's form.
std::vector<GpuTrace::Step> stepsOf(const Program& program, const Trace& trace) {
    std::vector<GpuTrace::Step> steps;
    std::size_t frame = 1;
    for (EventId event = 0; event < trace.cut; ++event) {
        for (; frame < trace.frames.size() && trace.frames[frame].firstEvent <= event; ++frame) {
            const SiteId site = trace.frames[frame].site;
            if (program.sites[site].kind != SiteKind::Loop) steps.push_back({site, {}});
        }
        if (!program.sites[program.wholeOf(trace.events[event].site)].isStep()) continue;
        const std::span<const Word> value = trace.valueOf(event);
        steps.push_back({trace.events[event].site, {value.begin(), value.end()}});
    }
    return steps;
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
    const std::vector<GpuTrace::Step> expected = stepsOf(*shader.fragment, cpu);
    for (std::size_t step = 0; step < std::min(expected.size(), gpu.steps.size()); ++step) {
        const GpuTrace::Step& one = expected[step];
        const GpuTrace::Step& other = gpu.steps[step];
        const Type& type = shader.fragment->sites[one.site].type;
        bool same = one.site == other.site && other.value.size() <= one.value.size() &&
                    other.value.empty() == one.value.empty();
        for (std::uint32_t i = 0; same && i < other.value.size(); ++i) {
            same = type.baseAt(i) == Base::Float
                       ? tolerance.admits(floatOf(one.value[i]), floatOf(other.value[i]))
                       : one.value[i] == other.value[i];
        }
        if (same) continue;
        return "step " + std::to_string(step) + ": CPU " + describeStep(shader, one) + ", GPU " +
               describeStep(shader, other);
    }
    if (gpu.complete ? expected.size() == gpu.steps.size() : expected.size() > gpu.steps.size()) {
        return {};
    }
    return "the CPU has " + std::to_string(expected.size()) + " steps and the GPU " +
           std::to_string(gpu.steps.size());
}

}  // namespace fragscope
