// Every lookup function against the driver, for each shape, format, filter and wrap.

#include <gtest/gtest.h>

#include <cmath>
#include <cstring>

#include "differential/batch.h"
#include "draw/image_fit.h"
#include "draw/texel_storage.h"
#include "driver/driver.h"
#include "eval/evaluator.h"

namespace fragscope {
namespace {

/// Drivers filter bytes with eight-bit weights, and approximate the level's logarithm.
constexpr Tolerance kFiltered{8.0 / 255};
/// That logarithm is out by up to 0.043, and two levels' comparisons can differ by a whole 1.
constexpr Tolerance kCompared{0.045};

/// Coordinates that run past both edges and shrink the image by a steady amount along the axes,
/// where GL's rule for the level leaves a driver no room. None falls between two texels.
std::string placeIn(SamplerKind kind) {
    std::string uv = "vec2(x, row) * vec2(0.09375, 0.125) - vec2(2.3046875, 0.2421875)";
    switch (kind.shape) {
        case SamplerShape::Flat: return uv;
        case SamplerShape::Volume: return uv + ", float(x / 4) * 0.171875 - 0.8203125";
        case SamplerShape::Layered: return uv + ", float(x / 4) * 0.4 - 1.15";
        // A face for each ten columns, each crossed nearly from edge to edge.
        case SamplerShape::Cube:
            return "onFace(x / 10 % 6, vec2(x % 10, row) * vec2(0.21875, 0.25) - vec2(0.9921875, "
                   "0.9765625))";
    }
    return {};
}

constexpr const char* kOnFace = R"(vec3 onFace(int face, vec2 p) {
    vec3 v = 3.0 * vec3(face % 2 == 0 ? 1 : -1, p);
    return face < 2 ? v : face < 4 ? v.zxy : v.yzx;
})";

std::string textureArgument(const Overload& overload, const Overload::Parameter& parameter) {
    const SamplerKind kind = overload.parameters[0].type.sampler;
    const std::string type = parameter.type.name();
    const auto cut = [&](const std::string& value) { return type + "(" + value + ")"; };
    if (parameter.type.base == Base::Sampler) return "a_" + type;
    if (parameter.mustBeConstant) return cut("ivec3(2, -1, 1)");
    // An integer texture has one level, and GL leaves the others undefined.
    if (parameter.type == Type::of(Base::Int)) return kind.texel == Base::Float ? "x / 32" : "0";
    if (parameter.type.base == Base::Int) return cut("ivec3(x % 5, 1 + row, x % 3)");
    if (parameter.name == "bias") return "0.625";
    if (parameter.name == "level") return "float(x / 8) * 0.7 - 0.5";
    if (kind.shape == SamplerShape::Cube && parameter.name.starts_with("dPd")) {
        return parameter.name == "dPdx"
                   ? "onFace(x / 10 % 6, vec2(0.25, 0)) - onFace(x / 10 % 6, vec2(0))"
                   : "onFace(x / 10 % 6, vec2(0, 0.14 * float(row))) - onFace(x / 10 % 6, vec2(0))";
    }
    if (parameter.name == "dPdx") return cut("vec3(0.03 * float(x / 8), 0, 0)");
    if (parameter.name == "dPdy")
        return parameter.type.rows == 3 ? "vec3(0, 0, 0.22)" : "vec2(0, 0.11)";

    std::string place = placeIn(kind);
    if (kind.shadow) place += ", 0.3137 + 0.1 * float(x % 4)";
    if (overload.builtin().name.find("Proj") == std::string_view::npos) return cut(place);
    if (parameter.type.rows == 4 && kind.shape == SamplerShape::Flat && !kind.shadow)
        place += ", 0.25";
    return "2.0 * " + cut(place + ", 1.0");
}

/// A shader with those overloads that `isWanted`.
template <typename Wanted>
Subject addTextureOverloads(Wanted isWanted, Batch& batch) {
    std::set<std::string> declarations;
    for (const Overload* overload : modernOverloads()) {
        if (!takesSampler(*overload) || !isWanted(*overload)) continue;
        const std::string sampler = overload->parameters[0].type.name();
        declarations.insert("uniform highp " + sampler + " a_" + sampler + ";\n");
        std::string arguments;
        for (const Overload::Parameter& parameter : overload->parameters)
            arguments += (arguments.empty() ? "" : ", ") + textureArgument(*overload, parameter);
        batch.add(overload->result, std::string(overload->builtin().name) + "(" + arguments + ")",
                  overload->result.base != Base::Float ? Tolerance{}
                  : overload->result.isScalar()        ? kCompared
                                                       : kFiltered);
    }
    std::string text = kOnFace;
    for (const std::string& declaration : declarations) text += declaration;
    return batch.subject(text);
}

