#include "figure/gestures.h"

#include <gtest/gtest.h>

#include <initializer_list>

#include "figure/rig.h"

namespace fragscope {
namespace {

constexpr const char* kPlainShader = "void main() { color = gl_FragCoord; }";
constexpr const char* kOrbitShader =
    "uniform vec3 eye; // @orbit @default 0 0 3\nvoid main() { color = vec4(eye, 1); }";
constexpr const char* kKeyedShader =
    "uniform float time;\nuniform bool lit; // @keys G\nvoid main() { color = vec4(lit, time, 0, "
    "1); }";

/// One finger, from a place where the page may scroll.
void swipe(FigureRig& rig, std::initializer_list<glm::dvec2> path, PointerPhase end) {
    rig.figure.resize({{400, 300}, 1});
    PointerPhase phase = PointerPhase::Down;
    for (const glm::dvec2 point : path) {
        rig.gestures.pointer({phase, 1, point, true, true});
        phase = PointerPhase::Move;
    }
    rig.gestures.pointer({end, 1, *std::rbegin(path), true, true});
}

void clickWithMouse(FigureRig& rig, glm::dvec2 point, bool unfocused) {
    rig.gestures.pointer({PointerPhase::Down, 1, point, false, false, unfocused});
    rig.gestures.pointer({PointerPhase::Up, 1, point});
}

TEST(Gestures, ASwipeUpOrDownChangesNothing) {
    for (const char* shader : {kPlainShader, kOrbitShader}) {
        FigureRig rig(shader);
        swipe(rig, {{50, 250}, {57, 248}, {58, 230}, {150, 100}}, PointerPhase::Up);
        EXPECT_EQ(rig.figure.state().position, glm::dvec2(0.5, 0.5));
        EXPECT_TRUE(rig.figure.state().uniforms.empty());
    }
}

TEST(Gestures, ASidewaysDragIsTakenBackIfThePageScrollsAfterAll) {
    for (const char* shader : {kPlainShader, kOrbitShader}) {
        FigureRig rig(shader);
        swipe(rig, {{50, 250}, {62, 248}, {64, 230}}, PointerPhase::Cancel);
        EXPECT_EQ(rig.figure.state().position, glm::dvec2(0.5, 0.5));
        EXPECT_TRUE(rig.figure.state().uniforms.empty());
    }
}

TEST(Gestures, ASidewaysDragProbesOrOrbits) {
    FigureRig plain(kPlainShader);
    swipe(plain, {{50, 250}, {70, 250}, {100.5, 100}}, PointerPhase::Up);
    EXPECT_EQ(plain.figure.pixel().x, 100);

    FigureRig orbit(kOrbitShader);
    swipe(orbit, {{50, 250}, {150, 250}}, PointerPhase::Up);
    EXPECT_NE(orbit.read("eye")[0], 0);
}

TEST(Gestures, TheClickThatGivesKeysTheFocusDoesNotPin) {
    FigureRig rig(kKeyedShader);
    clickWithMouse(rig, {5.5, 5}, true);
    EXPECT_FALSE(rig.figure.state().pinned);
    EXPECT_TRUE(rig.figure.state().playing);

    clickWithMouse(rig, {5.5, 5}, false);
    EXPECT_TRUE(rig.figure.state().pinned);
    clickWithMouse(rig, {30.5, 5}, true);
    EXPECT_TRUE(rig.figure.state().pinned);
    EXPECT_EQ(rig.figure.pixel().x, 30);

    FigureRig keyless(kPlainShader);
    clickWithMouse(keyless, {5.5, 5}, true);
    EXPECT_TRUE(keyless.figure.state().pinned);
}

TEST(Gestures, AToggleIsAWholeNumberThatActsAsABool) {
    FigureRig rig(R"(uniform uint on; // @toggle @default true @keys G
uniform float swing; // @range 0 1 @animate 0.25 while on
void main() { color = vec4(on, swing, 0, 1); })");
    EXPECT_EQ(rig.figure.controls()[0].kind, ControlKind::Switch);
    EXPECT_TRUE(rig.figure.controls()[1].uniform->annotation.animation);
    EXPECT_EQ(rig.read("on"), std::vector<double>{1});
    EXPECT_TRUE(rig.gestures.keyDown("G", false));
    EXPECT_EQ(rig.read("on"), std::vector<double>{0});
}

TEST(Gestures, AShadersOwnKeysChooseSwitchAndStep) {
    FigureRig rig(R"(uniform int a; // @choices circle box star @keys 1 2 3
uniform int b; // @choices circle box star @keys Shift+1 Shift+2 Shift+3
uniform bool glow; // @keys G
uniform int count; // @range 0 2 @keys Down Up
void main() { color = vec4(a, b, glow, count); })");
    for (const char* key : {"3", "Shift+2", "G", "Up", "Up", "Up"})
        EXPECT_TRUE(rig.gestures.keyDown(key, false)) << key;
    // A switch ignores its key's repeats.
    EXPECT_TRUE(rig.gestures.keyDown("G", false, true));
    EXPECT_FALSE(rig.gestures.keyDown("4", false));
    EXPECT_EQ(rig.read("color"), (std::vector{2.0, 1.0, 1.0, 2.0}));
}

}  // namespace
}  // namespace fragscope
