#include "instrument/workload.h"
#include "languages/check.h"

#include <gtest/gtest.h>

#include <string>

#include "program/shader.h"

namespace fragscope {
namespace {

/// The guess for a shader that calls a function with one loop `calls` times, after `around`.
double guessFor(const std::string& bound, int calls, const std::string& around = "",
                const char* renderer = "llvmpipe") {
    std::string text = "float f(float x) { for (int i = 0; i < " + bound +
                       "; i++) x = sin(x); return x; }\n"
                       "void mainImage(out vec4 c, vec2 p) { " +
                       around + "{";
    for (int i = 0; i < calls; ++i) text += "p.x = f(p.x);";
    const Checked checked = check({"a.frag", {{"a.frag", text + "} c = p.xyxy; }"}}});
    return Workload(*checked.shader->fragment).compileSeconds(renderer);
}

// Mesa 22.3 took under 1.5 s for each quick shape, and over 18 s for 14 long loops in a row.
TEST(Workload, LongLoopsInARowAreSlowForLlvmpipeAlone) {
    EXPECT_GT(guessFor("int(x)", 14), 8);
    EXPECT_GT(guessFor("33", 14), 8);
    EXPECT_LT(guessFor("int(x)", 10), 2);
    EXPECT_LT(guessFor("32", 13), 2);
    EXPECT_LT(guessFor("int(x)", 13, "for (int j = 0; j < int(p.y); j++)"), 2);
    EXPECT_LT(guessFor("int(x)", 14, "", "SwiftShader"), 2);
}

}  // namespace
}  // namespace fragscope
