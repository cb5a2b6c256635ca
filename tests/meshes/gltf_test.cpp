#include <gtest/gtest.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "meshes/read_mesh.h"

namespace fragscope {
namespace {

using Indices = std::vector<std::uint32_t>;
using Values = std::vector<float>;
using Json = nlohmann::json;

constexpr int kSignedByte = 5120;
constexpr int kByte = 5121;
constexpr int kShort = 5123;
constexpr int kFloat = 5126;

const Values kCorners{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};

/// A file of one node, with one primitive of four vertices, for each test to change.
class Gltf : public testing::Test {
protected:
    void SetUp() override { primitive()["attributes"]["POSITION"] = add(kCorners, "VEC3", 4); }

    Json& primitive() { return file_["meshes"][0]["primitives"][0]; }

    /// Returns the place of a new accessor, and of its buffer view.
    template <typename Number>
    std::size_t add(const std::vector<Number>& numbers, const char* type, int count,
                    int component = kFloat) {
        const std::size_t place = file_["accessors"].size();
        const std::size_t length = numbers.size() * sizeof(Number);
        file_["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", bin_.size()}, {"byteLength", length}});
        file_["accessors"].push_back({{"bufferView", place},
                                      {"componentType", component},
                                      {"type", type},
                                      {"count", count}});
        bin_.append(reinterpret_cast<const char*>(numbers.data()), length)
            .append((4 - length % 4) % 4, '\0');
        file_["buffers"][0]["byteLength"] = bin_.size();
        return place;
    }

    MeshFile read(const std::string& bytes, const std::string& name = "models/a.gltf") {
        return readMesh(name, bytes, [&](const std::string& asked) {
            asked_.push_back(asked);
            return asked == "models/a b.bin" ? std::optional(bin_) : std::nullopt;
        });
    }

    Mesh mesh() {
        const MeshFile file = read(file_.dump());
        EXPECT_EQ(file.refusal, "");
        return file.mesh ? *file.mesh : Mesh();
    }

    std::string refusalWith(const char* pointer, const Json& value) {
        Json changed = file_;
        changed[Json::json_pointer(pointer)] = value;
        return read(changed.dump()).refusal;
    }

    std::string glb() {
        Json file = file_;
        file["buffers"][0].erase("uri");
        std::string json = file.dump();
        json.append((4 - json.size() % 4) % 4, ' ');
        const auto word = [](std::size_t number) {
            const auto four = static_cast<std::uint32_t>(number);
            return std::string(reinterpret_cast<const char*>(&four), 4);
        };
        return "glTF" + word(2) + word(28 + json.size() + bin_.size()) + word(json.size()) +
               "JSON" + json + word(bin_.size()) + std::string("BIN\0", 4) + bin_;
    }

    Json file_ =
        Json::parse(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{}]}], "buffers": [{"uri": "a%20b.bin"}]})");
    std::string bin_;
    std::vector<std::string> asked_;
};

TEST_F(Gltf, ReadsTheSameFromItsThreeForms) {
    const Mesh beside = mesh();
    EXPECT_EQ(beside.find("position")->values, kCorners);
    EXPECT_EQ(asked_, std::vector<std::string>{"models/a b.bin"});
    EXPECT_EQ(*read(glb(), "A.GLB").mesh, beside);
    file_["buffers"][0]["uri"] =
        "data:application/"
        "octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAACAPwAAgD8AAAAA";
    EXPECT_EQ(*read("\xEF\xBB\xBF" + file_.dump(2)).mesh, beside);
}

