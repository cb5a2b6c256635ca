#include "hosts/bevy.h"

#include <algorithm>
#include <array>

namespace fragscope::wgsl {
namespace {

constexpr BevyItem kFlatOutput{.name = "VertexOutput", .members = R"(
    @builtin(position) position: vec4f,
    @location(0) world_position: vec4f,
    @location(1) world_normal: vec3f,
    @location(2) uv: vec2f,
#ifdef VERTEX_TANGENTS
    @location(3) world_tangent: vec4f,
#endif
#ifdef VERTEX_COLORS
    @location(4) color: vec4f,
#endif
    @location(5) @interpolate(flat) instance_index: u32,
)"};

constexpr BevyItem kSolidOutput{
    .name = "VertexOutput", .isSolid = true, .members = kFlatOutput.members};

constexpr BevyItem kFullscreenOutput{.name = "FullscreenVertexOutput", .members = R"(
    @builtin(position) position: vec4f,
    @location(2) uv: vec2f,
)"};

constexpr BevyItem kUiOutput{.name = "UiVertexOutput", .members = R"(
    @builtin(position) position: vec4f,
    @location(2) uv: vec2f,
    @location(6) size: vec2f,
    @location(7) border_widths: vec4f,
    @location(8) border_radius: vec4f,
    @location(9) border_radius_x: vec4f,
    @location(10) border_radius_y: vec4f,
)"};

constexpr BevyItem kFragmentOutput{"FragmentOutput", "struct $ { @location(0) color: vec4f }"};

constexpr BevyItem kGlobalsType{"Globals", R"(struct $ {
    time: f32,
    delta_time: f32,
    frame_count: u32,
})"};

/// With each matrix under its name before Bevy 0.14 too.
constexpr BevyItem kViewType{"View", R"(struct $ {
    viewport: vec4f,
    main_pass_viewport: vec4f,
    world_position: vec3f,
    exposure: f32, // @default 0.001002 @range 0 0.004
    mip_bias: f32,
    frame_count: u32,
    clip_from_world: mat4x4f,
    unjittered_clip_from_world: mat4x4f,
    world_from_clip: mat4x4f,
    clip_from_view: mat4x4f,
    view_from_clip: mat4x4f,
    world_from_view: mat4x4f, // @default 1 0 0 0  0 1 0 0  0 0 1 0  0 0 0 1
    view_from_world: mat4x4f, // @default 1 0 0 0  0 1 0 0  0 0 1 0  0 0 0 1
    view_proj: mat4x4f,
    unjittered_view_proj: mat4x4f,
    inverse_view_proj: mat4x4f,
    projection: mat4x4f,
    inverse_projection: mat4x4f,
    view: mat4x4f, // @default 1 0 0 0  0 1 0 0  0 0 1 0  0 0 0 1
    inverse_view: mat4x4f, // @default 1 0 0 0  0 1 0 0  0 0 1 0  0 0 0 1
})"};

constexpr BevyItem kGlobals{"globals", "@group(0) @binding(1) var<uniform> $: %;", &kGlobalsType};
constexpr BevyItem kView{"view", "@group(0) @binding(0) var<uniform> $: %;", &kViewType};

constexpr BevyItem kMathsConstants[] = {
    {"PI", "const $: f32 = 3.141592653589793;"},
    {"PI_2", "const $: f32 = 6.283185307179586;"},
    {"HALF_PI", "const $: f32 = 1.5707963267948966;"},
    {"FRAC_PI_3", "const $: f32 = 1.0471975511965976;"},
    {"E", "const $: f32 = 2.718281828459045;"},
};

/// A member of one of those structs has a dot before its name.
struct BevyMember {
    std::string_view name;
    HostInput solid;
    HostInput flat = solid;
    std::uint8_t rows = 4;
    std::uint8_t columns = 4;
};

constexpr auto kBevyMembers = [] {
    using enum HostInput;
    return std::to_array<BevyMember>({
        {".time", Time, Time, 1, 1},
        {".delta_time", TimeDelta, TimeDelta, 1, 1},
        {".frame_count", Frame, Frame, 1, 1},
        {".viewport", Viewport, Viewport, 4, 1},
        {".main_pass_viewport", Viewport, Viewport, 4, 1},
        {".world_position", CameraPosition, None, 3, 1},
        {".clip_from_world", ViewProjectionMatrix, ClipFromPixels},
        {".unjittered_clip_from_world", ViewProjectionMatrix, ClipFromPixels},
        {".view_proj", ViewProjectionMatrix, ClipFromPixels},
        {".unjittered_view_proj", ViewProjectionMatrix, ClipFromPixels},
        {".world_from_clip", InverseViewProjectionMatrix, PixelsFromClip},
        {".inverse_view_proj", InverseViewProjectionMatrix, PixelsFromClip},
        {".clip_from_view", ProjectionMatrix, ClipFromPixels},
        {".projection", ProjectionMatrix, ClipFromPixels},
        {".view_from_clip", InverseProjectionMatrix, PixelsFromClip},
        {".inverse_projection", InverseProjectionMatrix, PixelsFromClip},
        {".world_from_view", InverseViewMatrix, None},
        {".view", InverseViewMatrix, None},
        {".view_from_world", ViewMatrix, None},
        {".inverse_view", ViewMatrix, None},
    });
}();

