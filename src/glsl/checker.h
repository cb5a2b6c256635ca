#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "front/node_maker.h"
#include "glsl/file_set.h"
#include "glsl/scopes.h"
#include "glsl/syntax.h"

namespace fragscope {
inline namespace deferred {
class DesktopChecker;
class LibertyChecker;
}  // namespace deferred

/// Resolves names and types, and builds one stage's Program from its syntax tree. A function that
/// returns a null node or no type has reported why, and its callers say nothing more about it.
class Checker : NodeMaker {
public:
    /// `program` comes with its stage and dialect.
    Checker(const syntax::Tree& tree, FileSet& files, Program& program);

    void checkFile(std::uint32_t file);

private:
    friend DesktopChecker;
    friend LibertyChecker;

    using Declaration = syntax::Declaration;

    // checker.cpp: names.
    [[nodiscard]] const std::string& spelling(const Token& token) const {
        return files_.lexicon.spelling(token.symbol);
    }
    Expr* newExpr(ExprKind kind, const syntax::Expr& source, const Type& type, Operands operands) {
        return NodeMaker::newExpr(kind, source.op, source.span, type, operands);
    }
    void warnOfReservedName(const Token& name);
    void bind(const Token& name, Binding binding);
    Variable* systemVariable(const std::string& name);
    [[nodiscard]] bool allows(Liberty liberty) const { return program_.rules.allows(liberty); }
    [[nodiscard]] std::span<const Overload> builtinsNamed(std::string_view name) const;
    [[nodiscard]] bool isAvailable(const Overload& overload) const;
    std::nullptr_t undeclared(const Token& name, const char* what) {
        return reporter_.isTerse() ? reporter_.error(name.span, "") : explainUndeclared(name, what);
    }
    [[gnu::abi_tag("deferred")]] std::nullptr_t explainUndeclared(const Token& name,
                                                                  const char* what);
    void requireEs300(Span span, const char* pattern, Details details = {});

    void findColorOutput();
    void addEndSite();
    void narrowSystemVariables();

    // check_types.cpp
    std::optional<Type> namedType(const Token& name);
    std::optional<Type> declaredType(const Declaration& declaration);
    /// An array whose size is left out takes it from `sizeIfOpen`, which zero forbids.
    std::optional<Type> arrayOf(std::optional<Type> element, const syntax::ArraySuffix& suffix,
                                std::uint32_t sizeIfOpen = 0);
    StructType& newStruct(const std::string& name);
    void addMember(StructType& owner, const Token& name, const Type& type, Precision precision);
    std::optional<Type> structType(const Declaration& declaration);
    Precision precisionOf(const Declaration& declaration, const Type& type);
    void defaultPrecision(const Declaration& declaration);
    [[nodiscard]] bool holdsSampler(const Type& type) const;
    std::uint32_t& memberNumber(const StructType& structure, Symbol name);

    // check_declarations.cpp
    void declaration(const Declaration& declaration, Statements& output);
    void allowQualifiers(const syntax::Qualifiers& qualifiers,
                         std::initializer_list<Symbol> allowed, const char* where);
    Storage storageOf(const syntax::Qualifiers& qualifiers);
    Variable* variable(const Declaration& declaration, const syntax::Declarator& declarator,
                       std::optional<Type> type, Storage storage, const Expr*& initializer);
    void variables(const Declaration& declaration, Statements& output);
    void interfaceVariable(const syntax::Qualifiers& qualifiers, Variable& variable);
    void uniformBlock(const Declaration& declaration);
    void invariant(const Declaration& declaration);

    // check_functions.cpp
    void function(const Declaration& declaration);
    void checkPrototype(const Declaration& declaration, const Function& function);
    Variable* parameter(const Declaration& declaration);
    Function* registerFunction(const Declaration& declaration, const Type& result,
                               std::span<Variable* const> parameters);
    static bool takes(const Overload& overload, std::span<const Type> types);
    Function* findFunction(Symbol name, std::span<const Type> parameters);

