// Godot's `canvas_item` shaders, on a rectangle that fills the frame. UV and VERTEX start at its
// top left. So do FRAGCOORD and SCREEN_UV in Godot 4, while in Godot 3 they start at the bottom
// left.

#include <algorithm>
#include <array>

#include "hosts/clues.h"
#include "hosts/godot_text.h"
#include "hosts/hosts.h"
#include "hosts/supply.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr auto kGodotUniforms = std::to_array<HostUniform>({
    {"TIME", HostInput::Time},
    {"webgl_size", HostInput::Resolution, Base::Float, 2},
    // Ours would count from the bottom.
    {.name = "mouse", .rows = 2},
});

/// Each is declared if the text names it. One with no `value` is whole as it is declared.
struct GodotBuiltin {
    std::string_view kind;
    std::string_view name;
    std::string_view value{};
    std::optional<Stage> only{};
};

constexpr auto kGodotBuiltins = [] {
    using enum Stage;
    // From pixels to clip space, where y runs down in Godot 4 and up in Godot 3.
    constexpr std::string_view kToScreen = "webgl_toClip(1.0)";
    constexpr std::string_view kToProjected = "webgl_toClip(-1.0)";
    return std::to_array<GodotBuiltin>({
        {"uniform float", "TIME"},
        {"const float", "PI", "3.141592653589793"},
        {"const float", "TAU", "6.283185307179586"},
        {"const float", "E", "2.718281828459045"},
        {"const bool", "AT_LIGHT_PASS", "false"},
        {"const vec4", "MODULATE", "vec4(1.0)"},
        {"vec2", "TEXTURE_PIXEL_SIZE", "1.0 / vec2(textureSize(TEXTURE, 0))"},
        {"int", "VERTEX_ID", "int[](3, 0, 2, 1)[gl_VertexID]", Vertex},
        {"int", "INSTANCE_ID", "0", Vertex},
        {"vec4", "INSTANCE_CUSTOM", "vec4(0.0)", Vertex},
        {"vec4", "CUSTOM0", "vec4(0.0)", Vertex},
        {"vec4", "CUSTOM1", "vec4(0.0)", Vertex},
        {"float", "POINT_SIZE", "1.0", Vertex},
        {"mat4", "MODEL_MATRIX", "mat4(1.0)", Vertex},
        {"mat4", "CANVAS_MATRIX", "mat4(1.0)", Vertex},
        {"mat4", "WORLD_MATRIX", "mat4(1.0)", Vertex},
        {"mat4", "EXTRA_MATRIX", "mat4(1.0)", Vertex},
        {"mat4", "SCREEN_MATRIX", kToScreen, Vertex},
        {"mat4", "PROJECTION_MATRIX", kToProjected, Vertex},
        {"uniform sampler2D", "SCREEN_TEXTURE", "", Fragment},
        {"uniform sampler2D", "NORMAL_TEXTURE", "", Fragment},
        {"uniform sampler2D", "SPECULAR_SHININESS_TEXTURE", "", Fragment},
        {"vec4", "FRAGCOORD", "vec4(webgl_screen, gl_FragCoord.zw)", Fragment},
        {"vec2", "SCREEN_UV", "webgl_screen / webgl_size", Fragment},
        {"vec2", "SCREEN_PIXEL_SIZE", "1.0 / webgl_size", Fragment},
        {"vec2", "POINT_COORD", "vec2(0.0)", Fragment},
        {"vec4", "REGION_RECT", "vec4(0.0, 0.0, 1.0, 1.0)", Fragment},
        {"vec2", "VERTEX", "webgl_pixel", Fragment},
        {"vec2", "SHADOW_VERTEX", "webgl_pixel", Fragment},
        {"vec3", "LIGHT_VERTEX", "vec3(webgl_pixel, 0.0)", Fragment},
        {"vec4", "SPECULAR_SHININESS", "vec4(1.0)", Fragment},
        {"vec3", "NORMAL", "vec3(0.0, 0.0, 1.0)", Fragment},
        {"vec3", "NORMAL_MAP", "vec3(0.0, 0.0, 1.0)", Fragment},
        {"vec3", "NORMALMAP", "vec3(0.0, 0.0, 1.0)", Fragment},
        {"float", "NORMAL_MAP_DEPTH", "1.0", Fragment},
        {"float", "NORMALMAP_DEPTH", "1.0", Fragment},
    });
}();

constexpr std::string_view kGodotCommon = R"(precision highp float;
precision highp int;
precision highp sampler3D;
precision highp sampler2DArray;
uniform vec2 webgl_size;
uniform sampler2D TEXTURE;
)";

constexpr std::string_view kGodotVertexNames = R"(out vec2 UV;
out vec4 vertex_COLOR;
vec4 COLOR;
vec2 VERTEX;
mat4 webgl_toClip(float way) {
    vec2 scale = 2.0 / webgl_size;
    return mat4(scale.x, 0, 0, 0, 0, way * scale.y, 0, 0, 0, 0, 1, 0, -1, -way, 0, 1);
}
)";

