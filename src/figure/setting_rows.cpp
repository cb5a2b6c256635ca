// One row for each setting. docs/embedding.md describes them.

#include <algorithm>
#include <cmath>

#include "figure/draw_commands.h"
#include "figure/frame_commands.h"
#include "figure/listing.h"
#include "figure/settings.h"
#include "figure/site_names.h"
#include "figure/stored_sites.h"
#include "figure/watch_spec.h"
#include "program/limits.h"
#include "program/words.h"

namespace fragscope {
namespace {

using Numbers = std::vector<double>;
using Saved = std::optional<std::string>;

constexpr std::string_view kChannelLetters = "xyzwrgba";

/// None unless there are just so many, all within these bounds.
template <std::size_t kCount, typename Number = double>
std::optional<std::array<Number, kCount>> numbersWithin(const SettingText& setting, double low,
                                                        double high) {
    const Numbers numbers = setting.numbers();
    if (numbers.size() != kCount ||
        std::ranges::any_of(numbers, [&](double each) { return each < low || each > high; })) {
        return {};
    }
    std::array<Number, kCount> array{};
    std::ranges::copy(numbers, array.begin());
    return array;
}

Refusal unless(bool good, const char* refusal) { return good ? Refusal() : refusal; }
Saved flagIf(bool set) { return set ? Saved("") : std::nullopt; }
Saved unlessEmpty(std::string text) { return text.empty() ? Saved() : std::move(text); }

/// Calls `set(name, value)` for each `name=value;` and returns the first refusal.
template <typename Set>
Refusal forEachAssignment(std::string_view text, Set set) {
    Refusal first;
    for (const std::string& entry : splitWords(text, ";")) {
        const std::size_t equals = entry.find('=');
        std::vector<std::string> name = splitWords(entry.substr(0, equals));
        // `Buffer A:iChannel0`
        if (name.size() == 2 && name[1].find(':') != std::string::npos)
            name = {name[0] + " " + name[1]};
        if (name.empty() && equals == std::string::npos) continue;
        Refusal refusal = name.size() == 1 && equals != std::string::npos
                              ? set(name[0], entry.substr(equals + 1))
                              : "write each as name=value, with `;` between them";
        if (!first) first = std::move(refusal);
    }
    return first;
}

void addAssignment(const std::string& name, const std::string& value, std::string& text) {
    text += (text.empty() ? "" : "; ") + name + "=" + value;
}

/// The line that the `line` setting would choose it by, if there is one.
std::optional<int> lineOfSavedChoice(const StateToSave& saved) {
    const std::optional<ChosenSite>& chosen = saved.state.chosen;
    if (!chosen || chosen->scalar) return {};
    const Line line = lineOfChoice(saved.outline, *chosen);
    if (line.file != 0 || saved.outline.siteOfLine(line) != chosen->site) return {};
    return line.number;
}

bool hasVariable(const Outline& outline, std::string_view name) {
    name = name.substr(name.find('.') + 1);
    return findUniform(outline.shader(), name) ||
           std::ranges::any_of(outline.program().variables,
                               [&](const Variable& variable) { return variable.name == name; });
}

// clang-format off
constexpr std::array kSettingRows{
    // These two come first, since the others name that draw's and that pass's lines.
    SettingRow{
        .name = "draw",
        .needsShader = true,
        .read = [](const SettingText& setting, FigureState& state) {
            const bool isCaptured = setting.passes->image().shader().draw.isCaptured();
            return isCaptured ? readDraw(setting.text, state) : Refusal("this is no captured frame");
        },
        .write = [](const StateToSave& saved) {
            return saved.state.draw.number > 0 ? Saved(textOfDraw(saved.state.draw)) : Saved();
        }},
    SettingRow{
        .name = "pass",
        .needsShader = true,
        .read = [](const SettingText& setting, FigureState& state) -> Refusal {
            const GoodPasses& passes = *setting.passes;
            const std::string name(setting.text);
            const std::size_t space = name.rfind(' ');
            const auto* face = std::ranges::find(kFaceNames, name.substr(space + 1));
            const bool hasFace = face != kFaceNames.end();
            const std::optional<int> corner = numberAfter("Vertex ", name);
            const bool hasCorner = corner >= 1 && corner <= 3;
            const GoodPass* pass = passes.find(hasFace || hasCorner ? name.substr(0, space) : name);
            state.corner = hasCorner ? *corner - 1 : 0;
            state.face = hasFace ? static_cast<int>(face - kFaceNames.begin()) : 0;
            leavePass(passes.named(state.pass), pass ? *pass : passes.image(), state);
            if (corner && !hasCorner) return "a triangle's corners are 1, 2 and 3";
            return pass ? Refusal() : "the shader has only " + passes.names();
        },
        .write = [](const StateToSave& saved) {
            const std::string& pass = saved.passes.named(saved.state.pass).name;
            if (pass == kCubePass) return Saved(pass + " " + std::string(kFaceNames.at(saved.state.face)));
            if (pass == kVertexPass && saved.state.corner > 0) return Saved(pass + " " + std::to_string(saved.state.corner + 1));
            return pass == kImagePass ? Saved() : pass;
        }},
    SettingRow{
        .name = "pixel",
        .read = [](const SettingText& setting, FigureState& state) {
            const auto n = numbersWithin<2>(setting, 0, 1);
            state.position = n ? glm::dvec2((*n)[0], (*n)[1]) : FigureState().position;
            return unless(n.has_value(), "it takes two fractions of the picture, from 0 to 1");
        },
        .write = [](const StateToSave& saved) -> Saved {
            return textOfNumbers({saved.state.position.x, saved.state.position.y});
        }},
    SettingRow{
        .name = "size",
        .feedsShader = true,
        .read = [](const SettingText& setting, FigureState& state) {
            const auto n = numbersWithin<2>(setting, 1, kMaxFrameSide);
            state.size = n ? std::optional(glm::ivec2((*n)[0], (*n)[1])) : std::nullopt;
            return unless(n.has_value(), "it takes a width and a height, from 1 to 8192");
        },
        .write = [](const StateToSave& saved) -> Saved {
            return textOfNumbers({1.0 * saved.frame.x, 1.0 * saved.frame.y});
        }},
    // It comes before `frame`, which it clears, and `date`, which is counted from it.
    SettingRow{
        .name = "time",
        .feedsShader = true,
        .read = [](const SettingText& setting, FigureState& state) {
            const Numbers n = setting.numbers();
            state.host.setTime(n.size() == 1 ? n[0] : 0);
            return unless(n.size() == 1, "it takes a number of seconds");
        },
        .write = [](const StateToSave& saved) -> Saved {
            return textOfNumbers({saved.state.host.time});
        }},
    SettingRow{
        .name = "frame",
        .feedsShader = true,
        .read = [](const SettingText& setting, FigureState& state) {
            const auto n = numbersWithin<2>(setting, 0, INT32_MAX - 1e8);
            state.host.frame.reset();
            if (n) state.host.frame = FrameTiming{static_cast<int>((*n)[0]), (*n)[1]};
            const auto alone = numbersWithin<1>(setting, 0, INT32_MAX - 1e8);
            if (alone) state.host.setTime(std::floor((*alone)[0]) / kFramesPerSecond);
            return unless(n || alone, "it takes a frame's number");
        },
        .write = [](const StateToSave& saved) {
            const std::optional<FrameTiming>& frame = saved.state.host.frame;
            return frame ? Saved(textOfNumbers({1.0 * frame->number, frame->seconds})) : Saved();
        }},
    SettingRow{
        .name = "date",
        .feedsShader = true,
        .read = [](const SettingText& setting, FigureState& state) {
            auto n = numbersWithin<4>(setting, -1e30, 1e30);
            if (n) {
                (*n)[3] += state.host.time;
                std::ranges::copy(*n, state.host.date.begin());
            }
            return unless(n.has_value(), "it takes a year, a month, a day and seconds");
        },
        .write = [](const StateToSave& saved) -> Saved {
            const Date& date = saved.state.host.date;
            return textOfNumbers({date[0], date[1], date[2], date[3] - saved.state.host.time});
        }},
    SettingRow{
        .name = "mouse",
        .feedsShader = true,
        .read = [](const SettingText& setting, FigureState& state) {
            const auto given = numbersWithin<4, float>(setting, 0, kMaxFrameSide);
            const std::array<float, 4> n = given.value_or(std::array<float, 4>());
            state.host.mouse = {n[0], n[1]};
            state.host.mouseStart = {n[2], n[3]};
            return unless(given.has_value(), "it takes the pixels where a drag ended and began");
        },
        .write = [](const StateToSave& saved) -> Saved {
            const HostState& host = saved.state.host;
            return textOfNumbers(
                {host.mouse[0], host.mouse[1], host.mouseStart[0], host.mouseStart[1]});
        }},
    SettingRow{
        .name = "input",
        .feedsShader = true,
        .read = [](const SettingText& setting, FigureState& state) {
            state.input = std::make_shared<std::string>(setting.text);
            state.host.keysDown.clear();
            state.host.mouseDown = false;
            return Refusal();  // A Simulation reads it.
        },
        .write = [](const StateToSave& saved) { return unlessEmpty(saved.input); }},
    SettingRow{
        .name = "history",
        .read = [](const SettingText& setting, FigureState& state) {
            const auto n = numbersWithin<1>(setting, 0, 2048);
            state.historyMegabytes = n ? static_cast<int>((*n)[0]) : FigureState().historyMegabytes;
            return unless(n.has_value(), "it takes a number of megabytes, up to 2048");
        }},
    SettingRow{
        .name = "drag",
        .read = [](const SettingText& setting, FigureState& state) {
            state.dragSetsMouse = setting.text == "mouse";
            return unless(state.dragSetsMouse || setting.text == "probe", "it takes `mouse` or `probe`");
        }},
    SettingRow{
        .name = "uniforms",
        .feedsShader = true,
        .needsShader = true,
        .read = [](const SettingText& setting, FigureState& state) {
            state.uniforms.clear();
            return forEachAssignment(setting.text, [&](const auto& name, const auto& value) {
                return overrideUniformFromText(*setting.passes, name, value, state);
            });
        },
        .write = [](const StateToSave& saved) {
            std::string text;
            FigureState trial;
            for (const auto& [name, values] : saved.state.uniforms) {
                // An edit may have left values behind that no longer suit a uniform.
                if (!overrideUniform(saved.passes, name, values, trial))
                    addAssignment(name, textOfNumbers(values), text);
            }
            return unlessEmpty(text);
        }},
    SettingRow{
        .name = "textures",
        .feedsShader = true,
        .needsShader = true,
        .read = [](const SettingText& setting, FigureState& state) {
            state.textures.clear();
            return forEachAssignment(setting.text, [&](const auto& name, const auto& value) {
                TextureChoice choice;
                for (const std::string& word : splitWords(value, " ")) {
                    if (choice.sampling.choose(word)) continue;
                    choice.image += (choice.image.empty() ? "" : " ") + word;
                }
                choice.sampling = usualSampling(choice.image);
                for (const std::string& word : splitWords(value, " ")) choice.sampling.choose(word);
                return overrideTexture(*setting.passes, name, choice, state);
            });
        },
        .write = [](const StateToSave& saved) {
            std::string text;
            for (const auto& [name, choice] : saved.state.textures) {
                if (isReplacement(name)) addAssignment(name, choice.image, text);
                if (!findSampler(saved.passes, name).second) continue;
                addAssignment(name, choice.image + choice.sampling.options(), text);
            }
            return unlessEmpty(text);
        }},
    SettingRow{
        .name = "half",
        .read = [](const SettingText& setting, FigureState& state) {
            state.half = setting.given;
            return Refusal();
        },
        .write = [](const StateToSave& saved) { return flagIf(saved.state.half); }},
    SettingRow{
        .name = "paused",
        .read = [](const SettingText& setting, FigureState& state) {
            state.playing = !setting.given;
            return Refusal();
        },
        .write = [](const StateToSave& saved) { return flagIf(!saved.state.playing); }},
    SettingRow{
        .name = "pinned",
        .read = [](const SettingText& setting, FigureState& state) {
            state.pinned = setting.given;
            state.pinnedFrame.reset();
            return Refusal();
        },
        .write = [](const StateToSave& saved) { return flagIf(saved.state.pinned); }},
    SettingRow{
        .name = "map",
        .read = [](const SettingText& setting, FigureState& state) {
            state.grey = setting.text == "grey" || setting.text == "gray";
            return unless(state.grey || setting.text == "signed", "it takes `grey` or `signed`");
        },
        .write = [](const StateToSave& saved) {
            return saved.state.grey ? Saved("grey") : Saved();
        }},
    SettingRow{
        .name = "range",
        .read = [](const SettingText& setting, FigureState& state) {
            const auto n = numbersWithin<2, float>(setting, -kLargestRangeEnd, kLargestRangeEnd);
            state.lockedRange.reset();
            if (n && (*n)[0] < (*n)[1]) state.lockedRange = ValueRange{(*n)[0], (*n)[1]};
            return unless(state.lockedRange.has_value(), "it takes a low number and a higher one");
        },
        .write = [](const StateToSave& saved) {
            const std::optional<ValueRange>& range = saved.state.lockedRange;
            return range ? Saved(textOfNumbers({range->low, range->high})) : Saved();
        }},
    SettingRow{
        .name = "channel",
        .read = [](const SettingText& setting, FigureState& state) {
            const std::size_t at = kChannelLetters.find(setting.text);
            state.channel.reset();
            if (setting.text.size() == 1 && at != std::string_view::npos) state.channel = at % 4;
            return unless(state.channel.has_value(), "it takes x, y, z or w, or r, g, b or a");
        },
        .write = [](const StateToSave& saved) {
            const std::optional<int> channel = saved.state.channel;
            return channel ? Saved(kChannelLetters.substr(*channel, 1)) : Saved();
        }},
    SettingRow{
        .name = "lens",
        .read = [](const SettingText& setting, FigureState& state) {
            const auto n = numbersWithin<3>(setting, 0, kMaxFrameSide);
            const bool good = n && (*n)[2] >= 1;
            state.lens = good ? Lens{{(*n)[0], (*n)[1]}, (*n)[2]} : Lens();
            return unless(good, "it takes a position and a zoom of 1 or more");
        },
        .write = [](const StateToSave& saved) {
            const Lens& lens = saved.state.lens;
            if (lens == Lens()) return Saved();
            return Saved(textOfNumbers({lens.center.x, lens.center.y, lens.zoom}));
        }},
    SettingRow{
        .name = "line",
        .needsShader = true,
        .read = [](const SettingText& setting, FigureState& state) -> Refusal {
            state.chosen.reset();
            if (setting.text.empty()) return {};
            const std::optional<SiteId> site = siteNamed(*setting.outline, setting.text);
            if (site) state.chosen = choiceByLine(*setting.outline, *site);
            if (site) return {};
            return "`" + std::string(setting.text) +
                   "` is not a line or a variable with a value to show";
        },
        .write = [](const StateToSave& saved) {
            const std::optional<int> line = lineOfSavedChoice(saved);
            return line ? Saved(std::to_string(*line)) : Saved();
        }},
    // It comes after `line`, which it overrides.
    SettingRow{
        .name = "site",
        .needsShader = true,
        .read = [](const SettingText& setting, FigureState& state) {
            return readChosenSite(*setting.outline, setting.text, state.chosen);
        },
        .write = [](const StateToSave& saved) {
            if (!saved.state.chosen || lineOfSavedChoice(saved)) return Saved();
            return Saved(textOfChosenSite(saved.outline, *saved.state.chosen));
        }},
    SettingRow{
        .name = "pins",
        .needsShader = true,
        .read = [](const SettingText& setting, FigureState& state) {
            return readPins(*setting.outline, setting.text, state.pins);
        },
        .write = [](const StateToSave& saved) {
            return unlessEmpty(textOfPins(saved.outline, saved.state.pins));
        }},
    SettingRow{
        .name = "tool",
        .needsShader = true,
        .read = [](const SettingText& setting, FigureState& state) {
            return readTool(*setting.outline, setting.text, state.tool);
        }},
    // It comes after `tool`, which it sets if none is open.
    SettingRow{
        .name = "against",
        .read = [](const SettingText& setting, FigureState& state) {
            const auto n = numbersWithin<2>(setting, 0, 1);
            const ToolKind* compare = toolNamed("compare");
            if (n) {
                state.against = {(*n)[0], (*n)[1]};
                state.comparing = Comparison::Pixels;
                if (!state.tool.tool) state.tool = {compare};
            } else if (state.comparing == Comparison::Pixels) {
                state.comparing = Comparison::None;
                if (state.tool.tool == compare) state.tool = {};
            }
            return unless(n.has_value(), "it takes two fractions of the picture, from 0 to 1");
        },
        .write = [](const StateToSave& saved) {
            if (saved.state.comparing != Comparison::Pixels) return Saved();
            return Saved(textOfNumbers({saved.state.against.x, saved.state.against.y}));
        }},
    SettingRow{
        .name = "watch",
        .read = [](const SettingText& setting, FigureState& state) {
            state.shownWatch.reset();
            return readWatches(setting.text, state.watches);
        },
        .write = [](const StateToSave& saved) {
            return unlessEmpty(textOfWatches(saved.state.watches));
        }},
    SettingRow{
        .name = "lines",
        .needsShader = true,
        .read = [](const SettingText& setting, FigureState& state) {
            state.listing.lines = setting.text;
            return lineRangeProblem(*setting.outline, state.listing.lines);
        }},
    SettingRow{
        .name = "fold",
        .read = [](const SettingText& setting, FigureState& state) {
            state.listing.fold = setting.given;
            return Refusal();
        }},
    SettingRow{
        .name = "comments",
        .read = [](const SettingText& setting, FigureState& state) {
            state.listing.hideComments = setting.text == "hide";
            return unless(setting.text == "hide" || setting.text == "show",
                          "it takes `hide` or `show`");
        }},
    SettingRow{
        .name = "controls",
        .needsShader = true,
        .read = [](const SettingText& setting, FigureState& state) -> Refusal {
            state.controls = setting.text;
            if (setting.text == "all" || setting.text == "none") return {};
            for (const std::string& word : splitWords(setting.text)) {
                if (!setting.passes->ownerOf(word))
                    return "the shader has no uniform `" + word + "`";
            }
            return {};
        }},
    SettingRow{
        .name = "show",
        .needsShader = true,
        .read = [](const SettingText& setting, FigureState& state) -> Refusal {
            state.readouts = setting.text;
            for (const std::string& word : splitWords(setting.text)) {
                if (!hasVariable(*setting.outline, word))
                    return "the shader has no variable `" + word + "`";
            }
            return {};
        }},
};
// clang-format on

}  // namespace

std::span<const SettingRow> settingRows() { return kSettingRows; }

}  // namespace fragscope
