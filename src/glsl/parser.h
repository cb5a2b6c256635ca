#pragma once

#include <span>

#include "glsl/file_set.h"
#include "glsl/syntax.h"

namespace fragscope {
inline namespace deferred {
class DesktopParser;
}  // namespace deferred

/// Recursive descent. After a syntax error every token reads as the end, which unwinds the parse
/// to the enclosing statement or declaration; that is dropped, and parsing goes on after it.
class Parser {
public:
    /// `tokens` finish with an End. `language` has only its dialect and its rules so far.
    Parser(std::span<const Token> tokens, const Program& language, FileSet& files,
           syntax::Tree& tree)
        : tokens_(tokens),
          language_(language),
          files_(files),
          reporter_(files.reporter),
          tree_(tree) {}

    void parseFile();

private:
    friend DesktopParser;

    /// Counts one level of nesting while it lives.
    class Level {
    public:
        Level(Parser& parser, int& depth, const char* what);
        Level(const Level&) = delete;
        Level& operator=(const Level&) = delete;
        ~Level() { --depth_; }

    private:
        int& depth_;
    };

    // parser.cpp: tokens, recovery and statements.
    [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
    [[nodiscard]] bool at(Symbol symbol) const { return peek().symbol == symbol; }
    [[nodiscard]] bool atEnd() const { return peek().kind == TokenKind::End; }
    [[nodiscard]] Span lastSpan() const { return tokens_[next_ > 0 ? next_ - 1 : 0].span; }
    const Token& take();
    bool accept(Symbol symbol);
    void expect(Symbol symbol);
    const Token& expectName();
    void fail(Span span, const char* pattern, Details details = {});
    void failExpecting(Detail what);
    void recover(std::size_t start);
    void countNode();

    syntax::Stmt* newStmt(StmtKind kind);
    const syntax::Stmt* statement();
    const syntax::Stmt* body();
    void statementContent(syntax::Stmt& stmt);
    void simpleStatement(syntax::Stmt& stmt);
    void block(syntax::Stmt& stmt);
    void loopCondition(syntax::Stmt& stmt);
    const syntax::Expr* bracketedExpression();

    // parse_declarations.cpp
    [[nodiscard]] bool atDeclaration() const;
    [[nodiscard]] bool atFunctionHeading() const;
    syntax::Declaration* newDeclaration();
    const syntax::Declaration* declaration(bool atFileScope);
    syntax::Declaration* qualifiedType();
    void qualifiers(syntax::Qualifiers& result);
    void layout(syntax::Qualifiers& result);
    void type(syntax::Declaration& result);
    void members(syntax::Declaration& owner);
    syntax::ArraySuffix arraySuffix();
    void declarator(syntax::Declaration& owner);
    void declarators(syntax::Declaration& owner);
    void function(syntax::Declaration& result);

    // parse_expressions.cpp
    syntax::Expr* node(ExprKind kind, const Token& token, Operator op,
                       std::initializer_list<const syntax::Expr*> operands);
    void addOperand(syntax::Expr& owner, const syntax::Expr* operand);
    void close(syntax::Expr& expr, Symbol bracket);
    syntax::Expr* expression();
    syntax::Expr* assignment();
    syntax::Expr* binary(int lowestPrecedence);
    syntax::Expr* unary();
    syntax::Expr* primary();
    syntax::Expr* postfix(syntax::Expr* base);
    syntax::Expr* call(const syntax::Expr* callee);

    std::span<const Token> tokens_;
    const Program& language_;
    FileSet& files_;
    Reporter& reporter_;
    syntax::Tree& tree_;
    std::size_t next_ = 0;
    std::uint32_t nodeCount_ = 0;
    int statementDepth_ = 0;
    int expressionDepth_ = 0;
    bool unwinding_ = false;
};

}  // namespace fragscope