// The corners are in an order that gives the two triangles Godot's diagonal.
constexpr std::string_view kGodotVertexBody = R"(
    UV = vec2(1 - (gl_VertexID & 1), gl_VertexID >> 1);
    VERTEX = UV * webgl_size;
    COLOR = vec4(1.0);
    vertex();
    vertex_COLOR = COLOR;
    gl_Position = vec4((2.0 * VERTEX / webgl_size - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
)";

/// Declares the built-ins in `stage.prelude`. Returns the statements that give them their values.
std::string declareGodotBuiltins(const StageClues& text, Stage which, StageSupply& stage) {
    stage.dialect = Dialect::Es300;
    stage.rules.liberties = kIntToFloat | kIntToUint | kUniformInitializers | kBraceInitializers |
                            kComputedConstants | kAnyQualifierOrder | kOwnBuiltins | kCDirectives |
                            kAnySamplerIndex | kReservedWords;
    stage.prelude = kGodotCommon;
    if (!text.declares({"fma"})) stage.prelude += "#define fma(a, b, c) ((a) * (b) + (c))\n";
    std::string statements;
    for (const auto& [kind, name, value, only] : kGodotBuiltins) {
        if (only.value_or(which) != which || !text.mentions({name}) ||
            text.declaresGlobally({name}))
            continue;
        const bool isWhole = value.empty() || kind.starts_with("const");
        const std::string given = value.empty() ? "" : " = " + std::string(value);
        stage.prelude.append(kind).append(" ").append(name).append(isWhole ? given : "") += ";\n";
        if (!isWhole) statements.append(name).append(given).append(";\n");
    }
    return statements;
}

/// Whether COLOR starts from the item's texture. Godot 3 leaves that to a shader that names COLOR.
/// A shader that only paints over COLOR is taken to be on a ColorRect, whose texture is white.
bool startsFromTexture(const StageClues& text, const GodotText& godot, bool isGodot3) {
    const std::vector<ClueWord> words = godot.function("fragment");
    if (isGodot3) return std::ranges::count(words, "COLOR", &ClueWord::text) == 0;
    bool paints = false;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (words[i].text != "COLOR") continue;
        const std::span<const ClueWord> rest = std::span(words).subspan(i + 1);
        const bool isPart = rest.size() > 2 && rest[0].text == "." && rest[2].text == "=";
        if (!isPart && !startsWith(rest, {"="})) return true;
        paints |= !isPart || rest[1].text.size() > 2;
    }
    return !paints || text.mentions({"TEXTURE"});
}

void supplyGodotFragment(const StageClues& text, const GodotText& godot, bool isGodot3,
                         HostSupply& supply) {
    StageSupply& stage = supply.fragment;
    const std::string statements = declareGodotBuiltins(text, Stage::Fragment, stage);
    stage.prelude += "out vec4 COLOR;\n";
    stage.prelude += supply.holdsVertexStage ? "in vec2 UV;\nin vec4 vertex_COLOR;\n"
                                             : "vec2 UV;\nconst vec4 vertex_COLOR = vec4(1.0);\n";
    if (!isGodot3) stage.prelude += "#define dFdy(x) (-dFdy(x))\n";
    for (const std::string name : {"dFdx", "dFdy", "fwidth"}) {
        for (const char* kind : {"Fine ", "Coarse "})
            stage.prelude.append("#define " + name).append(kind).append(name + "\n");
    }
    stage.edits = godot.editsFor(Stage::Fragment);
    stage.ending =
        "void main() {\nvec2 webgl_pixel = vec2(gl_FragCoord.x, webgl_size.y - gl_FragCoord.y);\n";
    stage.ending +=
        isGodot3 ? "vec2 webgl_screen = gl_FragCoord.xy;\n" : "vec2 webgl_screen = webgl_pixel;\n";
    if (!supply.holdsVertexStage) stage.ending += "UV = webgl_pixel / webgl_size;\n";
    stage.ending += statements + "COLOR = vertex_COLOR";
    stage.ending += startsFromTexture(text, godot, isGodot3) ? " * texture(TEXTURE, UV);\n" : ";\n";
    if (text.declaresGlobally({"fragment"})) stage.entry = "fragment";
    stage.ending += stage.entry.empty() ? "}\n" : "fragment();\n}\n";
}

void supplyGodotVertex(const StageClues& text, const GodotText& godot, StageSupply& stage) {
    const std::string statements = declareGodotBuiltins(text, Stage::Vertex, stage);
    stage.prelude += kGodotVertexNames;
    stage.edits = godot.editsFor(Stage::Vertex);
    stage.entry = "vertex";
    stage.ending = "void main() {\n" + statements + std::string(kGodotVertexBody);
}

