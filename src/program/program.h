#pragma once

// The checked form of one shader stage. It is immutable, its names are resolved, and every
// expression has a type. Nodes point at each other and live as long as the Program.

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "program/dialect.h"
#include "program/host.h"
#include "program/source.h"
#include "program/type.h"

namespace fragscope {

struct Expr;
struct Function;
struct Overload;
struct Stmt;

using SiteId = std::uint32_t;
inline constexpr SiteId kNoSite = UINT32_MAX;

/// `gl_FragCoord` is an Input and `gl_Position` an Output; `gl_MaxDrawBuffers` is a Global.
/// A uniform block is flattened: into its members, or into one struct if it has an instance name.
enum class Storage : std::uint8_t { Local, Parameter, Global, Uniform, Input, Output };
enum class Direction : std::uint8_t { In, Out, InOut };

enum class SystemValue : std::uint8_t {
    None,
    FragCoord,
    FrontFacing,
    PointCoord,
    FragColor,
    FragData,
    FragDepth,
    VertexId,
    InstanceId,
    Position,
    PointSize,
    DepthRange,
    Limit,
};

struct Variable {
    std::string name;      // Empty for an unnamed parameter.
    std::uint32_t id = 0;  // Index in `Program::variables`.
    Type type;
    Span span;  // Of the name.
    Storage storage = Storage::Local;
    Direction direction = Direction::In;
    SystemValue system = SystemValue::None;
    Precision precision = Precision::None;  // As declared or defaulted.
    bool isConst = false;
    bool isReadOnly = false;  // A `const` whose value is known only as the shader runs.
    bool flat = false;
    bool flatFromFirst = false;  // Of a primitive's vertices. GL takes the last.
    bool noPerspective = false;
    bool used = false;                   // Named by some expression.
    int location = -1;                   // From `layout(location = …)`.
    const Function* function = nullptr;  // Null at file scope.
    std::vector<Word> constant;          // The value, if it is a constant expression.
    SiteId site = kNoSite;               // Its Declare or Parameter site, if it has one.
    std::string comment;                 // The `//` comment that describes it, without annotations.
    std::vector<double>
        defaults;          // Of one that `isGiven`: the value that the language starts it with.
    std::string linkName;  // What the two stages know it by, if that is not its name.

