#pragma once

// The functions of a GLSL file, with what the comments above them say, for a reference page.
// docs/writing-essays.md has the form of such a comment. The file need not compile by itself.

#include <string>
#include <string_view>
#include <vector>

namespace fragscope {

struct DocumentedParameter {
    std::string type;
    std::string name;
    std::string description{};
    std::string annotations{};  // From the first `@` on.
};

/// Such as `Result: Exact.`
struct DocumentedNote {
    std::string label;
    std::string text;
};

struct DocumentedFunction {
    std::string name;
    int firstLine = 0;
    int lastLine = 0;
    std::string summary{};
    std::vector<DocumentedParameter> parameters{};
    std::vector<DocumentedNote> notes{};
    std::string example{};  // An expression that shows it at work.
};

struct DocumentedFile {
    std::string summary;  // The comment that opens the file.
    std::vector<DocumentedFunction> functions;
};

/// Those functions that begin a line and have `//` comments directly above.
[[nodiscard]] DocumentedFile readDocComments(std::string_view text);

}  // namespace fragscope
