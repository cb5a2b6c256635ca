#pragma once

#include <memory>
#include <string>

#include "gpu/device.h"
#include "gpu/slicer.h"

namespace fragscope {

/// Draws one program over a rectangle, in slices that leave the GPU responsive. A light program is
/// drawn at the first `advance` once it has compiled, and a heavy one from the bottom up.
class SlicedDraw {
public:
    /// Where the slices go.
    class Target {
    public:
        virtual ~Target() = default;
        /// Makes it the current framebuffer, with depths if the code has them. Returns false if the
        /// driver has no memory for it.
        /// What a `trial` draws, at the bottom left, must not be kept.
        virtual bool bind(bool trial) = 0;
        /// Asked when one slice will do. If so, nothing is drawn, and the rest is up to
        /// `drawWhole`.
        virtual bool putsOff() { return false; }
        /// Sets the uniforms that are not the author's.
        virtual void feed(const GlProgram& /*program*/) {}
    };

    SlicedDraw(std::shared_ptr<GpuDevice> device, std::shared_ptr<ShaderPass> pass, Inputs inputs,
               Rect rect);

    GpuStatus advance(Target& target);
    /// Into the current framebuffer, with the rectangle's bottom left at `corner`.
    void drawWhole(Target& target, Pixel corner);
    [[nodiscard]] float progress() const { return slicer_.progress(); }
    [[nodiscard]] const std::string& failure() const { return failure_; }
    [[nodiscard]] const GpuCode& code() const { return pass_->code(); }

private:
    [[nodiscard]] bool mustWait();
    void drawTrial(Target& target);
    void draw(Target& target, const Slicer::Slice& slice, Pixel corner);

    std::shared_ptr<GpuDevice> device_;
    std::shared_ptr<ShaderPass> pass_;
    Inputs inputs_;
    Rect rect_;
    Slicer slicer_;
    std::optional<GlSampleQuery> audit_;  // Of the last slice's vertices.
    std::string failure_;
};

}  // namespace fragscope
