#pragma once

#include <span>
#include <string>
#include <vector>

#include "front/source_set.h"

namespace fragscope::wgsl {

/// A line of WGSL, and the lines of GLSL that it was written from. Those are zero if there are
/// none.
struct WrittenLine {
    std::string text;
    int first = 0;
    int last = 0;
};

/// The WGSL for one file of GLSL. As code is added, the author's comments and blank lines fall into
/// place around it.
class Page {
public:
    Page(const SourceFile& source, std::uint32_t file, std::span<const Comment> comments);

    /// `at` is the GLSL that it stands for. It is left out of account if it is in another file.
    void add(const std::string& code, Span at);
    /// Code that stands for the same as the last.
    void add(const std::string& code);
    /// Adds `head {`, and indents what follows.
    void open(const std::string& head, Span at);
    /// Adds `}` for the block that ends with `whole`, and with a `head` opens the next on that
    /// line.
    void close(Span whole, const std::string& head = "", Span at = {});
    /// Leaves a blank line before whatever comes next.
    void gap();
    /// Adds the comments that come before this place.
    void reach(Span at);
    /// Adds the comments that a blank line sets apart from this place, which are about the file.
    void reachHeading(Span at);
    /// Adds the comment beside the last code, or with `all` every one that is left.
    void finish(bool all = false);

    /// Drops the comments before `at`, but for those just above it.
    void skipTo(Span at);
    /// Drops the comment that describes a declaration that is written elsewhere.
    void dropDescription(Span name);
    /// Drops the annotations from the comments that describe it, and takes the one beside it.
    [[nodiscard]] std::string takeDescription(Span name);

    /// Takes off the comment that the page ends with, so that something can go above it.
    [[nodiscard]] std::vector<WrittenLine> takeLastComments();
    void putBack(std::vector<WrittenLine> comments);

    std::vector<WrittenLine> lines;

private:
    struct Remark {
        std::vector<std::string> lines;
        std::uint32_t begin = 0;
        int first = 0;
        int last = 0;
        bool ownLine = false;
    };

    [[nodiscard]] std::vector<Remark*> remarksAbove(int line);
    [[nodiscard]] std::vector<Remark*> remarksBeside(Span name);
    void keepBlankBefore(int line);
    void write(const Remark& remark);
    void writeCode(std::string line);

    const SourceFile* source_;
    std::uint32_t file_;
    std::vector<Remark> remarks_;
    std::size_t next_ = 0;
    std::string indent_;
    int first_ = 0;  // Of the last code.
    int last_ = 0;
    bool wantsGap_ = false;
};

/// As one line of a WGSL comment, without its slashes.
[[nodiscard]] std::string asCommentLine(std::string_view text);

}  // namespace fragscope::wgsl
