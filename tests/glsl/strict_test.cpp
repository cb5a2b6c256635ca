#include "glsl/strict.h"

#include "glsl/fixture.h"

namespace fragscope {
namespace {

/// Of text that runs without `--strict`.
Checked strictly(Checked checked) {
    EXPECT_TRUE(accepts(checked));
    holdToWebGl(checked);
    return checked;
}

TEST(Strict, TakesWhatWebGlTakes) {
    EXPECT_TRUE(
        accepts(strictly(checkText(kHeader + "#pragma fragscope size 8 8\n" + kPlainMain))));
    EXPECT_TRUE(accepts(strictly(checkText("// A comment.\n#version 100\nvoid main() {}\n"))));
    EXPECT_TRUE(accepts(
        strictly(checkText(kHeader + "#if 0\n#include <sdf2d.glsl>\n#endif\n" + kPlainMain))));
}

TEST(Strict, RefusesWhatRunsWithAWarning) {
    EXPECT_TRUE(refuses(strictly(checkText("#version 300 es\nout vec4 color;\n" + kPlainMain)),
                        "2:5: error: float has no precision; write 'precision highp float;'"));
    EXPECT_TRUE(refuses(strictly(checkText(kHeader + ";\n" + kPlainMain)),
                        "4:1: error: WebGL refuses a ';' by itself"));
}

TEST(Strict, RefusesWhatFragscopeOrAHostSupplies) {
    EXPECT_TRUE(refuses(strictly(checkText(kHeader + "#include <sdf2d.glsl>\n" + kPlainMain)),
                        "4:1: error: WebGL has no #include"));
    EXPECT_TRUE(refuses(strictly(checkText("\n" + kHeader + kPlainMain)), "very first line"));
    EXPECT_TRUE(refuses(strictly(checkText("void mainImage(out vec4 c, vec2 p) { c = p.xyxy; }")),
                        "only with what Shadertoy puts around it"));
    EXPECT_TRUE(
        refuses(strictly(checkText("varying vec2 vUv;\nvoid main() { gl_FragColor = vUv.xyxy; }")),
                "only with what three.js puts around it"));
}

TEST(Strict, RefusesStagesOfTwoVersions) {
    const Sources sources{"f",
                          {{"f", kHeader + "#pragma fragscope vertex \"v\"\n" + kPlainMain},
                           {"v", "void main() { gl_Position = vec4(0.0); }\n"}}};
    EXPECT_TRUE(refuses(strictly(check(sources)), "the same #version in both stages"));
}

}  // namespace
}  // namespace fragscope