    /// A member of a desktop block is a variable of its own: this is `uv` for `fs_in.uv`.
    [[nodiscard]] std::string_view memberName() const {
        return std::string_view(name).substr(name.rfind('.') + 1);
    }
    /// Whether its value comes from outside the stage.
    [[nodiscard]] bool isGiven() const {
        return storage == Storage::Uniform || storage == Storage::Input;
    }
};

enum class Operator : std::uint8_t {
    None,  // Plain `=`.
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    And,
    Or,
    Xor,
    Comma,
    Plus,
    Negate,
    Not,
    BitNot,
};

enum class ExprKind : std::uint8_t {
    Literal,    // `constant`. Also `a.length()`.
    Variable,   // `variable`
    Member,     // operands[0] . `member`
    Swizzle,    // operands[0] . `swizzle`, with type.rows entries
    Index,      // operands[0] [ operands[1] ]
    Unary,      // `op` operands[0]
    Binary,     // operands[0] `op` operands[1]
    Ternary,    // operands[0] ? operands[1] : operands[2]
    Assign,     // operands[0] `op`= operands[1]
    Prefix,     // ++ or -- on operands[0]; `op` is Add or Subtract
    Postfix,    // Likewise
    Construct,  // type(operands…)
    Builtin,    // `overload`(operands…)
    Call,       // `function`(operands…)
};

/// A chain such as `a + b + c + …` is not nesting, and may be thousands of Binary nodes deep on
/// its left side: walk operands[0] of a Binary with a loop. Nothing else is deeper than
/// kMaxNesting. Brackets leave no node, but widen `span`.
struct Expr {
    ExprKind kind = ExprKind::Literal;
    Operator op = Operator::None;
    std::array<std::uint8_t, 4> swizzle{};
    bool hasEffects = false;  // It or an operand writes a variable or calls a Function.
    bool isImplicit = false;  // A Construct that converts unasked. It has its operand's span.
    /// What it is computed at. It matters only in half mode, as does `rounds`: see half.h.
    Precision precision = Precision::None;
    bool rounds = false;
    std::uint32_t member = 0;
    SiteId site = kNoSite;
    Span span;
    Type type;
    std::vector<const Expr*> operands;
    /// The value, if this is a constant expression; see `constantOf`.
    std::vector<Word> constant;
    const Variable* variable = nullptr;
    const Function* function = nullptr;
    const Overload* overload = nullptr;
    /// Assign, Prefix and Postfix: one Write site. Call and Builtin: an OutArgument site for
    /// each `out` or `inout` argument, in order.
    std::vector<SiteId> writes;
};

/// Empty unless `expr` is a constant expression. A constant's name does not copy its value.
inline const std::vector<Word>& constantOf(const Expr& expr) {
    return expr.kind == ExprKind::Variable ? expr.variable->constant : expr.constant;
}

/// Whether it is a Literal, perhaps converted unasked.
inline bool isWrittenNumber(const Expr& expr) {
    return (expr.isImplicit ? expr.operands[0]->kind : expr.kind) == ExprKind::Literal;
}

/// Whether `expr` picks a part of operands[0].
inline bool isAccess(const Expr& expr) {
    return expr.kind == ExprKind::Member || expr.kind == ExprKind::Swizzle ||
           expr.kind == ExprKind::Index;
}

/// What a chain of accesses starts from: `a` for `a[i].b.x`. Any other expression is its own.
inline const Expr* rootOf(const Expr* expr) {
    while (isAccess(*expr)) expr = expr->operands[0];
    return expr;
}

/// Whether the operator multiplies rows by columns, and not component by component.
inline bool isMatrixProduct(Operator op, const Type& left, const Type& right) {
    return op == Operator::Multiply && (left.isMatrix() || right.isMatrix()) && !left.isScalar() &&
           !right.isScalar();
}

enum class StmtKind : std::uint8_t {
    Block,       // `children`. Also an empty statement.
    Declare,     // `variable` = `expr`, or zero if that is null. One per declarator.
    Expression,  // `expr`
    If,          // if (`expr`) `body` else `otherwise`
    /// for (`children`; `expr`; `step`) `body`. Also `while`. WGSL's `continuing` block is
    /// `otherwise`: it runs where `step` would, sees what `body` declares, and may end in a Break.
    Loop,
    DoWhile,  // do `body` while (`expr`)
    Switch,   // switch (`expr`) { `children` }, with its Cases among them
    Case,     // case `expr`:, or default: if that is null
    Break,
    Continue,
    Discard,
    Return,  // `expr`, which may be null
};

/// A declaration with several declarators is several Declares in the enclosing list. Any of
/// `expr`, `step` and `otherwise` may be null where GLSL lets the author leave it out.
struct Stmt {
    StmtKind kind = StmtKind::Block;
    Span span;
    /// Declare: Declare. If, Switch, and loops that have a condition: Condition. Return: Return.
    /// Break, Continue and Discard: Jump.
    SiteId site = kNoSite;
    SiteId loopSite = kNoSite;  // Loop and DoWhile.
    const Expr* expr = nullptr;
    const Expr* step = nullptr;
    const Stmt* body = nullptr;
    const Stmt* otherwise = nullptr;
    /// Declare; and a Loop whose condition declares one, `while (bool b = expr)`, which sets it
    /// each time round and has no Declare site.
    const Variable* variable = nullptr;
    std::vector<const Stmt*> children;
};

struct Function {
    std::string name;
    std::uint32_t id = 0;  // Index in `Program::functions`.
    Type result;
    Precision precision = Precision::None;  // Of the result.
    Span span;                              // Of the whole definition.
    Span nameSpan;                          // In the definition.
    std::vector<const Variable*> parameters;
    const Stmt* body = nullptr;  // Null if only declared, in which case nothing reachable calls it.
    std::vector<const Function*> callees;  // Each once.
    std::string comment;                   // The comment above the definition.
    /// It is `main`, or has the name of some host's entry point, as a port that calls it has.
    bool isEntry = false;
};

/// Stored links hold these by number, so a new kind goes at the end.
enum class SiteKind : std::uint8_t {
    Expression,   // Every Expr. Its value is the expression's.
    Declare,      // The variable's first value.
    Write,        // The whole root variable, after an assignment, `++` or `--`.
    Return,       // The value returned, if any.
    Condition,    // Of an `if`, a loop or a `switch`. Not of `?:`.
    OutArgument,  // The whole root variable, after a call has copied an argument back.
    Parameter,    // A parameter on entry to its function.
    Jump,         // No value.
    Loop,         // Never runs: it names a loop in a TraceFrame or a Pin.
    /// The member, element or column that a Write or an OutArgument has just stored, where that is
    /// not its whole variable. It is the site after that store, and runs right after it.
    Part,
    End,  // Never runs: it names the shader's entry point in a hazard about the finished colour.
};

/// A place in the author's text that can have a value.
struct Site {
    SiteKind kind = SiteKind::Expression;
    bool hidden = false;  // In a FileRole::Hidden file.
    /// Declare: the declarator. Write: the assignment. Condition: the tested expression.
    /// OutArgument: the argument. Parameter and End: the name. Part: its store's. Otherwise the
    /// expression or statement.
    Span span;
    Type type;                           // Of the value.
    const Function* function = nullptr;  // Null in a global's initialiser.
    const Variable* variable = nullptr;  // Declare, Write, OutArgument and Parameter.
    /// Expression: itself. Write: the assignment. OutArgument: the call. Part: the place stored
    /// to, without any swizzle. Otherwise `stmt->expr`.
    const Expr* expr = nullptr;
    const Stmt* stmt = nullptr;  // Declare, Return, Condition, Jump and Loop.

