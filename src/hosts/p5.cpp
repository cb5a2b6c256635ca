// p5.js: a pair for `createShader`, and a fragment shader for `createFilterShader`. Its images and
// the texture coordinates of its shapes start at the top left.

#include <algorithm>
#include <array>

#include "hosts/clues.h"
#include "hosts/fitted_vertex.h"
#include "hosts/hosts.h"
#include "hosts/supply.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr auto kP5Uniforms = std::to_array<HostUniform>({
    cameraMatrix("uModelMatrix", HostInput::ModelMatrix),
    cameraMatrix("uViewMatrix", HostInput::ViewMatrix),
    cameraMatrix("uProjectionMatrix", HostInput::ProjectionMatrix),
    cameraMatrix("uModelViewMatrix", HostInput::ModelViewMatrix),
    cameraMatrix("uModelViewProjectionMatrix", HostInput::ModelViewProjectionMatrix),
    cameraMatrix("uNormalMatrix", HostInput::NormalMatrix, 3),
    yielding("canvasSize", HostInput::Resolution, 2),
    yielding("texelSize", HostInput::PixelSize, 2),
});

/// Many declare the matrices and leave them unused.
bool usesP5Matrices(const StageClues& vertex) {
    return vertex.count("uProjectionMatrix") > 1 || vertex.count("uModelViewProjectionMatrix") > 1;
}

/// The corners of `rect()` go from 0 to 1, so a stage that fills the canvas doubles them.
bool doublesPosition(const StageClues& vertex) {
    return !usesP5Matrices(vertex) && std::ranges::any_of(vertex.words(), [](const ClueWord& word) {
        return word.text == "2." || word.text == "2.0";
    });
}

/// `uv.y = 1.0 - uv.y`, by which half of such a pair turns its image the right way up.
bool turnsOver(const StageClues& fragment) {
    const std::span<const ClueWord> words = fragment.words();
    for (std::size_t i = 1; i + 3 < words.size(); ++i) {
        const std::string_view target = words[i - 1].text;
        const std::string_view source = words[i + 3].text;
        const bool takesFromOne =
            (words[i + 1].text == "1.0" || words[i + 1].text == "1.") && words[i + 2].text == "-";
        if (takesFromOne && (source == "vTexCoord" || (words[i].text == "=" && target == "y") ||
                             (target == "uv" && source == "uv"))) {
            return true;
        }
    }
    return false;
}

Likeness likenessToP5(const HostClues& clues) {
    const StageClues& fragment = clues.fragment;
    const StageClues& vertex = clues.vertex;
    const std::string& version = fragment.version();
    if (!version.empty() && version != "100" && version != "300 es") return Likeness::None;
    const bool isPair =
        vertex.hasPhrase({"vec3", "aPosition"}) &&
        (usesP5Matrices(vertex) || doublesPosition(vertex) || vertex.mentions({"aTexCoord"}));
    const auto has = [&](Names names) { return fragment.declaresGlobally(names) ? 1 : 0; };
    const bool isFilter = !vertex.exists() &&
                          has({"vTexCoord"}) + has({"tex0"}) + has({"canvasSize", "texelSize"}) > 1;
    return isPair || isFilter ? Likeness::Certain : Likeness::None;
}

void supplyP5Filter(const HostClues& clues, HostSupply& supply) {
    const StageClues& fragment = clues.fragment;
    const bool isHalfOfPair =
        turnsOver(fragment) && !fragment.declaresGlobally({"canvasSize", "texelSize"});
    if (!clues.asksForMesh && fragment.declaresGlobally({"vTexCoord"})) {
        supply.vertexStage =
            quadVertexStage("out vec2 vTexCoord;\n",
                            isHalfOfPair ? "    vTexCoord = corner;\n"
                                         : "    vTexCoord = vec2(corner.x, 1.0 - corner.y);\n");
    }
    if (isHalfOfPair) {
        supply.summary =
            "images that start at the top; the usual stage for rect() stands in for its vertex "
            "shader";
        return;
    }
    supply.annotations["tex0"] = standInImage("street", "the canvas", {"linear", "clamp"});
    supply.summary = "a filter's tex0, canvasSize and texelSize, and vTexCoord from the top left";
}

void supplyAsP5(const HostClues& clues, HostSupply& supply) {
    supply.amendsWhatRuns = true;
    supply.topRowFirst = true;
    supply.otherImages = standInImage("street", "the sketch's image", {"linear", "clamp"});
    if (!clues.vertex.exists()) {
        supplyP5Filter(clues, supply);
    } else if (doublesPosition(clues.vertex)) {
        supply.mesh = "rect";
        supply.summary = "the corners of rect(), and images that start at the top";
    } else {
        supply.summary =
            "the matrices and attributes, and images that start at the top; the mesh's y runs up, "
            "where a sketch's runs down";
    }
    supply.turnsTexCoords = usesP5Matrices(clues.vertex) || !clues.vertex.exists();
    supplyStandIns(clues, {{"uMaterialColor", {1, 1, 1, 1}}, {"uTint", {255, 255, 255, 255}}},
                   supply);
}

}  // namespace
}  // namespace deferred

constexpr ShaderHost kP5{
    .name = "p5.js",
    .key = "p5",
    .uniforms = kP5Uniforms,
    .recognise = likenessToP5,
    .supply = supplyAsP5,
};

}  // namespace fragscope
