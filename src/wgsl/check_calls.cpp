// The Checker's reading of calls.

#include <algorithm>

#include "wgsl/builtin_calls.h"
#include "wgsl/checker.h"
#include "wgsl/constructors.h"

namespace fragscope::wgsl {

Value Checker::call(const syntax::Expr& source) {
    std::vector<Value> arguments;
    arguments.reserve(source.operands.size());
    for (const syntax::Expr* each : source.operands) arguments.push_back(operand(*each));

    const syntax::Word& name = source.word;
    const Meaning* meaning = scopes_.find(name.text);
    if (meaning ? meaning->kind == Meaning::Kind::Type : isPredeclaredType(name.text))
        return constructorCall(source, std::move(arguments));
    lookUp(name);
    if (!meaning && !isBuiltinFunction(name.text)) {
        undeclared(name, Meaning::Kind::Function);
        return {};
    }
    if (meaning && meaning->kind != Meaning::Kind::Function) {
        wrongKind(name, meaning, "a function");
        return {};
    }
    const bool takesType = !meaning && name.text == "bitcast";
    if (source.templates.size() != (takesType ? 1 : 0)) {
        return error(name.span,
                     takesType ? "'{}' needs the type to make, as in bitcast<u32>(x)"
                               : "'{}' takes nothing between < and >",
                     {name.text});
    }
    if (meaning) return functionCall(source, *meaning, std::move(arguments));

    BuiltinCall builtin{source, std::nullopt, std::move(arguments)};
    if (takesType) builtin.typeArgument = typeOf(*source.templates[0]);
    if (std::ranges::any_of(builtin.arguments, &Value::isFaulty) ||
        (takesType && builtin.typeArgument->isFaulty()))
        return {};
    return callBuiltin(*this, std::move(builtin));
}

Value Checker::constructorCall(const syntax::Expr& source, std::vector<Value> arguments) {
    const std::string_view name = source.word.text;
    const bool isSound = std::ranges::none_of(arguments, &Value::isFaulty);
    if (source.templates.empty() && !scopes_.find(name)) {
        if (name == "array")
            return isSound ? constructInferredArray(*this, source.span, std::move(arguments))
                           : Value();
        if (const std::optional<BasicName> basic = readBasicName(name); basic && !basic->number)
            return isSound ? constructInferred(*this, *basic, source, std::move(arguments))
                           : Value();
    }
    const ValueType type = typeNamed(source);
    if (!isSound || type.isFaulty()) return {};
    return construct(*this, type, source.span, std::move(arguments));
}

bool Checker::fitsParameters(const syntax::Expr& source, const Meaning& callee,
                             std::vector<Value>& arguments) {
    const std::size_t count = callee.parameters.size();
    if (arguments.size() != count) {
        reporter_.error(source.word.span, "'{}' takes {} argument{}, and this gives it {}",
                        {callee.name.text, count, count == 1 ? "" : "s", arguments.size()});
        reporter_.note(callee.name.span, "it is declared here");
        return false;
    }
    for (std::size_t i = 0; i < count; ++i) {
        const Meaning& parameter = *callee.parameters[i];
        arguments[i] = expect(arguments[i], parameter.type, "the '{}' of '{}'",
                              {parameter.name.text, callee.name.text});
    }
    return std::ranges::none_of(arguments, &Value::isFaulty) && !callee.type.isFaulty();
}

/// What a pointer points to is copied in as its argument is evaluated. So if a later argument could
/// change that, all else is evaluated first, into `before`.
std::vector<const Expr*> Checker::argumentNodes(const std::vector<Value>& arguments,
                                                std::vector<const Expr*>& before) {
    const auto isPointer = [](const Value& each) { return each.type.form == Form::Pointer; };
    const auto storesAny = [&](const Value& each) { return stores(*each.node); };
    if (std::ranges::none_of(arguments, isPointer)) return inOrder(arguments);
    const bool hoists = std::ranges::any_of(arguments, storesAny);
    std::vector<const Expr*> nodes;
    for (const Value& each : arguments) {
        const Expr* node = each.node;
        if (hoists && isPointer(each)) {
            std::ranges::copy(pinIndices(*node), std::back_inserter(before));
        } else if (hoists && each.phase != Phase::Const && each.type.form < Form::Pointer) {
            const Variable& kept = temporary(node->type);
            before.push_back(keptIn(kept, node));
            node = unseen(nameOf(kept, node->span));
        }
        nodes.push_back(node);
    }
    return nodes;
}

Value Checker::functionCall(const syntax::Expr& source, const Meaning& callee,
                            std::vector<Value> arguments) {
    if (!owner_) {
        return error(source.span, "'{}' can be called only inside a function", {callee.name.text});
    }
    if (!callee.function || !fitsParameters(source, callee, arguments)) return {};
    std::vector<const Expr*> before;
    Expr* node = newExpr(ExprKind::Call, Operator::None, source.span, callee.function->result,
                         argumentNodes(arguments, before));
    node->function = callee.function;
    node->hasEffects = true;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (callee.function->parameters[i]->direction == Direction::InOut)
            addStore(SiteKind::OutArgument, node->operands[i]->span, *node, *node->operands[i]);
    }
    if (callee.stores) markStoring(*node);
    owner_->stores = owner_->stores || callee.stores;
    Value value = valueOf(node, callee.type, {});
    if (!value.isFaulty()) value.node = after(before, node);
    return value;
}

const Expr* Checker::callStatement(const syntax::Expr& source) {
    const Value value = expression(source);
    if (value.isFaulty()) return nullptr;
    const Meaning* callee = scopes_.find(source.word.text);
    if (!callee || !callee->function ||
        findAttribute(callee->declaration->attributes, "must_use")) {
        reporter_.error(source.span, "the result of '{}' must be used; to drop it, write '_ = …'",
                        {source.word.text});
    }
    return value.node;
}

}  // namespace fragscope::wgsl
