#include "authoring/definitions.h"
#include "languages/check.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace fragscope {
namespace {

Definition named(const std::vector<Definition>& list, const std::string& name) {
    const auto found = std::ranges::find(list, name, &Definition::name);
    return found == list.end() ? Definition{} : *found;
}

TEST(Definitions, OfDesktopGlslAddItsOwn) {
    const auto counts = [](Dialect dialect) {
        std::vector<std::ptrdiff_t> found;
        for (const char* name : {"fma", "texture2D", "noperspective", "texture2DLodEXT"})
            found.push_back(
                std::ranges::count(languageDefinitions(dialect), name, &Definition::name));
        return found;
    };
    EXPECT_EQ(counts(Dialect::Desktop), (std::vector<std::ptrdiff_t>{1, 1, 1, 0}));
    EXPECT_EQ(counts(Dialect::Es300), (std::vector<std::ptrdiff_t>{0, 0, 0, 0}));
}

TEST(Definitions, FollowTheDialect) {
    const auto old = languageDefinitions(Dialect::Es100);
    const auto modern = languageDefinitions(Dialect::Es300);
    for (const char* name : {"texture2D", "varying"}) EXPECT_EQ(named(old, name).name, name);
    for (const char* name : {"round", "uvec2", "layout"}) {
        EXPECT_EQ(named(modern, name).name, name);
        EXPECT_EQ(named(old, name).name, "");
    }
    EXPECT_EQ(named(modern, "texture2D").name, "");
    EXPECT_EQ(named(modern, "atan").signature,
              "genType atan(genType y, genType x)\ngenType atan(genType slope)");
    EXPECT_EQ(named(old, "abs").signature, "genType abs(genType x)");
}

TEST(Definitions, TheNearestDeclarationWinsAndOverloadsGather) {
    const Checked checked = check({"a.frag", {{"a.frag", R"(#version 300 es
precision highp float; out vec4 color; uniform int size;
float sdBox(float x) { return x; }
float sdBox(vec2 p) { return p.x; }
void main() {
  float size = 1.0;
  { vec2 size = vec2(2.0); }
}
)"}}});
    const auto at = [&](const char* file, int line, const char* name) {
        return named(definitionsAt(checked.shader.get(), checked.language, file, line), name);
    };
    EXPECT_EQ(at("a.frag", 5, "size").signature, "uniform int size");
    EXPECT_EQ(at("a.frag", 6, "size").signature, "float size");
    EXPECT_EQ(at("a.frag", 7, "size").signature, "vec2 size");
    EXPECT_EQ(at("a.frag", 20, "size").signature, "uniform int size");
    EXPECT_EQ(at("b.glsl", 6, "size").signature, "uniform int size");
    EXPECT_EQ(at("a.frag", 6, "sdBox").signature, "float sdBox(float x)\nfloat sdBox(vec2 p)");
    EXPECT_EQ(at("a.frag", 6, "sdCircle").include, "sdf2d.glsl");
    EXPECT_EQ(named(definitionsAt(nullptr, Language::Glsl, "", 1), "sin").kind,
              DefinitionKind::Function);
}

TEST(Definitions, LibraryHelpIsItsCommentWithoutAnnotations) {
    const Definition circle = named(libraryDefinitions(), "sdCircle");
    EXPECT_EQ(circle.signature, "float sdCircle(vec2 p, float radius)");
    EXPECT_EQ(circle.include, "sdf2d.glsl");
    EXPECT_TRUE(circle.help.starts_with("A circle"));
    EXPECT_EQ(circle.help.find('@'), std::string::npos);
}

TEST(Definitions, OfAShaderHavePlacesAndScopes) {
    const Checked checked = check({"a", {{"a", R"(// Twice as much.
float twice(inout float x) { return x + x; }
void mainImage(out vec4 color, vec2 pixel) {
  float level = 0.5; // How bright.
  color = vec4(twice(level));
})"}}});
    ASSERT_TRUE(checked.shader);
    const auto list = shaderDefinitions(*checked.shader);
    EXPECT_EQ(named(list, "twice").signature, "float twice(inout float x)");
    EXPECT_EQ(named(list, "twice").help, "Twice as much.");
    EXPECT_EQ(named(list, "twice").line, 2);
    EXPECT_EQ(named(list, "level").help, "How bright.");
    EXPECT_EQ(named(list, "level").lastLineInScope, 6);
    EXPECT_EQ(named(list, "iTime").signature, "uniform float iTime");
    EXPECT_EQ(named(list, "iTime").line, 0);
    EXPECT_EQ(named(list, "main").name, "");
}

}  // namespace
}  // namespace fragscope
