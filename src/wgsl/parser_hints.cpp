// Syntax errors that come from knowing another language: GLSL mostly, or an early draft of WGSL.

#include <algorithm>

#include "wgsl/parser_state.h"

namespace fragscope::wgsl {
namespace {

struct ForeignWord {
    std::string_view word;
    const char* message;
};

constexpr const char* kAboutPrecision =
    "WGSL has no precisions; leave '{}' out, and write f32 for a float";
constexpr const char* kAboutInterface =
    "WGSL has no '{}' variables; an entry point takes parameters and returns a result, each with a "
    "@location";

constexpr ForeignWord kForeignDeclarations[] = {
    {"uniform", "declare a uniform as '@group(0) @binding(0) var<uniform> name: f32;'"},
    {"precision", "WGSL has no precisions; leave this line out"},
    {"highp", kAboutPrecision},
    {"mediump", kAboutPrecision},
    {"lowp", kAboutPrecision},
    {"in", kAboutInterface},
    {"out", kAboutInterface},
    {"varying", kAboutInterface},
    {"attribute", kAboutInterface},
    {"layout", "WGSL has no 'layout'; write attributes, such as @location(0) or @binding(0)"},
    {"type", "'type' is from an early draft of WGSL; write 'alias'"},
    {"static_assert", "'static_assert' is from an early draft of WGSL; write 'const_assert'"},
    {"import", "WGSL has no imports; paste in what this one would bring"},
    {"function", "a function is declared with 'fn'"},
    {"if", "'{}' can only be used inside a function; is there a '}' too many above?"},
    {"for", "'{}' can only be used inside a function; is there a '}' too many above?"},
    {"return", "'{}' can only be used inside a function; is there a '}' too many above?"},
};

constexpr ForeignWord kForeignStatements[] = {
    {"else", "this 'else' follows no 'if'; check the ';' and '}' above"},
    {"do", "WGSL has no 'do'; write 'loop { … continuing { break if done; } }'"},
    {"fallthrough",
     "a case never falls through to the next; list the values together, as in 'case 1, 2: { … }'"},
    {"continuing", "'continuing' can only be the last thing in a 'loop'"},
    {"case", "'case' can only be used directly inside a 'switch'"},
    {"default", "'default' can only be used directly inside a 'switch'"},
    {"struct", "a struct can only be declared outside any function"},
    {"alias", "an alias can only be declared outside any function"},
    {"override", "an 'override' can only be declared outside any function"},
    {"++", "'++' comes after the variable in WGSL, as in 'i++'"},
    {"--", "'--' comes after the variable in WGSL, as in 'i--'"},
};

constexpr ForeignWord kForeignValues[] = {
    {"++", "'++' gives no value in WGSL; write 'i++;' as a statement of its own"},
    {"+", "WGSL has no '+' before a single value; leave it out"},
    {"{", "expected a value, not '{'; a list is written as vec2f(1.0, 2.0) or array(1.0, 2.0)"},
    {"[", "expected a value, not '['; an array is written as array(1.0, 2.0)"},
    {"if", "'if' gives no value in WGSL; write select(ifFalse, ifTrue, condition)"},
    {"_", "'_' can only be assigned to, as in '_ = value;'"},
};

constexpr ForeignWord kForeignOperators[] = {
    {"?", "WGSL has no '?:'; write select(ifFalse, ifTrue, condition), or use an 'if'"},
    {"++", "'++' gives no value in WGSL; write 'i++;' as a statement of its own"},
    {"--", "'--' gives no value in WGSL; write 'i--;' as a statement of its own"},
    {"=", "an assignment is a statement of its own in WGSL; to compare, write '=='"},
};

const char* messageAbout(std::string_view word, std::span<const ForeignWord> table) {
    const auto found = std::ranges::find(table, word, &ForeignWord::word);
    return found == table.end() ? nullptr : found->message;
}

/// WGSL's spelling of a type of GLSL's. Any other name stays as it is.
std::string respeltType(std::string_view name) {
    if (name == "float") return "f32";
    if (name == "int") return "i32";
    if (name == "uint") return "u32";
    if (name.empty() || name.back() < '2' || name.back() > '4') return std::string(name);
    const std::string size(1, name.back());
    const std::string_view stem = name.substr(0, name.size() - 1);
    if (stem == "vec") return "vec" + size + "f";
    if (stem == "ivec" || stem == "uvec") return "vec" + size + stem[0];
    if (stem == "bvec") return "vec" + size + "<bool>";
    return stem == "mat" ? "mat" + size + "x" + size + "f" : std::string(name);
}

}  // namespace

void ModuleParser::refuseStray() {
    const Token& token = peek();
    if (token.kind != TokenKind::Stray) return;
    const char32_t code = firstCharacter(token.text).code;
    if (code == '"' || code == '\'' || code == '`') {
        fail(token.span,
             "WGSL has no strings; if this was pasted from a script, leave out the quotes");
    } else if (code == '$' && peek(1).text == "{") {
        fail(token.span, "'${…}' is filled in by a script; write its value here");
    } else if (code == 0xA0 || code == 0x3000 || (code >= 0x2000 && code <= 0x200D) ||
               code == 0xFEFF) {
        fail(token.span, "this looks like a space, but is another character; type it again");
    } else if (code < ' ' || code == Character::kReplacement) {
        fail(token.span, "this byte is not text that WGSL can read; save the file as UTF-8");
    } else {
        fail(token.span, "'{}' has no meaning in WGSL", {token.text});
    }
}

/// As in `vec3 colour`.
void ModuleParser::refuseTypeFirst(syntax::VariableKind kind) {
    using Kind = syntax::VariableKind;
    if (!atName()) return;
    std::size_t last = 0;  // Of the type.
    if (peek(1).isTemplateBracket && peek(3).isTemplateBracket) last = 3;
    if (!atName(last + 1) || peek(last + 1).startsLine) return;
    const Span span = join(peek().span, peek(last + 1).span);
    if (kind == Kind::Parameter && (at("out") || at("inout"))) {
        return fail(peek().span, "WGSL has no '{}'; take a pointer, as in 'p: ptr<function, f32>'",
                    {peek().text});
    }
    if (kind == Kind::Parameter && at("in")) {
        return fail(peek().span, "WGSL has no 'in'; write a parameter as 'name: f32'");
    }
    std::string spelt = last == 0 ? respeltType(peek().text) : std::string(peek().text);
    for (std::size_t ahead = 1; ahead <= last; ++ahead) spelt += peek(ahead).text;
    const char* keyword = kind == Kind::Var        ? "var "
                          : kind == Kind::Let      ? "let "
                          : kind == Kind::Const    ? "const "
                          : kind == Kind::Override ? "override "
                                                   : "";
    fail(span, "the type comes after the name in WGSL; write '{}{}: {}'",
         {keyword, peek(last + 1).text, spelt});
}

void ModuleParser::refuseForeignDeclaration() {
    if (const char* message = messageAbout(peek().text, kForeignDeclarations)) {
        fail(peek().span, message, {peek().text});
    } else if (atName() && atName(1) && peek(2).text == "(") {
        const std::string result = at("void") ? "" : " -> " + respeltType(peek().text);
        fail(join(peek().span, peek(1).span), "a function is declared as 'fn {}(…){}' in WGSL",
             {peek(1).text, result});
    } else {
        refuseTypeFirst(syntax::VariableKind::Var);
    }
}

void ModuleParser::refuseForeignStatement() {
    if (const char* message = messageAbout(peek().text, kForeignStatements))
        fail(peek().span, message);
    refuseTypeFirst(syntax::VariableKind::Var);
}

void ModuleParser::refuseForeignValue() {
    if (const char* message = messageAbout(peek().text, kForeignValues)) fail(peek().span, message);
    const bool casts = at("(") && atName(1) && peek(2).text == ")" && !peek(3).startsLine &&
                       (atName(3) || peek(3).kind == TokenKind::Number);
    if (!casts) return;
    const std::string spelt = respeltType(peek(1).text);
    if (spelt != peek(1).text || spelt.ends_with("32")) {
        fail(peek(1).span, "WGSL has no casts; write {}(…)", {spelt});
    }
}

void ModuleParser::refuseForeignOperator() {
    // An operator that starts a line is more likely the next statement's, after a missing `;`.
    if (peek().startsLine && !at("?")) return;
    if (const char* message = messageAbout(peek().text, kForeignOperators))
        fail(peek().span, message);
}

}  // namespace fragscope::wgsl
