#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "front/symbol.h"
#include "program/diagnostic.h"
#include "program/type.h"

namespace fragscope {

using Spellings = std::vector<const std::string*>;  // By Symbol.

/// What fills one `{}` of a message. It borrows its value, which keeps each of the many places
/// that report something down to a few instructions.
class Detail {
public:
    Detail(const char* text) : kind_(Kind::Literal), pointer_(text) {}
    Detail(const std::string& text) : kind_(Kind::String), pointer_(&text) {}
    Detail(const std::string_view& text) : kind_(Kind::View), pointer_(&text) {}
    Detail(const Type& type) : kind_(Kind::Type), pointer_(&type) {}
    Detail(Symbol symbol) : kind_(Kind::Symbol), number_(symbol.index) {}
    Detail(std::size_t count) : kind_(Kind::Number), number_(count) {}

    [[nodiscard]] std::string text(const Spellings* spellings, Language language) const;

private:
    enum class Kind : std::uint8_t { Literal, String, View, Type, Symbol, Number };

    Kind kind_;
    union {
        const void* pointer_;
        std::size_t number_;
    };
};

using Details = std::initializer_list<Detail>;

/// Collects diagnostics, in the order of their places in each file, one error to a place.
class Reporter {
public:
    /// `spellings` may be null if no Detail is a Symbol.
    Reporter(Language language, const Spellings* spellings, bool terse = false)
        : language_(language), spellings_(spellings), terse_(terse) {}

    [[nodiscard]] std::string format(const char* pattern, Details details) const;

    /// Returns null, which is how the parser and the checker say "already reported".
    std::nullptr_t error(Span span, const char* pattern, Details details = {});
    /// An error after which there is no point in reading on.
    void fatal(Span span, const char* pattern, Details details = {});
    void stop() { stopped_ = true; }
    void tooDeep(Span span, const char* what);
    /// For a feature that the shader would have had with a `#version` line.
    void needsEs300(Span span, const char* pattern, Details details = {});
    void warning(Span span, const char* pattern, Details details = {});
    void remark(Span span, const std::string& message) {
        add(Severity::Note, span, message.c_str(), {});
    }
    /// For what WebGL2 refuses although it has one clear meaning.
    void unportable(Span span, const char* what);
    /// In desktop GLSL there is no point in those.
    void mindWebGl(bool minds) { mindsWebGl_ = minds; }
    /// `unportable`, as a whole message.
    void refusedByWebGl(Span span, const char* pattern, Details details);
    void samplerNotice(const std::string& sampler, const std::string& image, Span span,
                       const char* pattern, Details details);
    /// Adds to the diagnostic just reported.
    void note(Span span, const char* pattern, Details details = {});

    /// Whether errors only count, and are never shown. Their hints are deferred code, and a
    /// `pattern` that is given for an error is deferred text, which reads as empty until it comes.
    [[nodiscard]] bool isTerse() const { return terse_; }
    [[nodiscard]] bool failed() const { return errorCount_ > 0; }
    [[nodiscard]] bool stopped() const { return stopped_; }
    [[nodiscard]] std::vector<Diagnostic>& diagnostics() { return diagnostics_; }

private:
    void add(Severity severity, Span span, const char* pattern, Details details);

    Language language_;
    const Spellings* spellings_;
    bool terse_;
    std::vector<Diagnostic> diagnostics_;
    Diagnostic* latest_ = nullptr;  // Null if it was dropped.
    int errorCount_ = 0;
    int repeatCount_ = 0;
    int otherCount_ = 0;
    bool stopped_ = false;
    bool mindsWebGl_ = true;
    bool sawUnportable_ = false;
};

}  // namespace fragscope
