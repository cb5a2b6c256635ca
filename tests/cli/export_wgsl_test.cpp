// `fragscope export --to wgsl`, and the other exports of a shader that is written in WGSL.

#include "cli/fixture.h"
#include "support/same_bits.h"

namespace fragscope {
namespace {

class ExportingWgsl : public CommandLine {
protected:
    /// The export is left in `out.wgsl`.
    void expectSamePicture(const std::string& arguments, float tolerance = 0) {
        SCOPED_TRACE(arguments);
        ASSERT_EQ(run("export --to wgsl " + arguments), 0) << err_;
        const std::string text = out_;
        write("out.wgsl", text);
        EXPECT_EQ(run("check --strict out.wgsl"), 0) << err_;
        const std::string moment = " --cpu --size 8x4 --time 1.5";  // Where `uv` is exact.
        const std::vector<Floats> wanted = render(arguments + moment);
        const std::vector<Floats> drawn = render("out.wgsl" + moment);
        ASSERT_EQ(drawn.size(), wanted.size());
        for (std::size_t i = 0; i < 4 * drawn.size(); ++i) {
            const auto [own, other] = std::pair(drawn[i / 4][i % 4], wanted[i / 4][i % 4]);
            ASSERT_TRUE(sameBits(own, other) || std::abs(own - other) <= tolerance)
                << own << " is not " << other << " at pixel " << i / 4 << " of\n"
                << text;
        }
    }

