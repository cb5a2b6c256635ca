#include "diagram/authors_plot.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>

namespace fragscope {
namespace {

constexpr std::size_t kMaxCurves = 8;
constexpr std::size_t kSweepSteps = 240;

void checkForm(Statement& statement, bool isFirst) {
    const std::string& word = statement.word;
    const bool hasRange = statement.clause("from") && statement.clause("to");
    const bool hasOne = statement.formulas.size() == 1;
    if (isFirst && word == "over") {
        statement.allowOnly("from to at");
        if (!hasOne || !hasRange ||
            nameLength(statement.formulas[0]) != statement.formulas[0].size())
            statement.refuse("write it as `over x from 0 to 1 at value`");
    } else if (isFirst && word == "across") {
        statement.allowOnly(hasRange ? "from to" : "");
        if (!hasOne) statement.refuse("write it as `across p.x`");
    } else if (isFirst) {
        statement.flaw = "a plot starts with `over` or `across`";
    } else if (word == "curve") {
        statement.allowOnly("as if dashed");
        if (!hasOne) statement.refuse("`curve` takes one formula");
    } else if (word == "up") {
        statement.allowOnly("from to");
        if (!statement.formulas.empty() || !hasRange)
            statement.refuse("write it as `up from 0 to 1`");
    } else {
        statement.flaw = "it must start with `curve` or `up`";
    }
}

std::optional<double> numberAt(const Formulas::Results& results, std::optional<FormulaId> id) {
    return id && !results[*id].empty() ? std::optional(results[*id][0].x) : std::nullopt;
}

/// For a curve that stands for no variable. A channel has its own colour, and the first other one
/// is plain. The rest take colours from the palette's far end, which variables reach last.
std::optional<int> spareHue(std::string_view formula, int& plainCurves) {
    constexpr std::array<std::string_view, 3> kChannels{".r", ".g", ".b"};
    for (std::size_t i = 0; i < kChannels.size(); ++i) {
        if (formula.ends_with(kChannels.at(i))) return kComponentHues.at(i);
    }
    return plainCurves++ == 0 ? std::nullopt : std::optional(kHueCount + 1 - plainCurves);
}

}  // namespace

AuthorsPlot::AuthorsPlot(const Outline& outline, std::string_view text, Palette& palette)
    : statements_(readStatements(text)) {
    if (statements_.empty()) return;
    Statement& first = statements_[0];
    checkForm(first, true);
    if (first.flaw) {
        statements_.resize(1);
        return;
    }
    // The last number of the sweep is the probed one.
    if (sweeps()) sweptFormulas_ = Formulas(first.formulas[0], kSweepSteps + 2);
    std::size_t curves = 0;
    for (Statement& statement : statements_) {
        if (&statement != &first) checkForm(statement, false);
        if (statement.word == "curve" && ++curves > kMaxCurves)
            statement.refuse("a plot may have 8 curves at most");
        read(outline, statement);
    }
    if (curves == 0) first.refuse("a plot needs a `curve`");

    formulas_.compile(outline);
    sweptFormulas_.compile(outline);
    for (std::size_t i = 0; i < statements_.size(); ++i) {
        Entry& entry = entries_[i];
        for (const std::optional<FormulaId>& id : {entry.from, entry.to, entry.at}) {
            if (id) expectNumbers(statements_[i], formulas_, *id, 1);
        }
        if (entry.swept) expectNumbers(statements_[i], sweptFormulas_, *entry.swept, 1);
        if (entry.styling.named())
            expectNumbers(statements_[i], formulas_, *entry.styling.named(), 1);
        entry.styling.check(statements_[i], formulas_, palette);
    }
}

void AuthorsPlot::read(const Outline& outline, Statement& statement) {
    const auto formulaAfter = [&](const char* keyword) {
        const std::string* text = statement.clause(keyword);
        return text ? std::optional(formulas_.add(*text)) : std::nullopt;
    };
    const std::string formula = statement.formulas.empty() ? "" : statement.formulas[0];
    const std::string* at = statement.clause("at");
    std::string subject = at ? *at : formula;
    if (sweeps() && !at && formula == statements_[0].formulas[0]) subject.clear();
    Entry entry{{statement, subject, outline, formulas_},
                formulaAfter("from"),
                formulaAfter("to"),
                formulaAfter("at")};
    if (statement.flaw || statement.word == "up" || statement.word == "over") {
        // It has no values of its own.
    } else if (sweeps()) {
        entry.swept = sweptFormulas_.add(formula);
    } else if (const std::optional<Component> component = componentNamed(outline, formula)) {
        entry.row.emplace(*component);
    } else {
        statement.refuse("the shader has no number `" + formula +
                         "`; `across` takes variables and their components");
    }
    entries_.push_back(std::move(entry));
}

bool AuthorsPlot::isEmpty() const {
    return statements_.empty() || statements_[0].flaw ||
           std::ranges::none_of(statements_, [](const Statement& statement) {
               return statement.word == "curve" && !statement.flaw;
           });
}

void AuthorsPlot::fillFromRow(const ProbedRun& run, const RowValues& row, Curve& curve) const {
    const RowValues& across = *entries_[0].row;
    for (int x = 0; x < run.inputs.width; ++x) curve.points.emplace_back(across.at(x), row.at(x));
    const glm::dvec2 probed = curve.points[run.trace().pixel.x];
    if (!std::isnan(probed.x + probed.y)) curve.dot = probed;
}

std::optional<CurveChart> AuthorsPlot::chart(const ProbedRun& run, Deadline deadline) {
    CurveChart chart;
    if (isEmpty()) return chart;
    for (Entry& entry : entries_) {
        if (entry.row && !entry.row->advance(run, deadline)) return {};
    }
    if (run.trace().covered || !run.inputs.frame().holds(lastCovered_))
        lastCovered_ = run.trace().pixel;
    const Formulas::Results results = formulas_.evaluate(run, lastCovered_);
    const auto rangeOf = [&](const Entry& entry) {
        const auto [from, to] =
            std::pair(numberAt(results, entry.from), numberAt(results, entry.to));
        return from && to ? std::optional(glm::dvec2(*from, *to)) : std::nullopt;
    };

    const Entry& first = entries_[0];
    const std::string* atText = statements_[0].clause("at");
    const std::optional<double> at = numberAt(results, first.at);
    chart.across = first.styling.markOf("axis");
    chart.acrossName = first.styling.text(formulas_, results)
                           .value_or(atText ? *atText : statements_[0].formulas[0]);
    chart.acrossRange = rangeOf(first);
    std::vector<double> sweep;
    for (std::size_t i = 0; sweeps() && chart.acrossRange && i <= kSweepSteps; ++i) {
        sweep.push_back(glm::mix(chart.acrossRange->x, chart.acrossRange->y,
                                 static_cast<double>(i) / kSweepSteps));
    }
    if (!sweep.empty()) sweep.push_back(at.value_or(0));
    const Formulas::Results swept = sweptFormulas_.evaluate(run, lastCovered_, sweep);

    int plainCurves = 0;
    for (std::size_t i = 1; i < entries_.size(); ++i) {
        const Entry& entry = entries_[i];
        const Statement& statement = statements_[i];
        if (statement.flaw || !entry.styling.shows(results)) continue;
        if (statement.word == "up") {
            chart.upRange = rangeOf(entry);
            continue;
        }
        const std::string name = entry.styling.name();
        Curve curve{entry.styling.markOf("curve"),
                    entry.styling.text(formulas_, results)
                        .value_or(name.empty() ? statement.formulas[0] : name),
                    entry.styling.line()};
        if (!curve.mark.hue && curve.line == ShapeKind::Line)
            curve.mark.hue = spareHue(statement.formulas[0], plainCurves);
        if (entry.row) fillFromRow(run, *entry.row, curve);
        if (entry.swept && !sweep.empty() && !swept[*entry.swept].empty()) {
            const std::vector<glm::dvec4>& values = swept[*entry.swept];
            for (std::size_t step = 0; step <= kSweepSteps; ++step)
                curve.points.emplace_back(sweep[step], values[step].x);
            // Under a variable's name goes that variable's value, even if an edit has parted the
            // two.
            const std::optional<double> height =
                entry.styling.named() ? numberAt(results, entry.styling.named()) : values.back().x;
            if (at && height) curve.dot = {*at, *height};
        }
        chart.curves.push_back(std::move(curve));
    }
    return chart;
}

}  // namespace fragscope
