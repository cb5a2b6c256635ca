#include <algorithm>

#include "gpu/filters.h"

namespace fragscope {
namespace {

constexpr std::uint32_t kPinsPerVector = 4;
constexpr std::uint32_t kMinPinVectors = 2;  // So that choosing another pin seldom recompiles.

InstrumentRequest instrumentationFor(const std::optional<Selector>& selector, bool half) {
    if (!selector) return {.half = half};
    const auto pins = static_cast<std::uint32_t>(selector->pins.size());
    return {Instrumentation::Picture, selector->site, selector->firstScalar,
            std::max((pins + kPinsPerVector - 1) / kPinsPerVector, kMinPinVectors), half};
}

/// The even length nearest below `wanted`, but no sliver and no more than `room`.
int sliceSide(double wanted, int room) {
    if (wanted >= room) return room;
    return std::min(std::max(static_cast<int>(wanted) & ~1, Pace::kMinSliceSide), room);
}

class SlicedFrame final : public GpuFrame {
public:
    SlicedFrame(std::shared_ptr<GpuDevice> device, const std::shared_ptr<const Shader>& shader,
                const Inputs& inputs, const GpuFrameRequest& request)
        : device_(std::move(device)),
          inputs_(inputs),
          rect_(request.rect.value_or(Rect{0, 0, inputs.width, inputs.height})),
          ofColor_(!request.selector) {
        const InstrumentRequest instrumentation = instrumentationFor(request.selector, inputs.half);
        pass_ = device_->passFor(shader, instrumentation);
        if (!request.selector) return;
        for (const Pin& pin : request.selector->pins) {
            const bool loop = shader->fragment->sites[pin.site].kind == SiteKind::Loop;
            pinSites_.push_back(pin.site);
            pinIterations_.push_back(loop ? pin.iteration : 0);
        }
        pinCount_ = static_cast<GLuint>(pinSites_.size());
        pinSites_.resize(instrumentation.pinVectors * kPinsPerVector, kNoSite);
        pinIterations_.resize(pinSites_.size());
    }

    SlicedFrame(const SlicedFrame&) = delete;
    SlicedFrame& operator=(const SlicedFrame&) = delete;
    ~SlicedFrame() override { device_->giveBack(std::move(target_)); }

    GpuStatus advance() override {
        if (std::string obstacle = device_->obstacleTo(inputs_); !obstacle.empty()) {
            return fail(std::move(obstacle));
        }
        if (next_.y == rect_.height) return GpuStatus::Done;
        const GpuStatus compiling = pass_->status();
        if (compiling == GpuStatus::Failed) return fail(pass_->failure());
        if (compiling == GpuStatus::Working) return compiling;

        // A browser reports a slice's end a frame or two late. Whole frames do not wait for that,
        // or a light animation would stutter.
        const std::optional<double> busy = pass_->busySeconds();
        const double room = pass_->pace().pixels() - 1.0 * rect_.width * rect_.height;
        // Many small figures of one shader need not take turns while they add up to a slice.
        if (busy && room < pass_->queuedPixels() && (room < 0 || *busy > Pace::kSliceSeconds)) {
            return GpuStatus::Working;
        }

        const bool tiny = rect_.width * rect_.height <= Pace::kTrialSide * Pace::kTrialSide;
        const bool drawn = pass_->pace().needsTrial() && !tiny ? drawTrial() : drawSlice();
        if (!drawn) return fail(kNoTargetMemory);
        return next_.y == rect_.height ? GpuStatus::Done : GpuStatus::Working;
    }

    [[nodiscard]] float progress() const override {
        return static_cast<float>(next_.y * rect_.width + next_.x * bandHeight_) /
               static_cast<float>(rect_.width * rect_.height);
    }

    void paint(const Painting& painting, Pixel corner, unsigned framebuffer) override {
        if (!target_) return;
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        paintTarget(*device_, *target_, painting, {painting.channel, ofColor_},
                    {corner.x, corner.y, rect_.width, rect_.height});
    }

    std::unique_ptr<GpuReadback> read() override { return readTarget(target_.get(), rect_); }

    std::unique_ptr<GpuSampling> sample(int maxSide, int components,
                                        std::optional<int> channel) override {
        return sampleTarget(*device_, target_.get(), rect_, maxSide, components,
                            {channel, ofColor_}, pass_->code().hasLoops);
    }

private:
    void use(Pixel origin, Pixel quadStride) {
        const GlProgram& program = pass_->use(inputs_, device_->textures(), origin, quadStride);
        if (pinSites_.empty()) return;
        const auto vectors = static_cast<GLsizei>(pinSites_.size() / kPinsPerVector);
        glUniform1ui(program.locate("fs_pinCount"), pinCount_);
        glUniform4uiv(program.locate("fs_pinSites"), vectors, pinSites_.data());
        glUniform4uiv(program.locate("fs_pinIterations"), vectors, pinIterations_.data());
    }

    /// A corner may be all sky, so the trial takes its quads from the whole frame.
    bool drawTrial() {
        constexpr Rect kTile{0, 0, Pace::kTrialSide, Pace::kTrialSide};
        std::unique_ptr<RawTarget> tile = device_->borrowTarget(kTile.width, kTile.height);
        if (!tile) return false;
        const Pixel stride{2 * inputs_.width / kTile.width, 2 * inputs_.height / kTile.height};
        use({stride.x / 2, stride.y / 2}, stride);
        drawStrip(kTile, kTile);
        pass_->timeSlice(kTile.width * kTile.height);
        device_->giveBack(std::move(tile));
        return true;
    }

    bool drawSlice() {
        if (!target_) target_ = device_->borrowTarget(rect_.width, rect_.height);
        if (!target_) return false;
        const double pixels = pass_->pace().pixels();
        if (next_.x == 0) bandHeight_ = sliceSide(pixels / rect_.width, rect_.height - next_.y);
        const Rect slice{next_.x, next_.y, sliceSide(pixels / bandHeight_, rect_.width - next_.x),
                         bandHeight_};
        target_->bind();
        use({rect_.x, rect_.y}, {2, 2});
        drawStrip({-rect_.x, -rect_.y, inputs_.width, inputs_.height}, slice);
        pass_->timeSlice(1.0 * slice.width * slice.height);

        next_.x += slice.width;
        if (next_.x == rect_.width) next_ = {0, next_.y + bandHeight_};
        return true;
    }

    std::shared_ptr<GpuDevice> device_;
    std::shared_ptr<ShaderPass> pass_;
    Inputs inputs_;
    Rect rect_;
    bool ofColor_;
    std::vector<GLuint> pinSites_;
    std::vector<GLuint> pinIterations_;
    GLuint pinCount_ = 0;
    std::unique_ptr<RawTarget> target_;
    Pixel next_;  // Where the next slice starts, in the target.
    int bandHeight_ = 0;
};

}  // namespace

std::unique_ptr<GpuFrame> Gpu::startFrame(const std::shared_ptr<const Shader>& shader,
                                          const Inputs& inputs, const GpuFrameRequest& request) {
    return std::make_unique<SlicedFrame>(device_, shader, inputs, request);
}

}  // namespace fragscope
