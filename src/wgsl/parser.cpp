#include "wgsl/parser.h"

#include "program/limits.h"
#include "wgsl/parser_state.h"

namespace fragscope::wgsl {

ModuleParser::Nesting::Nesting(ModuleParser& parser, int& depth, const char* what) : depth_(depth) {
    // The innermost statement or operand is one level more than the brackets round it.
    if (depth_++ > kMaxNesting) parser.reporter_.tooDeep(parser.peek().span, what);
}

const MarkedToken& ModuleParser::peek(std::size_t ahead) const {
    const bool over = unwinding_ || reporter_.stopped() || next_ + ahead >= tokens_.size();
    return over ? tokens_.back() : tokens_[next_ + ahead];
}

bool ModuleParser::atName(std::size_t ahead) const {
    return peek(ahead).kind == TokenKind::Name && !isKeyword(peek(ahead).text);
}

syntax::Word ModuleParser::take() {
    const Token& token = peek();
    if (token.kind != TokenKind::End) ++next_;
    if (token.text.size() > kMaxNameLength) {
        fail(token.span, "this name or number is longer than the limit of {} characters",
             {kMaxNameLength});
    }
    return {token.text, token.span};
}

bool ModuleParser::accept(std::string_view text) {
    if (!at(text)) return false;
    take();
    return true;
}

void ModuleParser::fail(Span span, const char* pattern, Details details) {
    if (!unwinding_) reporter_.error(span, pattern, details);
    unwinding_ = true;
}

void ModuleParser::failExpecting(Detail what) {
    refuseStray();
    if (atEnd()) {
        fail(lastSpan(), "expected {} after this, but the shader ends", {what});
    } else {
        fail(peek().span, "expected {}, not '{}'", {what, peek().text});
    }
}

void ModuleParser::expect(std::string_view text) {
    if (unwinding_ || accept(text)) return;
    const Token& found = peek();
    if (text == ";" && (found.startsLine || found.text == "}") && found.kind != TokenKind::Stray) {
        // The mistake is at the end of the line before, and what follows is likely to be sound.
        const Span last = lastSpan();
        reporter_.error({last.file, last.end, last.end},
                        "expected ';' at the end of this statement");
    } else {
        failExpecting(reporter_.format("'{}'", {text}));
    }
}

syntax::Word ModuleParser::expectName() {
    const Token& token = peek();
    if (token.kind != TokenKind::Name) {
        failExpecting("a name");
    } else if (isKeyword(token.text)) {
        fail(token.span, "expected a name, and '{}' is a keyword", {token.text});
    } else {
        checkName(token);
    }
    return take();
}

/// The name is read as any other, so that what it declares can still be checked.
void ModuleParser::checkName(const Token& token) {
    const bool reserved = isReserved(token.text);
    if (!reserved && !token.text.starts_with("__")) return;
    if (!refusedNames_.insert(token.text).second) return;
    module_.skipped.insert(token.text);
    const bool isDeclared = next_ > 0 && tokens_[next_ - 1].text == "fn";
    if (token.text == "mod" && peek(1).text == "(" && !isDeclared) {
        reporter_.error(
            token.span,
            "WGSL has no 'mod'; write x - y * floor(x / y), or x % y, which keeps the sign of x");
    } else if (reserved) {
        reporter_.error(token.span, "'{}' is a reserved word in WGSL; choose another name",
                        {token.text});
    } else {
        reporter_.error(token.span, "a name cannot start with two underscores");
    }
}

/// Skips the statement or declaration that began at token `start` and failed at `next_`.
void ModuleParser::recover(std::size_t start) {
    const std::size_t failure = next_;
    unwinding_ = false;
    next_ = start;
    int semicolons = at("for") ? 3 : 1;
    for (int braces = 0; !atEnd();) {
        if (at("}") && braces == 0 && next_ > start) break;
        if (at("fn") && next_ > failure) break;
        const Token& token = tokens_[next_++];
        if (token.kind == TokenKind::Name) module_.skipped.insert(token.text);
        const bool closes = token.text == "}";
        braces += token.text == "{" ? 1 : closes ? -1 : 0;
        if (braces > 0 || (!closes && (token.text != ";" || --semicolons > 0))) continue;
        if (next_ > failure && !at("else") && !at(";")) break;
    }
}

void ModuleParser::countNode() {
    if (module_.exprs.size() + module_.stmts.size() < kMaxSyntaxNodes) return;
    reporter_.fatal(peek().span, "the shader is past the limit of {} expressions and statements",
                    {kMaxSyntaxNodes});
}

void ModuleParser::parseFile() {
    bool hasDeclared = false;
    while (!atEnd()) {
        const std::size_t start = next_;
        if (at("}")) {
            reporter_.error(take().span, "this '}' closes nothing");
        } else if (!directive(hasDeclared)) {
            hasDeclared = true;
            if (accept(";")) continue;
            const syntax::Declaration* result = declaration();
            if (!unwinding_ && !reporter_.stopped()) module_.topLevel.push_back(result);
        }
        if (unwinding_) recover(start);
    }
}

void parse(std::vector<Token> tokens, Reporter& reporter, syntax::Module& module) {
    ModuleParser parser(markTemplateLists(tokens), reporter, module);
    tokens = std::vector<Token>();  // A long shader's tokens are not held twice beside its tree.
    parser.parseFile();
}

}  // namespace fragscope::wgsl
