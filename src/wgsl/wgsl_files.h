#pragma once

#include <deque>
#include <string>
#include <vector>

#include "front/source_set.h"
#include "hosts/supply.h"
#include "wgsl/conditions.h"
#include "wgsl/lexer.h"
#include "wgsl/syntax.h"

namespace fragscope::wgsl {

/// Files of WGSL, each lexed once. It must outlive the Modules that are read from it.
class WgslFiles final : public SourceSet {
public:
    explicit WgslFiles(const Sources& sources);

    /// Adds the declarations of the file and of those that it includes to `module`, and their
    /// pragmas to `pragmaLines`.
    void read(std::uint32_t file, syntax::Module& module);
    /// `path` is what follows an `#include` in the file that is being read.
    void include(Span path);

    [[nodiscard]] const LexedText& lexed(std::uint32_t file) const { return lexed_[file]; }
    [[nodiscard]] std::span<const Comment> commentsOf(std::uint32_t file) const override {
        return lexed_[file].comments;
    }
    /// A declaration's attributes often have the lines above it to themselves.
    [[nodiscard]] int firstLineOf(Span name) const override;

    /// What follows `#pragma fragscope`, if `line` starts so.
    [[nodiscard]] std::optional<Span> pragmaIn(Span line) const;
    /// The text that the file's tokens view.
    [[nodiscard]] std::string_view lexedText(std::uint32_t file) const { return texts_[file]; }
    /// Text that lasts as long as that does.
    std::string_view kept(std::string text) { return madeTexts_.emplace_back(std::move(text)); }

    /// What follows `#pragma fragscope`, on a line of its own or in a comment.
    std::vector<Span> pragmaLines;
    /// `SourceSet::supply` points to it. It is worked out afresh in each check.
    const std::shared_ptr<HostSupply> supplied = std::make_shared<HostSupply>();

private:
    void scan(std::uint32_t file, std::string_view text) override;
    void readAlone(std::uint32_t file, syntax::Module& module);

    std::vector<std::uint32_t> included_;  // In the Module that is being read, each once.
    Conditions conditions_;
    std::deque<std::string> texts_;  // The tokens view them.
    std::deque<std::string> madeTexts_;
    std::deque<LexedText> lexed_;
    std::vector<Span> commentedPragmas_;
};

}  // namespace fragscope::wgsl
