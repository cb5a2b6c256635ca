#pragma once

// WGSL as it is written, before any name is resolved. Where the text has a syntax error the
// statement or the declaration is left out, so every node is whole.

#include <deque>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "program/program.h"

namespace fragscope::wgsl::syntax {

/// A token. Its text lasts as long as the Module.
struct Word {
    std::string_view text;
    Span span;
};

enum class ExprKind : std::uint8_t {
    Number,       // `word`, as it is spelt.
    Truth,        // `word` is true or false.
    Name,         // `word` <`templates`>. A type is one of these too.
    Call,         // `word` <`templates`> (`operands`)
    Member,       // operands[0] . `word`
    Index,        // operands[0] [ operands[1] ]
    Unary,        // `op` operands[0], where `word` is the operator.
    Binary,       // operands[0] `op` operands[1], likewise.
    AddressOf,    // & operands[0]
    Dereference,  // * operands[0]
};

/// As in a Program, only the left side of a Binary may be deeper than kMaxNesting, and brackets
/// leave no node but widen `span`.
struct Expr {
    ExprKind kind = ExprKind::Name;
    Operator op = Operator::None;
    bool isBracketed = false;
    std::uint16_t depth = 0;  // Of what is in it, counting a chain of Binaries as one level.
    Span span;
    Word word;
    std::vector<const Expr*> templates;
    std::vector<const Expr*> operands;
};

/// `@name(arguments)`. A `diagnostic` directive is one too.
struct Attribute {
    Word name;
    std::vector<const Expr*> arguments;
    Span span;
};
using Attributes = std::vector<Attribute>;

[[nodiscard]] inline const Attribute* findAttribute(const Attributes& list, std::string_view name) {
    for (const Attribute& attribute : list) {
        if (attribute.name.text == name) return &attribute;
    }
    return nullptr;
}

[[nodiscard]] inline bool isBareName(const Expr& expr) {
    return expr.kind == ExprKind::Name && expr.templates.empty() && !expr.isBracketed;
}

enum class VariableKind : std::uint8_t { Const, Let, Var, Override, Parameter, Member };

struct Variable {
    VariableKind kind = VariableKind::Var;
    Word name;
    Span span;  // From the keyword, or else the name, to the end of the type or the value.
    Attributes attributes;
    std::vector<const Expr*> templates;  // Of `var<storage, read>`.
    const Expr* type = nullptr;
    const Expr* value = nullptr;
};

enum class StmtKind : std::uint8_t {
    Block,      // `children`, with empty statements left out.
    Declare,    // `variable`
    Assign,     // `target` `op`= `expr`, where `word` is the operator.
    Phony,      // _ = `expr`
    Increment,  // `target` ++ or --; `op` is Add or Subtract.
    Call,       // `expr`
    If,         // if `expr` `body` else `otherwise`, which is a Block or an If.
    For,        // for (`first`; `expr`; `step`) `body`
    While,      // while `expr` `body`
    Loop,     // loop { `body` continuing `otherwise` }. The span of `body` is of the outer braces.
    BreakIf,  // break if `expr`. It is the last of a `continuing` block.
    Switch,   // switch `expr` { `children` }: Cases. An empty `body` has the braces' attributes.
    Case,     // case `selectors` `body`, where null stands for `default`.
    Break,
    Continue,
    Discard,
    Return,       // `expr`, which may be null.
    ConstAssert,  // `expr`
};

struct Stmt {
    StmtKind kind = StmtKind::Block;
    Operator op = Operator::None;
    Span span;  // With any `;`, except in the heading of a `for`.
    Word word;
    Attributes attributes;
    const Variable* variable = nullptr;
    const Expr* target = nullptr;
    const Expr* expr = nullptr;
    const Stmt* first = nullptr;
    const Stmt* step = nullptr;
    const Stmt* body = nullptr;
    const Stmt* otherwise = nullptr;
    std::vector<const Stmt*> children;
    std::vector<const Expr*> selectors;
    /// A reader's expression, to be worked out just after `expr`, or after the whole statement.
    const Expr* watchOfExpr = nullptr;
    const Expr* watchAfter = nullptr;
};

enum class DeclarationKind : std::uint8_t { Variable, Alias, Struct, Function, ConstAssert };

struct Declaration {
    DeclarationKind kind = DeclarationKind::Variable;
    Word name;              // Empty for a ConstAssert.
    Span span;              // With its attributes.
    Attributes attributes;  // A variable's are in `variable`.
    const Variable* variable = nullptr;
    std::vector<const Variable*> members;  // Or a function's parameters.
    const Expr* type = nullptr;            // What an alias stands for, or a function returns.
    Attributes resultAttributes;
    const Stmt* body = nullptr;
    const Expr* expr = nullptr;  // Of a ConstAssert.
};

/// All of a shader's files, which share one scope.
struct Module {
    std::vector<Word> enables;
    std::vector<Word> requirements;
    Attributes diagnostics;
    std::vector<const Declaration*> topLevel;
    /// The names in text that was passed over after a syntax error. Their absence is no news.
    std::unordered_set<std::string_view> skipped;

    std::deque<std::string> texts;
    std::deque<Expr> exprs;
    std::deque<Stmt> stmts;
    std::deque<Variable> variables;
    std::deque<Declaration> declarations;
};

}  // namespace fragscope::wgsl::syntax
