#include "gpu/whole_draw.h"

#include "gpu/sliced_draw.h"

namespace fragscope {
inline namespace deferred {
namespace {

class QuadOfWholeDraw final : public WholeDraw, private SlicedDraw::Target {
public:
    QuadOfWholeDraw(std::shared_ptr<GpuDevice> device, std::shared_ptr<ShaderPass> pass,
                    const Inputs& inputs, Pixel pixel)
        : device_(std::move(device)),
          draw_(device_, std::move(pass), inputs, {pixel.x & ~1, pixel.y & ~1, 2, 2}),
          lane_(laneInQuad(pixel)) {}

    GpuStatus advance() override {
        if (isTaken_) return GpuStatus::Done;
        if (!read_) {
            const GpuStatus status = draw_.advance(*this);
            if (status == GpuStatus::Failed) return fail(draw_.failure());
            if (status == GpuStatus::Working) return status;
            read_.emplace(*target_, 2, 2);
            device_->giveBack(std::move(target_));
        }
        isTaken_ = read_->arrived();
        return isTaken_ ? finishWith(read_->take()[lane_]) : GpuStatus::Working;
    }

private:
    bool bind(bool /*trial*/) override {
        if (!target_) {
            target_ =
                device_->borrowTarget(kTraceRowPixels, kTraceRowPixels, draw_.code().hasDepth);
        }
        if (target_) target_->bind();
        return target_ != nullptr;
    }

    void feed(const GlProgram& program) override {
        glUniform1i(program.locate("fs_signs"), GL_TRUE);
    }

    std::shared_ptr<GpuDevice> device_;
    SlicedDraw draw_;
    std::uint32_t lane_;
    std::unique_ptr<RawTarget> target_;
    std::optional<TargetRead> read_;
    bool isTaken_ = false;
};

}  // namespace

[[gnu::noinline]] std::unique_ptr<WholeDraw> startWholeDraw(std::shared_ptr<GpuDevice> device,
                                                            std::shared_ptr<ShaderPass> pass,
                                                            const Inputs& inputs, Pixel pixel) {
    return std::make_unique<QuadOfWholeDraw>(std::move(device), std::move(pass), inputs, pixel);
}

}  // namespace deferred
}  // namespace fragscope
