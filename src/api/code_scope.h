#pragma once

#include <optional>
#include <vector>

#include "api/message.h"
#include "figure/figure.h"
#include "inspect/whole_run.h"

namespace fragscope::api {

/// The sites of the calls that the reader has opened, outermost first.
using CallPath = std::vector<SiteId>;

/// The code that a CallPath leads to: the shader's own file, or one call of a function. It lasts
/// until the figure next changes.
class CodeScope {
public:
    /// It fails while the text is broken or has no values yet, and for a site that is not a call.
    [[nodiscard]] static Result<CodeScope> at(const Figure& figure, const CallPath& path);

    [[nodiscard]] const Outline& outline() const { return *figure_->outline(); }
    /// None for the shader's own file.
    [[nodiscard]] const std::optional<OpenCall>& call() const { return call_; }
    /// The figure's, and then those that lead into the call.
    [[nodiscard]] const std::vector<Pin>& pins() const {
        return call_ ? call_->pins : figure_->state().pins;
    }

    [[nodiscard]] std::uint32_t file() const { return call_ ? call_->firstLine.file : 0; }
    [[nodiscard]] const SourceFile& source() const { return outline().shader().files[file()]; }
    [[nodiscard]] int firstLine() const { return call_ ? call_->firstLine.number : 1; }
    [[nodiscard]] int lastLine() const { return call_ ? call_->lastLine : source().lineCount(); }
    [[nodiscard]] bool holds(Line line) const {
        return line.file == file() && line.number >= firstLine() && line.number <= lastLine();
    }
    /// The blanks that its lines are shown without.
    [[nodiscard]] int indent() const { return file() == 0 ? figure_->listing().indent : 0; }

    /// Outside a call they are the figure's own, since making them takes a pass over the trace.
    [[nodiscard]] const Occurrences& occurrences() const;

private:
    explicit CodeScope(const Figure& figure) : figure_(&figure) {}

    const Figure* figure_;
    std::optional<OpenCall> call_;
    mutable std::optional<Occurrences> inCall_;  // Made when they are first wanted.
};

}  // namespace fragscope::api
