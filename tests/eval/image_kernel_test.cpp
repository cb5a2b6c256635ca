// A frame reads a flat image a vector at a time, and a probe texel by texel.

#include <random>

#include "eval/fixture.h"
#include "support/same_bits.h"

namespace fragscope {
namespace {

constexpr const char* kWildReads = R"(uniform highp sampler2D image;
    vec4 read(sampler2D given, vec2 at, float level) { return textureLod(given, at, level); }
    void main() {
        vec2 p = gl_FragCoord.xy;
        vec2 at = sin(p.yx * p * vec2(0.37, 0.11)) * 2.5;
        if (p.x < 2.0) at /= p.x - 0.5;
        if (p.y < 1.0) at.y = sqrt(-p.x);
        if (p.x > 15.0) color = texture(image, at * 0.1);
        else if (p.y > 12.0) color.ga = textureLodOffset(image, at, p.x * 0.3 - 1.0, ivec2(-3, 7)).br;
        else color = read(image, at, p.y < 3.0 ? sqrt(p.x - 6.0) : p.x * 0.25);
    })";

std::vector<std::shared_ptr<const TextureImage>> someImages() {
    std::mt19937 random(1);
    std::vector<std::shared_ptr<const TextureImage>> images{nullptr};
    for (const auto& [width, height] : {std::pair{8, 16}, {7, 5}}) {
        Image image = blankImage(width, height);
        for (std::uint8_t& byte : image.rgba) byte = static_cast<std::uint8_t>(random());
        images.push_back(makeMipmaps(image));
        std::vector<Texel> texels(image.rgba.size() / 4);
        for (Texel& texel : texels) {
            for (float& channel : texel) channel = static_cast<float>(intOf(random())) * 1e-8F;
        }
        texels[3][1] = INFINITY;
        images.push_back(
            makeFloatImage(SamplerShape::Flat, TexelFormat::Float, width, height, texels, true));
    }
    return images;
}

TEST(ImageKernel, GivesTheBitsOfAProbeWithEveryFilterAndWrap) {
    Runnable run(kWildReads);
    int count = 0;
    for (const auto& image : someImages()) {
        for (const Filter filter : {Filter::Nearest, Filter::Linear, Filter::Mipmap}) {
            for (const Wrap wrap : {Wrap::Repeat, Wrap::Clamp, Wrap::Mirror}) {
                run.inputs.textures[0] = {image, {filter, wrap, ++count % 2 == 0}};
                const Raster frame = run.render();
                for (std::size_t at = count % 3; at < frame.values.size(); at += 3) {
                    const int index = static_cast<int>(at);
                    const Trace trace =
                        run.probe({index % run.inputs.width, index / run.inputs.width});
                    ASSERT_TRUE(std::ranges::equal(trace.color, frame.values[at], sameBits))
                        << "case " << count << ", pixel " << at;
                }
            }
        }
    }
}

}  // namespace
}  // namespace fragscope
