#include "authoring/name_links.h"

#include <gtest/gtest.h>

#include <algorithm>

#include <map>
#include "authoring/definitions.h"
#include "languages/check.h"
#include "languages/check_passes.h"

namespace fragscope {
namespace {

constexpr const char* kLinkedImage = R"(#include <sdf2d.glsl>
#if 0
#define SIZE 1.0
float unused() { return lift(gain); }
#else
#define SIZE 2.0
#endif
struct Hit { float t;
             vec3 p; };
float f(float x);
float f(vec2 v) { return v.x; }
float f(float x) { return x * SIZE; }
#undef SIZE
#define SIZE 3.0
#define TWICE(gain) (lift(gain) + \
    f(level) + p)
void mainImage(out vec4 color, vec2 p) {
    float gain = f(vec2(f(SIZE), gain));  // gain
    Hit hit = Hit(TWICE(1.0).x, vec3(iTime));
    { vec3 p = hit.p; color.rgb = p; }
    color.a = sdCircle(p, gl_FragCoord.x) + max(gain, 1.0);
}
)";
constexpr const char* kLinkedCommon = R"(float gain = 1.0, level = 2.0;
// Adds one.
float lift(float x) {
    return x + gain;
}
)";

std::shared_ptr<const Shader> linkedShader() {
    const Checked checked = check({"Image", {{"Image", kLinkedImage}, {"Common", kLinkedCommon}}});
    EXPECT_TRUE(checked.shader) << checked.diagnostics.at(0).message;
    return checked.shader;
}

/// As `name>FILE:LINE`, without the file if it is the shader's own.
std::string linksText(const Shader& shader, std::uint32_t file, int line) {
    std::string text;
    for (const NameLink& link : nameLinksOn(shader, file, line)) {
        const SourceFile& there = shader.files[link.definition.file];
        EXPECT_EQ(there.text().substr(link.definition.begin, link.name.size()), link.name);
        text += (text.empty() ? "" : " ") + link.name + ">" +
                (link.definition.file ? there.name() : "");
        if (there.role() == FileRole::Author)
            text += ":" + std::to_string(there.lineOf(link.definition.begin));
    }
    return text;
}

TEST(NameLinks, GoByScopeOverloadAndTheMacrosInForce) {
    const auto shader = linkedShader();
    ASSERT_TRUE(shader);
    const std::pair<int, const char*> expected[]{
        {4, ""},
        {12, "x>:12 SIZE>:6"},
        {15, "lift>Common:3"},
        {16, "level>Common:1"},
        {17, ""},
        {18, "f>:11 f>:12 SIZE>:14 gain>Common:1"},
        {19, "Hit>:8 Hit>:8 TWICE>:15"},
        {20, "hit>:19 p>:9 color>:17 p>:20"},
        {21, "color>:17 sdCircle>sdf2d.glsl p>:17 gain>:18"},
        {23, ""},
    };
    for (const auto& [line, links] : expected)
        EXPECT_EQ(linksText(*shader, 0, line), links) << line;

    const NameLink lift = nameLinksOn(*shader, 0, 15).at(0);
    EXPECT_EQ(std::pair(lift.firstLine, lift.lastLine), std::pair(3, 5));
    EXPECT_EQ(linksText(*shader, lift.definition.file, 4), "x>Common:3 gain>Common:1");
}

TEST(NameLinks, EveryLineOfEveryFileCanBeAsked) {
    const auto shader = linkedShader();
    ASSERT_TRUE(shader);
    for (std::uint32_t file = 0; file < shader->files.size(); ++file) {
        const SourceFile& source = shader->files[file];
        for (int line = 1;
             source.role() != FileRole::Hidden && line <= std::min(source.lineCount(), 40);
             ++line) {
            for (const NameLink& link : nameLinksOn(*shader, file, line))
                EXPECT_EQ(source.lineOf(link.use.begin), line);
        }
    }
}

TEST(Opening, IsAtAHostsEntryOrInALongFileAtMain) {
    const auto toy = linkedShader();
    ASSERT_TRUE(toy);
    EXPECT_EQ(openingLineOf(*toy), 17);
    const auto plain = [](std::size_t blankLines) {
        return check({"a", {{"a", std::string(blankLines, '\n') + "void main() {}"}}}).shader;
    };
    EXPECT_FALSE(openingLineOf(*plain(20)));
    EXPECT_EQ(openingLineOf(*plain(200)), 201);
}