constexpr const char* kRectangleStage =
    R"(// A rectangle that fills the frame, with the outputs of Bevy's own stages.
@group(0) @binding(0) var<uniform> frame_size: vec2f;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) world_position: vec4f,
    @location(1) world_normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) world_tangent: vec4f,
    @location(4) color: vec4f,
    @location(5) @interpolate(flat) instance_index: u32,
    @location(6) size: vec2f,
    @location(7) border_widths: vec4f,
    @location(8) border_radius: vec4f,
    @location(9) border_radius_x: vec4f,
    @location(10) border_radius_y: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let corner = vec2f(vec2u(index & 1, index >> 1));
    var out: Corner;
    out.position = vec4f(2 * corner - 1, 0, 1);
    out.world_position = vec4f((corner - 0.5) * frame_size, 0, 1);
    out.world_normal = vec3f(0, 0, 1);
    out.uv = vec2f(corner.x, 1 - corner.y);
    out.world_tangent = vec4f(1, 0, 0, 1);
    out.color = vec4f(1);
    out.size = frame_size;
    return out;
}
)";

bool mentions(std::string_view path, std::string_view part) { return path.find(part) != path.npos; }

const BevyItem* vertexOutputIn(std::string_view path) {
    if (path.starts_with("bevy_sprite")) return &kFlatOutput;
    return path.starts_with("bevy_pbr") && !mentions(path, "prepass") ? &kSolidOutput : nullptr;
}

}  // namespace

constexpr ShaderHost kBevy{.name = "Bevy", .key = "bevy"};

const BevyItem* findBevyItem(std::string_view path) {
    if (!path.starts_with("bevy_") || !mentions(path, "::")) return nullptr;
    const std::string_view name = path.substr(path.rfind(':') + 1);
    if (name == "VertexOutput" || name == "MeshVertexOutput") return vertexOutputIn(path);
    if (name == kFragmentOutput.name)
        return mentions(path, "forward_io") ? &kFragmentOutput : nullptr;
    for (const BevyItem* item : {&kFullscreenOutput, &kUiOutput, &kGlobalsType, &kViewType}) {
        if (name == item->name) return item;
    }
    for (const BevyItem& item : kMathsConstants) {
        if (name == item.name) return &item;
    }
    if (!mentions(path, "view_bindings::")) return nullptr;
    return name == kGlobals.name ? &kGlobals : name == kView.name ? &kView : nullptr;
}

std::span<const BevyItem* const> itemsOfBevyModule(std::string_view path) {
    static constexpr std::array kItems{&kGlobals,  &kView,       &kGlobalsType,
                                       &kViewType, &kFlatOutput, &kSolidOutput};
    const std::span all(kItems);
    if (!path.starts_with("bevy_")) return {};
    if (path.ends_with("view_bindings")) return all.subspan(0, 4);
    if (path.ends_with("view_types")) return all.subspan(2, 2);
    if (!path.ends_with("vertex_output") || !vertexOutputIn(path)) return {};
    return all.subspan(vertexOutputIn(path)->isSolid ? 5 : 4, 1);
}

std::span<const HostMacro> bevyShaderDefs() {
    static constexpr HostMacro kDefs[] = {
        {"VERTEX_POSITIONS", "true"}, {"VERTEX_NORMALS", "true"},
        {"VERTEX_UVS", "true"},       {"VERTEX_UVS_A", "true"},
        {"MATERIAL_BIND_GROUP", "2"}, {"VERTEX_OUTPUT_INSTANCE_INDEX", "true"},
    };
    return kDefs;
}

void supplyAsBevy(HostSupply& supply, std::span<const BevyItem* const> items) {
    supply.host = &kBevy;
    supply.culling = Culling::Back;
    supply.otherImages = standInImage("street", "the material's image", {"linear", "clamp"});
    if (items.empty()) return;

    const auto output =
        std::ranges::find_if(items, [](const BevyItem* item) { return !item->members.empty(); });
    const bool isFlat = output != items.end() && !(*output)->isSolid;
    supply.drawsMeshes = !isFlat;
    if (output != items.end()) supply.vertexStage = kRectangleStage;
    supply.uniforms.push_back({"frame_size", HostInput::Resolution, Base::Float, 2});
    for (const BevyMember& member : kBevyMembers) {
        supply.uniforms.push_back({.name = member.name,
                                   .input = isFlat ? member.flat : member.solid,
                                   .rows = member.rows,
                                   .columns = member.columns});
    }
    supply.summary.clear();
    for (const BevyItem* const& item : items) {
        supply.summary += &item == items.data() ? "" : &item == &items.back() ? " and " : ", ";
        supply.summary += item->name;
    }
    supply.summary += "; colours are shown as returned, without its tone mapping or sRGB";
}

}  // namespace fragscope::wgsl