TEST_F(Gltf, TakesEachModeApart) {
    const std::vector<Indices> expected{{0, 1, 2, 3},       {0, 1, 2, 3}, {0, 1, 1, 2, 2, 3, 3, 0},
                                        {0, 1, 1, 2, 2, 3}, {0, 1, 2},    {0, 1, 2, 2, 1, 3},
                                        {0, 1, 2, 0, 2, 3}};
    primitive()["attributes"]["NORMAL"] = 0;
    for (std::size_t mode = 0; mode < expected.size(); ++mode) {
        primitive()["mode"] = mode;
        EXPECT_EQ(mesh().indices, expected[mode]) << mode;
        EXPECT_EQ(cornersOf(mesh().primitive), mode == 0 ? 1 : mode < 4 ? 2 : 3);
    }
}

TEST_F(Gltf, AppliesNestedTransformsAndKeepsFrontFacesInAMirror) {
    primitive()["attributes"]["NORMAL"] =
        add(Values{0.6, 0.8, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1}, "VEC3", 4);
    file_["nodes"] = Json::parse(R"([{"children": [1], "translation": [0, 0, 1]},
        {"mesh": 0, "scale": [-0.75, 1, 1]}, {"mesh": 0}])");
    const Mesh placed = mesh();
    EXPECT_EQ(placed.find("position")->values,
              (Values{0, 0, 1, -0.75, 0, 1, 0, 1, 1, -0.75, 1, 1}));
    EXPECT_FLOAT_EQ(placed.find("normal")->values[0], -std::sqrt(0.5F));
    EXPECT_FLOAT_EQ(placed.find("normal")->values[1], std::sqrt(0.5F));
    EXPECT_EQ(placed.indices, (Indices{1, 0, 2}));
}

TEST_F(Gltf, JoinsPrimitivesWhoseAttributesDiffer) {
    Json second = primitive();
    second["attributes"]["COLOR_0"] = add(std::vector<std::uint8_t>(16, 51), "VEC4", 4, kByte);
    second["attributes"]["_HEAT"] =
        add(std::vector<std::int8_t>{-128, -127, 0, 127}, "SCALAR", 4, kSignedByte);
    second["indices"] = add(std::vector<std::uint16_t>{2, 1, 3}, "SCALAR", 3, kShort);
    file_["accessors"][1]["normalized"] = file_["accessors"][2]["normalized"] = true;
    file_["meshes"][0]["primitives"].push_back(second);
    const Mesh joined = mesh();
    EXPECT_EQ(joined.indices, (Indices{0, 1, 2, 6, 5, 7}));
    EXPECT_EQ(joined.find("_heat")->values, (Values{0, 0, 0, 0, -1, -1, 0, 1}));
    EXPECT_EQ(joined.find("color")->values[15], 1);
    EXPECT_EQ(joined.find("color")->values[16], 0.2F);
    EXPECT_EQ(read(file_.dump()).remarks.at(1),
              "has `color` in only some parts, and the others get white");
}

TEST_F(Gltf, ReadsASparseAccessorOverAnInterleavedOne) {
    const std::size_t uv = add(Values{0, 1, 9, 2, 3, 9, 4, 5, 9, 6, 7, 9}, "VEC2", 4);
    const std::size_t places = add(std::vector<std::uint8_t>{1, 3}, "SCALAR", 2, kByte);
    const std::size_t changes = add(Values{-1, -2, -3, -4}, "VEC2", 2);
    file_["bufferViews"][uv]["byteStride"] = 12;
    file_["accessors"][uv]["sparse"] = {
        {"count", 2},
        {"indices", {{"bufferView", places}, {"componentType", kByte}}},
        {"values", {{"bufferView", changes}}}};
    primitive()["attributes"]["TEXCOORD_0"] = uv;
    EXPECT_EQ(mesh().find("uv")->values, (Values{0, 1, -1, -2, 4, 5, -3, -4}));
}

