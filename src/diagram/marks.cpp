#include "diagram/marks.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

#include "program/words.h"

namespace fragscope {

using MarkValues = std::span<const glm::dvec3>;

/// One row for each word that a mark can start with.
struct MarkForm {
    std::string_view word;
    /// How it is written. Each name between its commas is a formula; `radius` is a number, and `…`
    /// allows more.
    std::string_view usage;
    /// For a screen reader, the word before each value. The last serves for any more.
    std::string_view spoken;
    void (*draw)(const Pen& pen, MarkValues values) = nullptr;
    bool standsForLast = false;  // Without `as`, it takes the colour of its last formula.
    bool showsName = false;
    /// The number in its label, and what follows that number.
    double (*measure)(MarkValues values) = nullptr;
    std::string_view unit{};
    bool isFlat = false;

    [[nodiscard]] bool allowsMore() const { return usage.ends_with("…"); }
    [[nodiscard]] std::size_t leastFormulas() const {
        return usage.empty() ? 0 : std::ranges::count(usage, ',') + 1;
    }
};

namespace {

// Being in this namespace keeps the table's functions, and all that they call, out of a page's
// first download: see web/shrink/parts.ts.
namespace deferred {
// clang-format off
constexpr std::array kMarkForms{
    MarkForm{.word = "point", .usage = "a", .spoken = "at",
             .draw = [](const Pen& pen, MarkValues v) { pen.point(v[0]); },
             .standsForLast = true, .showsName = true},
    MarkForm{.word = "segment", .usage = "a, b …", .spoken = "from to",
             .draw = [](const Pen& pen, MarkValues v) { pen.segments(v); }, .showsName = true},
    MarkForm{.word = "line", .usage = "a, b", .spoken = "through and",
             .draw = [](const Pen& pen, MarkValues v) { pen.endlessLine(v[0], v[1]); },
             .showsName = true},
    MarkForm{.word = "arrow", .usage = "tail, vector", .spoken = "from by",
             .draw = [](const Pen& pen, MarkValues v) { pen.arrow(v[0], v[0] + v[1]); },
             .standsForLast = true, .showsName = true},
    MarkForm{.word = "length", .usage = "a, b", .spoken = "from to",
             .draw = [](const Pen& pen, MarkValues v) { pen.span(v[0], v[1]); },
             .measure = [](MarkValues v) { return glm::distance(v[0], v[1]); }},
    MarkForm{.word = "circle", .usage = "centre, radius", .spoken = "around radius",
             .draw = [](const Pen& pen, MarkValues v) { pen.circle(v[0], v[1].x); },
             .standsForLast = true, .showsName = true},
    MarkForm{.word = "angle", .usage = "a, corner, b", .spoken = "from at to",
             .draw = [](const Pen& pen, MarkValues v) { pen.angle(v[0], v[1], v[2]); },
             .measure = [](MarkValues v) { return degreesAt(v[0], v[1], v[2]); }, .unit = "°"},
    MarkForm{.word = "box", .usage = "a, b", .spoken = "from to",
             .draw = [](const Pen& pen, MarkValues v) { pen.box(v[0], v[1]); },
             .showsName = true, .isFlat = true},
    MarkForm{.word = "axes", .usage = "", .spoken = "",
             .draw = [](const Pen& pen, MarkValues) { pen.axes(); }},
    MarkForm{.word = "label", .usage = "a \"text\"", .spoken = "at",
             .draw = [](const Pen& pen, MarkValues v) { pen.words(v[0]); }, .showsName = true},
};
// clang-format on
}  // namespace deferred
using deferred::kMarkForms;

constexpr std::string_view kScreen = "gl_FragCoord";

std::string markWords() {
    std::string words = "in";
    for (const MarkForm& kind : kMarkForms) words.append(", ").append(kind.word);
    return words;
}

void checkSpace(const Outline& outline, Statement& statement) {
    statement.allowOnly("");
    if (statement.formulas.empty() || statement.formulas.size() > 2 || statement.label) {
        statement.refuse("write `in position`, or for 3D `in eye, heading`");
    } else if (!variableNamed(outline, statement.formulas.back())) {
        statement.refuse("the shader has no variable `" + statement.formulas.back() + "`");
    }
}

/// A position that is used and then changed has had two spaces, and marks are in the last. A
/// vector that the shader had finished with by then was in the other.
void checkSameSpace(const Outline& outline, const std::string& position, Statement& statement) {
    const Variable* moving = variableNamed(outline, position);
    const Program& program = outline.program();
    Span change;
    for (const Site& site : program.sites) {
        if (moving && site.variable == moving && site.span.begin > change.begin) change = site.span;
    }
    for (const std::string& formula : statement.formulas) {
        const Variable* variable = variableNamed(outline, formula);
        if (!moving || !variable || variable == moving || !variable->type.isVector() ||
            !variable->function || variable->function != moving->function) {
            continue;
        }
        std::uint32_t lastUse = variable->span.begin;
        bool isMoved = false;
        for (const Expr& expr : program.exprs) {
            if (expr.variable == variable) lastUse = std::max(lastUse, expr.span.begin);
            isMoved |= expr.variable == moving && expr.span.end <= change.begin;
        }
        if (!isMoved || lastUse >= change.begin || lastUse == variable->span.begin) continue;
        statement.refuse(
            "`" + position + "` changes on " + outline.describe(outline.lineOf(change)) +
            ", after the last use of `" + formula +
            "`, so they are not in one space; keep the earlier position in a variable of its own");
    }
}

}  // namespace

Marks::Marks(const Outline& outline, std::string_view text, Palette& palette)
    : statements_(readStatements(text)) {
    for (Statement& statement : statements_) read(outline, statement);
    formulas_.compile(outline);
    int dimensions = 0;
    std::string position;
    for (std::size_t i = 0; i < statements_.size(); ++i) {
        Statement& statement = statements_[i];
        if (statement.word == "in") dimensions = statement.formulas.size() == 2 ? 3 : 2;
        if (statement.word == "in") position = statement.flaw ? "" : statement.formulas.back();
        if (dimensions == 2) checkSameSpace(outline, position, statement);
        if (dimensions == 0) statement.refuse("first name the pixel's position, as in `in p`");
        check(statement, entries_[i], dimensions);
        entries_[i].styling.check(statement, formulas_, palette);
    }
}

void Marks::read(const Outline& outline, Statement& statement) {
    const auto* const found = std::ranges::find(kMarkForms, statement.word, &MarkForm::word);
    const MarkForm* kind = found == kMarkForms.end() ? nullptr : found;
    const std::size_t count = statement.formulas.size();
    if (statement.word == "in") {
        checkSpace(outline, statement);
    } else if (!kind) {
        statement.flaw = "it must start with one of " + markWords();
    } else if (count < kind->leastFormulas() ||
               (count > kind->leastFormulas() && !kind->allowsMore())) {
        statement.refuse("write it as `" + statement.word + " " + std::string(kind->usage) + "`");
    }
    statement.allowOnly("as if dashed");
    const bool hasSubject = kind && kind->standsForLast && count > 0;
    Entry entry{
        kind, {}, {statement, hasSubject ? statement.formulas.back() : "", outline, formulas_}};
    if (!statement.flaw) {
        for (const std::string& formula : statement.formulas)
            entry.formulas.push_back(formulas_.add(formula));
    }
    entries_.push_back(std::move(entry));
}

void Marks::check(Statement& statement, const Entry& entry, int dimensions) const {
    if (entry.kind && entry.kind->isFlat && dimensions == 3) statement.refuse("it is only for 2D");
    for (std::size_t i = 0; i < entry.formulas.size(); ++i) {
        const FormulaId id = entry.formulas[i];
        const bool isRadius = i == 1 && entry.kind && entry.kind->usage.ends_with("radius");
        if (!entry.kind && dimensions == 2 && formulas_.textOf(id) == kScreen) continue;
        expectNumbers(statement, formulas_, id, isRadius ? 1 : dimensions);
        if (!entry.kind && formulas_.typeOf(id).base != Base::Float)
            statement.refuse("`" + formulas_.textOf(id) + "` must hold floats");
    }
}

std::optional<Space> Marks::spaceOf(const ProbedRun& run, const Viewport& viewport,
                                    const Entry& entry, const Formulas::Results& results) const {
    const std::string& name = formulas_.textOf(entry.formulas.back());
    if (name == kScreen) return screenSpace(run, viewport);
    const std::optional<ShownValue> value = namedValue(run.occurrences, run.inputs, name);
    const std::vector<glm::dvec4>& first = results[entry.formulas[0]];
    const EventId event = value && !first.empty() ? eventOfValue(run, *value) : kNoEvent;
    if (event == kNoEvent) return {};
    return entry.formulas.size() == 2 ? cameraSpace(run, viewport, first[0], event)
                                      : flatSpace(run, viewport, event);
}

void Marks::drawOne(const Entry& entry, const Formulas::Results& results, const Space& space,
                    Sheet& sheet) const {
    const MarkForm& kind = *entry.kind;
    const Styling& styling = entry.styling;
    std::vector<glm::dvec3> values;
    std::string places;
    const std::vector<std::string> words = splitWords(kind.spoken);
    for (const FormulaId id : entry.formulas) {
        if (results[id].empty() || !std::isfinite(glm::length(results[id][0]))) return;
        places += " " + words[std::min(values.size(), words.size() - 1)] + " " +
                  labelValue(formulas_.typeOf(id), results[id][0]);
        values.emplace_back(results[id][0]);
    }

    std::string label = kind.showsName ? styling.name() : "";
    if (const std::optional<FormulaId> named = styling.named(); named && kind.measure) {
        if (results[*named].empty()) return;
        label = styling.name() + " = " + labelValue(formulas_.typeOf(*named), results[*named][0]);
    } else if (kind.measure) {
        const double number = kind.measure(values);
        const bool isRightAngle = !kind.unit.empty() && std::abs(number - 90) < 0.05;
        label = isRightAngle ? "" : labelNumber(number).append(kind.unit);
    }
    const std::string spoken = label;
    label = styling.text(formulas_, results).value_or(label);

    DrawnMark& mark = sheet.begin(styling.markOf(std::string(kind.word)));
    const std::string& title = label.empty() ? spoken : label;
    mark.description = capitalised(mark.kind) + (title.empty() ? "" : " " + title) + places;
    kind.draw({sheet, space, styling.line(), label}, values);
}

std::vector<Statement> Marks::draw(const ProbedRun& run, const Viewport& viewport, Sheet& sheet) {
    const Formulas::Results results = formulas_.evaluate(run, run.trace().pixel);
    std::vector<Statement> bent;
    // A space costs several runs, so it is measured only once a mark needs it.
    std::optional<std::size_t> unmeasured;
    std::optional<Space> space;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        if (statements_[i].word == "in") {
            space.reset();
            unmeasured = statements_[i].flaw ? std::nullopt : std::optional(i);
            continue;
        }
        if (statements_[i].flaw || !entries_[i].styling.shows(results)) continue;
        if (const std::optional<std::size_t> in = std::exchange(unmeasured, std::nullopt)) {
            space = spaceOf(run, viewport, entries_[*in], results);
            if (!space && !results[entries_[*in].formulas.back()].empty())
                bent.push_back(statements_[*in]);
        }
        if (space) drawOne(entries_[i], results, *space, sheet);
    }
    return bent;
}

}  // namespace fragscope
