#include <algorithm>

#include "glsl/checker.h"
#include "glsl/desktop_checker.h"
#include "glsl/liberty_checker.h"

namespace fragscope {

using syntax::DeclarationKind;
using syntax::isPresent;

void Checker::declaration(const Declaration& declaration, Statements& output) {
    if (desktop_ && DesktopChecker(*this).declaration(declaration)) return;
    const DeclarationKind kind = declaration.kind;
    if (kind == DeclarationKind::Variables) return variables(declaration, output);
    if (kind == DeclarationKind::Precision) return defaultPrecision(declaration);
    if (!scopes_.atFileScope()) {
        reporter_.error(declaration.span, "this must be declared outside any function");
    } else if (kind == DeclarationKind::Function) {
        function(declaration);
    } else if (kind == DeclarationKind::Invariant) {
        invariant(declaration);
    } else {
        uniformBlock(declaration);
    }
}

/// A precision is always allowed here; `layout` means the kind that blocks take.
void Checker::allowQualifiers(const syntax::Qualifiers& qualifiers,
                              std::initializer_list<Symbol> allowed, const char* where) {
    for (const Token* token : {&qualifiers.invariant, &qualifiers.interpolation, &qualifiers.layout,
                               &qualifiers.centroid, &qualifiers.storage, &qualifiers.direction}) {
        if (!isPresent(*token)) continue;
        const bool isLayout = token->symbol == "layout"_s;
        const auto allows = [&](Symbol symbol) { return std::ranges::count(allowed, symbol) > 0; };
        if (isLayout ? (isPresent(qualifiers.location) && !allows("location"_s)) ||
                           (isPresent(qualifiers.blockLayout) && !allows("layout"_s))
                     : !allows(token->symbol)) {
            reporter_.error(token->span, "{}'{}' cannot be used on {}",
                            {isLayout ? "this " : "", token->symbol, where});
        }
    }
}

Storage Checker::storageOf(const syntax::Qualifiers& qualifiers) {
    const Token& storage = qualifiers.storage;
    const Token& keyword = isPresent(storage) ? storage : qualifiers.direction;
    const bool isVertex = program_.stage == Stage::Vertex;
    if (!scopes_.atFileScope()) {
        allowQualifiers(qualifiers, {"const"_s}, "a variable inside a function");
        return Storage::Local;
    }
    if (keyword.symbol == "uniform"_s) {
        allowQualifiers(qualifiers, {"uniform"_s}, "a uniform");
        return Storage::Uniform;
    }
    if (!isPresent(keyword) || keyword.symbol == "const"_s || keyword.symbol == "inout"_s) {
        allowQualifiers(qualifiers, {"const"_s}, "a global variable");
        return Storage::Global;
    }

    const bool isOutput = keyword.symbol == "out"_s || (keyword.symbol == "varying"_s && isVertex);
    if (!isPresent(storage)) {
        requireEs300(keyword.span, "'{}' outside a function", {keyword.symbol});
    } else if (es300_ && !allows(kOldSpellings)) {
        reporter_.error(keyword.span, "'{}' is GLSL ES 1.00; in ES 3.00, write '{}'",
                        {keyword.symbol, isOutput ? "out" : "in"});
    } else if (keyword.symbol == "attribute"_s && !isVertex) {
        reporter_.error(keyword.span, "a fragment shader has no attributes; write 'varying'");
    }
    if (isOutput != isVertex) {
        allowQualifiers(qualifiers,
                        {keyword.symbol, "location"_s, isOutput ? "invariant"_s : Symbol{}},
                        isOutput ? "a fragment shader's output" : "a vertex shader's input");
    } else {
        allowQualifiers(qualifiers,
                        {keyword.symbol, "flat"_s, "smooth"_s, "noperspective"_s, "centroid"_s,
                         isOutput || !es300_ || desktop_ ? "invariant"_s : Symbol{}},
                        isOutput ? "a vertex shader's output" : "a fragment shader's input");
    }
    return isOutput ? Storage::Output : Storage::Input;
}

void Checker::interfaceVariable(const syntax::Qualifiers& qualifiers, Variable& variable) {
    variable.flat = qualifiers.interpolation.symbol == "flat"_s;
    variable.noPerspective = qualifiers.interpolation.symbol == "noperspective"_s;
    if (qualifiers.locationValue)
        variable.location = DesktopChecker(*this).location(*qualifiers.locationValue);
    if (const Token& number = qualifiers.location; isPresent(number)) {
        const auto literal = readLiteral(spelling(number), number.span, reporter_);
        if (literal && literal->base != Base::Float && literal->value < 16) {
            variable.location = intOf(literal->value);
        } else {
            reporter_.error(number.span, "a location is a whole number from 0 to 15");
        }
    }

    const Type& type = variable.type;
    const bool isVertex = program_.stage == Stage::Vertex;
    const bool isVarying = (variable.storage == Storage::Output) == isVertex;
    bool allowed = !type.structure || (isVarying && es300_ && !type.isArray());
    bool holdsIntegers = false;
    const auto consider = [&](Base base) {
        allowed &= base == Base::Float || (es300_ && (base == Base::Int || base == Base::Uint));
        holdsIntegers |= base != Base::Float;
    };
    if (desktop_ && isVarying) {
        allowed = true;
        for (std::uint32_t i = 0; i < type.scalarCount(); ++i) consider(type.baseAt(i));
        holdsIntegers &= !isVertex;  // Only the fragment stage's qualifier counts.
    } else if (type.structure) {
        for (const auto& member : type.structure->members) {
            consider(member.type.base);
            allowed &= !member.type.isArray();
        }
    } else {
        consider(type.base);
    }
    if (!isVarying) allowed &= isVertex ? !type.isArray() : type.columns == 1;

    if (!allowed) {
        reporter_.error(variable.span, "this {} cannot have type {}",
                        {variable.storage == Storage::Input ? "input" : "output", type});
    } else if (isVarying && holdsIntegers && !variable.flat) {
        reporter_.error(variable.span, "integers cannot be interpolated; write 'flat' first");
    }
}

/// Checks one declarator and brings its name into scope, which its own initialiser is not in.
Variable* Checker::variable(const Declaration& declaration, const syntax::Declarator& declarator,
                            std::optional<Type> type, Storage storage, const Expr*& initializer) {
    const Token& name = declarator.name;
    const syntax::Expr* written = declarator.initializer;
    const bool isList = written && written->kind == ExprKind::Construct;
    initializer = written && !isList ? expression(*written) : nullptr;
    const bool initializerFailed = written && !isList && !initializer;
    const std::uint32_t sizeIfOpen = isList        ? written->operands.size()
                                     : initializer ? initializer->type.arraySize
                                                   : 0;
    const auto isOpen = [](const syntax::ArraySuffix& array) {
        return array.present && !array.size;
    };
    if (initializerFailed && (isOpen(declaration.typeArray) || isOpen(declarator.array))) {
        type.reset();
    }
    if (isOpen(declaration.typeArray)) type = arrayOf(type, declaration.typeArray, sizeIfOpen);
    type = arrayOf(type, declarator.array, sizeIfOpen);
    if (type &&
        (type->base == Base::Void || (holdsSampler(*type) && storage != Storage::Uniform))) {
        reporter_.error(name.span, type->base == Base::Void
                                       ? "a variable cannot have type void"
                                       : "a sampler must be a uniform or a parameter");
        type.reset();
    }
    if (!type) {
        bind(name, {});
        return nullptr;
    }

    initializer =
        isList ? LibertyChecker(*this).list(*written, *type) : converted(initializer, *type);

    // A host's uniform or input may be declared again, to annotate it or to give a channel its
    // type.
    const Binding* earlier = scopes_.findInThisScope(name.symbol);
    Variable* variable = earlier ? earlier->variable : nullptr;
    const bool restates =
        variable && variable->isGiven() && variable->storage == storage &&
        files_.roleOf(variable->span) == FileRole::Hidden &&
        (variable->type == *type || (holdsSampler(variable->type) && holdsSampler(*type) &&
                                     !type->isArray() && !type->structure && !variable->used));
    if (restates) {
        variable->span = name.span;
        variable->type = *type;
    } else {
        variable = newVariable(spelling(name), name.span, *type, storage);
    }
    variable->precision = precisionOf(declaration, *type);
    variable->isConst = declaration.qualifiers.storage.symbol == "const"_s;

    const bool isStored = storage == Storage::Local || storage == Storage::Global;
    const bool takesDefault = storage == Storage::Uniform && allows(kUniformInitializers);
    if (written && !isStored && !takesDefault) {
        reporter_.error(declarator.initializer->span, "only the host can set '{}'{}",
                        {name.symbol, storage == Storage::Uniform
                                          ? "; to give it a first value, write '// @default …'"
                                          : ""});
    } else if (variable->isConst && !declarator.initializer) {
        reporter_.error(name.span, "the constant '{}' needs a value", {name.symbol});
    } else if (expectType(initializer, *type, "the value of '{}'", {name.symbol})) {
        if (type->isArray()) requireEs300(initializer->span, "giving an array a value");
        const std::vector<Word>& value = constantOf(*initializer);
        if (variable->isConst) variable->constant = value;
        if (takesDefault) LibertyChecker(*this).giveDefault(*variable, *initializer);
        if (variable->isConst && value.empty() && allows(kComputedConstants)) {
            LibertyChecker(*this).allowComputed(*variable, *initializer);
        } else if (variable->isConst && value.empty()) {
            reporter_.error(initializer->span,
                            "the value of '{}' is not known before the shader runs; remove 'const'",
                            {name.symbol});
        }
    }
    if (variable->isConst && variable->constant.empty()) {
        bind(name, {});
    } else if (!restates) {
        bind(name, {.kind = Binding::Kind::Variable, .variable = variable});
    }
    return variable;
}

void Checker::variables(const Declaration& declaration, Statements& output) {
    const Storage storage = storageOf(declaration.qualifiers);
    std::optional<Type> type = declaredType(declaration);
    if (declaration.typeArray.size) {
        type = arrayOf(type, declaration.typeArray);
        if (!es300_) {
            reporter_.unportable(declaration.typeArray.span,
                                 "an ES 1.00 array whose size stands before its name");
        }
    }
    for (const syntax::Declarator& declarator : declaration.declarators) {
        const Expr* initializer = nullptr;
        Variable* declared = variable(declaration, declarator, type, storage, initializer);
        if (reporter_.stopped()) return;
        if (!declared || storage == Storage::Uniform) continue;
        if (storage == Storage::Input || storage == Storage::Output) {
            interfaceVariable(declaration.qualifiers, *declared);
            continue;
        }
        Stmt* stmt = newStmt(StmtKind::Declare, declaration.span);
        stmt->variable = declared;
        stmt->expr = initializer;
        addStatementSite(SiteKind::Declare, *stmt, declarator.span, declared->type);
        declared->site = stmt->site;
        output.push_back(stmt);
        moveScalars(declared->type.scalarCount(), declarator.span);
    }
}

/// Also `layout(std140) uniform;`, which changes nothing that a shader can see.
void Checker::uniformBlock(const Declaration& declaration) {
    const syntax::Qualifiers& qualifiers = declaration.qualifiers;
    const bool isBlock = declaration.kind == DeclarationKind::Block;
    if (qualifiers.storage.symbol != "uniform"_s || (!isBlock && !isPresent(qualifiers.layout))) {
        reporter_.error(declaration.span, isBlock ? "in GLSL ES only uniforms come in blocks"
                                                  : "this declares nothing");
    }
    allowQualifiers(qualifiers, {"uniform"_s, "layout"_s}, "a uniform block");
    if (!isBlock) return;
    requireEs300(declaration.span, "a uniform block");
    bind(declaration.typeName, {Binding::Kind::Block});

    const auto declare = [&](const Token& name, const std::optional<Type>& type,
                             Precision precision = Precision::None) {
        if (!type) return bind(name, {});
        Variable* variable = newVariable(spelling(name), name.span, *type, Storage::Uniform);
        variable->precision = precision;
        bind(name, {.kind = Binding::Kind::Variable, .variable = variable});
    };
    const std::optional<Type> whole = structType(declaration);
    if (!declaration.declarators.empty()) {
        const syntax::Declarator& instance = declaration.declarators[0];
        if (instance.initializer) reporter_.error(instance.span, "a block cannot have a value");
        return declare(instance.name, arrayOf(whole, instance.array));
    }
    std::size_t next = 0;
    for (const Declaration* line : declaration.members) {
        for (const syntax::Declarator& member : line->declarators) {
            const StructType::Member* checked =
                whole ? &whole->structure->members[next++] : nullptr;
            declare(member.name, checked ? std::optional(checked->type) : std::nullopt,
                    checked ? checked->precision : Precision::None);
        }
    }
}

void Checker::invariant(const Declaration& declaration) {
    for (const syntax::Declarator& declarator : declaration.declarators) {
        const Token& name = declarator.name;
        const Binding* binding = scopes_.find(name.symbol);
        const Variable* named = binding ? binding->variable : systemVariable(spelling(name));
        if (!named ||
            (named->storage != Storage::Output && (es300_ || named->storage != Storage::Input))) {
            reporter_.error(name.span, "only an output declared above can be made invariant");
        } else if (named->system == SystemValue::FrontFacing || declarator.initializer) {
            reporter_.unportable(declarator.span, "this use of 'invariant'");
        }
    }
}

}  // namespace fragscope
