// `@if(…)`, which took the place of `#ifdef` when Bevy's shaders became WESL.

#include <algorithm>

#include "program/limits.h"
#include "wgsl/conditions.h"

namespace fragscope::wgsl {
namespace {

class IfAttributeReader {
public:
    IfAttributeReader(const std::vector<Token>& tokens, const ShaderDefs& defs, Reporter& reporter)
        : tokens_(tokens), defs_(defs), reporter_(reporter) {}

    static bool startsAt(std::span<const Token> rest) {
        return rest[0].text == "@" &&
               (rest[1].text == "if" || rest[1].text == "elif" || rest[1].text == "else");
    }

    std::vector<Token> run() {
        std::vector<Token> kept;
        std::vector<Level> levels(1);
        while (next_ < tokens_.size()) {
            if (startsAt(std::span(tokens_).subspan(next_))) {
                if (!keepsNext(levels.back())) {
                    skipItem(levels.back().hasCommas);
                } else if (accept("{")) {
                    levels.push_back({.hasCommas = levels.back().hasCommas, .isGroup = true});
                }
                continue;
            }
            const Token& token = tokens_[next_++];
            const bool isStruct = kept.size() > 1 && kept[kept.size() - 2].text == "struct";
            if (token.text == "(" || token.text == "{")
                levels.push_back({token.text == "(" || isStruct});
            const bool closes = (token.text == ")" || token.text == "}") && levels.size() > 1;
            if (!closes || !levels.back().isGroup) kept.push_back(token);
            if (closes) levels.pop_back();
        }
        return kept;
    }

private:
    struct Level {
        bool hasCommas = false;  // Between its items: they are members or parameters.
        bool isSettled = false;  // An earlier branch of its latest `@if` was kept.
        bool isGroup = false;    // Its braces only say how far an `@if` reaches, and make no scope.
    };

    [[nodiscard]] bool atEnd() const { return tokens_[next_].kind == TokenKind::End; }
    bool accept(std::string_view text) {
        const bool matches = tokens_[next_].text == text;
        next_ += matches ? 1 : 0;
        return matches;
    }

    bool keepsNext(Level& level) {
        const std::string_view word = tokens_[next_ + 1].text;
        next_ += 2;
        if (word == "if") level.isSettled = false;
        const bool keeps = (word == "else" || operand(0)) && !level.isSettled;
        level.isSettled |= keeps;
        return keeps;
    }

    bool either(int depth) {
        bool any = false;
        do {
            bool all = operand(depth);
            while (accept("&&")) all = operand(depth) && all;
            any |= all;
        } while (accept("||"));
        return any;
    }

    bool operand(int depth) {
        const Token& token = tokens_[next_];
        if (depth < kMaxNesting && accept("!")) return !operand(depth + 1);
        if (depth < kMaxNesting && accept("(")) {
            const bool holds = either(depth + 1);
            if (accept(")")) return holds;
        } else if (token.kind == TokenKind::Name) {
            ++next_;
            const auto found = defs_.find(token.text);
            return token.text == "true" || (found != defs_.end() && found->second != "false");
        }
        reporter_.error(tokens_[next_].span, "a test is written like @if(A && !B)");
        return false;
    }

    void skipItem(bool hasCommas) {
        hasCommas = hasCommas && tokens_[next_].text != "{";
        for (int depth = 0; !atEnd();) {
            const std::string_view text = tokens_[next_].text;
            const bool closes = text == ")" || text == "}";
            if (closes && depth <= 0) return;
            ++next_;
            depth += text == "(" || text == "{" ? 1 : closes ? -1 : 0;
            if (hasCommas)
                depth +=
                    static_cast<int>(std::ranges::count(text, '<') - std::ranges::count(text, '>'));
            if (depth > 0) continue;
            if (hasCommas ? text == "," : text == ";" || (text == "}" && !accept("else"))) return;
        }
    }

    const std::vector<Token>& tokens_;
    const ShaderDefs& defs_;
    Reporter& reporter_;
    std::size_t next_ = 0;
};

}  // namespace

bool applyIfAttributes(std::vector<Token>& tokens, const ShaderDefs& defs, Reporter& reporter) {
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (!IfAttributeReader::startsAt(std::span(tokens).subspan(at))) continue;
        tokens = IfAttributeReader(tokens, defs, reporter).run();
        return true;
    }
    return false;
}

}  // namespace fragscope::wgsl
