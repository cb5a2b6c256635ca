#include "hosts/godot_text.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "hosts/hosts.h"
#include "program/words.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// The place of the first of `marks`, or the end.
std::size_t placeOfAny(std::span<const ClueWord> words, Names marks) {
    return std::ranges::find_first_of(words, marks, {}, &ClueWord::text) - words.begin();
}

bool startsGodotStatement(const ClueWord& word) {
    return placeOfAny({&word, 1}, {"shader_type", "render_mode", "group_uniforms", "uniform",
                                   "varying", "global", "instance"}) == 0;
}

/// The last name before any hint or value, and outside an array's brackets.
ClueWord declaredName(std::span<const ClueWord> words) {
    ClueWord name;
    bool inBrackets = false;
    for (const ClueWord& word : words.first(placeOfAny(words, {":", "=", ";"}))) {
        if (word.text == "[" || word.text == "]") inBrackets = word.text == "[";
        if (word.isName && !inBrackets) name = word;
    }
    return name;
}

/// The words from a uniform's `:` up to its value, or none.
std::pair<std::size_t, std::size_t> placesOfHints(std::span<const ClueWord> words) {
    const std::size_t end = placeOfAny(words, {"=", ";"});
    return {placeOfAny(words.first(end), {":"}), end};
}

/// `words` start at the hint's name. The words of each argument are run together.
std::vector<std::string> argumentsOfHint(std::span<const ClueWord> words) {
    std::vector<std::string> arguments;
    for (const ClueWord& word : words.first(placeOfAny(words, {")"})).subspan(1)) {
        if (word.text == "(" || word.text == ",") {
            arguments.emplace_back();
        } else if (!arguments.empty()) {
            arguments.back() += word.text;
        }
    }
    return arguments;
}

std::optional<Annotation::Range> rangeOfHint(std::span<const ClueWord> words) {
    std::vector<double> numbers;
    for (std::string& argument : argumentsOfHint(words)) {
        if (argument.ends_with('f')) argument.pop_back();
        const std::optional<double> number = numberOfWord(argument);
        if (!number) return {};
        numbers.push_back(*number);
    }
    if (numbers.size() < 2 || numbers[0] >= numbers[1]) return {};
    return Annotation::Range{numbers[0], numbers[1],
                             numbers.size() > 2 ? std::max(numbers[2], 0.0) : 0};
}

/// None if any entry has a value of its own, as `"Fast:8"` has.
std::vector<std::string> choicesOfHint(std::span<const ClueWord> words) {
    std::vector<std::string> choices = argumentsOfHint(words);
    for (std::string& choice : choices) {
        if (choice.find(':') != std::string::npos) return {};
        std::erase(choice, '"');
        choice = printable(choice);
    }
    return choices;
}

/// The material would have given the image, so its name is all there is to go by.
Annotation godotImageFor(std::string_view name, const std::vector<std::string>& options) {
    std::string plain;
    for (const unsigned char letter : name) plain += static_cast<char>(std::tolower(letter));
    const bool isPattern = std::ranges::any_of(
        Names{"noise", "dissolve", "distort", "mask", "displace"},
        [&](std::string_view part) { return plain.find(part) != std::string::npos; });
    return standInImage(isPattern ? "pebbles" : "street", "the material's texture", options);
}

void applySamplerHint(std::string_view hint, Annotation& image) {
    if (hint == "hint_screen_texture") image.replaces = "the screen behind the item";
    if (hint == "repeat_enable") image.textureOptions.emplace_back("repeat");
    if (hint == "repeat_disable") image.textureOptions.emplace_back("clamp");
    if (hint.starts_with("filter_nearest")) image.textureOptions.emplace_back("nearest");
    if (hint.starts_with("filter_linear_mipmap")) image.textureOptions.emplace_back("mipmap");
}

void describeGodotUniform(std::span<const ClueWord> words,
                          const std::vector<std::string>& samplerOptions, HostSupply& supply) {
    const ClueWord name = declaredName(words);
    const auto [colon, end] = placesOfHints(words);
    const auto hasType = [&, head = words.first(colon)](Names types) {
        return placeOfAny(head, types) < head.size();
    };
    const bool hasValue = end < words.size() && words[end].text == "=";
    Annotation annotation;
    if (hasType({"sampler2D"})) annotation = godotImageFor(name.text, samplerOptions);
    for (std::size_t i = colon; i < end; ++i) {
        const std::span<const ClueWord> hint = words.subspan(i, end - i);
        if (hasType({"sampler2D"})) {
            applySamplerHint(hint[0].text, annotation);
        } else if (hint[0].text == "hint_range") {
            annotation.range = rangeOfHint(hint);
        } else if (hint[0].text == "hint_enum") {
            annotation.choices = choicesOfHint(hint);
        } else if (hint[0].text == "source_color" || hint[0].text == "hint_color") {
            annotation.color = hasType({"vec3", "vec4"}) && !hasType({"["});
            if (!hasValue && hasType({"vec4"})) annotation.defaults = {0, 0, 0, 1};
        }
    }
    // One such as `time` is fed as a script would feed it, unless it is the material's to set.
    if (const HostUniform* fed = findHostUniform(name.text); fed && (hasValue || annotation.range))
        supply.uniforms.emplace_back(*fed).input = HostInput::None;
    if (words[0].text == "global") {
        supply.remarks.push_back({Severity::Note, name,
                                  "the project would feed '" + std::string(name.text) +
                                      "'; it has a stand-in until it is set"});
    }
    supply.annotations[std::string(name.text)] = std::move(annotation);
}

}  // namespace

