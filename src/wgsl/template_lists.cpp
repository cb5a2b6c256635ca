#include "wgsl/template_lists.h"

namespace fragscope::wgsl {
namespace {

class TemplateMarker {
public:
    std::vector<MarkedToken> run(std::span<const Token> tokens) {
        marked_.reserve(tokens.size() + 1);
        for (const Token& token : tokens) {
            if (token.kind != TokenKind::End) add(token);
        }
        const Span last = tokens.empty() ? Span{} : tokens.back().span;
        marked_.push_back({{TokenKind::End, {}, {last.file, last.end, last.end}, true}});
        return std::move(marked_);
    }

private:
    /// A `<` that may turn out to open a list.
    struct Candidate {
        std::size_t index;
        int depth;
    };

    static bool endsExpression(std::string_view text) {
        const bool compares = text == "==" || text == "!=" || text == "<=" || text == ">=";
        return text == ";" || text == "{" || text == ":" || (text.ends_with('=') && !compares);
    }

    [[nodiscard]] bool hasCandidate() const {
        return !pending_.empty() && pending_.back().depth >= depth_;
    }
    [[nodiscard]] bool followsName() const {
        if (marked_.empty()) return false;
        const Token& last = marked_.back();
        return last.kind == TokenKind::Name && last.text != "true" && last.text != "false";
    }

    void add(Token token) {
        while (token.text.starts_with('>') && hasCandidate()) closeList(token);
        const std::string_view text = token.text;
        if (text.empty() || mendsEquality(token)) return;
        if (text == "<" && followsName()) {
            pending_.push_back({marked_.size(), depth_});
        } else if (text == "(" || text == "[") {
            ++depth_;
        } else if (text == ")" || text == "]" || text == "&&" || text == "||") {
            while (hasCandidate()) pending_.pop_back();
            if (text.size() == 1 && depth_ > 0) --depth_;
        } else if (endsExpression(text)) {
            pending_.clear();
            depth_ = 0;
        }
        marked_.push_back({token});
    }

    /// Takes the first `>` off `token`.
    void closeList(Token& token) {
        marked_[pending_.back().index].isTemplateBracket = true;
        pending_.pop_back();
        marked_.push_back({token, true});
        marked_.back().text = ">";
        token.text.remove_prefix(1);
        token.startsLine = false;
        if (token.span.begin < token.span.end) marked_.back().span.end = ++token.span.begin;
    }

    /// The lexer reads the end of `a<b>==c` as `>=` and `=`.
    bool mendsEquality(const Token& token) {
        if (token.text != "=" || marked_.empty()) return false;
        Token& last = marked_.back();
        if (last.text != "=" || last.span.end != token.span.begin) return false;
        last.text = "==";
        last.span.end = token.span.end;
        return true;
    }

    std::vector<MarkedToken> marked_;
    std::vector<Candidate> pending_;
    int depth_ = 0;  // Of round and square brackets.
};

}  // namespace

std::vector<MarkedToken> markTemplateLists(std::span<const Token> tokens) {
    return TemplateMarker().run(tokens);
}

}  // namespace fragscope::wgsl
