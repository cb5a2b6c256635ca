#include "figure/rig.h"
#include "figure/tool_view.h"

namespace fragscope {
namespace {

using Doubles = std::vector<double>;
using Bytes = std::array<int, 3>;

constexpr const char* kRamp = R"(uniform float gain; // @range 0 2 @default 1
void main() {
  float u = gl_FragCoord.x / resolution.x;
  float level = u * gain;
  color = vec4(level, 0.0, 0.0, 1.0);
})";

TEST(Figure, WorksOnlyWhenSomethingChanged) {
    FigureRig rig(kRamp);
    EXPECT_FALSE(rig.step(1));
    rig.figure.apply(PointAt{{0.25, 0.5}});
    EXPECT_TRUE(rig.figure.stale());
    EXPECT_EQ(rig.read("u"), Doubles{10.5F / 40});
    EXPECT_EQ(rig.pictureCount, 1);
    EXPECT_FALSE(rig.figure.apply(SetUniform{"gain", {2}}));
    EXPECT_EQ(rig.colorAt(10, 0), (Bytes{134, 0, 0}));
    EXPECT_EQ(rig.pictureCount, 2);
}

TEST(Figure, TheChosenLineFollowsEdits) {
    const struct {
        const char* from;
        const char* to;
        int line;
    } edits[]{
        {"void main", "// A\n// B\nvoid main", 10},
        {"  float level", "  float extra = 1.0;\n  float level", 9},
        {"u * gain", "gain * u * u", 8},
        {"level = u * gain;\n  color = vec4(level", "tone = u;\n  color = vec4(tone", 8},
        {"}", "  level = 0.0;\n}", 8},
        {"float level = u * gain;\n  color = vec4(level", "\n  color = vec4(u", 0},
    };
    for (const auto& edit : edits) {
        FigureRig rig(kRamp, {{"line", "level"}});
        ASSERT_EQ(rig.chosenLine(), 8);
        std::string text = kRamp;
        rig.load(text.replace(text.find(edit.from), std::string(edit.from).size(), edit.to));
        ASSERT_FALSE(rig.figure.broken()) << text;
        EXPECT_EQ(rig.chosenLine(), edit.line) << text;
    }
}

TEST(Figure, BrokenTextKeepsThePictureAndShowsNoValues) {
    FigureRig rig(kRamp);
    rig.load("void main() {");
    EXPECT_TRUE(listedValues(rig.figure).empty());
    EXPECT_FALSE(rig.figure.apply(SetUniform{"gain", {2}}));
    EXPECT_EQ(rig.colorAt(39, 0), (Bytes{255, 0, 0}));
    rig.load(kRamp);
    EXPECT_EQ(rig.read("gain"), Doubles{2});
}

TEST(Figure, BrokenTextHasNoVerdictFromTheGpu) {
    FigureRig rig("void main() { color = vec4(1); }");
    rig.load("void main() { color = vec4(1) }");
    EXPECT_EQ(gpuStatus(rig.figure).detail, "The text has errors, so it has not run.");
}

TEST(Figure, ASwatchIsOpaqueWhereTheHostIgnoresAlpha) {
    const auto swatch = [](const std::string& text) {
        Figure figure;
        figure.load({{"a.frag", {{"a.frag", text}}}});
        figure.update(0, Deadline::after(3600));
        return swatchOf(readValue(figure, "color").value_or(ShownValue()));
    };
    EXPECT_EQ(swatch(withPreamble("void main() { color = vec4(1, 0, 0, 0.25); }")),
              (std::array<float, 4>{1, 0, 0, 0.25}));
    EXPECT_EQ(swatch("void mainImage(out vec4 color, vec2 p) { color = vec4(1, 0, 0, 0.25); }"),
              (std::array<float, 4>{1, 0, 0, 1}));
}

TEST(Figure, ASavedStateGivesTheSameValuesOnAnotherStage) {
    const std::string body = R"(uniform float time, gain;
uniform sampler2D image;
void main() {
  float sum = 0.0;
  for (int i = 0; i < 4; i++) sum += gain * time * gl_FragCoord.x / resolution.x;
  color = sum * texture(image, vec2(0.3));
})";
    FigureRig sender(body, {{"uniforms", "gain=0.1"}, {"textures", "image=noise nearest"}});
    sender.step(1.0 / 3);
    sender.figure.apply(PinPixel{{7, 3}});
    const Outline& outline = *sender.figure.outline();
    const auto product = static_cast<std::uint32_t>(withPreamble(body).find("* time"));
    FigureState state = sender.figure.state();
    state.chosen = ChosenSite{*outline.siteAt(0, product)};
    state.pins = {{outline.flow().loopAround(state.chosen->site), 1}};
    sender.figure.apply(ChooseSite{state.chosen->site});
    sender.figure.apply(SetPins{state.pins});

