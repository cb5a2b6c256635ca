#pragma once

#include <array>
#include <string>
#include <string_view>

#include "program/shader.h"

namespace fragscope {

/// A name that the host feeds, and its usual type.
struct HostUniform {
    std::string_view name;
    HostInput input = HostInput::None;
    Base base = Base::Float;
    std::uint8_t rows = 1;
    std::uint8_t arraySize = 0;

    [[nodiscard]] bool isShadertoy() const { return name[0] == 'i'; }
    [[nodiscard]] bool isCalled(std::string_view written) const {
        return name == written.substr(!isShadertoy() && written.starts_with("u_") ? 2 : 0);
    }
    [[nodiscard]] std::string declaration(std::string_view written) const {
        return "uniform " + Type::of(base, rows).name() + " " + std::string(written) +
               (arraySize != 0 ? "[" + std::to_string(arraySize) + "];" : ";");
    }
};

inline constexpr auto kHostUniforms = std::to_array<HostUniform>({
    {"resolution", HostInput::Resolution, Base::Float, 2},
    {"time", HostInput::Time},
    {"mouse", HostInput::Mouse, Base::Float, 2},
    {"iResolution", HostInput::Resolution, Base::Float, 3},
    {"iTime", HostInput::Time},
    {"iTimeDelta", HostInput::TimeDelta},
    {"iFrame", HostInput::Frame, Base::Int},
    {"iFrameRate", HostInput::FrameRate},
    {"iMouse", HostInput::ShadertoyMouse, Base::Float, 4},
    {"iDate", HostInput::Date, Base::Float, 4},
    {"iSampleRate", HostInput::SampleRate},
    {"iChannelTime", HostInput::ChannelTime, Base::Float, 1, 4},
    {"iChannelResolution", HostInput::ChannelResolution, Base::Float, 3, 4},
});

}  // namespace fragscope
