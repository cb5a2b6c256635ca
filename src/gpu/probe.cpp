#include <algorithm>
#include <bit>
#include <cmath>

#include "gpu/filters.h"
#include "gpu/whole_draw.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr std::uint32_t kLeastWindowCells = 16;
constexpr std::uint32_t kMostWindowPixels = 1U << 16U;
/// With a vertex stage, each cell is a draw of its own.
constexpr std::uint32_t kMostWindowDraws = 1024;
/// A Pace starts from what a software rasteriser does with no recording. These make an operation
/// of a trace count for as much as it costs there, and on the slowest real GPUs.
constexpr double kWorkOfSoftwareOperation = 3;
constexpr double kWorkOfGpuOperation = 0.2;
constexpr Word kTagFlags = (1U << kTagFlagBits) - 1;

/// Reads a pixel's plain colour, then its records, in windows as large as the driver's pace allows.
/// Of a mesh it draws only the primitive that won on the CPU, and checks that against a WholeDraw.
class WindowedProbe final : public GpuProbe {
public:
    WindowedProbe(std::shared_ptr<GpuDevice> device, std::shared_ptr<const Shader> shader,
                  const Inputs& inputs, const GpuProbeRequest& request)
        : device_(std::move(device)),
          shader_(std::move(shader)),
          plain_(device_->passFor(shader_, inputs)),
          traced_(device_->passFor(shader_, inputs, {Instrumentation::Trace})),
          inputs_(inputs),
          request_(request),
          cellBits_(readsQuad() || shader_->vertex ? 1 : 0) {
        // Asking a driver how its compiler fared may block. Behind this it has had its turn.
        if (!traced_->isCompiled()) compiled_.emplace();
    }

    GpuStatus advance() override {
        if (std::string obstacle = device_->obstacleTo(inputs_); !obstacle.empty()) {
            return fail(std::move(obstacle));
        }
        if (shader_->shown != Stage::Fragment) return fail("it records only the fragment stage");
        if (compiled_ && !compiled_->passed()) return GpuStatus::Working;
        for (ShaderPass* pass : {plain_.get(), traced_.get()}) {
            const GpuStatus compiling = pass->status();
            if (compiling == GpuStatus::Failed) return fail(pass->failure());
            if (compiling == GpuStatus::Working) return compiling;
        }
        if (traced_->busySeconds()) return GpuStatus::Working;
        if (traced_->code().instances && !trace_) {
            if (!whole_) whole_ = startWholeDraw(device_, plain_, inputs_, request_.pixel);
            const GpuStatus drawing = whole_->advance();
            if (drawing == GpuStatus::Failed) return fail(whole_->failure());
            if (drawing == GpuStatus::Working) return drawing;
        }
        if (window_) {
            if (!window_->arrived()) return GpuStatus::Working;
            if (plainRead_) absorbPlain();
            if (!trace_->otherWinner && !absorbWindow())
                return fail("the GPU gave different answers for the same pixel");
            if (trace_->otherWinner) {
                trace_->records = {};
                trace_->complete = false;
                totals_ = {};
            }
            window_.reset();
        }
        if (trace_ && nextRecord_ >= std::min(total(), request_.maxRecords)) return GpuStatus::Done;
        if (!trace_) {
            plainRead_ = drawPlain();
            if (!plainRead_) return fail(kNoTargetMemory);
        }
        window_ = drawWindow();
        return window_ ? GpuStatus::Working : fail(kNoTargetMemory);
    }

    [[nodiscard]] const GpuTrace* trace() const override { return trace_ ? &*trace_ : nullptr; }

    [[nodiscard]] float progress() const override {
        return static_cast<float>(nextRecord_) / static_cast<float>(std::max(total(), 1U));
    }

private:
    /// If so, all four pixels of the quad are recorded, and none may stop once it has its record.
    [[nodiscard]] bool readsQuad() const { return traced_->code().readsQuad; }
    /// Nor may it if the end of its run decides which of the strip's triangles is in front.
    [[nodiscard]] bool stopsEarly() const {
        return !readsQuad() && (traced_->code().instances || !traced_->code().writesDepth);
    }
    [[nodiscard]] std::uint32_t total() const { return std::ranges::max(totals_); }
    [[nodiscard]] std::uint32_t cellPixels() const { return 1U << (2 * cellBits_); }
    [[nodiscard]] int rowCells() const { return kTraceRowPixels >> cellBits_; }

