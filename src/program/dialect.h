#pragma once

// Which language a stage is written in, and the rules that set it apart from GLSL ES.

#include <cstdint>

namespace fragscope {

/// Desktop GLSL is read as ES 3.00 is, with its version's own words, built-ins and liberties.
enum class Dialect : std::uint8_t { Es100, Es300, Desktop, Wgsl };

/// What a language lets its authors write beyond its dialect of GLSL ES. A host whose language is
/// GLSL only in part can ask for any of them.
enum Liberty : std::uint16_t {
    kIntToFloat = 1U << 0U,  // An int or a uint becomes a float wherever one is needed.
    kIntToUint = 1U << 1U,
    kFloatSuffix = 1U << 2U,          // `1.0f`, even in ES 1.00.
    kUniformInitializers = 1U << 3U,  // `uniform float x = 1.0;` is a `@default`.
    kBraceInitializers = 1U << 4U,
    kComputedConstants = 1U << 5U,  // A `const` may have a value that is known only as it runs.
    kAnyQualifierOrder = 1U << 6U,
    kScalarSwizzles = 1U << 7U,    // `x.xxx`, and `length()` of a vector or a matrix.
    kOwnBuiltins = 1U << 8U,       // A function may have the name of a built-in.
    kNoPrecisionLine = 1U << 9U,   // With none, everything is `highp` and nothing is said.
    kOldSpellings = 1U << 10U,     // `attribute`, `varying`, `gl_FragColor`, `texture2D`…
    kCDirectives = 1U << 11U,      // `##`; and in `#if`, a name that is no macro is 0.
    kAnySamplerIndex = 1U << 12U,  // An index into samplers need not be a constant.
    kReservedWords = 1U << 13U,    // `filter`, `sample`, `input` and the like are names.
};

struct LanguageRules {
    std::uint16_t liberties = 0;
    /// Of desktop GLSL alone: as `#version` has it; and the latest version whose features it may
    /// use without a warning, which an `#extension` raises.
    std::uint16_t version = 0;
    std::uint16_t reach = 0;
    bool compatibility = false;  // It keeps what the core profile removed.
    /// A fragment's position counts from the top left of the frame, and not from the bottom left.
    bool countsFromTop = false;
    /// In clip space, what is seen has a z from 0 to w, and not from -w.
    bool clipsFromZero = false;
    bool zeroesVariables = false;  // So reading one that was never written is no hazard.

    [[nodiscard]] constexpr bool allows(Liberty liberty) const {
        return (liberties & liberty) != 0;
    }
};

/// Conversions decide which overload is called, so each version has just its own. The rest have one
/// clear meaning, and run in any version, with a warning in those that lack them.
[[nodiscard]] constexpr LanguageRules desktopRules(std::uint16_t version,
                                                   bool compatibility = false) {
    std::uint16_t liberties = kFloatSuffix | kUniformInitializers | kBraceInitializers |
                              kComputedConstants | kAnyQualifierOrder | kScalarSwizzles |
                              kOwnBuiltins | kNoPrecisionLine | kOldSpellings | kCDirectives |
                              kAnySamplerIndex;
    if (version >= 120) liberties |= kIntToFloat;
    if (version >= 400) liberties |= kIntToUint;
    return {liberties, version, version, compatibility || version < 140};
}

/// For text that a desktop driver takes with no `#version`. Drivers let such text use far more than
/// the 1.10 that it is meant to be.
inline constexpr LanguageRules kUnversionedDesktop = [] {
    LanguageRules rules = desktopRules(120);
    rules.reach = 460;
    return rules;
}();

inline constexpr LanguageRules kWgslRules{
    .countsFromTop = true, .clipsFromZero = true, .zeroesVariables = true};

}  // namespace fragscope
