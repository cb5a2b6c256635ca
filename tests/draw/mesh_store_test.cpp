#include "draw/mesh_store.h"

#include <gtest/gtest.h>

#include <glm/glm.hpp>
#include <numbers>

namespace fragscope {
namespace {

glm::dvec3 attributeAt(const Mesh& mesh, std::string_view name, std::uint32_t vertex) {
    const Mesh::Attribute& attribute = *mesh.find(name);
    const float* values = &attribute.values[std::size_t{vertex} * attribute.size];
    return {values[0], values[1], attribute.size > 2 ? values[2] : 0};
}

std::shared_ptr<const Mesh> meshNamed(const std::string& name) {
    return MeshStore().meshFor({.mesh = name});
}

TEST(BuiltinMeshes, HaveTheAreasOfTheirShapesAndFaceAsTheirNormalsDo) {
    constexpr double kPi = std::numbers::pi;
    const std::map<std::string, double> areas{
        {"sphere", 4 * kPi}, {"cube", 6}, {"plane", 4},
        {"grid", 4},         {"rect", 1}, {"torus", 4 * kPi * kPi * 0.7 * 0.3}};
    for (const auto& [name, expected] : areas) {
        const std::shared_ptr<const Mesh> mesh = meshNamed(name);
        double area = 0;
        for (std::size_t i = 0; i < mesh->indices.size(); i += 3) {
            const auto at = [&](const char* attribute, int corner) {
                return attributeAt(*mesh, attribute, mesh->indices[i + corner]);
            };
            const auto side = [&](const char* attribute, int corner) {
                return at(attribute, corner) - at(attribute, 0);
            };
            const glm::dvec3 across = glm::cross(side("position", 1), side("position", 2));
            area += glm::length(across) / 2;
            ASSERT_GT(glm::dot(glm::normalize(across), at("normal", 0)), 0.99) << name;
            // An image is not mirrored, and the tangent points where u grows.
            ASSERT_GT(glm::cross(side("uv", 1), side("uv", 2)).z, 0) << name;
            const glm::dvec3 alongU =
                side("position", 1) * side("uv", 2).y - side("position", 2) * side("uv", 1).y;
            ASSERT_GT(glm::dot(glm::normalize(alongU), at("tangent", 0)), 0.99) << name;
        }
        EXPECT_NEAR(area / expected, 1, 0.005) << name;
    }
}

TEST(MeshStore, JoinsAMeshAnewOnlyOnce) {
    const MeshStore store;
    const DrawCall edges{.mesh = "plane", .primitive = Primitive::Lines};
    const std::shared_ptr<const Mesh> mesh = store.meshFor(edges);
    EXPECT_EQ(mesh->indices, (std::vector<std::uint32_t>{0, 1, 0, 2, 1, 2, 1, 3, 2, 3}));
    EXPECT_EQ(store.meshFor({.mesh = "cube", .primitive = Primitive::Points})->indices.size(), 24);
    EXPECT_EQ(store.meshFor(edges), mesh);
    EXPECT_EQ(store.meshFor({}), quadMesh());
}

TEST(MeshStore, JoinsBareVerticesInOrder) {
    const MeshStore store;
    EXPECT_EQ(store.meshFor({.mesh = "", .bareVertices = 7})->indices,
              (std::vector<std::uint32_t>{0, 1, 2, 3, 4, 5}));
    EXPECT_EQ(
        store.meshFor({.mesh = "", .bareVertices = 3, .primitive = Primitive::Lines})->indices,
        (std::vector<std::uint32_t>{0, 1}));
    EXPECT_EQ(store.faultOf({.mesh = "", .bareVertices = 2}).value().message,
              "the mesh has too few vertices to make triangles");
}

TEST(MeshStore, DrawsNothingPastALimitOrWithoutItsFile) {
    const MeshStore store;
    DrawCall call{.mesh = "plane", .instances = 250'000, .instancesSpan = {0, 5, 9}};
    EXPECT_FALSE(store.faultOf(call));
    call.primitive = Primitive::Lines;
    const Diagnostic fault = store.faultOf(call).value();
    EXPECT_EQ(fault.message,
              "this draw has 1250000 lines (250000 instances of 5), past the limit of 1000000");
    EXPECT_EQ(fault.span, call.instancesSpan);
    EXPECT_EQ(store.meshFor(call)->vertexCount, 0);
    EXPECT_EQ(store.faultOf({.mesh = "a.obj"}).value().message, "the mesh `a.obj` is missing");
    EXPECT_EQ(store.meshFor({.mesh = "a.obj"})->vertexCount, 0);
}

}  // namespace
}  // namespace fragscope
