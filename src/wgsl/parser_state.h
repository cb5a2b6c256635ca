#pragma once

#include <string>
#include <unordered_set>

#include "wgsl/syntax.h"
#include "wgsl/template_lists.h"

namespace fragscope::wgsl {

/// Recursive descent. After a syntax error every token reads as the end, which unwinds the parse
/// to the enclosing statement or declaration; that is dropped, and parsing goes on after it.
class ModuleParser {
public:
    ModuleParser(std::vector<MarkedToken> tokens, Reporter& reporter, syntax::Module& module)
        : tokens_(std::move(tokens)), reporter_(reporter), module_(module) {}

    void parseFile();

private:
    /// Counts one level of nesting while it lives.
    class Nesting {
    public:
        Nesting(ModuleParser& parser, int& depth, const char* what);
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;
        ~Nesting() { --depth_; }

    private:
        int& depth_;
    };

    /// What a block is the body of, where that changes what it may hold.
    enum class BlockOf : std::uint8_t { Other, Loop, Continuing };

    // parser.cpp: tokens and recovery.
    [[nodiscard]] const MarkedToken& peek(std::size_t ahead = 0) const;
    [[nodiscard]] bool at(std::string_view text) const { return peek().text == text; }
    [[nodiscard]] bool atEnd() const { return peek().kind == TokenKind::End; }
    [[nodiscard]] bool atName(std::size_t ahead = 0) const;
    [[nodiscard]] Span lastSpan() const { return tokens_[next_ > 0 ? next_ - 1 : 0].span; }
    syntax::Word take();
    bool accept(std::string_view text);
    void expect(std::string_view text);
    syntax::Word expectName();
    void checkName(const Token& token);
    void fail(Span span, const char* pattern, Details details = {});
    void failExpecting(Detail what);
    void recover(std::size_t start);
    void countNode();

    // parser_hints.cpp: each fails if what comes next is a habit from another language.
    void refuseStray();
    void refuseTypeFirst(syntax::VariableKind kind);
    void refuseForeignDeclaration();
    void refuseForeignStatement();
    void refuseForeignValue();
    void refuseForeignOperator();

    // parser_declarations.cpp
    bool directive(bool isLate);
    void directiveNames(std::vector<syntax::Word>& names);
    syntax::Attribute attribute();
    syntax::Attributes attributes();
    void refuseAttributes(const syntax::Attributes& list, const char* what);
    const syntax::Declaration* declaration();
    void declarationContent(syntax::Declaration& result);
    syntax::Variable& newVariable(syntax::VariableKind kind);
    syntax::Variable& variable();
    const syntax::Variable* typedName(syntax::VariableKind kind);
    void structure(syntax::Declaration& result);
    void function(syntax::Declaration& result);

    // parser_statements.cpp
    syntax::Stmt& newStmt(syntax::StmtKind kind);
    const syntax::Stmt* finished(syntax::Stmt& stmt);
    const syntax::Stmt* statement(BlockOf owner);
    bool compoundStatement(syntax::Stmt& stmt);
    void jumpOrSimpleStatement(syntax::Stmt& stmt, BlockOf owner);
    void simpleStatement(syntax::Stmt& stmt);
    void assignmentOrCall(syntax::Stmt& stmt);
    Span openBlock(const char* owner);
    void statements(syntax::Stmt& block, BlockOf owner);
    void closeBlock(Span opening);
    const syntax::Stmt* body(const char* name, BlockOf owner = BlockOf::Other);
    void ifStatement(syntax::Stmt& stmt);
    void forStatement(syntax::Stmt& stmt);
    void loopStatement(syntax::Stmt& stmt);
    void switchStatement(syntax::Stmt& stmt);
    const syntax::Stmt* switchCase();

    // parser_expressions.cpp
    [[nodiscard]] static Operator compoundOperator(std::string_view text);
    syntax::Expr* node(syntax::ExprKind kind, syntax::Word word);
    void adopt(syntax::Expr& owner, std::vector<const syntax::Expr*>& list,
               const syntax::Expr* part);
    void commaList(syntax::Expr& owner, std::vector<const syntax::Expr*>& list,
                   std::string_view closing);
    void templateList(syntax::Expr& owner);
    syntax::Expr* type();
    syntax::Expr* expression();
    /// Of `--`, which is two minuses in an expression, it takes the first.
    syntax::Word takeOperator();
    syntax::Expr* binary(int lowestPrecedence);
    void checkMixing(const syntax::Expr& outer, const syntax::Expr& inner);
    syntax::Expr* unary();
    syntax::Expr* primary();
    syntax::Expr* number();
    syntax::Expr* postfix(syntax::Expr* base);

    std::vector<MarkedToken> tokens_;
    Reporter& reporter_;
    syntax::Module& module_;
    std::unordered_set<std::string_view> refusedNames_;  // Each is reported once.
    std::size_t next_ = 0;
    int statementDepth_ = 0;
    int expressionDepth_ = 0;
    bool unwinding_ = false;
};

}  // namespace fragscope::wgsl
