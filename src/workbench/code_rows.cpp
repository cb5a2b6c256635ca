#include "workbench/code_rows.h"

#include <algorithm>

#include "figure/tool_view.h"
#include "figure/view.h"
#include "inspect/format.h"

namespace fragscope {
namespace {

ImU32 inkOfValue(const ShownValue& value) {
    if (!value.ran) return ink::kFaint;
    const bool condition = value.kind == ValueKind::Condition && value.type.base == Base::Bool;
    const ImU32 color = !condition ? ink::kValue : value.words[0] != 0 ? ink::kGood : ink::kMuted;
    return value.elsewhere || value.partial ? faded(color, 0.6F) : color;
}

void addCosts(const std::vector<LineCost>& costs, std::uint32_t file, std::vector<CodeRow>& rows) {
    if (costs.empty()) return;
    const double most = std::ranges::max(costs, {}, &LineCost::operations).operations;
    for (CodeRow& row : rows) row.values.clear();
    for (const LineCost& cost : costs) {
        if (cost.line.file != file) continue;
        CodeRow& row = rows[cost.line.number - 1];
        row.values = {{"  " + countOf(static_cast<std::uint64_t>(cost.operations), "operation"),
                       {},
                       ink::kText}};
        row.costShare = cost.operations / most;
    }
}

}  // namespace

std::vector<CodeRow> codeRows(const Session& session, std::uint32_t file) {
    const Figure& figure = session.figure;
    std::vector<CodeRow> rows(figure.checked().files[file].lineCount());
    if (figure.broken() || !figure.occurrences()) return rows;
    for (const LineValues& line : valuesBeside(figure, *figure.listed(), file)) {
        CodeRow& row = rows[line.line.number - 1];
        row.dim = line.notRun;
        for (const ShownValue& value : line.values) {
            std::string text = value.text();
            if (!value.ran && !row.values.empty() && row.values.back().text == text) continue;
            row.values.push_back(
                {std::move(text), swatchOf(value), inkOfValue(value), value.event});
            if (value.standIn) row.values.push_back({" stand-in", {}, ink::kMuted});
            if (value.other)
                row.values.push_back(
                    {" |" + *value.other, {}, value.differs ? ink::kAccent : ink::kFaint});
        }
    }
    const LineMarks marks = lineMarks(session.figure);
    if (marks.lit) {
        for (CodeRow& row : rows) row.dim = true;
        for (const Line line : *marks.lit) {
            if (line.file == file) rows[line.number - 1].dim = false;
        }
    }
    for (const LineNote& note : marks.notes) {
        if (note.line.file != file) continue;
        CodeRow& row = rows[note.line.number - 1];
        row.note += (row.note.empty() ? "" : "\n") + note.text;
        if (row.noteColor == 0)
            row.noteColor = note.kind == MarkKind::Mild ? ink::kMuted : ink::kWarning;
    }
    addCosts(marks.costs, file, rows);
    return rows;
}

}  // namespace fragscope
