// The passes as one JavaScript module for three.js.

#include <algorithm>

#include "authoring/export_parts.h"
#include "authoring/host_export.h"
#include "authoring/three_mesh.h"
#include "authoring/three_script.h"
#include "authoring/three_uniforms.h"
#include "program/literal_text.h"
#include "program/pass.h"

namespace fragscope {
namespace {

constexpr std::string_view kThreeQuad =
    R"js(  const material = createMaterial({ ...stages.Image, uniforms });
  material.transparent = true;
  const mesh = createQuad(material).add(createBackground(background));
)js";

constexpr std::string_view kThreeViewport = R"js(
  const viewport = new THREE.Vector4();
  let last;
)js";

constexpr std::string_view kThreeBeforeRender =
    R"js(  mesh.onBeforeRender = (renderer, _scene, camera) => {
    const now = performance.now() / 1000;
    const seconds = now - (last ?? now);
    last = now;
    renderer.getCurrentViewport(viewport);
    const size = [viewport.z, viewport.w];
)js";

std::string templateLiteral(std::string_view text) {
    text = text.substr(0, text.find_last_not_of(" \n") + 1);
    std::string literal = "/* glsl */ `\n";
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\\' || text[at] == '`' || text.substr(at).starts_with("${"))
            literal += '\\';
        literal += text[at];
    }
    return literal + "\n`";
}

std::string feedFunction(const std::vector<std::string>& feeds, const std::string& indent) {
    std::string text = "(" + std::string(kThreeFeedParameters) + ") => {\n";
    for (const std::string& feed : feeds)
        text.append(indent).append("  ").append(feed).append("\n");
    return text + indent + "}";
}

/// A stored state may have numbered its frame in some other way than by the time.
int framesAheadOf(const ExportedPass& pass, double time) {
    const auto& uniforms = pass.shader->uniforms;
    const auto frame = std::ranges::find(uniforms, HostInput::Frame, &Uniform::host);
    if (frame == uniforms.end()) return 0;
    const double ahead =
        numberOf(frame->type.base, pass.feed.uniformWords[frame->offset]) - frameAt(time).number;
    return ahead >= INT32_MIN && ahead <= INT32_MAX ? static_cast<int>(ahead) : 0;
}

class ThreeModuleWriter {
public:
    ThreeModuleWriter(std::span<const ExportedPass> passes, std::span<const Export> codes,
                      const std::map<std::string, std::string>& files, double time)
        : passes_(passes), codes_(codes), time_(time), writer_(files) {
        remembers_ =
            passes.size() > 1 || std::ranges::any_of(passes[0].feed.samplers, &SamplerFeed::live);
        for (std::size_t i = 0; i < passes.size(); ++i) {
            inputs_.push_back(writer_.write(passes[i], codes[i],
                                            remembers_ ? 0 : framesAheadOf(passes[i], time)));
        }
        shared_ = inputs_.back().uniforms;
    }

    [[nodiscard]] bool remembers() const { return remembers_; }

    std::string write() {
        // First, since the buffers add to the shared uniforms.
        const std::string clock = remembers_ ? framesCode() : clockCode();
        std::string text = std::string(kThreeUsage) + stagesCode() + helpersCode();
        text += "// Set mesh.userData.time to hold the clock at some second.\n";
        if (remembers_)
            text += "// mesh.userData.restart() goes back to frame 0, with empty buffers.\n";
        if (drawsModel())
            text +=
                "// It has a camera of its own. Set mesh.userData.camera to null to use the "
                "scene's.\n";
        text += "export function createShaderMesh() {\n";
        for (std::size_t i = 0; i < writer_.textures().size(); ++i)
            text += "  const texture" + std::to_string(i) + " = " + writer_.textures()[i] + ";\n";
        text += "  const uniforms = {\n";
        for (const ThreeUniform& uniform : shared_)
            text += "    " + uniform.name + ": { value: " + uniform.value + " },\n";
        text += "  };\n  const feed = " + feedFunction(inputs_.back().feeds, "  ") + ";\n";
        text += clock + "  };\n  return mesh;\n}\n";
        for (std::size_t i = 0; i < writer_.data().size(); ++i)
            text += "\nconst data" + std::to_string(i) + " = '" + writer_.data()[i] + "';\n";
        return text;
    }

private:
    [[nodiscard]] bool drawsModel() const { return needsRealDraw(*passes_.back().shader); }

