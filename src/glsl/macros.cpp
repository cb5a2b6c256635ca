#include "glsl/macros.h"

#include <algorithm>
#include <utility>

#include "glsl/token_pasting.h"
#include "program/limits.h"

namespace fragscope {
namespace {

bool sameDefinition(const Macro& a, const Macro& b) {
    return a.takesArguments == b.takesArguments && a.parameters == b.parameters &&
           std::ranges::equal(a.body, b.body, [](const Token& x, const Token& y) {
               return x.symbol == y.symbol && x.kind == y.kind && x.afterSpace == y.afterSpace;
           });
}

}  // namespace

Macros::Macros(FileSet& files) : files_(files) {
    for (const char* name : {"__LINE__", "__FILE__"}) {
        predefine(name, "1");
    }
}

Macro* Macros::find(Symbol name) const {
    return name < bySymbol_.size() ? bySymbol_[name] : nullptr;
}

void Macros::bind(Symbol name, Macro* macro) {
    bySymbol_.resize(files_.lexicon.size());
    bySymbol_[name] = macro;
}

void Macros::predefine(const char* name, const char* value) {
    Macro* macro = nullptr;
    if (value) {
        macro = &definitions_.emplace_back();
        macro->predefined = true;
        macro->body.push_back({files_.lexicon.intern(value), TokenKind::Number});
    }
    bind(files_.lexicon.intern(name), macro);
}

void Macros::renumber(int lineShift, int fileNumber) {
    lineShift_ = lineShift;
    fileNumber_ = fileNumber;
}

bool Macros::mayChange(const Token& name) {
    const Macro* existing = find(name.symbol);
    if (name.kind != TokenKind::Name) {
        files_.reporter.error(name.span, "'{}' cannot be the name of a macro", {name.symbol});
    } else if (existing && existing->predefined) {
        files_.reporter.error(name.span, "the macro '{}' is built in and cannot be changed",
                              {name.symbol});
    } else {
        return true;
    }
    return false;
}

bool Macros::readParameters(std::span<const Token>& line, Macro& macro) {
    macro.takesArguments = true;
    std::size_t next = 1;
    const auto at = [&](Symbol symbol) {
        return next < line.size() && line[next].symbol == symbol;
    };
    bool wantsName = !at(")"_s);
    while (wantsName && next < line.size() && line[next].kind == TokenKind::Name) {
        const Token& name = line[next++];
        if (parameterNumbers_[name.symbol] != 0) {
            files_.reporter.error(name.span, "two parameters are named '{}'", {name.symbol});
            return false;
        }
        macro.parameters.push_back(name.symbol);
        parameterNumbers_[name.symbol] = macro.parameters.size();
        wantsName = at(","_s);
        if (wantsName) ++next;
    }
    // Browsers let the list end with a comma.
    if (!at(")"_s)) {
        files_.reporter.error(line[std::min(next, line.size() - 1)].span,
                              "expected the macro's parameters, as in '(a, b)'; if this is its "
                              "value, put a space before the '('");
        return false;
    }
    line = line.subspan(next + 1);
    return true;
}

void Macros::define(std::span<const Token> line) {
    const Token& name = line[0];
    if (!mayChange(name)) return;
    if (name.symbol == "defined"_s || files_.lexicon.spelling(name.symbol).starts_with("GL_")) {
        files_.reporter.error(name.span, "the macro name '{}' is reserved", {name.symbol});
        return;
    }
    Macro& macro = definitions_.emplace_back();
    macro.name = name;
    line = line.subspan(1);
    parameterNumbers_.resize(files_.lexicon.size());
    const bool hasList = !line.empty() && line[0].symbol == "("_s && !line[0].afterSpace;
    const bool valid = !hasList || readParameters(line, macro);
    for (Token token : line) {
        if (const std::uint32_t number = parameterNumbers_[token.symbol]) {
            token.kind = TokenKind::Parameter;
            token.symbol = Symbol{number - 1};
        }
        token.afterSpace &= !macro.body.empty();
        macro.body.push_back(token);
    }
    for (const Symbol parameter : macro.parameters) parameterNumbers_[parameter] = 0;
    if (!valid) return;

    if (const Macro* existing = find(name.symbol); existing && !sameDefinition(*existing, macro)) {
        files_.reporter.error(name.span, "the macro '{}' is already defined; #undef it first",
                              {name.symbol});
        files_.reporter.note(existing->name.span, "it is defined here");
    }
    bind(name.symbol, &macro);
}

void Macros::undefine(const Token& name) {
    if (mayChange(name)) bind(name.symbol, nullptr);
}

bool Macros::spend(std::size_t tokens, Span span) {
    spent_ += tokens;
    if (spent_ > kMaxTokenSteps) {
        files_.reporter.fatal(span, "macros and includes expand past the limit of {} tokens",
                              {kMaxTokens});
    }
    return !files_.reporter.stopped();
}

void Macros::explainErrors() const {
    for (Diagnostic& diagnostic : files_.reporter.diagnostics()) {
        const auto use = std::ranges::find(uses_, diagnostic.span, &Use::span);
        if (use == uses_.end()) continue;
        const Token& name = use->macro->name;
        diagnostic.notes.push_back(
            {name.span, files_.reporter.format("in the macro '{}', defined here", {name.symbol})});
    }
}

Token MacroExpander::read() {
    if (unread_) return *std::exchange(unread_, std::nullopt);
    while (!replacements_.empty() &&
           replacements_.back().next == replacements_.back().tokens.size()) {
        if (Macro* macro = replacements_.back().macro) macro->expanding = false;
        replacements_.pop_back();
    }
    Token token;
    if (!replacements_.empty()) {
        token = replacements_.back().tokens[replacements_.back().next++];
    } else if (source_) {
        token = source_->nextToken();
    }
    const Macro* macro = macros_.find(token.symbol);
    if (macro && macro->expanding) token.expandable = false;
    return token;
}

bool MacroExpander::readArguments(const Macro& macro, Span& use, Arguments& arguments) {
    Reporter& reporter = macros_.files_.reporter;
    arguments.emplace_back();
    for (int brackets = 0; macros_.spend(1, use);) {
        const Token token = read();
        if (token.kind == TokenKind::End) {
            reporter.fatal(use, "the arguments of the macro '{}' are never closed with ')'",
                           {macro.name.symbol});
        } else if (token.symbol == ","_s && brackets == 0) {
            arguments.emplace_back();
        } else if (token.symbol == ")"_s && brackets == 0) {
            use = join(use, token.span);
            break;
        } else {
            brackets += token.symbol == "("_s ? 1 : token.symbol == ")"_s ? -1 : 0;
            arguments.back().push_back(token);
        }
    }
    if (macro.parameters.empty() && arguments.size() == 1 && arguments[0].empty()) return true;
    if (arguments.size() != macro.parameters.size()) {
        reporter.fatal(use, "the macro '{}' takes {} argument{}, not {}",
                       {macro.name.symbol, macro.parameters.size(),
                        macro.parameters.size() == 1 ? "" : "s", arguments.size()});
    }
    return !reporter.stopped();
}

bool MacroExpander::replace(const Token& name, Macro& macro) {
    FileSet& files = macros_.files_;
    const bool writtenByAuthor = replacements_.empty() && depth_ == 0;
    Span use = name.span;
    Arguments arguments;
    if (macro.takesArguments) {
        if (const Token after = read(); after.symbol != "("_s) {
            unread_ = after;
            return false;
        }
        if (!readArguments(macro, use, arguments)) return true;
    }
    if (writtenByAuthor && !macro.predefined) macros_.uses_.push_back({use, &macro});
    const int depth = depth_ + static_cast<int>(replacements_.size()) + 1;
    if (depth > kMaxNesting) files.reporter.tooDeep(use, "macros");
    if (!macros_.spend(macro.body.size(), use)) return true;
    std::vector<Token> pasted;
    if (macros_.pastes_) pasted = pastedBody(macro, arguments, use, macros_, files);
    for (auto& argument : arguments) argument = expandAll(macros_, std::move(argument), depth);

    Replacement replacement{.macro = &macro};
    std::vector<Token>& tokens = replacement.tokens;
    for (Token token : macros_.pastes_ ? pasted : macro.body) {
        if (token.kind == TokenKind::Parameter) {
            const auto& argument = arguments[token.symbol];
            if (!macros_.spend(argument.size(), use)) return true;
            for (const Token& part : argument) tokens.push_back(part);
        } else {
            // Our own text is never shown, so what a macro makes there stays at its definition.
            if (files.roleOf(use) != FileRole::Hidden) token.span = use;
            tokens.push_back(token);
        }
    }
    if (!tokens.empty() && (name.symbol == "__LINE__"_s || name.symbol == "__FILE__"_s)) {
        const Word line =
            wordOf(files.files[use.file].lineOf(use.end)) + wordOf(macros_.lineShift_);
        tokens[0].symbol = files.lexicon.intern(
            std::to_string(name.symbol == "__LINE__"_s ? line : wordOf(macros_.fileNumber_)));
    }
    if (!tokens.empty()) tokens[0].startsLine = name.startsLine;
    macro.expanding = true;
    replacements_.push_back(std::move(replacement));
    return true;
}

Token MacroExpander::next() {
    while (!macros_.files_.reporter.stopped()) {
        const Token token = read();
        Macro* macro = token.expandable ? macros_.find(token.symbol) : nullptr;
        if (!macro || !replace(token, *macro)) return token;
    }
    return {};
}

Token MacroExpander::answerDefined(Token defined) {
    Token operand = read();
    const bool bracketed = operand.symbol == "("_s;
    if (bracketed) operand = read();
    if (operand.kind != TokenKind::Name || (bracketed && read().symbol != ")"_s)) {
        macros_.files_.reporter.error(defined.span,
                                      "'defined' takes one name, as in 'defined(NAME)'");
    }
    defined.kind = TokenKind::Number;
    defined.symbol = macros_.files_.lexicon.intern(macros_.find(operand.symbol) ? "1" : "0");
    return defined;
}

std::vector<Token> MacroExpander::expandCondition(Macros& macros, std::vector<Token> tokens) {
    // Those that the author wrote are answered first, before a macro can replace their operands.
    for (const bool expanding : {false, true}) {
        MacroExpander expander(macros, nullptr);
        expander.replacements_.push_back({std::exchange(tokens, {})});
        while (true) {
            const Token token = expanding ? expander.next() : expander.read();
            if (token.kind == TokenKind::End) break;
            const bool asks = token.symbol == "defined"_s;
            tokens.push_back(asks ? expander.answerDefined(token) : token);
            if (!asks || !expanding) continue;
            macros.files_.reporter.error(
                token.span, "'defined' cannot come from a macro; write it in the #if itself");
        }
    }
    return tokens;
}

std::vector<Token> MacroExpander::expandAll(Macros& macros, std::vector<Token> tokens, int depth) {
    MacroExpander expander(macros, nullptr, depth);
    expander.replacements_.push_back({std::move(tokens)});
    // The list itself is no level of nesting.
    expander.depth_ = std::max(depth - 1, 0);
    std::vector<Token> result;
    for (Token token; (token = expander.next()).kind != TokenKind::End;) result.push_back(token);
    return result;
}

}  // namespace fragscope
