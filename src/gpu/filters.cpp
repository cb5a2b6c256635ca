#include "gpu/filters.h"

#include <algorithm>
#include <bit>

#include "gpu/context.h"

namespace fragscope {
namespace {

constexpr const char* kFilterHeader = R"(#version 300 es
precision highp float;
precision highp int;
uniform highp usampler2D words, tags;
uniform ivec4 place;
const uint kExhausted = 4u, kReached = 8u;
uint flagsAt(ivec2 pixel) {
    return all(lessThan(pixel, place.zw)) ? texelFetch(tags, pixel, 0).x : 0u;
}
)";

constexpr const char* kPaintMain = R"(
uniform vec4 mapArguments[2];
uniform vec3 background, stripes[2];
out vec4 painted;
float changeBetween(ivec2 from, ivec2 to) {
    if ((flagsAt(from) & flagsAt(to) & kReached) == 0u) return 0.0;
    return uintBitsToFloat(texelFetch(words, to, 0).x) -
           uintBitsToFloat(texelFetch(words, from, 0).x);
}
void main() {
    ivec2 at = ivec2(gl_FragCoord.xy) - place.xy;
    uvec4 bits = texelFetch(words, at, 0);
    uint flags = flagsAt(at);
#ifdef MAPPED
    vec2 change = vec2(changeBetween(at & ivec2(-2, -1), at | ivec2(1, 0)),
                       changeBetween(at & ivec2(-1, -2), at | ivec2(0, 1)));
    vec3 shown = mapColor(uintBitsToFloat(bits), (flags & kReached) != 0u, change, vec2(at) + 0.5,
                          mapArguments[0], mapArguments[1]);
#else
    // What clamp makes of a NaN is up to the driver, so it goes first, by its bits.
    bits *= uvec4(lessThanEqual(bits & 0x7FFFFFFFu, uvec4(0x7F800000u)));
    vec4 straight = clamp(uintBitsToFloat(bits), 0.0, 1.0);
    vec3 shown = mix(background, straight.rgb, straight.a);
#endif
    painted = vec4((flags & kExhausted) != 0u ? stripes[(at.x + at.y) >> 2 & 1] : shown, 1.0);
})";

constexpr const char* kSampleMain = R"(
uniform bool mayExhaust;
layout(location = 0) out uvec4 sampleWords;
layout(location = 1) out uint sampleTag;
void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    ivec2 low = cell * place.zw / place.xy, high = (cell + 1) * place.zw / place.xy;
    sampleWords = texelFetch(words, (low + high) / 2, 0);
    sampleTag = flagsAt((low + high) / 2);
    for (int y = low.y; mayExhaust && y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) sampleTag |= flagsAt(ivec2(x, y)) & kExhausted;
    }
})";

class RasterReadback final : public GpuReadback {
public:
    RasterReadback(const RawTarget* source, Rect rect) : rect_(rect) {
        if (source) read_.emplace(*source, rect.width, rect.height);
    }

    GpuStatus advance() override {
        if (!read_ || contextIsLost()) return fail("the GPU has no picture to read");
        return read_->arrived() ? GpuStatus::Done : GpuStatus::Working;
    }

    Raster take() override {
        Raster raster(rect_);
        std::size_t index = 0;
        for (const TargetRead::Texel& texel : read_->take()) {
            raster.values[index] = std::bit_cast<std::array<float, 4>>(texel.words);
            raster.flags[index++] = static_cast<std::uint8_t>(texel.tag);
        }
        return raster;
    }

private:
    Rect rect_;
    std::optional<TargetRead> read_;
};

}  // namespace

void paintTarget(GpuDevice& device, const RawTarget& source, const Painting& painting, Rect place,
                 int rows) {
    std::string fragment = kFilterHeader;
    if (!painting.colorMap.empty()) fragment.append("#define MAPPED\n").append(painting.colorMap);
    const GlProgram& program = device.useFilter(fragment + kPaintMain);
    source.feed(program);
    glUniform4i(program.locate("place"), place.x, place.y, place.width, place.height);
    glUniform4fv(program.locate("mapArguments"), 2, painting.uniforms.data());
    glUniform3fv(program.locate("background"), 1, painting.background.data());
    glUniform3fv(program.locate("stripes"), 2, kExhaustedStripes[0].data());
    drawStrip(place, {place.x, place.y, place.width, rows});
}

std::unique_ptr<GpuReadback> readTarget(GpuDevice& device, const RawTarget* source, Rect rect,
                                        int maxSide, bool mayExhaust) {
    if (!source || maxSide == 0) return std::make_unique<RasterReadback>(source, rect);
    const Rect grid{0, 0, std::min(rect.width, maxSide), std::min(rect.height, maxSide)};
    std::unique_ptr<RawTarget> samples = device.borrowTarget(grid.width, grid.height);
    if (samples) {
        const GlProgram& program = device.useFilter(std::string(kFilterHeader) + kSampleMain);
        source->feed(program);
        glUniform4i(program.locate("place"), grid.width, grid.height, rect.width, rect.height);
        glUniform1i(program.locate("mayExhaust"), mayExhaust);
        drawStrip(grid, grid);
    }
    auto readback = std::make_unique<RasterReadback>(samples.get(), grid);
    device.giveBack(std::move(samples));
    return readback;
}

}  // namespace fragscope