    std::string meshCode() {
        return (drawsModel() ? threeMeshCode(passes_.back(), codes_.back(), writer_)
                             : std::string(kThreeQuad)) +
               std::string(kThreeViewport);
    }

    /// `inputs` are the members of what Image's `feed` takes, but for the matrices.
    [[nodiscard]] std::string feedCall(const std::string& inputs) const {
        return "    feed(uniforms, { " + inputs +
               (drawsModel() ? ", matrixOf: matricesOf(mesh, model, camera, size) });\n"
                             : " });\n");
    }

    [[nodiscard]] std::string keyboardSamplings() const {
        return writer_.samplingsOf(std::string(kKeyboardImage));
    }

    [[nodiscard]] std::string stagesCode() const {
        std::string text = "const stages = {\n";
        for (std::size_t i = 0; i < passes_.size(); ++i) {
            text += "  '" + passes_[i].feed.name + "': {\n";
            text += "    vertexShader: " + templateLiteral(codes_[i].vertex) + ",\n";
            text += "    fragmentShader: " + templateLiteral(codes_[i].fragment) + ",\n  },\n";
        }
        const auto& [red, green, blue] = passes_.back().shader->background;
        return text + "};\n\nconst background = [" + scriptNumber(red) + ", " +
               scriptNumber(green) + ", " + scriptNumber(blue) + "];\n\n";
    }

    [[nodiscard]] std::string helpersCode() const {
        const bool hasKeyboard = !keyboardSamplings().empty();
        const auto isCube = [](const std::string& texture) {
            return texture.find("cubeOf(") != std::string::npos;
        };
        std::string text(kThreeDrawing);
        if (hasKeyboard || drawsModel() || !writer_.textures().empty()) text += kThreeTextures;
        if (drawsModel()) text += kThreeModel;
        if (std::ranges::any_of(writer_.textures(), isCube)) text += kThreeCube;
        if (hasKeyboard) text += kThreeKeyboard;
        if (remembers_) text += kThreeFrames;
        return text;
    }

    /// Passes share uniforms by name, so that a page sets each in one place.
    std::string uniformOfBuffer(const ThreeUniform& uniform) {
        const auto twin = std::ranges::find(shared_, uniform.name, &ThreeUniform::name);
        const bool isNew = twin == shared_.end();
        if (!uniform.shareable || (!isNew && (!twin->shareable || twin->value != uniform.value)))
            return "{ value: " + uniform.value + " }";
        if (isNew) shared_.push_back(uniform);
        return "uniforms." + uniform.name;
    }

    std::string bufferCode(const ExportedPass& pass, const ThreeInputs& inputs) {
        const PassFeed& feed = pass.feed;
        std::string text = "    {\n      name: '" + feed.name + "',\n";
        const auto add = [&](const std::string& member) { text += "      " + member + ",\n"; };
        add("...stages['" + feed.name + "']");
        if (feed.name == kCubePass) add("cube: true");
        if (feed.size)
            add("size: [" + std::to_string((*feed.size)[0]) + ", " +
                std::to_string((*feed.size)[1]) + "]");
        if (feed.scale != 1) add("scale: " + printNumber("%.*g", 15, feed.scale));
        if (isMacroPass(feed.name) && pass.shader->leavesPixels()) add("erases: true");
        const std::string samplings = writer_.samplingsOf(feed.name);
        add("samplings: " + (samplings.empty()
                                 ? "[[THREE.NearestFilter, [THREE.ClampToEdgeWrapping]]]"
                                 : samplings));
        text += "      uniforms: {\n";
        for (const ThreeUniform& uniform : inputs.uniforms)
            add("  " + uniform.name + ": " + uniformOfBuffer(uniform));
        add("}");
        add("feed: " + feedFunction(inputs.feeds, "      "));
        return text + "    },\n";
    }

