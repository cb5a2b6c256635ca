// Samplers of each kind in a figure: what they are given, and what the Texels tool says of them.

#include <cmath>

#include "figure/rig.h"
#include "figure/sampler_needs.h"
#include "figure/tool_view.h"
#include "hosts/shadertoy_export.h"

namespace fragscope {
namespace {

/// Its variable `texel` is `read`, of the sampler `image`.
std::string readingWith(const std::string& type, const std::string& options,
                        const std::string& read) {
    return "uniform highp " + type + " image; // " + options +
           "\nvoid main() {\n  vec4 texel = vec4(" + read + ");\n  color = texel;\n}";
}

ToolView texelsViewOf(FigureRig& rig) {
    rig.set("tool", "texels texel");
    while (rig.step() && rig.figure.inspector().busy()) {
    }
    return toolView(rig.figure).value();
}

std::string cellsOf(const TexelGrid& grid) {
    std::string text;
    for (const TexelCell& cell : grid.cells) text += cell.place + ": " + cell.weight + "; ";
    return text;
}

TEST(Samplers, NeedTheDeferredPartUnlessTheyAreOrdinary) {
    const auto needs = [](const std::string& body, const Settings& attributes = {}) {
        const FigureRig rig(body, attributes);
        return needsDeferredTextures(*rig.figure.shader(), rig.figure.state());
    };
    const auto flat = [](const std::string& options) {
        return readingWith("sampler2D", options, "texture(image, vec2(0))");
    };
    EXPECT_FALSE(needs(flat("@texture noise linear clamp-v vflip")));
    EXPECT_FALSE(needs(flat("@texture photo.png")));
    EXPECT_FALSE(needs(readingWith("samplerCube", "", "1")));
    EXPECT_TRUE(needs(readingWith("samplerCube", "", "texture(image, vec3(1))")));
    EXPECT_TRUE(needs(flat("@texture bayer")));
    EXPECT_TRUE(needs(flat("@texture checker red")));
    EXPECT_TRUE(needs(flat(""), {{"textures", "image=checker srgb"}}));
}

TEST(Samplers, KeepOneFittedImage) {
    FigureRig rig(readingWith("sampler3D", "@texture noise-3d", "texture(image, vec3(0))"));
    const auto before = rig.figure.inputs().textures[0].image;
    ASSERT_TRUE(before);
    rig.figure.apply(SetTexture{"image", "noise-3d", Filter::Nearest, Wrap::Clamp});
    EXPECT_EQ(rig.figure.inputs().textures[0].image, before);
}

TEST(Samplers, KeepTheirFormatAndAxesInThePickerAndInAStoredState) {
    FigureRig rig(
        readingWith("sampler2D", "@texture noise clamp-v srgb", "texture(image, vec2(0))"));
    rig.figure.apply(SetTexture{"image", "checker", Filter::Linear, Wrap::Repeat});
    EXPECT_EQ(savedState(rig.figure).at("textures"), "image=checker linear repeat clamp-v srgb");
}

TEST(Samplers, SayWhyAnImageDoesNotFit) {
    FigureRig rig(readingWith("samplerCube", "@texture sprites", "texture(image, vec3(1))"));
    EXPECT_EQ(rig.read("texel"), (std::vector<double>{0, 0, 0, 1}));
    ASSERT_EQ(notices(rig.figure).size(), 1U);
    EXPECT_EQ(notices(rig.figure)[0].text,
              "`image` reads (0, 0, 0, 1): the image `sprites` is 256×32, and `samplerCube` takes "
              "one square, or a row or a column of six.");
}

TEST(Samplers, TakeAFileInPlaceOfAStandIn) {
    const ImportedShader imported = importShadertoy(R"({"renderpass": [{"type": "image",
        "inputs": [{"channel": 0, "type": "texture", "id": "4sf3Rn"}],
        "code": "void mainImage(out vec4 c, vec2 p) { vec4 texel = texture(iChannel0, p); c = texel; }"}]})");
    FigureRig rig("void main() {}");
    rig.figure.load({imported.sources, {{"real.png", makeMipmaps({1, 1, {255, 255, 255, 255}})}}});
    ASSERT_EQ(currentDiagnostics(rig.figure).size(), 1U);
    EXPECT_EQ(currentDiagnostics(rig.figure)[0]->message,
              "iChannel0 reads 'grey-noise-small', a stand-in for Shadertoy's Gray Noise Small");

    rig.figure.apply(SetTexture{"@grey-noise-small", "real.png"});
    EXPECT_EQ(savedState(rig.figure).at("textures"), "@grey-noise-small=real.png");
    rig.figure.apply(Restore{savedState(rig.figure)});
    EXPECT_EQ(rig.read("texel"), (std::vector<double>{1, 0, 0, 1}));
    EXPECT_TRUE(currentDiagnostics(rig.figure).empty());

    rig.figure.apply(SetTexture{"@grey-noise-small", ""});
    EXPECT_EQ(rig.figure.inputs().textures[0].image->levels[0].width, 64);
    EXPECT_EQ(currentDiagnostics(rig.figure).size(), 1U);
}

TEST(Texels, NamesTheFacesThatMeetAtACubesCorner) {
    FigureRig rig(readingWith("samplerCube", "@texture checker linear", "texture(image, vec3(1))"));
    const ToolView view = texelsViewOf(rig);
    ASSERT_EQ(view.texels.size(), 1U);
    EXPECT_EQ(cellsOf(view.texels[0]), "0, 0, +x: 33.3%; 255, 255, +y: 33.3%; 255, 0, +z: 33.3%; ");
}

TEST(Texels, ShowsBothSlicesOfAVolume) {
    FigureRig rig(readingWith("sampler3D", "@texture noise-3d",
                              "texture(image, vec3(1.5, 2.5, 3.75) / 32.0)"));
    const ToolView view = texelsViewOf(rig);
    EXPECT_TRUE(view.text.ends_with("at mipmap level 0, between eight texels.")) << view.text;
    ASSERT_EQ(view.texels.size(), 2U);
    EXPECT_EQ(view.texels[0].caption, "Level 0, 32×32×32");
    EXPECT_EQ(cellsOf(view.texels[1]), "1, 3, 4: 0%; 2, 3, 4: 0%; 1, 2, 4: 25%; 2, 2, 4: 0%; ");
}

TEST(Texels, ShowsFloatsAndDepthsInFull) {
    FigureRig rig(readingWith("sampler2DShadow", "@texture checker nearest",
                              "texture(image, vec3(0.2, 0, 0.5))"));
    EXPECT_EQ(rig.read("texel")[0], 1);
    EXPECT_EQ(texelsViewOf(rig).texels.at(0).cells.at(0).value, "1.0");

    const std::string body =
        readingWith("sampler2D", "@texture floats", "texelFetch(image, ivec2(0), 0)");
    const std::vector<Texel> texels{{NAN, -INFINITY, 1234.5678F, 1e-9F}};
    rig.figure.load({{"a.frag", {{"a.frag", withPreamble(body)}}},
                     {{"floats", makeFloatImage(SamplerShape::Flat, TexelFormat::Float, 1, 1,
                                                texels, false)}}});
    const TexelCell cell = texelsViewOf(rig).texels.at(0).cells.at(0);
    EXPECT_TRUE(cell.inFull);
    EXPECT_EQ(cell.value, "(NaN, -inf, 1234.5677, 1e-9)");
    EXPECT_EQ(cell.color, (std::array{0.0F, 0.0F, 1.0F, 1e-9F}));
}

}  // namespace
}  // namespace fragscope
