#include "hosts/script_tokens.h"

#include <algorithm>
#include <cctype>
#include <string>

namespace fragscope {
inline namespace deferred {
namespace {

using ScriptKind = ScriptToken::Kind;

bool isInScriptName(unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '_' || byte == '$' || byte >= 0x80;
}

bool isDigitAt(std::string_view text, std::size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

/// Zero unless it is closed on its line.
std::size_t lengthOfQuoted(std::string_view text) {
    for (std::size_t at = 1; at < text.size() && text[at] != '\n'; ++at) {
        if (text[at] == text[0]) return at + 1;
        if (text[at] == '\\') at += text.substr(at + 1).starts_with("\r\n") ? 2 : 1;
    }
    return 0;
}

/// Of a template or a substitution, which may hold each other to any depth.
std::size_t lengthOfNested(std::string_view text) {
    std::string closers;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        const bool inTemplate = closers.ends_with('`');
        if (letter == '\\') {
            ++at;
        } else if (closers.ends_with(letter)) {
            closers.pop_back();
            if (closers.empty()) return at + 1;
        } else if (letter == '`' || (letter == '{' && !inTemplate)) {
            closers += letter == '`' ? '`' : '}';
        } else if (text.substr(at).starts_with("${")) {
            closers += '}';
            ++at;
        }
    }
    return text.size();
}

std::size_t lengthOfWord(std::string_view text, bool isNumber) {
    std::size_t at = 0;
    while (at < text.size() &&
           (isInScriptName(text[at]) || (isNumber && text[at] == '.') ||
            (isNumber && text[at] == '-' && text[at - 1] == 'e' && !text.starts_with("0x")))) {
        ++at;
    }
    return at;
}

/// `last` is the token before, which tells a regular expression from a division.
ScriptToken firstScriptToken(std::string_view text, std::string_view last) {
    if (isDigitAt(text, text[0] == '.' ? 1 : 0))
        return {.kind = ScriptKind::Number, .text = text.substr(0, lengthOfWord(text, true))};
    if (isInScriptName(text[0]))
        return {.kind = ScriptKind::Name, .text = text.substr(0, lengthOfWord(text, false))};
    if (text[0] == '`')
        return {.kind = ScriptKind::String, .text = text.substr(0, lengthOfNested(text))};
    const bool isPattern =
        text[0] == '/' && (last == "(" || last == "=" || last == "," || last == ":");
    if (text[0] == '"' || text[0] == '\'' || isPattern) {
        // With no closing quote, it is an apostrophe in JSX or HTML.
        const std::size_t length = lengthOfQuoted(text);
        if (length > 0)
            return {.kind = isPattern ? ScriptKind::Sign : ScriptKind::String,
                    .text = text.substr(0, length)};
    }
    for (const std::string_view sign : {"...", "===", "==", "=>"}) {
        if (text.starts_with(sign)) return {.text = text.substr(0, sign.size())};
    }
    return {.text = text.substr(0, text[0] == '\\' ? 2 : 1)};
}

bool isClosingBracket(std::string_view text) { return text == ")" || text == "]" || text == "}"; }

}  // namespace

std::size_t lengthOfSubstitution(std::string_view text) { return lengthOfNested(text); }

std::vector<ScriptToken> tokensOfScript(std::string_view text) {
    std::vector<ScriptToken> tokens;
    std::vector<std::uint32_t> open;
    bool startsLine = true;
    const auto skipTo = [&](std::size_t end, std::size_t more) {
        text.remove_prefix(end == text.npos ? text.size() : end + more);
    };
    while (!text.empty()) {
        if (text.starts_with("//")) {
            skipTo(text.find('\n'), 0);
        } else if (text.starts_with("/*")) {
            skipTo(text.find("*/", 2), 2);
        } else if (std::isspace(static_cast<unsigned char>(text[0])) != 0) {
            startsLine |= text[0] == '\n';
            text.remove_prefix(1);
        } else {
            ScriptToken token = firstScriptToken(text, tokens.empty() ? "" : tokens.back().text);
            text.remove_prefix(token.text.size());
            const auto index = static_cast<std::uint32_t>(tokens.size());
            token.startsLine = startsLine;
            startsLine = false;
            if (!open.empty()) token.inside = index - open.back();
            if (!open.empty() && isClosingBracket(token.text)) {
                tokens[open.back()].length = token.inside + 1;
                open.pop_back();
            } else if (token.text == "(" || token.text == "[" || token.text == "{") {
                open.push_back(index);
            }
            tokens.push_back(token);
        }
    }
    return tokens;
}

ScriptTokens firstExpression(ScriptTokens tokens) {
    std::size_t end = 0;
    for (; end < tokens.size(); end += tokens[end].length) {
        const ScriptToken& token = tokens[end];
        if (token.text == "," || token.text == ";" || isClosingBracket(token.text)) break;
        // A statement may go without its semicolon.
        if (end > 0 && token.startsLine && token.kind == ScriptKind::Name &&
            (tokens[end - 1].kind != ScriptKind::Sign || isClosingBracket(tokens[end - 1].text))) {
            break;
        }
    }
    return tokens.first(std::min(end, tokens.size()));
}

std::vector<ScriptTokens> itemsInside(ScriptTokens tokens) {
    std::vector<ScriptTokens> items;
    if (tokens.empty() || tokens[0].length < 2 || tokens[0].length > tokens.size()) return items;
    const std::size_t last = tokens[0].length - 1;
    std::size_t first = 1;
    for (std::size_t at = 1; at <= last; at += tokens[at].length) {
        if (at < last && tokens[at].text != ",") continue;
        if (at > first) items.push_back(tokens.subspan(first, at - first));
        first = at + 1;
    }
    return items;
}

std::string_view textOfTokens(ScriptTokens tokens) {
    if (tokens.empty()) return {};
    const std::string_view last = tokens.back().text;
    const char* first = &tokens.front().text.front();
    return {first, static_cast<std::size_t>(&last.back() - first) + 1};
}

}  // namespace deferred
}  // namespace fragscope
