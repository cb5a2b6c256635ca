// Materials that are read out of JavaScript.

#include <gtest/gtest.h>

#include "formats/file_kind.h"

namespace fragscope {
namespace {

using testing::IsNotSubstring;
using testing::IsSubstring;

ImportedShader importedScript(const std::string& text) {
    return importShader("", text).value_or(
        ImportedShader{.error = "it was not taken for a script"});
}

std::string fragmentOfScript(const std::string& text) {
    ImportedShader imported = importedScript(text);
    EXPECT_EQ(imported.error, "");
    return imported.sources.files[imported.sources.main];
}

/// What a uniform's pragma says after its name, or else the whole text.
std::string annotationForValue(const std::string& value, const std::string& above = "") {
    std::string text = fragmentOfScript(above + "\nnew ShaderMaterial({ fragmentShader: 'uX', " +
                                        "uniforms: { uX: { value: " + value + " } } })");
    const std::size_t at = text.find("uX @");
    return at == std::string::npos ? text : text.substr(at + 3, text.size() - at - 4);
}

TEST(Script, OpensAsTwoStagesWithItsSettings) {
    ImportedShader imported = importShader("app/blob.ts", R"(
        import * as THREE from 'three' // It's a comment.
        const vertexShader: string = /* glsl */ `
            void main() {
                gl_Position = vec4(position * SIZE, 1.0);
            }`
        const mesh = new THREE.Mesh(new THREE.TorusGeometry(), new THREE.ShaderMaterial({
            uniforms: { uTime: { value: 0 }, uGain: new THREE.Uniform(2), uIdle: { value: 1 } },
            defines: { SIZE: '0.5', STEPS: 3, ON: true, OFF: false },
            side: THREE.DoubleSide,
            vertexShader,
            fragmentShader: ['uniform float uTime, uGain;', "void main() {}"].join('\n'),
        })))")
                                  .value_or(ImportedShader());
    const std::string defines = "#define SIZE 0.5\n#define STEPS 3\n#define ON true\n";
    EXPECT_EQ(imported.sources.main, "app/blob.ts.frag");
    EXPECT_EQ(imported.sources.files["app/blob.ts.vert"],
              defines + "void main() {\n    gl_Position = vec4(position * SIZE, 1.0);\n}\n");
    EXPECT_EQ(imported.sources.files["app/blob.ts.frag"], defines + R"(uniform float uTime, uGain;
void main() {}

#pragma fragscope host three
#pragma fragscope vertex "blob.ts.vert"
#pragma fragscope mesh torus
#pragma fragscope cull none
#pragma fragscope uniform uGain @default 2
)");
}

TEST(Script, NamesTheGeometryThatIsReplacedAndWhatIsSetLater) {
    const std::string material =
        "m = new ShaderMaterial({ fragmentShader: 'uK', uniforms: { uK: { value: 0 } } });";
    const auto says = [&](const std::string& rest, const std::string& words) {
        const std::string text = fragmentOfScript(material + rest);
        EXPECT_NE(text.find(words), std::string::npos) << text;
    };
    says("new THREE.PlaneGeometry(2, 2, 128, 128)", "mesh grid\n");
    says("new THREE.PlaneGeometry(2, 2)", "mesh plane\n");
    says("x = <planeGeometry args={[1, 1, 32, 32]} />", "mesh grid\n");
    says("new ConeGeometry()", "stands in for the script's ConeGeometry");
    says("m.uniforms.uK.value = 3; m.side = DoubleSide", "is left out: side and uK");
    says("x = <blob uK={3} />", "is left out: uK");
}

TEST(Script, ReadsValuesAsThreeHandsThemToAShader) {
    EXPECT_EQ(annotationForValue("-1 / 4 + 2 * (1 - .5)"), "@default 0.75");
    EXPECT_EQ(annotationForValue("new THREE.Vector4(1, 2)"), "@default 1 2 0 1");
    EXPECT_EQ(annotationForValue("[new Vector2(1, 2), new Vector2()]"), "@default 1 2 0 0");
    EXPECT_EQ(annotationForValue("new Matrix3(1, 2, 3, 4, 5, 6, 7, 8, 9)"),
              "@default 1 4 7 2 5 8 3 6 9");
    // In sRGB, 128 is 0.2158605 of the light, and 105 and 180 are 0.1412633 and 0.4564110.
    EXPECT_EQ(annotationForValue("new Color(0xff8000)"), "@default 1 0.215861 0 @color");
    EXPECT_EQ(annotationForValue("new Color('HotPink')"), "@default 1 0.141263 0.456411 @color");
    EXPECT_EQ(annotationForValue("new Color(0.5, 0, 1)"), "@default 0.5 0 1 @color");
    EXPECT_EQ(annotationForValue("new Color(look.tint)", "const look = {}; look.tint = '#0f0'"),
              "@default 0 1 0 @color");
    EXPECT_EQ(annotationForValue("size", "function f() { const size = 1 }\nconst size = 2"),
              "@default 2");
}

TEST(Script, NormalisesADirection) {
    EXPECT_PRED_FORMAT2(IsSubstring, "@default 0.6 0 -0.8",
                        annotationForValue("new THREE.Vector3(3, 0, -4).normalize()"));
    EXPECT_PRED_FORMAT2(IsSubstring, "@default 0 0",
                        annotationForValue("new Vector2().normalize()"));
}

TEST(Script, NamesWhatItLeavesOut) {
    for (const char* value :
         {"Math.random()", "new Vector3(1, 2, 3).negate()", "a ? 1 : 2", "null"})
        EXPECT_PRED_FORMAT2(IsSubstring, "no literal value: uX", annotationForValue(value));
    const std::string text = fragmentOfScript(R"(const n = 4, noise = 0; const wave = `sin(x)`
        new ShaderMaterial({ transparent: true,
            fragmentShader: `${n} ${n.toFixed(1)} ${wave} ${pick({ a: `b` })}` })
        new ShaderMaterial({ fragmentShader: 'other' }))");
    EXPECT_PRED_FORMAT2(IsSubstring, "4 4.0 sin(x) /* ${pick({ a: `b` })} */", text);
    EXPECT_PRED_FORMAT2(IsSubstring, "computes it: ${pick({ a: `b` })}", text);
    EXPECT_PRED_FORMAT2(IsSubstring, "has more, at line 4", text);
    EXPECT_PRED_FORMAT2(IsSubstring, "without blending", text);
}

TEST(Script, KeepsTheUniformsThatAChunkMayDeclare) {
    EXPECT_PRED_FORMAT2(
        IsSubstring, "uniform fogFar @default 3",
        fragmentOfScript("shaderMaterial({ fogFar: 3 }, '', '#include <fog_pars_fragment>')"));
}

TEST(Script, ReadsDreiAndFiber) {
    EXPECT_PRED_FORMAT2(IsSubstring, "uniform k @default 3",
                        fragmentOfScript("const M = shaderMaterial({ k: 3 }, glsl`v`, glsl`k`)"));
    const std::string text = fragmentOfScript(R"(import vertex from './shaders/a.vert?raw'
        import fragment from "./shaders/a.frag"
        export function Blob() {
            const uniforms = useMemo(() => ({ k: { value: 0.5 } }), [])
            return <mesh><p>Don't</p>
                <shaderMaterial uniforms={uniforms} fragmentShader={fragment} wireframe
                    vertexShader={vertex} /></mesh>
        })");
    for (const char* line :
         {"#define TONE_MAPPING ACESFilmicToneMapping\n#include \"shaders/a.frag\"",
          "vertex \"shaders/a.vert\"", "draw lines", "uniform k @default 0.5"})
        EXPECT_PRED_FORMAT2(IsSubstring, line, text);
}

TEST(Script, ReadsAPageAndAModuleOfBareStrings) {
    EXPECT_PRED_FORMAT2(IsSubstring, "void main() { /* f */ }", fragmentOfScript(R"(
        <script id="f" type="x-shader/x-fragment">void main() { /* f */ }</script>
        <script>new ShaderMaterial({ fragmentShader: document.getElementById('f').textContent })</script>)"));
    const std::string text = fragmentOfScript(
        "export const v = `void main() { gl_Position = p; }`\nexport const f = `void main() {}`");
    EXPECT_PRED_FORMAT2(IsSubstring, "vertex \"material.vert\"", text);
    EXPECT_PRED_FORMAT2(IsNotSubstring, "host three", text);
}

TEST(Script, IsNotGlslThatSpeaksOfOne) {
    EXPECT_EQ(fileKindOf("", "// { fragmentShader: `void main` }\nvoid main() {}"),
              FileKind::Shader);
    EXPECT_NE(fileKindOf("", "```glsl\nvoid main() {}\n```"), FileKind::Script);
}

TEST(Script, SaysWhyItCannotBeRead) {
    EXPECT_PRED_FORMAT2(
        IsSubstring, "comes from `./f.js`",
        importedScript("import { f } from './f.js'; x({ fragmentShader: f })").error);
    EXPECT_PRED_FORMAT2(IsSubstring, "no fragment shader",
                        importShader("a.js", "let a = 1").value_or(ImportedShader()).error);
    EXPECT_NE(importedScript("const a = b, c = 0; const b = a; x({ fragmentShader: a })").error,
              "");
    std::string doubling = "const s0 = '" + std::string(4000, 'x') + "';";
    for (int i = 1; i < 20; ++i) {
        const std::string last = "${s" + std::to_string(i - 1) + "}";
        doubling.append("const s" + std::to_string(i) + " = `")
            .append(last)
            .append(last)
            .append("`;");
    }
    EXPECT_PRED_FORMAT2(IsSubstring, "limit",
                        importedScript(doubling + "x({ fragmentShader: s19 })").error);
}

TEST(Script, MayBeCutShortAnywhere) {
    const std::string text =
        R"(import a from './a.glsl'; const u = useRef({ k: { value: [1, -2] } })
        f(<shaderMaterial fragmentShader={`k ${a + 1} \n` + [a].join('')} uniforms={u.current} />))";
    for (std::size_t size = 0; size <= text.size(); ++size) {
        const auto imported =
            importShader("a.jsx", text.substr(0, size)).value_or(ImportedShader());
        EXPECT_NE(imported.error.empty(), imported.sources.files.empty()) << size;
    }
}

}  // namespace
}  // namespace fragscope
