#pragma once

#include <span>
#include <vector>

#include "glsl/macros.h"
#include "program/program.h"

namespace fragscope {

/// Turns the files of one stage into the tokens that the parser reads.
class Preprocessor final : private TokenSource {
public:
    /// Code for the wrapper of a `host` is ES 3.00. With none, `#version` says what the dialect is.
    explicit Preprocessor(FileSet& files, const ShaderHost* host = nullptr);

    /// Appends the tokens of a file and of all that it includes.
    void read(std::uint32_t file, std::vector<Token>& output);
    /// The same, with `tokens` in place of the file's own. They finish with an End.
    void read(std::uint32_t file, std::span<const Token> tokens, std::vector<Token>& output);
    /// For what a host puts above the author's code: `dialect` holds from here on, and directives
    /// that must come first may come later.
    void startHostCode(std::optional<Dialect> dialect, LanguageRules rules) {
        hosted_ = true;
        setDialect(dialect.value_or(dialect_), rules);
    }
    /// Appends text of our own, which has no directives.
    void append(std::vector<Token> tokens, std::vector<Token>& output);

    [[nodiscard]] Dialect dialect() const { return dialect_; }
    [[nodiscard]] const LanguageRules& rules() const { return rules_; }
    [[nodiscard]] const ShaderHost* host() const { return host_; }
    [[nodiscard]] Macros& macros() { return macros_; }
    /// What follows each `#pragma fragscope`.
    [[nodiscard]] const std::vector<Span>& pragmas() const { return pragmas_; }
    /// Whether an include failed, so that any name may be missing for that reason alone.
    [[nodiscard]] bool incomplete() const { return incomplete_; }

private:
    using Line = std::span<const Token>;

    struct OpenFile {
        const Token* next = nullptr;
        std::size_t outerConditions = 0;
    };
    struct Condition {
        Span span;
        bool active = false;
        bool decided = false;  // No later branch can be active.
        bool inElse = false;
        bool insideSkipped = false;
    };

    Token nextToken() override;
    void enter(std::uint32_t file, std::span<const Token> tokens, Span from);
    void setDialect(Dialect dialect, LanguageRules rules = {});
    [[nodiscard]] bool skipping() const {
        return !conditions_.empty() && !conditions_.back().active;
    }
    void admit(Token token, std::vector<Token>& output);

    bool refuseStrays(const Token& name, Line line);
    void directive(const Token& name, Line line);
    void conditional(const Token& name, Line line);
    bool test(const Token& name, Line line);
    bool expectEnd(const Token& name, Line rest);
    bool expectOperand(const Token& name, Line line);
    void version(const Token& name, Line line);
    void extension(const Token& name, Line line);
    void lineNumber(const Token& name, Line line);
    void pragma(const Token& name, Line line);
    void include(const Token& name, Line line);

    FileSet& files_;
    Reporter& reporter_;
    Macros macros_;
    const ShaderHost* host_;
    bool hosted_ = host_ != nullptr;
    Dialect dialect_ = Dialect::Es100;
    LanguageRules rules_;
    std::vector<OpenFile> open_;
    std::vector<Condition> conditions_;
    std::vector<Span> pragmas_;
    std::vector<std::uint8_t> onlyOnce_;  // By file: whether including it again does nothing.
    std::vector<Symbol> reportedWords_;
    std::int32_t fileNumber_ = 0;
    bool sawAnything_ = false;
    bool sawCode_ = false;
    bool sawUnknownPragma_ = false;
    bool incomplete_ = false;
};

}  // namespace fragscope
