#include "hosts/hosts.h"

#include <algorithm>
#include <array>

namespace fragscope {

std::span<const ShaderHost* const> allHosts() {
    static constexpr std::array kHosts{&kGlslCanvas, &kShadertoy, &kThree};
    return kHosts;
}

Feeding feedingOf(std::string_view name, const Type& type) {
    for (const ShaderHost* host : allHosts()) {
        const auto row = std::ranges::find(host->uniforms, name, &HostUniform::name);
        if (row == host->uniforms.end()) continue;
        const bool isNumber = type.base == Base::Float || type.base == row->base;
        if (!isNumber || type.isArray() != (row->arraySize != 0) ||
            (type.columns > 1) != (row->columns > 1) || (type.rows > 1) != (row->rows > 1)) {
            continue;
        }
        if (row->input == HostInput::Mouse && type.rows == 4) return {HostInput::MouseDrag};
        if (row->input != HostInput::ChannelResolution) return {row->input};
        return {row->input, {host->channels.begin(), host->channels.end()}};
    }
    return {};
}

const HostUniform* findHostUniform(std::string_view name) {
    for (const ShaderHost* host : allHosts()) {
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
    for (const ShaderHost* host : allHosts()) {
        if (!host->sizeEnding.empty() && name.ends_with(host->sizeEnding)) {
            return name.substr(0, name.size() - host->sizeEnding.size());
        }
    }
    return {};
}

std::optional<std::size_t> channelNumber(std::string_view sampler) {
    for (const ShaderHost* host : allHosts()) {
        const auto found = std::ranges::find(host->channels, sampler);
        if (found != host->channels.end()) return found - host->channels.begin();
    }
    return std::nullopt;
}

bool isEntryName(std::string_view function) {
    return function == "main" || std::ranges::any_of(allHosts(), [&](const ShaderHost* host) {
               return (host->wrapper && host->wrapper->entry == function) ||
                      (host->forCube && host->forCube->wrapper->entry == function);
           });
}

}  // namespace fragscope