GodotText::GodotText(std::span<const ClueWord> words) : words_(words), isGlsl_(words.size(), true) {
    Item item;
    int depth = 0;
    bool hasBody = false;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string_view text = words[i].text;
        if (text == "#" && words[i].startsLine) {
            for (const std::size_t end = lineEnd(words, i); i + 1 < end; ++i)
                namesInDirectives_.insert(words[i + 1].text);
            continue;
        }
        if (depth == 0 && item.size() > 1 && (text == "uniform" || text == "void") &&
            startsGodotStatement(words[item[0]])) {
            fault_ = {Severity::Error, words[item.back()], "expected ';' after this"};
            return;
        }
        if (text == "{" && depth++ == 0) hasBody = !item.empty() && words[item.back()].text == ")";
        if (text == "}") depth = std::max(depth - 1, 0);
        item.push_back(i);
        if (depth > 0 || (text != ";" && !(text == "}" && hasBody))) continue;
        if (std::exchange(hasBody, false)) {
            const std::size_t bracket = placeOfAny(wordsOf(item), {"("});
            if (bracket > 0 && bracket < item.size())
                functions_.emplace(words[item[bracket - 1]].text, item);
        } else {
            take(item);
        }
        item.clear();
    }
    if (depth > 0) fault_ = {Severity::Error, words[item[0]], "a '{' in this is never closed"};
}

void GodotText::take(Item item) {
    const std::vector<ClueWord> words = wordsOf(item);
    const std::string_view first = words[0].text;
    const auto leaveOut = [&](std::size_t from, std::size_t end) {
        for (std::size_t i = from; i < end; ++i) isGlsl_[item[i]] = false;
    };
    if (first == "shader_type" || first == "render_mode" || first == "group_uniforms" ||
        first == ";") {
        leaveOut(0, item.size());
        if (first != "render_mode") return;
        for (const ClueWord& word : std::span(words).subspan(1)) {
            if (word.isName) renderModes_.push_back(word);
        }
    } else if (first == "varying") {
        varyings_.push_back(std::move(item));
    } else if (first == "uniform" || startsWith(words, {"global", "uniform"}) ||
               startsWith(words, {"instance", "uniform"})) {
        const auto [colon, end] = placesOfHints(words);
        leaveOut(colon, end);
        if (first != "uniform") leaveOut(0, 1);
        uniforms_.push_back(std::move(item));
    }
}

std::vector<ClueWord> GodotText::wordsOf(const Item& item) const {
    std::vector<ClueWord> words;
    for (const std::size_t place : item) words.push_back(words_[place]);
    return words;
}

std::vector<ClueWord> GodotText::function(std::string_view name) const {
    const auto found = functions_.find(name);
    return found == functions_.end() ? std::vector<ClueWord>() : wordsOf(found->second);
}

std::set<std::string_view> GodotText::namesOfVertex() const {
    if (!functions_.contains("vertex")) return {};
    std::set<std::string_view> names = namesInDirectives_;
    names.insert("vertex");
    std::vector<std::string_view> unread(names.begin(), names.end());
    while (!unread.empty()) {
        const auto [first, last] = functions_.equal_range(unread.back());
        unread.pop_back();
        for (auto each = first; each != last; ++each) {
            for (const std::size_t place : each->second) {
                if (names.insert(words_[place].text).second) unread.push_back(words_[place].text);
            }
        }
    }
    return names;
}

std::vector<WordEdit> GodotText::editsFor(Stage stage) const {
    const bool isVertex = stage == Stage::Vertex;
    const std::set<std::string_view> ofVertex = namesOfVertex();
    WordMask reads = isGlsl_;
    for (const auto& [name, item] : functions_) {
        const bool isOthers =
            isVertex ? name == "fragment" || !ofVertex.contains(name) : name == "vertex";
        if (!isOthers && name != "light") continue;
        for (const std::size_t place : item) reads[place] = false;
    }
    std::vector<WordEdit> replacements;
    for (const Item& item : varyings_) {
        const ClueWord& keyword = words_[item[0]];
        if (ofVertex.contains(declaredName(wordsOf(item)).text)) {
            replacements.push_back({keyword.begin, keyword.end, isVertex ? "out" : "in"});
            continue;
        }
        // It is for fragment() to write and light() to read, so it is an ordinary variable.
        reads[item[0]] = false;
        if (words_[item[1]].text == "flat" || words_[item[1]].text == "smooth")
            reads[item[1]] = false;
    }
    for (std::size_t i = 0; i < words_.size(); ++i) {
        // Godot's `1f` is GLSL's `1.`.
        const std::string_view text = words_[i].text;
        const std::size_t digits = text.find_first_not_of("0123456789");
        if (!reads[i] || digits == 0 || digits + 1 != text.size() || !text.ends_with('f')) continue;
        replacements.push_back(
            {words_[i].begin, words_[i].end, std::string(text.substr(0, digits)) + "."});
    }
    std::vector<WordEdit> edits = editsKeeping(words_, reads);
    edits.insert(edits.end(), replacements.begin(), replacements.end());
    return edits;
}

bool GodotText::leavesValues() const {
    return std::ranges::any_of(uniforms_, [&](const Item& item) {
        return std::ranges::none_of(wordsOf(item), [](const ClueWord& word) {
            return word.text == "=" || word.text.starts_with("sampler");
        });
    });
}

void GodotText::describeUniforms(const std::vector<std::string>& samplerOptions,
                                 HostSupply& supply) const {
    for (const Item& item : uniforms_) describeGodotUniform(wordsOf(item), samplerOptions, supply);
}

}  // namespace deferred
}  // namespace fragscope
