#include "figure/past_reader.h"

#include "inspect/gpu_comparison.h"

namespace fragscope {
inline namespace deferred {
namespace {

class HistoryReader final : public PastReader {
public:
    HistoryReader(std::shared_ptr<const Simulation::Cast> cast,
                  const std::shared_ptr<History>& history)
        : cast_(std::move(cast)), history_(history), playhead_(history) {}

    std::optional<PassMoment> reach(const Place& place, Deadline deadline) override {
        // An edit may have changed the passes, and whoever asks is about to hear of it.
        if (history_->plan().passes.size() + 1 != cast_->passes->size() ||
            place.frame < history_->firstFrame() || !playhead_.advanceTo(place.frame, deadline)) {
            return {};
        }
        const std::size_t pass = cast_->passes->indexOf(place.pass);
        const GoodShader& good = *cast_->passes->named(place.pass).good;
        const Buffers after = playhead_.buffersFor(SIZE_MAX);
        Inputs inputs = history_->inputsAt(*good.shader, cast_->inputs[pass], place.frame,
                                           place.face, playhead_.buffersFor(pass), cast_->uniforms);
        inputs.corner = place.corner;
        return PassMoment{good.outline, good.evaluator, std::move(inputs),
                          pass < after.size() ? after[pass].latest : nullptr};
    }

    std::optional<std::shared_ptr<const Probed>> askGpu(const Place& place,
                                                        const Probed& cpus) override {
        const GoodShader& good = *cast_->passes->named(place.pass).good;
        if (!history_->gpu() || place.pass == kVertexPass) return nullptr;
        if (!probe_) {
            probe_ = history_->gpu()->startProbe(
                good.shader, cpus.inputs, probeRequestFor(good.outline.program(), cpus.trace));
        }
        const GpuStatus status = probe_->advance();
        if (status == GpuStatus::Working) return std::nullopt;
        const std::unique_ptr<GpuProbe> probe = std::move(probe_);
        if (status == GpuStatus::Failed) return nullptr;
        Trace replayed = good.evaluator.probe(cpus.inputs, place.pixel, probe->trace());
        if (!replayed.replay->whole || replayed.replay->strayed) return nullptr;
        return std::make_shared<Probed>(Probed{std::move(replayed), cpus.inputs});
    }

private:
    std::shared_ptr<const Simulation::Cast> cast_;
    std::shared_ptr<History> history_;
    Playhead playhead_;
    std::unique_ptr<GpuProbe> probe_;
};

}  // namespace

std::unique_ptr<PastReader> makePastReader(std::shared_ptr<const Simulation::Cast> cast,
                                           const std::shared_ptr<History>& history) {
    return std::make_unique<HistoryReader>(std::move(cast), history);
}

}  // namespace deferred
}  // namespace fragscope
