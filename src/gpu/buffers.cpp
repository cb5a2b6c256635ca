#include "gpu/buffers.h"

#include <optional>

#include "gpu/buffer_texture.h"
#include "gpu/filters.h"
#include "gpu/sliced_draw.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr int kAuditSide = 64;

// Each pixel looks through one cell of a grid, and is drawn only if the mark is there.
constexpr const char* kAuditMain = R"(
precision highp float;
precision highp int;
uniform ivec2 size;
layout(location = 0) out uvec4 words;
layout(location = 1) out uint tag;
#ifdef CUBE
uniform highp samplerCube picture;
bool isMarked(ivec2 pixel) {
    vec3 at = vec3(2.0 * (vec2(pixel) + 0.5) / vec2(size) - 1.0, 1.0);
    bool marked = false;
    for (int face = 0; face < 6; ++face) {
        marked = marked || textureLod(picture, at, 0.0) == MARK;
        at = -at.yzx;
    }
    return marked;
}
#else
uniform highp sampler2D picture;
bool isMarked(ivec2 pixel) { return texelFetch(picture, pixel, 0) == MARK; }
#endif
void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    ivec2 low = cell * size / 64, high = (cell + 1) * size / 64;
    bool marked = false;
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) marked = marked || isMarked(ivec2(x, y));
    }
    if (!marked) discard;
    words = uvec4(0u);
    tag = 0u;
})";

/// Looks for kExhaustedMark, with no pixel read back.
class BufferAudit final : public GpuJob {
public:
    BufferAudit(GpuDevice& device, const std::shared_ptr<const TextureImage>& image) {
        std::unique_ptr<RawTarget> target = device.borrowTarget(kAuditSide, kAuditSide);
        if (!target) return;
        const GlProgram& program = device.useFilter(
            std::string("#version 300 es\n#define MARK ") + kExhaustedMark +
            (image->shape == SamplerShape::Cube ? "\n#define CUBE" : "") + kAuditMain);
        device.textures().bind(0, image->shape, {image, {Filter::Nearest, Wrap::Clamp}});
        glUniform2i(program.locate("size"), image->levels[0].width, image->levels[0].height);
        query_.emplace();
        drawStrip({0, 0, kAuditSide, kAuditSide}, {0, 0, kAuditSide, kAuditSide});
        GlSampleQuery::end();
        device.giveBack(std::move(target));
    }

    GpuStatus advance() override {
        if (!query_) return fail(kNoTargetMemory);
        const std::optional<bool> found = query_->foundAny();
        if (!found) return GpuStatus::Working;
        return *found ? fail("some loops are too long for the GPU") : GpuStatus::Done;
    }

private:
    std::optional<GlSampleQuery> query_;
};

void clearBoundBuffer() {
    constexpr Texel kZeros{};
    glDisable(GL_SCISSOR_TEST);
    glClearBufferfv(GL_COLOR, 0, kZeros.data());
}

class BufferDraw final : public GpuBufferDraw, private SlicedDraw::Target {
public:
    BufferDraw(std::shared_ptr<GpuDevice> device, std::shared_ptr<BufferShelf> shelf,
               const std::shared_ptr<const Shader>& shader, std::vector<Inputs> faces,
               const BufferForm& form, std::shared_ptr<const TextureImage> under)
        : device_(std::move(device)),
          shelf_(std::move(shelf)),
          pass_(device_->passFor(shader, faces[0], {Instrumentation::Buffer})),
          faces_(std::move(faces)),
          form_(form),
          leavesPixels_(shader->leavesPixels()),
          under_(std::move(under)) {}

