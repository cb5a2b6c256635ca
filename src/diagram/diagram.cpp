#include "diagram/diagram.h"

#include <algorithm>

#include "figure/view.h"
#include "program/words.h"

namespace fragscope {
namespace {

ProbedRun probedRunOf(const Figure& figure) {
    return {*figure.occurrences(), figure.probed()->inputs, figure.evaluator()};
}

Palette paletteOf(const Outline& outline, const std::string& colors,
                  std::vector<DiagramProblem>& problems) {
    Palette palette;
    std::vector<std::string> names = splitWords(colors);
    names.resize(std::min(names.size(), 2 * kMaxStatements));
    for (const std::string& name : names) {
        // A name that an edit took away keeps its colour, so that the others keep theirs.
        palette.hueOf(name);
        if (!variableNamed(outline, name))
            problems.push_back({"colors", 0, "colors: the shader has no variable `" + name + "`"});
    }
    return palette;
}

void addProblems(const char* name, const std::vector<Statement>& statements,
                 std::vector<DiagramProblem>& problems) {
    for (const Statement& each : statements) {
        if (each.flaw)
            problems.push_back({name, each.line, name + (" `" + each.text + "`: ") + *each.flaw});
    }
}

std::vector<Mention> mentionsOf(const Figure& figure, const Variable& meant) {
    std::vector<Mention> mentions;
    const SourceFile& file = figure.outline()->shader().files[0];
    const auto add = [&](const Variable& variable, Span span) {
        if (variable.name != meant.name || variable.function != meant.function || span.file != 0)
            return;
        // Brackets widen a span, and what a macro made has the span of the macro's use.
        const std::size_t at = file.text().find_first_not_of("( ", span.begin);
        const std::string_view rest =
            std::string_view(file.text()).substr(std::min(at, file.text().size()));
        if (rest.substr(0, nameLength(rest)) != meant.name) return;
        const int line = file.lineOf(static_cast<std::uint32_t>(at));
        std::string_view before = file.lineText(line);
        before = before.substr(0, rest.data() - before.data());
        before.remove_prefix(std::min<std::size_t>(figure.listing().indent, before.size()));
        mentions.push_back({line, std::string(before)});
    };
    const Program& program = figure.outline()->program();
    for (const Variable& variable : program.variables) add(variable, variable.span);
    for (const Expr& expr : program.exprs) {
        if (expr.kind == ExprKind::Variable) add(*expr.variable, expr.span);
    }
    return mentions;
}

}  // namespace

Diagram::Diagram(const Figure& figure, const DiagramSettings& settings)
    : shader_(figure.shader()),
      palette_(paletteOf(*figure.outline(), settings.colors, colorProblems_)),
      marks_(*figure.outline(), settings.marks, palette_),
      plot_(*figure.outline(), settings.plot, palette_) {}

std::vector<DiagramProblem> Diagram::problems() const {
    std::vector<DiagramProblem> problems;
    addProblems("marks", marks_.statements(), problems);
    addProblems("plot", plot_.statements(), problems);
    problems.insert(problems.end(), colorProblems_.begin(), colorProblems_.end());
    return problems;
}

std::vector<ColoredVariable> Diagram::variables(const Figure& figure) const {
    std::vector<ColoredVariable> list;
    int index = 0;
    for (const std::string& name : palette_.variables()) {
        const int hue = index++ % kHueCount;
        const Variable* variable = variableNamed(*figure.outline(), name);
        if (!variable) continue;
        list.push_back({name, hue});
        if (!figure.broken()) list.back().mentions = mentionsOf(figure, *variable);
    }
    return list;
}

void Diagram::drawMarks(const Figure& figure, Sheet& sheet) {
    if (plot_.followsRow()) {
        const double y = probeMark(figure).point.y;
        sheet.begin({.kind = "row", .description = "The row of pixels that the plot follows"});
        sheet.stroke(ShapeKind::Rule, std::array{glm::dvec2(0, y), glm::dvec2(sheet.size().x, y)});
    }
    if (figure.hasWholeRun()) marks_.draw(probedRunOf(figure), figure.viewport(), sheet);
}

std::vector<DiagramProblem> Diagram::bentSpaces(const Figure& figure) {
    if (!figure.hasWholeRun()) return {};
    Sheet sheet(figure.stage().size);
    std::vector<Statement> spaces = marks_.draw(probedRunOf(figure), figure.viewport(), sheet);
    for (Statement& space : spaces)
        space.refuse(
            "its marks are not drawn from this pixel, where it does not change evenly across the "
            "picture");
    std::vector<DiagramProblem> problems;
    addProblems("marks", spaces, problems);
    return problems;
}

std::optional<Drawing> Diagram::drawPlot(const Figure& figure, glm::dvec2 size, Deadline deadline) {
    if (!figure.hasWholeRun()) return Drawing{size};
    const std::optional<CurveChart> chart = plot_.chart(probedRunOf(figure), deadline);
    return chart ? std::optional(drawChart(*chart, size)) : std::nullopt;
}

}  // namespace fragscope