/// Squares of 16 by 16 texels with no pattern: as many as the shape takes, or else eight.
std::shared_ptr<const TextureImage> scrambledStrip(SamplerShape shape) {
    const int count = shape == SamplerShape::Flat ? 1 : shape == SamplerShape::Cube ? 6 : 8;
    Image image = blankImage(16, 16 * count);
    for (unsigned i = 0; i < image.rgba.size(); ++i)
        image.rgba[i] = static_cast<std::uint8_t>(i * 2654435761U >> 24U);
    return makeMipmaps(std::move(image));
}

/// Each filter with each wrap for bytes. Other formats get each filter, and a wrap for each axis.
std::vector<Sampling> samplingsFor(SamplerKind kind) {
    std::vector<Sampling> samplings;
    for (const Filter filter : {Filter::Nearest, Filter::Linear, Filter::Mipmap}) {
        Sampling mixed{filter};
        for (int axis = 0; axis < 3; ++axis)
            mixed.wrap[axis] = static_cast<Wrap>((axis + static_cast<int>(filter)) % 3);
        samplings.push_back(mixed);
        if (kind.shadow || kind.texel != Base::Float) continue;
        for (const TexelFormat format :
             {TexelFormat::Srgb, TexelFormat::Half, TexelFormat::Float}) {
            mixed.format = format;
            samplings.push_back(mixed);
        }
        if (kind.shape != SamplerShape::Flat) continue;
        for (const Wrap wrap : {Wrap::Repeat, Wrap::Clamp, Wrap::Mirror})
            samplings.push_back({filter, wrap});
    }
    return samplings;
}

class EverySampler : public testing::TestWithParam<SamplerKind> {};

TEST_P(EverySampler, ReadsAsTheDriverDoes) {
    const SamplerKind kind = GetParam();
    Batch batch;
    Subject subject = addTextureOverloads(
        [&](const Overload& overload) { return overload.parameters[0].type.sampler == kind; },
        batch);
    RecordProperty("overloads", static_cast<int>(batch.size()));
    ASSERT_GE(batch.size(), 4U);
    const auto strip = scrambledStrip(kind.shape);
    for (const Sampling& sampling : samplingsFor(kind)) {
        SCOPED_TRACE(sampling.options());
        subject.inputs.textures[0] = {fitImage(strip, kind, sampling), sampling};
        ASSERT_TRUE(subject.inputs.textures[0].image);
        batch.expectAgreement(subject);
    }
}

std::vector<SamplerKind> everySamplerKind() {
    using enum SamplerShape;
    std::vector<SamplerKind> kinds;
    for (const SamplerShape shape : {Flat, Volume, Cube, Layered}) {
        for (const Base texel : {Base::Float, Base::Int, Base::Uint})
            kinds.push_back({shape, texel});
        if (shape != Volume) kinds.push_back({shape, Base::Float, true});
    }
    return kinds;
}

std::string nameOfKind(const testing::TestParamInfo<SamplerKind>& kind) {
    return Type{Base::Sampler, 1, 1, kind.param}.name();
}

INSTANTIATE_TEST_SUITE_P(Textures, EverySampler, testing::ValuesIn(everySamplerKind()), nameOfKind);

TEST(Textures, ReadAsUnboundOnBothSides) {
    Batch batch;
    // GL defines nothing else for an unbound sampler.
    const auto isDefined = [](const Overload& overload) {
        const SamplerKind kind = overload.parameters[0].type.sampler;
        const std::string_view name = overload.builtin().name;
        return !kind.shadow && kind.texel == Base::Float && name != "textureSize" &&
               !name.starts_with("texelFetch");
    };
    const Subject subject = addTextureOverloads(isDefined, batch);
    batch.expectAgreement(subject);
}

/// The pixels at which the CPU differs from the driver, given the original text and given ours.
Mismatch mismatchOf(const Subject& subject, Tolerance tolerance) {
    const Raster cpu = Evaluator(subject.shader).render(subject.inputs);
    Mismatch mismatch =
        compareRasters(cpu, drawOriginal(*subject.shader, subject.inputs), tolerance);
    if (mismatch.pixels > 0) return mismatch;
    return compareRasters(cpu, drawInstrumented(subject.shader, subject.inputs), tolerance);
}

