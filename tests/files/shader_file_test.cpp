#include "files/shader_file.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "support/files.h"

namespace fragscope {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

const std::string kSample = repositoryPath("tests/samples/shader_v1.fragscope.json");

/// Changes the frozen sample, and loads it from a folder of its own.
class SavedFile : public testing::Test {
protected:
    void SetUp() override { fs::create_directories(folder_); }
    void TearDown() override { fs::remove_all(folder_); }

    std::string write(const std::string& name, const std::string& bytes) const {
        std::ofstream(folder_ / name, std::ios::binary) << bytes;
        return folder_ / name;
    }
    LoadedShader loadWithMain(const std::string& name, const std::string& text) {
        saved_["main"] = name;
        saved_["files"][name] = text;
        return loadShader(write("a.fragscope.json", saved_.dump()));
    }
    LoadedShader loadSampling(const std::string& image) {
        return loadWithMain(
            "a.frag", "uniform sampler2D photo; // @texture \"" + image +
                          "\"\nvoid mainImage(out vec4 c, vec2 p) { c = texture(photo, p); }");
    }

    fs::path folder_ = fs::temp_directory_path() / ("fragscope-files-" + std::to_string(getpid()));
    Json saved_ = Json::parse(readWholeFile(kSample));
};

TEST_F(SavedFile, OpensWithItsIncludesImagesAndState) {
    const LoadedShader loaded = loadShader(kSample);
    ASSERT_EQ(loaded.failure, "");
    EXPECT_EQ(loaded.kind, FileKind::SavedShader);
    EXPECT_TRUE(loaded.checked.shader);
    EXPECT_EQ(loaded.images.at("dot.png")->levels[0].bytes,
              (std::vector<std::uint8_t>{51, 102, 204, 255}));
    EXPECT_EQ(loaded.state.at("textures"), "photo=dot.png nearest clamp");
    EXPECT_EQ(loaded.paths, std::vector{kSample});
}

TEST_F(SavedFile, GivesAnAnnotatedSamplerItsImage) {
    const LoadedShader loaded = loadSampling("dot.png");
    ASSERT_TRUE(loaded.checked.shader);
    EXPECT_TRUE(loaded.checked.diagnostics.empty());
    const Uniform& photo = *findUniform(*loaded.checked.shader, "photo");
    EXPECT_EQ(loaded.inputs.textures[loaded.inputs.uniforms[photo.offset]].image,
              loaded.images.at("dot.png"));
}

TEST_F(SavedFile, ReadsNothingThatItNamesFromDisk) {
    const std::string part = write("part.glsl", "void main() {}\n");
    for (const std::string& line :
         {"#include \"" + part + "\"", std::string("#include \"part.glsl\""),
          "void main() {}\n#pragma fragscope vertex \"" + part + "\""}) {
        // A main file with this name would find its neighbours, if it were read as a path.
        const LoadedShader loaded = loadWithMain(folder_ / "a.frag", line + "\n");
        EXPECT_EQ(loaded.checked.missingFiles, std::vector{part}) << line;
        EXPECT_EQ(loaded.paths.size(), 1U);
    }
    const std::string image = repositoryPath("tests/cli/red_over_blue.png");
    const LoadedShader loaded = loadSampling(image);
    EXPECT_FALSE(loaded.images.contains(image));
    EXPECT_EQ(loaded.paths.size(), 1U);
    ASSERT_EQ(loaded.checked.diagnostics.size(), 1U);
    EXPECT_EQ(loaded.checked.diagnostics[0].message,
              "the file holds no image `" + image + "`; `photo` reads (0, 0, 0, 1)");
}

TEST_F(SavedFile, StillOpensIfAnImageIsRefused) {
    saved_["images"]["dot.png"] = "Zm9v";
    const LoadedShader loaded = loadSampling("dot.png");
    EXPECT_TRUE(loaded.checked.shader);
    EXPECT_EQ(loaded.refusedImages.at("dot.png"), "is not a PNG or JPEG image");
    ASSERT_EQ(loaded.checked.diagnostics.size(), 1U);
    EXPECT_TRUE(loaded.checked.diagnostics[0].message.starts_with("`dot.png` is not a PNG"));
}

TEST_F(SavedFile, MayHoldAGraphOrAShadertoyExport) {
    const LoadedShader graph =
        loadWithMain("g.json", readWholeFile(repositoryPath("tests/samples/graph_v1.json")));
    EXPECT_TRUE(graph.graph);
    EXPECT_TRUE(graph.checked.shader);
    const LoadedShader exported = loadWithMain(
        "e.json", readWholeFile(repositoryPath("tests/glsl/cases/shadertoy/export.json")));
    EXPECT_EQ(exported.sources.main, "Image");
    EXPECT_TRUE(exported.checked.shader);
}

TEST_F(SavedFile, MayBeLargerThanAnyShader) {
    saved_["title"] = std::string(17 << 20, 'a');
    EXPECT_TRUE(loadSampling("dot.png").checked.shader);
}

TEST_F(SavedFile, IsRefusedWithItsNameAndTheCause) {
    const std::string cut = write("cut.json", readWholeFile(kSample).substr(0, 200));
    EXPECT_EQ(loadShader(cut).failure, "cannot use `" + cut + "`: it is damaged: it was cut short");
    EXPECT_TRUE(
        loadWithMain("b.json", readWholeFile(kSample)).failure.ends_with("another saved shader"));
    EXPECT_NE(
        loadShader(repositoryPath("tests/samples/drafts_v1.json")).failure.find("drafts; open it"),
        std::string::npos);
}

}  // namespace
}  // namespace fragscope
