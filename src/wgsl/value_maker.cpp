#include "wgsl/value_maker.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "program/builtins.h"
#include "program/half.h"
#include "program/limits.h"
#include "program/wgsl_rows.h"
#include "program/wgsl_textures.h"
#include "wgsl/numbers.h"
#include "wgsl/wording.h"

namespace fragscope::wgsl {
namespace {

/// The first of its scalars that `type` cannot hold, or their count.
std::size_t firstUnrepresentable(std::span<const Number> kinds, const Numerics& numbers) {
    std::size_t at = 0;
    while (at < numbers.size() && isRepresentable(kinds[at], numbers[at])) ++at;
    return at;
}

Numerics convertedNumerics(const Value& value, Number to) {
    Numerics numbers = value.numbers;
    for (Numeric& each : numbers) each = convertedNumeric(each, value.type.number, to);
    return numbers;
}

}  // namespace

ValueMaker::ValueMaker(SourceSet& files, Program& program)
    : NodeMaker(files, program),
      types(program),
      nowhere_{files.add("WGSL/nowhere", "", FileRole::Hidden)} {}

Value ValueMaker::error(Span span, const char* pattern, Details details) {
    reporter_.error(span, pattern, details);
    return {};
}

Value ValueMaker::constError(const ValueType& type, Span span, const char* pattern,
                             Details details) {
    if (unevaluated_ == 0) return error(span, pattern, details);
    return constant(type, Numerics(type.scalarCount()), span);
}

Value ValueMaker::unrepresentable(const ValueType& type, Number number, Numeric value, Span span) {
    const std::string name = ValueType::of(number).name();
    if (std::isnan(value.real))
        return constError(type, span, "this constant is not a number, which WGSL refuses");
    if (std::isinf(value.real))
        return constError(type, span, "this constant is infinite, or too large for {}", {name});
    return constError(type, span, "{} does not fit in {}", {textOfNumeric(number, value), name});
}

Value ValueMaker::constant(const ValueType& type, Numerics numbers, Span span) {
    const std::vector<Number> kinds = numberKindsOf(type);
    if (const std::size_t at = firstUnrepresentable(kinds, numbers); at < numbers.size())
        return unrepresentable(type, kinds[at], numbers[at], span);
    moveScalars(static_cast<std::int64_t>(numbers.size()), span);
    if (reporter_.stopped()) return {};
    if (type.isAbstract())
        return {.type = type, .span = span, .phase = Phase::Const, .numbers = std::move(numbers)};
    std::vector<Word> words(numbers.size());
    std::ranges::transform(kinds, numbers, words.begin(), wordOfNumeric);
    return {type, span, Phase::Const, literal(types.lowered(type), std::move(words), span)};
}

Numerics ValueMaker::numbersOf(const Value& value) {
    if (value.type.isAbstract()) return value.numbers;
    const std::vector<Word>& words = constantOf(*value.node);
    Numerics numbers(words.size());
    std::ranges::transform(numberKindsOf(value.type), words, numbers.begin(), numericOfWord);
    return numbers;
}

bool ValueMaker::fits(const Value& value, const ValueType& type) {
    const Numerics numbers = convertedNumerics(value, type.number);
    return firstUnrepresentable(numberKindsOf(type), numbers) == numbers.size();
}

Value ValueMaker::converted(const Value& value, const ValueType& type) {
    if (value.type == type) return value;
    if (type.isAbstract()) {
        Value same = value;
        same.numbers = convertedNumerics(value, type.number);
        same.type = type;
        return same;
    }
    // It keeps the shape that the author gave it, so that its name or its parts have values.
    if (fits(value, type)) {
        const Type lowered = types.lowered(type);
        const bool isExact = value.named && type.isBasic() && type.number != Number::F16;
        if (value.named && (value.named->type == lowered || isExact))
            return {type, value.span, Phase::Const, nameAs(*value.named, lowered, value.span)};
        if (!value.parts.empty()) return constructedOfParts(value, type);
    }
    return constant(type, convertedNumerics(value, type.number), value.span);
}

const Expr* ValueMaker::nameAs(const Variable& variable, const Type& type, Span span) {
    const Expr* name = nameOf(variable, span);
    return variable.type == type ? name : implicitly(type, name);
}

const Expr* ValueMaker::implicitly(const Type& type, const Expr* operand) {
    Expr* node = newExpr(ExprKind::Construct, Operator::None, operand->span, type, {&operand, 1});
    node->isImplicit = true;
    if (stores(*operand)) markStoring(*node);
    finish(node);
    return node;
}

Value ValueMaker::constructedOfParts(const Value& value, const ValueType& type) {
    std::vector<Value> parts;
    parts.reserve(value.parts.size());
    for (const Value& part : value.parts) {
        parts.push_back(converted(part, types.withNumber(part.type, type.number)));
        if (parts.back().isFaulty()) return {};
    }
    return operation(ExprKind::Construct, Operator::None, value.span, type, parts);
}

Value ValueMaker::expect(const Value& value, const ValueType& type, const char* what,
                         Details details) {
    if (value.isFaulty() || type.isFaulty()) return {};
    if (types.converts(value.type, type)) return converted(value, type);
    return error(value.span, "{} must be {}, and this is {}{}",
                 {reporter_.format(what, details), aType(type), aType(value.type),
                  mismatchHint(value, type)});
}

std::optional<Number> ValueMaker::commonNumber(std::span<const Value> values) {
    if (values.empty()) return std::nullopt;
    Number common = values[0].type.number;
    for (const Value& value : values) {
        if (converts(common, value.type.number)) common = value.type.number;
    }
    const auto becomesIt = [&](const Value& value) { return converts(value.type.number, common); };
    return std::ranges::all_of(values, becomesIt) ? std::optional(common) : std::nullopt;
}

Value ValueMaker::operation(ExprKind kind, Operator op, Span span, const ValueType& result,
                            std::span<const Value> operands) {
    const Type type = types.lowered(result);
    std::vector<const Expr*> nodes;
    if (op == Operator::And || op == Operator::Or) {
        nodes = {operands[0].node, operands[1].node};
    } else {
        nodes = inOrder(operands);
    }
    if (type.isArray() && type.structure && type.structure->wrapsArray) {
        for (const Expr*& node : nodes) node = unseen(implicitly(type.indexed(), node));
    }
    return valueOf(newExpr(kind, op, span, type, nodes), result, operands);
}

Value ValueMaker::builtin(std::string_view row, Span span, const ValueType& result,
                          std::span<const Value> operands,
                          std::span<const std::string_view> names) {
    Overload overload{.id = *rowNamed(row), .result = types.lowered(result)};
    overload.traits = overload.builtin().traits;
    std::string key = std::string(row) + ' ' + result.name();
    for (std::size_t i = 0; i < operands.size(); ++i) {
        overload.parameters.push_back(
            {.name = names[i],
             .type = operands[i].node->type,
             .mustBeConstant = names[i] == "offset" && (overload.traits & kReadsTexture) != 0});
        key.append(" ").append(names[i]).append(operands[i].type.name());
    }
    const Overload*& kept = overloads_[key];
    if (!kept) kept = program_.overloads.emplace_back(std::make_shared<Overload>(overload)).get();
    Expr* node =
        newExpr(ExprKind::Builtin, Operator::None, span, overload.result, inOrder(operands));
    node->overload = kept;
    return valueOf(node, result, operands);
}

Value ValueMaker::readThrough(const Value& texture, const Value* sampler) {
    if (sampler) unseen(sampler->node);
    if (!texture.node->type.isArray()) return texture;
    const Type whole = Type::of(Base::Int);
    const auto number = [&](Word word) { return literal(whole, {word}, nowhere_); };
    const auto made = [&](ExprKind kind, Operator op, const Type& type,
                          std::array<const Expr*, 2> parts) {
        Expr* node = newExpr(kind, op, texture.span, type, parts);
        finish(node);
        return unseen(node);
    };
    const Expr* way =
        sampler ? made(ExprKind::Binary, Operator::BitAnd, whole,
                       {nameOf(*sampler->node->variable, nowhere_), number(kSamplerPlace)})
                : number(0);
    Value read = texture;
    read.node =
        made(ExprKind::Index, Operator::None, texture.node->type.indexed(), {texture.node, way});
    return read;
}

Value ValueMaker::valueOf(Expr* node, const ValueType& type, std::span<const Value> operands) {
    if (std::ranges::any_of(node->operands, [&](const Expr* each) { return stores(*each); }))
        markStoring(*node);
    if (!finish(node)) return {};
    roundHalves(node->type, Precision::None, node->constant);
    Value value{type, node->span, Phase::Const, node};
    for (const Value& operand : operands) value.phase = std::max(value.phase, operand.phase);
    const bool isOfTheRun =
        node->overload && (node->overload->traits & (kReadsQuad | kReadsTexture)) != 0;
    if (isOfTheRun || (value.phase == Phase::Const && node->constant.empty()))
        value.phase = Phase::Runtime;
    if (value.phase != Phase::Const) return value;
    const std::vector<Number> kinds = numberKindsOf(type);
    const Numerics numbers = numbersOf(value);
    const std::size_t at = firstUnrepresentable(kinds, numbers);
    return at == numbers.size() ? value : unrepresentable(type, kinds[at], numbers[at], node->span);
}

Expr* ValueMaker::literal(const Type& type, std::vector<Word> words, Span span) {
    Expr* node = newExpr(ExprKind::Literal, Operator::None, span, type, {});
    node->constant = std::move(words);
    return node;
}

const Expr* ValueMaker::nameOf(const Variable& variable, Span span) {
    Expr* node = newExpr(ExprKind::Variable, Operator::None, span, variable.type, {});
    node->variable = &variable;
    program_.variables[variable.id].used = true;
    finish(node);
    return node;
}

ValueType ValueMaker::limited(const ValueType& type, Span span) {
    if (type.scalarCount() > kMaxScalars) {
        reporter_.error(span, "this type holds more than the limit of {} scalars", {kMaxScalars});
    } else if (type.depth() >= kMaxNesting) {
        reporter_.tooDeep(span, "types");
    } else {
        return type;
    }
    return {};
}

bool ValueMaker::stores(const Expr& node) const {
    return node.site < storing_.size() && storing_[node.site];
}

void ValueMaker::markStoring(const Expr& node) {
    if (storing_.size() <= node.site) storing_.resize(node.site + 1);
    storing_[node.site] = true;
}

const Expr* ValueMaker::unseen(const Expr* node) {
    program_.sites[node->site].hidden = true;
    for (const SiteId store : node->writes) program_.sites[store].hidden = true;
    return node;
}

void ValueMaker::takeBack(const Mark& mark) {
    // After an error, which drops the Program, a statement or a variable may have been made too.
    if (reporter_.failed()) return;
    program_.exprs.resize(mark.exprs);
    program_.sites.resize(mark.sites);
    storing_.resize(std::min(storing_.size(), mark.sites));
}

std::vector<const Expr*> ValueMaker::inOrder(std::span<const Value> operands) {
    std::vector<const Expr*> nodes(operands.size());
    bool laterStores = false;
    for (std::size_t i = operands.size(); i-- > 0;) {
        const Expr* node = operands[i].node;
        const bool isFixed = !constantOf(*node).empty() || node->type.base == Base::Sampler;
        nodes[i] = laterStores && !isFixed ? keptIn(temporary(node->type), node) : node;
        laterStores = laterStores || stores(*node);
    }
    return nodes;
}

const Variable& ValueMaker::temporary(const Type& type) {
    Variable* variable = newVariable("", nowhere_, type, Storage::Local);
    Stmt* declare = newStmt(StmtKind::Declare, nowhere_);
    declare->variable = variable;
    addStatementSite(SiteKind::Declare, *declare, nowhere_, type);
    variable->site = declare->site;
    temporaries_.push_back(declare);
    return *variable;
}

const Expr* ValueMaker::keptIn(const Variable& variable, const Expr* value) {
    const std::array operands{unseen(nameOf(variable, value->span)), value};
    Expr* store = newExpr(ExprKind::Assign, Operator::None, value->span, variable.type, operands);
    addStoreSite(SiteKind::Write, value->span, *store, *operands[0], variable);
    if (stores(*value)) markStoring(*store);
    finish(store);
    return unseen(store);
}

const Expr* ValueMaker::after(std::span<const Expr* const> first, const Expr* value) {
    if (first.empty()) return value;
    const Expr* sequence = first[0];
    for (std::size_t i = 1; i <= first.size(); ++i) {
        const std::array operands{sequence, i < first.size() ? first[i] : value};
        Expr* comma =
            newExpr(ExprKind::Binary, Operator::Comma, value->span, operands[1]->type, operands);
        if (stores(*operands[0]) || stores(*operands[1])) markStoring(*comma);
        finish(comma);
        sequence = unseen(comma);
    }
    return sequence;
}

}  // namespace fragscope::wgsl
