// The Checker's reading of assignments, and of the places that they and pointers name.

#include <array>

#include "wgsl/checker.h"
#include "wgsl/operators.h"
#include "wgsl/wording.h"

namespace fragscope::wgsl {

std::vector<const Expr*> Checker::pinIndices(const Expr& place) {
    if (!isAccess(place)) return {};
    std::vector<const Expr*> pins = pinIndices(*place.operands[0]);
    Expr& node = editableNode(place);
    if (place.kind == ExprKind::Index && constantOf(*place.operands[1]).empty()) {
        const Expr* index = place.operands[1];
        const Variable& kept = temporary(index->type);
        pins.push_back(keptIn(kept, index));
        node.operands[1] = unseen(nameOf(kept, index->span));
    }
    node.hasEffects = false;
    return pins;
}

const Expr* Checker::placeAgain(const Expr& place, std::optional<Span> span) {
    const Span own = span.value_or(place.span);
    if (!isAccess(place)) return nameOf(*place.variable, own);
    const Expr* whole = placeAgain(*place.operands[0], span);
    if (span || program_.sites[place.operands[0]->site].hidden) unseen(whole);
    std::vector<const Expr*> operands{whole};
    if (place.kind == ExprKind::Index) {
        const Expr& index = *place.operands[1];
        const Span where = span.value_or(index.span);
        operands.push_back(unseen(constantOf(index).empty()
                                      ? nameOf(*index.variable, where)
                                      : literal(index.type, constantOf(index), where)));
    }
    Expr* node = newExpr(place.kind, Operator::None, own, place.type, operands);
    node->member = place.member;
    node->swizzle = place.swizzle;
    finish(node);
    return node;
}

void Checker::addStore(SiteKind kind, Span span, Expr& store, const Expr& target) {
    Variable& root = program_.variables[rootOf(&target)->variable->id];
    addStoreSite(kind, span, store, target, root);
    markStoring(store);
    if (root.storage == Storage::Parameter) root.direction = Direction::InOut;
    if (root.storage == Storage::Global) owner_->stores = true;
}

void Checker::explainUnwritable(const syntax::Expr& target, const Value& place) {
    const syntax::Expr* root = &target;
    while (root->kind != syntax::ExprKind::Name && !root->operands.empty())
        root = root->operands[0];
    const Meaning* meaning = scopes_.find(root->word.text);
    if (!meaning || !meaning->source) {
        reporter_.error(target.span, "only a 'var' can be changed");
    } else if (place.type.form == Form::Pointer) {
        reporter_.error(target.span, "'{}' is a pointer; to change what it points to, write *{}",
                        {meaning->name.text, meaning->name.text});
    } else if (place.space || meaning->space >= AddressSpace::Uniform) {
        reporter_.error(target.span, "'{}' is read-only; copy it into a 'var' to change it",
                        {meaning->name.text});
    } else if (meaning->space || meaning->type.form == Form::Pointer) {
        reporter_.error(target.span, "this names a component twice, so it cannot be changed");
    } else {
        constexpr std::array kKinds{"a 'const'", "a 'let'", "", "an 'override'", "a parameter"};
        const syntax::VariableKind kind = meaning->source->kind;
        reporter_.error(
            target.span, "'{}' is {}, which cannot change; {}",
            {meaning->name.text, kKinds.at(static_cast<std::size_t>(kind)),
             kind == syntax::VariableKind::Let ? "declare it with 'var'" : "copy it into a 'var'"});
        reporter_.note(meaning->name.span, "it is declared here");
    }
}

Value Checker::writable(const syntax::Expr& target) {
    Value place = operand(target);
    if (place.isFaulty() || (place.space && *place.space <= AddressSpace::Private)) return place;
    explainUnwritable(target, place);
    return {};
}

const Expr* Checker::store(ExprKind kind, Operator op, Span span, Operands operands) {
    Expr* node = newExpr(kind, op, span, operands[0]->type, operands);
    addStore(SiteKind::Write, span, *node, *operands[0]);
    finish(node);
    return node;
}

const Expr* Checker::increment(const syntax::Stmt& source, Span span) {
    const Value place = writable(*source.target);
    if (place.isFaulty()) return nullptr;
    if (place.type.form == Form::Scalar && isInteger(place.type.number))
        return store(ExprKind::Postfix, source.op, span, {&place.node, 1});
    const bool adds = source.op == Operator::Add;
    return reporter_.error(span, "'{}' needs an i32 or a u32, and this is {}; write '{} 1'",
                           {adds ? "++" : "--", aType(place.type), adds ? "+=" : "-="});
}

const Expr* Checker::assignment(const syntax::Stmt& source) {
    const Span span = join(source.target->span, source.expr->span);
    Value place = writable(*source.target);
    Value value = operand(*source.expr);
    if (place.isFaulty() || value.isFaulty()) return nullptr;
    if (source.op != Operator::None) return compoundAssignment(source, span, place, value);
    value = expect(value, place.type, "what is stored in '{}'", {files_.textOf(place.span)});
    if (value.isFaulty()) return nullptr;
    // WGSL finds the place first, and GLSL may find it last.
    const bool orderMatters = stores(*value.node) || stores(*place.node);
    const auto pins = orderMatters ? pinIndices(*place.node) : std::vector<const Expr*>();
    return after(pins,
                 store(ExprKind::Assign, Operator::None, span, std::array{place.node, value.node}));
}

const Expr* Checker::compoundAssignment(const syntax::Stmt& source, Span span, Value& place,
                                        Value& value) {
    const ValueType type = place.type;
    const Expr* target = place.node;
    const auto resolved = resolveBinary(*this, source.op, source.word, place, value);
    if (!resolved) return nullptr;
    if (resolved->result != type) {
        return reporter_.error(source.word.span, "this makes {}, which {} cannot hold",
                               {aType(resolved->result), aType(type)});
    }
    const bool isPlain = resolved->row.empty() && type.number != Number::Bool &&
                         resolved->op == source.op && place.node == target;
    if (isPlain && !stores(*value.node) && !stores(*target))
        return store(ExprKind::Assign, source.op, span, std::array{target, value.node});

    // It becomes `place = place op value`, with the indices worked out once.
    const std::vector<const Expr*> pins = pinIndices(*target);
    const Expr* again = placeAgain(*target, std::nullopt);
    for (const Expr* part = unseen(again); isAccess(*part);) part = unseen(part->operands[0]);
    const Value result = applyBinary(*this, *resolved, span, place, value);
    if (result.isFaulty()) return nullptr;
    return after(pins,
                 store(ExprKind::Assign, Operator::None, span, std::array{again, result.node}));
}

}  // namespace fragscope::wgsl
