#include "session/graph_session.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <utility>

#include "figure/view.h"
#include "inspect/why.h"

namespace fragscope {
namespace {

constexpr std::size_t kMaxUndoSteps = 200;
constexpr CanvasPoint kDuplicateOffset{32, 32};
constexpr const char* kGeneratedFile = "graph.frag";
/// How far outside a shape it can still be picked up, so that a thin one can be.
constexpr double kGripReachPx = 5;

}  // namespace

GraphSession::GraphSession(Figure& figure, Graph graph)
    : figure_(&figure), graph_(std::move(graph)), history_{graph_} {
    update();
}

Graph& GraphSession::edit() {
    edited_ = true;
    return graph_;
}

void GraphSession::setParam(NodeId id, const ParamSpec& param, std::span<const double> values) {
    fragscope::setParam(edit().nodes.at(id), param, values);
}

void GraphSession::commit() {
    if (graph_ == history_[step_]) return;
    history_.resize(step_ + 1);
    if (history_.size() > kMaxUndoSteps) history_.erase(history_.begin());
    history_.push_back(graph_);
    step_ = history_.size() - 1;
    ++commits_;
}

void GraphSession::restore(std::size_t step) {
    edit() = history_[step_ = step];
    ++commits_;
    update();
}

void GraphSession::undo() {
    commit();
    if (canUndo()) restore(step_ - 1);
}

void GraphSession::redo() {
    if (canRedo()) restore(step_ + 1);
}

void GraphSession::select(std::set<NodeId> ids) { selection_ = std::move(ids); }

void GraphSession::makeOutput(NodeId id) {
    edit().output = id;
    figure_->apply(ChooseSite{});
    commit();
}

NodeId GraphSession::nextNode(int direction) const {
    std::vector<std::pair<CanvasPoint, NodeId>> order;
    order.reserve(graph_.nodes.size());
    for (const auto& [id, node] : graph_.nodes)
        order.emplace_back(node.position.value_or(CanvasPoint()), id);
    std::ranges::sort(order);
    if (direction < 0) std::ranges::reverse(order);
    const auto selected = std::ranges::find_if(
        order, [&](const auto& each) { return selection_.contains(each.second); });
    return (order.end() - selected > 1 ? selected + 1 : order.begin())->second;
}

void GraphSession::plug(NodeId from, NodeId to, std::optional<std::size_t> input) {
    const Node& node = graph_.nodes.at(to);
    const std::span<const InputSpec> inputs = inputsOf(node);
    if (input.value_or(0) >= inputs.size()) return;
    const auto unwired = std::ranges::find_if(
        inputs, [&](const InputSpec& each) { return !node.inputs.contains(each.name); });
    const std::size_t fallback = unwired == inputs.end() ? 0 : unwired - inputs.begin();
    connect(edit(), from, to, inputs[input.value_or(fallback)].name);
}

void GraphSession::takeOrPlugWire() {
    const NodeId id = *selection_.begin();
    const std::optional<NodeId> from = std::exchange(looseWire_, std::nullopt);
    if (!from) {
        looseWire_ = id;
    } else if (*from != id) {
        plug(*from, id);
        commit();
    }
}

void GraphSession::plugOrUnwire(std::size_t input) {
    const NodeId id = *selection_.begin();
    const std::span<const InputSpec> inputs = inputsOf(graph_.nodes.at(id));
    if (input >= inputs.size()) return;
    if (const std::optional<NodeId> from = std::exchange(looseWire_, std::nullopt)) {
        plug(*from, id, input);
    } else {
        edit().nodes.at(id).inputs.erase(std::string(inputs[input].name));
    }
    commit();
}

void GraphSession::removeSelection() {
    removeNodes(edit(), std::exchange(selection_, {}));
    looseWire_.reset();
    commit();
}

void GraphSession::duplicateSelection() {
    if (graph_.nodes.size() + selection_.size() > kMaxGraphNodes) return;
    selection_ = duplicateNodes(edit(), selection_, kDuplicateOffset);
    commit();
}

SiteId GraphSession::siteOf(int line) const { return *figure_->outline()->siteOfLine({0, line}); }

void GraphSession::showField(NodeId id) {
    const NodeReading* reading = readingOf(id);
    figure_->apply(ChooseSite{reading ? std::optional(reading->site) : std::nullopt});
}

std::optional<NodeId> GraphSession::shownNode() const {
    if (!figure_->state().chosen) return {};
    const Line line = figure_->outline()->lineOf(figure_->state().chosen->site);
    for (const auto& [id, node] : code_.nodes) {
        if (line.file == 0 && std::ranges::binary_search(node.lines, line.number)) return id;
    }
    return {};
}

void GraphSession::update() {
    if (!std::exchange(edited_, false)) return;
    std::erase_if(selection_, [&](NodeId id) { return !graph_.nodes.contains(id); });
    if (looseWire_ && !graph_.nodes.contains(*looseWire_)) looseWire_.reset();
    if (generations_ == 0 || !sameStructure(graph_, generatedFrom_)) {
        GraphCode code = generateCode(graph_, GraphPurpose::Edit);
        const bool newText = code.source != code_.source;
        code_ = std::move(code);
        generatedFrom_ = graph_;
        ++generations_;
        readings_.clear();
        readAt_ = 0;
        if (newText) {
            // A new wire's point is its result.
            figure_->apply(ChooseSite{});
            figure_->load({{kGeneratedFile, {{kGeneratedFile, code_.source}}}, {}});
        }
    }
    scalars_.assign(4 * code_.paramRows, 0);
    packParams(graph_, code_, scalars_);
    SetUniforms params;
    for (std::size_t row = 0; row < code_.paramRows; ++row) {
        const std::span<const double> values = std::span(scalars_).subspan(4 * row, 4);
        params.values[paramRowName(row)].assign(values.begin(), values.end());
    }
    figure_->apply(params);
}

std::vector<bool> GraphSession::winningSites() const {
    const Occurrences& occurrences = *figure_->occurrences();
    std::vector<bool> sites(occurrences.outline().program().sites.size());
    if (!graph_.output || !code_.nodes.contains(*graph_.output)) return sites;
    const Dataflow dataflow(occurrences.outline(), occurrences.trace());
    const auto light = [&](const NodeCode::Use& use) {
        const EventId event = occurrences.eventOf(siteOf(use.line));
        if (event == kNoEvent) return;
        const Why why = whyValue(dataflow, event);
        for (std::size_t i = 0; i < sites.size(); ++i) sites[i] = sites[i] || why.sites[i];
    };
    light(code_.nodes.at(*graph_.output).uses[0]);
    // Well inside a shape its coverage is a clamp's constant, yet some shape still won.
    for (const auto& [id, code] : code_.nodes) {
        const Node& node = graph_.nodes.at(id);
        if (!findNodeType(node.type)->paintsShape() || !sites[siteOf(code.uses[0].line)]) continue;
        for (const NodeCode::Use& use : code_.nodes.at(node.inputs.begin()->second).uses) {
            if (use.positionLine == code.uses[0].positionLine) light(use);
        }
    }
    return sites;
}

void GraphSession::updateReadings() {
    if (readAt_ == figure_->revisions().values || !figure_->occurrences() || figure_->broken())
        return;
    readAt_ = figure_->revisions().values;
    const std::vector<bool> winning = winningSites();
    for (const auto& [id, code] : code_.nodes) {
        const auto won = std::ranges::find_if(
            code.uses, [&](const NodeCode::Use& use) { return winning[siteOf(use.line)]; });
        const SiteId site = siteOf(won == code.uses.end() ? code.uses[0].line : won->line);
        const ShownValue value = siteValue(*figure_->occurrences(), site);
        readings_[id] = {site, value.text(), swatchOf(value), won != code.uses.end()};
    }
}

const NodeReading* GraphSession::readingOf(NodeId id) const {
    const auto found = readings_.find(id);
    return found == readings_.end() ? nullptr : &found->second;
}

std::optional<ShapeGrip> GraphSession::gripAt(Pixel pixel) {
    if (code_.nodes.empty() || figure_->broken()) return {};
    // The pixel, and its neighbours to the right and above.
    std::vector<Trace> traces;
    for (const Pixel step : {Pixel{0, 0}, Pixel{1, 0}, Pixel{0, 1}}) {
        traces.push_back(
            figure_->evaluator().probe(figure_->inputs(), {pixel.x + step.x, pixel.y + step.y}));
    }
    std::vector<Occurrences> runs;
    runs.reserve(traces.size());
    for (const Trace& trace : traces) runs.emplace_back(*figure_->outline(), trace);
    const auto read = [&](std::size_t run, int line) {
        const std::span<const Word> words = siteValue(runs[run], siteOf(line)).words;
        return words.empty() ? glm::dvec2(NAN)
                             : glm::dvec2(floatOf(words.front()), floatOf(words.back()));
    };

    std::optional<ShapeGrip> best;
    std::pair<bool, double> bestRank;
    for (const auto& [id, code] : code_.nodes) {
        const Node& node = graph_.nodes.at(id);
        const ParamSpec* center = findNodeType(node.type)->findParam(kCenterParam);
        if (!center) continue;
        for (const NodeCode::Use& use : code.uses) {
            const glm::dvec2 here = read(0, use.positionLine);
            const glm::dmat2 slope(read(1, use.positionLine) - here,
                                   read(2, use.positionLine) - here);
            const double distancePx = read(0, use.line).x / std::hypot(slope[0].x, slope[0].y);
            const std::pair rank(!selection_.contains(id), std::abs(distancePx));
            if (!(distancePx <= kGripReachPx) || (best && rank >= bestRank)) continue;
            // A shape that feeds nothing is in the picture only as its own field.
            if (!code.feedsOutput && shownNode() != id) continue;
            const std::span<const double> at = paramValue(node, *center);
            best = {id, {at[0], at[1]}, slope};
            bestRank = rank;
        }
    }
    return best;
}

void GraphSession::drag(const ShapeGrip& grip, glm::dvec2 pixels) {
    const auto node = graph_.nodes.find(grip.node);
    if (node == graph_.nodes.end()) return;
    // What a hand sets has no more digits than this, and the file stays readable.
    const glm::dvec2 center =
        glm::round((grip.center + grip.centerFromPixels * pixels) * 1e4) / 1e4;
    setParam(grip.node, *findNodeType(node->second.type)->findParam(kCenterParam),
             std::array{center.x, center.y});
}

}  // namespace fragscope
