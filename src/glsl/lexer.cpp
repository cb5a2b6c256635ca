#include "glsl/lexer.h"

#include <cstdlib>

namespace fragscope {
namespace {

bool isDigit(int c) { return c >= '0' && c <= '9'; }
bool isNameStart(int c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool isLineEnd(int c) { return c == '\n' || c == '\r'; }
bool isAnyOf(int c, std::string_view set) {
    return set.find(static_cast<char>(c)) != std::string_view::npos;
}

class Lexer {
public:
    Lexer(std::string_view text, std::uint32_t file, Lexicon& lexicon, Reporter& reporter)
        : text_(text), file_(file), lexicon_(lexicon), reporter_(reporter) {
        next_ = pastContinuations(text.size() - withoutByteOrderMark(text).size());
    }

    LexedFile run() {
        Token token{.startsLine = true};
        while (peek() != kEnd) {
            if (skipSpace(token.startsLine)) {
                token.afterSpace = true;
                continue;
            }
            const std::uint32_t begin = next_;
            spelling_.clear();
            token.kind = scanToken();
            token.span = {file_, begin, end_};
            token.symbol = lexicon_.intern(spelling_);
            result_.tokens.push_back(token);
            token = {};
        }
        const std::uint32_t end = result_.tokens.empty() ? 0 : result_.tokens.back().span.end;
        result_.tokens.push_back({.startsLine = true, .span = {file_, end, end}});
        return std::move(result_);
    }

private:
    static constexpr int kEnd = -1;

    [[nodiscard]] int at(std::uint32_t offset) const {
        return offset < text_.size() ? static_cast<unsigned char>(text_[offset]) : kEnd;
    }
    /// A backslash joins its line to the next anywhere, even inside a name.
    [[nodiscard]] std::uint32_t pastContinuations(std::uint32_t offset) const {
        while (at(offset) == '\\' && isLineEnd(at(offset + 1))) {
            offset += at(offset + 1) == '\r' && at(offset + 2) == '\n' ? 3 : 2;
        }
        return offset;
    }
    [[nodiscard]] int peek() const { return at(next_); }
    [[nodiscard]] int peekSecond() const { return at(pastContinuations(next_ + 1)); }
    void skip() {
        end_ = next_ + 1;
        next_ = pastContinuations(end_);
    }
    void take() {
        spelling_ += text_[next_];
        skip();
    }

    bool skipSpace(bool& startsLine) {
        const int c = peek();
        if (c == '/' && (peekSecond() == '/' || peekSecond() == '*')) {
            skipComment(startsLine);
            return true;
        }
        if (c != ' ' && (c < '\t' || c > '\r')) return false;
        startsLine |= isLineEnd(c);
        skip();
        return true;
    }

    void skipComment(bool ownLine) {
        const std::uint32_t opening = next_;
        skip();
        const bool isBlock = peek() == '*';
        skip();
        const std::uint32_t begin = end_;
        while (peek() != kEnd &&
               (isBlock ? peek() != '*' || peekSecond() != '/' : !isLineEnd(peek()))) {
            skip();
        }
        result_.comments.push_back({{file_, begin, end_}, ownLine});
        if (!isBlock) return;
        if (peek() == kEnd) {
            reporter_.fatal({file_, opening, begin}, "this comment is never closed with '*/'");
            return;
        }
        skip();
        skip();
    }

    TokenKind scanToken() {
        const int c = peek();
        if (isNameStart(c)) {
            while (isNameStart(peek()) || isDigit(peek())) take();
            return TokenKind::Name;
        }
        if (isDigit(c) || (c == '.' && isDigit(peekSecond()))) return scanNumber();
        if (c == '"') return scanQuoted();
        if (!isAnyOf(c, "()[]{}.,:;?#=!~+-*/%<>&|^")) {
            for (auto left = firstCharacter(text_.substr(next_)).length; left > 0; --left) take();
            return TokenKind::Stray;
        }
        take();
        if (peek() == c && isAnyOf(c, "+-<>&|^")) {
            take();
            if (c != '<' && c != '>') return TokenKind::Punctuation;
        }
        if (peek() == '=' && isAnyOf(c, "=!+-*/%<>&|^")) take();
        return TokenKind::Punctuation;
    }

    /// Takes all that could belong to it, so that `1.0.0` or `2x` is one bad number.
    TokenKind scanNumber() {
        const bool isHex = peek() == '0' && isAnyOf(peekSecond(), "xX");
        while (isDigit(peek()) || isNameStart(peek()) || peek() == '.') {
            const bool exponent = !isHex && isAnyOf(peek(), "eE") && isAnyOf(peekSecond(), "+-");
            take();
            if (exponent) take();
        }
        return TokenKind::Number;
    }

    TokenKind scanQuoted() {
        take();
        while (peek() != kEnd && peek() != '"' && !isLineEnd(peek())) take();
        if (peek() != '"') return TokenKind::Stray;
        take();
        return TokenKind::Quoted;
    }

    std::string_view text_;
    std::uint32_t file_;
    Lexicon& lexicon_;
    Reporter& reporter_;
    std::uint32_t next_ = 0;  // Of the next character.
    std::uint32_t end_ = 0;   // Of the last character taken.
    std::string spelling_;
    LexedFile result_;
};

}  // namespace

LexedFile lex(std::string_view text, std::uint32_t file, Lexicon& lexicon, Reporter& reporter) {
    return Lexer(text, file, lexicon, reporter).run();
}

std::optional<Literal> readLiteral(const std::string& spelling, Span span, Reporter& reporter) {
    const bool isHex = spelling.starts_with("0x") || spelling.starts_with("0X");
    const bool isFloat = !isHex && spelling.find_first_of(".eE") != std::string::npos;
    Literal literal;
    char* end = nullptr;
    unsigned long long whole = 0;
    if (isFloat) {
        literal = {Base::Float, wordOf(static_cast<float>(std::strtod(spelling.c_str(), &end)))};
    } else {
        whole = std::strtoull(spelling.c_str(), &end, 0);
        literal.value = static_cast<Word>(whole);
    }
    const std::string_view rest = end;
    literal.hasSuffix = rest.size() == 1 && isAnyOf(rest[0], isFloat ? "fF" : "uU");
    if (literal.hasSuffix && !isFloat) literal.base = Base::Uint;

    if (rest == "f" && !isFloat) {
        reporter.error(span, "'{}' is not a number; write {}.0",
                       {spelling, std::string_view(spelling.c_str(), end)});
    } else if (!rest.empty() && isDigit(rest[0])) {
        reporter.error(span, "'{}' is not an octal number; drop the leading 0", {spelling});
    } else if (!rest.empty() && !literal.hasSuffix) {
        reporter.error(span, "'{}' is not a number, and a name cannot start with a digit",
                       {spelling});
    } else if (whole > UINT32_MAX) {
        reporter.error(span, "{} does not fit in 32 bits", {spelling});
    } else {
        return literal;
    }
    return std::nullopt;
}

}  // namespace fragscope