TEST_F(Gltf, KeepsInstancesUnlessOtherNodesAreDrawnToo) {
    file_["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
        {"TRANSLATION", add(Values{0, 0, 0.25, 0, 0, 0.5}, "VEC3", 2)},
        {"_COLOR_0", add(Values{1, 0, 0, 0, 1, 0}, "VEC3", 2)}};
    const Mesh instanced = mesh();
    EXPECT_EQ(instanced.instanceCount, 2);
    EXPECT_EQ(instanced.find("position")->values, kCorners);
    EXPECT_EQ(instanced.find("instanceMatrix")->values[30], 0.5);
    EXPECT_TRUE(instanced.find("instanceColor")->perInstance);

    file_["nodes"].push_back({{"mesh", 0}});
    file_["scenes"][0]["nodes"].push_back(1);
    const Mesh copied = mesh();
    EXPECT_EQ(copied.instanceCount, 1);
    EXPECT_EQ(copied.vertexCount, 12);
    EXPECT_EQ(copied.find("position")->values[14], 0.5);
}

TEST_F(Gltf, ReadsNothingOutsideItsFolder) {
    for (const char* uri : {"../a.bin", "b/%2E%2E/../a.bin", "/a.bin", "https://example.com/a.bin",
                            "..\\a.bin", "a%00.bin"}) {
        EXPECT_TRUE(refusalWith("/buffers/0/uri", uri)
                        .ends_with("but may only name files in its own folder"))
            << uri;
    }
    EXPECT_TRUE(asked_.empty());
}

TEST_F(Gltf, RefusesDamageWithItsCause) {
    const std::size_t nan = add(Values{0, 0, 0, 0, NAN, 0, 0, 0, 0, 0, 0, 0}, "VEC3", 4);
    const std::size_t indices = add(std::vector<std::uint16_t>{0, 1, 4}, "SCALAR", 3, kShort);
    const std::vector<std::tuple<const char*, Json, std::string>> cases{
        {"/meshes/0/primitives/0/attributes/POSITION", nan,
         "is damaged: the `position` of vertex 1 is NaN"},
        {"/meshes/0/primitives/0/indices", indices,
         "is damaged: the index 4 is outside the 4 vertices of its primitive"},
        {"/meshes/0/primitives/0/indices", 7,
         "is damaged: the index 7 is outside its 3 `accessors`"},
        {"/accessors/0/count", 5, "is damaged: accessor 0 reaches past the end of its buffer"},
        {"/accessors/0/count", 2'000'000'000, "is too large: the limit is 1000000 vertices"},
        {"/bufferViews/0/byteOffset", 2,
         "is damaged: accessor 0 is not aligned to the size of its numbers"},
        {"/buffers/0/byteLength", 200, "is damaged: `a b.bin` is cut short, at 104 of 200 bytes"},
        {"/buffers/0/uri", "b.bin", "needs the file `b.bin`, which is missing"},
        {"/buffers/0/uri", "data:;base64,AAAA",
         "is damaged: a buffer's data is not Base64, or is cut short"},
        {"/nodes/0/children", {0}, "is damaged: node 0 is in a cycle, or has two parents"},
        {"/nodes/1", {{"children", Json::array({1})}}, "is damaged: its nodes form a cycle"},
        {"/nodes/0", Json::object(), "has nothing to draw in its scene"},
        {"/asset/version", "1.0", "is of version `1.0`; export it as glTF 2.0"},
        {"/extensionsRequired/0", "KHR_draco_mesh_compression",
         "is compressed with Draco (`KHR_draco_mesh_compression`); export it without compression"},
        {"/extensionsRequired/0", "EXT_meshopt_compression",
         "is compressed with meshopt (`EXT_meshopt_compression`); export it without compression"},
    };
    for (const auto& [pointer, value, refusal] : cases)
        EXPECT_EQ(refusalWith(pointer, value), refusal);
}

TEST_F(Gltf, RefusesAFileThatIsCutShortAnywhere) {
    for (const std::string& whole : {glb(), file_.dump()}) {
        for (std::size_t length = 4; length < whole.size(); ++length)
            ASSERT_EQ(read(whole.substr(0, length)).refusal, "is damaged: it was cut short")
                << length;
    }
}

}  // namespace
}  // namespace fragscope
