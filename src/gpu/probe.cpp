#include <algorithm>
#include <bit>
#include <cmath>

#include "gpu/filters.h"

namespace fragscope {
namespace {

constexpr int kWindowSide = 2 * kTraceRowQuads;
constexpr std::uint32_t kFirstWindowQuads = 64;
constexpr std::uint32_t kMaxWindowQuads = 1024;
/// Records that the quads of one window pass between them: about a thirtieth of a second on a
/// software rasteriser.
constexpr std::uint32_t kRecordsPerWindow = 1U << 20U;
constexpr Word kTagFlags = (1U << kTagFlagBits) - 1;

/// Reads a pixel's plain colour, then its records, a window at a time.
class WindowedProbe final : public GpuProbe {
public:
    WindowedProbe(std::shared_ptr<GpuDevice> device, std::shared_ptr<const Shader> shader,
                  const Inputs& inputs, Pixel pixel, std::uint32_t maxSteps)
        : device_(std::move(device)),
          shader_(std::move(shader)),
          plain_(device_->passFor(shader_, {.half = inputs.half})),
          traced_(device_->passFor(shader_, {.kind = Instrumentation::Trace, .half = inputs.half})),
          inputs_(inputs),
          pixel_(pixel),
          maxSteps_(maxSteps) {}

    GpuStatus advance() override {
        if (std::string obstacle = device_->obstacleTo(inputs_); !obstacle.empty()) {
            return fail(std::move(obstacle));
        }
        for (ShaderPass* pass : {plain_.get(), traced_.get()}) {
            const GpuStatus compiling = pass->status();
            if (compiling == GpuStatus::Failed) return fail(pass->failure());
            if (compiling == GpuStatus::Working) return compiling;
        }
        if (window_) {
            if (!window_->arrived()) return GpuStatus::Working;
            if (plainRead_) absorbPlain();
            if (!absorbWindow()) return fail("the GPU gave different answers for the same pixel");
            window_.reset();
        }
        if (total_ && (nextRecord_ == *total_ || hasEnoughSteps())) {
            trace_.complete = nextRecord_ == *total_ && !trace_.exhausted;
            return GpuStatus::Done;
        }
        if (!total_) {
            plainRead_ = draw(*plain_, 1);
            if (!plainRead_) return fail(kNoTargetMemory);
        }
        windowQuads_ = nextWindowQuads();
        window_ = draw(*traced_, windowQuads_);
        return window_ ? GpuStatus::Working : fail(kNoTargetMemory);
    }

    GpuTrace take() override { return std::move(trace_); }

private:
    /// A Part belongs to the step before it, and is neither counted nor cut off.
    [[nodiscard]] bool hasEnoughSteps() const {
        return stepCount_ >= maxSteps_ && owed_ == 0 &&
               (trace_.steps.empty() ||
                shader_->fragment->partOf(trace_.steps.back().site) == kNoSite);
    }

    /// A pixel that has its record may stop, unless a neighbour's derivative still needs it.
    [[nodiscard]] bool stopsEarly() const { return !traced_->code().readsQuad; }

    [[nodiscard]] std::uint32_t nextWindowQuads() const {
        if (!total_) return kFirstWindowQuads;
        const std::uint32_t recordsPerQuad = stopsEarly() ? nextRecord_ + 1 : *total_;
        const std::uint32_t affordable =
            std::clamp(kRecordsPerWindow / recordsPerQuad, kFirstWindowQuads, kMaxWindowQuads);
        return std::min(affordable, *total_ - nextRecord_ + 1);
    }

