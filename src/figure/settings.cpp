#include "figure/settings.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "figure/controls.h"
#include "figure/listing.h"
#include "figure/site_names.h"
#include "program/limits.h"
#include "program/words.h"

namespace fragscope {
namespace {

using Problem = std::optional<std::string>;
using Numbers = std::vector<double>;

/// Empty if any piece is not a finite number, `true` or `false`.
Numbers numbersIn(std::string_view text) {
    Numbers numbers;
    for (const std::string& word : splitWords(text)) {
        if (word == "true" || word == "false") {
            numbers.push_back(word == "true" ? 1 : 0);
            continue;
        }
        char* end = nullptr;
        numbers.push_back(std::strtod(word.c_str(), &end));
        if (*end != '\0' || !std::isfinite(numbers.back())) return {};
    }
    return numbers;
}

/// The shortest text that reads back as the same numbers.
std::string textOfNumbers(const Numbers& numbers) {
    std::string text;
    for (const double number : numbers) {
        std::array<char, 32> digits{};
        for (int precision = 15; precision <= 17; ++precision) {
            std::snprintf(digits.data(), digits.size(), "%.*g", precision, number);
            if (std::strtod(digits.data(), nullptr) == number) break;
        }
        text += (text.empty() ? "" : " ") + std::string(digits.data());
    }
    return text;
}

bool allWithin(const Numbers& numbers, std::size_t count, double low, double high) {
    return numbers.size() == count &&
           std::ranges::all_of(numbers, [&](double each) { return each >= low && each <= high; });
}

/// Calls `set(name, value)` for each `name=value;` and returns the first problem.
template <typename Set>
Problem forEachAssignment(std::string_view text, Set set) {
    Problem first;
    for (const std::string& entry : splitWords(text, ";")) {
        const std::size_t equals = entry.find('=');
        const std::vector<std::string> name = splitWords(entry.substr(0, equals));
        if (name.empty() && equals == std::string::npos) continue;
        Problem problem = name.size() == 1 && equals != std::string::npos
                              ? set(name[0], entry.substr(equals + 1))
                              : "write each as name=value, with `;` between them";
        if (!first) first = std::move(problem);
    }
    return first;
}

Problem applyUniforms(const Shader& shader, std::string_view text, FigureState& state) {
    state.uniforms.clear();
    if (text.empty()) return {};
    Inputs trial = defaultInputs(shader);
    return forEachAssignment(text, [&](const std::string& name, const std::string& value) {
        Numbers numbers = numbersIn(value);
        if (numbers.empty()) return Problem("`" + value + "` is not a list of numbers");
        Problem problem = setUniform(shader, name, numbers, trial);
        if (!problem) state.uniforms[name] = std::move(numbers);
        return problem;
    });
}

Problem applyTextures(const Shader& shader, std::string_view text, FigureState& state) {
    state.textures.clear();
    return forEachAssignment(text, [&](const std::string& name, const std::string& value) {
        const Uniform* sampler = findUniform(shader, name);
        if (!sampler || sampler->type.base != Base::Sampler) {
            return Problem("the shader has no sampler `" + name + "`");
        }
        Sampling sampling;
        std::string image;
        for (const std::string& word : splitWords(value, " ")) {
            if (!sampling.choose(word)) image += (image.empty() ? "" : " ") + word;
        }
        state.textures[name] = {image, sampling};
        return Problem();
    });
}

constexpr std::size_t kNumbersPerSite = kSavedSiteNumbers + 1;  // And a scalar or an iteration.

/// The chosen site, which overrides `line`, or else the pins.
Problem applySites(const Outline& outline, bool pins, Numbers numbers, FigureState& state) {
    // A scalar of 0 means the whole value, unless a 1 follows it to mean the first part.
    const bool isPart = !pins && numbers.size() == kNumbersPerSite + 1 && numbers.back() == 1;
    if (isPart) numbers.pop_back();
    if (pins) state.pins.clear();
    const char* const problem = "it names no part of this shader";
    if (numbers.size() % kNumbersPerSite != 0 ||
        !allWithin(numbers, numbers.size(), 0, UINT32_MAX)) {
        return problem;
    }
    for (std::size_t i = 0; i < numbers.size(); i += kNumbersPerSite) {
        const std::optional<SiteId> id = savedSite(outline, &numbers[i]);
        if (!id) return problem;
        const Site& site = outline.site(*id);
        const auto last = static_cast<std::uint32_t>(numbers[i + kNumbersPerSite - 1]);
        if (pins && (isCall(site) || site.kind == SiteKind::Loop)) {
            state.pins.push_back({*id, last});
        } else if (!pins && last < site.type.scalarCount()) {
            state.chosen = ChosenSite{*id, isPart || last > 0 ? std::optional(last) : std::nullopt};
        } else {
            return problem;
        }
    }
    return {};
}

bool hasVariable(const Outline& outline, std::string_view name) {
    name = name.substr(name.find('.') + 1);
    return findUniform(outline.shader(), name) ||
           std::ranges::any_of(outline.program().variables,
                               [&](const Variable& variable) { return variable.name == name; });
}

Problem applyShaderSetting(const Outline& outline, const std::string& name, const std::string& text,
                           FigureState& state) {
    if (name == "uniforms") return applyUniforms(outline.shader(), text, state);
    if (name == "textures") return applyTextures(outline.shader(), text, state);
    if (name == "tool") return readTool(outline, text, state.tool);
    if (name == "site" || name == "pins") {
        return applySites(outline, name == "pins", numbersIn(text), state);
    }
    if (name == "line") {
        state.chosen.reset();
        if (text.empty()) return {};
        const std::optional<SiteId> site = siteNamed(outline, text);
        if (!site) return "`" + text + "` is not a line or a variable with a value to show";
        state.chosen = choiceByLine(outline, *site);
    } else if (name == "lines") {
        state.listing.lines = text;
        return lineRangeProblem(outline, text);
    } else if (name == "controls") {
        state.controls = text;
        if (text == "all" || text == "none") return {};
        for (const std::string& word : splitWords(text)) {
            if (!findUniform(outline.shader(), word)) {
                return "the shader has no uniform `" + word + "`";
            }
        }
    } else if (name == "show") {
        state.readouts = text;
        for (const std::string& word : splitWords(text)) {
            if (!hasVariable(outline, word)) return "the shader has no variable `" + word + "`";
        }
    }
    return {};
}

Problem applyNumbers(const std::string& name, const std::string* text, FigureState& state) {
    const Numbers n = text ? numbersIn(*text) : Numbers();
    const auto unless = [&](bool good, const char* problem) {
        return good || !text ? Problem() : Problem(problem);
    };
    const auto single = [&](std::size_t index) { return static_cast<float>(n[index]); };
    if (name == "pixel") {
        const bool good = allWithin(n, 2, 0, 1);
        state.position = good ? glm::dvec2(n[0], n[1]) : FigureState().position;
        return unless(good, "it takes two fractions of the picture, from 0 to 1");
    }
    if (name == "time") {
        state.host.setTime(n.size() == 1 ? n[0] : 0);
        return unless(n.size() == 1, "it takes a number of seconds");
    }
    if (name == "size") {
        const bool good = allWithin(n, 2, 1, kMaxFrameSide);
        state.size = good ? std::optional(glm::ivec2(n[0], n[1])) : std::nullopt;
        return unless(good, "it takes a width and a height, from 1 to 8192");
    }
    if (name == "range") {
        const bool good = allWithin(n, 2, -1e38, 1e38) && single(0) < single(1);
        state.lockedRange = good ? std::optional(ValueRange{single(0), single(1)}) : std::nullopt;
        return unless(good, "it takes a low number and a higher one");
    }
    if (name == "lens") {
        const bool good = allWithin(n, 3, 0, kMaxFrameSide) && n[2] >= 1;
        state.lens = good ? Lens{{n[0], n[1]}, n[2]} : Lens();
        return unless(good, "it takes a position and a zoom of 1 or more");
    }
    if (name == "mouse") {
        const bool good = allWithin(n, 4, 0, kMaxFrameSide);
        state.host.mouse = good ? std::array{single(0), single(1)} : HostState().mouse;
        state.host.mouseStart = good ? std::array{single(2), single(3)} : HostState().mouseStart;
        return unless(good, "it takes the pixels where a drag ended and began");
    }
    if (name == "frame") {
        const bool good = allWithin(n, 2, 0, INT32_MAX - 1e8);
        state.host.frame =
            good ? std::optional(FrameTiming{static_cast<int>(n[0]), n[1]}) : std::nullopt;
        return unless(good, "it takes a frame's number and its length in seconds");
    }
    if (name == "date") {
        // Its seconds are counted to time zero, so `time` must have been applied.
        const bool good = allWithin(n, 4, -1e30, 1e30);
        if (good) {
            state.host.date = {single(0), single(1), single(2),
                               static_cast<float>(n[3] + state.host.time)};
        }
        return unless(good, "it takes a year, a month, a day and seconds");
    }
    return {};
}

}  // namespace

std::optional<std::string> applySetting(const Outline* outline, const std::string& name,
                                        const std::string* text, FigureState& state) {
    if (name == "paused") {
        state.playing = !text;
    } else if (name == "pinned") {
        state.pinned = text;
        state.pinnedFrame.reset();
    } else if (name == "fold") {
        state.listing.fold = text;
    } else if (name == "comments") {
        state.listing.hideComments = text && *text == "hide";
        if (text && *text != "hide" && *text != "show") return "it takes `hide` or `show`";
    } else if (name == "map") {
        state.grey = text && (*text == "grey" || *text == "gray");
        if (text && !state.grey && *text != "signed") return "it takes `grey` or `signed`";
    } else if (Problem problem = applyNumbers(name, text, state)) {
        return problem;
    } else if (outline) {
        return applyShaderSetting(*outline, name, text ? *text : "", state);
    }
    return {};
}

Settings settingsOf(const Outline& outline, const FigureState& state, glm::ivec2 frame) {
    Settings settings;
    const auto put = [&](const char* name, const Numbers& numbers) {
        settings[name] = textOfNumbers(numbers);
    };
    const HostState& host = state.host;
    put("pixel", {state.position.x, state.position.y});
    put("size", {1.0 * frame.x, 1.0 * frame.y});
    put("time", {host.time});
    if (host.frame) put("frame", {1.0 * host.frame->number, host.frame->seconds});
    put("date", {host.date[0], host.date[1], host.date[2], host.date[3] - host.time});
    put("mouse", {host.mouse[0], host.mouse[1], host.mouseStart[0], host.mouseStart[1]});
    if (!state.playing) put("paused", {});
    if (state.pinned) put("pinned", {});
    if (state.grey) settings["map"] = "grey";
    if (state.lockedRange) put("range", {state.lockedRange->low, state.lockedRange->high});
    if (state.lens != Lens())
        put("lens", {state.lens.center.x, state.lens.center.y, state.lens.zoom});

    if (state.chosen) {
        const Line line = lineOfChoice(outline, *state.chosen);
        Numbers site;
        if (line.file == 0 && outline.siteOfLine(line) == state.chosen->site &&
            !state.chosen->scalar) {
            put("line", {1.0 * line.number});
        } else {
            appendSite(outline, state.chosen->site, site);
            site.push_back(state.chosen->scalar.value_or(0));
            if (state.chosen->scalar == 0U) site.push_back(1);
            put("site", site);
        }
    }
    Numbers pins;
    for (const Pin& pin : state.pins) {
        appendSite(outline, pin.site, pins);
        pins.push_back(pin.iteration);
    }
    if (!pins.empty()) put("pins", pins);

    const auto assign = [&](const char* setting, const std::string& name,
                            const std::string& value) {
        std::string& text = settings[setting];
        text += (text.empty() ? "" : "; ") + name + "=" + value;
    };
    // An edit may have left values behind that no longer suit a uniform.
    Inputs trial = defaultInputs(outline.shader());
    for (const auto& [name, values] : state.uniforms) {
        if (!setUniform(outline.shader(), name, values, trial)) {
            assign("uniforms", name, textOfNumbers(values));
        }
    }
    for (const auto& [name, choice] : state.textures) {
        if (!findUniform(outline.shader(), name)) continue;
        const auto [filter, wrap, vflip] = choice.sampling;
        std::string text = choice.image;
        text.append(" ").append(kFilterNames[static_cast<int>(filter)]);
        text.append(" ").append(kWrapNames[static_cast<int>(wrap)]);
        if (vflip) text.append(" ").append(kFlipNames[*vflip]);
        assign("textures", name, text);
    }
    return settings;
}

}  // namespace fragscope
