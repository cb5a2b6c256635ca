#include <gtest/gtest.h>

#include <cmath>

#include "meshes/read_mesh.h"

namespace fragscope {
namespace {

using Indices = std::vector<std::uint32_t>;
using Values = std::vector<float>;

const std::string kSquare = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";
/// Two triangles at a right angle, along the y axis.
const std::string kFold = "v 0 0 0\nv 0 1 0\nv 1 0 0\nv 0 0 1\n";

MeshFile objFile(const std::string& text) { return readMesh("a.obj", text, nullptr); }

Mesh objMesh(const std::string& text) {
    const MeshFile file = objFile(text);
    EXPECT_EQ(file.refusal, "");
    return file.mesh ? *file.mesh : Mesh();
}

TEST(Obj, KeepsTheFilesVerticesInOrderAndCopiesThoseOnASeam) {
    const Mesh mesh = objMesh(
        kSquare + "vt 0 0\nvt 1 0.5\nvn 0 0 -1\nf 1/1/1 2/1/1 3/1/1\nf 1/2/1 3/1/1 4/2/1\n");
    EXPECT_EQ(mesh.indices, (Indices{0, 1, 2, 4, 2, 3}));
    EXPECT_EQ(mesh.find("position")->values, (Values{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0}));
    EXPECT_EQ(mesh.find("uv")->values, (Values{0, 0, 0, 0, 0, 0, 1, 0.5, 1, 0.5}));
    EXPECT_EQ(mesh.find("normal")->values[14], -1);
    EXPECT_FALSE(mesh.find("color"));
}

TEST(Obj, ReadsAFileAsPeopleSaveItLikeACleanOne) {
    const Mesh clean = objMesh(kSquare + "f 1 2 3 4\n");
    EXPECT_EQ(clean.indices, (Indices{0, 1, 2, 0, 2, 3}));
    for (const std::string& text : {
             std::string("\xEF\xBB\xBFv 0 0 0\r\nv 1 0 0\r\nv 1 1 0\r\nv 0 1 0\r\nf 1 2 3 4"),
             std::string("v 0 0 0\rv +1. 0 0\rv .1e1 1 0 1\r\tv\t0  1 0 \rf 1 2 3 4\r\x1A"),
             kSquare + "f 1/1/1 2/2/2 3/3/3 4/4/4\n",
             kSquare + "f -4 -3 -2 -1 # a quad\n",
             kSquare + "f 1// 2// \\\n 3// 4//\n",
             "mtllib none.mtl\no caf\xE9\nf 1 2 3 4\ng a b\nusemtl x\n" + kSquare,
         }) {
        EXPECT_EQ(objMesh(text), clean) << text;
    }
}

TEST(Obj, CutsAConcavePolygonInsideItself) {
    // An L of area 3, clockwise, from a corner that cannot see all of it.
    const Mesh mesh =
        objMesh("v 2 1 0\nv 2 0 0\nv 0 0 0\nv 0 2 0\nv 1 2 0\nv 1 1 0\nf 1 2 3 4 5 6\n");
    const Values& at = mesh.find("position")->values;
    float area = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto side = [&](std::size_t corner, std::size_t axis) {
            return at[3UL * mesh.indices[i + corner] + axis] - at[3UL * mesh.indices[i] + axis];
        };
        const float signedArea = (side(1, 0) * side(2, 1) - side(1, 1) * side(2, 0)) / 2;
        EXPECT_LE(signedArea, 0);
        area -= signedArea;
    }
    EXPECT_EQ(area, 3);
}

TEST(Obj, ComputesFlatNormalsUnlessItsFacesAreSmooth) {
    const MeshFile flat = objFile(kFold + "f 1 3 2\nf 1 2 4\n");
    EXPECT_EQ(flat.remarks,
              std::vector<std::string>{"lacks normals, so they are computed from its faces"});
    EXPECT_EQ(flat.mesh->indices, (Indices{0, 2, 1, 4, 5, 3}));
    EXPECT_EQ(flat.mesh->find("normal")->values,
              (Values{0, 0, 1, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 1, 0, 0}));
    const float half = std::sqrt(0.5F);
    EXPECT_EQ(objMesh(kFold + "s 1\nf 1 3 2\nf 1 2 4\n").find("normal")->values,
              (Values{half, 0, half, half, 0, half, 0, 0, 1, 1, 0, 0}));
}

TEST(Obj, ReadsLinesPointsAndColours) {
    const Mesh lines = objMesh(kSquare + "g a\nl 1 2 3\nusemtl b\ng b\nl 4 1\n");
    EXPECT_EQ(lines.primitive, Primitive::Lines);
    EXPECT_EQ(lines.indices, (Indices{0, 1, 1, 2, 3, 0}));
    const Mesh points = objMesh("v 0 0 0 1 0.5 0\nv 1 0 0 0 0 1\np 2 1\n");
    EXPECT_EQ(points.primitive, Primitive::Points);
    EXPECT_EQ(points.indices, (Indices{1, 0}));
    EXPECT_EQ(points.find("color")->values, (Values{1, 0.5, 0, 0, 0, 1}));
    EXPECT_EQ(objFile(kSquare + "l 1 2\np 1\n").remarks.at(0),
              "has points too, which are left out: a draw is of one kind");
}

TEST(Obj, DrawsVerticesWithNoFacesOnlyAsPoints) {
    MeshStore store;
    store.setFiles(std::make_shared<MeshFiles>(MeshFiles{{"a.obj", objFile(kSquare)}}));
    EXPECT_EQ(store.faultOf({.mesh = "a.obj"}).value().message,
              "the mesh `a.obj` has no faces; `#pragma fragscope draw points` draws its vertices");
    EXPECT_EQ(store.meshFor({.mesh = "a.obj", .primitive = Primitive::Points})->indices,
              (Indices{0, 1, 2, 3}));
}

TEST(Obj, FitsOnlyAModelThatTheCameraCouldNotShow) {
    const auto fitOf = [](const std::string& vertices, int faces) {
        std::string text = vertices;
        for (int i = 0; i < faces; ++i) text += "f 1 2 3\n";
        return objMesh(text).fit;
    };
    const std::string far = "v 6 0 -3\nv 14 0 -3\nv 14 0 3\n";
    EXPECT_EQ(fitOf(kSquare, 9), Mesh::Fit());
    EXPECT_EQ(fitOf(far, 8), Mesh::Fit());
    EXPECT_EQ(fitOf(far, 9), (Mesh::Fit{{10, 0, 0}, 0.2}));
    EXPECT_EQ(fitOf("v -0.0625 0 0\nv 0.0625 0 0\nv 0 0 0\n", 9), (Mesh::Fit{{0, 0, 0}, 16}));
}

TEST(Obj, RefusesDamageWithItsCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "is empty"},
        {"<html>\n", "is not an OBJ file: line 1 begins with `<html>`"},
        {"# nothing\n", "is not an OBJ file, or has no vertices"},
        {"v 0 nan 0\n", "is damaged at line 1: `nan` is not a finite number, such as -1.5"},
        {"\r\nv 0,5 0 0\n", "is damaged at line 2: `0,5` is not a finite number, such as -1.5"},
        {kSquare + "v 1e99 0 0\n", "is damaged: the `position` of vertex 4 is infinite"},
        {kSquare + "v 1 1", "is damaged at line 5: `v` needs 3 numbers, and has 2"},
        {kSquare + "f 1 2", "is damaged at line 5: `f` needs 3 corners, and has 2"},
        {kSquare + "f 1//1 2//1 3",
         "is damaged at line 5: `3` is not written as the first corner is"},
        {kSquare + "f 1 2 4294967297",
         "is damaged at line 5: `4294967297` is not the index of a vertex"},
        {kSquare + "f 1 2 5", "is damaged: the index 5 is past its 4 `v` lines"},
        {kSquare + "vt 0 0\nf 1/1 2/1 3/2", "is damaged: the index 2 is past its 1 `vt` lines"},
        {kSquare + "# a\nf 0 1 2",
         "is damaged at line 6: an index is 0, or counts back past the first"},
        {kSquare + "l 1 -5", "is damaged at line 5: an index is 0, or counts back past the first"},
        {kSquare + "0.5 1\n", "is damaged at line 5: no statement begins with `0.5`"},
    };
    for (const auto& [text, refusal] : cases) EXPECT_EQ(objFile(text).refusal, refusal);
}

TEST(Obj, RefusesMoreThanTheLimit) {
    std::string text = kSquare + "p";
    for (std::uint32_t i = 0; i <= kMaxPrimitives; ++i) text += " 1";
    EXPECT_EQ(objFile(text).refusal, "is too large: the limit is 1000000 points");
}

}  // namespace
}  // namespace fragscope
