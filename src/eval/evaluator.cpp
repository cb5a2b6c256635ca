#include "eval/evaluator.h"

#include <utility>

#include "eval/jobs.h"
#include "eval/lowering.h"

namespace fragscope {

struct Evaluator::Compiled {
    std::shared_ptr<const Shader> shader;
    std::shared_ptr<const eval::Bytecode> vertex;
    std::array<std::shared_ptr<const eval::Bytecode>, 4> fragmentByWatch;
    SiteId watchedSite = kNoSite;

    [[nodiscard]] std::shared_ptr<const eval::Bytecode> compile(const Program& program,
                                                                eval::Watch watch) const {
        eval::Ir ir = eval::Lowering(*shader, program, watch, watchedSite).run();
        eval::optimize(ir);
        const bool needsOneQuad =
            watch == eval::Watch::Everything || program.stage == Stage::Vertex;
        return std::make_shared<const eval::Bytecode>(
            eval::assemble(std::move(ir), needsOneQuad ? 1 : eval::kMaxBlocks));
    }

    eval::Stages stagesFor(eval::Watch watch, SiteId site = kNoSite) {
        auto& fragment = fragmentByWatch[static_cast<std::size_t>(watch)];
        if (watch == eval::Watch::OneSite && std::exchange(watchedSite, site) != site)
            fragment.reset();
        if (!fragment) fragment = compile(*shader->fragment, watch);
        if (!vertex && shader->vertex) vertex = compile(*shader->vertex, eval::Watch::Nothing);
        return {shader, fragment, vertex};
    }
};

Evaluator::Evaluator(std::shared_ptr<const Shader> shader)
    : compiled_(std::make_unique<Compiled>()) {
    compiled_->shader = std::move(shader);
}
Evaluator::Evaluator(Evaluator&&) noexcept = default;
Evaluator& Evaluator::operator=(Evaluator&&) noexcept = default;
Evaluator::~Evaluator() = default;

std::unique_ptr<ProbeJob> Evaluator::startProbe(const Inputs& inputs, Pixel pixel) {
    return eval::makeProbeJob(compiled_->stagesFor(eval::Watch::Everything), inputs, pixel);
}

std::unique_ptr<FrameJob> Evaluator::startFrame(const Inputs& inputs, FrameRequest request) {
    const eval::Stages stages =
        request.selector
            ? compiled_->stagesFor(eval::Watch::OneSite, request.selector->site)
            : compiled_->stagesFor(request.scan ? eval::Watch::Hazards : eval::Watch::Nothing);
    return eval::makeFrameJob(stages, inputs, std::move(request));
}

Trace Evaluator::probe(const Inputs& inputs, Pixel pixel) {
    const std::unique_ptr<ProbeJob> job = startProbe(inputs, pixel);
    job->advance(kUnlimitedFuel);
    return job->take();
}

Raster Evaluator::render(const Inputs& inputs, FrameRequest request) {
    const std::unique_ptr<FrameJob> job = startFrame(inputs, std::move(request));
    job->advance(kUnlimitedFuel);
    return std::move(job->raster());
}

}  // namespace fragscope
