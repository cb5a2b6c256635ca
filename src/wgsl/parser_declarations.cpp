#include "wgsl/parser_state.h"

namespace fragscope::wgsl {

bool ModuleParser::directive(bool isLate) {
    if (!at("enable") && !at("requires") && !at("diagnostic")) return false;
    if (isLate) {
        reporter_.error(peek().span, "'{}' must come before every declaration; move it to the top",
                        {peek().text});
    }
    if (at("diagnostic")) {
        syntax::Attribute filter = attribute();
        if (!unwinding_) module_.diagnostics.push_back(std::move(filter));
    } else {
        directiveNames(take().text == "enable" ? module_.enables : module_.requirements);
    }
    expect(";");
    return true;
}

void ModuleParser::directiveNames(std::vector<syntax::Word>& names) {
    do {
        if (!atName()) return failExpecting("the name of an extension");
        names.push_back(take());
    } while (accept(",") && !at(";"));
}

syntax::Attribute ModuleParser::attribute() {
    const Span first = peek().span;
    accept("@");
    if (peek().kind != TokenKind::Name) failExpecting("the name of an attribute");
    syntax::Expr call;
    call.word = take();
    if (accept("(")) {
        commaList(call, call.operands, ")");
        if (call.operands.empty()) {
            fail(lastSpan(), "the brackets after '{}' are empty; fill them, or leave them out",
                 {call.word.text});
        }
    }
    return {call.word, std::move(call.operands), join(first, lastSpan())};
}

syntax::Attributes ModuleParser::attributes() {
    if (at("[") && peek(1).text == "[") {
        fail(join(peek().span, peek(1).span),
             "attributes in '[[ ]]' are from an early draft of WGSL; write them as @fragment or "
             "@location(0)");
    }
    syntax::Attributes list;
    while (at("@")) list.push_back(attribute());
    return list;
}

void ModuleParser::refuseAttributes(const syntax::Attributes& list, const char* what) {
    if (list.empty() || unwinding_) return;
    reporter_.error(list[0].span, "'@{}' cannot go on {}", {list[0].name.text, what});
}

const syntax::Declaration* ModuleParser::declaration() {
    syntax::Declaration& result = module_.declarations.emplace_back();
    const Span first = peek().span;
    result.attributes = attributes();
    declarationContent(result);
    result.span = join(first, lastSpan());
    return &result;
}

void ModuleParser::declarationContent(syntax::Declaration& result) {
    if (at("fn")) return function(result);
    if (at("struct")) return structure(result);
    if (at("var") || at("const") || at("override") || at("let")) {
        const bool isLet = at("let");
        if (isLet) {
            reporter_.error(peek().span,
                            "'let' is only for use inside a function; write 'const' here");
        }
        syntax::Variable& declared = variable();
        if (isLet) declared.kind = syntax::VariableKind::Const;
        declared.attributes.swap(result.attributes);
        result.variable = &declared;
        result.name = declared.name;
    } else if (accept("alias")) {
        refuseAttributes(result.attributes, "an alias");
        result.kind = syntax::DeclarationKind::Alias;
        result.name = expectName();
        expect("=");
        result.type = type();
    } else if (accept("const_assert")) {
        refuseAttributes(result.attributes, "'const_assert'");
        result.kind = syntax::DeclarationKind::ConstAssert;
        result.expr = expression();
    } else {
        refuseForeignDeclaration();
        failExpecting("a declaration, such as 'fn', 'struct', 'const' or 'var'");
    }
    expect(";");
}

syntax::Variable& ModuleParser::newVariable(syntax::VariableKind kind) {
    syntax::Variable& result = module_.variables.emplace_back();
    result.kind = kind;
    result.span = peek().span;
    return result;
}

syntax::Variable& ModuleParser::variable() {
    using Kind = syntax::VariableKind;
    const Kind kind = at("var")     ? Kind::Var
                      : at("let")   ? Kind::Let
                      : at("const") ? Kind::Const
                                    : Kind::Override;
    syntax::Variable& result = newVariable(kind);
    syntax::Expr keyword;
    keyword.word = take();
    if (kind == Kind::Var) templateList(keyword);
    result.templates = std::move(keyword.templates);
    if (at("mut") && atName(1))
        fail(peek().span, "WGSL has no 'mut'; declare what changes with 'var'");
    refuseTypeFirst(kind);
    result.name = expectName();
    if (accept(":")) result.type = type();
    if (accept("=")) result.value = expression();
    result.span = join(result.span, lastSpan());

    if (at(",")) {
        fail(peek().span,
             "each variable needs a declaration of its own; write '; {}' in place of this ','",
             {keyword.word.text});
    } else if (at("[")) {
        fail(peek().span, "an array's size is part of its type, as in 'var {}: array<f32, 4>'",
             {result.name.text});
    } else if (!result.value && !at(";") && !peek().startsLine) {
        failExpecting(result.type ? "'=' or ';'" : "':' or '='");
    } else if (!result.value && (kind == Kind::Let || kind == Kind::Const)) {
        fail(result.name.span, "a '{}' needs its value here; use 'var' to give '{}' one later",
             {keyword.word.text, result.name.text});
    } else if (!result.value && !result.type) {
        fail(result.name.span, "'{}' needs a type or a value", {result.name.text});
    }
    return result;
}

const syntax::Variable* ModuleParser::typedName(syntax::VariableKind kind) {
    syntax::Attributes list = attributes();
    syntax::Variable& result = newVariable(kind);
    result.attributes = std::move(list);
    refuseTypeFirst(kind);
    result.name = expectName();
    if (!accept(":"))
        failExpecting(reporter_.format("':' and the type of '{}'", {result.name.text}));
    result.type = type();
    result.span = join(result.span, lastSpan());
    return &result;
}

void ModuleParser::structure(syntax::Declaration& result) {
    refuseAttributes(result.attributes, "a struct");
    take();
    result.kind = syntax::DeclarationKind::Struct;
    result.name = expectName();
    expect("{");
    if (at("}")) fail(result.name.span, "a struct needs at least one member");
    bool sawSemicolon = false;
    while (!atEnd() && !at("}")) {
        result.members.push_back(typedName(syntax::VariableKind::Member));
        if (accept(",") || at("}") || atEnd()) continue;
        const Span last = lastSpan();
        if (accept(";")) {
            if (!sawSemicolon)
                reporter_.error(lastSpan(), "a struct's members are separated by ',', not ';'");
            sawSemicolon = true;
        } else if (peek().startsLine && (at("@") || atName())) {
            reporter_.error({last.file, last.end, last.end}, "expected ',' after this member");
        } else {
            failExpecting("',' or '}'");
        }
    }
    expect("}");
}

void ModuleParser::function(syntax::Declaration& result) {
    take();
    result.kind = syntax::DeclarationKind::Function;
    result.name = expectName();
    expect("(");
    while (!atEnd() && !at(")")) {
        result.members.push_back(typedName(syntax::VariableKind::Parameter));
        if (!accept(",") && !at(")")) failExpecting("',' or ')'");
    }
    expect(")");
    if (accept("->")) {
        result.resultAttributes = attributes();
        result.type = type();
    } else if (at(":") || atName()) {
        fail(peek().span, "the type that a function returns comes after '->'");
    }
    if (at(";")) {
        fail(peek().span,
             "a function needs its body here; it can be called from above without being announced");
    }
    result.body = body("a function");
}

}  // namespace fragscope::wgsl
