#pragma once

#include <optional>
#include <string>
#include <vector>

#include "figure/highlight.h"
#include "figure/state.h"
#include "inspect/outline.h"

namespace fragscope {

enum class LineDisplay : std::uint8_t {
    Shown,
    Folded,   // By the author. The reader can ask for it.
    Dropped,  // Blank, before the first line of code or after the last; or a hidden comment.
};

/// The room to keep for a value, so that nothing moves when the pointer does.
struct ValueRoom {
    std::string name;
    int characters = 0;
    bool swatch = false;
};

struct ListedLine {
    int number = 0;
    std::vector<CodeRun> runs;
    LineDisplay display = LineDisplay::Shown;
    bool choosable = false;
    std::vector<ValueRoom> values;  // One for each of `LineValues::values`, at any pixel.
};

/// The code pane of the shader's own file.
struct Listing {
    std::vector<ListedLine> lines;
    int indent = 0;  // Leading blanks that every line has, as in a shader written inside a page.
    bool foldable = false;  // The options hide some line, unless it is revealed.
};

/// `outline` is null while the text has errors; every line is then shown.
[[nodiscard]] Listing makeListing(const SourceFile& file, Language language, const Outline* outline,
                                  const ListingOptions& options);
[[nodiscard]] ListedLine listLine(const Outline* outline, Line line, std::vector<CodeRun> runs);
[[nodiscard]] bool isCommentLine(const ListedLine& line);
/// What is wrong with `ListingOptions::lines`, if anything.
[[nodiscard]] std::optional<std::string> lineRangeProblem(const Outline& outline,
                                                          const std::string& lines);

}  // namespace fragscope
