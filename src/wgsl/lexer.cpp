#include "wgsl/lexer.h"

#include <algorithm>

#include "wgsl/name_characters.h"

namespace fragscope::wgsl {
namespace {

// clang-format off
constexpr std::string_view kWgslKeywords[] = {
    "alias", "break", "case", "const", "const_assert", "continue", "continuing", "default",
    "diagnostic", "discard", "else", "enable", "false", "fn", "for", "if", "let", "loop",
    "override", "requires", "return", "struct", "switch", "true", "var", "while",
};
constexpr std::string_view kWgslReservedWords[] = {
    "NULL", "Self", "abstract", "active", "alignas", "alignof", "as", "asm", "asm_fragment",
    "async", "attribute", "auto", "await", "become", "cast", "catch", "class", "co_await",
    "co_return", "co_yield", "coherent", "column_major", "common", "compile", "compile_fragment",
    "concept", "const_cast", "consteval", "constexpr", "constinit", "crate", "debugger", "decltype",
    "delete", "demote", "demote_to_helper", "do", "dynamic_cast", "enum", "explicit", "export",
    "extends", "extern", "external", "fallthrough", "filter", "final", "finally", "friend", "from",
    "fxgroup", "get", "goto", "groupshared", "highp", "impl", "implements", "import", "inline",
    "instanceof", "interface", "layout", "lowp", "macro", "macro_rules", "match", "mediump", "meta",
    "mod", "module", "move", "mut", "mutable", "namespace", "new", "nil", "noexcept", "noinline",
    "nointerpolation", "non_coherent", "noncoherent", "noperspective", "null", "nullptr", "of",
    "operator", "package", "packoffset", "partition", "pass", "patch", "pixelfragment", "precise",
    "precision", "premerge", "priv", "protected", "pub", "public", "readonly", "ref", "regardless",
    "register", "reinterpret_cast", "require", "resource", "restrict", "self", "set", "shared",
    "sizeof", "smooth", "snorm", "static", "static_assert", "static_cast", "std", "subroutine",
    "super", "target", "template", "this", "thread_local", "throw", "trait", "try", "type",
    "typedef", "typeid", "typename", "typeof", "union", "unless", "unorm", "unsafe", "unsized",
    "use", "using", "varying", "virtual", "volatile", "wgsl", "where", "with", "writeonly", "yield",
};
// clang-format on
static_assert(std::ranges::is_sorted(kWgslKeywords) && std::ranges::is_sorted(kWgslReservedWords));

/// Each comes before any that it starts with.
constexpr std::string_view kLongPunctuation[] = {
    "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "->",
    "++",  "--",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
};

class Scanner {
public:
    Scanner(std::string_view text, std::uint32_t file, Reporter& reporter, std::size_t start)
        : text_(text), file_(file), reporter_(reporter), next_(static_cast<std::uint32_t>(start)) {}

