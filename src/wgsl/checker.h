#pragma once

#include <deque>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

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
    Variable* variable = nullptr;       // Null for a `let` that is a pointer.
    Numerics numbers;                   // Of an abstract `const`.
    const Expr* place = nullptr;        // What such a `let` points to.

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
    [[nodiscard]] const syntax::Module& module() const { return module_; }
    [[nodiscard]] SourceSet& files() const { return files_; }

    // These look names up where the checker stands, which after `checkModule` is outside any
    // function. They leave no node behind.
    ValueType typeOf(const syntax::Expr& source);
    /// The value of a const-expression that is an integer, or nothing after saying what `what`
    /// needs.
    std::optional<std::int64_t> wholeConstant(const syntax::Expr& source, const char* what);
    /// The word itself, if it is a plain name that the author has not declared, as `uniform` is.
    [[nodiscard]] std::string_view enumerant(const syntax::Expr& source) const;

    /// Nodes that are made from now on are in this function, which may be null.
    void enter(Function* function) { function_ = function; }

private:
    struct Scope;

    const syntax::Module& module_;
    SourceSet& files_;
    std::deque<Meaning> meanings_;
    std::vector<const Meaning*> globals_;
    std::vector<NameUse> nameUses_;
};

}  // namespace fragscope::wgsl
