#pragma once

#include <array>
#include <deque>
#include <optional>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "wgsl/sampler_ways.h"
#include "wgsl/scopes.h"
#include "wgsl/type_names.h"
#include "wgsl/value_maker.h"

namespace fragscope::wgsl {

/// What a name of the author's stands for.
struct Meaning {
    enum class Kind : std::uint8_t { Value, Type, Function };

    Kind kind = Kind::Value;
    syntax::Word name;
    const syntax::Declaration* declaration = nullptr;  // Null inside a function.
    const syntax::Variable* source = nullptr;          // Of a Value.
    ValueType type;  // A variable's is what it stores, and a function's what it returns.

    Phase phase = Phase::Runtime;
    std::optional<AddressSpace> space;  // Of a `var`.
    Variable* variable = nullptr;  // Null for a `let` that is a pointer, a texture or a sampler.
    Numerics numbers;              // Of an abstract `const`.
    const Expr* place = nullptr;   // What such a `let` stands for.

    Function* function = nullptr;
    std::vector<const Meaning*> parameters;
    std::vector<const Meaning*> uses;  // What it names outside any function, each once.
    bool stores = false;               // It or a callee may write a `var<private>`.
};

struct NameUse {
    Span span;
    const Meaning* meaning = nullptr;
};

/// Resolves names and types, and fills a Program with a Module's declarations. What is left is for
/// others: the rules that need no types or that span functions, and a `main` around an entry point.
///
/// A pointer parameter becomes an `inout` one, or an `in` one if nothing is stored through it. That
/// is the same, since WGSL refuses a call in which two names for one variable could tell them
/// apart.
class Checker : public ValueMaker {
public:
    /// `program` comes with its stage, dialect and rules.
    Checker(const syntax::Module& module, SourceSet& files, Program& program);

    void checkModule();

    /// Each comes after those that it uses.
    [[nodiscard]] const std::vector<const Meaning*>& globals() const { return globals_; }
    [[nodiscard]] const std::deque<Meaning>& meanings() const { return meanings_; }
    [[nodiscard]] const std::vector<NameUse>& nameUses() const { return nameUses_; }
    /// What one of the Module's words stands for. Null unless it is a name of the author's.
    [[nodiscard]] const Meaning* meaningOf(const syntax::Word& word) const;
    [[nodiscard]] const syntax::Module& module() const { return module_; }
    [[nodiscard]] SourceSet& files() const { return files_; }

    // These look names up where the checker stands, which after `checkModule` is outside any
    // function. They leave no node behind.
    ValueType typeOf(const syntax::Expr& source);
    /// The value of a const-expression that is an integer, or nothing after saying what `what`
    /// needs.
    std::optional<std::int64_t> wholeConstant(const syntax::Expr& source, const char* what);
    /// What an attribute such as `@location(1)` holds, once that is known to be sound.
    std::int64_t numberIn(const syntax::Attribute& attribute) {
        return wholeConstant(*attribute.arguments[0], "").value_or(0);
    }
    /// The word itself, if it is a plain name that the author has not declared, as `uniform` is.
    [[nodiscard]] std::string_view enumerant(const syntax::Expr& source) const;

    /// Nodes that are made from now on are in this function, which may be null.
    void enter(Function* function) { function_ = function; }

private:
    // checker.cpp
    Meaning& bind(Meaning meaning);
    const Meaning* lookUp(const syntax::Word& name);
    void undeclared(const syntax::Word& name, Meaning::Kind wanted);
    /// `meaning` is null for a name of WGSL's own.
    void wrongKind(const syntax::Word& name, const Meaning* meaning, const char* wanted);
    [[nodiscard]] static bool isBuiltinFunction(std::string_view name);
    void requireF16(Span span);

    // check_types.cpp
    ValueType notAType(Span span, const char* pattern, Details details = {});
    /// `source` is a Name or a Call.
    ValueType typeNamed(const syntax::Expr& source);
    ValueType basicType(const syntax::Expr& source, const BasicName& basic);
    ValueType arrayType(const syntax::Expr& source);
    std::uint32_t runtimeLength(const syntax::Expr& array);
    std::optional<AddressSpace> addressSpace(const syntax::Expr& space, const syntax::Expr* access);
    ValueType pointerType(const syntax::Expr& source);
    ValueType structType(const syntax::Declaration& source);

