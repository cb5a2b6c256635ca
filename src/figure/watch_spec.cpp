#include "figure/watch_spec.h"

#include <algorithm>
#include <charconv>

#include "figure/state.h"
#include "program/words.h"

namespace fragscope {
namespace {

constexpr std::size_t kLongestWatch = 1000;

std::string_view withoutBlanksAround(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

/// Takes `LINE:` off the front, if it is there.
bool takeLine(std::string_view& text, int& line) {
    const char* const end = text.data() + text.size();
    const auto [after, error] = std::from_chars(text.data(), text.data() + text.size(), line);
    if (error != std::errc() || after == end || *after != ':') return false;
    text = {after + 1, end};
    return true;
}

}  // namespace

Refusal refusalOfWatch(const WatchSpec& watch) {
    if (withoutBlanksAround(watch.expression).empty()) return "a watch needs an expression";
    if (watch.expression.size() > kLongestWatch) return "a watch has 1,000 characters at most";
    if (watch.expression.find(';') != std::string::npos)
        return "a watch is one expression, with no `;`";
    if (watch.file.find_first_of(";:") != std::string::npos)
        return "that file's name cannot be stored";
    if (watch.line < 1) return "lines count from 1";
    return {};
}

Refusal readWatch(std::string_view text, WatchSpec& watch) {
    watch = {};
    text = withoutBlanksAround(text);
    if (!takeLine(text, watch.line)) {
        watch.file = text.substr(0, text.find(':'));
        text.remove_prefix(std::min(watch.file.size() + 1, text.size()));
        if (!takeLine(text, watch.line))
            return "write a watch as LINE:EXPRESSION, such as `12:length(p)`";
    }
    watch.expression = withoutBlanksAround(text);
    return refusalOfWatch(watch);
}

Refusal readWatches(std::string_view text, std::vector<WatchSpec>& watches) {
    watches.clear();
    Refusal first;
    for (const std::string& entry : splitWords(text, ";")) {
        if (withoutBlanksAround(entry).empty()) continue;
        if (watches.size() == kMaxWatches) return kTooManyWatches;
        WatchSpec watch;
        Refusal refusal = readWatch(entry, watch);
        if (!refusal) watches.push_back(std::move(watch));
        if (!first) first = std::move(refusal);
    }
    return first;
}

std::string textOfWatches(const std::vector<WatchSpec>& watches) {
    std::string text;
    for (const auto& [file, line, expression] : watches) {
        text.append(text.empty() ? "" : "; ").append(file).append(file.empty() ? "" : ":");
        text.append(std::to_string(line)).append(":").append(expression);
    }
    return text;
}

}  // namespace fragscope
