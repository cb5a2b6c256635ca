#pragma once

#include <span>
#include <string>
#include <vector>

#include "program/source.h"

namespace fragscope {

enum class Severity : std::uint8_t { Error, Warning, Note };

struct Diagnostic {
    /// A second place that helps to understand the first.
    struct Note {
        Span span;
        std::string message;
    };

    Severity severity = Severity::Error;
    Span span;
    std::string message;  // One lower-case sentence.
    std::vector<Note> notes;
    /// If set, this is a notice about what that sampler reads. A host that binds an image of its
    /// own to the sampler drops the notice.
    std::string sampler;
    std::string image{};  // The stand-in that it reads. Replacing that drops the notice too.
    /// A warning about code that runs here, but that WebGL will not compile as it is written.
    bool refusedByWebGl = false;
};

/// `file:line:column: error: message`, then the line and a caret, then the same for each note.
[[nodiscard]] std::string formatDiagnostic(const Diagnostic& diagnostic,
                                           std::span<const SourceFile> files);

}  // namespace fragscope
