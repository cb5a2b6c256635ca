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
uniform int channel;
uniform bool colorReaches;
const uint kCovered = 1u, kExhausted = 4u, kReached = 8u;
uint flagsAt(ivec2 pixel) {
    uint flags = all(lessThan(pixel, place.zw)) ? texelFetch(tags, pixel, 0).x : 0u;
    return colorReaches && flags == kCovered ? flags | kReached : flags;
}
uvec4 wordsAt(ivec2 pixel) {
    uvec4 bits = texelFetch(words, pixel, 0);
    return channel < 0 ? bits : uvec4(bits[channel & 3], 0, 0, 0);
}
)";

constexpr const char* kPaintMain = R"(
uniform vec4 mapArguments[2];
uniform vec4 background;
out vec4 painted;
float changeBetween(ivec2 from, ivec2 to) {
    if ((flagsAt(from) & flagsAt(to) & kReached) == 0u) return 0.0;
    return uintBitsToFloat(wordsAt(to).x) - uintBitsToFloat(wordsAt(from).x);
}
void main() {
    ivec2 at = ivec2(gl_FragCoord.xy) - place.xy;
    uvec4 bits = wordsAt(at);
#ifdef MAPPED
    vec2 change = vec2(changeBetween(at & ivec2(-2, -1), at | ivec2(1, 0)),
                       changeBetween(at & ivec2(-1, -2), at | ivec2(0, 1)));
    vec3 shown = mapColor(uintBitsToFloat(bits), (flagsAt(at) & (kReached | kExhausted)) == kReached,
                          change, vec2(at) + 0.5, mapArguments[0], mapArguments[1]);
#else
    // What clamp makes of a NaN is up to the driver, so it goes first, by its bits.
    bits *= uvec4(lessThanEqual(bits & 0x7FFFFFFFu, uvec4(0x7F800000u)));
    vec4 straight = clamp(uintBitsToFloat(bits), 0.0, 1.0);
    vec3 shown = mix(background.rgb, straight.rgb, max(straight.a, background.a));
#endif
    painted = vec4(shown, 1.0);
})";

// The lower half of the target gets one pixel of each cell of a grid. The upper half gets the
// cell's least and most, and in its tag what else the cell holds. Where the values count, the cells
// take turns over their rows and columns: from their middles, a ramp's histogram would be a comb.
constexpr const char* kSampleMain = R"(
uniform bool surveys;
uniform int components;
layout(location = 0) out uvec4 sampleWords;
layout(location = 1) out uint sampleTag;
void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy) % place.xy;
    ivec2 low = cell * place.zw / place.xy, high = (cell + 1) * place.zw / place.xy;
    ivec2 picked = components > 0 ? low + cell.yx % (high - low) : (low + high) / 2;
    sampleWords = wordsAt(picked);
    sampleTag = flagsAt(picked);
    if (int(gl_FragCoord.y) < place.y) return;

    float least = 3.4028234e38, most = -least;
    sampleTag = 0u;
    for (int y = low.y; surveys && y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
            uint flags = flagsAt(ivec2(x, y)) & (kReached | kExhausted);
            sampleTag |= flags == 0u ? 8u : flags & kExhausted;
            if (flags != kReached) continue;
            uvec4 bits = wordsAt(ivec2(x, y));
            for (int i = 0; i < 4; ++i) {
                uint size = bits[i] & 0x7FFFFFFFu;
                if (i >= components) continue;
                if (size >= 0x7F800000u) {
                    sampleTag |= size > 0x7F800000u ? 1u : 2u;
                } else if (i < 3) {
                    least = min(least, uintBitsToFloat(bits[i]));
                    most = max(most, uintBitsToFloat(bits[i]));
                }
            }
        }
    }
    sampleWords = floatBitsToUint(vec4(least, most, 0.0, 0.0));
})";

void feedPick(const GlProgram& program, ChannelPick pick) {
    glUniform1i(program.locate("channel"), pick.channel.value_or(-1));
    glUniform1i(program.locate("colorReaches"), pick.channel && pick.ofColor);
}

Spread spreadOfCell(const std::array<float, 4>& numbers, std::uint8_t tag) {
    const bool any = numbers[0] <= numbers[1];
    return {.least = any ? numbers[0] : INFINITY,
            .most = any ? numbers[1] : -INFINITY,
            .hasNan = (tag & 1U) != 0,
            .hasInfinity = (tag & 2U) != 0,
            .hasUnreached = (tag & 8U) != 0,
            .hasExhausted = (tag & kExhausted) != 0};
}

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

/// Reads what `kSampleMain` wrote.
class SampleReadback final : public GpuSampling {
public:
    SampleReadback(const RawTarget* source, Rect halves) : halves_(source, halves) {}

    GpuStatus advance() override {
        const GpuStatus status = halves_.advance();
        return status == GpuStatus::Failed ? fail(halves_.failure()) : status;
    }

    FrameSample take() override {
        FrameSample sample{halves_.take()};
        Raster& grid = sample.grid;
        const std::size_t cells = grid.values.size() / 2;
        for (std::size_t i = cells; i < 2 * cells; ++i) {
            sample.spread.add(spreadOfCell(grid.values[i], grid.flags[i]));
        }
        grid.rect.height /= 2;
        grid.values.resize(cells);
        grid.flags.resize(cells);
        return sample;
    }

private:
    RasterReadback halves_;
};

}  // namespace

void paintTarget(GpuDevice& device, const RawTarget& source, const Painting& painting,
                 ChannelPick pick, Rect place) {
    std::string fragment = kFilterHeader;
    if (!painting.colorMap.empty()) fragment.append("#define MAPPED\n").append(painting.colorMap);
    const GlProgram& program = device.useFilter(fragment + kPaintMain);
    source.feed(program);
    feedPick(program, pick);
    glUniform4i(program.locate("place"), place.x, place.y, place.width, place.height);
    glUniform4fv(program.locate("mapArguments"), 2, painting.uniforms.data());
    const auto [red, green, blue] = painting.background;
    glUniform4f(program.locate("background"), red, green, blue, painting.opaque ? 1 : 0);
    drawStrip(place, place);
}

std::unique_ptr<GpuReadback> readTarget(const RawTarget* source, Rect rect) {
    return std::make_unique<RasterReadback>(source, rect);
}

std::unique_ptr<GpuSampling> sampleTarget(GpuDevice& device, const RawTarget* source, Rect rect,
                                          int maxSide, int components, ChannelPick pick,
                                          bool mayExhaust) {
    const Rect halves{0, 0, std::min(rect.width, maxSide), 2 * std::min(rect.height, maxSide)};
    std::unique_ptr<RawTarget> target =
        source ? device.borrowTarget(halves.width, halves.height) : nullptr;
    if (target) {
        const GlProgram& program = device.useFilter(std::string(kFilterHeader) + kSampleMain);
        source->feed(program);
        feedPick(program, pick);
        glUniform4i(program.locate("place"), halves.width, halves.height / 2, rect.width,
                    rect.height);
        glUniform1i(program.locate("surveys"), mayExhaust || components > 0);
        glUniform1i(program.locate("components"), components);
        drawStrip(halves, halves);
    }
    auto readback = std::make_unique<SampleReadback>(target.get(), halves);
    device.giveBack(std::move(target));
    return readback;
}

}  // namespace fragscope
