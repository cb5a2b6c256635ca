#include "hosts/script_literals.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>

#include "program/words.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// In tokens and bytes that are read, counting each time.
constexpr std::size_t kMaxScriptWork = 8'000'000;
constexpr int kMaxScriptDepth = 64;

bool isScriptName(const ScriptToken& token) { return token.kind == ScriptToken::Kind::Name; }
bool isScriptString(const ScriptToken& token) { return token.kind == ScriptToken::Kind::String; }

std::string_view unquoted(const ScriptToken& token) {
    return isScriptString(token) ? token.text.substr(1, token.text.size() - 2) : token.text;
}

/// The place of the last of `signs` that lies in no bracket and has an operand on its left. Zero if
/// there is none.
std::size_t lastOperator(ScriptTokens tokens, std::initializer_list<std::string_view> signs) {
    std::size_t found = 0;
    bool afterOperand = false;
    for (std::size_t at = 0; at < tokens.size(); at += tokens[at].length) {
        if (afterOperand && std::ranges::count(signs, tokens[at].text) > 0) found = at;
        afterOperand = tokens[at].kind != ScriptToken::Kind::Sign || tokens[at].length > 1;
    }
    return found;
}

/// Whether it ends in `.name(…)`. If so, this gives the place of the dot.
std::size_t methodCalled(ScriptTokens tokens, std::string_view name) {
    const std::size_t dot = lastOperator(tokens, {"."});
    const bool fits = dot > 0 && dot + 2 < tokens.size() && tokens[dot + 1].text == name &&
                      dot + 2 + tokens[dot + 2].length == tokens.size();
    return fits ? dot : 0;
}

/// What `() => …` gives, if that is all that it does.
ScriptTokens resultOfArrow(ScriptTokens function) {
    if (function.size() < 4 || function[2].text != "=>") return {};
    const ScriptTokens body = function.subspan(3);
    if (body[0].text != "{") return body;
    return body.size() > 2 && body[1].text == "return" ? firstExpression(body.subspan(2))
                                                       : ScriptTokens();
}

/// With so many digits after the point, as `toFixed` writes it.
std::string fixedText(double number, double digits) {
    const double scale = std::pow(10.0, std::clamp(digits, 0.0, 15.0));
    std::string text = textOfNumbers({std::round(number * scale) / scale});
    return digits >= 1 && text.find_first_of(".e") == text.npos ? text + ".0" : text;
}

}  // namespace

class ScriptLiterals::Descent {
public:
    Descent(ScriptLiterals& owner, std::size_t work) : owner_(owner) {
        ++owner.depth_;
        owner.work_ += work + 1;
    }
    Descent(const Descent&) = delete;
    Descent& operator=(const Descent&) = delete;
    ~Descent() { --owner_.depth_; }

    [[nodiscard]] bool fails() const {
        return owner_.depth_ > kMaxScriptDepth || owner_.exhausted();
    }

private:
    ScriptLiterals& owner_;
};

[[gnu::noinline]] std::string withoutModuleAround(std::string_view text) {
    std::string bare(text);
    if (text.find('`') == text.npos) return bare;
    const std::vector<ScriptToken> tokens = tokensOfScript(text);
    const auto string = std::ranges::find_if(tokens, isScriptString);
    if (std::ranges::count_if(tokens, isScriptString) != 1 || string->text[0] != '`' ||
        std::ranges::count(tokens, "export", &ScriptToken::text) == 0) {
        return bare;
    }
    const std::size_t begin = string->text.data() - text.data();
    for (std::size_t at = 0; at < bare.size(); ++at) {
        const bool isInside = at > begin && at + 1 < begin + string->text.size();
        if (!isInside && bare[at] != '\n') bare[at] = ' ';
    }
    return bare;
}

ScriptLiterals::ScriptLiterals(std::string_view text, const char* moduleEnding)
    : text_(text), moduleEnding_(moduleEnding), tokens_(tokensOfScript(text)) {
    for (std::size_t at = 1; at < tokens_.size() && !exhausted(); ++at) {
        if (tokens_[at - 1].text == "import") findImport(at);
        if (isScriptName(tokens_[at])) findAssignment(at);
    }
}

bool ScriptLiterals::exhausted() const { return work_ > kMaxScriptWork; }

