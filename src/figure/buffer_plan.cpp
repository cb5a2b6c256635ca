#include "figure/buffer_plan.h"

#include <algorithm>
#include <cmath>

#include "program/limits.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// With fewer, a step back would run most of the frames again.
constexpr double kLeastCheckpoints = 3;
/// A small budget is no reason for a smaller picture than this, in all the buffers together.
constexpr double kLeastTexels = 2'000'000;

bool isReadWithMipmaps(const std::string& buffer, std::span<const Inputs> readers) {
    return std::ranges::any_of(readers, [&](const Inputs& inputs) {
        return std::ranges::any_of(inputs.liveReads, [&](const LiveRead& read) {
            return read.image == buffer &&
                   inputs.textures[read.texture].sampling.filter == Filter::Mipmap;
        });
    });
}

}  // namespace

Plan planOf(const GoodPasses& passes, std::span<const Inputs> inputs, Date date) {
    Plan plan{.date = date};
    for (std::size_t i = 0; i + 1 < passes.size(); ++i) {
        const auto& [name, good, size, scale] = passes[i];
        plan.passes.push_back({name,
                               good->shader,
                               {good, &good->evaluator},
                               inputs[i],
                               {inputs[i].width, inputs[i].height, name == kCubePass,
                                isReadWithMipmaps(name, inputs)},
                               good->shader->leavesPixels() && !isMacroPass(name)});
    }
    return plan;
}

std::string refusalOfPlan(const Plan& plan) {
    const auto texelsOf = [](const BufferPass& pass) {
        return static_cast<std::int64_t>(pass.form.texels());
    };
    std::int64_t texels = 0;
    for (const BufferPass& pass : plan.passes) texels += texelsOf(pass);
    if (texels <= kMaxBufferTexels) return {};
    const BufferPass& largest = *std::ranges::max_element(plan.passes, {}, texelsOf);
    constexpr std::int64_t kMillion = 1'000'000;
    return "the buffers would have " + std::to_string((texels + kMillion - 1) / kMillion) +
           " million texels, which is past the limit of " +
           std::to_string(kMaxBufferTexels / kMillion) + " million; the largest is " +
           largest.name + ", at " + std::to_string(largest.form.width) + "×" +
           std::to_string(largest.form.height);
}

glm::ivec2 frameWithinBudget(const GoodPasses& passes, glm::ivec2 frame, std::size_t budgetBytes) {
    double texels = 0;
    for (const GoodPass& pass : std::span(passes).first(passes.size() - 1)) {
        const glm::ivec2 size = pass.sizeIn(frame);
        if (!pass.size) texels += 1.0 * size.x * size.y;
    }
    const double room =
        std::clamp(static_cast<double>(budgetBytes) / sizeof(Texel) / kLeastCheckpoints,
                   kLeastTexels, 0.5 * kMaxBufferTexels);
    if (texels <= room) return frame;
    const glm::ivec2 smaller(glm::dvec2(frame) * std::sqrt(room / texels));
    return {std::max(smaller.x, 1), std::max(smaller.y, 1)};
}

bool feedsBuffers(const GoodPasses& passes, const std::string& name) {
    return std::any_of(passes.begin(), passes.end() - 1, [&](const GoodPass& pass) {
        const Uniform* uniform = findSettable(pass.shader(), name);
        if (!uniform) uniform = findSettable(pass.shader(), name.substr(0, name.rfind('[')));
        return uniform && uniform->used;
    });
}

}  // namespace deferred
}  // namespace fragscope