    std::string framesCode() {
        std::string text = "  const passes = [\n";
        for (std::size_t i = 0; i + 1 < passes_.size(); ++i)
            text += bufferCode(passes_[i], inputs_[i]);
        text += "  ];\n  const frames = createFrames(passes";
        if (!keyboardSamplings().empty()) text += ", createKeyboard(" + keyboardSamplings() + ")";
        text.append(");\n").append(meshCode());
        text += "  mesh.userData.restart = frames.restart;\n";
        text += "  material.addEventListener('dispose', frames.dispose);\n";
        return text.append(kThreeBeforeRender) +
               feedCall(
                   "...frames.advance(renderer, size, mesh.userData.time ?? undefined, seconds)");
    }

    std::string clockCode() {
        return meshCode() + "  let time = " + printNumber("%.*g", 15, time_) + ";\n" +
               std::string(kThreeBeforeRender) +
               "    time = mesh.userData.time ?? time + seconds;\n" +
               feedCall("size, frame: frameAt(time), time, date: new Date()");
    }

    std::span<const ExportedPass> passes_;
    std::span<const Export> codes_;
    double time_;
    ThreeUniformWriter writer_;
    bool remembers_ = false;
    std::vector<ThreeInputs> inputs_;
    std::vector<ThreeUniform> shared_;  // The mesh's own: Image's, and those that buffers share.
};

void addUniformCautions(const Export& code, std::vector<std::string>& cautions) {
    const auto say = [&](const std::string& text) {
        if (std::ranges::count(cautions, text) == 0) cautions.push_back(text);
    };
    for (const auto& [name, uniform] : code.bindings) {
        if (sourceOf(uniform->host) == HostInput::Mouse || uniform->host == HostInput::MouseDrag)
            say("`" + name + "` keeps its present value until your page sets it.");
        if (uniform->type.base == Base::Sampler && uniform->type.sampler.shadow)
            say("Set `" + name + "` to a depth texture of your own.");
        if (name != uniform->name && uniform->host != HostInput::CubeFace &&
            !isOfCamera(uniform->host))
            say("`" + uniform->name + "` is called `" + name + "` there.");
    }
}

}  // namespace

HostExport exportThreeModule(std::span<const ExportedPass> passes,
                             const std::map<std::string, std::string>& files, double time) {
    HostExport whole;
    std::vector<Export> codes;
    for (const ExportedPass& pass : passes) {
        Export& code = codes.emplace_back(exportForWebGl(*pass.shader, pass.inputs()));
        if (code.refusal.empty()) code.refusal = refusalOfThreeMesh(pass, code);
        if (code.refusal.empty()) code.refusal = refusalOfBuffers(pass);
        if (&pass != &passes.back() && needsRealDraw(*pass.shader))
            code.refusal = "a buffer draws a mesh, which only Image can in an export";
        if (!code.refusal.empty()) return {refusalInPass(code, pass, passes)};
        whole.stages.push_back({code.header + code.vertex, code.header + code.fragment});
        addUniformCautions(code, whole.cautions);
    }
    ThreeModuleWriter writer(passes, codes, files, time);
    whole.text = writer.write();
    if (writer.remembers()) {
        whole.cautions.emplace_back(
            "It starts from frame 0, and again when the canvas is resized. The recorded input is "
            "left out.");
    }
    addSizeCaution(*passes.back().shader, whole.cautions);
    return whole;
}

}  // namespace fragscope