void ScriptLiterals::findImport(std::size_t at) {
    const ScriptTokens rest = tokens().subspan(at);
    const auto module = std::ranges::find_if(rest, isScriptString);
    work_ += module - rest.begin();
    if (module == rest.end() || module == rest.begin() || module[-1].text != "from") return;
    for (const ScriptToken& token : ScriptTokens(rest.begin(), module - 1)) {
        if (isScriptName(token))
            definitions_.insert(
                {token.text, {text_, {}, unquoted(*module), &token == rest.data()}});
    }
}

/// `const NAME: Type = …`, or `owner.NAME = …`.
void ScriptLiterals::findAssignment(std::size_t at) {
    const std::string_view before = tokens_[at - 1].text;
    const bool isField = before == "." && at > 2 && tokens_[at - 3].text != ".";
    if (!isField && before != "const" && before != "let" && before != "var") return;
    std::size_t sign = at + 1;
    if (!isField && sign < tokens_.size() && tokens_[sign].text == ":") {
        while (sign < tokens_.size() && tokens_[sign].text != "=" && !tokens_[sign].startsLine)
            sign += tokens_[sign].length;
    }
    work_ += sign - at;
    if (sign >= tokens_.size() || tokens_[sign].text != "=") return;
    Definition definition{text_, firstExpression(tokens().subspan(sign + 1))};
    work_ += definition.value.size() / 16;
    const ScriptTokens block = tokens().subspan(at - tokens_[at].inside);
    if (!isField && block[0].length > 1)
        definition.scope = textOfTokens(block.first(block[0].length));
    definitions_.insert(
        {isField ? textOfTokens(tokens().subspan(at - 2, 3)) : tokens_[at].text, definition});
}

/// `name` lies in the script's text, where it is used.
const ScriptLiterals::Definition* ScriptLiterals::definitionOf(std::string_view name) {
    const Definition* best = nullptr;
    const auto [first, end] = definitions_.equal_range(name);
    for (auto entry = first; entry != end; ++entry, ++work_) {
        const std::string_view scope = entry->second.scope;
        const bool isInSight =
            name.data() >= scope.data() && name.data() < scope.data() + scope.size();
        if (isInSight && (!best || scope.size() < best->scope.size())) best = &entry->second;
    }
    return best;
}

ScriptTokens ScriptLiterals::step(ScriptTokens expression) {
    const std::size_t size = expression.size();
    if (const std::size_t cast = lastOperator(expression, {"as", "satisfies"}))
        return expression.first(cast);
    if (size > 1 && expression.back().text == "!") return expression.first(size - 1);
    if (size > 2 && expression[0].text == "(" && expression[0].length == size)
        return expression.subspan(1, size - 2);
    if (size == 2 && isScriptName(expression[0]) && isScriptString(expression[1]))
        return expression.subspan(1);  // A tag, such as `glsl`, that is there for editors.
    if (size > 2 && expression[size - 2].text == ".") {
        const ScriptTokens owner = expression.first(size - 2);
        if (expression.back().text == "current" || expression.back().text == "default")
            return owner;
        for (const ScriptMember& member : members(owner).value_or(std::vector<ScriptMember>())) {
            if (member.name == expression.back().text) return member.value;
        }
    }
    if (size == 1 || (size == 3 && expression[1].text == ".")) {
        const Definition* definition = definitionOf(textOfTokens(expression));
        return definition ? definition->value : ScriptTokens();
    }
    if (const std::size_t dot = methodCalled(expression, "trim")) return expression.first(dot);
    const ScriptCall wrapper = call(expression);
    if (wrapper.arguments.empty()) return {};
    if (wrapper.name == "useMemo") return resultOfArrow(wrapper.arguments[0]);
    const bool keepsValue =
        wrapper.name == "useRef" || wrapper.name == "clone" || wrapper.name == "glsl";
    return keepsValue ? wrapper.arguments[0] : ScriptTokens();
}

ScriptTokens ScriptLiterals::resolved(ScriptTokens expression) {
    const Descent descent(*this, expression.size());
    const ScriptTokens next = descent.fails() ? ScriptTokens() : step(expression);
    return next.empty() ? expression : resolved(next);
}

