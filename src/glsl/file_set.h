#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "glsl/lexer.h"

namespace fragscope {

class Amendment;

/// It comes first in a FileSet, whose Reporter needs it.
struct WithLexicon {
    Lexicon lexicon;
};

/// Files of GLSL, each lexed once. Every stage of the front end works on one of these.
class FileSet final : public WithLexicon, public SourceSet {
public:
    explicit FileSet(const Sources& sources)
        : SourceSet(sources, Language::Glsl, &lexicon.spellings()) {}

    /// The library's text is deferred. A check that is held back looks in `Sources` for a copy,
    /// under a name such as `<ops.glsl>`.
    std::optional<std::uint32_t> openLibrary(const std::string& name, Span from);

    [[nodiscard]] const LexedFile& lexed(std::uint32_t file) const { return lexed_[file]; }
    [[nodiscard]] std::span<const Comment> commentsOf(std::uint32_t file) const override {
        return lexed_[file].comments;
    }

    const Amendment* amendment = nullptr;

private:
    [[gnu::abi_tag("deferred")]] std::optional<std::uint32_t> openBuiltIn(std::string_view name,
                                                                          Span from);
    void scan(std::uint32_t file, std::string_view text) override;

    std::deque<LexedFile> lexed_;
};

}  // namespace fragscope