    /// In the units of the pass's Pace.
    [[nodiscard]] double workOf(std::uint32_t cells) const {
        const double expected = std::max(static_cast<double>(request_.records), 1.0);
        const double whole = trace_ ? total() : expected;
        const double passed = stopsEarly() ? std::min(whole, nextRecord_ + cells / 2.0) : whole;
        const double perRecord = std::max(static_cast<double>(request_.operations) / expected, 1.0);
        return cells * cellPixels() * passed * perRecord / kTraceWorkUnit *
               (device_->isSoftware() ? kWorkOfSoftwareOperation : kWorkOfGpuOperation);
    }

    [[nodiscard]] std::uint32_t nextWindowCells() const {
        // The first has room for a somewhat longer run than the CPU's, so that one will often do.
        const std::uint64_t end = trace_ ? total() : request_.records + request_.records / 4 + 64;
        auto cells = static_cast<std::uint32_t>(std::min<std::uint64_t>(
            {end - nextRecord_ + 1, request_.maxRecords - nextRecord_ + std::uint64_t{1},
             shader_->vertex ? kMostWindowDraws : kMostWindowPixels / cellPixels()}));
        while (cells > kLeastWindowCells && workOf(cells) > traced_->pace().pixels())
            cells -= cells / 8;
        return cells;
    }

    std::optional<TargetRead> drawPlain() { return draw(*plain_, 1, 1); }

    std::optional<TargetRead> drawWindow() {
        windowCells_ = nextWindowCells();
        std::optional<TargetRead> read = draw(*traced_, windowCells_, cellBits_);
        traced_->timeSlice(workOf(windowCells_));
        return read;
    }

    std::optional<TargetRead> draw(ShaderPass& pass, std::uint32_t cells, int cellBits) {
        const auto count = static_cast<int>(cells);
        const int across = kTraceRowPixels >> cellBits;
        const Rect used{0, 0, std::min(count, across) << cellBits,
                        (count + across - 1) / across << cellBits};
        const auto height = static_cast<int>(std::bit_ceil(static_cast<unsigned>(used.height)));
        std::unique_ptr<RawTarget> target = device_->borrowTarget(
            kTraceRowPixels, std::max(height, kTraceRowPixels), pass.code().hasDepth);
        if (!target) return std::nullopt;
        const Pixel origin{request_.pixel.x & ~cellBits, request_.pixel.y & ~cellBits};
        const GlProgram& program = pass.use(inputs_, device_->textures(), origin, {0, 0});
        glUniform1i(program.locate("fs_firstRecord"), static_cast<GLint>(nextRecord_));
        glUniform1i(program.locate("fs_cellBits"), cellBits);
        glUniform1i(program.locate("fs_stopsEarly"), stopsEarly());
        glUniform1i(program.locate("fs_signs"), GL_TRUE);

        if (!shader_->vertex) drawStrip(used, used);
        // Only the driver can interpolate as it does, so the primitive is drawn again for each
        // quad, moved to put the probed quad there.
        const PrimitiveRange winner{
            request_.instance * inputs_.mesh->primitiveCount() + request_.primitive.value_or(0),
            request_.primitive ? 1U : 0U};
        for (int cell = 0; shader_->vertex && cell < count; ++cell) {
            const Pixel at = cornerOf(cell);
            pass.draw(inputs_, device_->meshes(),
                      {at.x - origin.x, at.y - origin.y, inputs_.width, inputs_.height},
                      {at.x, at.y, 2, 2}, winner);
        }
        TargetRead read(*target, kTraceRowPixels, used.height);
        device_->giveBack(std::move(target));
        return read;
    }

    [[nodiscard]] Pixel cornerOf(int cell) const {
        return {cell % rowCells() << cellBits_, cell / rowCells() << cellBits_};
    }