std::optional<std::vector<ScriptMember>> ScriptLiterals::members(ScriptTokens expression) {
    const ScriptTokens object = resolved(expression);
    if (object.empty() || object[0].text != "{" || object[0].length != object.size())
        return std::nullopt;
    std::vector<ScriptMember> members;
    for (const ScriptTokens item : itemsInside(object)) {
        const bool hasValue = item.size() > 2 && item[1].text == ":";
        members.push_back({std::string(hasValue || item.size() == 1 ? unquoted(item[0]) : ""),
                           hasValue ? item.subspan(2) : item});
    }
    return members;
}

ScriptCall ScriptLiterals::call(ScriptTokens expression) {
    std::size_t at = !expression.empty() && expression[0].text == "new" ? 1 : 0;
    while (at + 2 < expression.size() && isScriptName(expression[at]) &&
           expression[at + 1].text == ".")
        at += 2;
    work_ += expression.size();
    const bool isCall = at + 1 < expression.size() && isScriptName(expression[at]) &&
                        expression[at + 1].text == "(" &&
                        at + 1 + expression[at + 1].length == expression.size();
    return isCall ? ScriptCall{expression[at].text, itemsInside(expression.subspan(at + 1))}
                  : ScriptCall();
}

std::optional<double> ScriptLiterals::number(ScriptTokens expression) {
    const Descent descent(*this, 0);
    const ScriptTokens tokens = resolved(expression);
    if (descent.fails() || tokens.empty()) return std::nullopt;
    std::size_t sign = lastOperator(tokens, {"+", "-"});
    if (sign == 0) sign = lastOperator(tokens, {"*", "/"});
    if (sign > 0 || tokens[0].text == "-") {
        const std::optional<double> left = sign > 0 ? number(tokens.first(sign)) : 0.0;
        const std::optional<double> right = number(tokens.subspan(sign + 1));
        if (!left || !right) return std::nullopt;
        const char op = tokens[sign].text[0];
        const double result = op == '+'   ? *left + *right
                              : op == '-' ? *left - *right
                              : op == '*' ? *left * *right
                                          : *left / *right;
        return std::isfinite(result) ? std::optional(result) : std::nullopt;
    }
    std::string word(textOfTokens(tokens));
    if (word == "Math.PI") return std::numbers::pi;
    if (word == "true" || word == "false") return word == "true";
    if (tokens.size() != 1 || tokens[0].kind != ScriptToken::Kind::Number) return std::nullopt;
    std::erase(word, '_');
    char* end = nullptr;
    const double value = std::strtod(word.c_str(), &end);
    return *end == '\0' && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string ScriptLiterals::importedFrom(ScriptTokens expression) {
    const ScriptTokens tokens = resolved(expression);
    if (const ScriptCall loading = call(tokens);
        loading.name == "require" && !loading.arguments.empty())
        return std::string(unquoted(loading.arguments[0][0]));
    const Definition* definition = tokens.size() == 1 ? definitionOf(tokens[0].text) : nullptr;
    return std::string(definition ? definition->module : "");
}

std::string ScriptLiterals::importedFile(ScriptTokens expression) {
    std::string path = importedFrom(expression);
    if (path.empty() || path.find('"') != path.npos) return {};
    const bool isBeside = path.starts_with('.');
    path = path.substr(0, path.find('?')).substr(path.starts_with("./") ? 2 : 0);
    for (const char* ending : {".glsl", ".frag", ".vert", ".fs", ".vs", ".fsh", ".vsh"}) {
        if (path.ends_with(ending)) return path;
    }
    const Definition* definition = definitionOf(resolved(expression)[0].text);
    if (!isBeside || !definition || !definition->isDefault) return {};
    return path.ends_with(".js") || path.ends_with(".ts") ? path : path + moduleEnding_;
}

std::optional<std::string> ScriptLiterals::text(ScriptTokens expression,
                                                std::vector<std::string>& unread) {
    const Descent descent(*this, 0);
    const ScriptTokens tokens = resolved(expression);
    if (descent.fails() || tokens.empty() || number(tokens)) return std::nullopt;
    if (lastOperator(tokens, {"+"}) == 0 || lastOperator(tokens, {"?"}) > 0)
        return textOfTerm(tokens, unread);
    std::string sum;
    std::size_t first = 0;
    for (std::size_t at = 0; first < tokens.size(); at += tokens[at].length) {
        if (at < tokens.size() && tokens[at].text != "+") continue;
        sum += textOrComment(tokens.subspan(first, std::min(at, tokens.size()) - first), unread);
        first = at + 1;
        if (at >= tokens.size()) break;
    }
    return sum;
}

std::optional<std::string> ScriptLiterals::textOfTerm(ScriptTokens term,
                                                      std::vector<std::string>& unread) {
    if (term.size() == 1 && isScriptString(term[0])) return textOfString(term[0].text, unread);
    if (const std::string file = importedFile(term); !file.empty())
        return "\n#include \"" + file + "\"\n";
    const auto chunks = std::ranges::find(term, "ShaderChunk", &ScriptToken::text);
    if (chunks - term.begin() <= 2 && term.end() - chunks >= 3 && term.end() - chunks <= 4)
        return "\n#include <" + std::string(unquoted(chunks[2])) + ">\n";
    if (const std::size_t dot = methodCalled(term, "toFixed")) {
        const std::optional<double> value = number(term.first(dot));
        const std::optional<double> digits = number(term.subspan(dot + 2));
        return value && digits ? std::optional(fixedText(*value, *digits)) : std::nullopt;
    }
    if (const std::size_t dot = methodCalled(term, "join")) {
        const ScriptTokens list = resolved(term.first(dot));
        const std::optional<std::string> glue = text(term.subspan(dot + 2), unread);
        if (list[0].text != "[" || list[0].length != list.size() || !glue) return std::nullopt;
        std::string joined;
        for (const ScriptTokens item : itemsInside(list)) {
            work_ += glue->size();
            if (exhausted()) break;
            joined += (item.data() == &list[1] ? "" : *glue) + textOrComment(item, unread);
        }
        return joined;
    }
    return textOfElement(term);
}

std::string ScriptLiterals::textOrComment(ScriptTokens part, std::vector<std::string>& unread) {
    if (const std::optional<double> value = number(part)) {
        const std::string_view word = textOfTokens(resolved(part));
        return word == "true" || word == "false" ? std::string(word) : textOfNumbers({*value});
    }
    if (std::optional<std::string> known = text(part, unread)) return std::move(*known);
    if (exhausted()) return {};
    constexpr std::size_t kLongestQuote = 40;
    std::string quote(textOfTokens(part).substr(0, kLongestQuote));
    quote.resize(std::min(quote.find_first_of("\r\n"), std::min(quote.find("*/"), quote.size())));
    if (quote.size() < textOfTokens(part).size()) quote += "...";
    return "/* " + unread.emplace_back("${" + quote + "}") + " */";
}

std::string ScriptLiterals::textOfString(std::string_view literal,
                                         std::vector<std::string>& unread) {
    const bool isTemplate = literal[0] == '`';
    literal.remove_prefix(1);
    if (!literal.empty()) literal.remove_suffix(1);
    work_ += literal.size();
    std::string result;
    while (!literal.empty() && !exhausted()) {
        std::size_t length = 1;
        if (isTemplate && literal.starts_with("${")) {
            length = lengthOfSubstitution(literal);
            result += textOrComment(tokensOfScript(literal.substr(2, length - 3)), unread);
        } else if (literal[0] == '\\' && literal.size() > 1) {
            const char letter = literal[1];
            length = literal.starts_with("\\\r\n") ? 3 : 2;
            if (letter != '\n' && letter != '\r' && letter != 'r')
                result += letter == 'n' ? '\n' : letter == 't' ? '\t' : letter;
        } else if (literal[0] != '\r') {
            result += literal[0];
        }
        literal.remove_prefix(length);
    }
    return result;
}

/// `document.getElementById('name').textContent`, where the script is in a page that has it.
std::optional<std::string> ScriptLiterals::textOfElement(ScriptTokens expression) {
    if (expression.size() != 8 || expression[0].text != "document") return std::nullopt;
    work_ += text_.size() / 16;  // A search is far quicker than reading.
    std::string_view name = unquoted(expression[4]);
    if (name.starts_with('#')) name.remove_prefix(1);
    for (const std::string quote : {"\"", "'"}) {
        const std::size_t begin =
            text_.find('>', text_.find("id=" + quote + std::string(name) + quote));
        const std::size_t end = text_.find("</", begin);
        if (end != text_.npos) return std::string(text_.substr(begin + 1, end - begin - 1));
    }
    return std::nullopt;
}

}  // namespace deferred
}  // namespace fragscope
