#pragma once

#include "translate/expr_writer.h"
#include "translate/page.h"

namespace fragscope::wgsl {

/// Writes GLSL's statements and functions in WGSL.
class BodyWriter : public ExprWriter {
public:
    using ExprWriter::ExprWriter;

protected:
    void function(const Function& function);
    /// From the `{` that follows `head`. `opening` goes first. `exit` is what a bare `return`
    /// becomes, and gives the values of `results`, which are declared here.
    void functionBody(const Function& function, const std::string& head, const Lines& opening,
                      const std::vector<const Variable*>& results, std::string exit);
    /// The statements that declare it with that value, or with zero if that is null.
    Lines declaration(const Variable& variable, const Expr* value, bool changes);

    Page* page_ = nullptr;

private:
    /// Returns whether it can wait to be declared until its first store, and notes that place.
    bool declaresLate(const Variable& variable, std::span<const Stmt* const> statements);
    void add(const Lines& lines, Span at);
    Lines simple(const Stmt& stmt);
    void statements(std::span<const Stmt* const> all);
    void body(const Stmt& stmt);
    void statement(const Stmt& stmt);
    void returnStatement(const Stmt& stmt);
    void ifStatement(const Stmt& first);
    void loop(const Stmt& stmt);
    void plainLoop(const Stmt& stmt, const Lines& test, const Lines& step);
    void doWhile(const Stmt& stmt);
    void switchStatement(const Stmt& stmt);
    void switchCase(std::span<const Stmt* const> rest);

    std::string exit_;
    std::map<const Stmt*, const Variable*> lateDeclarations_;
    std::set<const Variable*> declaredEarly_;  // Before their `switch`, whose cases share them.
};

}  // namespace fragscope::wgsl