    FigureRig receiver(body);
    receiver.figure.resize({{333, 111}, 2});
    EXPECT_TRUE(receiver.figure.apply(Restore{savedState(sender.figure)}).empty());
    EXPECT_FALSE(receiver.step(5));
    EXPECT_EQ(receiver.read("color"), sender.read("color"));
    EXPECT_EQ(receiver.figure.state().chosen, state.chosen);
    EXPECT_EQ(receiver.figure.state().pins, state.pins);
    EXPECT_EQ(receiver.picture.rgba, sender.picture.rgba);
}

TEST(Figure, BadSettingsAreNamedAndIgnored) {
    const Settings bad{{"pixel", "20 30"}, {"line", "2"},          {"lines", "5-x"},
                       {"size", "0 9000"}, {"range", "1 0"},       {"time", "soon"},
                       {"map", "pink"},    {"uniforms", "gain"},   {"controls", "gane"},
                       {"show", "nobody"}, {"textures", "gain=a"}, {"site", "0 1 2 3 4 5"}};
    FigureRig rig(kRamp, bad);
    std::vector<std::string> named;
    for (const SettingProblem& problem : attributeProblems(rig.figure))
        named.push_back(problem.name);
    std::vector<std::string> expected;
    for (const auto& setting : bad) expected.push_back(setting.first);
    EXPECT_EQ(named, expected);
    EXPECT_EQ(rig.read("level"), Doubles{20.5F / 40});
}

TEST(Figure, ASlowProbeIsSlicedAndCancelled) {
    FigureRig rig(R"(void main() {
  float x = gl_FragCoord.x;
  float sum = 0.0;
  for (float i = 30.0; i < x; i += 0.0005) sum += i;
  color = vec4(sum);
})",
                  {{"size", "40 1"}, {"pixel", "0 0"}});
    rig.figure.apply(PointAt{{1, 0}});
    rig.figure.updateValues({});
    EXPECT_TRUE(rig.figure.stale());
    EXPECT_EQ(rig.figure.probed()->trace.pixel.x, 0);
    rig.figure.apply(PointAt{{0.5, 0}});
    rig.figure.updateValues({});
    EXPECT_FALSE(rig.figure.stale());
    EXPECT_EQ(rig.figure.probed()->trace.pixel.x, 20);
}

TEST(Controls, AnimationsLoopAndBounceByTime) {
    FigureRig rig(R"(uniform float speed; // @default 1
uniform bool on; // @default true
uniform float wrap; // @range 1 3 @default 1 @animate 0.5
uniform float swing; // @range 0 1 @animate speed bounce while on @keys Left Right
void main() { color = vec4(wrap, swing, 0.0, 1.0); })");
    for (const auto& [seconds, wrap, swing] : {std::array{0.75, 1.375, 0.75},
                                               {0.5, 1.625, 0.75},
                                               {0.5, 1.875, 0.25},
                                               {2.75, 1.25, 0.5}}) {
        rig.step(seconds);
        EXPECT_EQ(rig.read("wrap"), Doubles{wrap});
        EXPECT_EQ(rig.read("swing"), Doubles{swing});
    }
    // Half the range a second, and a fiftieth for the press.
    EXPECT_TRUE(rig.gestures.keyDown("Left", false));
    for (int frame = 0; frame < 5; ++frame) rig.step(0.1);
    rig.gestures.keyUp("Left");
    rig.step(1);
    EXPECT_NEAR(rig.read("swing")[0], 0.5 - 0.25 - 0.02, 1e-6);
    EXPECT_EQ(rig.read("on"), Doubles{0});
}

TEST(Controls, ASliderReachesItsDefaultAndNeverReadsZeroForMore) {
    FigureRig rig(R"(uniform float a; // @range 1 300 @default 120
uniform float b; // @range 0 1 @default 0.125
uniform float plain;
void main() { color = vec4(a, b, plain, 1.0); })");
    const std::vector<Control>& controls = rig.figure.controls();
    ASSERT_EQ(controls.size(), 2U);
    EXPECT_EQ(controls[0].textOf(120), "120");
    EXPECT_EQ(controls[1].textOf(0.125), "0.125");
    EXPECT_EQ(controls[1].textOf(2e-5), "2e-05");
    rig.set("controls", "all");
    EXPECT_EQ(rig.figure.controls().back().kind, ControlKind::Number);
}

TEST(Controls, AllReachesMatricesArraysAndMembers) {
    FigureRig rig(R"(struct Light { vec3 way; bool on; };
uniform Light light;
uniform mat2x3 turn;
uniform mat2 turns[2];
uniform int counts[2];
uniform bvec2 flips;
void main() { color = vec4(turn[0] + light.way, turns[1][0].x + float(counts[1] + int(flips.y))); })");
    EXPECT_EQ(rig.figure.controls().size(), 1U) << "unasked, only a bool has one";
    rig.set("controls", "all");
    std::string listed;
    for (const Control& control : rig.figure.controls()) {
        listed += control.label + (control.kind == ControlKind::Switch ? "?" : "") + " " +
                  std::to_string(control.rowLength());
        for (const std::string& row : control.rowNames()) listed += row;
        listed += "; ";
    }
    EXPECT_EQ(listed,
              "light.way 3; light.on? 1; turn 3[0][1]; turns 2[0][0][0][1][1][0][1][1]; "
              "counts 1[0][1]; flips? 2; ");
}

