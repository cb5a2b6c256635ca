// The Checker's reading of constants, variables and functions.

#include <algorithm>
#include <utility>

#include "program/wgsl_textures.h"
#include "wgsl/checker.h"
#include "wgsl/wording.h"

namespace fragscope::wgsl {

void Checker::declaration(Meaning& meaning) {
    const syntax::Declaration& source = *meaning.declaration;
    switch (source.kind) {
        case syntax::DeclarationKind::Alias: meaning.type = typeOf(*source.type); break;
        case syntax::DeclarationKind::Struct: meaning.type = structType(source); break;
        case syntax::DeclarationKind::Function: function(meaning); break;
        default: variable(meaning, program_.globals);
    }
}

void Checker::variable(Meaning& meaning, Statements& output) {
    switch (meaning.source->kind) {
        case syntax::VariableKind::Const: return constDeclaration(meaning, output);
        case syntax::VariableKind::Let: return letDeclaration(meaning, output);
        case syntax::VariableKind::Override: return overrideDeclaration(meaning, output);
        default: return varDeclaration(meaning, output);
    }
}

Value Checker::initialValue(Meaning& meaning) {
    const syntax::Variable& source = *meaning.source;
    // It stays faulty until its value has been read, which may name it by mistake.
    const ValueType stated = source.type ? typeOf(*source.type) : ValueType();
    Value value = source.value ? operand(*source.value) : Value();
    meaning.type = stated;
    if (!source.value) {
        if (!source.type)
            reporter_.error(source.name.span, "'{}' needs a type or a value", {source.name.text});
        return {};
    }
    if (source.type) return expect(value, meaning.type, "the value of '{}'", {source.name.text});
    if (!value.isFaulty() && source.kind != syntax::VariableKind::Const) value = concrete(value);
    meaning.type = value.type;
    return value;
}

void Checker::addVariable(Meaning& meaning, Storage storage) {
    meaning.variable = newVariable(std::string(meaning.name.text), meaning.name.span,
                                   types.lowered(meaning.type), storage);
}

void Checker::declare(Meaning& meaning, const Expr* value, Statements& output) {
    addVariable(meaning, meaning.declaration ? Storage::Global : Storage::Local);
    const Span whole = meaning.source->span;
    Stmt* stmt = newStmt(StmtKind::Declare, whole);
    stmt->variable = meaning.variable;
    stmt->expr = value;
    addStatementSite(SiteKind::Declare, *stmt,
                     join(meaning.name.span, {whole.file, whole.end, whole.end}),
                     meaning.variable->type);
    moveScalars(meaning.variable->type.scalarCount(), whole);
    meaning.variable->site = stmt->site;
    output.push_back(stmt);
}

void Checker::refuse(Meaning& meaning, Span span, const char* pattern, Details details) {
    reporter_.error(span, pattern, details);
    meaning.type = {};
}

void Checker::constDeclaration(Meaning& meaning, Statements& output) {
    Value value = initialValue(meaning);
    meaning.phase = Phase::Const;
    if (value.isFaulty()) {
        meaning.type = {};
        return;
    }
    if (value.phase != Phase::Const) {
        return refuse(meaning, value.span,
                      "a const's value must be known before the shader runs; {}",
                      {!meaning.declaration             ? "write 'let' instead"
                       : value.phase == Phase::Override ? "write 'override' instead"
                                                        : "work this out in a function"});
    }
    if (value.type.isAbstract()) {
        meaning.numbers = value.numbers;
        // It is shown as the type that it becomes by itself, if that can hold it.
        if (!fits(value, types.concrete(value.type))) return;
        value = concrete(value);
        if (value.isFaulty()) return;
    }
    declare(meaning, value.node, output);
    meaning.variable->isConst = true;
    meaning.variable->constant = constantOf(*value.node);
}

void Checker::letDeclaration(Meaning& meaning, Statements& output) {
    const Value value = initialValue(meaning);
    const ValueType& type = meaning.type;
    if (type.form == Form::Pointer) {
        if (value.isFaulty()) {
            meaning.type = {};
            return;
        }
        meaning.place = value.node;
        const std::vector<const Expr*> indices = pinIndices(*value.node);
        Stmt* stmt = newStmt(StmtKind::Expression, meaning.source->span);
        stmt->expr = after(indices, value.node);
        output.push_back(stmt);
    } else if (type.form >= Form::Texture && !value.isFaulty()) {
        meaning.place = unseen(value.node);
    } else if (type.isConstructible()) {
        declare(meaning, value.node, output);
        meaning.variable->isReadOnly = true;
    } else if (!type.isFaulty()) {
        refuse(meaning, value.isFaulty() ? meaning.source->value->span : meaning.name.span,
               "a 'let' cannot hold {}", {aType(type)});
    }
}

void Checker::overrideDeclaration(Meaning& meaning, Statements& output) {
    const Mark start = mark();
    const Value value = initialValue(meaning);
    meaning.phase = Phase::Override;
    if (meaning.type.isFaulty()) return;
    if (meaning.type.form != Form::Scalar) {
        return refuse(meaning, meaning.name.span,
                      "an override holds one number or bool, and not {}", {aType(meaning.type)});
    }
    if (!value.isFaulty() && value.phase != Phase::Const) {
        if (value.phase == Phase::Runtime)
            reporter_.error(value.span, "an override's value can use only consts and overrides");
        // It follows the others, as it does in a pipeline that does not set it.
        declare(meaning, value.node, output);
        meaning.variable->isReadOnly = true;
        return;
    }
    addVariable(meaning, Storage::Uniform);
    if (!value.isFaulty())
        meaning.variable->defaults = {numberOf(value.node->type.base, constantOf(*value.node)[0])};
    takeBack(start);
}

std::optional<AddressSpace> Checker::spaceOfVar(const Meaning& meaning) {
    const auto& templates = meaning.source->templates;
    const bool isHandle = meaning.type.form >= Form::Texture;
    const auto refused = [&](const char* pattern) {
        reporter_.error(templates.empty() ? meaning.name.span : templates[0]->span, pattern);
        return std::nullopt;
    };
    if (isHandle && !meaning.declaration)
        return refused("a texture or a sampler is declared outside any function");
    if (templates.empty()) {
        if (!meaning.declaration) return AddressSpace::Function;
        if (isHandle) return AddressSpace::Handle;
        return refused("outside a function, write var<private>, var<uniform> or var<storage>");
    }
    if (isHandle) return refused("a texture or a sampler is a plain 'var', with no address space");
    if (templates.size() > 2) return refused("'var' takes an address space and an access, at most");
    const auto space = addressSpace(*templates[0], templates.size() > 1 ? templates[1] : nullptr);
    if (!space || (space == AddressSpace::Function) == (meaning.declaration == nullptr))
        return space;
    return refused(meaning.declaration
                       ? "outside a function, write var<private>, var<uniform> or var<storage>"
                       : "inside a function, write a plain 'var'");
}

void Checker::varDeclaration(Meaning& meaning, Statements& output) {
    const Value value = initialValue(meaning);
    if (meaning.type.isFaulty()) return;
    meaning.space = spaceOfVar(meaning);
    if (!meaning.space) {
        meaning.type = {};
        return;
    }
    if (meaning.type.form == Form::Pointer)
        return refuse(meaning, meaning.name.span, "a 'var' cannot hold a pointer; write 'let'");
    if (!meaning.type.isConstructible() && meaning.space < AddressSpace::Storage) {
        return refuse(meaning, meaning.name.span,
                      "only a var<storage> can hold an array with no size");
    }
    if (meaning.space <= AddressSpace::Private) {
        if (meaning.declaration && !value.isFaulty() && value.phase == Phase::Runtime) {
            reporter_.error(value.span,
                            "outside a function, a value can use only consts and overrides");
        }
        return declare(meaning, value.node, output);
    }
    if (meaning.source->value) {
        reporter_.error(meaning.source->value->span,
                        "'{}' gets its value from outside the shader; to start it at one, add a "
                        "comment such as '// @default 0.5'",
                        {meaning.name.text});
    }
    resourceDeclaration(meaning, output);
}

void Checker::resourceDeclaration(Meaning& meaning, Statements& output) {
    if (meaning.type.form != Form::Sampler) return addVariable(meaning, Storage::Uniform);
    const bool compares = textureTypeOf(meaning.type.texture.read).is(kComparisonSampler);
    const Word value = samplerWays_.valueOf(*meaning.source, compares);
    declare(meaning, literal(types.lowered(meaning.type), {value}, nowhere()), output);
    meaning.variable->isConst = true;
    meaning.variable->constant = {value};
    program_.sites[meaning.variable->site].hidden = true;
}

void Checker::constAssert(const syntax::Expr& source) {
    const Mark start = mark();
    const Value value = expect(operand(source), ValueType::of(Number::Bool), "an assertion");
    if (!value.isFaulty() && value.phase != Phase::Const) {
        reporter_.error(value.span, "a const_assert can use only consts");
    } else if (!value.isFaulty() && numbersOf(value)[0].whole == 0) {
        reporter_.error(value.span, "this const_assert is false");
    }
    takeBack(start);
}

ValueType Checker::resultType(const syntax::Declaration& source) {
    if (!source.type) return {Form::Void};
    const ValueType type = typeOf(*source.type);
    if (type.isFaulty() || type.isConstructible()) return type;
    return notAType(source.type->span, "a function cannot return {}", {aType(type)});
}

void Checker::parameter(const syntax::Variable& source, const ValueType& type) {
    Meaning& meaning = bind({.name = source.name, .source = &source, .type = type});
    if (!type.isFaulty() && type.form < Form::Pointer && !type.isConstructible()) {
        refuse(meaning, source.type->span,
               "an array with no size is passed by a pointer, as ptr<storage, {}>", {type.name()});
    }
    addVariable(meaning, Storage::Parameter);
    Variable& variable = *meaning.variable;
    variable.function = function_;
    variable.site = addSite(SiteKind::Parameter, variable.span, variable.type, nullptr, &variable);
    function_->parameters.push_back(&variable);
    owner_->parameters.push_back(&meaning);
}

void Checker::function(Meaning& meaning) {
    const syntax::Declaration& source = *meaning.declaration;
    // No parameter hides a name from the types of the others.
    std::vector<ValueType> parameterTypes;
    parameterTypes.reserve(source.members.size());
    for (const syntax::Variable* each : source.members)
        parameterTypes.push_back(typeOf(*each->type));
    meaning.type = resultType(source);

    Function& function = program_.functions.emplace_back();
    function.name = source.name.text;
    function.id = program_.functions.size() - 1;
    function.result = types.lowered(meaning.type);
    function.span = source.span;
    function.nameSpan = source.name.span;
    function_ = &function;
    owner_ = &meaning;
    scopes_.push();
    for (std::size_t i = 0; i < parameterTypes.size(); ++i)
        parameter(*source.members[i], parameterTypes[i]);
    Stmt* body = statements(*source.body);
    scopes_.pop();
    body->children.insert(body->children.begin(), temporaries_.begin(), temporaries_.end());
    temporaries_.clear();
    function.body = body;
    function_ = nullptr;
    owner_ = nullptr;
    meaning.function = &function;
}

}  // namespace fragscope::wgsl
