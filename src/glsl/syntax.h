#pragma once

// What the parser makes: the shape of the text, with no name resolved and no type known.

#include <deque>
#include <vector>

#include "glsl/token.h"
#include "program/program.h"

namespace fragscope::syntax {

/// The kinds mean what they do in a Program, but:
///  - a Literal or a Variable is just its `token`;
///  - a Member may be a swizzle, and `token` is what follows the dot;
///  - an Index lacks operands[1] in `float[](…)`;
///  - a Call has what it calls as operands[0]: a Variable, an Index of one, or `.length`;
///  - a Construct is a list in braces.
struct Expr {
    ExprKind kind = ExprKind::Literal;
    Operator op = Operator::None;
    std::uint16_t depth = 0;
    Token token;  // Otherwise the operator.
    Span span;
    std::vector<const Expr*> operands;
};

/// Each is a Token whose symbol is empty if the author left it out.
struct Qualifiers {
    Token invariant;
    Token interpolation;
    Token layout;
    Token centroid;
    Token storage;    // const, uniform, attribute or varying
    Token direction;  // in, out or inout
    Token precision;
    Token location;                       // The number in `layout(location = 0)`.
    Token blockLayout;                    // The last of `std140`, `row_major` and their like.
    Token other;                          // `precise` or `sample`, which change nothing here.
    const Expr* locationValue = nullptr;  // Desktop GLSL has this in place of `location`.
};

constexpr bool isPresent(const Token& token) { return token.symbol != Symbol{}; }

struct ArraySuffix {
    bool present = false;
    const Expr* size = nullptr;
    Span span;
};

struct Declarator {
    Token name;  // Absent for an unnamed parameter.
    ArraySuffix array;
    const Expr* initializer = nullptr;
    Span span;
};

enum class DeclarationKind : std::uint8_t {
    Variables,  // Also a parameter or a line of members.
    Function,   // declarators[0] names it.
    Block,      // `typeName` names it; declarators[0], if any, is its instance.
    Precision,
    Invariant,  // `invariant a, b;`
    Defaults,   // `layout(std140) uniform;`
};

struct Stmt;

struct Declaration {
    DeclarationKind kind = DeclarationKind::Variables;
    bool definesStruct = false;
    Span span;
    Qualifiers qualifiers;
    Token typeName;  // Only a span for an anonymous struct.
    ArraySuffix typeArray;
    std::vector<const Declaration*> members;
    std::vector<Declarator> declarators;
    std::vector<const Declaration*> parameters;
    const Stmt* body = nullptr;
};

/// As in a Program, but one Declare holds a whole declaration, and a Loop's `children` are its
/// first statement, if it is a `for`.
struct Stmt {
    StmtKind kind = StmtKind::Block;
    Span span;
    const Declaration* declaration = nullptr;  // Also a loop's condition that declares a name.
    const Expr* expr = nullptr;
    const Expr* step = nullptr;
    const Stmt* body = nullptr;
    const Stmt* otherwise = nullptr;
    std::vector<const Stmt*> children;
};

struct Tree {
    std::vector<const Declaration*> topLevel;
    /// The tokens dropped after syntax errors. They may have declared any name among them.
    std::vector<Symbol> skipped;
    bool isForVulkan = false;

    std::deque<Expr> exprs;
    std::deque<Stmt> stmts;
    std::deque<Declaration> declarations;
};

}  // namespace fragscope::syntax
