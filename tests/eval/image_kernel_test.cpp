// A frame reads an image a vector at a time, and a probe texel by texel.

#include <random>

#include "draw/texel_storage.h"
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

/// The first row looks along a cube's axes, edges and corners, and the next along no direction.
constexpr const char* kSolidReads = R"(void main() {
        vec2 p = gl_FragCoord.xy;
        vec3 at = sin(p.yxx * p.xyy * vec3(0.37, 0.11, 0.83)) * 2.5;
        if (p.y < 1.0) at = mod(floor(p.x / vec3(1, 3, 9)), 3.0) - 1.0;
        else if (p.y < 2.0) at[int(p.x) % 3] = p.x < 9.0 ? sqrt(-p.x) : at.x / (p.y - 1.5);
        if (p.x > 15.0) color = texture(image, at * 0.1 + 0.5);
        else if (p.y > 12.0) color.ga = textureLod(image, at, p.x * 0.1).bg;
        else color = textureLod(image, at, p.y * 0.25 - 1.0);
    })";

std::vector<std::shared_ptr<const TextureImage>> solidImages(SamplerShape shape, int width,
                                                             int height, int depth) {
    std::mt19937 random(2);
    std::vector<std::shared_ptr<const TextureImage>> images{nullptr};
    for (const TexelFormat format : {TexelFormat::Byte, TexelFormat::Float}) {
        TextureImage image{shape, format};
        std::vector<std::uint8_t>& bytes = addLevel(image, width, height, depth).bytes;
        // As the high byte of a float, these give an ordinary number.
        for (std::size_t at = 0; at < bytes.size(); ++at)
            bytes[at] = static_cast<std::uint8_t>(at % 4 == 3 ? 60 + random() % 6 : random());
        addHalvings(image);
        images.push_back(std::make_shared<TextureImage>(std::move(image)));
    }
    return images;
}

void expectBitsOfProbes(const std::string& text,
                        const std::vector<std::shared_ptr<const TextureImage>>& images) {
    Runnable run(text);
    int count = 0;
    for (const auto& image : images) {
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

TEST(ImageKernel, GivesTheBitsOfAProbeWithEveryFilterAndWrap) {
    expectBitsOfProbes(kWildReads, someImages());
}

TEST(ImageKernel, GivesTheBitsOfAProbeInAVolume) {
    const std::string text = std::string("uniform highp sampler3D image;") + kSolidReads;
    expectBitsOfProbes(text, solidImages(SamplerShape::Volume, 8, 5, 6));
    expectBitsOfProbes(
        "uniform highp sampler3D image; void main() { color = textureOffset(image, "
        "gl_FragCoord.xyy * 0.07, ivec3(1, -2, 3)); }",
        solidImages(SamplerShape::Volume, 4, 4, 8));
}

TEST(ImageKernel, GivesTheBitsOfAProbeInACubeMap) {
    const std::string text = std::string("uniform highp samplerCube image;") + kSolidReads;
    expectBitsOfProbes(text, solidImages(SamplerShape::Cube, 12, 12, kCubeFaces));
}

}  // namespace
}  // namespace fragscope
