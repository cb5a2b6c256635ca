#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "front/node_maker.h"
#include "wgsl/value.h"

namespace fragscope::wgsl {

/// For the Checker, which made it, and is the only one who has it yet.
template <typename Node>
Node& editableNode(const Node& node) {
    return const_cast<Node&>(node);  // NOLINT(cppcoreguidelines-pro-type-const-cast)
}

/// Makes Values and their nodes. Those that it is given are not faulty, and those that it gives
/// may be, once it has said why.
class ValueMaker : public NodeMaker {
public:
    ValueMaker(SourceSet& files, Program& program);

    /// Reports, and gives a faulty Value.
    Value error(Span span, const char* pattern, Details details = {});
    /// The same for a fault in the value of a const-expression, such as a division by zero. Where
    /// `&&` or `||` leaves that unevaluated it is no fault, and the result is a zero of `type`.
    Value constError(const ValueType& type, Span span, const char* pattern, Details details = {});

    /// A const-expression of any type. A number that the type cannot hold is a `constError`, and
    /// so is one that is not finite. A float is rounded to the type.
    Value constant(const ValueType& type, Numerics numbers, Span span);
    /// `value` is a const-expression, abstract or not.
    [[nodiscard]] static Numerics numbersOf(const Value& value);

    /// `value` becomes `type` unasked, as `TypeTable::converts` has said that it can.
    Value converted(const Value& value, const ValueType& type);
    Value concrete(const Value& value) { return converted(value, types.concrete(value.type)); }
    /// Converts it, or reports that `what` must have that type. Either may be faulty.
    Value expect(const Value& value, const ValueType& type, const char* what, Details details = {});
    /// The number that all of them can become, if there is one.
    [[nodiscard]] static std::optional<Number> commonNumber(std::span<const Value> values);

    /// A Unary, a Binary or a Construct that means what it does in GLSL ES, on concrete operands,
    /// which are evaluated from left to right. A const-expression is folded, and must be finite.
    Value operation(ExprKind kind, Operator op, Span span, const ValueType& result,
                    std::span<const Value> operands);
    /// Likewise a call of the row of `builtinRows` that has this name. The parameters have the
    /// operands' types, and the `names` that the row's expansion and its `inEs300` know them by.
    Value builtin(std::string_view row, Span span, const ValueType& result,
                  std::span<const Value> operands, std::span<const std::string_view> names);

    /// What `sampler` reads of `texture`: see `Program::samplers`.
    Value readThrough(const Value& texture, const Value* sampler);

    /// `type`, or a faulty one after saying which limit it is past.
    ValueType limited(const ValueType& type, Span span);

    /// Whether evaluating it may store to a variable that outlives it.
    [[nodiscard]] bool stores(const Expr& node) const;
    /// Keeps a node that the author did not write from being shown.
    const Expr* unseen(const Expr* node);

    [[nodiscard]] Reporter& reporter() const { return reporter_; }
    [[nodiscard]] Program& program() const { return program_; }
    /// In a hidden file, for what has no place in the author's text.
    [[nodiscard]] Span nowhere() const { return nowhere_; }

    TypeTable types;

protected:
    /// How much has been made, so that what comes after it can be taken back.
    struct Mark {
        std::size_t exprs = 0;
        std::size_t sites = 0;
    };
    [[nodiscard]] Mark mark() const { return {program_.exprs.size(), program_.sites.size()}; }
    void takeBack(const Mark& mark);

    /// Whether `type` can hold an abstract value.
    [[nodiscard]] static bool fits(const Value& value, const ValueType& type);
    /// Finishes `node`, whose operands are those of `operands`.
    Value valueOf(Expr* node, const ValueType& type, std::span<const Value> operands);
    Expr* literal(const Type& type, std::vector<Word> words, Span span);
    const Expr* nameOf(const Variable& variable, Span span);
    /// The nodes of `operands`. One that a later one could change is kept in a variable first.
    std::vector<const Expr*> inOrder(std::span<const Value> operands);
    /// A hidden variable, which `temporaries_` declares.
    const Variable& temporary(const Type& type);
    /// A hidden assignment.
    const Expr* keptIn(const Variable& variable, const Expr* value);
    /// Evaluates `first`, and then `value`.
    const Expr* after(std::span<const Expr* const> first, const Expr* value);
    void markStoring(const Expr& node);

    Statements temporaries_;  // They go first in the function that is being checked.
    int unevaluated_ = 0;     // How many `&&` and `||` around it skip what is being checked.

private:
    Value unrepresentable(const ValueType& type, Number number, Numeric value, Span span);
    Value constructedOfParts(const Value& value, const ValueType& type);
    const Expr* nameAs(const Variable& variable, const Type& type, Span span);
    const Expr* implicitly(const Type& type, const Expr* operand);

    std::unordered_map<std::string, const Overload*> overloads_;
    Span nowhere_;
    std::vector<bool> storing_;  // By site.
};

}  // namespace fragscope::wgsl