TEST(Gestures, AHandleLandsUnderThePointerInEverySpace) {
    const std::pair<const char*, Doubles> spaces[]{{"pixel", {30, 15}},
                                                   {"uv", {0.75, 0.75}},
                                                   {"clip", {0.5, 0.5}},
                                                   {"centered", {1, 0.5}},
                                                   {"view", {0.75, 0.25}}};
    for (const auto& [space, expected] : spaces) {
        FigureRig rig(
            "uniform vec3 view; // @view @default 0.25 0 2\nuniform vec2 point; // @handle " +
            std::string(space) + "\nvoid main() { color = vec4(point, view.xy); }");
        rig.drag(handleMarks(rig.figure)[0].point, {30, 5});
        EXPECT_EQ(rig.read("point"), expected) << space;
    }
}

TEST(Gestures, ALensMagnifiesPixelsAboutThePointer) {
    FigureRig rig(kRamp);
    rig.figure.apply(MoveCamera{{{0.25, 0.5}, {0.25, 0.5}, 2}});
    rig.gestures.pointer({PointerPhase::Move, 1, {10, 10}});
    EXPECT_EQ(rig.figure.pixel(), (Pixel{10, 9}));
    rig.gestures.pointer({PointerPhase::Move, 1, {30, 10}});
    EXPECT_EQ(rig.figure.pixel(), (Pixel{20, 9}));
    EXPECT_EQ(rig.read("resolution"), (Doubles{40, 20}));
}

TEST(Listing, HighlightsEveryByteOnce) {
    FigureRig rig(
        "uniform float gain; // The gain. @range 0 1\n/* a\nb */ void main() { color.x = sin(gain) "
        "* 1e-3; }");
    std::string classes;
    for (const ListedLine& line : rig.figure.listing().lines) {
        std::string text;
        for (const CodeRun& run : line.runs) {
            text += run.text;
            if (line.number >= 5) classes += ".kfnucad"[static_cast<int>(run.kind)];
        }
        EXPECT_EQ(text, rig.figure.checked().files[0].lineText(line.number));
    }
    EXPECT_EQ(classes,
              "k.k.u.cac"
              "c"
              "c.k.f.f.u.n.");
}

TEST(Listing, ShowsWhatTheAuthorAsksFor) {
    const std::string body = R"(// Doubles.
float twice(float x) { return 2.0 * x; }

void main() {
  // Red.
  color = vec4(twice(resolution.x));
}
)";
    const std::pair<Settings, const char*> cases[]{
        {{}, "sssssssssss"},
        {{{"fold", ""}}, "ffffsssssss"},
        {{{"lines", "main"}}, "fffffffssss"},
        {{{"lines", "3 10-"}}, "ffsffffffss"},
        {{{"fold", ""}, {"comments", "hide"}}, "ffffdsssdss"},
    };
    for (const auto& [settings, expected] : cases) {
        FigureRig rig(body, settings);
        std::string displays;
        for (const ListedLine& line : rig.figure.listing().lines) {
            displays += "sfd"[static_cast<int>(line.display)];
        }
        EXPECT_EQ(displays.substr(0, 11), expected);
        EXPECT_EQ(readoutNames(rig.figure).size(), displays[2] == 'f' ? 1U : 0U);
    }
}

TEST(Handles, OfWgslLieWhereItsPositionIs) {
    FigureRig rig("void main() {}");
    rig.figure.load({{"a.wgsl", {{"a.wgsl", R"(
@group(0) @binding(0) var<uniform> spot: vec2f; // @handle pixel @default 10 5
@fragment fn main() -> @location(0) vec4f { return spot.xyxy; })"}}}});
    rig.step();
    // The stage has a pixel for each of the frame's, and counts from the top too.
    EXPECT_EQ(handleMarks(rig.figure).at(0).point, glm::dvec2(10, 5));
}

TEST(Readouts, AreOnlyThoseMembersOfAStructThatAreRead) {
    FigureRig rig("void main() {}", {{"time", "2"}});
    rig.figure.load({{"a.wgsl", {{"a.wgsl", R"(#import bevy_pbr::mesh_view_bindings::globals
@fragment fn main() -> @location(0) vec4f { return vec4f(globals.time); })"}}}});
    EXPECT_EQ(rig.read("globals.time"), std::vector<double>{2});
    EXPECT_EQ(readoutNames(rig.figure), std::vector<std::string>{"globals.time"});
}

}  // namespace
}  // namespace fragscope