    static std::size_t texelInQuad(std::uint32_t lane) {
        return lane / 2 * kTraceRowPixels + lane % 2;
    }

    [[nodiscard]] std::size_t texelOf(std::uint32_t cell, std::uint32_t lane) const {
        const Pixel at = cornerOf(static_cast<int>(cell));
        return at.y * kTraceRowPixels + at.x + (cellBits_ == 0 ? 0 : texelInQuad(lane));
    }

    void absorbPlain() {
        const TargetRead::Texel alone = plainRead_->take()[texelInQuad(laneInQuad(request_.pixel))];
        const TargetRead::Texel texel = whole_ ? whole_->texel() : alone;
        plainRead_.reset();
        plainFlags_ = texel.tag & kTagFlags;
        trace_ = {.color = std::bit_cast<std::array<float, 4>>(texel.words),
                  .discarded = (texel.tag & kDiscarded) != 0,
                  .exhausted = (texel.tag & kExhausted) != 0,
                  .otherWinner = texel.tag != alone.tag};
    }

    /// Returns whether the records fit together, as they do if every cell ran alike.
    bool absorbWindow() {
        const std::vector<TargetRead::Texel> texels = window_->take();
        const std::uint32_t own = laneInQuad(request_.pixel);
        const TargetRead::Texel& summary = texels[texelOf(0, own)];
        // A cell rounds the corners in its own way, and may miss a pixel that is right on an edge.
        for (std::uint32_t cell = 0; whole_ && cell < windowCells_; ++cell) {
            if ((texels[texelOf(cell, own)].tag ^ plainFlags_) & kCovered)
                return trace_->otherWinner = true;
        }
        trace_->colorChanged =
            (summary.tag & kTagFlags) != plainFlags_ ||
            !std::ranges::equal(trace_->color, std::bit_cast<std::array<float, 4>>(summary.words),
                                floatsAgree);
        for (std::uint32_t lane = 0; lane < 4; ++lane) {
            if (lane != own && !readsQuad()) continue;
            const std::uint32_t count = texels[texelOf(0, lane)].tag >> kTagFlagBits;
            if (std::exchange(totals_.at(lane), count) != count && nextRecord_ > 0) return false;
            std::vector<GpuTrace::Record>& records = trace_->records.at(lane);
            for (std::uint32_t cell = 1; cell < windowCells_ && records.size() < count; ++cell) {
                const TargetRead::Texel& record = texels[texelOf(cell, lane)];
                const SiteId site = record.tag >> kTagFlagBits;
                if (record.tag == 0 || site >= shader_->fragment->sites.size()) return false;
                records.push_back({site, record.words});
            }
        }
        nextRecord_ = std::min(nextRecord_ + windowCells_ - 1, total());
        trace_->complete = nextRecord_ >= totals_.at(own) && !trace_->exhausted;
        return true;
    }

    std::shared_ptr<GpuDevice> device_;
    std::shared_ptr<const Shader> shader_;
    std::shared_ptr<ShaderPass> plain_;
    std::shared_ptr<ShaderPass> traced_;
    Inputs inputs_;
    GpuProbeRequest request_;
    int cellBits_;  // As `fs_cellBits`.

    std::optional<GlFence> compiled_;
    std::unique_ptr<WholeDraw> whole_;
    std::optional<TargetRead> plainRead_;
    std::optional<TargetRead> window_;
    std::uint32_t windowCells_ = 0;
    Word plainFlags_ = 0;
    std::array<std::uint32_t, 4> totals_{};  // Of each lane's records, from the first window on.
    std::uint32_t nextRecord_ = 0;
    std::optional<GpuTrace> trace_;
};

}  // namespace
}  // namespace deferred

std::unique_ptr<GpuProbe> Gpu::startProbe(const std::shared_ptr<const Shader>& shader,
                                          const Inputs& inputs, const GpuProbeRequest& request) {
    return std::make_unique<WindowedProbe>(device_, shader, inputs, request);
}

}  // namespace fragscope