std::optional<HostRemark> refusalOfGodot(const HostClues& clues) {
    const StageClues& text = clues.fragment;
    const ClueWord heading = text.firstOwn("shader_type");
    const std::string type(text.wordAfter({"shader_type"}));
    if (!type.empty() && type != "canvas_item") {
        return HostRemark{Severity::Error, heading,
                          "this is a Godot '" + printable(type) +
                              "' shader, and Fragscope runs only those of type 'canvas_item'"};
    }
    if (clues.asksForMesh || clues.vertex.exists()) {
        return HostRemark{Severity::Error, heading,
                          "a canvas_item shader is drawn on a rectangle, so it takes no mesh and "
                          "no other vertex stage"};
    }
    for (const std::string_view name :
         {"texture_sdf", "texture_sdf_normal", "screen_uv_to_sdf", "sdf_to_screen_uv"}) {
        if (!text.lacks({name})) continue;
        return HostRemark{Severity::Error, text.firstOwn(name),
                          "this reads the distance field of a Godot scene's occluders, and there "
                          "is no scene"};
    }
    return {};
}

void nameWhatGodotWouldAdd(const GodotText& godot, HostSupply& supply) {
    for (const ClueWord& mode : godot.renderModes()) {
        const bool blends = mode.text.starts_with("blend_") && mode.text != "blend_mix";
        if (!blends && mode.text != "light_only") continue;
        supply.remarks.push_back({Severity::Warning, mode,
                                  "Fragscope does not apply " + std::string(mode.text) +
                                      ", and shows COLOR over the background by its alpha"});
    }
    if (const std::vector<ClueWord> light = godot.function("light"); !light.empty()) {
        supply.remarks.push_back(
            {Severity::Warning, light[1], "there are no lights, so light() is not checked or run"});
    }
}

void supplyAsGodot(const HostClues& clues, HostSupply& supply) {
    if (const std::optional<HostRemark> refusal = refusalOfGodot(clues))
        return supply.remarks.push_back(*refusal);
    const StageClues& text = clues.fragment;
    const bool isGodot3 = supply.host == &kGodot3;
    const GodotText godot(text.words());
    if (godot.fault()) return supply.remarks.push_back(*godot.fault());
    supply.holdsVertexStage = !godot.function("vertex").empty();
    supplyGodotFragment(text, godot, isGodot3, supply);
    if (supply.holdsVertexStage) supplyGodotVertex(text, godot, supply.vertex);

    supply.topRowFirst = true;
    supply.annotations["TEXTURE"] =
        standInImage("street", "the item's texture", {"linear", "clamp"});
    supply.annotations["SCREEN_TEXTURE"] = standInImage(
        "street", "the screen behind the item", {"mipmap", "clamp", isGodot3 ? "vflip" : "noflip"});
    // In Godot 3 it is the image that says whether it repeats, and a NoiseTexture does.
    godot.describeUniforms({"linear", isGodot3 ? "repeat" : "clamp"}, supply);
    nameWhatGodotWouldAdd(godot, supply);
    supply.summary = "its built-ins; a rectangle that fills the frame stands in for the item";
    if (godot.leavesValues()) supply.summary += ", and zero for the values that its material holds";
}

Likeness likenessToGodot(const HostClues& clues) {
    return clues.fragment.count("shader_type") > 0 && !clues.fragment.declares({"main"})
               ? Likeness::Certain
               : Likeness::None;
}

Likeness likenessToGodot3(const HostClues& clues) {
    const StageClues& text = clues.fragment;
    const bool hasOldNames = text.mentions({"hint_color", "hint_albedo", "hint_black", "hint_white",
                                            "hint_black_albedo", "hint_aniso"}) ||
                             text.lacks({"SCREEN_TEXTURE", "WORLD_MATRIX", "EXTRA_MATRIX",
                                         "PROJECTION_MATRIX", "MODULATE", "NORMALMAP"}) ||
                             text.declaresGlobally({"PI", "TAU"});
    const bool hasNewNames =
        text.mentions({"source_color", "hint_screen_texture", "group_uniforms", "repeat_enable",
                       "filter_nearest", "filter_linear", "MODEL_MATRIX"}) ||
        text.hasPhrase({"#"});
    return (hasOldNames || clues.fileName.ends_with(".shader")) && !hasNewNames
               ? likenessToGodot(clues)
               : Likeness::None;
}

}  // namespace
}  // namespace deferred

constexpr ShaderHost kGodot3{
    .name = "Godot 3",
    .key = "godot3",
    .uniforms = kGodotUniforms,
    .recognise = likenessToGodot3,
    .supply = supplyAsGodot,
};

constexpr ShaderHost kGodot{
    .name = "Godot 4",
    .key = "godot",
    .uniforms = kGodotUniforms,
    .recognise = likenessToGodot,
    .supply = supplyAsGodot,
};

}  // namespace fragscope
