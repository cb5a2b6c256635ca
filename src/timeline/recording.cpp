#include "timeline/recording.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <span>

#include "program/limits.h"
#include "program/words.h"

namespace fragscope {
inline namespace deferred {
namespace {

using Words = std::span<const std::string>;

constexpr std::size_t kLongestQuote = 40;

/// None unless all are numbers from `low` to `high`, and there are `count`.
std::optional<std::vector<double>> numbersOf(Words words, std::size_t count, double low,
                                             double high) {
    std::vector<double> numbers;
    for (const std::string& word : words) {
        const std::optional<double> number = numberOfWord(word);
        if (!number || !(*number >= low && *number <= high)) return {};
        numbers.push_back(*number);
    }
    return numbers.size() == count ? std::optional(numbers) : std::nullopt;
}

std::optional<int> frameOf(Words word) {
    const auto number = numbersOf(word, 1, 0, kMaxFrames);
    if (!number || (*number)[0] != std::floor((*number)[0])) return {};
    return static_cast<int>((*number)[0]);
}

bool applyToMouse(const std::string& verb, Words rest, Mouse& mouse) {
    const std::size_t count = verb == "up" ? 0 : verb == "mouse" ? 4 : 2;
    const auto numbers = numbersOf(rest, count, 0, kMaxFrameSide);
    if (!numbers) return false;
    const std::vector<float> n(numbers->begin(), numbers->end());
    if (count > 0) mouse.at = {n[0], n[1]};
    if (verb == "mouse") mouse.start = {n[2], n[3]};
    if (verb == "down") mouse.start = mouse.at;
    if (verb == "down" || verb == "up") mouse.down = verb == "down";
    return true;
}

bool applyToUniforms(const std::string& verb, Words rest, FrameInput& input) {
    if (rest.empty() || (rest.size() == 1) != (verb == "unset")) return false;
    const auto numbers = numbersOf(rest.subspan(1), rest.size() - 1, -INFINITY, INFINITY);
    if (!numbers) return false;
    auto uniforms = std::make_shared<UniformValues>(*input.uniforms);
    uniforms->erase(rest[0]);
    if (verb == "set") (*uniforms)[rest[0]] = *numbers;
    input.uniforms = std::move(uniforms);
    return true;
}

/// Returns whether `words` are an event.
bool applyEvent(Words words, FrameInput& input) {
    if (words.empty()) return false;
    const std::string& verb = words[0];
    const Words rest = words.subspan(1);
    if (verb == "down" || verb == "move" || verb == "up" || verb == "mouse")
        return applyToMouse(verb, rest, input.mouse);
    if (verb == "set" || verb == "unset") return applyToUniforms(verb, rest, input);
    const std::optional<char> key = rest.size() == 1 ? keyNamed(rest[0]) : std::nullopt;
    if (!key || (verb != "press" && verb != "release")) return false;
    setKey(input.keys.down, *key, verb == "press");
    return true;
}

bool readHeading(Words words, Recording& recording) {
    if (words[0] == "size") {
        const auto n = numbersOf(words.subspan(1), 2, 1, kMaxFrameSide);
        if (n) recording.size = {static_cast<int>((*n)[0]), static_cast<int>((*n)[1])};
        return n.has_value();
    }
    const std::optional<int> frame =
        words[0] == "edited" ? frameOf(words.subspan(1)) : std::nullopt;
    recording.edited = frame.value_or(recording.edited);
    return frame.has_value();
}

class RecordWriter {
public:
    explicit RecordWriter(std::string& text) : text_(text) {}

    void write(const InputRecord& record, const FrameInput& usual) {
        const std::vector<InputRecord::Entry>& entries = record.entries();
        // Frame 0 says how all that ever changes began, since the other settings say how it ended.
        const FrameInput& first = entries[0].input;
        std::set<std::string> changing;
        for (const UniformValues* uniforms : {first.uniforms.get(), usual.uniforms.get()}) {
            for (const auto& [name, values] : *uniforms) {
                if (valuesOf(name, *first.uniforms) != valuesOf(name, *usual.uniforms))
                    changing.insert(name);
            }
        }
        bool mouseChanges =
            first.mouse.at != usual.mouse.at || first.mouse.start != usual.mouse.start;
        for (const auto& [frame, input] : entries) {
            mouseChanges |= input.mouse.at != first.mouse.at || input.mouse.down;
            if (input.uniforms == first.uniforms) continue;
            for (const auto& [name, values] : *input.uniforms) changing.insert(name);
            for (const auto& [name, values] : *first.uniforms) changing.insert(name);
        }
        FrameInput before{.mouse = first.mouse};
        before.mouse.down = false;
        if (mouseChanges) writePlace(first.mouse);
        for (const std::string& name : changing) writeUniform(name, *first.uniforms);
        before.uniforms = first.uniforms;

        for (const auto& [frame, input] : entries) {
            frame_ = frame;
            writeMouse(before.mouse, input.mouse);
            for (const char key : before.keys.down) {
                if (!hasKey(input.keys.down, key)) add("release " + nameOfKey(key));
            }
            for (const char key : input.keys.pressed) add("press " + nameOfKey(key));
            for (const std::string& name : changing) {
                if (valuesOf(name, *before.uniforms) != valuesOf(name, *input.uniforms))
                    writeUniform(name, *input.uniforms);
            }
            before = input;
        }
    }

private:
    static std::vector<double> valuesOf(const std::string& name, const UniformValues& uniforms) {
        return uniforms.contains(name) ? uniforms.at(name) : std::vector<double>();
    }

    void add(const std::string& event) {
        text_ += (text_.empty() ? "" : "; ") + std::to_string(frame_) + " " + event;
    }

    void writeUniform(const std::string& name, const UniformValues& uniforms) {
        const std::vector<double> values = valuesOf(name, uniforms);
        add(values.empty() ? "unset " + name : "set " + name + " " + textOfNumbers(values));
    }

    void writePlace(const Mouse& mouse) {
        add("mouse " + textOfNumbers({mouse.at[0], mouse.at[1], mouse.start[0], mouse.start[1]}));
    }

    void writeMouse(Mouse before, const Mouse& mouse) {
        if (mouse.pressed) {
            add("down " + textOfNumbers({mouse.start[0], mouse.start[1]}));
            before = {mouse.start, mouse.start, true};
        }
        if (mouse.start != before.start) {
            writePlace(mouse);
        } else if (mouse.at != before.at) {
            add("move " + textOfNumbers({mouse.at[0], mouse.at[1]}));
        }
        if (before.down && !mouse.down) add("up");
    }

    std::string& text_;
    int frame_ = 0;
};

}  // namespace

std::optional<std::string> readRecording(std::string_view text, const FrameInput& usual,
                                         Recording& recording) {
    std::optional<std::string> fault;
    std::multimap<int, std::vector<std::string>> events;
    recording = {};
    for (const std::string& entry : splitWords(text, ";")) {
        std::vector<std::string> words = splitWords(entry);
        if (words.empty() || readHeading(words, recording)) continue;
        const std::optional<int> frame = frameOf(Words(words).first(1));
        if (FrameInput trial; frame && applyEvent(Words(words).subspan(1), trial)) {
            events.emplace(*frame, std::move(words));
        } else if (!fault) {
            const std::string quote = entry.substr(entry.find(words[0]), kLongestQuote);
            fault = "`" + printable(quote) +
                    "` is no event; write a frame's number and then `down X Y`, `move X Y`, `up`, "
                    "`press KEY`, `release KEY` or `set NAME VALUE`";
        }
    }

    FrameInput input = usual;
    recording.record.set(0, input);
    for (const auto& [frame, words] : events) {
        applyEvent(Words(words).subspan(1), input);
        recording.record.set(frame, input);
    }
    return fault;
}

std::string textOfRecording(const Recording& recording, const FrameInput& usual) {
    std::string text;
    if (recording.size)
        text = "size " + textOfNumbers({1.0 * (*recording.size)[0], 1.0 * (*recording.size)[1]});
    if (recording.edited > 0)
        text += (text.empty() ? "edited " : "; edited ") + std::to_string(recording.edited);
    RecordWriter(text).write(recording.record, usual);
    return text;
}

}  // namespace deferred
}  // namespace fragscope
