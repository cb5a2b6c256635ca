#include "eval/jobs.h"
#include "eval/recorder.h"
#include "program/half.h"

namespace fragscope::eval {
namespace {

/// Recording makes an instruction take about this many times as long.
constexpr std::int64_t kRecordingSlowdown = 3;

std::vector<Trace::Input> halfUniformsOf(const Shader& shader, const Inputs& inputs) {
    std::vector<Trace::Input> rounded;
    for (const Variable& variable : shader.fragment->variables) {
        if (variable.storage != Storage::Uniform || !holdsHalves(variable.type, variable.precision))
            continue;
        const Word* first = &inputs.uniforms[shader.offsetOf(variable)];
        rounded.push_back({&variable, {first, first + variable.type.scalarCount()}});
        roundHalves(variable.type, variable.precision, rounded.back().value);
    }
    return rounded;
}

class QuadProbeJob final : public ProbeJob {
public:
    QuadProbeJob(const Stages& stages, const Inputs& inputs, Pixel pixel, const GpuTrace* gpu)
        : program_(*stages.shader->fragment),
          recorder_(program_),
          tile_(stages, inputs, recorder_),
          pixel_(pixel),
          triangle_(tile_.geometry().triangleAt(pixel)),
          half_(inputs.half) {
        if (half_) halfUniforms_ = halfUniformsOf(*stages.shader, inputs);
        if (gpu) recorder_.replay(*gpu, pixel);
        tile_.moveTo({pixel.x & ~1, pixel.y & ~1});
        if (isCovered()) tile_.start({pixel.x, pixel.y, 1, 1}, triangle_);
    }

    bool advance(std::int64_t fuel) override {
        fuel = fuel / kRecordingSlowdown + 1;
        return !isCovered() || tile_.machine().run(fuel);
    }

    [[nodiscard]] Trace take() override {
        Trace trace = recorder_.finish();
        trace.pixel = pixel_;
        trace.covered = isCovered();
        trace.exhausted = tile_.geometry().exhausted();
        if (!isCovered()) return trace;

        const std::uint32_t lane = laneInQuad(pixel_);
        trace.color = tile_.colorOf(lane);
        trace.discarded = (tile_.flagsOf(lane) & kDiscarded) != 0;
        trace.exhausted = (tile_.flagsOf(lane) & kExhausted) != 0;
        trace.operations = tile_.machine().operations(lane);
        for (const Variable& variable : program_.variables) {
            if (variable.storage != Storage::Input) continue;
            trace.inputs.push_back({&variable, tile_.inputAt(variable, triangle_, pixel_)});
            if (half_) roundHalves(variable.type, variable.precision, trace.inputs.back().value);
        }
        trace.inputs.insert(trace.inputs.end(), halfUniforms_.begin(), halfUniforms_.end());
        return trace;
    }

private:
    [[nodiscard]] bool isCovered() const { return triangle_ != Geometry::kUncovered; }

    const Program& program_;  // The tile keeps it alive.
    Recorder recorder_;
    Tile tile_;
    Pixel pixel_;
    int triangle_;
    bool half_;
    std::vector<Trace::Input> halfUniforms_;
};

}  // namespace

std::unique_ptr<ProbeJob> makeProbeJob(const Stages& stages, const Inputs& inputs, Pixel pixel,
                                       const GpuTrace* gpu) {
    return std::make_unique<QuadProbeJob>(stages, inputs, pixel, gpu);
}

}  // namespace fragscope::eval
