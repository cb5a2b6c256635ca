// WGSL from the file to the pixel.

#include "cli/fixture.h"

namespace fragscope {
namespace {

class Wgsl : public CommandLine {
protected:
    /// In a frame of 8 by 8, at the pixel whose centre is 0.1875 across and as far from the top.
    Floats colorOf(const std::string& text, const std::string& arguments = "") {
        write("a.wgsl", text);
        return probe("a.wgsl --size 8x8 --at 1,6 " + arguments)["color"].get<Floats>();
    }
};

TEST_F(Wgsl, MembersOfUniformsTakeTheirCommentsAndSet) {
    const std::string text = R"(
struct Material {
    shape_a: u32, // @default 1 @range 0 3
    // @default 0.25 0.5
    offset: vec2f,
    time: f32,
}
@group(0) @binding(0) var<uniform> material: Material;
@fragment fn main() -> @location(0) vec4f {
    return vec4f(f32(material.shape_a), material.offset, material.time);
})";
    EXPECT_EQ(colorOf(text, "--time 3"), (Floats{1, 0.25, 0.5, 3}));
    EXPECT_EQ(colorOf(text, "--set material.shape_a=2"), (Floats{2, 0.25, 0.5, 0}));
    EXPECT_EQ(run("probe a.wgsl --at 0,0 --set material.shape_b=2"), 2);
    EXPECT_TRUE(said("material.shape_b")) << err_;
}

TEST_F(Wgsl, OverridesAndStorageBuffersCanBeSet) {
    const std::string text = R"(
override gain = 2.0;
override twice = gain * 2;
@group(0) @binding(0) var<storage> cells: array<vec2f>; // @length 2
@fragment fn main() -> @location(0) vec4f { return vec4f(gain, twice, cells[1]); })";
    EXPECT_EQ(colorOf(text), (Floats{2, 4, 0, 0}));
    EXPECT_EQ(colorOf(text, "--set gain=3 --set cells[1]=5,6"), (Floats{3, 6, 5, 6}));
}

TEST_F(Wgsl, TheMouseIsWherePositionIs) {
    const std::string text = R"(
@group(0) @binding(0) var<uniform> mouse: vec2f;
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f { return vec4f(at.xy, mouse); })";
    const std::string there = "--setting 'mouse=1.5 6.5 1.5 6.5'";
    EXPECT_EQ(colorOf(text, there), (Floats{1.5, 1.5, 1.5, 1.5}));
    EXPECT_EQ(colorOf("// #pragma fragscope uv bottom" + text, there),
              (Floats{1.5, 1.5, 1.5, 6.5}));
}

constexpr const char* kWgslCorners = R"(
struct Corner { @builtin(position) at: vec4f, @location(0) clip: vec2f }
@vertex fn corner(@builtin(vertex_index) i: u32) -> Corner {
    let clip = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i];
    return Corner(vec4f(clip, 0, 1), clip);
})";

TEST_F(Wgsl, StagesComeFromOneFileOrTwo) {
    const std::string fragments = R"(
@fragment fn first(@location(0) clip: vec2f) -> @location(0) vec4f { return vec4f(clip, 0, 1); }
@fragment fn second() -> @location(0) vec4f { return vec4f(2); }
)";
    const Floats expected{-0.625, 0.625, 0, 1};
    EXPECT_EQ(colorOf(fragments + kWgslCorners), expected);
    EXPECT_EQ(run("probe a.wgsl --at 1,6"), 0);
    EXPECT_EQ(out_.find("let clip"), std::string::npos) << out_;
    write("corners.wgsl", kWgslCorners);
    EXPECT_EQ(colorOf(fragments, "--vertex corners.wgsl"), expected);
    EXPECT_EQ(colorOf("// #pragma fragscope entry second" + fragments), (Floats{2, 2, 2, 2}));
}

TEST_F(Wgsl, BevysFlatMaterialRunsAsPasted) {
    const std::string text = R"(#import bevy_sprite::{
    mesh2d_vertex_output::VertexOutput,
    mesh2d_view_bindings::{globals, view},
}
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> tint: f32;
@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
#ifdef VERTEX_COLORS
    return mesh.color;
#else
    return vec4(mesh.uv, globals.time + tint, view.viewport.z);
#endif
})";
    EXPECT_EQ(colorOf(text, "--time 2 --set tint=0.5"), (Floats{0.1875, 0.1875, 2.5, 8}));
    EXPECT_EQ(run("check --strict a.wgsl"), 1);
    EXPECT_TRUE(said("needs Bevy's imports")) << err_;
}

TEST_F(Wgsl, BevysWeslRunsAsPasted) {
    const std::string text = R"(import bevy_sprite_render::mesh2d::vertex_output::VertexOutput;
@if(BINDLESS) {
@group(constants::MATERIAL_BIND_GROUP) @binding(0) var<storage> tints: binding_array<f32>;
} @else {
@group(constants::MATERIAL_BIND_GROUP) @binding(0) var<uniform> tint: f32;
}
@fragment fn fragment(in: VertexOutput) -> @location(0) vec4f {
    @if(BINDLESS) { let blue = tints[0]; }
    @else { let blue = tint; }
    return vec4(in.uv, blue, 1);
})";
    EXPECT_EQ(colorOf(text, "--set tint=0.5"), (Floats{0.1875, 0.1875, 0.5, 1}));
}

TEST_F(Wgsl, BevysSolidMaterialGetsAMeshThatFacesTheCamera) {
    write("a.wgsl", R"(#import bevy_pbr::{forward_io::VertexOutput, mesh_view_bindings::view}
@fragment fn fragment(in: VertexOutput) -> @location(0) vec4f {
    let toEye = normalize(view.world_position - in.world_position.xyz);
    return vec4f(dot(normalize(in.world_normal), toEye));
})");
    EXPECT_NEAR(probe("a.wgsl --size 65x65 --at 32,32")["color"][0].get<float>(), 1, 0.01);
    EXPECT_EQ(probe("a.wgsl --size 65x65 --at 0,0")["covered"], false);
}

}  // namespace
}  // namespace fragscope
