#include <algorithm>

#include "glsl/checker.h"
#include "glsl/desktop_versions.h"
#include "program/half.h"
#include "program/limits.h"

namespace fragscope {
namespace {

constexpr int kDeepestWebGlStruct = 4;

Precision writtenPrecision(const syntax::Qualifiers& qualifiers) {
    switch (qualifiers.precision.symbol) {
        case "lowp"_s: return Precision::Low;
        case "mediump"_s: return Precision::Medium;
        case "highp"_s: return Precision::High;
        default: return Precision::None;
    }
}

}  // namespace

std::optional<Type> Checker::namedType(const Token& name) {
    if (name.kind == TokenKind::TypeName) return *files_.lexicon.typeNamed(name.symbol);
    const Binding* binding = scopes_.find(name.symbol);
    if (!binding) {
        undeclared(name, "type");
    } else if (binding->kind == Binding::Kind::Struct) {
        return Type{.base = Base::Struct, .structure = binding->structure};
    } else if (binding->kind != Binding::Kind::Broken) {
        reporter_.error(name.span, "'{}' is not a type", {name.symbol});
    }
    return std::nullopt;
}

/// Without the brackets after the type, whose size each declarator may give differently.
std::optional<Type> Checker::declaredType(const Declaration& declaration) {
    if (declaration.typeArray.present && !declaration.typeArray.size) {
        requireEs300(declaration.typeArray.span, "an array with no size");
    }
    if (!declaration.definesStruct) return namedType(declaration.typeName);
    const std::optional<Type> type = structType(declaration);
    bind(declaration.typeName, {.kind = type ? Binding::Kind::Struct : Binding::Kind::Broken,
                                .structure = type ? type->structure : nullptr});
    return type;
}

std::optional<Type> Checker::arrayOf(std::optional<Type> element, const syntax::ArraySuffix& suffix,
                                     std::uint32_t sizeIfOpen) {
    if (!element || !suffix.present) return element;
    std::int64_t size = sizeIfOpen;
    if (suffix.size) {
        const Expr* written = expression(*suffix.size);
        if (!written) return std::nullopt;
        const Base base = written->type.base;
        if (!written->type.isScalar() || (base != Base::Int && base != Base::Uint)) {
            expectType(written, Type::of(Base::Int), "an array's size");
            return std::nullopt;
        }
        if (constantOf(*written).empty()) {
            reporter_.error(written->span,
                            "an array's size must be a constant, such as a 'const int'");
            return std::nullopt;
        }
        size = static_cast<std::int64_t>(numberOf(base, constantOf(*written)[0]));
    }
    if (element->isArray()) {
        reporter_.error(suffix.span, "GLSL ES has no arrays of arrays");
    } else if (element->base == Base::Void) {
        reporter_.error(suffix.span, "an array cannot hold void");
    } else if (size == 0 && !suffix.size && desktop_) {
        cannotRun(reporter_, suffix.span, "an array whose size comes from its use", "give it one");
    } else if (size <= 0) {
        reporter_.error(suffix.span, "an array needs a size of 1 or more");
    } else if (size * element->scalarCount() > kMaxScalars) {
        reporter_.error(suffix.span, "this array holds more than the limit of {} scalars",
                        {kMaxScalars});
    } else {
        element->arraySize = static_cast<std::uint32_t>(size);
        return element;
    }
    return std::nullopt;
}

std::uint32_t& Checker::memberNumber(const StructType& structure, Symbol name) {
    return members_[std::to_string(structure.id) + "." + std::to_string(name.index)];
}

StructType& Checker::newStruct(const std::string& name) {
    StructType& structure = program_.structs.emplace_back();
    structure.name = name;
    structure.id = structTraits_.size();
    structTraits_.emplace_back();
    return structure;
}

void Checker::addMember(StructType& owner, const Token& name, const Type& type,
                        Precision precision) {
    std::uint32_t& number = memberNumber(owner, name.symbol);
    if (number != 0) reporter_.error(name.span, "two members are named '{}'", {name.symbol});
    owner.members.push_back({spelling(name), type, owner.scalarCount, precision});
    owner.holdsHalves |= holdsHalves(type, precision);
    number = owner.members.size();

    owner.scalarCount += type.scalarCount();
    if (owner.scalarCount > kMaxScalars) {
        reporter_.fatal(name.span, "this struct holds more than the limit of {} scalars",
                        {kMaxScalars});
    }
    StructTraits& traits = structTraits_[owner.id];
    traits.holdsSampler |= holdsSampler(type);
    if (type.structure) {
        traits.depth = std::max(traits.depth, structTraits_[type.structure->id].depth + 1);
    }
    if (traits.depth > kMaxNesting) reporter_.tooDeep(name.span, "structs");
}

/// Of a struct's definition, or of a uniform block's members.
std::optional<Type> Checker::structType(const Declaration& declaration) {
    const bool isBlock = declaration.kind == syntax::DeclarationKind::Block;
    std::vector<std::pair<Type, Precision>> types;
    bool valid = true;
    for (const Declaration* line : declaration.members) {
        if (isBlock) {
            allowQualifiers(line->qualifiers, {"layout"_s, "uniform"_s}, "a member of a block");
        } else {
            allowQualifiers(line->qualifiers, {}, "a member of a struct");
        }
        if (line->definesStruct) {
            reporter_.error(line->span, "a struct cannot be defined inside another; move it out");
        }
        const std::optional<Type> lineType = arrayOf(declaredType(*line), line->typeArray);
        for (const syntax::Declarator& member : line->declarators) {
            const std::optional<Type> type = arrayOf(lineType, member.array);
            valid &= type && type->base != Base::Void;
            if (!type) continue;
            if (member.initializer) {
                reporter_.error(member.initializer->span, "a member cannot have a first value");
            }
            if (type->base == Base::Void || (isBlock && holdsSampler(*type))) {
                reporter_.error(member.name.span, "this member cannot have type {}", {*type});
            }
            types.emplace_back(*type, precisionOf(*line, *type));
        }
    }
    if (!valid) return std::nullopt;

    // Made only now, so that the structs of its members come before it.
    StructType& structure = newStruct(spelling(declaration.typeName));
    structTraits_.back().isBlock = isBlock;
    for (const Declaration* line : declaration.members) {
        for (const syntax::Declarator& member : line->declarators) {
            warnOfReservedName(member.name);
            const auto& [type, precision] = types[structure.members.size()];
            addMember(structure, member.name, type, precision);
            if (reporter_.stopped()) return std::nullopt;
        }
    }
    if (!isBlock && structTraits_.back().depth == kDeepestWebGlStruct + 1) {
        reporter_.unportable(declaration.typeName.span, "structs nested more than four deep");
    }
    return Type{.base = Base::Struct, .structure = &structure};
}

bool Checker::holdsSampler(const Type& type) const {
    return type.structure ? structTraits_[type.structure->id].holdsSampler
                          : type.base == Base::Sampler;
}

Precision Checker::precisionOf(const Declaration& declaration, const Type& type) {
    const Precision written = writtenPrecision(declaration.qualifiers);
    if (type.base == Base::Bool || type.base == Base::Struct || type.base == Base::Void) {
        if (written != Precision::None) {
            reporter_.error(declaration.qualifiers.precision.span, "{} takes no precision", {type});
        }
        return Precision::None;
    }
    if (desktop_) return Precision::High;  // It takes the qualifiers, and gives them no meaning.
    if (written != Precision::None) return written;
    const Symbol key = type.base == Base::Sampler ? declaration.typeName.symbol
                       : type.base == Base::Float ? "float"_s
                                                  : "int"_s;
    if (const Binding* binding = scopes_.find(key)) return binding->precision;
    // The library may be included above the author's own `precision` line.
    if (files_.roleOf(declaration.span) == FileRole::Author && !reportedPrecision_ &&
        !allows(kNoPrecisionLine)) {
        reportedPrecision_ = true;
        reporter_.refusedByWebGl(declaration.typeName.span,
                                 "{} has no precision; write 'precision highp {};' above this",
                                 {key, key});
    }
    return Precision::High;
}

void Checker::defaultPrecision(const Declaration& declaration) {
    const Token& name = declaration.typeName;
    const std::optional<Type> type = declaredType(declaration);
    if (!type) return;
    if (declaration.typeArray.present ||
        (name.symbol != "float"_s && name.symbol != "int"_s && type->base != Base::Sampler)) {
        reporter_.error(name.span, "a default precision is for float, int or a sampler type");
        return;
    }
    scopes_.bind({Binding::Kind::Precision, writtenPrecision(declaration.qualifiers), name.symbol});
}

}  // namespace fragscope
