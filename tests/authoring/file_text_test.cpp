// What is read from a file's text without compiling it.

#include <gtest/gtest.h>

#include <utility>

#include "authoring/doc_comments.h"
#include "authoring/named_paths.h"

namespace fragscope {
namespace {

TEST(DocComments, DescribeEachFunctionThatHasOne) {
    const DocumentedFile file = readDocComments(R"(// Shapes of
// my own.

// A square that
// stands on a corner.
//   reach: From the centre,
//     outwards. @range 0 1
//   soft: @default 2
// Result: A bound.
highp float diamond(in vec2 p,
                    float reach, float soft, float spare[2]) {
  if (reach < 0.0) {
return 0.0;
}
  // Not a function.
  else if (soft > 0.0) { return 1.0; }
  return p.x; /* } */
}
float plain() { return 1.0; }
// Only declared.
float later(float x);
/*
// Commented out.
float gone() { return 1.0; }
*/
// @example one() + 1.0
float one() { return 1.0; }
)");
    EXPECT_EQ(file.summary, "Shapes of my own.");
    ASSERT_EQ(file.functions.size(), 2U);
    const DocumentedFunction& diamond = file.functions[0];
    EXPECT_EQ(diamond.summary, "A square that stands on a corner.");
    EXPECT_EQ(std::pair(diamond.firstLine, diamond.lastLine), std::pair(10, 18));
    EXPECT_EQ(diamond.example, "diamond(p, reach, soft)");
    std::string parameters;
    for (const auto& [type, name, description, annotations] : diamond.parameters)
        parameters += type + "|" + name + "|" + description + "|" + annotations + "\n";
    EXPECT_EQ(
        parameters,
        "vec2|p||\nfloat|reach|From the centre, outwards.|@range 0 1\nfloat|soft||@default 2\n");
    EXPECT_EQ(diamond.notes.at(0).label + "|" + diamond.notes.at(0).text, "Result|A bound.");
    EXPECT_EQ(file.functions[1].example, "one() + 1.0");
}

TEST(DocComments, TheOpeningCommentMayBeAFunctionsAndTheTextMayBeCutShort) {
    const DocumentedFile file = readDocComments("\xEF\xBB\xBF// Mine.\r\nvoid f() {\r\n}\r\n");
    EXPECT_EQ(file.summary, "");
    EXPECT_EQ(file.functions.at(0).summary, "Mine.");
    for (const char* text : {"", "//", "// A.\nvoid", "// A.\nvoid f(", "// A.\nvoid f(int a)"})
        EXPECT_TRUE(readDocComments(text).functions.empty()) << text;
}

TEST(NamedPaths, AreFoundInDirectivesAndCommentsAlike) {
    const std::string text = R"(#include "../a b.glsl" // See "é.txt".
//#include"old.glsl"
#pragma fragscope channel 1 ../wood.png linear
uniform sampler2D a; //@texture up/b.png, nearest
uniform sampler2D b; /* 5" wide
  @texture "c d.png" */
float channel = 1.0 / 2.0;
)";
    std::string whole;
    std::vector<std::string> paths;
    bool isPath = false;
    for (const std::string& piece : splitAtPaths(text)) {
        whole += piece;
        if (std::exchange(isPath, !isPath)) paths.push_back(piece);
    }
    EXPECT_EQ(whole, text);
    EXPECT_EQ(paths, (std::vector<std::string>{"../a b.glsl", "é.txt", "old.glsl", "../wood.png",
                                               "up/b.png", "c d.png"}));
}

}  // namespace
}  // namespace fragscope
