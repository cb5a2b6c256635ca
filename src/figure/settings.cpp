#include "figure/settings.h"

#include <algorithm>
#include <cmath>

namespace fragscope {
namespace {

Refusal readRow(const SettingRow& row, const GoodPasses* passes, const std::string* text,
                FigureState& state) {
    if (row.needsShader && !passes) return {};
    const Outline* outline = passes ? &passes->named(state.pass).good->outline : nullptr;
    const Refusal refusal =
        row.read({text != nullptr, text ? *text : std::string_view(), passes, outline}, state);
    return text ? refusal : std::nullopt;
}

std::vector<SettingProblem> readRows(const GoodPasses* passes, const Settings& settings,
                                     bool restoring, FigureState& state) {
    std::map<std::string, std::string> refusals;
    for (const SettingRow& row : settingRows()) {
        const std::string name(row.name);
        const auto found = settings.find(name);
        const std::string* text = found == settings.end() ? nullptr : &found->second;
        if (restoring ? !row.write : !text) continue;
        if (const Refusal refusal = readRow(row, passes, text, state))
            refusals[name] = name + "=\"" + *text + "\": " + *refusal;
    }
    std::vector<SettingProblem> problems;
    problems.reserve(refusals.size());
    for (const auto& [name, message] : refusals) problems.push_back({name, message});
    return problems;
}

}  // namespace

std::vector<double> SettingText::numbers() const {
    std::vector<double> numbers;
    const bool good = !readNumbers(text, numbers) &&
                      std::ranges::all_of(numbers, [](double each) { return std::isfinite(each); });
    return good ? numbers : std::vector<double>();
}

const SettingRow* settingNamed(std::string_view name) {
    const std::span<const SettingRow> rows = settingRows();
    const auto found = std::ranges::find(rows, name, &SettingRow::name);
    return found == rows.end() ? nullptr : &*found;
}

Refusal applySetting(const GoodPasses* passes, std::string_view name, const std::string* text,
                     FigureState& state) {
    const SettingRow* row = settingNamed(name);
    return row ? readRow(*row, passes, text, state) : std::nullopt;
}

std::vector<SettingProblem> applySettings(const GoodPasses* passes, const Settings& settings,
                                          FigureState& state) {
    return readRows(passes, settings, false, state);
}

std::vector<SettingProblem> restoreSettings(const GoodPasses* passes, const Settings& settings,
                                            FigureState& state) {
    return readRows(passes, settings, true, state);
}

Settings settingsOf(const StateToSave& saved) {
    Settings settings;
    for (const SettingRow& row : settingRows()) {
        if (!row.write) continue;
        if (std::optional<std::string> text = row.write(saved))
            settings[std::string(row.name)] = std::move(*text);
    }
    return settings;
}

}  // namespace fragscope
