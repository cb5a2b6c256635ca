#include "gpu/device.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "gpu/context.h"

namespace fragscope {
namespace {

constexpr std::size_t kMaxCachedPasses = 64;
constexpr std::size_t kMaxSpareTargets = 4;
/// A spare target serves a smaller need, unless clearing it would cost too many times the draw.
constexpr int kMaxTargetWaste = 4;

// A strip over a 2×2 target, whose left side lies a quarter of a snapping step inside it.
constexpr const char* kTraitsVertex = R"(#version 300 es
uniform float gridStep;
out float share;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    share = corner.x;
    gl_Position = vec4(mix(0.25 * gridStep - 1.0, 1.0, corner.x), 2.0 * corner.y - 1.0, 0.0, 1.0);
})";

// In the left column, x × y grows by 0.5 along the bottom row and by 1.5 along the top one. `share`
// is a quarter if the side snapped back, and about 0.09 of a step less if not.
constexpr const char* kTraitsFragment = R"(#version 300 es
precision highp float;
uniform float gridStep;
in float share;
out vec4 color;
void main() {
    color = vec4(0.5 * dFdx(gl_FragCoord.x * gl_FragCoord.y), share > 0.25 - 0.045 * gridStep, 0, 0);
})";

}  // namespace

GpuDevice::GpuDevice() {
    std::array<GLint, 2> viewport{};
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &maxSide_);
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
    maxSide_ = std::min({maxSide_, viewport[0], viewport[1]});
    glGetIntegerv(GL_MAX_3D_TEXTURE_SIZE, &maxVolumeSide_);
    glGetIntegerv(GL_MAX_CUBE_MAP_TEXTURE_SIZE, &maxCubeSide_);
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &maxLayers_);
    glGetIntegerv(GL_SUBPIXEL_BITS, &traits_.subpixelBits);
    std::array<GLint, 2> pointSizes{};
    glGetIntegerv(GL_ALIASED_POINT_SIZE_RANGE, pointSizes.data());
    traits_.largestPoint = pointSizes[1];
    compilesInBackground_ = enableBackgroundCompiling();
    drawsFloats_ = enableExtension("EXT_color_buffer_float");
    filtersFloats_ = enableExtension("OES_texture_float_linear");
    renderer_ = rendererName();
    measure();
}

void GpuDevice::measure() {
    const GlTexture texture = GlTexture::create();
    const GlFramebuffer framebuffer = GlFramebuffer::create();
    glBindTexture(GL_TEXTURE_2D, texture.get());
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 2, 2);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.get());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.get(), 0);
    const GlProgram program(kTraitsVertex, kTraitsFragment);
    program.use();
    glUniform1f(program.locate("gridStep"), std::ldexp(1.0F, -traits_.subpixelBits));
    drawStrip({0, 0, 2, 2}, {0, 0, 2, 2});
    std::array<std::array<std::uint8_t, 4>, 2> column{};
    glReadPixels(0, 0, 1, 2, GL_RGBA, GL_UNSIGNED_BYTE, column.data());
    traits_.coarseDerivatives = column[0][0] == column[1][0];
    traits_.interpolatesSnapped = column[0][1] != 0;
}

bool GpuDevice::isSoftware() const {
    // The last is Windows' own.
    constexpr std::array kNames{"SwiftShader", "llvmpipe", "softpipe", "Basic Render"};
    return std::ranges::any_of(
        kNames, [&](const char* name) { return renderer_.find(name) != std::string::npos; });
}

std::string GpuDevice::obstacleTo(const Inputs& inputs) const {
    if (contextIsLost()) return "the GPU's context was lost";
    int side = std::max(inputs.width, inputs.height);
    for (const Texture& texture : inputs.textures) {
        if (!texture.image) continue;
        if (texture.image->format == TexelFormat::Float &&
            (texture.blends() || texture.blends(true)) && !filtersFloats_)
            return "the GPU cannot filter a texture of 32-bit floats";
        const TextureLevel& size = texture.image->levels.front();
        const SamplerShape shape = texture.image->shape;
        if (shape == SamplerShape::Volume ? std::max(size.width, size.depth) > maxVolumeSide_
            : shape == SamplerShape::Cube ? size.width > maxCubeSide_
                                          : size.depth > maxLayers_) {
            return "a texture has more layers, or larger ones, than the GPU takes";
        }
        side = std::max({side, size.width, size.height});
    }
    if (side <= maxSide_) return {};
    return "the GPU takes no picture over " + std::to_string(maxSide_) + " pixels on a side";
}

std::shared_ptr<ShaderPass> GpuDevice::passFor(const std::shared_ptr<const Shader>& shader,
                                               const Inputs& inputs, InstrumentRequest request) {
    request.fit(*shader, inputs);
    auto found = std::ranges::find_if(passes_, [&](const CachedPass& cached) {
        return cached.request == request && cached.shader.lock() == shader;
    });
    std::shared_ptr<ShaderPass> pass;
    if (found != passes_.end()) {
        pass = found->pass;
        passes_.erase(found);
    } else {
        GpuCode code = instrument(*shader, request);
        found = std::ranges::find_if(
            passes_, [&](const CachedPass& cached) { return cached.pass->code() == code; });
        pass = found != passes_.end()
                   ? found->pass
                   : std::make_shared<ShaderPass>(std::move(code), compilesInBackground_);
        for (const CachedPass& cached : passes_) {
            if (found == passes_.end()) pass->learnFrom(*cached.pass);
        }
        if (passes_.size() == kMaxCachedPasses) passes_.erase(passes_.begin());
    }
    passes_.push_back({shader, std::move(request), pass});
    return pass;
}

const GlProgram& GpuDevice::useFilter(const std::string& fragment) {
    auto found = std::ranges::find(filters_, fragment, &Filter::fragment);
    if (found == filters_.end()) {
        filters_.push_back({fragment, GlProgram(kFillingVertex, fragment.c_str())});
        found = filters_.end() - 1;
    }
    found->program.use();
    return found->program;
}

std::unique_ptr<RawTarget> GpuDevice::borrowTarget(int width, int height, bool withDepth,
                                                   const std::array<float, 3>* screen) {
    const auto spare = std::ranges::find_if(spareTargets_, [&](const auto& target) {
        return target->isForScreen() == (screen != nullptr) && target->width() >= width &&
               target->height() >= height &&
               target->width() * target->height() / kMaxTargetWaste <= width * height;
    });
    std::unique_ptr<RawTarget> target;
    if (spare != spareTargets_.end()) {
        target = std::move(*spare);
        spareTargets_.erase(spare);
    } else {
        target = std::make_unique<RawTarget>(width, height, screen != nullptr);
        if (!target->complete()) return nullptr;
    }
    target->bindAndClear(screen ? *screen : std::array<float, 3>());
    if (withDepth && !target->clearDepth()) return nullptr;
    return target;
}

void GpuDevice::giveBack(std::unique_ptr<RawTarget> target) {
    if (!target) return;
    if (spareTargets_.size() == kMaxSpareTargets) spareTargets_.erase(spareTargets_.begin());
    spareTargets_.push_back(std::move(target));
}

}  // namespace fragscope
