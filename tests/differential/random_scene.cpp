#include "differential/random_scene.h"

#include <random>

namespace fragscope {
namespace {

constexpr std::uint32_t kSceneVertices = 48;
constexpr std::uint32_t kScenePrimitives = 24;

// The near plane is at z = -1, the far one at -7, and the eye at 0.
constexpr const char* kSceneVertex = R"(#version 300 es
in vec4 position;
in vec3 shade;
in float size;
in ivec2 label;
in mat3x2 placing;
out vec3 tint;
flat out int owner;
void main() {
    vec3 seen = vec3(placing * vec3(position.xy, 1.0), position.z + 0.125 * float(gl_InstanceID));
    gl_Position = vec4(seen.xy, (-8.0 * seen.z - 14.0 * position.w) / 6.0, -seen.z);
    gl_PointSize = size;
    tint = shade;
    owner = 1 + gl_VertexID + 64 * gl_InstanceID + 256 * (label.x - label.y);
}
)";

constexpr const char* kSceneFragment = R"(
in vec3 tint;
flat in int owner;
void main() {
    ivec2 tile = ivec2(gl_FragCoord.xy) / 5;
    if (DEPTH_FIRST) WRITE_DEPTH;
    if ((tile.x + 2 * tile.y + owner) % 3 == 0) DISCARD;
    if (!DEPTH_FIRST) WRITE_DEPTH;
    vec2 shown = tint.xy + vec2(0.0, gl_FragCoord.w) + SPRITE;
    color = vec4(shown, gl_FragCoord.z, gl_FrontFacing ? owner : -owner);
}
)";

/// The standard's distributions differ between libraries, and its engines do not.
class SceneDice {
public:
    explicit SceneDice(unsigned seed) : engine_(seed) {}

    std::uint32_t below(std::uint32_t end) { return static_cast<std::uint32_t>(engine_() % end); }
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(below(1U << 20U)) / (1U << 20U);
    }
    std::vector<float> many(std::uint32_t count, float low, float high) {
        std::vector<float> numbers(count);
        for (float& number : numbers) number = between(low, high);
        return numbers;
    }

private:
    std::mt19937 engine_;
};

Mesh randomMesh(Primitive primitive, SceneDice& dice) {
    std::vector<float> positions = dice.many(3 * kSceneVertices, -3.5F, 3.5F);
    for (std::size_t z = 2; z < positions.size(); z += 3) positions[z] = dice.between(-8, 2.5F);
    std::vector<float> labels(2 * kSceneVertices);
    for (std::size_t i = 0; i < labels.size(); ++i)
        labels[i] = static_cast<float>(dice.below(9)) - (i % 2 == 0 ? 0.0F : 9.0F);
    Mesh mesh{.primitive = primitive,
              .vertexCount = kSceneVertices,
              .attributes = {{"position", 3, positions},
                             {"shade", 3, dice.many(3 * kSceneVertices, 0, 1)},
                             {"size", 1, dice.many(kSceneVertices, 1, 14)},
                             {"label", 2, labels},
                             {"placing", 6, dice.many(2 * 6, -1.2F, 1.2F), true}}};
    // Each ends in a vertex of its own, which names it, and shares its other corners.
    for (std::uint32_t last = 0; last < kScenePrimitives; ++last) {
        std::uint32_t other = dice.below(kSceneVertices - kScenePrimitives);
        for (std::uint32_t corner = 1; corner < cornersOf(primitive); ++corner) {
            other = (other + 1 + dice.below(9)) % (kSceneVertices - kScenePrimitives);
            mesh.indices.push_back(kScenePrimitives + other);
        }
        mesh.indices.push_back(last);
    }
    return mesh;
}

}  // namespace

Subject randomScene(unsigned seed) {
    SceneDice dice(seed);
    const Primitive primitive = seed % 4 == 3   ? Primitive::Points
                                : seed % 4 == 2 ? Primitive::Lines
                                                : Primitive::Triangles;
    std::string text = kTestHeader;
    const auto add = [&](std::string_view start, std::initializer_list<std::string_view> choices) {
        text.append(start).append(std::data(choices)[dice.below(choices.size())]) += '\n';
    };
    add("#pragma fragscope vertex ", {"\"test.vert\""});
    add("#pragma fragscope instances ", {"1", "2", "3"});
    add("#pragma fragscope cull ", {"none", "none", "back", "front"});
    add("#pragma fragscope depth ", {"on", "on", "off"});
    add("#define DISCARD ", {"discard", "tile.x = 0"});
    add("#define DEPTH_FIRST ", {"true", "false"});
    add("#define WRITE_DEPTH ",
        {"tile.y += 0", "tile.y += 0", "gl_FragDepth = 0.3 * gl_FragCoord.z + 0.6 * tint.z"});
    add("#define SPRITE ", {primitive == Primitive::Points ? "gl_PointCoord" : "0.0"});
    Subject subject = Subject::ofStages(kSceneVertex, text + kSceneFragment, 96, 63);
    subject.inputs.mesh = std::make_shared<Mesh>(randomMesh(primitive, dice));
    return subject;
}

}  // namespace fragscope
