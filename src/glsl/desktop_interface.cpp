#include <algorithm>
#include <utility>

#include "glsl/desktop_checker.h"
#include "program/builtins.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr Word kLastLocation = 1023;

/// A vector takes one.
int locationsOf(const Type& type) {
    int each = type.structure ? 0 : type.columns;
    if (type.structure) {
        for (const StructType::Member& member : type.structure->members)
            each += locationsOf(member.type);
    }
    return each * std::max(static_cast<int>(type.arraySize), 1);
}

}  // namespace

using syntax::DeclarationKind;
using syntax::isPresent;

[[gnu::noinline]] bool DesktopChecker::declaration(const syntax::Declaration& declaration) {
    if (!checker_.scopes_.atFileScope()) return false;
    warnOfDeclaration(declaration);
    const syntax::Qualifiers& qualifiers = declaration.qualifiers;
    const bool isInterface =
        isPresent(qualifiers.direction) || qualifiers.storage.symbol == "varying"_s;
    if (declaration.kind == DeclarationKind::Defaults) return isPresent(qualifiers.layout);
    // Declaring a built-in again only qualifies it.
    if (declaration.kind == DeclarationKind::Variables)
        return isInterface && !declaration.declarators.empty() &&
               isBuiltinName(declaration.declarators[0].name);
    if (declaration.kind != DeclarationKind::Block) return false;
    if (checker_.spelling(declaration.typeName).starts_with("gl_Per")) return true;

    const bool isArray =
        !declaration.declarators.empty() && declaration.declarators[0].array.present;
    if (!isInterface && (isArray || qualifiers.storage.symbol != "uniform"_s)) return false;
    if (isArray) {
        const syntax::Declarator& instance = declaration.declarators[0];
        cannotRun(reporter_, instance.span, "an array of 'in' or 'out' blocks");
        checker_.bind(instance.name, {});
    } else {
        block(declaration);
    }
    return true;
}

void DesktopChecker::block(const syntax::Declaration& declaration) {
    const syntax::Qualifiers& outer = declaration.qualifiers;
    const Storage storage = checker_.storageOf(outer);
    const bool isVertex = program_.stage == Stage::Vertex;
    const Token* instance =
        declaration.declarators.empty() ? nullptr : &declaration.declarators[0].name;
    if (storage != Storage::Uniform && storage != (isVertex ? Storage::Output : Storage::Input)) {
        reporter_.error(
            declaration.typeName.span,
            "a block holds uniforms, or what the vertex stage gives the fragment stage");
    }
    if (instance && declaration.declarators[0].initializer)
        reporter_.error(declaration.declarators[0].span, "a block cannot have a value");
    const std::string prefix = instance ? checker_.spelling(*instance) + "." : "";
    int next = outer.locationValue ? location(*outer.locationValue) : -1;

    for (const syntax::Declaration* line : declaration.members) {
        syntax::Qualifiers qualifiers = line->qualifiers;
        checker_.allowQualifiers(qualifiers,
                                 {outer.storage.symbol, outer.direction.symbol, "flat"_s,
                                  "smooth"_s, "noperspective"_s, "centroid"_s, "invariant"_s},
                                 "a member of this block");
        if (!isPresent(qualifiers.interpolation)) qualifiers.interpolation = outer.interpolation;
        if (const syntax::Expr* own = std::exchange(qualifiers.locationValue, nullptr))
            next = location(*own);
        const auto lineType = checker_.arrayOf(checker_.declaredType(*line), line->typeArray);
        for (const syntax::Declarator& member : line->declarators) {
            const std::string& word = checker_.spelling(member.name);
            Token name = member.name;
            name.symbol = checker_.files_.lexicon.intern(prefix + word);
            std::optional<Type> type = checker_.arrayOf(lineType, member.array);
            if (member.initializer)
                reporter_.error(member.initializer->span, "a member cannot have a first value");
            if (type && (type->base == Base::Void || checker_.holdsSampler(*type))) {
                reporter_.error(name.span, "this member cannot have type {}", {*type});
                type.reset();
            }
            if (!type) {
                checker_.bind(name, {});
                continue;
            }
            Variable* variable = checker_.newVariable(prefix + word, name.span, *type, storage);
            if (reporter_.stopped()) return;
            variable->precision = checker_.precisionOf(*line, *type);
            checker_.bind(name, {.kind = Binding::Kind::Variable, .variable = variable});
            if (storage == Storage::Uniform) continue;
            variable->linkName = checker_.spelling(declaration.typeName) + "." + word;
            variable->location = next;
            if (next >= 0) next += locationsOf(*type);
            checker_.interfaceVariable(qualifiers, *variable);
        }
    }
    if (instance) checker_.bind(*instance, {Binding::Kind::Block});
}

