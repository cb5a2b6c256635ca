#include <algorithm>

#include "gpu/filters.h"
#include "gpu/sliced_draw.h"

namespace fragscope {
namespace {

constexpr std::uint32_t kPinsPerVector = 4;
constexpr std::uint32_t kMinPinVectors = 2;  // So that choosing another pin seldom recompiles.

InstrumentRequest instrumentationFor(const std::optional<Selector>& selector) {
    if (!selector) return {};
    const auto pins = static_cast<std::uint32_t>(selector->pins.size());
    return {Instrumentation::Picture, selector->site, selector->firstScalar,
            std::max((pins + kPinsPerVector - 1) / kPinsPerVector, kMinPinVectors)};
}

class SlicedFrame final : public GpuFrame, private SlicedDraw::Target {
public:
    SlicedFrame(std::shared_ptr<GpuDevice> device, const std::shared_ptr<const Shader>& shader,
                const Inputs& inputs, const GpuFrameRequest& request)
        : device_(std::move(device)),
          rect_(request.rect.value_or(inputs.frame())),
          draw_(device_, passFor(shader, inputs, request), inputs, rect_),
          ofColor_(!request.selector),
          fillsFrame_(!shader->leavesPixels()) {
        if (!request.selector) return;
        for (const Pin& pin : request.selector->pins) {
            const bool loop = shader->program().sites[pin.site].kind == SiteKind::Loop;
            pinSites_.push_back(pin.site);
            pinIterations_.push_back(loop ? pin.iteration : 0);
        }
        pinCount_ = static_cast<GLuint>(pinSites_.size());
        const std::uint32_t vectors = instrumentationFor(request.selector).pinVectors;
        pinSites_.resize(vectors * kPinsPerVector, kNoSite);
        pinIterations_.resize(pinSites_.size());
    }

    SlicedFrame(const SlicedFrame&) = delete;
    SlicedFrame& operator=(const SlicedFrame&) = delete;
    ~SlicedFrame() override { device_->giveBack(std::move(target_)); }

    GpuStatus advance() override {
        const GpuStatus status = draw_.advance(*this);
        device_->giveBack(std::move(trialTile_));
        return status == GpuStatus::Failed ? fail(draw_.failure()) : status;
    }

    [[nodiscard]] float progress() const override { return draw_.progress(); }

    [[nodiscard]] bool hasValues() const override { return !background_; }

    void paint(const Painting& painting, Pixel corner, unsigned framebuffer) override {
        const Rect place{corner.x, corner.y, rect_.width, rect_.height};
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        if (putOff_) return draw_.drawWhole(*this, corner);
        if (!target_) return;
        if (background_) {
            target_->bind();
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
            glDisable(GL_SCISSOR_TEST);
            glBlitFramebuffer(0, 0, rect_.width, rect_.height, corner.x, corner.y,
                              corner.x + rect_.width, corner.y + rect_.height, GL_COLOR_BUFFER_BIT,
                              GL_NEAREST);
            return glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        }
        paintTarget(*device_, *target_, painting, {painting.channel, ofColor_}, place);
    }

    std::unique_ptr<GpuReadback> read() override { return readTarget(target_.get(), rect_); }

    std::unique_ptr<GpuSampling> sample(int maxSide, int components,
                                        std::optional<int> channel) override {
        return sampleTarget(*device_, target_.get(), rect_, maxSide, components,
                            {channel, ofColor_}, draw_.code().hasLoops);
    }

private:
    std::shared_ptr<ShaderPass> passFor(const std::shared_ptr<const Shader>& shader,
                                        const Inputs& inputs, const GpuFrameRequest& request) {
        if (request.onlyShown && inputs.loopBudget >= kSureIterations) {
            auto pass = device_->passFor(shader, inputs, {Instrumentation::Screen});
            if (pass->code().refusal.empty()) background_ = shader->background;
            if (background_) return pass;
        }
        return device_->passFor(shader, inputs, instrumentationFor(request.selector));
    }

    bool bind(bool trial) override {
        const std::array<float, 3>* screen = background_ ? &*background_ : nullptr;
        const bool depth = draw_.code().hasDepth;
        if (trial) {
            trialTile_ = device_->borrowTarget(Pace::kTrialSide, Pace::kTrialSide, depth, screen);
            return trialTile_ != nullptr;
        }
        if (!target_) target_ = device_->borrowTarget(rect_.width, rect_.height, depth, screen);
        if (target_) target_->bind();
        return target_ != nullptr;
    }

    /// A light picture that is only shown needs no target: it is drawn where it is painted.
    bool putsOff() override { return putOff_ = background_ && fillsFrame_; }

    void feed(const GlProgram& program) override {
        if (pinSites_.empty()) return;
        const auto vectors = static_cast<GLsizei>(pinSites_.size() / kPinsPerVector);
        glUniform1ui(program.locate("fs_pinCount"), pinCount_);
        glUniform4uiv(program.locate("fs_pinSites"), vectors, pinSites_.data());
        glUniform4uiv(program.locate("fs_pinIterations"), vectors, pinIterations_.data());
    }

    std::shared_ptr<GpuDevice> device_;
    Rect rect_;
    std::optional<std::array<float, 3>> background_;  // If it is drawn for the screen.
    SlicedDraw draw_;
    bool ofColor_;
    bool fillsFrame_;
    bool putOff_ = false;
    std::vector<GLuint> pinSites_;
    std::vector<GLuint> pinIterations_;
    GLuint pinCount_ = 0;
    std::unique_ptr<RawTarget> target_;
    std::unique_ptr<RawTarget> trialTile_;
};

}  // namespace

std::unique_ptr<GpuFrame> Gpu::startFrame(const std::shared_ptr<const Shader>& shader,
                                          const Inputs& inputs, const GpuFrameRequest& request) {
    return std::make_unique<SlicedFrame>(device_, shader, inputs, request);
}

}  // namespace fragscope
