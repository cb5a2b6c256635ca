#include "hosts/hosts.h"

#include <algorithm>
#include <array>

#include "hosts/supply.h"

namespace fragscope {
namespace {

/// Null unless there is one of this name that a value of this type can hold.
const HostUniform* fittingRow(std::span<const HostUniform> rows, std::string_view name,
                              const Type& type) {
    const auto row = std::ranges::find(rows, name, &HostUniform::name);
    if (row == rows.end()) return nullptr;
    const bool fits = (type.base == Base::Float || type.base == row->base) &&
                      type.isArray() == (row->arraySize != 0) &&
                      (type.columns > 1) == (row->columns > 1) &&
                      (type.rows > 1) == (row->rows > 1);
    return fits ? &*row : nullptr;
}

}  // namespace

std::span<const ShaderHost* const> familiarHosts() {
    static constexpr std::array kHosts{&kGlslCanvas, &kShadertoy, &kThree};
    return kHosts;
}

bool testsHostMacros(std::string_view text) {
    return std::ranges::any_of(
        std::array{"GLSLVIEWER", "MODEL_VERTEX_", "POSTPROCESSING", "PLATFORM_WEBGL"},
        [&](const char* macro) { return text.find(macro) != std::string_view::npos; });
}

bool awaitsHost(std::string_view unfed) {
    return std::ranges::count(std::array{"r", "backbuffer", "texelSize", "canvasSize", "u_camera"},
                              unfed) > 0;
}

inline namespace deferred {

std::span<const ShaderHost* const> allHosts() {
    // A host that goes by common names comes after those that have names of their own.
    static constexpr std::array kHosts{&kShadertoy, &kGodot3,     &kGodot, &kGlslViewer, &kP5,
                                       &kTwigl,     &kGlslCanvas, &kThree, &kDesktopGl};
    return kHosts;
}

}  // namespace deferred

Feeding feedingOf(std::string_view name, const Type& type, const HostSupply* supply) {
    const HostUniform* row = supply ? fittingRow(supply->uniforms, name, type) : nullptr;
    for (const ShaderHost* host : familiarHosts()) {
        if (!row) row = fittingRow(host->uniforms, name, type);
    }
    if (!row) return {};
    Feeding feeding{.input = row->input, .yields = row->yields};
    if (row->input == HostInput::Mouse && type.rows == 4) feeding.input = HostInput::MouseDrag;
    if (row->input == HostInput::ChannelResolution)
        feeding.measured.assign(kShadertoy.channels.begin(), kShadertoy.channels.end());
    return feeding;
}

const HostUniform* findHostUniform(std::string_view name) {
    for (const ShaderHost* host : familiarHosts()) {
        const auto row = std::ranges::find(host->uniforms, name, &HostUniform::name);
        if (row != host->uniforms.end()) return &*row;
    }
    return nullptr;
}

const HostUniform* uniformFor(const ShaderHost& host, HostInput input) {
    // A drag starts with the mouse's place, so it can stand in for that.
    const auto row = std::ranges::find_if(host.uniforms, [&](const HostUniform& each) {
        return each.input == input ||
               (input == HostInput::Mouse && each.input == HostInput::MouseDrag);
    });
    return row == host.uniforms.end() ? nullptr : &*row;
}

std::string declarationOf(const HostUniform& uniform) {
    return "uniform " + Type::of(uniform.base, uniform.rows, uniform.columns).name() + " " +
           std::string(uniform.name) +
           (uniform.arraySize != 0 ? "[" + std::to_string(uniform.arraySize) + "];" : ";");
}

std::string_view samplerMeasuredBy(std::string_view name) {
    for (const ShaderHost* host : familiarHosts()) {
        if (!host->sizeEnding.empty() && name.ends_with(host->sizeEnding)) {
            return name.substr(0, name.size() - host->sizeEnding.size());
        }
    }
    return {};
}

std::optional<std::size_t> channelNumber(std::string_view sampler) {
    for (const ShaderHost* host : familiarHosts()) {
        const auto found = std::ranges::find(host->channels, sampler);
        if (found != host->channels.end()) return found - host->channels.begin();
    }
    return std::nullopt;
}

bool isEntryName(std::string_view function) {
    return function == "main" || std::ranges::any_of(familiarHosts(), [&](const ShaderHost* host) {
               return (host->wrapper && host->wrapper->entry == function) ||
                      (host->forCube && host->forCube->wrapper->entry == function);
           });
}

}  // namespace fragscope
