// The compiler's lexer drops comments and stops at faults, so this scans the text by itself.

#include "figure/highlight.h"

#include <algorithm>
#include <cctype>

#include "glsl/token.h"
#include "wgsl/own_words.h"

namespace fragscope {
namespace {

bool isWordByte(char byte) { return std::isalnum(static_cast<unsigned char>(byte)) || byte == '_'; }
bool isDigitByte(char byte) { return byte >= '0' && byte <= '9'; }

class LineScanner {
public:
    LineScanner(Language language, const Shader* shader)
        : isWgsl_(language == Language::Wgsl), shader_(shader) {}

    std::vector<CodeRun> scan(std::string_view line) {
        rest_ = line;
        runs_.clear();
        while (!rest_.empty()) scanRun();
        return runs_;
    }

private:
    void take(TokenClass kind, std::size_t count) {
        const std::string_view text = rest_.substr(0, count);
        rest_.remove_prefix(text.size());
        if (text.empty()) return;
        if (runs_.empty() || runs_.back().kind != kind) {
            runs_.push_back({kind, text});
            return;
        }
        std::string_view& last = runs_.back().text;
        last = {last.data(), last.size() + text.size()};
    }

    [[nodiscard]] std::size_t wordEnd(std::size_t from) const {
        while (from < rest_.size() && isWordByte(rest_[from])) ++from;
        return from;
    }

    [[nodiscard]] std::size_t numberEnd() const {
        const bool hex = rest_.starts_with("0x") || rest_.starts_with("0X");
        std::size_t end = 1;
        for (; end < rest_.size(); ++end) {
            const char byte = rest_[end];
            const bool afterExponent = !hex && (rest_[end - 1] == 'e' || rest_[end - 1] == 'E');
            const bool sign = afterExponent && (byte == '-' || byte == '+');
            if (!isWordByte(byte) && byte != '.' && !sign) break;
        }
        return end;
    }

    [[nodiscard]] bool isOwnWord(std::string_view word) {
        if (isWgsl_) return wgsl::isKeywordOrType(word);
        const Symbol symbol = lexicon_.intern(std::string(word));
        const TokenKind kind = lexicon_.classify(symbol, true);
        if (shader_ && shader_->program().dialect == Dialect::Desktop &&
            (symbol == "noperspective"_s || symbol == "precise"_s)) {
            return true;
        }
        return kind == TokenKind::Keyword || kind == TokenKind::TypeName;
    }

    [[nodiscard]] TokenClass classOfWord(std::size_t end) {
        const std::string_view word = rest_.substr(0, end);
        if (isOwnWord(word)) return TokenClass::Keyword;
        const std::size_t next = rest_.find_first_not_of(" \t", end);
        if (next != std::string_view::npos && rest_[next] == '(') return TokenClass::Function;
        if (!shader_ || (!runs_.empty() && runs_.back().text.ends_with('.'))) {
            return TokenClass::Plain;
        }
        const bool uniform = std::ranges::any_of(
            shader_->uniforms, [&](const Uniform& each) { return each.variable->name == word; });
        return uniform ? TokenClass::Uniform : TokenClass::Plain;
    }

    void scanLineComment() {
        while (!rest_.empty()) {
            take(TokenClass::Comment, rest_.find('@'));
            const bool ownWord = !isWordByte(runs_.back().text.back());
            take(ownWord ? TokenClass::Annotation : TokenClass::Comment, wordEnd(1));
        }
    }

    void scanRun() {
        // In WGSL, one comment may hold another.
        if (rest_.starts_with("/*") && (openComments_ == 0 || isWgsl_)) {
            ++openComments_;
            take(TokenClass::Comment, 2);
        } else if (openComments_ > 0) {
            const bool closes = rest_.starts_with("*/");
            openComments_ -= static_cast<int>(closes);
            take(TokenClass::Comment, closes ? 2 : 1);
        } else if (rest_.starts_with("//")) {
            scanLineComment();
        } else if (rest_[0] == '#' || (isWgsl_ && rest_[0] == '@')) {
            take(TokenClass::Directive, wordEnd(1));
        } else if (isDigitByte(rest_[0]) ||
                   (rest_.size() > 1 && rest_[0] == '.' && isDigitByte(rest_[1]))) {
            take(TokenClass::Number, numberEnd());
        } else if (isWordByte(rest_[0])) {
            take(classOfWord(wordEnd(0)), wordEnd(0));
        } else {
            take(TokenClass::Plain, 1);
        }
    }

    bool isWgsl_;
    const Shader* shader_;
    Lexicon lexicon_;
    std::string_view rest_;
    std::vector<CodeRun> runs_;
    int openComments_ = 0;
};

}  // namespace

std::vector<std::vector<CodeRun>> highlight(const SourceFile& file, Language language,
                                            const Shader* shader) {
    LineScanner scanner(language, shader);
    std::vector<std::vector<CodeRun>> lines;
    for (int line = 1; line <= file.lineCount(); ++line) {
        lines.push_back(scanner.scan(file.lineText(line)));
    }
    return lines;
}

}  // namespace fragscope
