// A mesh's way from the decoder to a figure, and the edit that chooses one.

#include "api/mesh_decoder.h"
#include "script.h"

namespace fragscope::api {
namespace {

std::string shaderOnMesh(const std::string& pragma) {
    return shaderDoing("color = vec4(vUv, 0, 1);", "in vec2 vUv;\n" + pragma);
}

TEST(SetMesh, TakesWhatTheDecoderGives) {
    MeshDecoder decoder;
    Script script(decoder);
    const std::string obj = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0.25 0.5\nf 1/1 2/1 3/1\n";
    script.attachments = {{{obj.begin(), obj.end()}}};
    Json mesh = script.ask(
        "decode", {{"name", "a.obj"}, {"file", {{"$bytes", 0}}}, {"companions", Json::object()}});

    FigurePage page;
    const std::string text = shaderOnMesh("#pragma fragscope mesh \"a.obj\"");
    const auto lastDiagnostic = [&] { return page.figure.ask("diagnostics").back()["message"]; };
    EXPECT_EQ(page.load(text)["images"], Json{"a.obj"});
    EXPECT_EQ(lastDiagnostic(), "the mesh `a.obj` is missing");

    for (std::size_t i = 0; i <= mesh["geometry"]["attributes"].size(); ++i)
        page.figure.attachments.push_back({script.bytesOf({{"$bytes", i}})});
    page.figure.ask("setMesh", {{"name", "a.obj"}, {"file", mesh}});
    page.load(text);
    EXPECT_NEAR(page.read("color")[0].get<double>(), 0.25, 1e-6);
    EXPECT_EQ(lastDiagnostic(),
              "the mesh `a.obj` lacks normals, so they are computed from its faces");

    mesh["geometry"]["vertexCount"] = 2;
    EXPECT_EQ(page.figure.failureOf("setMesh", {{"name", "a.obj"}, {"file", mesh}}), "malformed");
}

TEST(TextWithMesh, AddsThePragmaOrChangesIt) {
    FigurePage page(kLoopShader);
    EXPECT_EQ(page.figure.ask("meshChoice"), nullptr);
    const auto textWith = [&](const char* mesh) {
        return page.figure.ask("textWithMesh", {{"name", mesh}})["text"].get<std::string>();
    };
    page.load(shaderOnMesh(""));
    EXPECT_EQ(page.figure.ask("meshChoice")["mesh"], "quad");
    EXPECT_TRUE(
        textWith("cube").starts_with("#version 300 es\n#pragma fragscope mesh cube\nprecision"));
    page.load(shaderOnMesh("#pragma fragscope mesh torus // round"));
    EXPECT_EQ(page.figure.ask("meshChoice")["mesh"], "torus");
    EXPECT_EQ(textWith("my duck.glb"),
              shaderOnMesh("#pragma fragscope mesh \"my duck.glb\" // round"));
}

}  // namespace
}  // namespace fragscope::api
