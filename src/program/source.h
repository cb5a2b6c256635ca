#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "program/language.h"

namespace fragscope {
inline namespace deferred {
struct HostSupply;
}  // namespace deferred

enum class Stage : std::uint8_t { Fragment, Vertex };

/// A shader's text, as the host supplies it: named files, and which of them is the shader.
struct Sources {
    std::string main;
    std::map<std::string, std::string> files;
    /// The buffer that `main` is read as the pass of. None for Image.
    std::optional<std::string> pass{};
    /// The file that Shadertoy code is read after, if it is not the one called `Common`.
    std::optional<std::string> common{};
    /// In place of what `#pragma fragscope vertex` and `mesh` name.
    std::optional<std::string> vertex{};
    std::optional<std::string> mesh{};
    /// The stage to inspect, whose file comes first. For Vertex, `vertex` must be given.
    Stage shown = Stage::Fragment;
    /// What an earlier check found that the host supplies to this very text. Without it, the host
    /// is recognised afresh.
    std::shared_ptr<const HostSupply> supply{};
    /// Tries plain GLSL and Shadertoy's alone, and so runs no deferred code to recognise a host.
    /// `Checked::mayNeedHost` then says whether a full check could come out otherwise.
    bool skipsHosts = false;
    /// Runs no deferred code to word errors, or to link a shader that draws a mesh. Such a check is
    /// made again once that code has come.
    bool heldBack = false;
    /// Runs none of WGSL's code, which a page fetches apart. Such a text is left unread, with
    /// only its `Checked::language`.
    bool skipsWgsl = false;
    std::optional<Language> language{};  // What an earlier check took this very text for.
};

/// The file of a vertex stage that a host supplies, or that is fitted to the fragment stage.
inline constexpr std::string_view kSuppliedVertexFile = "supplied vertex stage";

/// Whether it is the name in `Sources` of a file of some host's own library, as `three:common` is.
[[nodiscard]] inline bool isHostLibraryFile(std::string_view name) {
    return name.starts_with("three:");
}

/// Whether it is the name in `Sources` of one of the library's files in WGSL, as `<ops.wgsl>` is. A
/// shader that was translated from GLSL brings those with it.
[[nodiscard]] inline bool isLibraryCopy(std::string_view name) {
    return name.starts_with('<') && name.ends_with(".wgsl>");
}

/// UTF-8 bytes [begin, end) of one file, as the author saved it. Text that a macro produced has
/// the span of the macro's use; a macro's arguments keep their own.
struct Span {
    std::uint32_t file = 0;  // Index into the list of SourceFiles.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    bool operator==(const Span&) const = default;
};

[[nodiscard]] inline bool encloses(Span outer, Span inner) {
    return outer.file == inner.file && outer.begin <= inner.begin && inner.end <= outer.end;
}

/// The smallest span that holds both, or `first` if they lie in different files.
[[nodiscard]] Span join(Span first, Span second);

/// One character of UTF-8. A byte that starts none is kReplacement, of length 1.
struct Character {
    static constexpr char32_t kReplacement = 0xFFFD;

    char32_t code = 0;
    std::uint32_t length = 1;
};

[[nodiscard]] Character firstCharacter(std::string_view text);
/// `text` as valid UTF-8, with a space for each control character but tab and line feed.
[[nodiscard]] std::string printable(std::string_view text);
[[nodiscard]] std::string_view withoutByteOrderMark(std::string_view text);
/// With no byte-order mark, its first character, being ASCII, has a zero byte.
[[nodiscard]] bool isUtf16(std::string_view text);
/// `ending` is in lower case. The name may be in either, since some cameras write capitals.
[[nodiscard]] bool isNamed(std::string_view name, std::string_view ending);
/// How a Godot shader starts a path from the top of its project. It stays in the name.
inline constexpr std::string_view kProjectRoot = "res://";
/// The name in `Sources` of the file that the file `from` calls `path`.
[[nodiscard]] std::string resolvePath(std::string_view from, std::string_view path);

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