[[gnu::noinline]] int DesktopChecker::location(const syntax::Expr& source) {
    const Expr* value = checker_.expression(source);
    if (!value) return -1;
    const bool isWhole = value->type == Type::of(Base::Int) || value->type == Type::of(Base::Uint);
    if (isWhole && !constantOf(*value).empty() && constantOf(*value)[0] <= kLastLocation)
        return intOf(constantOf(*value)[0]);
    reporter_.error(source.span, "a location is a constant whole number from 0 to {}",
                    {kLastLocation});
    return -1;
}

[[gnu::noinline]] void DesktopChecker::placeOutputs() {
    std::vector<Variable*> unplaced;
    const Variable* builtin = nullptr;
    const Variable* written = nullptr;
    int next = 0;
    bool hasFirst = false;
    for (Variable& output : program_.variables) {
        if (output.storage != Storage::Output || output.system == SystemValue::FragDepth) continue;
        if (output.used && written && (builtin || output.system != SystemValue::None)) {
            reporter_.error(output.span, "a shader cannot use both '{}' and '{}'",
                            {written->name, output.name});
        }
        if (output.used) written = &output;
        if (output.system != SystemValue::None) builtin = &output;
        if (output.location < 0) unplaced.push_back(&output);
        hasFirst |= output.location == 0;
        next = std::max(next, output.location < 0 ? 0 : output.location + locationsOf(output.type));
    }
    // The program that links the shader chooses these. Most leave it to the driver, which counts
    // up.
    std::ranges::stable_partition(unplaced, &Variable::used);
    for (Variable* output : unplaced) {
        const bool isFirst = output == unplaced[0] && !hasFirst && !output->type.isArray();
        output->location = isFirst ? 0 : next;
        next = std::max(next, output->location + locationsOf(output->type));
    }
    if (!hasFirst && unplaced.size() > 1 && unplaced[1]->used && !reporter_.failed()) {
        reporter_.remark(unplaced[0]->span, "no output has location 0, so '" + unplaced[0]->name +
                                                "' is taken for the colour");
    }
}

void DesktopChecker::warnOfDeclaration(const syntax::Declaration& declaration) {
    const syntax::Qualifiers& qualifiers = declaration.qualifiers;
    const Token& direction = qualifiers.direction;
    const bool isUniform = qualifiers.storage.symbol == "uniform"_s;
    if (declaration.kind == DeclarationKind::Block) {
        warnings_.ifBefore(isUniform ? 140 : 150, declaration.typeName.span, "this kind of block");
    } else if (isPresent(direction)) {
        warnings_.ifBefore(130, direction.span, "'in' or 'out' outside a function");
    }
    if (!qualifiers.locationValue) return;
    const bool isVarying = (direction.symbol == "out"_s) == (program_.stage == Stage::Vertex);
    warnings_.ifBefore(isUniform   ? 430
                       : isVarying ? 410
                                   : 330,
                       qualifiers.layout.span, "a location{}",
                       {isUniform   ? " on a uniform"
                        : isVarying ? " between stages"
                                    : ""});
}

[[gnu::noinline]] void DesktopChecker::warnOfVersion() {
    for (const Expr& expr : program_.exprs) {
        if (checker_.files_.roleOf(expr.span) != FileRole::Author) continue;
        if (expr.overload) {
            const Builtin& builtin = expr.overload->builtin();
            warnings_.ifBefore(firstVersionOf(*expr.overload), expr.span, "this '{}'",
                               {builtin.name});
            if (isOldTextureName(builtin)) warnings_.ifRemoved(420, expr.span, builtin.name);
        }
        if ((expr.op >= Operator::Modulo && expr.op <= Operator::BitXor) ||
            expr.op == Operator::BitNot) {
            warnings_.ifBefore(130, expr.span, "'%' or an operator on bits");
        }
    }
    for (const Variable& variable : program_.variables) {
        using enum SystemValue;
        if (variable.system == FragColor || variable.system == FragData)
            warnings_.ifRemoved(420, variable.span, variable.name);
        if (variable.system == VertexId || variable.system == InstanceId)
            warnings_.ifBefore(variable.system == VertexId ? 130 : 140, variable.span, "'{}'",
                               {variable.name});
        if (variable.system == FragCoord && variable.used && checker_.tree_.isForVulkan) {
            reporter_.warning(
                variable.span,
                "Vulkan counts gl_FragCoord from the top, and here it counts from the "
                "bottom, as in OpenGL");
        }
    }
}

}  // namespace deferred
}  // namespace fragscope
