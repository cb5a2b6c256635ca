#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "glsl/file_set.h"
#include "program/shader.h"

namespace fragscope {

/// A shader's files as tokens, and names that none of them uses.
class ShaderWords {
public:
    explicit ShaderWords(const Shader& source);

    /// `wanted`, with a number after it if it is taken. Asking again gives the same answer.
    std::string fresh(const std::string& wanted);
    /// `pattern` with each `$name` made `fresh`.
    std::string freshen(std::string_view pattern);
    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name, FileRole role) const;

    const Shader& shader;
    Sources none;
    FileSet files{none};
    std::vector<Span> refusedByWebGl;

private:
    std::size_t takenSpellings_ = 0;
};

/// One stage as a single text in GLSL ES 3.00, open to edits token by token. Exports start from the
/// author's text and not from the Program, so that comments, credits, macros and layout survive.
/// Includes are in place, less the library functions that nothing calls; `#version` is gone,
/// and so are uniform blocks, whose members are plain uniforms.
class StageText {
public:
    StageText(ShaderWords& words, const Program& program, std::uint32_t file);

    [[nodiscard]] const Program& program() const { return program_; }
    [[nodiscard]] const std::vector<std::string>& macros() const { return macros_; }
    /// Whether the text has `word` anywhere, as the author wrote it.
    [[nodiscard]] bool mentions(std::string_view word) const;
    [[nodiscard]] std::set<std::string> words() const;

    /// Everywhere but as a struct's member.
    void rename(const std::string& name, const std::string& to);
    void renameWithMembers(const std::string& name, const std::string& to);
    /// Of a variable, or of a part of one such as `light.color`.
    [[nodiscard]] std::string nameNow(const std::string& name) const;
    /// Removes these words, and any `layout`, from the declarations at file scope.
    void dropQualifiers(std::span<const std::string_view> qualifiers);
    /// Removes the whole statement that declares it.
    void dropDeclaration(const Variable& variable);
    /// Returns false if a macro hides the declaration.
    bool initialize(const Variable& variable, const std::string& value);
    /// Replaces each `?:` between structs or arrays. Call it once the types have their last names.
    void rewriteChoices();
    /// Moves the globals' initialisers that are not constant, or with `all` every one that can go,
    /// into a function at the end. Returns the statement that calls it, if there were any.
    [[nodiscard]] std::string takeInitializers(bool all);
    /// Makes each `discard` set `flag`, and leave its function if a loop might otherwise not end.
    void replaceDiscards(const std::string& flag);

    /// Adds code at the end, where the author's macros apply to it.
    void append(const std::string& code) { gap_ += code; }

    [[nodiscard]] std::string text() const;
    /// The start of that, as far as it comes from the host's shared file. Empty if none does.
    [[nodiscard]] std::string sharedText() const;
    /// The text and then `code`, which is kept from the author's macros.
    [[nodiscard]] std::string textAbove(const std::string& code) const;

private:
    struct Piece {
        Span span;
        std::string_view word;  // As written.
        std::string gap;        // Blanks and comments before it.
        std::string text;       // As it will be written. Empty if it was removed.
        bool inDirective = false;
        bool isMember = false;
        std::string before{};  // What is wrapped around `text`.
        std::string after{};
        bool endsShared = false;  // It has no text, and its gap is the last of the shared file.
    };
    /// Of pieces. `last` is past the end if there are none.
    struct Range {
        std::size_t first = 0;
        std::size_t last = 0;
    };

    void addFile(std::uint32_t file);
    /// Returns whether the directive is dealt with, and should not be copied.
    bool takeDirective(std::span<const Token> line);
    void markMembers();
    void dropUncalledLibraryFunctions();
    void modernize();
    /// Drops each `;` that stands alone, and renames what has `__` in its name.
    void mendRefusedWords();
    void flattenUniformBlocks();
    /// Adds the `precision` lines, if the text does without them.
    void statePrecisions();
    /// ES 1.00 lets a function share its name with a built-in, and ES 3.00 does not.
    void separateOverloadsOfBuiltins();
    /// Whether `word` can follow a name that is being declared.
    static bool endsDeclarator(std::string_view word) {
        return word == ";" || word == "," || word == "[";
    }
    /// Whether no later directive could change what these pieces say.
    [[nodiscard]] bool keepsItsMeaningAtTheEnd(Range range) const;
    [[nodiscard]] Range rangeOf(Span span) const;
    [[nodiscard]] std::size_t pieceAt(Span span) const;
    [[nodiscard]] std::size_t nextPiece(std::size_t from, std::string_view word) const;
    [[nodiscard]] static std::string textOf(std::span<const Piece> pieces, const std::string& end);
    void insert(std::size_t at, std::string_view word);
    std::string remove(std::size_t first, std::size_t last);

    ShaderWords& words_;
    const Program& program_;
    std::vector<Piece> pieces_;
    std::string gap_;                    // Not yet before any piece.
    std::vector<std::uint32_t> barred_;  // Files that are open, or can be included only once.
    std::vector<std::string> macros_;
    std::map<std::string, std::string> renamed_;
    std::map<std::string, std::string> renamedMembers_;
};

}  // namespace fragscope
