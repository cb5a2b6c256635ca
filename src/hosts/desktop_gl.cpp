// A program of the author's own on desktop OpenGL. It supplies no text, but most use the names of
// the tutorials that they grew from.

#include <algorithm>
#include <array>
#include <cctype>

#include "hosts/clues.h"
#include "hosts/hosts.h"
#include "hosts/supply.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr HostUniform eyePosition(std::string_view name) {
    return {.name = name, .input = HostInput::CameraPosition, .rows = 3, .yields = true};
}

/// Desktop code may also spell these in the many ways that `cameraInputNamed` takes.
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
        eyePosition("viewPos"),
    });
}();

constexpr auto kCameraStems = [] {
    using enum HostInput;
    return std::to_array<std::pair<std::string_view, HostInput>>({
        {"m", ModelMatrix},
        {"model", ModelMatrix},
        {"world", ModelMatrix},
        {"modeltoworld", ModelMatrix},
        {"transform", ModelMatrix},
        {"transformation", ModelMatrix},
        {"v", ViewMatrix},
        {"view", ViewMatrix},
        {"worldtocamera", ViewMatrix},
        {"worldtoview", ViewMatrix},
        {"p", ProjectionMatrix},
        {"proj", ProjectionMatrix},
        {"projection", ProjectionMatrix},
        {"perspective", ProjectionMatrix},
        {"cameratoclip", ProjectionMatrix},
        {"mv", ModelViewMatrix},
        {"modelview", ModelViewMatrix},
        {"worldview", ModelViewMatrix},
        {"modeltocamera", ModelViewMatrix},
        {"vp", ViewProjectionMatrix},
        {"pv", ViewProjectionMatrix},
        {"viewproj", ViewProjectionMatrix},
        {"viewprojection", ViewProjectionMatrix},
        {"projview", ViewProjectionMatrix},
        {"projectionview", ViewProjectionMatrix},
        {"mvp", ModelViewProjectionMatrix},
        {"pvm", ModelViewProjectionMatrix},
        {"wvp", ModelViewProjectionMatrix},
        {"modelviewproj", ModelViewProjectionMatrix},
        {"modelviewprojection", ModelViewProjectionMatrix},
        {"worldviewproj", ModelViewProjectionMatrix},
        {"worldviewprojection", ModelViewProjectionMatrix},
        {"n", NormalMatrix},
        {"normal", NormalMatrix},
        {"viewpos", CameraPosition},
        {"campos", CameraPosition},
        {"camerapos", CameraPosition},
        {"cameraposition", CameraPosition},
        {"eyepos", CameraPosition},
        {"eyeposition", CameraPosition},
        {"eyeworldpos", CameraPosition},
    });
}();

std::string inSmallLetters(std::string_view name) {
    std::string plain;
    for (const unsigned char letter : name) {
        if (letter != '_') plain += static_cast<char>(std::tolower(letter));
    }
    return plain;
}

/// Of `uMVP`, `u_model`, `ProjectionMatrix`, `matView` and so on.
HostInput cameraInputNamed(std::string_view name) {
    const std::string plain = inSmallLetters(name);
    for (const std::string_view prefix :
         {"", "u", "g", "m", "in", "mat", "umat", "matrix", "p3d"}) {
        for (const std::string_view ending : {"", "matrix", "mat", "mtx"}) {
            if (plain.size() <= prefix.size() + ending.size() || !plain.starts_with(prefix) ||
                !plain.ends_with(ending)) {
                continue;
            }
            const std::string_view stem = std::string_view(plain).substr(
                prefix.size(), plain.size() - prefix.size() - ending.size());
            const auto found =
                std::ranges::find(kCameraStems, stem, &decltype(kCameraStems)::value_type::first);
            if (found != kCameraStems.end()) return found->second;
        }
    }
    return HostInput::None;
}

/// Calls `visit(storage, type, name)` for each variable that is declared as `uniform`, `in` or
/// `varying`, by itself or in a block.
template <class Visit>
void visitInterface(const StageClues& stage, const Visit& visit) {
    const std::span<const ClueWord> words = stage.words();
    std::string_view storage;
    std::string_view type;
    bool inBlock = false;
    for (std::size_t at = 1; at + 1 < words.size(); ++at) {
        const std::string_view word = words[at].text;
        const std::string_view next = words[at + 1].text;
        const std::string_view last = words[at - 1].text;
        if (last == "uniform" || last == "in" || last == "varying") storage = last;
        if (word == "{" || word == "}") inBlock = word == "{";
        if (word == "}" || word == ")" || (word == ";" && !inBlock)) storage = {};
        if (!words[at].isName || storage.empty() || (next != ";" && next != "," && next != "="))
            continue;
        if (words[at - 1].isName) type = last;
        visit(storage, type, word);
    }
}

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

/// Returns their names, for the note.
std::string addCameraUniforms(const HostClues& clues, HostSupply& supply) {
    std::vector<HostUniform> found;
    for (const StageClues* stage : {&clues.vertex, &clues.fragment}) {
        visitInterface(*stage, [&](auto storage, auto type, std::string_view name) {
            const HostInput input = storage == "uniform" ? cameraInputNamed(name) : HostInput::None;
            const bool isPoint = input == HostInput::CameraPosition;
            if (input == HostInput::None || !type.starts_with(isPoint ? "vec" : "mat")) return;
            const auto [kept, isNew] = supply.names.emplace(name);
            if (isNew) found.push_back(isPoint ? eyePosition(*kept) : cameraMatrix(*kept, input));
        });
    }
    const auto has = [&](HostInput input) {
        return std::ranges::count(found, input, &HostUniform::input) > 0;
    };
    // Code that needs the eye's place lights in the world, and so wants its normals there. The
    // model matrix serves for that, since it neither shears nor stretches.
    const bool lightsInWorld = has(HostInput::CameraPosition) && !has(HostInput::ModelViewMatrix);
    std::string names;
    for (HostUniform& uniform : found) {
        if (lightsInWorld && uniform.input == HostInput::NormalMatrix)
            uniform.input = HostInput::ModelMatrix;
        names.append(names.empty() ? "" : &uniform == &found.back() ? " and " : ", ");
        names.append(uniform.name);
    }
    supply.uniforms.insert(supply.uniforms.begin(), found.begin(), found.end());
    return names;
}

bool takesNormal(const StageClues& fragment) {
    bool takes = false;
    visitInterface(fragment, [&](auto storage, auto type, std::string_view name) {
        takes |= storage != "uniform" && type == "vec3" &&
                 inSmallLetters(name).find("normal") != std::string::npos;
    });
    return takes;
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

    const std::string fed = addCameraUniforms(clues, supply);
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
