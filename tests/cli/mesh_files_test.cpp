// `--vertex`, `--mesh`, and where their files are looked for.

#include "fixture.h"

namespace fragscope {
namespace {

const std::string kUvFragment =
    kHeader + "in vec2 vUv;\nvoid main() { color = vec4(vUv, 0, 1); }\n";
const std::string kUnplacedVertex = R"(#version 300 es
in vec3 position; in vec2 uv; out vec2 vUv;
void main() { vUv = uv; gl_Position = vec4(position, 1); }
)";
/// It covers the frame, and its uv is (0.25, 0.5) all over.
const std::string kCoveringObj =
    "v -1 -1 0\nv 3 -1 0\nv -1 3 0\nvt 0.25 0.5\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1\n";

class MeshFlags : public CommandLine {
protected:
    void SetUp() override {
        CommandLine::SetUp();
        write("uv.frag", kUvFragment);
        write("sub/a.vert", kUnplacedVertex);
        write("sub/a.obj", kCoveringObj);
    }

    /// Of the middle of the frame, where the plane has 0.5.
    double uOf(const std::string& arguments) {
        return probe("--size 1x1 --at 0,0 " + arguments)["color"][0];
    }
};

TEST_F(MeshFlags, NameFilesFromHereAndPragmasFromTheShader) {
    EXPECT_NEAR(uOf("uv.frag --vertex sub/a.vert --mesh sub/a.obj"), 0.25, 1e-6);
    write("sub/b.frag",
          kUvFragment + "#pragma fragscope vertex \"a.vert\"\n#pragma fragscope mesh \"a.obj\"\n");
    EXPECT_NEAR(uOf("sub/b.frag"), 0.25, 1e-6);
    EXPECT_NEAR(uOf("sub/b.frag --mesh plane"), 0.5, 1e-6);
}

TEST_F(MeshFlags, ReachTheDiskForASavedShaderThoughItsOwnNamesNeverDo) {
    const nlohmann::json saved{
        {"fragscope", 3},
        {"main", "a.frag"},
        {"files", {{"a.frag", kUvFragment + "#pragma fragscope mesh \"sub/a.obj\"\n"}}}};
    write("a.fragscope.json", saved.dump());
    EXPECT_EQ(run("check a.fragscope.json --vertex sub/a.vert"), 1);
    EXPECT_TRUE(said("a.frag:5:24: error: the mesh `sub/a.obj` is missing")) << err_;
    EXPECT_NEAR(uOf("a.fragscope.json --vertex sub/a.vert --mesh sub/a.obj"), 0.25, 1e-6);
}

TEST_F(MeshFlags, RefuseWhatCannotBeDrawn) {
    write("bad.obj", kCoveringObj + "f 1 2 9\n");
    for (const auto& [mesh, cause] : std::map<std::string, std::string>{
             {"bad.obj", "the mesh `bad.obj` is damaged: the index 9 is past its 3 `v` lines"},
             {"none.glb", "the mesh `none.glb` cannot be read: no such file or directory"},
             {"spheer", "the mesh `spheer` is neither built in nor a .obj, .gltf or .glb file"}}) {
        EXPECT_EQ(run("render -o a.png uv.frag --vertex sub/a.vert --mesh " + mesh), 1);
        EXPECT_TRUE(said(cause)) << err_;
    }
    EXPECT_FALSE(fs::exists("a.png"));
    write("many.frag", kUvFragment + "#pragma fragscope instances 50000\n");
    EXPECT_EQ(run("problems many.frag --vertex sub/a.vert --mesh cube"), 1);
    EXPECT_TRUE(said("many.frag:5:29: error: this draw has 1200000 vertices")) << err_;
}

}  // namespace
}  // namespace fragscope
