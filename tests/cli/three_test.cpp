// three.js's materials, and fragment shaders that need a surface, from the command line.

#include <cmath>

#include "cli/fixture.h"

namespace fragscope {
namespace {

class Materials : public CommandLine {
protected:
    void SetUp() override {
        CommandLine::SetUp();
        write("rim.frag", R"(precision highp float;
varying vec3 surfaceNormal;
varying vec3 toEye;
void main() { gl_FragColor = vec4(dot(normalize(surfaceNormal), normalize(toEye))); })");
    }

    double redAt(const std::string& arguments) { return probe(arguments)["color"][0]; }
};

TEST_F(Materials, SayWhichInputsAreMadeUpUntilTheyAreSet) {
    EXPECT_EQ(run("check rim.frag"), 0);
    EXPECT_TRUE(said("rim.frag:2:14: note: surfaceNormal is made up")) << err_;
    EXPECT_TRUE(said("--set toEye=")) << err_;

    EXPECT_NEAR(redAt("rim.frag --at 1,1 --set surfaceNormal=0,0.6,0.8 --set toEye=0,0,1"), 0.8,
                1e-6);
    EXPECT_FALSE(said("made up")) << err_;
}

TEST_F(Materials, SayWhichAttributesTheMeshLacks) {
    write("a.vert",
          "attribute float lift;\nvoid main() { gl_Position = vec4(position + lift, 1.0); }");
    write("a.frag", "void main() { gl_FragColor = vec4(1.0); }");
    EXPECT_EQ(run("check a.frag --vertex a.vert"), 0);
    EXPECT_TRUE(said("a.vert:1:17: note: lift is made up")) << err_;
    EXPECT_FALSE(said("position is made up")) << err_;
}

TEST_F(Materials, GetTheirVaryingsFromAMesh) {
    // By the law of sines, in the triangle of the eye, the sphere's centre and the point.
    const double angle = std::atan(16.0 / 32.5 * std::tan(25 * std::acos(-1.0) / 180));
    const double facing = std::cos(std::asin(3 * std::sin(angle)));
    EXPECT_NEAR(redAt("rim.frag --mesh sphere --size 65x65 --at 32,48"), facing, 0.005);
    EXPECT_TRUE(said("takes surfaceNormal for the normal")) << err_;
    EXPECT_FALSE(said("made up")) << err_;
}

TEST_F(Materials, OpenFromAScriptWithTheFilesThatItImports) {
    write("sub/tint.glsl", R"(uniform vec3 tint;
void main() {
    gl_FragColor = vec4(tint, 1.0);
    #include <colorspace_fragment>
})");
    write("sub/flat.js", "export default `void main() { gl_Position = vec4(position, 1.0); }`");
    write("sub/main.js", R"(import fragmentShader from './tint.glsl'
import vertexShader from './flat'
new THREE.ShaderMaterial({ vertexShader, fragmentShader, uniforms: { tint: { value: new THREE.Color('#336699') } } }))");
    EXPECT_NEAR(redAt("sub/main.js --at 1,1"), 0x33 / 255.0, 1e-3);
}

}  // namespace
}  // namespace fragscope