/// All around a cube, through every edge and corner.
Subject panorama(const std::string& read, int width, int height) {
    return Subject::ofText(std::string(kTestHeader) + R"(uniform vec2 resolution;
        uniform highp samplerCube sky;
        void main() {
            vec2 angles = (gl_FragCoord.xy / resolution - 0.5) * vec2(6.28, 3.14);
            vec3 ray = vec3(cos(angles.y) * vec2(sin(angles.x), cos(angles.x)), sin(angles.y)).xzy;
            color = )" + read + "; }",
                           width, height);
}

TEST(Textures, BlendAcrossACubesEdgesAndCorners) {
    Subject subject = panorama("textureLod(sky, ray, float(int(gl_FragCoord.x) % 5))", 320, 160);
    const Sampling sampling{.format = TexelFormat::Float};
    const auto cube = fitImage(scrambledStrip(SamplerShape::Cube), {SamplerShape::Cube}, sampling);
    subject.inputs.textures[0] = {cube, sampling};
    EXPECT_EQ(mismatchOf(subject, {1e-3}).first, "");
}

TEST(Textures, PickACubesLevelAsTheDriverDoes) {
    // Each level holds its own number.
    TextureImage cube = *makeFloatImage(SamplerShape::Cube, TexelFormat::Float, 256, 256, {}, true);
    for (std::size_t level = 0; level < cube.levels.size(); ++level) {
        std::vector<std::uint8_t>& bytes = cube.levels[level].bytes;
        const std::vector<float> numbers(bytes.size() / sizeof(float), static_cast<float>(level));
        std::memcpy(bytes.data(), numbers.data(), bytes.size());
    }
    Subject subject = panorama("texture(sky, ray * (2.0 + ray.x))", 256, 128);
    subject.inputs.textures[0] = {std::make_shared<TextureImage>(cube)};
    EXPECT_EQ(mismatchOf(subject, {0.1}).first, "");
}

TEST(Textures, SpreadWhatIsNotFiniteAsTheDriverDoes) {
    // At texels' centres too, where a neighbour has no weight.
    Subject subject = Subject::ofText(std::string(kTestHeader) + R"(uniform highp sampler2D image;
        void main() { color = textureLod(image, floor(gl_FragCoord.xy) / 16.0, 0.0); })",
                                      16, 16);
    std::vector<Texel> texels(16, {1e-20F, -3, 1e20F, 0.1F});
    texels[5] = {NAN, INFINITY, -INFINITY, 7};
    for (const TexelFormat format : {TexelFormat::Float, TexelFormat::Half}) {
        for (const Filter filter : {Filter::Nearest, Filter::Linear, Filter::Mipmap}) {
            subject.inputs.textures[0] = {
                makeFloatImage(SamplerShape::Flat, format, 4, 4, texels, false), {filter}};
            EXPECT_EQ(mismatchOf(subject, {0, filter == Filter::Nearest ? 0 : 1e-6}).first, "")
                << subject.inputs.textures[0].sampling.options();
        }
    }
}

TEST(Textures, HalveOddSizesAsTheDriverDoes) {
    std::vector<Texel> texels(std::size_t{11} * 7);
    for (int at = 0; at < std::ssize(texels); ++at)
        texels[at][0] = static_cast<float>(at * at % 17);
    const auto image = makeFloatImage(SamplerShape::Flat, TexelFormat::Float, 11, 7, texels, true);
    sharedGpu();
    const GlTexture texture = GlTexture::create();
    const GlFramebuffer framebuffer = GlFramebuffer::create();
    glBindTexture(GL_TEXTURE_2D, texture.get());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 11, 7, 0, GL_RGBA, GL_FLOAT, texels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.get());
    ASSERT_EQ(image->levels.size(), 4U);
    for (int level = 1; level < 4; ++level) {
        const TextureLevel& size = image->levels[level];
        std::vector<Texel> drivers(size.indexOf(0, 0, 1));
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.get(),
                               level);
        glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_FLOAT, drivers.data());
        for (int at = 0; at < std::ssize(drivers); ++at) {
            EXPECT_NEAR(texelOf(*image, level, at % size.width, at / size.width, 0)[0],
                        drivers[at][0], 1e-3)
                << "level " << level << ", texel " << at;
        }
    }
}

}  // namespace
}  // namespace fragscope
