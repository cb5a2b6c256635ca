#include "figure/rig.h"

namespace fragscope {
namespace {

constexpr const char* kScale = "float scaled(float x) { return 0.5 * x; }\n";
constexpr const char* kCaller = R"(#include "parts/my scale.glsl"
#define TWICE(x) (scaled(x) + scaled(x + 1.0))
uniform float gain, weights[2];
uniform sampler2D layers[2];
void main() {
  vec2 sum = vec2(0.0);
  for (int i = 0; i < 4; i++) sum += TWICE(float(i) * gain);
  color = vec4(sum, weights[1], texture(layers[1], sum).r);
})";

/// The shader's own file has this name, and lies in this folder.
struct CallerRig : FigureRig {
    explicit CallerRig(const std::string& folder = "", const std::string& name = "a.frag")
        : FigureRig("void main() { color = vec4(0); }") {
        figure.load(
            {{folder + name,
              {{folder + name, withPreamble(kCaller)}, {folder + "parts/my scale.glsl", kScale}}}});
    }

    [[nodiscard]] std::string textAt(SiteId id) const {
        const Span span = figure.outline()->site(id).span;
        return figure.shader()->files[span.file].text().substr(span.begin, span.end - span.begin);
    }
};

/// The bytes from one piece of the shader's own text to the end of another, with `between` them.
std::string bytesOf(const std::string& from, const std::string& to, const char* between) {
    const std::string text = withPreamble(kCaller);
    const std::size_t begin = text.find(from);
    return std::to_string(begin) + between + std::to_string(text.find(to, begin) + to.size());
}

TEST(Settings, EachThatIsSavedReadsBackAsItWasWritten) {
    const Settings given{{"pixel", "0.25 0.75"},
                         {"size", "12 8"},
                         {"against", "0.5 0.125"},
                         {"watch", "7:a ? b : c; parts/my scale.glsl:2:x % 2"},
                         {"time", "0.1"},
                         {"frame", "45 0.25"},
                         {"date", "2026 11 25 3600.5"},
                         {"mouse", "1 2 3 4"},
                         {"half", ""},
                         {"uniforms", "gain=inf; weights=1 2; weights[1]=0.3"},
                         {"textures", "layers[1]=noise nearest clamp noflip"},
                         {"paused", ""},
                         {"pinned", ""},
                         {"map", "grey"},
                         {"range", "-1 0.5"},
                         {"channel", "z"},
                         {"lens", "0.5 0.25 2"},
                         {"line", "10"},
                         {"pins", bytesOf("for (", "gain);", "-") + " loop 0 2"}};
    for (const SettingRow& row : settingRows()) {
        // The last three need buffers or a capture, and are tried with those.
        if (!row.write || row.name == "site" || row.name == "pass" || row.name == "input" ||
            row.name == "draw")
            continue;
        EXPECT_TRUE(given.contains(std::string(row.name))) << row.name << " is not tried here";
    }
    CallerRig rig;
    EXPECT_TRUE(rig.figure.apply(Restore{given}).empty());
    EXPECT_EQ(savedState(rig.figure), given);
    EXPECT_FALSE(rig.figure.inputs().textures.at(0).image);
    EXPECT_TRUE(rig.figure.inputs().textures.at(1).image);

    rig.figure.apply(Restore{});
    std::vector<std::string> left;
    for (const auto& setting : savedState(rig.figure)) left.push_back(setting.first);
    EXPECT_EQ(left, (std::vector<std::string>{"date", "mouse", "pixel", "size", "time"}));
}

TEST(Settings, SettingAnArrayUndoesItsElements) {
    CallerRig rig;
    EXPECT_FALSE(rig.figure.apply(SetUniform{"weights[1]", {5}}));
    EXPECT_FALSE(rig.figure.apply(SetUniform{"weights", {1, 2}}));
    EXPECT_EQ(rig.figure.apply(SetUniform{"weights", {7}}),
              "`weights` has type float[2] and takes 2 values, not 1");
    EXPECT_EQ(rig.read("color").at(2), 2);
}

TEST(Settings, RemovingAnAttributeGivesTheDefault) {
    CallerRig rig;
    rig.set("uniforms", "gain=3");
    rig.figure.apply(SetUniform{"gain", {4}});
    rig.figure.apply(Reset{});
    EXPECT_EQ(rig.read("gain"), std::vector{3.0});
    rig.figure.setAttribute("uniforms", nullptr);
    EXPECT_EQ(rig.read("gain"), std::vector{0.0});
}

TEST(StoredSites, HoldNamesThatOutliveTheShadersOwnNameAndFolder) {
    const std::string call = bytesOf("TWICE(float", "gain)", "-");
    const Settings stored{{"site", "my_scale.glsl:31-38 expression 0"},
                          {"pins", bytesOf("for (", "gain);", "-") + " loop 0 3"}};
    CallerRig rig("lessons/", "renamed.frag");
    EXPECT_TRUE(rig.figure.apply(Restore{stored}).empty());
    EXPECT_EQ(rig.textAt(rig.figure.state().chosen.value().site), "0.5 * x");
    EXPECT_EQ(rig.figure.state().pins.at(0).iteration, 3U);
    EXPECT_EQ(savedState(rig.figure).at("site"), stored.at("site"));

    // The macro's two calls have one span, and stay apart.
    const std::vector<SiteId> calls = callsOn(*rig.figure.outline(), {0, 11});
    ASSERT_EQ(calls.size(), 2U);
    for (const SiteId each : calls) {
        rig.figure.apply(SetPins{{{each, 0}}});
        EXPECT_TRUE(savedState(rig.figure).at("pins").starts_with(call + " expression "));
        CallerRig other;
        EXPECT_TRUE(other.figure.apply(Restore{savedState(rig.figure)}).empty());
        EXPECT_EQ(other.figure.state().pins, rig.figure.state().pins);
    }
}

TEST(StoredSites, Version1IsMigrated) {
    const std::string sum = bytesOf("sum = ", "(0.0)", " ");
    const std::string named = bytesOf("sum = ", "(0.0)", "-") + " declare 0";
    const std::pair<std::string, std::string> sites[]{
        {"1 31 38 0 0 0", "my_scale.glsl:31-38 expression 0"},
        {"0 " + sum + " 1 0 1", named + " 1"},
        {"0 " + sum + " 1 0 0 1", named + " 0"}};
    for (const auto& [old, now] : sites) {
        CallerRig rig;
        const std::string pin = "0 " + bytesOf("for (", "gain);", " ") + " 8 0 1";
        EXPECT_TRUE(rig.figure.apply(Restore{{{"site", old}, {"pins", pin}}}).empty()) << old;
        EXPECT_EQ(savedState(rig.figure).at("site"), now);
        EXPECT_EQ(savedState(rig.figure).at("pins"), bytesOf("for (", "gain);", "-") + " loop 0 1");
    }
}

TEST(StoredSites, WhatNamesNothingIsRefused) {
    const std::string loop = bytesOf("for (", "gain);", "-");
    const std::pair<const char*, std::string> bad[]{{"site", "other.glsl:31-38 expression 0"},
                                                    {"site", "my_scale.glsl:31-38 expression 1"},
                                                    {"site", "my_scale.glsl:31-38 expression 0 1"},
                                                    {"site", "my_scale.glsl:31-38 write 0"},
                                                    {"site", "my_scale.glsl:31 expression 0"},
                                                    {"site", loop + " loop 0"},
                                                    {"site", "9 31 38 0 0 0"},
                                                    {"site", "1 31 38 99 0 0"},
                                                    {"site", "1 31 38 0 nan 0"},
                                                    {"pins", loop + " loop 0"},
                                                    {"pins", loop + " loop 0 -1"},
                                                    {"pins", "my_scale.glsl:31-38 expression 0 0"},
                                                    {"pins", "1 2 3"}};
    CallerRig rig;
    for (const auto& [name, text] : bad) {
        const std::vector<SettingProblem> problems = rig.figure.apply(Restore{{{name, text}}});
        ASSERT_EQ(problems.size(), 1U) << text;
        EXPECT_TRUE(problems[0].message.ends_with("it names no part of this shader"));
        EXPECT_TRUE(!rig.figure.state().chosen && rig.figure.state().pins.empty()) << text;
    }
}

TEST(Settings, LineNamesAnInputByItsDeclaration) {
    FigureRig rig("in vec2 uv;\nvoid main() { color = vec4(uv, 0, 1); }", {{"line", "uv"}});
    EXPECT_EQ(rig.chosenLine(), 5);
}

}  // namespace
}  // namespace fragscope
