#include "api/code_replies.h"

#include <algorithm>
#include <cmath>

#include "api/mapped.h"
#include "figure/view.h"
#include "inspect/format.h"

namespace fragscope::api {

std::vector<TextRun> textRunsOf(const std::vector<CodeRun>& runs, std::size_t indent) {
    return mapped(runs, [&](const CodeRun& run) {
        const std::size_t skipped = std::min(indent, run.text.size());
        indent -= skipped;
        return TextRun{run.kind, std::string(run.text.substr(skipped))};
    });
}

CodeLine codeLineOf(const ListedLine& line, int indent) {
    return {line.number, textRunsOf(line.runs, indent), line.display, line.choosable, line.values};
}

ValueText valueTextOf(const ShownValue& value) {
    ValueText shown{.text = value.text(), .elsewhere = value.elsewhere, .swatch = swatchOf(value)};
    shown.other = value.other;
    if (value.differs) shown.differs = true;
    if (value.blended) shown.varying = value.name;
    if (value.standIn) shown.standIn = value.standIn->name;
    if (!value.ran) {
        shown.mood = ValueMood::Idle;
    } else if (value.kind == ValueKind::Condition && value.type.base == Base::Bool) {
        shown.mood = value.words[0] ? ValueMood::True : ValueMood::False;
    }
    return shown;
}

std::vector<LineTexts> lineTextsOf(const Occurrences& occurrences,
                                   const std::vector<LineValues>& lines) {
    return mapped(lines, [&](const LineValues& line) {
        LineTexts texts{line.line.number, line.notRun, {}, mapped(line.values, valueTextOf)};
        texts.occurrence = line.label(occurrences);
        return texts;
    });
}

Chart chartOf(const Plot& plot) {
    const ValueRange range = plot.range();
    const double span = static_cast<double>(range.high) - range.low;
    const auto heightOf = [&](double number) -> std::optional<int> {
        if (!std::isfinite(number)) return std::nullopt;
        return span > 0 ? std::lround(kChartHeight * (number - range.low) / span)
                        : kChartHeight / 2;
    };
    Chart chart{formatBrief(range.low), formatBrief(range.high)};
    if (range.low < 0 && range.high > 0) chart.zero = heightOf(0);
    chart.curves = decltype(chart.curves)(plot.components);
    for (int component = 0; component < plot.components; ++component) {
        chart.curves[component] =
            mapped(plot.points, [&](const auto& point) { return heightOf(point[component]); });
    }
    return chart;
}

}  // namespace fragscope::api
