// WGSL has GLSL's limits.

#include "wgsl/fixture.h"

namespace fragscope {
namespace {

TEST(WgslLimits, Source) {
    EXPECT_TRUE(accepts(checkWgsl(std::string((1 << 20) - 100, ' '))));
    EXPECT_TRUE(refuses(checkWgsl(std::string(1 << 20, ' ')), "limit of 1 MiB"));
}

std::string nested(const std::string& opening, const std::string& inside,
                   const std::string& closing, int depth) {
    return repeated(opening, depth) + inside + repeated(closing, depth);
}

TEST(WgslLimits, EveryKindOfNesting) {
    using Nest = Checked (*)(int);
    const std::vector<Nest> kinds{
        [](int n) { return checkWgsl("", nested("{", "x = 1;", "}", n)); },
        [](int n) { return checkWgsl("", nested("if x > 0 {", "x = 1;", "}", n)); },
        [](int n) { return checkWgsl("", repeated("if x > 0 {} else ", n) + "{ x = 1; }"); },
        [](int n) { return checkWgsl("", nested("loop {", "", "break; }", n)); },
        [](int n) { return checkWgsl("", nested("switch 1 { default {", "x = 1;", "}}", n)); },
        [](int n) { return checkWgsl("", "x = " + nested("(", "x", ")", n) + ";"); },
        [](int n) { return checkWgsl("", "x = " + nested("x + (", "x", ")", n) + ";"); },
        [](int n) { return checkWgsl("", "x = " + nested("sin(", "x", ")", n) + ";"); },
        [](int n) { return checkWgsl("", "x = " + repeated("- ", n) + "x;"); },
        [](int n) { return checkWgsl("", "x = x" + repeated(" % x", n) + ";"); },
        [](int n) { return checkWgsl("", "x = " + repeated("*&", n / 2) + "x;"); },
        [](int n) { return checkWgsl("", "_ = v" + repeated(".xy", n) + ";"); },
        [](int n) { return checkWgsl("alias A = " + nested("array<", "f32", ", 1>", n) + ";"); },
        [](int n) {
            return checkWgsl("alias A0 = f32;" + numbered("alias A$ = array<A@, 1>;", n));
        },
        [](int n) {
            return checkWgsl("struct S0 { a: i32 }" + numbered("struct S$ { a: S@ }", n));
        },
        [](int n) {
            return checkWgsl("fn g0() {}" + numbered("fn g$() { g@(); }", n),
                             "g" + std::to_string(n) + "();");
        },
    };
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        SCOPED_TRACE(kind);
        EXPECT_TRUE(accepts(kinds[kind](254)));
        EXPECT_TRUE(refuses(kinds[kind](258), "nesting limit of 256"));
        EXPECT_TRUE(refuses(kinds[kind](1500), "nesting limit of 256"));
    }
}

TEST(WgslLimits, TheDeepestNestingOfEveryKindAtOnceFitsTheStack) {
    const std::string ladder = "x > 0 || 1 == 1 + 1 * i32(";
    EXPECT_TRUE(
        refuses(checkWgsl("", repeated("if x > 0 {", 255) + "_ = " + repeated(ladder, 5000)),
                "nesting limit"));
    // A derivative brings in the analysis of uniformity.
    const std::string deepest = "x = " + nested("dpdx(", "x", ")", 255) + ";";
    EXPECT_TRUE(accepts(checkWgsl("", nested("if x > 0 {", deepest, "}", 255))));
}

TEST(WgslLimits, AChainIsNotNesting) {
    EXPECT_TRUE(accepts(checkWgsl("", "x = dpdx(x" + repeated("+x", 20'000) + ");")));
    EXPECT_TRUE(accepts(checkWgsl(numbered("const c@ = c$ + 1;", 5000) + "const c5000 = 0;")));
    EXPECT_TRUE(accepts(checkWgsl(nested("/*", "", "*/", 20'000))));
    EXPECT_TRUE(accepts(checkWgsl(nested("#ifndef A\n", "", "#endif\n", 20'000))));
}

TEST(WgslLimits, Scalars) {
    EXPECT_TRUE(accepts(checkWgsl("var<private> a: array<f32, 262000>;")));
    for (const char* globals :
         {"var<private> a: array<f32, 262145>;", "alias A = array<mat4x4f, 2147483647>;",
          "alias A = array<array<f32, 65536>, 65536>;", "alias A = array<vec4f, 0x140000000>;",
          "var<private> a: array<f32, 200000>; var<private> b: array<f32, 200000>;",
          "struct S { a: array<f32, 200000>, b: array<f32, 200000> }"}) {
        EXPECT_TRUE(refuses(checkWgsl(globals), "limit of 262,144 scalars")) << globals;
    }
}

TEST(WgslLimits, WholeArraysCountEachTimeTheyMoveButNotWhenIndexed) {
    const std::string large = "var<private> a: array<f32, 100000>;";
    EXPECT_TRUE(accepts(checkWgsl(large, repeated("a[1] = a[2];", 100))));
    EXPECT_TRUE(refuses(checkWgsl(large, repeated("a = a;", 100)), "limit of 2,000,000 scalars"));
}

TEST(WgslLimits, ConstantsThatDouble) {
    EXPECT_TRUE(refuses(checkWgsl("const c0 = 1;" + numbered("const c$ = array(c@, c@);", 60)),
                        "limit of"));
}

TEST(WgslLimits, NamesAndUniforms) {
    EXPECT_TRUE(accepts(checkWgsl("const " + repeated("a", 1024) + " = 1;")));
    EXPECT_TRUE(
        refuses(checkWgsl("const " + repeated("a", 1025) + " = 1;"), "limit of 1024 characters"));
    EXPECT_TRUE(refuses(
        checkWgsl("struct S { a: i32 } @group(0) @binding(0) var<storage> s: array<S, 16385>;",
                  "_ = s[0];"),
        "limit of 16,384 uniforms"));
}

TEST(WgslLimits, ErrorsStopAtFifty) {
    for (const char* fault : {"x = true;\n", "x = ;\n"}) {
        const Checked checked = checkWgsl("", repeated(fault, 500));
        EXPECT_EQ(checked.diagnostics.size(), 50U);
        EXPECT_NE(printed(checked).find("stopping after 50 errors"), std::string::npos);
    }
}

}  // namespace
}  // namespace fragscope
