#include <algorithm>

#include "glsl/checker.h"
#include "program/builtins.h"

namespace fragscope {
namespace {

std::string signatureKey(Symbol name, std::span<const Type> parameters) {
    std::string key = std::to_string(name.index);
    for (const Type& type : parameters) {
        key += ',';
        key += type.structure
                   ? std::to_string(type.structure->id) + "[" + std::to_string(type.arraySize)
                   : type.name();
    }
    return key;
}

}  // namespace

bool Checker::takes(const Overload& overload, std::span<const Type> types) {
    return std::ranges::equal(overload.parameters, types, {}, &Overload::Parameter::type);
}

Function* Checker::findFunction(Symbol name, std::span<const Type> parameters) {
    const auto found = signatures_.find(signatureKey(name, parameters));
    return found == signatures_.end() ? nullptr : &program_.functions[found->second];
}

Variable* Checker::parameter(const Declaration& declaration) {
    const syntax::Qualifiers& qualifiers = declaration.qualifiers;
    const Token& name = declaration.declarators[0].name;
    allowQualifiers(qualifiers, {"const"_s, "in"_s, "out"_s, "inout"_s}, "a parameter");
    if (declaration.definesStruct) {
        return reporter_.error(declaration.span, "a struct cannot be defined in a parameter list");
    }
    const std::optional<Type> type =
        arrayOf(arrayOf(declaredType(declaration), declaration.typeArray),
                declaration.declarators[0].array);
    if (!type) return nullptr;
    if (type->base == Base::Void) {
        return reporter_.error(name.span, "a parameter cannot have type void");
    }
    Variable* variable = newVariable(spelling(name), name.span, *type, Storage::Parameter);
    variable->precision = precisionOf(declaration, *type);
    variable->isConst = qualifiers.storage.symbol == "const"_s;
    variable->direction = qualifiers.direction.symbol == "out"_s     ? Direction::Out
                          : qualifiers.direction.symbol == "inout"_s ? Direction::InOut
                                                                     : Direction::In;
    if (variable->direction != Direction::In && (variable->isConst || holdsSampler(*type))) {
        reporter_.error(
            qualifiers.direction.span, "a {} cannot be '{}'",
            {variable->isConst ? "const parameter" : "sampler", qualifiers.direction.symbol});
    }
    return variable;
}

/// Finds the function that a prototype announced, or makes one.
Function* Checker::registerFunction(const Declaration& declaration, const Type& result,
                                    std::span<Variable* const> parameters) {
    const Token& name = declaration.declarators[0].name;
    std::vector<Type> types;
    for (const Variable* parameter : parameters) types.push_back(parameter->type);

    // ES 1.00 lets a shader overload a built-in, and replace one from an extension.
    for (const Overload& overload : overloadsOf(spelling(name))) {
        const bool same = takes(overload, types);
        const bool optional =
            (overload.traits & (kDerivativesExtension | kTextureLodExtension)) != 0;
        if (allows(kOwnBuiltins) || !isAvailable(overload) || !(es300_ || (same && !optional)))
            continue;
        // ES 3.00 allows neither, but public shaders rely on Chromium's letting these through.
        if (es300_ && (spelling(name) == "mix" || spelling(name).starts_with("tex"))) {
            reporter_.warning(name.span,
                              "'{}' is a built-in function; some browsers refuse this name",
                              {name.symbol});
        } else {
            reporter_.error(name.span, "'{}' is a built-in function; choose another name",
                            {name.symbol});
        }
    }
    const Binding* binding = scopes_.find(name.symbol);
    if (!binding || binding->kind != Binding::Kind::Function) bind(name, {Binding::Kind::Function});

    if (Function* earlier = findFunction(name.symbol, types)) {
        const auto sameQualifiers = [](const Variable* a, const Variable* b) {
            return a->direction == b->direction && a->isConst == b->isConst;
        };
        const char* fault =
            earlier->body && declaration.body ? "'{}' is already defined with these parameters"
            : earlier->result != result       ? "'{}' was declared with another return type"
            : !std::ranges::equal(earlier->parameters, parameters, sameQualifiers)
                ? "'{}' was declared with other qualifiers on its parameters"
                : nullptr;
        if (!fault) return earlier;
        reporter_.error(name.span, fault, {name.symbol});
        reporter_.note(earlier->nameSpan, "it is declared here");
    }
    Function& function = program_.functions.emplace_back();
    function.name = spelling(name);
    function.id = program_.functions.size() - 1;
    function.result = result;
    signatures_.try_emplace(signatureKey(name.symbol, types), function.id);
    return &function;
}

void Checker::checkPrototype(const Declaration& declaration, const Function& function) {
    for (const Declaration* item : declaration.parameters) {
        warnOfReservedName(item->declarators[0].name);
    }
    hasPrototype_.resize(program_.functions.size());
    if (!es300_ && hasPrototype_[function.id]) {
        reporter_.unportable(declaration.declarators[0].name.span,
                             "an ES 1.00 function that is declared twice");
    }
    hasPrototype_[function.id] = true;
}

void Checker::function(const Declaration& declaration) {
    const Token& name = declaration.declarators[0].name;
    allowQualifiers(declaration.qualifiers, {}, "a function");
    const std::optional<Type> result = arrayOf(declaredType(declaration), declaration.typeArray);
    std::vector<Variable*> parameters;
    parameters.reserve(declaration.parameters.size());
    for (const Declaration* item : declaration.parameters) parameters.push_back(parameter(*item));
    if (!result || std::ranges::count(parameters, nullptr) > 0) {
        excused_[name.symbol] = true;
        return;
    }
    const Precision precision = precisionOf(declaration, *result);
    if (result->isArray()) requireEs300(name.span, "returning an array");
    if (holdsSampler(*result)) reporter_.error(name.span, "a function cannot return a sampler");
    if (name.symbol == "main"_s && (result->base != Base::Void || !parameters.empty())) {
        reporter_.error(name.span, "main takes and returns nothing; write 'void main()'");
    }

    Function* function = registerFunction(declaration, *result, parameters);
    for (Variable* parameter : parameters) parameter->function = function;
    if (!declaration.body) checkPrototype(declaration, *function);
    if (function->body) return;
    function->precision = precision;
    function->span = declaration.span;
    function->nameSpan = name.span;
    function->parameters.assign(parameters.begin(), parameters.end());
    if (!declaration.body) return;
    if (name.symbol == "main"_s) program_.main = function;

    function_ = function;
    returned_ = false;
    scopes_.push();
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        Variable* parameter = parameters[i];
        parameter->site =
            addSite(SiteKind::Parameter, parameter->span, parameter->type, nullptr, parameter);
        bind(declaration.parameters[i]->declarators[0].name,
             {.kind = Binding::Kind::Variable, .variable = parameter});
    }
    function->body = body(*declaration.body, !es300_);
    // ES 1.00 gives the body a scope of its own, and WebGL does not.
    for (const Stmt* stmt : function->body->children) {
        if (!es300_ && stmt->kind == StmtKind::Declare &&
            scopes_.findInThisScope(files_.lexicon.intern(stmt->variable->name))) {
            reporter_.unportable(stmt->variable->span, "a variable with a parameter's name");
        }
    }
    scopes_.pop();
    function_ = nullptr;
    if (result->base != Base::Void && !returned_ && !excused_["return"_s]) {
        reporter_.error(name.span, "'{}' must return a {}, and has no 'return'",
                        {name.symbol, *result});
    }
}

}  // namespace fragscope
