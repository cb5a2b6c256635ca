#include <algorithm>

#include "eval/coverage.h"
#include "eval/jobs.h"
#include "eval/recorder.h"
#include "eval/winner.h"
#include "program/half.h"

namespace fragscope::eval {
namespace {

/// Recording makes an instruction take about this many times as long.
constexpr std::int64_t kRecordingSlowdown = 3;

/// Fills in a Trace's `inputs`. `valueOf` gives an Input's value.
template <typename ValueOf>
void addGivens(const Shader& shader, const Program& program, const Inputs& inputs, Trace& trace,
               ValueOf valueOf) {
    for (const Storage storage : {Storage::Input, Storage::Uniform}) {
        for (const Variable& variable : program.variables) {
            if (variable.storage != storage) continue;
            const bool rounds = roundsHalves(program, inputs.half) &&
                                holdsHalves(variable.type, variable.precision);
            if (storage == Storage::Input) {
                trace.inputs.push_back({&variable, valueOf(variable)});
                const InputSource source = sourceOf(shader, inputs, variable);
                if (source.value.empty()) trace.inputs.back().output = source.output;
            } else if (rounds) {
                const Word* first = &inputs.uniforms[shader.offsetOf(variable)];
                trace.inputs.push_back({&variable, {first, first + variable.type.scalarCount()}});
            }
            if (rounds) roundHalves(variable.type, variable.precision, trace.inputs.back().value);
        }
    }
}

/// One vertex's run, with everything recorded.
class VertexProbe {
public:
    VertexProbe(const Stages& stages, const Inputs& inputs, std::uint32_t vertex)
        : shader_(*stages.shader),
          recorder_(*shader_.vertex),
          batch_(shader_, stages.tracedVertex, inputs, recorder_, vertex, vertex + 1),
          vertex_(vertex) {}

    bool run(std::int64_t& fuel) { return batch_.run(fuel); }

    void finish(const Inputs& inputs, Winner::Corner& corner) {
        auto trace = std::make_shared<Trace>(recorder_.finish());
        trace->exhausted = batch_.exhaustedVertex().has_value();
        trace->operations = batch_.machine().operations(0);
        addGivens(shader_, *shader_.vertex, inputs, *trace,
                  [&](const Variable& input) { return batch_.inputAt(input, vertex_); });
        corner.run = std::move(trace);
        for (const Variable& output : shader_.vertex->variables) {
            if (output.storage != Storage::Output) continue;
            std::vector<Word> value(output.type.scalarCount());
            for (std::uint32_t scalar = 0; scalar < value.size(); ++scalar) {
                if (const Word* row = batch_.machine().row(output, scalar)) value[scalar] = *row;
            }
            corner.outputs.push_back({&output, std::move(value)});
        }
    }

private:
    const Shader& shader_;
    Recorder recorder_;
    VertexBatch batch_;
    std::uint32_t vertex_;
};

inline namespace deferred {

class VertexProbeJob final : public ProbeJob {
public:
    VertexProbeJob(Stages stages, Inputs inputs, std::uint32_t vertex)
        : stages_(std::move(stages)),
          inputs_(std::move(inputs)),
          probe_(stages_, inputs_, vertex) {}

    bool advance(std::int64_t fuel) override { return probe_.run(fuel); }
    [[nodiscard]] Trace take() override {
        Winner::Corner corner;
        probe_.finish(inputs_, corner);
        return *corner.run;
    }

private:
    Stages stages_;
    Inputs inputs_;
    VertexProbe probe_;
};

}  // namespace deferred

class QuadProbeJob final : public ProbeJob {
public:
    QuadProbeJob(Stages stages, Inputs inputs, Pixel pixel, const GpuTrace* gpu)
        : stages_(std::move(stages)),
          inputs_(std::move(inputs)),
          recorder_(*stages_.shader->fragment),
          tile_(stages_, inputs_, recorder_),
          coverage_(stages_, inputs_, tile_),
          pixel_(pixel) {
        if (gpu) recorder_.replay(*gpu, pixel);
        tile_.moveTo({pixel.x & ~1, pixel.y & ~1});
    }

