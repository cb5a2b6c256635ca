// A program of the author's own on desktop OpenGL. It supplies no text, but most use the names of
// the tutorials that they grew from.

#include <algorithm>
#include <array>

#include "hosts/clues.h"
#include "hosts/hosts.h"
#include "hosts/supply.h"
#include "hosts/usual_names.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// `addUsualCameraNames` knows many more spellings.
constexpr auto kDesktopUniforms = [] {
    using enum HostInput;
    return std::to_array<HostUniform>({
        cameraMatrix("model", ModelMatrix),
        cameraMatrix("view", ViewMatrix),
        cameraMatrix("projection", ProjectionMatrix),
        cameraMatrix("proj", ProjectionMatrix),
        cameraMatrix("modelView", ModelViewMatrix),
        cameraMatrix("viewProjection", ViewProjectionMatrix),
        cameraMatrix("M", ModelMatrix),
        cameraMatrix("V", ViewMatrix),
        cameraMatrix("P", ProjectionMatrix),
        cameraMatrix("MV", ModelViewMatrix),
        cameraMatrix("VP", ViewProjectionMatrix),
        cameraMatrix("MVP", ModelViewProjectionMatrix),
        cameraMatrix("mvp", ModelViewProjectionMatrix),
        cameraMatrix("gl_ModelViewMatrix", ModelViewMatrix),
        cameraMatrix("gl_ProjectionMatrix", ProjectionMatrix),
        cameraMatrix("gl_ModelViewProjectionMatrix", ModelViewProjectionMatrix),
        cameraMatrix("gl_NormalMatrix", NormalMatrix, 3),
        {.name = "viewPos", .input = CameraPosition, .rows = 3, .yields = true},
    });
}();

bool isDesktopVersion(const std::string& version) {
    return !version.empty() && version != "100" && version != "300" && !version.ends_with(" es");
}

bool usesFixedPipeline(const StageClues& stage) {
    return stage.lacks({"gl_TexCoord", "gl_Color", "gl_Vertex", "gl_Normal", "gl_MultiTexCoord0",
                        "gl_FrontColor", "gl_ModelViewMatrix", "gl_ModelViewProjectionMatrix",
                        "gl_LightSource", "gl_FrontMaterial", "gl_Fog", "ftransform"});
}

bool hasModernInterface(const StageClues& stage) {
    return stage.mentionsGlobally({"in", "out"}) || stage.hasPhrase({"layout", "("});
}

bool hasFloatSuffix(const StageClues& stage) {
    return std::ranges::any_of(stage.words(), [](const ClueWord& word) {
        return !word.isName && word.text.ends_with('f') && word.text.find('.') != word.text.npos;
    });
}

/// With no `#version`, it takes something that ES 1.00 cannot have at all. An int in place of a
/// float is not enough, since that is every learner's slip, and nor is anything beside a
/// `precision` line, which says that the author means GLSL ES.
Likeness likenessToDesktopGl(const HostClues& clues) {
    const StageClues& fragment = clues.fragment;
    if (!fragment.version().empty())
        return isDesktopVersion(fragment.version()) ? Likeness::Certain : Likeness::None;
    if (clues.runsAsWritten) return Likeness::None;
    const bool isDesktop = usesFixedPipeline(fragment) || usesFixedPipeline(clues.vertex) ||
                           (!fragment.mentions({"precision"}) &&
                            (hasModernInterface(fragment) || hasFloatSuffix(fragment) ||
                             isDesktopVersion(clues.vertex.version())));
    return isDesktop ? Likeness::Certain : Likeness::None;
}

/// OpenGL does so between the stages.
void clampFrontColor(const StageClues& vertex, StageSupply& supply) {
    const std::span<const ClueWord> words = vertex.words();
    auto word = std::ranges::find(words, "main", &ClueWord::text);
    for (int depth = 0; word != words.end(); ++word) {
        depth += word->text == "{" ? 1 : word->text == "}" ? -1 : 0;
        if (word->text != "}" || depth > 0) continue;
        return supply.edits.push_back(
            {word->begin, word->begin, "gl_FrontColor = clamp(gl_FrontColor, 0.0, 1.0);"});
    }
}

void chooseVersion(const StageClues& stage, bool isModern, StageSupply& supply) {
    if (!stage.version().empty()) return;
    supply.dialect = Dialect::Desktop;
    supply.rules = isModern ? desktopRules(330, true) : kUnversionedDesktop;
    supply.rules.reach = kUnversionedDesktop.reach;
}

void supplyAsDesktopGl(const HostClues& clues, HostSupply& supply) {
    const bool isModern = hasModernInterface(clues.fragment) || hasModernInterface(clues.vertex);
    chooseVersion(clues.fragment, isModern, supply.fragment);
    chooseVersion(clues.vertex, isModern, supply.vertex);
    if (clues.vertex.mentions({"gl_FrontColor"})) clampFrontColor(clues.vertex, supply.vertex);
    supply.drawsMeshes = takesNormal(clues.fragment);

    const std::string fed = addUsualCameraNames(clues, supply);
    const bool hasMesh = clues.vertex.exists() || clues.asksForMesh || supply.drawsMeshes;
    if (supply.fragment.dialect) supply.summary = isModern ? "'#version 330'" : "'#version 120'";
    if (hasMesh && !fed.empty())
        supply.summary += (supply.summary.empty() ? "" : ", and ") + fed + " from the camera";
}

}  // namespace
}  // namespace deferred

constexpr ShaderHost kDesktopGl{
    .name = "desktop OpenGL",
    .key = "desktop",
    .uniforms = kDesktopUniforms,
    .recognise = likenessToDesktopGl,
    .supply = supplyAsDesktopGl,
};

}  // namespace fragscope