    // check_statements.cpp
    void statement(const syntax::Stmt& source, Statements& output);
    const Stmt* body(const syntax::Stmt& source, bool ownScope);
    void condition(const syntax::Stmt& source, Stmt& stmt);
    void loop(const syntax::Stmt& source, Stmt& stmt);
    void switchStatement(const syntax::Stmt& source, Stmt& stmt);
    void returnStatement(const syntax::Stmt& source, Stmt& stmt);

    // check_expressions.cpp
    const Expr* expression(const syntax::Expr& source);
    const Expr* literal(const syntax::Expr& source);
    const Expr* name(const syntax::Expr& source);
    const Expr* use(const syntax::Expr& source, Variable& variable);
    const Expr* member(const syntax::Expr& source, const Expr* base);
    const Expr* swizzle(const syntax::Expr& source, const Expr* base);
    const Expr* index(const syntax::Expr& source, Operands operands);
    /// `value`, which may be null, as `wanted` if the language converts it unasked.
    const Expr* converted(const Expr* value, const Type& wanted);
    bool expectType(const Expr* value, const Type& wanted, const char* what, Details details = {});
    /// The variable that writing to `target` changes.
    const Variable* writableRoot(const Expr& target);

    // check_operators.cpp
    const Expr* binaryChain(const syntax::Expr& source);
    std::optional<Type> binaryType(const syntax::Expr& source, const Expr& left, const Expr& right);
    void balance(Operator op, const Expr*& left, const Expr*& right);
    const Expr* unary(const syntax::Expr& source, const Expr* operand);
    const Expr* ternary(const syntax::Expr& source, std::span<const Expr*> operands);
    const Expr* assignment(const syntax::Expr& source, std::span<const Expr*> operands);
    const Expr* write(const syntax::Expr& source, Operands operands);

    // check_calls.cpp
    const Expr* call(const syntax::Expr& source);
    const Expr* arrayLength(const syntax::Expr& source);
    const Expr* construct(const syntax::Expr& source, const Type& type,
                          std::span<const Expr*> arguments);
    bool fillsBasicType(const syntax::Expr& source, const Type& type, Operands arguments);
    const Expr* functionCall(const syntax::Expr& source, Operands arguments);
    Expr* resolve(const syntax::Expr& source, Operands arguments);
    const Expr* finishCall(Expr* call);
    [[gnu::abi_tag("deferred")]] std::nullptr_t noMatch(const syntax::Expr& source,
                                                        Operands arguments);

    const syntax::Tree& tree_;
    FileSet& files_;
    bool es300_;  // Or desktop GLSL, which has all of that.
    bool desktop_;
    std::uint16_t versions_;  // The BuiltinTraits of the versions whose built-ins it has.
    Scopes scopes_;
    /// By symbol: a name whose absence has been reported, or that a syntax error may have hidden.
    std::vector<std::uint8_t> excused_;
    std::unordered_map<std::string, std::uint32_t> members_;          // Counted from 1.
    std::unordered_map<std::string, std::uint32_t> signatures_;       // Ids of functions.
    std::unordered_map<std::string, std::uint32_t> systemVariables_;  // Ids, counted from 1.
    struct StructTraits {
        int depth = 1;
        bool holdsSampler = false;
        bool isBlock = false;
    };
    std::vector<StructTraits> structTraits_;  // By StructType::id.
    std::vector<std::uint32_t> firstUses_;    // By Variable::id: an index into `Program::exprs`.
    std::vector<bool> hasPrototype_;          // By Function::id.
    /// By symbol, for the LibertyChecker, which has sorted so many of the Program's functions.
    std::vector<std::vector<const Function*>> functionsByName_;
    std::size_t sortedFunctions_ = 0;
    bool reportedPrecision_ = false;

    bool returned_ = false;
    int loopDepth_ = 0;
    int switchDepth_ = 0;
};

}  // namespace fragscope
