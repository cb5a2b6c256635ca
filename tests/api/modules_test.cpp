// The services that are WebAssembly modules of their own: the exporter and the image decoder.

#include "api/exporter.h"
#include "api/image_decoder.h"
#include "script.h"
#include "support/files.h"

namespace fragscope::api {
namespace {

Json exportOf(const std::string& text, const Json& words, const char* target) {
    return {{"sources", {{"main", "a.frag"}, {"files", {{"a.frag", text}}}}},
            {"feeds", Json::array({{{"name", "Image"},
                                    {"scale", 1},
                                    {"uniformWords", words},
                                    {"samplers", Json::array()}}})},
            {"images", Json::object()},
            {"time", 0},
            {"target", target}};
}

const std::string kTimedShader =
    shaderDoing("color = vec4(gain * time);", "uniform float gain; uniform float time;");
const Json kTwoAndAHalfAndInfinity{0x40200000, 0x7F800000};

TEST(Exporter, GivesThreeTheUniformsAndWhatFeedsThem) {
    Exporter exporter;
    const std::string code = Script(exporter).ask(
        "exportCode", exportOf(kTimedShader, kTwoAndAHalfAndInfinity, "three"))["text"];
    for (const char* part :
         {"gain: { value: 2.5 }", "time: { value: Infinity }", "uniforms.time.value = time;"})
        EXPECT_PRED_FORMAT2(testing::IsSubstring, part, code);
}

TEST(Exporter, GivesShadertoyTheValuesInTheText) {
    Exporter exporter;
    const std::string code = Script(exporter).ask(
        "exportCode", exportOf(kTimedShader, kTwoAndAHalfAndInfinity, "shadertoy"))["text"];
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "mainImage", code);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "gain = 2.5", code);
}

TEST(Exporter, RefusesWhatDoesNotFitTogether) {
    Exporter exporter;
    Script script(exporter);
    EXPECT_EQ(script.failureOf("exportCode", exportOf("broken", {0}, "three")), "noShader");
    EXPECT_EQ(script.failureOf("exportCode", exportOf(kTimedShader, Json::array({0}), "three")),
              "refused");
    EXPECT_EQ(script.failureOf("exportCode", exportOf(kTimedShader, {0, 0}, "metal")), "malformed");
    expectDamageIsMalformed(script, "exportCode", exportOf(kTimedShader, {0, 0}, "three"),
                            Json::array({"exportCode/sources/files/a.frag"}));
}

TEST(ImageDecoder, GivesTheTopRowFirstOrElseWhyNot) {
    ImageDecoder decoder;
    Script script(decoder);
    const Json request{{"file", {{"$bytes", 0}}}};
    const auto decoded = [&](const std::string& file) {
        script.attachments = {{{file.begin(), file.end()}}};
        return script.ask("decode", request);
    };
    // tests/images/table.ts has its texels.
    const std::string png = readWholeFile(repositoryPath("tests/images/interlaced.png"));
    Json picture = decoded(png)["picture"];
    EXPECT_EQ(picture["width"], 3);
    EXPECT_EQ(script.bytesOf(picture["rgba"]),
              (ByteList{200, 100, 50, 1,   10,  220, 30,  0,   40, 60, 240, 3,
                        250, 240, 20, 128, 128, 128, 128, 255, 90, 10, 160, 254}));
    EXPECT_EQ(decoded(png.substr(0, 40)), (Json{{"refusal", "is damaged: the file is cut short"}}));
    EXPECT_EQ(decoded("GIF89a"), nullptr);
    EXPECT_EQ(decoded(""), nullptr);
    expectDamageIsMalformed(script, "decode", request, Json::array());
}

}  // namespace
}  // namespace fragscope::api
