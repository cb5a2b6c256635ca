#include "glsl/desktop_versions.h"

#include <algorithm>
#include <array>

namespace fragscope {
inline namespace deferred {
namespace {

constexpr auto kDesktopVersions =
    std::to_array<std::uint16_t>({110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460});

struct DesktopExtension {
    const char* name;
    std::uint16_t joined;  // The version that took it in. Zero if no warning depends on it.
};

constexpr auto kDesktopExtensions = std::to_array<DesktopExtension>({
    {"GL_ARB_compatibility", 0},
    {"GL_ARB_conservative_depth", 0},
    {"GL_ARB_derivative_control", 450},
    {"GL_ARB_draw_buffers", 0},
    {"GL_ARB_draw_instanced", 140},
    {"GL_ARB_enhanced_layouts", 440},
    {"GL_ARB_explicit_attrib_location", 330},
    {"GL_ARB_explicit_uniform_location", 430},
    {"GL_ARB_gpu_shader5", 400},
    {"GL_ARB_separate_shader_objects", 410},
    {"GL_ARB_shader_bit_encoding", 330},
    {"GL_ARB_shader_texture_lod", 0},
    {"GL_ARB_shading_language_420pack", 420},
    {"GL_ARB_shading_language_include", 0},
    {"GL_ARB_shading_language_packing", 420},
    {"GL_ARB_texture_gather", 400},
    {"GL_ARB_texture_rectangle", 0},
    {"GL_ARB_uniform_buffer_object", 140},
    {"GL_EXT_gpu_shader4", 130},
    {"GL_EXT_scalar_block_layout", 0},
    {"GL_EXT_shader_integer_mix", 450},
    {"GL_GOOGLE_cpp_style_line_directive", 0},
    {"GL_GOOGLE_include_directive", 0},
    {"GL_KHR_vulkan_glsl", 0},
});

/// `3.30`
std::string dottedVersion(int version) { return std::to_string(version).insert(1, "."); }

}  // namespace

[[gnu::noinline]] LanguageRules readDesktopVersion(std::span<const Token> line, FileSet& files) {
    const auto spelling = [&](std::size_t at) -> std::string_view {
        return at < line.size() ? files.lexicon.spelling(line[at].symbol) : std::string_view();
    };
    const auto version = std::ranges::find_if(
        kDesktopVersions, [&](int each) { return spelling(0) == std::to_string(each); });
    if (version == kDesktopVersions.end()) {
        files.reporter.error(line[0].span,
                             "GLSL has no such version; write '#version 300 es' or '#version 330'");
        return desktopRules(kDesktopVersions.back(), true);
    }
    const bool compatibility = spelling(1) == "compatibility";
    const std::size_t length = compatibility || spelling(1) == "core" ? 2 : 1;
    if (line.size() > length) {
        files.reporter.error(line[length].span, line.size() == 2
                                                    ? "the profile is 'core' or 'compatibility'"
                                                    : "#version needs a line to itself");
    }
    return desktopRules(*version, compatibility);
}

[[gnu::noinline]] void defineDesktopMacros(const LanguageRules& rules, Macros& macros) {
    const auto flag = [&](const char* name, bool isSet) {
        macros.predefine(name, isSet ? "1" : nullptr);
    };
    macros.predefine("__VERSION__", std::to_string(rules.version).c_str());
    flag("GL_ES", false);
    flag("GL_FRAGMENT_PRECISION_HIGH", rules.version >= 130);
    flag("GL_core_profile", rules.version >= 150);
    flag("GL_compatibility_profile", rules.version >= 150 && rules.compatibility);
    for (const DesktopExtension& extension : kDesktopExtensions) flag(extension.name, true);
}

[[gnu::noinline]] bool enableDesktopExtension(std::string_view name, LanguageRules& rules) {
    const auto extension = std::ranges::find(kDesktopExtensions, name, &DesktopExtension::name);
    if (extension == kDesktopExtensions.end()) return false;
    rules.reach = std::max(rules.reach, extension->joined);
    if (name == "GL_ARB_gpu_shader5") rules.liberties |= kIntToUint;
    if (name == "GL_ARB_compatibility") rules.compatibility = true;
    // It has 1.30's built-ins for integers, which would otherwise be converted to floats.
    if (name == "GL_EXT_gpu_shader4") rules.version = std::max(rules.version, extension->joined);
    return true;
}

void VersionWarnings::ifBefore(int since, Span span, const char* what, Details details) {
    if (rules_.version == 0 || rules_.reach >= since) return;
    warnOnce(span, reporter_.format(what, details) + " needs GLSL " + dottedVersion(since) +
                       "; it runs here, but a strict driver refuses it in " +
                       dottedVersion(rules_.version));
}

void VersionWarnings::ifRemoved(int since, Span span, std::string_view name) {
    if (rules_.compatibility || rules_.version < since) return;
    warnOnce(span, "'" + std::string(name) + "' is not in the core profile of GLSL " +
                       dottedVersion(rules_.version) +
                       "; it runs here, but a strict driver refuses it");
}

void VersionWarnings::warnOnce(Span span, const std::string& message) {
    if (std::ranges::count(reporter_.diagnostics(), message, &Diagnostic::message) == 0)
        reporter_.warning(span, "{}", {message});
}

[[gnu::noinline]] std::nullptr_t cannotRun(Reporter& reporter, Span span, std::string_view what,
                                           std::string_view advice) {
    const std::string message = "Fragscope cannot run " + std::string(what) +
                                (advice.empty() ? "" : "; ") + std::string(advice);
    const bool isNamed =
        std::ranges::count(reporter.diagnostics(), message, &Diagnostic::message) > 0;
    return isNamed ? nullptr : reporter.error(span, "{}", {message});
}

}  // namespace deferred
}  // namespace fragscope
