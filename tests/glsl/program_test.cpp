#include "glsl/fixture.h"
#include "languages/check.h"

namespace fragscope {
namespace {

/// One line for each site that is not an expression: its kind, its text and its variable.
std::string dumpSites(const Shader& shader) {
    constexpr std::array kKinds{"",          "declare", "write", "return", "condition", "out",
                                "parameter", "jump",    "loop",  "part",   "end"};
    std::string dump;
    for (const Site& site : shader.fragment->sites) {
        if (site.kind == SiteKind::Expression || site.hidden) continue;
        dump += kKinds.at(static_cast<std::size_t>(site.kind));
        dump += " `" +
                shader.files[site.span.file].text().substr(site.span.begin,
                                                           site.span.end - site.span.begin) +
                "` " + site.type.name();
        dump += (site.variable ? " " + site.variable->name : "") + "\n";
    }
    return dump;
}

const Variable& variableOf(const Shader& shader, const std::string& name) {
    const auto& variables = shader.fragment->variables;
    return variables.at(std::ranges::find(variables, name, &Variable::name) - variables.begin());
}

TEST(Program, SitesHaveTheAuthorsText) {
    const auto shader = shaderOf(checkText(kHeader + R"(
#define BUMP(v) v += 1.0
float pick(out float a) { return (a = 2.0); }
void main() {
    vec2 p = (vec2(1.0)), q;
    for (int i = 0; i < 2; i++) if (pick(p.y) > 0.0) break;
    BUMP(color.x);
    mat2 m;
    m[1].yx[0]++;
})"));
    EXPECT_EQ(dumpSites(*shader), R"(parameter `a` float a
write `(a = 2.0)` float a
return `return (a = 2.0);` float
declare `p = (vec2(1.0))` vec2 p
declare `q` vec2 q
loop `for (int i = 0; i < 2; i++) if (pick(p.y) > 0.0) break;` void
declare `i = 0` int i
condition `i < 2` bool
write `i++` int i
out `p.y` vec2 p
condition `pick(p.y) > 0.0` bool
jump `break;` void
write `BUMP(color.x)` vec4 color
declare `m` mat2 m
write `m[1].yx[0]++` mat2 m
part `m[1].yx[0]++` vec2
end `main` void
)");
}

TEST(Program, AMainImageMacroStillHasSteps) {
    const auto shader =
        shaderOf(checkText("#define mainImage(o, u) float d = length(u); o = vec4(d)"));
    EXPECT_TRUE(dumpSites(*shader).starts_with("declare `d = length(u)` float d\nwrite "));
}

TEST(Program, ReachableFunctionsComeCalleesFirst) {
    const auto shader = shaderOf(checkText(kHeader + R"(
void leaf(); void unused() {} void middle() { leaf(); leaf(); } void leaf() {}
void main() { middle(); leaf(); color = vec4(1.0); })"));
    std::string order;
    for (const Function* function : shader->fragment->reachable) {
        order += function->name + std::to_string(function->callees.size()) + " ";
    }
    EXPECT_EQ(order, "leaf0 middle1 main2 ");
}

TEST(Program, CommentsDescribeWhatTheyStandBy) {
    const auto shader = shaderOf(checkText(kHeader + R"(
// Not this.

/// Doubles.
///
/// Exactly.
float twice(float x) { return 2.0 * x; }
void main() {
    // Above,
    // in two lines.
    float a = 1.0;
    // Not this either.
    float b = 2.0;  // Beside.
    float c = 3.0;
    color = vec4(a);
})"));
    EXPECT_EQ(shader->fragment->functions[0].comment, "Doubles.\n\nExactly.");
    EXPECT_EQ(variableOf(*shader, "x").comment, "");
    EXPECT_EQ(variableOf(*shader, "a").comment, "Above, in two lines.");
    EXPECT_EQ(variableOf(*shader, "b").comment, "Beside.");
    EXPECT_EQ(variableOf(*shader, "c").comment, "");
}

TEST(Uniforms, StructsAreTakenApartAndStagesShare) {
    const std::string lights =
        "struct Light { vec3 color; float power[2]; }; uniform Light lights[2];\n";
    const auto shader = shaderOf(
        check({"a.frag",
               {{"a.frag", kHeader + "#pragma fragscope vertex \"a.vert\"\nuniform float size;\n" +
                               lights + kPlainMain},
                {"a.vert", "#version 300 es\nuniform mat2 turn;\n" + lights +
                               "uniform float size; // Wide. @default 3\nvoid main() { gl_Position "
                               "= vec4(size); }"}}}));
    std::string layout;
    for (const Uniform& uniform : shader->uniforms)
        layout += uniform.name + "@" + std::to_string(uniform.offset) + " ";
    EXPECT_EQ(
        layout,
        "size@0 lights[0].color@1 lights[0].power@4 lights[1].color@6 lights[1].power@9 turn@11 ");
    EXPECT_EQ(shader->uniformWords, 15U);
    EXPECT_TRUE(shader->uniforms[0].used);
    EXPECT_EQ(shader->uniforms[0].annotation.defaults, std::vector{3.0});
    EXPECT_EQ(
        shader->offsetOf(*std::ranges::find(shader->vertex->variables, "lights", &Variable::name)),
        1U);
}

TEST(Uniforms, TheHostFeedsThoseWithItsNamesAndTypes) {
    const auto shader =
        shaderOf(checkText(kHeader +
                           "uniform vec2 u_resolution, mouse, iResolution; uniform float u_time, "
                           "resolution; uniform bool time; uniform vec4 u_mouse;" +
                           kPlainMain));
    std::vector<HostInput> inputs;
    for (const Uniform& uniform : shader->uniforms) inputs.push_back(uniform.host);
    using enum HostInput;
    EXPECT_EQ(inputs, (std::vector{Resolution, Mouse, Resolution, Time, None, None, MouseDrag}));
}

TEST(Annotations, AreAllRead) {
    const Checked checked = checkText(kHeader + R"(
#pragma fragscope size 128 64
#pragma fragscope background 0.25 0.5 1
uniform float r;  // Radius in pixels. @range 1 300 0.5 @default 120 @animate -2 bounce while on
// The ink.
// @color @default #ff0033
uniform vec4 ink;
uniform vec2 a;   // @handle view "Point A" @default -1, 0.5
uniform vec3 view;  // @view
uniform vec3 camera;  // @orbit @default 2
uniform int mode;  // @default "c d" @keys 1 2 Shift+Up @choices a b "c d" @label "The mode"
uniform bool on;  /* @default true */
uniform sampler2D image;  // @texture "my photo.png" nearest clamp
)" + kPlainMain);
    const auto shader = shaderOf(checked);
    EXPECT_EQ(printed(checked), "");
    EXPECT_EQ(shader->fixedSize, (std::array{128, 64}));
    EXPECT_EQ(shader->background, (std::array{0.25F, 0.5F, 1.0F}));
    const auto of = [&](const char* name) { return uniformOf(*shader, name).annotation; };
    using Strings = std::vector<std::string>;

    const Annotation r = of("r");
    EXPECT_EQ(r.description, "Radius in pixels.");
    EXPECT_EQ((std::array{r.range->low, r.range->high, r.range->step, r.defaults.at(0),
                          r.animation->rate}),
              (std::array{1.0, 300.0, 0.5, 120.0, -2.0}));
    EXPECT_TRUE(r.animation->bounce);
    EXPECT_EQ(r.animation->whileUniform, "on");
    EXPECT_EQ(of("ink").description, "The ink.");
    EXPECT_TRUE(of("ink").color);
    EXPECT_EQ(of("ink").defaults, (std::vector{1.0, 0.0, 0.2, 1.0}));
    EXPECT_EQ(of("a").handle, HandleSpace::View);
    EXPECT_EQ(of("a").handleLabel, "Point A");
    EXPECT_EQ(of("a").defaults, (std::vector{-1.0, 0.5}));
    EXPECT_TRUE(of("view").view);
    EXPECT_TRUE(of("camera").orbit);
    EXPECT_EQ(of("camera").defaults, (std::vector{2.0, 2.0, 2.0}));
    EXPECT_EQ(of("mode").choices, (Strings{"a", "b", "c d"}));
    EXPECT_EQ(of("mode").defaults, std::vector{2.0});
    EXPECT_EQ(of("mode").keys, (Strings{"1", "2", "Shift+Up"}));
    EXPECT_EQ(of("mode").label, "The mode");
    EXPECT_EQ(of("on").defaults, std::vector{1.0});
    EXPECT_EQ(of("image").texture, "my photo.png");
    EXPECT_EQ(of("image").textureOptions, (Strings{"nearest", "clamp"}));
}

}  // namespace
}  // namespace fragscope
