// Commands that look into loops, calls, sub-expressions and the parts of values. Each ends with a
// path: the sites of the calls that the reader has opened, outermost first.

#include <algorithm>

#include "inspect/format.h"
#include "wasm/marks_reply.h"

namespace fragscope {
namespace {

constexpr std::size_t kMostExpressionsListed = 60;

/// The code that a path leads to: the shader's own file, or one call of a function.
struct CodeScope {
    const Outline& outline;
    std::vector<Pin> pins;
    std::optional<OpenCall> call;

    [[nodiscard]] std::uint32_t file() const { return call ? call->firstLine.file : 0; }
    [[nodiscard]] const SourceFile& source() const { return outline.shader().files[file()]; }
    [[nodiscard]] int firstLine() const { return call ? call->firstLine.number : 1; }
    [[nodiscard]] int lastLine() const { return call ? call->lastLine : source().lineCount(); }
    [[nodiscard]] bool holds(Line line) const {
        return line.file == file() && line.number >= firstLine() && line.number <= lastLine();
    }
    /// The blanks that its lines are shown without.
    [[nodiscard]] int indent(const Figure& figure) const {
        return file() == 0 ? figure.listing().indent : 0;
    }
};

/// None while the text is broken or has no values yet.
std::optional<CodeScope> scopeAt(const Figure& figure, const Call& call, std::size_t firstNumber) {
    if (figure.broken() || !figure.occurrences()) return std::nullopt;
    CodeScope scope{*figure.outline(), figure.state().pins};
    for (std::size_t i = firstNumber; i < call.numbers.size(); ++i) {
        scope.call = openCall(scope.outline, static_cast<SiteId>(call.numbers[i]), scope.pins);
        scope.pins = scope.call->pins;
    }
    return scope;
}

/// The figure's own where they serve, since making them takes a pass over the trace.
const Occurrences& occurrencesIn(const CodeScope& scope, const Figure& figure,
                                 std::optional<Occurrences>& made) {
    return scope.call ? made.emplace(scope.outline, figure.occurrences()->trace(), scope.pins)
                      : *figure.occurrences();
}

void listCall(Session& session, Call& call, Reply& reply) {
    const std::optional<CodeScope> scope = scopeAt(session.figure, call, 0);
    if (!scope) return;
    const Outline& outline = scope->outline;
    reply.object()
        .field("file", scope->file())
        .field("fileName", scope->source().name())
        .key("lines")
        .array();
    if (scope->call) {
        auto runs = highlight(scope->source(), &outline.shader());
        for (int number = scope->firstLine(); number <= scope->lastLine(); ++number) {
            const ListedLine line =
                listLine(&outline, {scope->file(), number}, std::move(runs[number - 1]));
            writeListedLine(line, scope->indent(session.figure), reply);
        }
    }
    reply.end().key("callLines").array();
    for (const Site& site : outline.program().sites) {
        if (isCall(site) && scope->holds(outline.lineOf(site.span)))
            reply.value(outline.lineOf(site.span).number);
    }
    reply.end().end();
}

/// Takes the count of the open loops, and their sites.
void runInScope(Session& session, Call& call, Reply& reply) {
    const auto loopsEnd = call.numbers.begin() + 1 + call.integer(0);
    const std::optional<CodeScope> scope = scopeAt(session.figure, call, 1 + call.integer(0));
    if (!scope) return;
    std::optional<Occurrences> made;
    const Occurrences& occurrences = occurrencesIn(*scope, session.figure, made);
    reply.object().key("lines").array();
    if (scope->call) {
        for (const LineValues& line :
             lineValues(occurrences, session.figure.probed()->inputs, scope->file(),
                        scope->firstLine(), scope->lastLine())) {
            writeLineValues(occurrences, line, reply);
        }
    }
    reply.end().key("loops").array();
    for (const LoopRun& run : loopRuns(occurrences, scope->file())) {
        if (!scope->holds(run.line)) continue;
        reply.object().field("site", run.site).field("line", run.line.number);
        reply.field("count", run.count).field("partial", run.partial);
        if (run.iteration) reply.field("iteration", *run.iteration);
        reply.key("series").array();
        if (std::find(call.numbers.begin() + 1, loopsEnd, run.site) != loopsEnd) {
            for (const Series& series : seriesOf(occurrences, run.site)) {
                reply.object().field("line", scope->outline.lineOf(series.site).number);
                reply.field("name", scope->outline.nameOf(series.site));
                writePlot(series.plot, reply);
                reply.end();
            }
        }
        reply.end().end();
    }
    reply.end().end();
}

void marksInCall(Session& session, Call& call, Reply& reply) {
    const std::optional<CodeScope> scope = scopeAt(session.figure, call, 0);
    if (scope && scope->call) writeLineMarks(lineMarks(session.figure, *scope->call), reply);
}

/// Takes a line's text up to the character pointed at.
void findExpression(Session& session, Call& call, Reply& reply) {
    const std::optional<CodeScope> scope = scopeAt(session.figure, call, 1);
    if (!scope) return;
    std::string_view line = scope->source().lineText(call.integer(0));
    line.remove_prefix(std::min<std::size_t>(scope->indent(session.figure), line.size()));
    const auto start = static_cast<std::uint32_t>(line.data() - scope->source().text().data());
    const auto site = scope->outline.siteAt(
        scope->file(), start + static_cast<std::uint32_t>(call.texts[0].size()));
    if (!site) return;
    std::optional<Occurrences> made;
    const Occurrences& occurrences = occurrencesIn(*scope, session.figure, made);
    const ShownValue value = siteValue(occurrences, *site);
    if (value.text().empty()) return;

    const Site& place = scope->outline.site(*site);
    const Span span = place.kind == SiteKind::Declare ? place.variable->span : place.span;
    const auto columnOf = [&](std::uint32_t offset) { return std::max(offset, start) - start; };
    reply.object().field("site", *site).field("type", value.type.name());
    reply.field("before", line.substr(0, columnOf(span.begin)))
        .field("through", line.substr(0, columnOf(span.end)));
    reply.field("occurrence", occurrences.labelOf(value.event)).key("value");
    writeValue(value, reply);
    reply.end();
}

/// `unfolded` holds the names, such as `hit.basis`, whose own parts are wanted.
void writeParts(const ShownValue& whole, std::uint32_t firstScalar, int depth,
                const std::vector<std::string>& unfolded, Reply& reply) {
    if (std::ranges::find(unfolded, whole.name) == unfolded.end()) return;
    for (const ValuePart& part : partsOf(whole.type)) {
        ShownValue value = partValue(whole, part);
        value.name.insert(0, whole.name);
        reply.object()
            .field("name", value.name)
            .field("depth", depth)
            .field("scalar", firstScalar + part.firstScalar);
        reply.field("unfolds", unfolds(part.type));
        reply.field("exact", formatExact(value.type, value.words)).key("value");
        writeValue(value, reply);
        reply.end();
        writeParts(value, firstScalar + part.firstScalar, depth + 1, unfolded, reply);
    }
}

void writeChosenValue(const Figure& figure, const std::vector<std::string>& unfolded,
                      Reply& reply) {
    const Outline& outline = *figure.outline();
    const ChosenSite chosen = *figure.state().chosen;
    const ShownValue value = siteValue(*figure.occurrences(), chosen.site);
    reply.key("chosen").object().field("site", chosen.site);
    reply.field("name", value.name)
        .field("type", value.type.name())
        .field("exact", formatExact(value.type, value.words));
    reply.field("unfolds", unfolds(value.type));
    reply.field("canBeDistance", !outline.partOf(chosen.site, chosen.scalar).isColor &&
                                     canBeSubject(*toolNamed("distance"), outline, chosen.site,
                                                  chosen.scalar.value_or(0)));
    reply.key("parts").array();
    writeParts(value, 0, 0, unfolded, reply);
    reply.end().end();
}

void describeLine(Session& session, Call& call, Reply& reply) {
    const Figure& figure = session.figure;
    const std::optional<CodeScope> scope = scopeAt(figure, call, 1);
    if (!scope) return;
    const Outline& outline = scope->outline;
    const Line line{scope->file(), call.integer(0)};
    const auto writeSite = [&](SiteId site, const std::string& name) {
        reply.object().field("site", site).field("name", name).end();
    };
    reply.object().key("calls").array();
    for (const SiteId site : callsOn(outline, line))
        writeSite(site, outline.site(site).expr->function->name);
    reply.end().key("expressions").array();
    const std::vector<SiteId> expressions = outline.sitesOn(line);
    for (const SiteId site :
         std::span(expressions).first(std::min(expressions.size(), kMostExpressionsListed))) {
        writeSite(site, outline.nameOf(site));
    }
    reply.end();
    if (figure.state().chosen && outline.lineOf(figure.state().chosen->site) == line) {
        writeChosenValue(figure, call.texts, reply);
    }
    reply.end();
}

void chooseInScope(Figure& figure, const CodeScope& scope, SiteId site,
                   std::optional<std::uint32_t> scalar = {}) {
    figure.apply(ChooseSite{site, false, scalar});
    figure.apply(SetPins{scope.pins});
}

/// Takes a site, and where one of its parts starts or -1 for all of it.
void chooseSiteInScope(Session& session, Call& call, Reply&) {
    if (const std::optional<CodeScope> scope = scopeAt(session.figure, call, 2)) {
        chooseInScope(
            session.figure, *scope, static_cast<SiteId>(call.numbers[0]),
            call.integer(1) < 0 ? std::nullopt : std::optional<std::uint32_t>(call.integer(1)));
    }
}

void chooseLineInScope(Session& session, Call& call, Reply&) {
    const std::optional<CodeScope> scope = scopeAt(session.figure, call, 1);
    const auto site =
        scope ? scope->outline.siteOfLine({scope->file(), call.integer(0)}) : std::nullopt;
    if (site) chooseInScope(session.figure, *scope, *site);
}

/// Takes a loop and an iteration; or a loop or a call, and -1 to let go of it.
void pinInScope(Session& session, Call& call, Reply&) {
    const auto site = static_cast<SiteId>(call.numbers[0]);
    const std::optional<CodeScope> scope = scopeAt(session.figure, call, 2);
    if (!scope) return;
    SetPins state{scope->pins};
    std::erase_if(state.pins, [&](const Pin& pin) { return pin.site == site; });
    if (call.numbers[1] >= 0)
        state.pins.push_back({site, static_cast<std::uint32_t>(call.numbers[1])});
    session.figure.apply(state);
}

constexpr auto kDepthCommands = std::to_array<Command>({
    {"listCall", listCall},
    {"runInScope", runInScope},
    {"marksInCall", marksInCall},
    {"expressionAt", findExpression},
    {"describeLine", describeLine},
    {"chooseSite", chooseSiteInScope},
    {"chooseLineIn", chooseLineInScope},
    {"pinIteration", pinInScope},
});

}  // namespace

std::span<const Command> depthCommands() { return kDepthCommands; }

}  // namespace fragscope
