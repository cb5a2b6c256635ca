#include "authoring/export.h"
#include "languages/check.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "draw/mesh_store.h"
#include "eval/evaluator.h"
#include "support/files.h"

namespace fragscope {
namespace {

using Path = std::filesystem::path;
using Picture = std::vector<float>;

std::shared_ptr<const Shader> shaderFrom(const Path& path) {
    Sources sources{path.string(), {}};
    for (std::vector<std::string> missing{sources.main};;) {
        for (const std::string& name : missing) sources.files[name] = readWholeFile(name);
        const Checked checked = check(sources);
        missing = checked.missingFiles;
        if (missing.empty()) return checked.shader;
    }
}

Inputs smallInputs(const Shader& shader) {
    Inputs inputs = defaultInputs(shader);
    inputs.width = 26;
    inputs.height = 18;
    inputs.mesh = MeshStore().meshFor(shader.draw);
    feedHostInputs(shader, {.time = 1.5}, inputs);
    return inputs;
}

/// Red, green and blue, over `background`.
Picture pictureOf(const std::shared_ptr<const Shader>& shader, const Inputs& inputs,
                  std::array<float, 3> background) {
    const Raster raster = Evaluator(shader).render(inputs);
    const auto unit = [](float part) { return std::fmin(std::fmax(part, 0.0F), 1.0F); };
    Picture picture;
    for (const auto& color : raster.values) {
        for (std::size_t i = 0; i < 3; ++i) {
            picture.push_back(std::lerp(background[i], unit(color[i]), unit(color[3])));
        }
    }
    return picture;
}

/// Runs exported code as its host would: with the original's values under the exported names.
Picture exportedPicture(const Sources& sources, const Export& code, const Inputs& original,
                        std::array<float, 3> background) {
    const auto shader = check(sources).shader;
    Inputs inputs = smallInputs(*shader);
    feedHostInputs(*shader, {.time = 1.5}, inputs);
    inputs.mesh = original.mesh;
    inputs.textures = original.textures;
    inputs.textures.resize(inputs.textures.size() + 4);
    for (const Export::Binding& binding : code.bindings) {
        const auto uniform = std::ranges::find(shader->uniforms, binding.name, &Uniform::name);
        EXPECT_NE(uniform, shader->uniforms.end()) << binding.name;
        std::copy_n(&original.uniforms[binding.uniform->offset], uniform->type.scalarCount(),
                    &inputs.uniforms[uniform->offset]);
    }
    return pictureOf(shader, inputs, background);
}

double shareThatDiffers(const Picture& a, const Picture& b) {
    double count = 0;
    for (std::size_t at = 0; at < a.size(); ++at) count += std::abs(a[at] - b[at]) > 0.01 ? 1 : 0;
    return count / static_cast<double>(a.size());
}

std::vector<Path> exportedFiles() {
    std::vector<Path> paths = filesUnder("tests/authoring/shaders", ".frag");
    for (const char* lesson : {"circle", "line", "dashed_line", "rounded_dashes"}) {
        paths.push_back(repositoryPath("shaders/lessons/" + std::string(lesson) + ".frag"));
    }
    return paths;
}

TEST(Export, DrawsWhatTheOriginalDraws) {
    for (const Path& path : exportedFiles()) {
        SCOPED_TRACE(path.string());
        const auto shader = shaderFrom(path);
        ASSERT_TRUE(shader);
        const Inputs inputs = smallInputs(*shader);
        const Picture wanted = pictureOf(shader, inputs, shader->background);
        ASSERT_GT(std::ranges::max(wanted) - std::ranges::min(wanted), 0.3);

        const Export toy = exportForShadertoy(*shader, inputs);
        ASSERT_EQ(toy.refusal, "");
        const Picture onToy = exportedPicture({"f", {{"f", toy.fragment}}}, toy, inputs, {});
        // A driver snaps the corners, which can move a pixel on the quad's edge or diagonal.
        EXPECT_LE(shareThatDiffers(wanted, onToy), shader->vertex ? 0.005 : 0) << toy.fragment;

        const Export web = exportForWebGl(*shader, inputs);
        ASSERT_EQ(web.refusal, "");
        const Sources stages{
            "f",
            {{"f", "#version 300 es\n#pragma fragscope vertex \"v\"\n" + web.fragment},
             {"v", "#version 300 es\n" + web.vertex}}};
        const Picture onWeb = exportedPicture(stages, web, inputs, shader->background);
        EXPECT_EQ(shareThatDiffers(wanted, onWeb), 0) << web.fragment;
    }
}

TEST(Export, OfAMeshDrawsWhatTheOriginalDrawsAndIsNotForShadertoy) {
    for (const Path& path : filesUnder("tests/authoring/meshes", ".frag")) {
        SCOPED_TRACE(path.string());
        const auto shader = shaderFrom(path);
        ASSERT_TRUE(shader);
        Inputs inputs = smallInputs(*shader);
        feedHostInputs(*shader, {.time = 1.5}, inputs, {{"camera", {0.5, 0.3, 4}}});
        const Picture wanted = pictureOf(shader, inputs, shader->background);
        ASSERT_GT(std::ranges::max(wanted) - std::ranges::min(wanted), 0.3);
        EXPECT_NE(exportForShadertoy(*shader, inputs).refusal.find("no meshes"), std::string::npos);

        const Export web = exportForWebGl(*shader, inputs);
        ASSERT_EQ(web.refusal, "");
        const std::string pragmas =
            "#pragma fragscope vertex \"v\"\n#pragma fragscope instances " +
            std::to_string(shader->draw.instances.value_or(1)) + "\n#pragma fragscope cull " +
            std::string(kCullingNames.at(static_cast<std::size_t>(shader->draw.culling))) + "\n";
        const Sources stages{"f",
                             {{"f", "#version 300 es\n" + pragmas + web.fragment},
                              {"v", "#version 300 es\n" + web.vertex}}};
        EXPECT_EQ(
            shareThatDiffers(wanted, exportedPicture(stages, web, inputs, shader->background)), 0)
            << web.vertex << web.fragment;
    }
}

TEST(Export, KeepsTheValueThatAnInputWasSetTo) {
    const auto shader = check({"a",
                               {{"a",
                                 "precision highp float; varying vec3 shade;\n"
                                 "void main() { gl_FragColor = vec4(shade, 1.0); }"}}})
                            .shader;
    Inputs inputs = smallInputs(*shader);
    ASSERT_FALSE(setUniform(*shader, "shade", std::array{0.25, 0.5, 0.75}, inputs));
    const Export toy = exportForShadertoy(*shader, inputs);
    const Picture picture = exportedPicture({"f", {{"f", toy.fragment}}}, toy, inputs, {});
    EXPECT_EQ(Picture(picture.begin(), picture.begin() + 3), (Picture{0.25, 0.5, 0.75}));
}

TEST(Export, KeepsCommentsWhenItHasToWriteTheCodeAgain) {
    const auto shader = shaderFrom(repositoryPath("tests/authoring/meshes/material.frag"));
    const Export code = exportForWebGl(*shader, smallInputs(*shader));
    for (const char* kept :
         {"G. Modeller", "turns away.\n  float rim = 1.0 - abs(", "base; // @default"})
        EXPECT_NE(code.fragment.find(kept), std::string::npos) << kept << code.fragment;
}

TEST(Export, KeepsCreditsAndOnlyTheLibraryFunctionsInUse) {
    const auto shader = shaderFrom(repositoryPath("tests/authoring/shaders/toy.frag"));
    for (const Export& code : {exportForShadertoy(*shader, smallInputs(*shader)),
                               exportForWebGl(*shader, smallInputs(*shader))}) {
        for (const char* kept : {"B. Sculptor", "Inigo Quilez", "MIT licence", "float sdBox("}) {
            EXPECT_NE(code.fragment.find(kept), std::string::npos) << kept;
        }
        for (const char* gone : {"#include", "#pragma", "sdCircle", "A circle about"}) {
            EXPECT_EQ(code.fragment.find(gone), std::string::npos) << gone;
        }
    }
}

TEST(Export, LeavesShadertoyCodeAsItIsWithCommonFirst) {
    const std::string common = "#define HALF 0.5\n";
    const std::string image = "void mainImage(out vec4 c, in vec2 p) { c = vec4(HALF); }\n";
    const auto shader = check({"Image", {{"Image", image}, {"Common", common}}}).shader;
    EXPECT_EQ(exportForShadertoy(*shader, smallInputs(*shader)).fragment,
              common + "\n" + image + "\n");
}

TEST(Export, KeepsCreditsWhenItHasToExpandMacros) {
    const auto shader = shaderFrom(repositoryPath("tests/authoring/shaders/hidden_by_macros.frag"));
    for (const char* kept : {"D. Golfer", "Inigo Quilez", "MIT licence"}) {
        EXPECT_NE(exportForWebGl(*shader, smallInputs(*shader)).fragment.find(kept),
                  std::string::npos)
            << kept;
    }
}

TEST(Export, RefusesWhatWebGlRefusesAndItCannotRewrite) {
    const auto shader = check({"a", {{"a", R"(void mainImage(out vec4 c, in vec2 p) {
        struct Own { float x; };
        c = vec4((p.x > 1.0 ? Own(0.0) : Own(1.0)).x);
    })"}}}).shader;
    for (const Export& code : {exportForShadertoy(*shader, smallInputs(*shader)),
                               exportForWebGl(*shader, smallInputs(*shader))}) {
        EXPECT_NE(code.refusal.find("'?:' between structs"), std::string::npos) << code.refusal;
        EXPECT_EQ(code.fragment, "");
    }
}

TEST(Export, SaysWhatShadertoyCannotHold) {
    const auto refusalOf = [](const std::string& declarations, const std::string& color) {
        const auto shader =
            check({"a",
                   {{"a", "precision highp float;\n" + declarations +
                              "void main() { vec2 p; gl_FragColor = " + color + "; }"}}})
                .shader;
        return exportForShadertoy(*shader, smallInputs(*shader)).refusal;
    };
    EXPECT_EQ(refusalOf("uniform sampler2D a, b, c, d, e;",
                        "texture2D(a, p) + texture2D(b, p) + texture2D(c, p) + texture2D(d, p) + "
                        "texture2D(e, p)"),
              "Shadertoy has only four channels");
    EXPECT_EQ(refusalOf("uniform sampler2D a[2];", "texture2D(a[1], p)"),
              "Shadertoy has no samplers in arrays or structs");
}

}  // namespace
}  // namespace fragscope
