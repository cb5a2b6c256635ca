#include "glsl/fixture.h"
#include "languages/check.h"

namespace fragscope {
namespace {

Checked checkParts(const std::string& globals, const std::string& code = "") {
    return checkText(kHeader + globals + "\nvoid main() { float x; color = vec4(1.0);\n" + code +
                     "\n}");
}

TEST(Limits, SourceCountsItsIncludes) {
    const std::string text = kHeader + "#include \"b.glsl\"\n" + kPlainMain;
    const auto withPadding = [&](std::size_t total) {
        return check(
            {"a.frag", {{"a.frag", text}, {"b.glsl", std::string(total - text.size(), ' ')}}});
    };
    EXPECT_TRUE(accepts(withPadding(1 << 20)));
    EXPECT_TRUE(refuses(withPadding((1 << 20) + 1), "limit of 1 MiB"));
}

TEST(Limits, IncludeDepth) {
    const auto chain = [](int depth) {
        Sources sources{"a.frag", {{"a.frag", kHeader + "#include \"1\"\n" + kPlainMain}}};
        for (int i = 1; i <= depth; ++i) {
            sources.files[std::to_string(i)] =
                i < depth ? "#include \"" + std::to_string(i + 1) + "\"" : "";
        }
        return check(sources);
    };
    EXPECT_TRUE(accepts(chain(32)));
    EXPECT_TRUE(refuses(chain(33), "include depth limit of 32"));
}

TEST(Limits, EveryKindOfNesting) {
    using Nest = Checked (*)(int);
    const std::vector<Nest> kinds{
        [](int n) { return checkParts("", repeated("{", n) + ";" + repeated("}", n)); },
        [](int n) { return checkParts("", repeated("if (x > 0.) {", n) + ";" + repeated("}", n)); },
        [](int n) { return checkParts("", repeated("if (x > 0.); else ", n) + ";"); },
        [](int n) { return checkParts("", repeated("for (;;)", n) + ";"); },
        [](int n) { return checkParts("", repeated("(", n) + "x" + repeated(")", n) + ";"); },
        [](int n) { return checkParts("", repeated("x+(", n) + "x" + repeated(")", n) + ";"); },
        [](int n) { return checkParts("", repeated("sin(", n) + "x" + repeated(")", n) + ";"); },
        [](int n) { return checkParts("", repeated("- ", n) + "x;"); },
        [](int n) { return checkParts("", repeated("x = ", n) + "x;"); },
        [](int n) { return checkParts("", repeated("true ? x : ", n) + "x;"); },
        [](int n) { return checkParts("", "color" + repeated(".xy", n) + ";"); },
        [](int n) { return checkParts(repeated("#if 1\n", n) + repeated("#endif\n", n)); },
        [](int n) {
            return checkParts("#if " + repeated("(", n) + "1" + repeated(")", n) + "\n#endif");
        },
        [](int n) {
            return checkParts("#define F(a) a", repeated("F(", n) + "x" + repeated(")", n) + ";");
        },
        [](int n) {
            return checkParts("float M0;\n" + numbered("#define M$ M@\n", n),
                              "M" + std::to_string(n) + ";");
        },
        [](int n) {
            return checkParts("struct S0 { int a; };" + numbered("struct S$ { S@ a; };", n - 1));
        },
        [](int n) {
            return checkParts("void f0() {}" + numbered("void f$() { f@(); }", n - 1),
                              "f" + std::to_string(n - 1) + "();");
        },
    };
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        SCOPED_TRACE(kind);
        EXPECT_TRUE(accepts(kinds[kind](256)));
        EXPECT_TRUE(refuses(kinds[kind](257), "nesting limit of 256"));
        EXPECT_TRUE(refuses(kinds[kind](1500), "nesting limit of 256"));
    }
}

TEST(Limits, TheDeepestNestingOfEveryKindAtOnceFitsTheStack) {
    const std::string ladder = "b||b^^b&&1==1+1*int(";
    EXPECT_TRUE(refuses(checkParts("bool b;", repeated("if (b) {", 256) + repeated(ladder, 5000)),
                        "nesting limit"));
    EXPECT_TRUE(accepts(checkParts("", repeated("if (x > 0.) {", 256) + repeated("sin(", 256) +
                                           "x" + repeated(")", 256) + ";" + repeated("}", 256))));
}

TEST(Limits, AChainIsNotNesting) {
    EXPECT_TRUE(accepts(checkParts("", "x" + repeated("+x", 20'000) + repeated(",x", 5000) + ";")));
}

TEST(Limits, MacroBombs) {
    const std::string tenfold = numbered("#define M$ M@ M@ M@ M@ M@ M@ M@ M@ M@ M@\n", 12);
    EXPECT_TRUE(refuses(checkParts("#define M0 " + repeated(";", 1000) + "\n" + tenfold, "M12"),
                        "limit of 4,000,000 tokens"));
    EXPECT_TRUE(
        refuses(checkParts("#define D(a) a a a a\n", repeated("D(", 40) + ";" + repeated(")", 40)),
                "limit of 4,000,000 tokens"));
}

TEST(Limits, MacroBombsThatLeaveNothing) {
    const std::string drop = "#define MANY(a) " + repeated("a ", 1000) + "\n#define M0 MANY()\n";
    EXPECT_TRUE(refuses(checkParts(drop + numbered("#define M$ M@ M@\n", 60), "M60"),
                        "limit of 4,000,000 tokens"));
}

TEST(Limits, IncludesThatDouble) {
    Sources sources{"a.frag",
                    {{"a.frag", "#include \"30\""}, {"0", "#pragma " + repeated(";", 5000)}}};
    for (int i = 1; i <= 30; ++i) {
        sources.files[std::to_string(i)] =
            repeated("#include \"" + std::to_string(i - 1) + "\"\n", 2);
    }
    EXPECT_TRUE(refuses(check(sources), "limit of 4,000,000 tokens"));
}

TEST(Limits, TheLargestProgramsFitInMemory) {
#ifndef NDEBUG
    GTEST_SKIP() << "too slow without optimisation; the WebAssembly build runs it";
#endif
    const std::string macros =
        "#define A " + repeated("+x", 1000) + "\n#define B " + repeated("A ", 10) + "\n";
    EXPECT_TRUE(accepts(checkParts(macros, "x" + repeated(" B", 66) + ";")));
    EXPECT_TRUE(refuses(checkParts(macros, "x" + repeated(" B", 101) + ";"),
                        "limit of 2,000,000 expressions"));
}

TEST(Limits, Scalars) {
    EXPECT_TRUE(accepts(checkParts("float a[262000];")));
    for (const char* globals :
         {"float a[262145];", "mat4 a[2147483647];", "vec4 a[0x40000000u];",
          "float a[200000], b[200000];", "struct S { float a[200000], b[200000]; };",
          "struct S { mat4 a[4096]; }; uniform S s[65536];"}) {
        EXPECT_TRUE(refuses(checkParts(globals), "limit of 262,144 scalars")) << globals;
    }
}

TEST(Limits, WholeArraysCountEachTimeTheyMoveButNotWhenIndexed) {
    EXPECT_TRUE(
        accepts(checkParts("float a[100000];", repeated("a[1] = a[2] + float(a.length());", 100))));
    EXPECT_TRUE(refuses(checkParts("float a[100000];", repeated("a = a;", 100)),
                        "limit of 2,000,000 scalars"));
}

TEST(Limits, NamesAndUniforms) {
    EXPECT_TRUE(accepts(checkParts("float " + repeated("a", 1024) + ";")));
    EXPECT_TRUE(
        refuses(checkParts("float " + repeated("a", 1025) + ";"), "limit of 1024 characters"));
    EXPECT_TRUE(refuses(checkParts("struct S { int a; }; uniform S s[16385];"),
                        "limit of 16,384 uniforms"));
}

TEST(Limits, ErrorsStopAtFifty) {
    const Checked checked = checkParts("", repeated("x = 1;\n", 500));
    EXPECT_EQ(checked.diagnostics.size(), 50U);
    EXPECT_NE(printed(checked).find("stopping after 50 errors"), std::string::npos);
}

}  // namespace
}  // namespace fragscope