    /// Whether `probe` lists it among the steps.
    [[nodiscard]] bool isStep() const {
        return !hidden && kind >= SiteKind::Declare && kind <= SiteKind::Condition;
    }
};

struct Program {
    Program() = default;
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    Stage stage = Stage::Fragment;
    Dialect dialect = Dialect::Es300;
    LanguageRules rules;
    bool discards = false;
    bool hasHalves = false;            // Some float of the author's is `mediump` or `lowp`.
    const ShaderHost* host = nullptr;  // The one whose wrapper supplied `main`, if any did.
    /// The Declares of the Global variables, constants included, in order. They run before `main`.
    /// `gl_Max…` constants have none.
    std::vector<const Stmt*> globals;
    const Function* main = nullptr;
    /// Fragment stage: the output at location 0, `gl_FragColor` or `gl_FragData`. The colour is
    /// its first element, filled out from (0, 0, 0, 1). Null if there is none, which draws zeros.
    const Variable* color = nullptr;
    /// Where the author's code leaves the colour: `color`, or what a host passes to its entry
    /// point, and how many of its components count.
    const Variable* authorsColor = nullptr;
    std::uint32_t authorsChannels = 0;
    bool ignoresAlpha = false;  // The host sets it to 1.
    SiteId end = kNoSite;       // The End site of a fragment stage.
    /// Every defined function that `main` or a global's initialiser can reach, callees first.
    /// Calls go at most kMaxNesting deep.
    std::vector<const Function*> reachable;
    /// WGSL: the options of each distinct `@sampler`. If there are several, the first has none,
    /// and each texture is an array with an element for each.
    std::vector<std::vector<std::string>> samplers;

    std::vector<Site> sites;
    std::deque<StructType> structs;  // A member's struct comes before its owner.
    std::deque<Variable> variables;
    std::deque<Function> functions;
    std::deque<Expr> exprs;
    std::deque<Stmt> stmts;
    std::vector<std::shared_ptr<const Overload>> overloads;  // Those that the table does not keep.

    [[nodiscard]] Language language() const {
        return dialect == Dialect::Wgsl ? Language::Wgsl : Language::Glsl;
    }

    /// The Part site of a store, or kNoSite if it has none or is no store.
    [[nodiscard]] SiteId partOf(SiteId store) const {
        return store + 1 < sites.size() && sites[store + 1].kind == SiteKind::Part ? store + 1
                                                                                   : kNoSite;
    }
    /// The store of a Part site. Any other site is its own whole.
    [[nodiscard]] SiteId wholeOf(SiteId site) const {
        return sites[site].kind == SiteKind::Part ? site - 1 : site;
    }
};

}  // namespace fragscope
