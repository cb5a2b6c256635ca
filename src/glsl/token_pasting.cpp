#include "glsl/token_pasting.h"

#include "program/limits.h"

namespace fragscope {
inline namespace deferred {
namespace {

void pasteOnto(Token& left, const Token& right, Span use, FileSet& files) {
    const std::string text =
        files.lexicon.spelling(left.symbol) + files.lexicon.spelling(right.symbol);
    Reporter unheard(Language::Glsl, &files.lexicon.spellings());
    const std::vector<Token> tokens = lex(text, 0, files.lexicon, unheard).tokens;
    if (text.size() > kMaxNameLength) {
        files.reporter.fatal(use, "'##' makes a name longer than the limit of {} characters",
                             {kMaxNameLength});
    } else if (tokens.size() != 2) {
        files.reporter.fatal(use, "'##' makes '{}', which is not one token", {text});
    } else {
        left = {.symbol = tokens[0].symbol, .kind = tokens[0].kind, .span = use};
    }
}

}  // namespace

[[gnu::noinline]] std::vector<Token> pastedBody(const Macro& macro,
                                                std::span<const std::vector<Token>> arguments,
                                                Span use, Macros& macros, FileSet& files) {
    const std::vector<Token>& body = macro.body;
    const auto isHash = [&](std::size_t at) {
        return at < body.size() && body[at].kind != TokenKind::Parameter &&
               body[at].symbol == "#"_s;
    };
    const auto isPaste = [&](std::size_t at) { return isHash(at) && isHash(at + 1); };
    std::vector<Token> result;
    std::size_t chainStart = 0;  // An empty argument leaves nothing to paste onto.
    for (std::size_t at = 0; at < body.size(); ++at) {
        const bool joins = at > 0 && isPaste(at) && at + 2 < body.size();
        if (joins) {
            at += 2;
        } else {
            chainStart = result.size();
        }
        std::span<const Token> part(&body[at], 1);
        if (body[at].kind == TokenKind::Parameter && (joins || isPaste(at + 1)))
            part = arguments[body[at].symbol];
        if (joins && result.size() > chainStart && !part.empty()) {
            pasteOnto(result.back(), part[0], use, files);
            macros.spend(files.lexicon.spelling(result.back().symbol).size(), use);
            part = part.subspan(1);
        }
        if (!macros.spend(part.size(), use)) break;
        result.insert(result.end(), part.begin(), part.end());
    }
    return result;
}

}  // namespace deferred
}  // namespace fragscope