TEST(NameLinks, WorkInEveryPassAndInAFileThatIsCommonByPragma) {
    const CheckedPasses passes = checkPasses(
        {"m",
         {{"m",
           "void mainImage(out vec4 c, vec2 p) { c = vec4(ONE); }\n#pragma fragscope common \"s\"\n"
           "#pragma fragscope pass \"Buffer A\" \"a\"\n#pragma fragscope pass \"Cube A\" \"q\"\n"},
          {"s", "#define ONE 1.0\nfloat one() { return ONE; }\n"},
          {"a", "#undef ONE\nvoid mainImage(out vec4 c, vec2 p) {\nc = vec4(one()); }\n"},
          {"q",
           "\nvoid mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d) {\nc = d.xyzz * ONE; }\n"}}});
    const Shader& buffer = *passes.at(0).checked.shader;
    EXPECT_EQ(linksText(buffer, 0, 3), "c>:2 one>s:2");
    EXPECT_EQ(linksText(buffer, 1, 2), "ONE>s:1");
    EXPECT_EQ(linksText(*passes.at(1).checked.shader, 0, 3), "c>:2 d>:2 ONE>s:1");
    EXPECT_EQ(openingLineOf(*passes.at(1).checked.shader), 2);
    const std::vector<Definition> offered =
        definitionsAt(passes.at(1).checked.shader.get(), Language::Glsl, "q", 3);
    for (const char* name : {"d", "one", "iFrame"})
        EXPECT_EQ(std::ranges::count(offered, name, &Definition::name), 1) << name;
    EXPECT_EQ(std::ranges::count(offered, kCubeFaceUniform, &Definition::name), 0);
}

TEST(NameLinks, TakeTheBranchOfGlslViewersPass) {
    const CheckedPasses passes =
        checkPasses({"m",
                     {{"m",
                       "#ifdef BUFFER_0\n#define K 1\n#else\n#define K 2\n#endif\n"
                       "void main() { gl_FragColor = vec4(K); }\n"}}});
    EXPECT_EQ(linksText(*passes.at(0).checked.shader, 0, 6), "K>:2");
    EXPECT_EQ(linksText(*passes.at(1).checked.shader, 0, 6), "K>:4");
}

TEST(NameLinks, LeadToWhatWgslDeclaresAnywhere) {
    const Checked checked = check({"a.wgsl",
                                   {{"a.wgsl", R"(#include "hit.wgsl"
@fragment fn main() -> @location(0) vec4f {
    let hit = Hit(later(
        1));
    return vec4f(hit.t);
}
// Doubles it.
fn later(
    x: f32, // Any number.
) -> f32 { return 2 * x; })"},
                                    {"hit.wgsl", "struct Hit {\n t: f32 }"}}});
    ASSERT_TRUE(checked.shader);
    const auto linksOn = [&](int line) {
        std::string text;
        for (const NameLink& link : nameLinksOn(*checked.shader, 0, line)) {
            const SourceFile& file = checked.files[link.definition.file];
            text += link.name + " " + file.name() + ":" +
                    std::to_string(file.lineOf(link.definition.begin)) + ";";
        }
        return text;
    };
    EXPECT_EQ(linksOn(3), "Hit hit.wgsl:1;later a.wgsl:8;");
    EXPECT_EQ(linksOn(5), "hit a.wgsl:3;t hit.wgsl:2;");

    std::map<std::string, Definition> known;
    for (const Definition& each : definitionsAt(checked.shader.get(), Language::Wgsl, "a.wgsl", 5))
        known[each.name] = each;
    EXPECT_EQ(known["later"].signature, "fn later(x: f32) -> f32");
    EXPECT_EQ(known["later"].help, "Doubles it.");
    EXPECT_EQ(known["hit"].signature, "let hit: Hit");
    EXPECT_EQ(known["atan2"].signature, "fn atan2(y: T, x: T) -> T");
    EXPECT_EQ(known["vec3f"].kind, DefinitionKind::Type);
    EXPECT_TRUE(known.contains("@location"));
    EXPECT_FALSE(known.contains("dFdx") || known.contains("sdCircle"));
}

}  // namespace
}  // namespace fragscope