    GpuStatus advance() override {
        for (; face_ < form_.faces(); ++face_) {
            if (!draw_) draw_.emplace(device_, pass_, faces_[face_], faces_[face_].frame());
            const GpuStatus status = draw_->advance(*this);
            if (status == GpuStatus::Failed) return fail(draw_->failure());
            if (status == GpuStatus::Working) return status;
            draw_.reset();
        }
        if (depths_.get() != 0) {
            // Its picture may be kept for long, and its depths are of no more use.
            texture_->bind(GL_DRAW_FRAMEBUFFER, 0);
            glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, 0, 0);
            depths_ = {};
        }
        if (!image_) image_ = DrawnBuffer::imageOf(std::move(texture_), shelf_);
        return GpuStatus::Done;
    }

    [[nodiscard]] float progress() const override {
        return (static_cast<float>(face_) + (draw_ ? draw_->progress() : 0)) /
               static_cast<float>(form_.faces());
    }

    std::shared_ptr<const TextureImage> take() override { return image_; }

    std::unique_ptr<GpuJob> startAudit() override {
        const GpuCode& code = pass_->code();
        if (!code.hasLoops || code.worstIterations <= faces_[0].loopBudget) return nullptr;
        return std::make_unique<BufferAudit>(*device_, image_);
    }

private:
    bool bind(bool trial) override {
        if (!texture_) texture_ = shelf_->borrow(form_);
        if (!texture_) return false;
        texture_->bind(GL_DRAW_FRAMEBUFFER, face_);
        if (draw_->progress() > 0 || !leavesPixels_) return true;
        if (pass_->code().hasDepth && !clearDepths(depths_, form_.width, form_.height))
            return false;
        if (trial) return true;
        if (!under_) {
            clearBoundBuffer();
            return true;
        }
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-static-cast-downcast): there is no other kind.
        static_cast<const DrawnBuffer&>(*under_->drawn).texture().bind(GL_READ_FRAMEBUFFER, face_);
        glDisable(GL_SCISSOR_TEST);
        glBlitFramebuffer(0, 0, form_.width, form_.height, 0, 0, form_.width, form_.height,
                          GL_COLOR_BUFFER_BIT, GL_NEAREST);
        return true;
    }

    std::shared_ptr<GpuDevice> device_;
    std::shared_ptr<BufferShelf> shelf_;
    std::shared_ptr<ShaderPass> pass_;
    std::vector<Inputs> faces_;
    BufferForm form_;
    bool leavesPixels_;
    std::shared_ptr<const TextureImage> under_;
    int face_ = 0;
    std::optional<SlicedDraw> draw_;
    std::unique_ptr<BufferTexture> texture_;
    GlTexture depths_;
    std::shared_ptr<const TextureImage> image_;
};

}  // namespace

GpuBuffers::GpuBuffers(const Gpu& gpu)
    : device_(gpu.device()), shelf_(std::make_shared<BufferShelf>()) {}

std::string GpuBuffers::obstacleTo(const BufferForm& form) const {
    if (!device_->drawsFloats()) return "the GPU cannot draw into floats";
    if (form.mipmapped && !form.isCube && !device_->filtersFloats())
        return "the GPU cannot make mipmaps of 32-bit floats";
    return device_->obstacleTo({.width = form.width, .height = form.height});
}

std::shared_ptr<const TextureImage> GpuBuffers::blank(const BufferForm& form) {
    std::unique_ptr<BufferTexture> texture = shelf_->borrow(form);
    if (!texture) return nullptr;
    for (int face = 0; face < form.faces(); ++face) {
        texture->bind(GL_DRAW_FRAMEBUFFER, face);
        clearBoundBuffer();
    }
    return DrawnBuffer::imageOf(std::move(texture), shelf_);
}

std::unique_ptr<GpuBufferDraw> GpuBuffers::startDraw(const std::shared_ptr<const Shader>& shader,
                                                     std::vector<Inputs> faces,
                                                     const BufferForm& form,
                                                     std::shared_ptr<const TextureImage> under) {
    return std::make_unique<BufferDraw>(device_, shelf_, shader, std::move(faces), form,
                                        std::move(under));
}

}  // namespace deferred
}  // namespace fragscope
