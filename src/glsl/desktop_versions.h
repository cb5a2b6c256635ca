#pragma once

// What sets one version of desktop GLSL apart from another.

#include <optional>
#include <span>

#include "glsl/macros.h"
#include "program/dialect.h"

namespace fragscope {
inline namespace deferred {

/// `line` is what follows `#version`, and starts with a number. One that is wrong is reported.
[[nodiscard]] LanguageRules readDesktopVersion(std::span<const Token> line, FileSet& files);
/// Takes away those of GLSL ES.
void defineDesktopMacros(const LanguageRules& rules, Macros& macros);
/// Returns false for one that brings nothing that can run here.
bool enableDesktopExtension(std::string_view name, LanguageRules& rules);

/// Says, once for each thing, that it runs here although the stage's version does not have it.
class VersionWarnings {
public:
    VersionWarnings(const LanguageRules& rules, Reporter& reporter)
        : rules_(rules), reporter_(reporter) {}

    void ifBefore(int since, Span span, const char* what, Details details = {});
    /// For what only the compatibility profile keeps from that version on.
    void ifRemoved(int since, Span span, std::string_view name);

private:
    void warnOnce(Span span, const std::string& message);

    const LanguageRules& rules_;
    Reporter& reporter_;
};

/// An error for a part of desktop GLSL that is beyond Fragscope.
std::nullptr_t cannotRun(Reporter& reporter, Span span, std::string_view what,
                         std::string_view advice = {});

}  // namespace deferred
}  // namespace fragscope