    bool advance(std::int64_t fuel) override {
        if (phase_ == Phase::Vertices) {
            if (!stages_.geometry->prepare(fuel)) return false;
            const Rect around{pixel_.x, pixel_.y, 1, 1};
            coverage_.start(tile_.lanesIn(around), around);
            phase_ = Phase::Covering;
        }
        if (phase_ == Phase::Covering) {
            if (!coverage_.advance(fuel)) return false;
            startRuns();
            phase_ = Phase::Fragment;
        }
        fuel = fuel / kRecordingSlowdown + 1;
        if (phase_ == Phase::Fragment) {
            if (isCovered() && !tile_.machine().run(fuel)) return false;
            phase_ = Phase::Corners;
        }
        for (Winner::Corner& corner : winner_.corners) {
            if (corner.run) continue;
            const std::uint32_t vertex =
                winner_.instance * inputs_.mesh->vertexCount + corner.vertex;
            if (!vertex_) vertex_ = std::make_unique<VertexProbe>(stages_, inputs_, vertex);
            if (!vertex_->run(fuel)) return false;
            std::exchange(vertex_, nullptr)->finish(inputs_, corner);
        }
        return true;
    }

    [[nodiscard]] Trace take() override {
        const Shader& shader = *stages_.shader;
        Trace trace = recorder_.finish();
        const std::uint32_t lane = laneInQuad(pixel_);
        if (shader.shown == Stage::Vertex) {
            const std::vector<Winner::Corner>& corners = winner_.corners;
            trace = corners.empty()
                        ? Recorder(*shader.vertex).finish()
                        : *corners[std::min<std::size_t>(inputs_.corner, corners.size() - 1)].run;
        } else if (isCovered()) {
            trace.operations = tile_.machine().operations(lane);
            trace.omitted = stages_.fragment->omitted;
            addGivens(shader, *shader.fragment, inputs_, trace, [&](const Variable& input) {
                return tile_.inputAt(input, pieces_[0].shape, pixel_);
            });
        }
        trace.pixel = pixel_;
        trace.covered = isCovered();
        trace.exhausted = stages_.geometry->exhaustedVertex().has_value();
        if (trace.exhausted) trace.endlessVertex = winner_.corners[0].run;
        trace.vanished = vanished_;
        if (!isCovered()) return trace;

        trace.color = tile_.colorOf(lane);
        trace.discarded = (tile_.flagsOf(lane) & kDiscarded) != 0;
        trace.exhausted = (tile_.flagsOf(lane) & kExhausted) != 0;
        if (shader.vertex) trace.winner = std::make_shared<Winner>(std::move(winner_));
        return trace;
    }

private:
    enum class Phase : std::uint8_t { Vertices, Covering, Fragment, Corners };

    [[nodiscard]] bool isCovered() const { return !pieces_.empty(); }

    void startRuns() {
        if (const std::optional<std::uint32_t> vertex = stages_.geometry->exhaustedVertex()) {
            winner_.corners.push_back({*vertex});
            return;
        }
        if (stages_.geometry->hasVanished() && !stages_.shader->draw.isOneQuad()) {
            const Corners first = stages_.geometry->shapeOf(0).corners();
            const int corner = stages_.shader->shown == Stage::Vertex ? inputs_.corner : 0;
            vanished_ = {stages_.geometry->culledSome(), first.vertices.at(corner),
                         first.positions.at(corner)};
            winner_.corners.push_back({vanished_->vertex});
            return;
        }
        coverage_.takePieces(pieces_);
        if (!isCovered()) return;
        tile_.start(pieces_);
        if (!stages_.shader->vertex) return;
        winner_ = describeWinner(*stages_.geometry, pieces_[0].shape, pixel_);
        winner_.others = coverage_.shapeCount() - 1;
    }

    Stages stages_;
    Inputs inputs_;
    Recorder recorder_;
    Tile tile_;
    Coverage coverage_;
    Pixel pixel_;
    Phase phase_ = Phase::Vertices;
    std::vector<Piece> pieces_;  // One, if the pixel is covered.
    Winner winner_;
    std::optional<Trace::Vanished> vanished_;
    std::unique_ptr<VertexProbe> vertex_;  // Of the corner that is being run.
};

}  // namespace

std::unique_ptr<ProbeJob> makeProbeJob(const Stages& stages, const Inputs& inputs, Pixel pixel,
                                       const GpuTrace* gpu) {
    return std::make_unique<QuadProbeJob>(stages, inputs, pixel, gpu);
}

std::unique_ptr<ProbeJob> makeVertexProbeJob(const Stages& stages, const Inputs& inputs,
                                             std::uint32_t vertex) {
    return std::make_unique<VertexProbeJob>(stages, inputs, vertex);
}

}  // namespace fragscope::eval
