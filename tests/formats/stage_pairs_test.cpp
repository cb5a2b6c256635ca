#include "formats/stage_pairs.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "formats/file_kind.h"

namespace fragscope {
namespace {

const std::string kPairVertex = "out vec2 uv, more; void main() { gl_Position = vec4(0); }\n";
const std::string kPairFragment = "in vec2 uv; out vec4 c; void f(in int i); void main() {}\n";

TEST(StagePairs, AreToldApartByTheirTextBeforeTheirNames) {
    using enum FileKind;
    for (const char* name : {"", "a.glsl", "a.vs", "a.frag"})
        EXPECT_EQ(fileKindOf(name, kPairVertex), VertexStage) << name;
    for (const char* name : {"a.vs", "a.vsh", "a.vertex.glsl"})
        EXPECT_EQ(fileKindOf(name, "#include \"stage.glsl\""), VertexStage) << name;
    EXPECT_EQ(fileKindOf("a.glsl", kPairFragment), Shader);
    EXPECT_EQ(fileKindOf("a.vert", kPairVertex + kPairFragment), Shader);
    EXPECT_EQ(fileKindOf("", "[vertex]\n" + kPairVertex + "[fragment]\n" + kPairFragment), Shader);
}

TEST(StagePairs, SomeHostsShadersNeedNoMain) {
    EXPECT_EQ(fileKindOf("", "o.r=FC.x/r.x;"), FileKind::Shader);
    EXPECT_EQ(fileKindOf("", "shader_type canvas_item;"), FileKind::Shader);
    EXPECT_EQ(fileKindOf("", "@fragment fn fs() -> @location(0) vec4f { return vec4f(1); }"),
              FileKind::Shader);
    EXPECT_EQ(fileKindOf("a.glsl", "float o(float x) { return x; }"), FileKind::Include);
    EXPECT_EQ(fileKindOf("a.gdshaderinc", "float f() { return TIME; }"), FileKind::Include);
}

TEST(StagePairs, FitByTheirVaryings) {
    EXPECT_EQ(fitOfStages(kPairFragment, kPairVertex), StageFit::Matching);
    EXPECT_EQ(fitOfStages("in vec2 st;" + kPairFragment, kPairVertex), StageFit::Possible);
    EXPECT_EQ(fitOfStages("void main() {}", kPairVertex), StageFit::Possible);
    EXPECT_EQ(fitOfStages(kPairFragment + "#pragma fragscope vertex \"a\"", kPairVertex),
              StageFit::None);
    EXPECT_EQ(fitOfStages("void mainImage(out vec4 c, vec2 p) {}", kPairVertex), StageFit::None);
}

TEST(StagePairs, GoTogetherByName) {
    for (const auto& [one, other] : {std::pair{"verts/a.vert", "verts/a.frag"},
                                     {"a.vsh", "a.fsh"},
                                     {"invert.vertex.glsl", "invert.fragment.glsl"},
                                     {"waterVert.glsl", "waterFrag.glsl"}}) {
        EXPECT_EQ(std::ranges::count(namesOfOtherStage(one), other), 1) << one;
        EXPECT_EQ(std::ranges::count(namesOfOtherStage(other), one), 1) << other;
    }
}

}  // namespace
}  // namespace fragscope
