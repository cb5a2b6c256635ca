// Requests that look into loops, calls, sub-expressions and the parts of values.

#include <algorithm>
#include <utility>

#include "api/code_replies.h"
#include "api/code_scope.h"
#include "api/mapped.h"
#include "api/open_figure.h"
#include "figure/tool_view.h"
#include "figure/view.h"
#include "inspect/format.h"

namespace fragscope::api {

struct InScope {
    CallPath path;
};

struct ScopeListing {
    std::uint32_t file = 0;
    std::string fileName;
    std::vector<CodeLine> lines{};  // Empty outside a call, since the view has those.
    std::vector<int> callLines{};   // Those that call one of the shader's functions.
};

struct RunInScope {
    CallPath path;
    std::vector<SiteId> openLoops;
};

struct SeriesChart {
    int line = 0;
    std::string name;
    Chart plot;
};

struct LoopView {
    SiteId site = kNoSite;
    int line = 0;
    std::uint32_t count = 0;
    bool partial = false;
    std::optional<std::uint32_t> iteration;  // The pinned one, from 0.
    std::vector<SeriesChart> series{};       // Empty unless the loop is open.
};

struct ScopeRun {
    std::vector<LineTexts> lines;  // Empty outside a call, since the view has those.
    std::vector<LoopView> loops;
};

struct FindExpression {
    CallPath path;
    int line = 0;
    std::string textBefore;  // The line as it is shown, up to the character pointed at.
};

struct PointedExpression {
    SiteId site = kNoSite;
    std::string type;
    std::string_view before;  // The line's text up to its start, and up to its end.
    std::string_view through;
    std::string occurrence;
    ValueText value;
};

struct DescribeLine {
    CallPath path;
    int line = 0;
    std::vector<std::string> unfolded;  // Names, such as `hit.basis`, whose own parts are wanted.
};

struct NamedSite {
    SiteId site = kNoSite;
    std::string name;
};

struct PartRow {
    std::string name;
    int depth = 0;
    std::uint32_t scalar = 0;
    bool unfolds = false;
    std::string exact;
    ValueText value;
};

struct ChosenDetails {
    SiteId site = kNoSite;
    std::string name;
    std::string type;
    std::string exact;  // GLSL that gives the very bits. Empty if it did not run.
    bool unfolds = false;
    std::vector<std::string_view> tools{};  // Those that can be asked about it.
    std::vector<PartRow> parts{};
};

struct LineDetails {
    std::vector<NamedSite> calls;
    std::vector<NamedSite> expressions;
    std::optional<ChosenDetails> chosen;  // If it is on this line.
};

struct ChooseSiteInScope {
    CallPath path;
    SiteId site = kNoSite;
    std::optional<std::uint32_t> scalar;  // A PartRow's. With none, the whole value.
};

struct ChooseLineInScope {
    CallPath path;
    int line = 0;
};

struct PinIteration {
    CallPath path;
    SiteId site = kNoSite;
    std::optional<std::uint32_t> iteration;  // With none, it lets go of a loop or a call.
};

namespace {

constexpr std::size_t kMostExpressionsListed = 60;

/// Makes a handler of a function that also takes the scope to which its request's `path` leads.
template <auto Handler, typename Signature = decltype(Handler)>
struct Scoped;

template <auto Handler, typename Reply, typename Self, typename Request>
struct Scoped<Handler, Result<Reply> (*)(Self&, const CodeScope&, const Request&)> {
    static Result<Reply> handle(Self& open, const Request& request) {
        const Result<CodeScope> scope = CodeScope::at(open.figure, request.path);
        if (const Failure* failure = std::get_if<Failure>(&scope)) return *failure;
        return Handler(open, *std::get_if<CodeScope>(&scope), request);
    }
};

Result<ScopeListing> listScope(const OpenFigure& /*open*/, const CodeScope& scope,
                               const InScope& /*request*/) {
    const Outline& outline = scope.outline();
    ScopeListing listing{scope.file(), scope.source().name()};
    if (scope.call()) {
        auto runs = highlight(scope.source(), outline.shader().language(), &outline.shader());
        const auto body = std::span(runs).first(scope.lastLine()).subspan(scope.firstLine() - 1);
        int number = scope.firstLine();
        listing.lines = mapped(body, [&](std::vector<CodeRun>& line) {
            return codeLineOf(listLine(&outline, {scope.file(), number++}, std::move(line)),
                              scope.indent());
        });
    }
    for (const Site& site : outline.program().sites) {
        if (isCall(site) && scope.holds(outline.lineOf(site.span))) {
            listing.callLines.push_back(outline.lineOf(site.span).number);
        }
    }
    return listing;
}

inline namespace deferred {

[[gnu::noinline]] std::vector<SeriesChart> seriesChartsOf(const CodeScope& scope, SiteId loop) {
    const Outline& outline = scope.outline();
    return mapped(seriesOf(scope.occurrences(), loop), [&](const Series& series) {
        return SeriesChart{outline.lineOf(series.site).number, outline.nameOf(series.site),
                           chartOf(series.plot)};
    });
}

}  // namespace deferred

Result<ScopeRun> runInScope(const OpenFigure& open, const CodeScope& scope,
                            const RunInScope& request) {
    const Occurrences& occurrences = scope.occurrences();
    ScopeRun reply;
    if (scope.call()) {
        reply.lines = lineTextsOf(occurrences, valuesBeside(open.figure, occurrences, scope.file(),
                                                            scope.firstLine(), scope.lastLine()));
    }
    std::vector<LoopRun> runs = loopRuns(occurrences, scope.file());
    std::erase_if(runs, [&](const LoopRun& run) { return !scope.holds(run.line); });
    reply.loops = mapped(runs, [&](const LoopRun& run) {
        LoopView loop{run.site, run.line.number, run.count, run.partial, run.iteration};
        if (std::ranges::count(request.openLoops, run.site) > 0 && !open.figure.heldBack())
            loop.series = seriesChartsOf(scope, run.site);
        return loop;
    });
    return reply;
}

/// Only what happened inside that one call.
Result<LineMarks> marksInCall(const OpenFigure& open, const CodeScope& scope,
                              const InScope& /*request*/) {
    if (!scope.call()) return Failure{FailureKind::NotFound, "the path leads to no call"};
    return lineMarks(open.figure, *scope.call());
}

/// None where nothing has a value.
Result<std::optional<PointedExpression>> findExpression(const OpenFigure& open,
                                                        const CodeScope& scope,
                                                        const FindExpression& request) {
    if (auto failure = lackOfLine(scope.source(), request.line)) return *failure;
    std::string_view line = scope.source().lineText(request.line);
    line.remove_prefix(std::min<std::size_t>(scope.indent(), line.size()));
    if (request.textBefore.size() > line.size()) return std::nullopt;
    const auto start = static_cast<std::uint32_t>(line.data() - scope.source().text().data());
    const auto site = scope.outline().siteAt(
        scope.file(), start + static_cast<std::uint32_t>(request.textBefore.size()));
    if (!site) return std::nullopt;
    const ShownValue value = siteValue(scope.occurrences(), open.figure.probed()->inputs, *site);
    if (value.text().empty()) return std::nullopt;

    const Site& place = scope.outline().site(*site);
    const Span span = place.kind == SiteKind::Declare ? place.variable->span : place.span;
    const auto textTo = [&](std::uint32_t offset) {
        return line.substr(0, std::max(offset, start) - start);
    };
    return PointedExpression{.site = *site,
                             .type = value.type.name(scope.outline().program().language()),
                             .before = textTo(span.begin),
                             .through = textTo(span.end),
                             .occurrence = scope.occurrences().labelOf(value.event),
                             .value = valueTextOf(value)};
}

void addPartRows(const ShownValue& whole, std::uint32_t firstScalar, int depth,
                 const std::vector<std::string>& unfolded, Language language,
                 std::vector<PartRow>& rows) {
    if (std::ranges::count(unfolded, whole.name) == 0) return;
    for (const ValuePart& part : partsOf(whole.type)) {
        ShownValue value = partValue(whole, part);
        value.name.insert(0, whole.name);
        const std::uint32_t scalar = firstScalar + part.firstScalar;
        rows.push_back({value.name, depth, scalar, unfolds(part.type),
                        formatExact(value.type, value.words, language), valueTextOf(value)});
        addPartRows(value, scalar, depth + 1, unfolded, language, rows);
    }
}

ChosenDetails chosenDetailsOf(const Figure& figure, const std::vector<std::string>& unfolded) {
    const ChosenSite chosen = *figure.state().chosen;
    const ShownValue value = siteValue(*figure.occurrences(), figure.probed()->inputs, chosen.site);
    const Language language = figure.shader()->language();
    ChosenDetails details{chosen.site, value.name, value.type.name(language),
                          formatExact(value.type, value.words, language), unfolds(value.type)};
    for (const ToolKind* tool :
         toolsForValue(*figure.outline(), chosen.site, chosen.scalar, figure.hasClock())) {
        details.tools.push_back(tool->name);
    }
    addPartRows(value, 0, 0, unfolded, language, details.parts);
    return details;
}

Result<LineDetails> describeLine(const OpenFigure& open, const CodeScope& scope,
                                 const DescribeLine& request) {
    if (auto failure = lackOfLine(scope.source(), request.line)) return *failure;
    const Outline& outline = scope.outline();
    const Line line{scope.file(), request.line};
    LineDetails details;
    details.calls = mapped(callsOn(outline, line), [&](SiteId site) {
        return NamedSite{site, outline.site(site).expr->function->name};
    });
    std::vector<SiteId> sites = outline.sitesOn(line);
    sites.resize(std::min(sites.size(), kMostExpressionsListed));
    details.expressions =
        mapped(sites, [&](SiteId site) { return NamedSite{site, outline.nameOf(site)}; });
    const std::optional<ChosenSite>& chosen = open.figure.state().chosen;
    if (chosen && outline.lineOf(chosen->site) == line) {
        details.chosen = chosenDetailsOf(open.figure, request.unfolded);
    }
    return details;
}

Done chooseWithPins(Figure& figure, const CodeScope& scope, const ChooseSite& choice) {
    if (scope.call()) figure.apply(SetPins{scope.pins()});
    figure.apply(choice);
    return {};
}

Result<Done> chooseSiteInScope(OpenFigure& open, const CodeScope& scope,
                               const ChooseSiteInScope& request) {
    const Outline& outline = scope.outline();
    if (request.site >= outline.program().sites.size() ||
        request.scalar.value_or(0) >= outline.site(request.site).type.scalarCount()) {
        return Failure{FailureKind::NotFound, "there is no such value"};
    }
    return chooseWithPins(open.figure, scope, {.site = request.site, .scalar = request.scalar});
}

Result<Done> chooseLineInScope(OpenFigure& open, const CodeScope& scope,
                               const ChooseLineInScope& request) {
    const std::optional<SiteId> site = scope.outline().siteOfLine({scope.file(), request.line});
    if (!site) return Failure{FailureKind::NotFound, "that line has no value to show"};
    return chooseWithPins(open.figure, scope, {.site = site});
}

Result<Done> pinIteration(OpenFigure& open, const CodeScope& scope, const PinIteration& request) {
    const Outline& outline = scope.outline();
    const Site* site =
        request.site < outline.program().sites.size() ? &outline.site(request.site) : nullptr;
    if (!site || (site->kind != SiteKind::Loop && (request.iteration || !isCall(*site)))) {
        return Failure{FailureKind::NotFound, "there is no such loop"};
    }
    std::vector<Pin> pins = scope.pins();
    std::erase_if(pins, [&](const Pin& pin) { return pin.site == request.site; });
    if (request.iteration) pins.push_back({request.site, *request.iteration});
    open.figure.apply(SetPins{std::move(pins)});
    return Done();
}

constexpr std::array kScopeRoutes{
    route<Scoped<listScope>::handle>("listCall"),
    route<Scoped<runInScope>::handle>("runInScope"),
    deferredRoute<Scoped<marksInCall>::handle>("marksInCall"),
    deferredRoute<Scoped<findExpression>::handle>("expressionAt"),
    deferredRoute<Scoped<describeLine>::handle>("describeLine"),
    deferredRoute<Scoped<chooseSiteInScope>::handle>("chooseSite"),
    deferredRoute<Scoped<chooseLineInScope>::handle>("chooseLineIn"),
    route<Scoped<pinIteration>::handle>("pinIteration"),
};

}  // namespace

Routes<OpenFigure> scopeRoutes() { return kScopeRoutes; }

}  // namespace fragscope::api
