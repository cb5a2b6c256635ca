#pragma once

#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "glsl/file_set.h"

namespace fragscope {

struct Macro {
    Token name;
    bool takesArguments = false;
    bool predefined = false;
    bool expanding = false;
    std::vector<Symbol> parameters;
    std::vector<Token> body;
};

/// The macros defined so far, and the budget that their expansions share.
class Macros {
public:
    explicit Macros(FileSet& files);

    [[nodiscard]] Macro* find(Symbol name) const;
    /// `line` is what follows `#define`, and is not empty.
    void define(std::span<const Token> line);
    void undefine(const Token& name);
    /// A null `value` removes it.
    void predefine(const char* name, const char* value);
    void allowPasting(bool allows) { pastes_ = allows; }
    /// After `#line`: what to add to a line's true number, and what `__FILE__` is.
    void renumber(int lineShift, int fileNumber);

    /// Counts tokens against kMaxTokenSteps. Returns whether work may go on.
    bool spend(std::size_t tokens, Span span);
    /// Points the errors that lie in text made by a macro at its definition.
    void explainErrors() const;

private:
    friend class MacroExpander;

    struct Use {
        Span span;
        const Macro* macro = nullptr;
    };

    void bind(Symbol name, Macro* macro);
    bool mayChange(const Token& name);
    bool readParameters(std::span<const Token>& line, Macro& macro);

    FileSet& files_;
    std::deque<Macro> definitions_;  // Never freed: `#undef` may come in a macro's own arguments.
    std::vector<Macro*> bySymbol_;
    std::vector<std::uint32_t> parameterNumbers_;  // By symbol, from 1, while one is defined.
    std::vector<Use> uses_;
    std::size_t spent_ = 0;
    int lineShift_ = 0;
    int fileNumber_ = 0;
    bool pastes_ = false;
};

class TokenSource {
public:
    virtual Token nextToken() = 0;

protected:
    ~TokenSource() = default;
};

/// Reads tokens and replaces macros, by the rules of C without `#`, and in GLSL ES without `##`.
class MacroExpander {
public:
    MacroExpander(Macros& macros, TokenSource* source, int depth = 0)
        : macros_(macros), source_(source), depth_(depth) {}

    Token next();
    static std::vector<Token> expandAll(Macros& macros, std::vector<Token> tokens, int depth = 0);
    /// For the line of an `#if`: each `defined NAME` becomes 0 or 1 too.
    static std::vector<Token> expandCondition(Macros& macros, std::vector<Token> tokens);

private:
    struct Replacement {
        std::vector<Token> tokens;
        Macro* macro = nullptr;
        std::size_t next = 0;
    };
    using Arguments = std::vector<std::vector<Token>>;

    Token read();
    /// Reads what follows `defined`, with no macro replaced.
    Token answerDefined(Token defined);
    bool readArguments(const Macro& macro, Span& use, Arguments& arguments);
    /// Returns false if `name` stays as it is.
    bool replace(const Token& name, Macro& macro);

    Macros& macros_;
    TokenSource* source_;
    int depth_;
    std::vector<Replacement> replacements_;
    std::optional<Token> unread_;
};

}  // namespace fragscope
