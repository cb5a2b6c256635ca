#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace fragscope {

/// A shader's text, as the host supplies it: named files, and which of them is the shader.
struct Sources {
    std::string main;
    std::map<std::string, std::string> files;
};

/// UTF-8 bytes [begin, end) of one file, as the author saved it. Text that a macro produced has
/// the span of the macro's use; a macro's arguments keep their own.
struct Span {
    std::uint32_t file = 0;  // Index into the list of SourceFiles.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    bool operator==(const Span&) const = default;
};

/// Both count from 1. The column counts characters, not bytes.
struct Position {
    int line = 1;
    int column = 1;
};

enum class FileRole : std::uint8_t {
    Author,
    Library,  // From shaders/lib/.
    Hidden,   // Ours, such as the `main` around a Shadertoy `mainImage`. Never shown.
};

class SourceFile {
public:
    SourceFile(std::string name, std::string text, FileRole role);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] FileRole role() const { return role_; }

    [[nodiscard]] int lineCount() const { return static_cast<int>(lineStarts_.size()); }
    [[nodiscard]] int lineOf(std::uint32_t offset) const;
    [[nodiscard]] Position positionOf(std::uint32_t offset) const;
    [[nodiscard]] std::uint32_t lineStart(int line) const;
    /// Without its line ending, and without a byte-order mark.
    [[nodiscard]] std::string_view lineText(int line) const;

private:
    std::string name_;
    std::string text_;
    FileRole role_;
    std::vector<std::uint32_t> lineStarts_;
};

}  // namespace fragscope
