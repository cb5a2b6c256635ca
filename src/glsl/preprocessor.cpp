#include "glsl/preprocessor.h"

#include <algorithm>
#include <array>
#include <utility>

#include "glsl/desktop_versions.h"
#include "glsl/directive_expression.h"
#include "glsl/hints.h"
#include "glsl/supplied_code.h"
#include "program/limits.h"

namespace fragscope {
namespace {

/// ES 1.00 shaders have these whether they ask or not. ES 3.00 has their functions built in.
constexpr std::array kExtensions{"GL_OES_standard_derivatives", "GL_EXT_shader_texture_lod"};

Span spanOfLine(std::span<const Token> line) { return join(line.front().span, line.back().span); }

}  // namespace

Preprocessor::Preprocessor(FileSet& files, const ShaderHost* host)
    : files_(files), reporter_(files.reporter), macros_(files), host_(host) {
    setDialect(host ? Dialect::Es300 : Dialect::Es100);
    if (!host) return;
    for (const auto& [name, value] : host->wrapper->macros) macros_.predefine(name, value);
}

void Preprocessor::setDialect(Dialect dialect, LanguageRules rules) {
    dialect_ = dialect;
    rules_ = rules;
    const bool old = dialect == Dialect::Es100;
    macros_.predefine("__VERSION__", old ? "100" : "300");
    for (const char* name : kExtensions) macros_.predefine(name, old ? "1" : nullptr);
    for (const char* name : {"GL_ES", "GL_FRAGMENT_PRECISION_HIGH"}) macros_.predefine(name, "1");
    macros_.allowPasting(rules.allows(kCDirectives));
    if (dialect == Dialect::Desktop) defineDesktopMacros(rules, macros_);
}

void Preprocessor::read(std::uint32_t file, std::vector<Token>& output) {
    read(file, files_.lexed(file).tokens, output);
}

void Preprocessor::read(std::uint32_t file, std::span<const Token> tokens,
                        std::vector<Token>& output) {
    enter(file, tokens, {file});
    MacroExpander expander(macros_, this);
    for (Token token; (token = expander.next()).kind != TokenKind::End;) {
        if (output.size() == kMaxTokens) {
            reporter_.fatal(token.span, "macros and includes expand past the limit of {} tokens",
                            {kMaxTokens});
        }
        admit(token, output);
    }
}

void Preprocessor::append(std::vector<Token> tokens, std::vector<Token>& output) {
    for (const Token& token : MacroExpander::expandAll(macros_, std::move(tokens))) {
        admit(token, output);
    }
}

void Preprocessor::admit(Token token, std::vector<Token>& output) {
    const std::string& spelling = files_.lexicon.spelling(token.symbol);
    // Later stages read and copy a spelling each time, so a long one counts as several tokens.
    macros_.spend(spelling.size() / 16, token.span);
    if (token.kind == TokenKind::Stray || token.kind == TokenKind::Quoted) {
        // It goes on to the parser, whose own error at this place is dropped.
        reporter_.error(token.span, "{}", {reporter_.isTerse() ? "" : describeStray(spelling)});
        // These come from careless copying, in numbers, and they hide directives.
        const char32_t code = firstCharacter(spelling).code;
        if (isUnusualSpace(code) || code == '`' || code == 0x1B) reporter_.stop();
    } else if (token.symbol == "#"_s) {
        reporter_.error(
            token.span, "'#' must start a line{}",
            {rules_.allows(kCDirectives) ? "" : "; GLSL ES has no '#' or '##' in macros"});
    } else if (spelling.size() > kMaxNameLength) {
        reporter_.error(token.span, "this name or number is longer than the limit of {} characters",
                        {kMaxNameLength});
    }
    if (token.kind == TokenKind::Name) {
        token.kind = files_.lexicon.classify(token.symbol, dialect_ != Dialect::Es100);
    }
    if (token.kind == TokenKind::Reserved) {
        token.kind = TokenKind::Name;
        // Desktop GLSL has its own, which `readDesktopWords` reports.
        if (dialect_ != Dialect::Desktop && !rules_.allows(kReservedWords) &&
            std::ranges::find(reportedWords_, token.symbol) == reportedWords_.end()) {
            reportedWords_.push_back(token.symbol);
            const std::string hint = reporter_.isTerse() ? "" : foreignNameHint(spelling, dialect_);
            reporter_.error(token.span, "'{}' is a reserved word{}",
                            {spelling, hint.empty() ? "; choose another name" : hint.c_str()});
        }
    }
    output.push_back(token);
}

void Preprocessor::enter(std::uint32_t file, std::span<const Token> tokens, Span from) {
    onlyOnce_.resize(files_.files.size());
    if (onlyOnce_[file] || !macros_.spend(tokens.size(), from)) return;
    const SourceFile& source = files_.files[file];
    onlyOnce_[file] = source.role() == FileRole::Library && !isHostLibraryFile(source.name());
    if (open_.size() > kMaxIncludeDepth) {
        const bool cycle = std::ranges::any_of(
            open_, [&](const OpenFile& other) { return other.next->span.file == file; });
        reporter_.fatal(from, "{}includes nest deeper than the include depth limit of {}",
                        {cycle ? "this include is part of a cycle, so " : "", kMaxIncludeDepth});
        return;
    }
    open_.push_back({tokens.data(), conditions_.size()});
}

Token Preprocessor::nextToken() {
    while (!open_.empty() && !reporter_.stopped()) {
        const Token* token = open_.back().next++;
        if (token->kind == TokenKind::End) {
            for (; conditions_.size() > open_.back().outerConditions; conditions_.pop_back()) {
                reporter_.error(conditions_.back().span, "this has no matching #endif");
                incomplete_ = true;
            }
            open_.pop_back();
        } else if (token->symbol == "#"_s && token->startsLine) {
            const Token*& end = open_.back().next;
            while (!end->startsLine) ++end;
            if (end != token + 1) directive(token[1], Line(token + 2, end));
            sawAnything_ = true;
        } else if (!skipping()) {
            sawAnything_ = sawCode_ = true;
            return *token;
        }
    }
    return {};
}

/// Another error about the directive would not name the cause, which may well be invisible.
bool Preprocessor::refuseStrays(const Token& name, Line line) {
    const bool isFreeText = name.symbol == "error"_s || name.symbol == "pragma"_s;
    // A macro's body is judged where it is used.
    if (name.symbol == "define"_s && !line.empty()) line = line.first(1);
    for (const Token& token : Line(&name, line.size() + 1)) {
        const std::string& spelling = files_.lexicon.spelling(token.symbol);
        if (token.kind != TokenKind::Stray || spelling.size() == 1 || spelling[0] == '"') continue;
        if (isFreeText && !isUnusualSpace(firstCharacter(spelling).code)) continue;
        reporter_.fatal(token.span, "{}", {reporter_.isTerse() ? "" : describeStray(spelling)});
        return true;
    }
    return false;
}

void Preprocessor::directive(const Token& name, Line line) {
    if (!skipping() && refuseStrays(name, line)) return;
    switch (name.symbol) {
        case "if"_s:
        case "ifdef"_s:
        case "ifndef"_s:
        case "elif"_s:
        case "else"_s:
        case "endif"_s: return conditional(name, line);
        default: break;
    }
    if (skipping()) return;
    switch (name.symbol) {
        case "define"_s:
            if (expectOperand(name, line)) macros_.define(line);
            return;
        case "undef"_s:
            if (expectOperand(name, line) && expectEnd(name, line.subspan(1))) {
                macros_.undefine(line[0]);
            }
            return;
        case "error"_s:
            reporter_.error(name.span, "#error {}",
                            {line.empty() ? "" : files_.textOf(spanOfLine(line))});
            return;
        case "version"_s: return version(name, line);
        case "extension"_s: return extension(name, line);
        case "line"_s: return lineNumber(name, line);
        case "pragma"_s: return pragma(name, line);
        case "include"_s: return include(name, line);
        default: break;
    }
    Spelling spelling(files_.lexicon.spelling(name.symbol));
    spelling.considerAll({"define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif",
                          "error", "pragma", "extension", "version", "line", "include"});
    reporter_.error(name.span, "there is no directive '#{}'{}", {name.symbol, spelling.hint()});
}

bool Preprocessor::expectOperand(const Token& name, Line line) {
    if (line.empty()) reporter_.error(name.span, "expected a name after #{}", {name.symbol});
    return !line.empty();
}

bool Preprocessor::expectEnd(const Token& name, Line rest) {
    if (rest.empty()) return true;
    reporter_.error(rest[0].span, "unexpected '{}' at the end of #{}",
                    {rest[0].symbol, name.symbol});
    return false;
}

void Preprocessor::conditional(const Token& name, Line line) {
    if (name.symbol == "if"_s || name.symbol == "ifdef"_s || name.symbol == "ifndef"_s) {
        if (conditions_.size() == kMaxNesting) reporter_.tooDeep(name.span, "#if directives");
        const bool skipped = skipping();
        const bool active = !skipped && test(name, line);
        conditions_.push_back({name.span, active, active || skipped, false, skipped});
        return;
    }
    if (conditions_.size() == open_.back().outerConditions) {
        reporter_.error(name.span, "this #{} has no matching #if", {name.symbol});
        return;
    }
    Condition& condition = conditions_.back();
    if (name.symbol != "elif"_s && !condition.insideSkipped) expectEnd(name, line);
    if (name.symbol == "endif"_s) {
        conditions_.pop_back();
        return;
    }
    if (condition.inElse && !condition.insideSkipped) {
        reporter_.error(name.span, "#{} cannot follow #else", {name.symbol});
    }
    condition.inElse = name.symbol == "else"_s;
    condition.active = !condition.decided && (condition.inElse || test(name, line));
    condition.decided |= condition.active;
}

bool Preprocessor::test(const Token& name, Line line) {
    if (name.symbol == "ifdef"_s || name.symbol == "ifndef"_s) {
        if (!expectOperand(name, line)) return false;
        expectEnd(name, line.subspan(line[0].kind == TokenKind::Name ? 1 : 0));
        return (macros_.find(line[0].symbol) != nullptr) == (name.symbol == "ifdef"_s);
    }
    auto tokens = MacroExpander::expandCondition(macros_, {line.begin(), line.end()});
    for (Token& token : tokens) {
        if (token.kind != TokenKind::Name || !rules_.allows(kCDirectives)) continue;
        token.kind = TokenKind::Number;
        token.symbol = files_.lexicon.intern("0");
    }
    Line rest = tokens;
    const auto value = takeDirectiveExpression(rest, name.span, files_);
    return value && expectEnd(name, rest) && *value != 0;
}

void Preprocessor::version(const Token& name, Line line) {
    const std::string_view number =
        line.empty() ? std::string_view() : files_.lexicon.spelling(line[0].symbol);
    const bool es300 = number == "300" && line.size() == 2 && line[1].symbol == "es"_s;
    const bool es100 = number == "100" && line.size() == 1;
    const bool es = line.size() > 1 && line[1].symbol == "es"_s;
    // Without the deferred code it is an error, and so the text is read again once that is there.
    const bool desktop = !es && number.size() == 3 && number != "300" && number != "100" &&
                         !files_.sources().skipsHosts;
    if (!es300 && !es100 && !desktop) {
        reporter_.error(line.empty() ? name.span : spanOfLine(line), "{}; write '#version 300 es'",
                        {es && line.size() > 2 ? "#version needs a line to itself"
                                               : "WebGL2 has no such version"});
    } else if (sawAnything_ && !hosted_) {
        reporter_.error(name.span, "#version must come first, with only comments above it");
    }
    if (desktop) {
        setDialect(Dialect::Desktop, readDesktopVersion(line, files_));
    } else if (dialect_ == Dialect::Desktop) {
        setDialect(es100 ? Dialect::Es100 : Dialect::Es300);
    } else if (!es100) {
        setDialect(Dialect::Es300, rules_);
    }
}

void Preprocessor::extension(const Token& name, Line line) {
    const bool shaped =
        line.size() == 3 && line[0].kind == TokenKind::Name && line[1].symbol == ":"_s;
    const std::string_view behavior =
        shaped ? files_.lexicon.spelling(line[2].symbol) : std::string_view();
    const bool wanted = behavior == "require" || behavior == "enable";
    if (!wanted && behavior != "warn" && behavior != "disable") {
        reporter_.error(name.span,
                        "expected '#extension NAME : enable', or require, warn or disable");
        return;
    }
    if (sawCode_ && dialect_ == Dialect::Es300 && !hosted_) {
        reporter_.error(name.span, "#extension must come before any code");
    }
    const std::string& extension = files_.lexicon.spelling(line[0].symbol);
    if (!wanted || std::ranges::find(kExtensions, extension) != kExtensions.end()) return;
    if (dialect_ == Dialect::Desktop && enableDesktopExtension(extension, rules_)) return;
    // Whatever uses it would be an error too.
    incomplete_ |= dialect_ == Dialect::Desktop && behavior == "require";
    if (behavior == "require" || extension == "all") {
        reporter_.error(line[0].span, "the extension '{}' is not supported", {extension});
    } else {
        reporter_.warning(line[0].span, "the extension '{}' is not supported", {extension});
    }
}

/// It changes `__LINE__` and `__FILE__` alone: diagnostics and values stay at their true lines.
void Preprocessor::lineNumber(const Token& name, Line line) {
    const auto tokens = MacroExpander::expandAll(macros_, {line.begin(), line.end()});
    Line rest = tokens;
    const auto number = takeDirectiveExpression(rest, name.span, files_);
    if (!number) return;
    const auto file = rest.empty() ? fileNumber_ : takeDirectiveExpression(rest, name.span, files_);
    if (!file || !expectEnd(name, rest)) return;
    fileNumber_ = *file;
    macros_.renumber(intOf(wordOf(*number) - files_.lineOf(line.back().span) - 1), fileNumber_);
}

void Preprocessor::pragma(const Token& name, Line line) {
    if (line.empty()) return;
    if (line[0].symbol == "once"_s) onlyOnce_[name.span.file] = true;
    std::string text;
    for (const Token& token : line) text += files_.lexicon.spelling(token.symbol);
    const std::string& first = files_.lexicon.spelling(line[0].symbol);
    const bool isSwitch = first == "optimize" || first == "debug";
    // WebGL ignores a pragma of any other shape.
    const bool isShaped = line.size() == 1 || (line.size() == 4 && line[2].kind == TokenKind::Name);
    if (isSwitch && isShaped && !text.ends_with("(on)") && !text.ends_with("(off)")) {
        reporter_.unportable(spanOfLine(line), "this #pragma without '(on)' or '(off)'");
    }
    if (line[0].symbol == "fragscope"_s) {
        pragmas_.push_back(spanOfLine(line.subspan(line.size() > 1 ? 1 : 0)));
    } else if (!isSwitch && first != "once" && first != "STDGL" &&
               !first.starts_with("unroll_loop") && !std::exchange(sawUnknownPragma_, true)) {
        reporter_.warning(line[0].span,
                          "ignoring '#pragma {}', and any other that is meant for "
                          "another program",
                          {first});
    }
}

void Preprocessor::include(const Token& name, Line line) {
    const Span span = line.empty() ? name.span : spanOfLine(line);
    const bool quoted = line.size() == 1 && line[0].kind == TokenKind::Quoted;
    const bool angled = line.size() > 2 && line[0].symbol == "<"_s && line.back().symbol == ">"_s;
    std::optional<std::uint32_t> file;
    if (quoted || angled) {
        const std::string path(files_.textOf({span.file, span.begin + 1, span.end - 1}));
        file = angled ? files_.openLibrary(path, span)
                      : files_.open(resolvePath(files_.files[span.file].name(), path), span);
    } else if (files_.supply && files_.supply->hasBundler && !line.empty()) {
        file = openBundledInclude(line, files_);
    } else {
        reporter_.error(span, "expected #include <library.glsl> or #include \"file.glsl\"");
    }
    if (file) {
        enter(*file, files_.lexed(*file).tokens, span);
    } else {
        incomplete_ = true;
    }
}

}  // namespace fragscope
