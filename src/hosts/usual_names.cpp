#include "hosts/usual_names.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace fragscope {
inline namespace deferred {
namespace {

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
        {"camera", ViewMatrix},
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

}  // namespace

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

void completeCamera(std::vector<HostUniform>& found) {
    using enum HostInput;
    const auto has = [&](HostInput input) {
        return std::ranges::count(found, input, &HostUniform::input) > 0;
    };
    const auto replace = [&](HostInput input, HostInput with) {
        for (HostUniform& each : found) each.input = each.input == input ? with : each.input;
    };
    if (!has(ModelViewMatrix) && !has(ViewProjectionMatrix) && !has(ModelViewProjectionMatrix)) {
        if (!has(ProjectionMatrix)) {
            replace(ViewMatrix, ViewProjectionMatrix);
        } else if (!has(ViewMatrix) && has(ModelMatrix)) {
            replace(ModelMatrix, ModelViewMatrix);
        } else if (!has(ViewMatrix)) {
            replace(ProjectionMatrix, ModelViewProjectionMatrix);
        }
    }
    // Code that needs the eye's place lights in the world, and so wants its normals there. The
    // model matrix serves for that, since it neither shears nor stretches.
    if (has(CameraPosition) && !has(ModelViewMatrix)) replace(NormalMatrix, ModelMatrix);
}

std::string addUsualCameraNames(const HostClues& clues, HostSupply& supply) {
    std::vector<HostUniform> found;
    for (const StageClues* stage : {&clues.vertex, &clues.fragment}) {
        visitInterface(*stage, [&](auto storage, auto type, std::string_view name) {
            const HostInput input = storage == "uniform" ? cameraInputNamed(name) : HostInput::None;
            const bool isPoint = input == HostInput::CameraPosition;
            if (input == HostInput::None || !type.starts_with(isPoint ? "vec" : "mat")) return;
            const auto [kept, isNew] = supply.names.emplace(name);
            if (!isNew) return;
            found.push_back(cameraMatrix(*kept, input));
            if (isPoint) found.back().columns = 1;
        });
    }
    // Otherwise a matrix that is not among these may do a part of the work.
    const StageClues& vertex = clues.vertex;
    if (vertex.exists() &&
        !vertex.mentions({"include", "gl_ModelViewMatrix", "gl_ProjectionMatrix"}))
        completeCamera(found);
    std::string names;
    for (const HostUniform& uniform : found) {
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

}  // namespace deferred
}  // namespace fragscope