    // check_declarations.cpp
    void declaration(Meaning& meaning);
    void variable(Meaning& meaning, Statements& output);
    /// Settles its type too. Faulty if it has no value.
    Value initialValue(Meaning& meaning);
    void addVariable(Meaning& meaning, Storage storage);
    void declare(Meaning& meaning, const Expr* value, Statements& output);
    void refuse(Meaning& meaning, Span span, const char* pattern, Details details = {});
    void constDeclaration(Meaning& meaning, Statements& output);
    void letDeclaration(Meaning& meaning, Statements& output);
    void overrideDeclaration(Meaning& meaning, Statements& output);
    std::optional<AddressSpace> spaceOfVar(const Meaning& meaning);
    void varDeclaration(Meaning& meaning, Statements& output);
    void resourceDeclaration(Meaning& meaning, Statements& output);
    void constAssert(const syntax::Expr& source);
    ValueType resultType(const syntax::Declaration& source);
    void parameter(const syntax::Variable& source, const ValueType& type);
    void function(Meaning& meaning);

    // check_statements.cpp
    /// A Block's, in the scope that is open.
    Stmt* statements(const syntax::Stmt& source);
    const Stmt* block(const syntax::Stmt& source);
    void statement(const syntax::Stmt& source, Statements& output);
    void unwatchedStatement(const syntax::Stmt& source, Statements& output);
    /// One that a `for` may have as its step. Null if it does nothing, or has a fault.
    const Expr* simpleStatement(const syntax::Stmt& source);
    const Stmt* jump(StmtKind kind, Span span);
    void condition(const syntax::Stmt& source, Stmt& stmt);
    const Stmt* ifStatement(const syntax::Stmt& source);
    const Stmt* loop(const syntax::Stmt& source);
    const Stmt* returnStatement(const syntax::Stmt& source);
    std::vector<Value> switchValues(const syntax::Stmt& source);
    const Stmt* switchStatement(const syntax::Stmt& source);

    // watch_insertion.cpp
    /// Works out `watch` and puts back what it stores to. Null if it has a fault.
    const Expr* watched(const syntax::Expr& watch);
    /// Gives the value of `node`, and works out any `watch` just after it.
    const Expr* withWatch(const Expr* node, const syntax::Expr* watch);

    // check_expressions.cpp
    Value expression(const syntax::Expr& source);
    /// An expression that must have a value.
    Value operand(const syntax::Expr& source);
    Value number(const syntax::Expr& source);
    Value named(const syntax::Expr& source, Span span);
    Value addressOf(const syntax::Expr& source);
    Value dereference(const syntax::Expr& source);
    Value wholeOf(const syntax::Expr& access);
    Value member(const syntax::Expr& source);
    Value swizzle(const syntax::Expr& source, const Value& whole);
    Value element(const syntax::Expr& source);
    Value indexed(Span span, const std::array<Value, 2>& operands);
    Value binaryChain(const syntax::Expr& last);

    // check_calls.cpp
    Value call(const syntax::Expr& source);
    Value constructorCall(const syntax::Expr& source, std::vector<Value> arguments);
    bool fitsParameters(const syntax::Expr& source, const Meaning& callee,
                        std::vector<Value>& arguments);
    std::vector<const Expr*> argumentNodes(const std::vector<Value>& arguments,
                                           std::vector<const Expr*>& before);
    Value functionCall(const syntax::Expr& source, const Meaning& callee,
                       std::vector<Value> arguments);
    const Expr* callStatement(const syntax::Expr& source);

    // check_stores.cpp
    /// Makes `place` read its indices from hidden variables, and gives the assignments to those.
    std::vector<const Expr*> pinIndices(const Expr& place);
    /// A copy of a place whose indices are pinned, at `span` or else where the first one is.
    const Expr* placeAgain(const Expr& place, std::optional<Span> span);
    void addStore(SiteKind kind, Span span, Expr& store, const Expr& target);
    void explainUnwritable(const syntax::Expr& target, const Value& place);
    Value writable(const syntax::Expr& target);
    const Expr* store(ExprKind kind, Operator op, Span span, Operands operands);
    const Expr* increment(const syntax::Stmt& source, Span span);
    const Expr* assignment(const syntax::Stmt& source);
    const Expr* compoundAssignment(const syntax::Stmt& source, Span span, Value& place,
                                   Value& value);

    const syntax::Module& module_;
    SourceSet& files_;
    std::deque<Meaning> meanings_;
    std::vector<const Meaning*> globals_;
    std::vector<NameUse> nameUses_;
    std::unordered_map<const syntax::Word*, const Meaning*> meant_;
    SamplerWays samplerWays_;
    NameScopes<Meaning> scopes_;
    std::unordered_set<std::string_view> excused_;  // Names whose absence has been reported.
    bool allowsF16_;                                // Or its absence has been reported.

    Meaning* owner_ = nullptr;  // The function that is being checked.
    int loopDepth_ = 0;
    int switchDepth_ = 0;
};

}  // namespace fragscope::wgsl
