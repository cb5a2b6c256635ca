#include "formats/file_kind.h"

#include <gtest/gtest.h>

#include "support/files.h"

namespace fragscope {
namespace {

using namespace std::string_literals;

TEST(FileKind, OfEverySampleWhateverItsNameOrByteOrderMark) {
    using enum FileKind;
    const std::vector<std::pair<std::string, FileKind>> samples{
        {"tests/samples/drafts_v1.json", Drafts},
        {"tests/samples/shader_v1.fragscope.json", SavedShader},
        {"tests/samples/graph_v1.json", Graph},
        {"tests/glsl/cases/shadertoy/export.json", ShadertoyExport},
        {"tests/cli/long_loop.frag", Shader},
    };
    for (const auto& [path, kind] : samples) {
        const std::string bytes = readWholeFile(repositoryPath(path));
        EXPECT_EQ(fileKindOf(path, bytes), kind) << path;
        for (const char* name : {"", "a.txt", "a.glsl", "a.png"}) {
            EXPECT_EQ(fileKindOf(name, "\xEF\xBB\xBF\r\n " + bytes), kind)
                << path << " as " << name;
        }
    }
}

TEST(FileKind, OfImagesInAnyFormat) {
    using enum FileKind;
    for (const std::string name : {"interlaced.png", "baseline.jpg", "alpha.webp", "palette.gif"}) {
        const std::string bytes = readWholeFile(repositoryPath("tests/images/" + name));
        EXPECT_EQ(fileKindOf(name, bytes), Image) << name;
        const bool canBeDecoded = name.ends_with(".png") || name.ends_with(".jpg");
        EXPECT_EQ(fileKindOf("a.frag", bytes), canBeDecoded ? Image : Binary) << name;
    }
}

TEST(FileKind, GoesByTheNameWhereTheTextDoesNotTell) {
    using enum FileKind;
    struct Case {
        std::string name;
        std::string bytes;
        FileKind kind;
    };
    const std::vector<Case> cases{
        {"a.vert", "void main() {}", VertexStage},
        {"A.VERT", "", VertexStage},
        {"a.glsl", "float domain(float x);", Include},
        {"a.glsl", "void main\n() {}", Shader},
        {"a.glsl", "#define mainImage(c, p) c = p.xyxy", Shader},
        {"a.frag", "float main_(); // main", ShaderWithoutMain},
        {"", "", ShaderWithoutMain},
        {"a.json", "", Graph},
        {"a.json", "\0\0\0\0"s, Graph},
        {"a.json", "[1]", Graph},
        {"a.txt", "[1]", OtherJson},
        {"a.fragscope.json", "", SavedShader},
        {"a.fragscope.json", R"({"files": {}, "fragscope": 1})", SavedShader},
        {"a.fragscope.json", R"({"version": 1, "nodes": []})", Graph},
        {"a.json", R"({"fragscope": 1, "files": {"renderpass": ""}})", SavedShader},
        {"a.svg", "<svg/>", Image},
        {"a.frag", "\xFF\xFEv\0o\0"s, Utf16Text},
        {"a.json", "{\0}\0"s, Utf16Text},
        {"a.frag", "PK\3\4\0\0 main()"s, Binary},
        {"a.bin", "\0\1\2\xFF"s, Binary},
    };
    for (const auto& [name, bytes, kind] : cases) {
        EXPECT_EQ(fileKindOf(name, bytes), kind) << name << ": " << bytes;
    }
}

TEST(FileKind, PicksTheOneToOpenAmongSeveral) {
    using enum FileKind;
    const auto among = [](const std::vector<FileKind>& kinds) { return mainFileAmong(kinds); };
    EXPECT_EQ(among({Image, Include, VertexStage, ShaderWithoutMain, Shader, Shader}), 4U);
    EXPECT_EQ(among({Include, ShaderWithoutMain}), 1U);
    EXPECT_EQ(among({Shader, SavedShader}), 1U);
    EXPECT_EQ(among({Include, VertexStage, Image}), std::nullopt);
    EXPECT_EQ(among({}), std::nullopt);
}

}  // namespace
}  // namespace fragscope