    std::optional<TargetRead> draw(ShaderPass& pass, std::uint32_t quads) {
        std::unique_ptr<RawTarget> target = device_->borrowTarget(kWindowSide, kWindowSide);
        if (!target) return std::nullopt;
        const Pixel origin{pixel_.x & ~1, pixel_.y & ~1};
        const GlProgram& program = pass.use(inputs_, device_->textures(), origin, {0, 0});
        glUniform1i(program.locate("fs_firstRecord"), static_cast<GLint>(nextRecord_));
        glUniform1i(program.locate("fs_stopsEarly"), stopsEarly());

        const auto count = static_cast<int>(quads);
        const Rect used{0, 0, 2 * std::min(count, kTraceRowQuads),
                        2 * ((count + kTraceRowQuads - 1) / kTraceRowQuads)};
        if (!shader_->vertex) drawStrip(used, used);
        // Only the driver can interpolate as it does, so the author's strip is drawn again for each
        // quad, moved to put the probed quad there.
        for (int quad = 0; shader_->vertex && quad < count; ++quad) {
            const Pixel at = cornerOf(quad);
            drawStrip({at.x - origin.x, at.y - origin.y, inputs_.width, inputs_.height},
                      {at.x, at.y, 2, 2});
        }
        TargetRead read(*target, kWindowSide, used.height);
        device_->giveBack(std::move(target));
        return read;
    }

    static Pixel cornerOf(int quad) {
        return {2 * (quad % kTraceRowQuads), 2 * (quad / kTraceRowQuads)};
    }

    [[nodiscard]] std::size_t texelOf(std::uint32_t quad) const {
        const Pixel at = cornerOf(static_cast<int>(quad));
        return (at.y + (pixel_.y & 1)) * kWindowSide + at.x + (pixel_.x & 1);
    }

    void absorbPlain() {
        const TargetRead::Texel texel = plainRead_->take()[texelOf(0)];
        plainRead_.reset();
        plainFlags_ = texel.tag;
        trace_.color = std::bit_cast<std::array<float, 4>>(texel.words);
        trace_.discarded = (texel.tag & kDiscarded) != 0;
        trace_.exhausted = (texel.tag & kExhausted) != 0;
    }

    /// Returns whether the records fit together, as they do if every quad ran alike.
    bool absorbWindow() {
        const std::vector<TargetRead::Texel> texels = window_->take();
        const TargetRead::Texel& summary = texels[texelOf(0)];
        if (!total_) {
            total_ = summary.tag >> kTagFlagBits;
            trace_.colorChanged =
                (summary.tag & kTagFlags) != plainFlags_ ||
                !std::ranges::equal(
                    trace_.color, std::bit_cast<std::array<float, 4>>(summary.words), floatsAgree);
        }
        const std::vector<Site>& sites = shader_->fragment->sites;
        for (std::uint32_t quad = 1; quad < windowQuads_ && nextRecord_ < *total_; ++quad) {
            const TargetRead::Texel& record = texels[texelOf(quad)];
            const SiteId site = record.tag >> kTagFlagBits;
            if (record.tag == 0 || site >= sites.size()) return false;
            if (owed_ == 0) {
                if (hasEnoughSteps()) break;
                if (sites[site].kind != SiteKind::Part) ++stepCount_;
                trace_.steps.push_back({site, {}});
                owed_ = tracedWords(sites[site]);
            }
            GpuTrace::Step& step = trace_.steps.back();
            if (step.site != site) return false;
            const std::uint32_t words = std::min(owed_, 4U);
            step.value.insert(step.value.end(), record.words.begin(), record.words.begin() + words);
            owed_ -= words;
            ++nextRecord_;
        }
        return true;
    }

    std::shared_ptr<GpuDevice> device_;
    std::shared_ptr<const Shader> shader_;
    std::shared_ptr<ShaderPass> plain_;
    std::shared_ptr<ShaderPass> traced_;
    Inputs inputs_;
    Pixel pixel_;
    std::uint32_t maxSteps_;

    std::optional<TargetRead> plainRead_;
    std::optional<TargetRead> window_;
    std::uint32_t windowQuads_ = 0;
    Word plainFlags_ = 0;
    std::optional<std::uint32_t> total_;  // Of records, known from the first window on.
    std::uint32_t nextRecord_ = 0;
    std::uint32_t stepCount_ = 0;
    std::uint32_t owed_ = 0;  // Words that the last step still lacks.
    GpuTrace trace_;
};

}  // namespace

std::unique_ptr<GpuProbe> Gpu::startProbe(const std::shared_ptr<const Shader>& shader,
                                          const Inputs& inputs, Pixel pixel,
                                          std::uint32_t maxSteps) {
    return std::make_unique<WindowedProbe>(device_, shader, inputs, pixel, maxSteps);
}

}  // namespace fragscope