    static std::string quotedPath(const fs::path& path) { return "'" + path.string() + "'"; }
};

TEST_F(ExportingWgsl, KeepsEveryBitOfWhatWgslSaysOtherwise) {
    int count = 0;
    for (const auto& file : fs::directory_iterator(repositoryPath("tests/translate/shaders"))) {
        expectSamePicture(quotedPath(file));
        ++count;
    }
    EXPECT_GE(count, 6);
}

TEST_F(ExportingWgsl, DrawsMeshesAndGraphsAsTheyWere) {
    fs::copy(repositoryPath("shaders/lessons/shapes/gem.obj"), "gem.obj");
    for (const char* name : {"dashed_line.frag", "shapes/posts.frag", "shapes/blend.frag",
                             "shapes/glint.frag", "anatomy/corners.frag", "graphs/gear.json"}) {
        expectSamePicture(quotedPath(repositoryPath("shaders/lessons") / name), 1e-5F);
    }
}

TEST_F(ExportingWgsl, ReadsAsAPersonWouldWriteIt) {
    write("disc.frag", R"(// A disc, by Ada.

#define RIM 0.02 // How soft its edge is.
uniform float radius; // Its size. @range 0 1 @default 0.5

// Negative inside.
float disc(vec2 p, float r) {
    p.x *= 2.;

    return length(p) - r; /* Exact
                             enough. */
}

void mainImage(out vec4 color, vec2 pixel) {
    float d = disc(pixel / iResolution.xy - .5, radius);
    color = vec4(d < RIM ? 1 : 0);
}
)");
    ASSERT_EQ(run("export --to wgsl disc.frag --set radius=0.25"), 0) << err_;
    EXPECT_EQ(out_, R"(// A disc, by Ada.

// Bindings, in group 0:
//   0  iResolution  uniform vec3f  the frame's size in pixels
//   1  radius       uniform f32    now 0.25
// Draw 4 vertices as a triangle strip.
// #pragma fragscope mesh quad

@group(0) @binding(0) var<uniform> iResolution: vec3f;

const RIM: f32 = 0.02; // How soft its edge is.
@group(0) @binding(1) var<uniform> radius: f32; // Its size. @range 0 1 @default 0.25

// Negative inside.
fn disc(pIn: vec2f, r: f32) -> f32 {
  var p = pIn;
  p.x *= 2.0;

  return length(p) - r;
  // Exact
  // enough.
}

fn mainImage(pixel: vec2f) -> vec4f {
  let d = disc(pixel / iResolution.xy - 0.5, radius);
  let color = vec4f(f32(select(0, 1, d < RIM)));
  return color;
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
  // The position, with rows counted from the bottom.
  let gl_FragCoord = vec4f(position.x, iResolution.y - position.y, 0.5, position.w);
  let color2 = mainImage(gl_FragCoord.xy);
  let fragColor = vec4f(color2.rgb, 1.0);
  return fragColor;
}

// Covers the frame, with a strip of two triangles.
@vertex
fn vertexMain(@builtin(vertex_index) vertexIndex: u32) -> @builtin(position) vec4f {
  let corner = vec2f(f32(vertexIndex & 1), f32(vertexIndex >> 1));
  return vec4f(2.0 * corner - 1.0, 0.5, 1.0);
}
)");
}

TEST_F(ExportingWgsl, GathersUniformsThatWouldTakeTooManyBindings) {
    std::string text = kHeader;
    std::string sum = "gl_FragCoord.y";
    for (int i = 0; i < 13; ++i) {
        text += "uniform float u" + std::to_string(i) + "; // @default " + std::to_string(i) + "\n";
        sum += " + u" + std::to_string(i);
    }
    write("many.frag", text + "void main() { color = vec4(" + sum + "); }");
    expectSamePicture("many.frag");
    const std::string exported = readWholeFile("out.wgsl");
    EXPECT_NE(exported.find("uniforms.u12"), std::string::npos);
    EXPECT_EQ(exported.find("@binding(2)"), std::string::npos);
}

TEST_F(ExportingWgsl, KeepsApartWhatTheStagesMeanByOneName) {
    write("shared.glsl", "float scale() { return SCALE; }\n");
    write("b.vert",
          "#version 300 es\n#define SCALE 0.5\n#include \"shared.glsl\"\nout mat2 m;\n"
          "void main() { vec2 at = vec2(gl_VertexID & 1, gl_VertexID >> 1); m = mat2(at, -at);\n"
          "gl_Position = vec4(scale() * (4.0 * at - 2.0), -0.5, 1.0); }");
    write("b.frag",
          kHeader +
              "#pragma fragscope vertex \"b.vert\"\n#define SCALE 3.0\n#include \"shared.glsl\"\n"
              "in mat2 m;\nvoid main() { color = vec4(m[1] * scale(), gl_FragCoord.z, 1); }");
    expectSamePicture("b.frag", 1e-6F);
}

TEST_F(ExportingWgsl, NamesWhatWgslCannotSay) {
    write("b.frag",
          kHeader + "uniform sampler2D all[2];\nvoid main() { color = texture(all[1], vec2(0)); }");
    EXPECT_EQ(run("export --to wgsl b.frag"), 1);
    EXPECT_TRUE(said("WGSL has no arrays of textures, and `all` is one")) << err_;
    EXPECT_EQ(run("export --to wgsl " + quotedPath(repositoryPath("shaders/examples/ink.frag"))),
              1);
    EXPECT_TRUE(said("it has buffers")) << err_;
}

TEST_F(ExportingWgsl, GivesShadertoyThePictureOfAWgslShader) {
    write("a.wgsl", R"(
struct Material { tint: vec3f, /* @default 1 0.5 0.25 */ time: f32, grid: array<array<f32, 2>, 2> }
@group(0) @binding(0) var<uniform> material: Material;
fn bump(p: ptr<function, f32>) -> f32 { *p += 0.01; return *p; }
@fragment fn main(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
  var x = 0.0;
  var i = -2;
  loop {
    let größe = abs(i % 3);
    if größe == 1 { continue; }
    x += bump(&x);
    continuing { i += 1 + größe; break if i > 4; }
  }
  let color = material.tint * vec3f(uv.y, modf(position.y / 4).fract, x + dpdy(uv.y));
  return vec4f(color + material.grid[1][0] + 0.1 * material.time, 1) * 0.5 + vec4f(0, 0, 0, 0.5);
})");
    ASSERT_EQ(run("export --to shadertoy a.wgsl"), 0) << err_;
    write("toy.frag", out_);
    const std::string moment = " --cpu --size 8x6 --time 1.5";
    EXPECT_EQ(render("toy.frag" + moment), render("a.wgsl" + moment));
}

TEST_F(ExportingWgsl, PutsTheIncludesOfAWgslShaderInPlace) {
    write("sub/half.wgsl", "fn half() -> f32 { return 0.5; }\n");
    write("a.wgsl",
          "#include \"sub/half.wgsl\"\n#pragma fragscope background 1 0 0\n"
          "@fragment fn main() -> @location(0) vec4f { return vec4f(half()); }\n");
    expectSamePicture("a.wgsl");
}

}  // namespace
}  // namespace fragscope
