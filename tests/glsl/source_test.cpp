#include "glsl/fixture.h"
#include "languages/check.h"

namespace fragscope {
namespace {

using namespace std::string_literals;

TEST(Source, ColumnsCountCharactersAndSkipTheByteOrderMark) {
    const SourceFile file("a", "\xEF\xBB\xBF/*é€*/x\r\ny\rz", FileRole::Author);
    EXPECT_EQ(file.positionOf(12).column, 7);
    EXPECT_EQ(file.lineCount(), 3);
    EXPECT_EQ(file.lineText(1), "/*é€*/x");
    EXPECT_EQ(file.lineText(2), "y");
    EXPECT_EQ(file.lineOf(17), 3);
}

TEST(Source, PathsResolveBesideTheirFile) {
    EXPECT_EQ(resolvePath("a.frag", "b.glsl"), "b.glsl");
    EXPECT_EQ(resolvePath("x/y/a.frag", "./../z//b.glsl"), "x/z/b.glsl");
    EXPECT_EQ(resolvePath("x/a.frag", "../../../b.glsl"), "../../b.glsl");
    EXPECT_EQ(resolvePath("/x/a.frag", "../b.glsl"), "/b.glsl");
    EXPECT_EQ(resolvePath("x/a.frag", "/b.glsl"), "/b.glsl");
}

TEST(Source, MissingFilesAreNamedAsSourcesWouldHoldThem) {
    const Checked checked = check(
        {"x/a.frag",
         {{"x/a.frag",
           "#include \"b.glsl\"\n#include \"../c.glsl\"\n#pragma fragscope vertex \"d.vert\"\n"}}});
    EXPECT_EQ(checked.missingFiles, (std::vector<std::string>{"x/b.glsl", "c.glsl", "x/d.vert"}));
}

TEST(SavedFiles, CommentsAndBlankLinesMayComeAboveTheVersion) {
    EXPECT_TRUE(accepts(checkText("\n  \n// Mine.\n/* Also\nmine. */\n  " + kHeader + kPlainMain)));
}

TEST(SavedFiles, CommentsMayHoldAnyBytes) {
    const std::string bytes = "caf\xE9 \0 \x1B \xFF “日本” \" ' \\ $"s;
    const auto shader = shaderOf(
        checkText(kHeader + "uniform float a; // " + bytes + "\n/* " + bytes + " */" + kPlainMain));
    EXPECT_TRUE(shader->uniforms[0].annotation.description.starts_with("caf\xEF\xBF\xBD "));
}

TEST(SavedFiles, WhatAWordProcessorLeavesIsNamed) {
    const auto inMain = [](const std::string& code) {
        return checkText(kHeader + "void main() { color = vec4(1.0); " + code + " }");
    };
    EXPECT_TRUE(refuses(inMain("float\xC2\xA0x;"), "a no-break space (U+00A0)"));
    EXPECT_TRUE(refuses(inMain("float\xA0x;"), "not UTF-8"));
    EXPECT_TRUE(refuses(inMain("color.x = 1.0\xE2\x80\x8B;"), "an invisible character (U+200B)"));
    EXPECT_TRUE(refuses(inMain("color.x = ’1.0;"), "a curly quote (U+2019)"));
    EXPECT_TRUE(refuses(inMain("color.x = 2.0 – 1.0;"), "write a plain '-'"));
    EXPECT_TRUE(refuses(checkText(kHeader + "#include “b.glsl”\n" + kPlainMain), "a curly quote"));
    EXPECT_TRUE(refuses(checkText("#version\xC2\xA0"
                                  "300 es\nprecision highp float; out vec4 color;\n" +
                                  kPlainMain),
                        "a no-break space"));
    EXPECT_TRUE(
        refuses(checkText(kHeader + "#define\xC2\xA0ONE 1.0\nvoid main() { color = vec4(ONE); }"),
                "a no-break space"));
    EXPECT_TRUE(
        refuses(checkText(kHeader + "\xC2\xA0 #define ONE 1.0\nvoid main() { color = vec4(ONE); }"),
                "a no-break space"));
}

TEST(SavedFiles, WhatCopyingAddsOrLosesIsNamed) {
    EXPECT_TRUE(refuses(checkText("```glsl\n" + kHeader + kPlainMain + "```\n"), "Markdown fence"));
    EXPECT_TRUE(refuses(checkText("\x1B[32m" + kHeader + kPlainMain), "colour code"));
    EXPECT_TRUE(refuses(checkText("// Saved.\n{\"renderpass\": []}"), "Shadertoy's JSON"));
    EXPECT_TRUE(refuses(checkText(""), "the shader is empty"));
}

TEST(SavedFiles, Utf16IsNamed) {
    std::string little;
    for (const char c : kHeader + kPlainMain) little += {c, '\0'};
    const std::string big = '\0' + little.substr(0, little.size() - 1);
    for (const std::string& text : {little, big, "\xFF\xFE" + little, "\xFE\xFF" + big}) {
        EXPECT_TRUE(refuses(checkText(text), "saved as UTF-16; save it as UTF-8"));
    }
}

TEST(Diagnostics, ShowTheLineACaretAndTheMacro) {
    EXPECT_EQ(printed(checkText(kHeader +
                                "#define HALF 1 / 2.0\nvoid main() {\n\t/*é*/ color.x = HALF;\n}")),
              "a.frag:6:18: error: '/' cannot combine int with float; write 1.0 instead of 1\n"
              "\t/*é*/ color.x = HALF;\n"
              "\t                ^~~~\n"
              "a.frag:4:9: note: in the macro 'HALF', defined here\n"
              "#define HALF 1 / 2.0\n"
              "        ^~~~\n");
}

TEST(Diagnostics, ShowOnlyPartOfALongLine) {
    const std::string gap(100'000, ' ');
    const std::string text =
        printed(checkText(kHeader + "void main() {" + gap + "oops;" + gap + "}"));
    EXPECT_TRUE(text.starts_with("a.frag:4:100014: error: "));
    EXPECT_LT(text.size(), 500U);
}

}  // namespace
}  // namespace fragscope