    LexedText run() {
        while (!atEnd()) {
            if (skipBlank() || skipComment() || skipDirective()) continue;
            const std::uint32_t begin = next_;
            const TokenKind kind = scanToken();
            result_.tokens.push_back(
                {kind, text_.substr(begin, next_ - begin), from(begin), startsLine_});
            startsLine_ = false;
        }
        const std::uint32_t end = result_.tokens.empty() ? 0 : result_.tokens.back().span.end;
        result_.tokens.push_back({TokenKind::End, {}, {file_, end, end}, true});
        return std::move(result_);
    }

private:
    static bool breaksLine(char32_t c) {
        return (c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
    }

    [[nodiscard]] bool atEnd() const { return next_ >= text_.size(); }
    [[nodiscard]] std::string_view rest() const { return text_.substr(next_); }
    [[nodiscard]] Span from(std::uint32_t begin) const { return {file_, begin, next_}; }
    [[nodiscard]] char32_t peek() const { return atEnd() ? 0 : firstCharacter(rest()).code; }
    [[nodiscard]] bool isOneOf(std::size_t ahead, std::string_view set) const {
        return next_ + ahead < text_.size() && set.find(text_[next_ + ahead]) != set.npos;
    }
    void skip() { next_ += firstCharacter(rest()).length; }
    bool accept(std::string_view text) {
        if (!rest().starts_with(text)) return false;
        next_ += static_cast<std::uint32_t>(text.size());
        return true;
    }
    Span restOfLine() {
        const std::uint32_t begin = next_;
        while (!atEnd() && !breaksLine(peek())) skip();
        return from(begin);
    }

    bool skipBlank() {
        const char32_t c = peek();
        if (breaksLine(c)) {
            startsLine_ = true;
        } else if (c != ' ' && c != '\t' && c != 0x200E && c != 0x200F) {
            return false;
        }
        skip();
        return true;
    }

    bool skipDirective() {
        if (!startsLine_ || peek() != '#' || isOneOf(1, "{")) return false;
        const std::uint32_t begin = next_;
        const bool isImport = rest().starts_with("#import");
        for (std::ptrdiff_t open = 0; !atEnd(); skip()) {
            const Span line = restOfLine();
            std::string_view code = text_.substr(line.begin, line.end - line.begin);
            code = code.substr(0, code.find("//"));
            open += std::ranges::count(code, '{') - std::ranges::count(code, '}');
            if (!isImport || open <= 0 || atEnd()) break;
        }
        result_.directives.push_back(from(begin));
        return true;
    }

    bool skipComment() {
        if (accept("//")) {
            result_.comments.push_back({restOfLine(), startsLine_});
            return true;
        }
        if (!accept("/*")) return false;
        const std::uint32_t begin = next_;
        int depth = 1;
        while (depth > 0 && !atEnd()) {
            if (accept("/*")) {
                ++depth;
            } else if (accept("*/")) {
                --depth;
            } else {
                ++next_;
            }
        }
        result_.comments.push_back({{file_, begin, depth > 0 ? next_ : next_ - 2}, startsLine_});
        if (depth > 0) {
            const bool holdsAnother = text_.find("/*", begin) != text_.npos;
            reporter_.fatal({file_, begin - 2, begin}, "this comment is never closed with '*/'{}",
                            {holdsAnother ? "; each '/*' inside it needs a '*/' of its own" : ""});
        }
        return true;
    }

    TokenKind scanToken() {
        constexpr std::string_view kDigits = "0123456789";
        if (startsName(peek())) {
            const std::uint32_t begin = next_;
            while (continuesName(peek())) skip();
            const bool isPhony = next_ == begin + 1 && text_[begin] == '_';
            return isPhony ? TokenKind::Punctuation : TokenKind::Name;
        }
        if (isOneOf(0, kDigits) || (peek() == '.' && isOneOf(1, kDigits))) return scanNumber();
        const bool isPunctuation = isOneOf(0, "()[]{}.,:;@=!~+-*/%<>&|^");
        const bool isLong = isOneOf(1, "<>=&|+-") &&
                            std::ranges::any_of(kLongPunctuation, [&](std::string_view text) {
                                return accept(text);
                            });
        if (!isLong) skip();
        return isPunctuation ? TokenKind::Punctuation : TokenKind::Stray;
    }

    /// Takes all that could belong to it, so that `1.0.0` or `2x` is one bad number.
    TokenKind scanNumber() {
        const std::string_view exponent = peek() == '0' && isOneOf(1, "xX") ? "pP" : "eE";
        while (continuesName(peek()) || peek() == '.') {
            if (isOneOf(0, exponent) && isOneOf(1, "+-")) skip();
            skip();
        }
        return TokenKind::Number;
    }

    std::string_view text_;
    std::uint32_t file_;
    Reporter& reporter_;
    std::uint32_t next_;
    bool startsLine_ = true;
    LexedText result_;
};

}  // namespace

LexedText lex(std::string_view text, std::uint32_t file, Reporter& reporter) {
    return Scanner(text, file, reporter, text.size() - withoutByteOrderMark(text).size()).run();
}

std::vector<Token> tokensOfDirective(std::string_view text, Span directive) {
    Reporter unheard(Language::Wgsl, nullptr);
    return Scanner(text.substr(0, directive.end), directive.file, unheard, directive.begin + 1)
        .run()
        .tokens;
}

bool isKeyword(std::string_view word) { return std::ranges::binary_search(kWgslKeywords, word); }

bool isReserved(std::string_view word) {
    return std::ranges::binary_search(kWgslReservedWords, word);
}

std::span<const std::string_view> keywords() { return kWgslKeywords; }

}  // namespace fragscope::wgsl
