#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "program/type.h"

namespace fragscope {

/// Where a draggable point lives.
enum class HandleSpace : std::uint8_t {
    Pixel,     // `@handle pixel`: as gl_FragCoord.
    Uv,        // `@handle uv`: 0 to 1 across the picture, both ways.
    Clip,      // `@handle clip`: -1 to 1 across the picture, both ways.
    Centered,  // `@handle centered`: (2 × pixel - resolution) / resolution.y.
    /// `@handle view`: centered / view.z + view.xy, where `view` is the `@view` uniform.
    View,
};

inline constexpr std::array<std::string_view, 5> kHandleSpaceNames{"pixel", "uv", "clip",
                                                                   "centered", "view"};

/// A texture's options, in the order of Filter and of Wrap.
inline constexpr std::array<std::string_view, 3> kFilterNames{"nearest", "linear", "mipmap"};
inline constexpr std::array<std::string_view, 3> kWrapNames{"repeat", "clamp", "mirror"};
/// For `Texture::vflip` off and on.
inline constexpr std::array<std::string_view, 2> kFlipNames{"noflip", "vflip"};
/// The first four of TexelFormat. A sampler's type asks for the others.
inline constexpr std::array<std::string_view, 4> kFormatNames{"byte", "srgb", "half", "float"};
/// For `Sampling::redOnly` off and on.
inline constexpr std::array<std::string_view, 2> kChannelNames{"rgba", "red"};
/// After a wrap's name, one of these keeps it to one axis.
inline constexpr std::array<std::string_view, 3> kAxisSuffixes{"-u", "-v", "-w"};

struct TextureOption {
    enum class Kind : std::uint8_t { Filter, Wrap, Flip, Format, Channels };

    Kind kind = Kind::Filter;
    std::size_t value = 0;  // In the names of that kind.
    std::optional<std::size_t> axis{};
};

[[nodiscard]] std::optional<TextureOption> findTextureOption(std::string_view word);

/// What the comment beside a uniform says about it.
struct Annotation {
    struct Range {
        double low = 0;
        double high = 1;
        double step = 0;  // Zero leaves it to the control.
    };

    /// `@animate RATE [loop|bounce] [while NAME]`, on a float with a range.
    struct Animation {
        double rate = 0;
        std::string rateUniform;  // A float, if RATE is a name.
        bool bounce = false;
        std::string whileUniform;  // A bool.
    };

    std::string description;
    std::string label;                  // `@label "Shape A"`
    std::vector<double> defaults;       // `@default`: one number for each scalar, or none.
    std::optional<Range> range;         // `@range LOW HIGH [STEP]`
    bool toggle = false;                // `@toggle`, on a whole number that stands for a bool.
    bool color = false;                 // `@color`, on a vec3 or a vec4.
    std::optional<HandleSpace> handle;  // `@handle SPACE ["Label"]`, on a vec2.
    std::string handleLabel;
    std::vector<std::string> choices;  // `@choices a b "c d"`, standing for 0, 1, 2.
    /// `@view`, on a vec3: the centre's x and y, and the zoom. It starts at (0, 0, 1).
    bool view = false;
    bool orbit = false;  // `@orbit`, on a vec3: yaw, pitch and distance.
    /// `@keys K…`: one for each choice, one for a bool, or two for a range. Each is `A` to `Z`,
    /// a digit, `Space`, `Left`, `Right`, `Up` or `Down`, perhaps after `Shift+`.
    std::vector<std::string> keys;
    std::optional<Animation> animation;
    /// `@texture NAME [OPTION]…`, on a sampler. The name is a built-in image's, or that of a file
    /// beside the shader.
    std::string texture;
    std::vector<std::string> textureOptions;
    bool standsIn = false;  // A pragma or a host says what the image or the value `replaces`.
    std::string replaces;   // If a host does.
    /// The host has an image's top row at v = 0, so that is where it goes unless an option says.
    bool topRowFirst = false;

    /// Whether the scalars of the uniform, which has that type, are each on or off.
    [[nodiscard]] bool isSwitch(const Type& type) const {
        return toggle || type.base == Base::Bool;
    }
};

}  // namespace fragscope
