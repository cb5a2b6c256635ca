#include "eval/evaluator.h"

#include <utility>

#include "eval/jobs.h"
#include "eval/trials.h"
#include "eval/vertex_frame.h"

namespace fragscope {

Evaluator::Evaluator(std::shared_ptr<const Shader> shader)
    : compiled_(std::make_shared<eval::Compiled>(std::move(shader))) {}

const std::shared_ptr<const Shader>& Evaluator::shader() const { return compiled_->sharedShader(); }

std::unique_ptr<ProbeJob> Evaluator::startProbe(const Inputs& inputs, Pixel pixel,
                                                const GpuTrace* gpu) {
    eval::Variant variant = eval::variantFor(eval::Watch::Everything, inputs);
    variant.adopts = gpu != nullptr;
    std::unique_ptr<ProbeJob> job =
        eval::makeProbeJob(compiled_->stagesFor(variant, inputs), inputs, pixel, gpu);
    if (compiled_->shader().shown == Stage::Vertex) return job;
    return gpu ? eval::replayWithTrials(std::move(job), compiled_, inputs, pixel)
               : eval::withTrials(std::move(job), compiled_, inputs);
}

std::unique_ptr<ProbeJob> Evaluator::startBriefProbe(const Inputs& inputs, Pixel pixel) {
    return eval::makeProbeJob(
        compiled_->stagesFor(eval::variantFor(eval::Watch::Lines, inputs), inputs), inputs, pixel);
}

std::unique_ptr<ProbeJob> Evaluator::startVertexProbe(const Inputs& inputs, std::uint32_t vertex) {
    return eval::makeVertexProbeJob(
        compiled_->stagesFor(eval::variantFor(eval::Watch::Everything, inputs), inputs), inputs,
        vertex);
}

std::unique_ptr<FrameJob> Evaluator::startFrame(const Inputs& inputs, FrameRequest request) {
    eval::Variant variant =
        eval::variantFor(request.scan ? eval::Watch::Hazards : eval::Watch::Nothing, inputs);
    if (request.selector) {
        variant.watch = eval::Watch::OneSite;
        variant.site = request.selector->site;
    }
    if (variant.watch != eval::Watch::Nothing &&
        request.stage.value_or(compiled_->shader().shown) == Stage::Vertex) {
        return eval::makeVertexFrameJob(
            compiled_->stagesFor(eval::variantFor(eval::Watch::Nothing, inputs), inputs),
            compiled_->vertexCodeFor(variant), inputs, std::move(request));
    }
    if (Crew* crew = std::exchange(request.crew, nullptr))
        return crew->start(*this, inputs, std::move(request));
    const bool makesTrials = variant.watch == eval::Watch::Hazards && !request.skipsTrials;
    std::unique_ptr<FrameJob> job =
        eval::makeFrameJob(compiled_->stagesFor(variant, inputs), inputs, std::move(request));
    return makesTrials ? eval::withTrials(std::move(job), compiled_, inputs) : std::move(job);
}

Trace Evaluator::probe(const Inputs& inputs, Pixel pixel, const GpuTrace* gpu) {
    const std::unique_ptr<ProbeJob> job = startProbe(inputs, pixel, gpu);
    job->advance(kUnlimitedFuel);
    return job->take();
}

Raster Evaluator::render(const Inputs& inputs, FrameRequest request) {
    const std::unique_ptr<FrameJob> job = startFrame(inputs, std::move(request));
    job->advance(kUnlimitedFuel);
    return std::move(job->raster());
}

}  // namespace fragscope
