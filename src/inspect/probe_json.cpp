#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "inspect/format.h"
#include "inspect/gpu_comparison.h"
#include "inspect/hazards.h"
#include "inspect/line_values.h"
#include "inspect/probe_report.h"
#include "inspect/two_runs.h"
#include "inspect/varyings.h"
#include "inspect/why.h"
#include "program/pass.h"

namespace fragscope {
namespace {

using Json = nlohmann::ordered_json;

std::string dumped(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// A float gets the fewest digits that give it back.
Json scalarJson(Base base, Word word) {
    const double number = numberOf(base, word);
    if (base != Base::Float) return static_cast<std::int64_t>(number);
    if (!std::isfinite(number)) return std::isnan(number) ? "nan" : number < 0 ? "-inf" : "inf";
    return std::strtod(exactScalar(base, word).c_str(), nullptr);
}

Json colorJson(const std::array<float, 4>& color) {
    Json json = Json::value_t::array;
    for (const float channel : color) json.push_back(scalarJson(Base::Float, wordOf(channel)));
    return json;
}

Json wordsJson(const Type& type, std::span<const Word> value) {
    Json json = Json::value_t::array;
    for (std::uint32_t i = 0; i < value.size(); ++i) {
        json.push_back(scalarJson(type.baseAt(i), value[i]));
    }
    return json;
}

Json lineJson(const Outline& outline, Line line) {
    Json json;
    json["file"] = printable(outline.shader().files[line.file].name());
    json["line"] = line.number;
    return json;
}

/// Adds the member `steps`, of the events before `end`. A run has up to a million, and as one tree
/// they would take many times the memory of their text.
void appendSteps(const Outline& outline, const Trace& trace, EventId end, std::string& text) {
    text += R"(,"steps":[)";
    for (EventId event = 0; event < end; ++event) {
        const SiteId id = trace.events[event].site;
        const Site& site = outline.site(id);
        if (!site.isStep()) continue;
        const bool hasPart = outline.program().partOf(id) != kNoSite;
        const EventId written =
            std::min<EventId>(event + (hasPart ? 1 : 0), trace.events.size() - 1);
        const SiteId target = hasPart ? outline.program().partOf(id) : id;
        Json json = lineJson(outline, outline.lineOf(id));
        json["name"] = outline.nameOf(id);
        json["type"] = site.type.name(outline.program().language());
        json["value"] = wordsJson(site.type, trace.valueOf(event));
        json["target"] = printable(outline.nameOf(target));
        json["written"] = wordsJson(outline.site(target).type, trace.valueOf(written));
        if (text.back() != '[') text += ',';
        text += dumped(json);
    }
    text += "],";
}

Json whyJson(const Outline& outline, const Trace& trace,
             std::span<const FeedingLine> earlier = {}) {
    Json json = Json::value_t::array;
    const Why why = whyOutput(Dataflow(outline, trace));
    for (const Line line : why.lines) json.push_back(lineJson(outline, line));
    for (const Line line : vertexLinesBehind(outline, trace, why)) {
        if (!std::ranges::binary_search(why.lines, line)) json.push_back(lineJson(outline, line));
    }
    for (const FeedingLine& line : earlier)
        json.push_back({{"file", printable(line.file)}, {"line", line.line}, {"pass", line.pass}});
    return json;
}

/// Likewise, for a texture read.
void appendRead(const Outline& outline, const Trace& trace, const Trace::Read& read,
                std::string& reads) {
    const Site& site = outline.site(trace.events[read.event].site);
    Json json = lineJson(outline, outline.lineOf(site.span));
    json["sampler"] = printable(outline.nameOf(site.expr->operands[0]->site));
    json["level"] = scalarJson(Base::Float, wordOf(read.level));
    json["texels"] = Json::value_t::array;
    for (const WeightedTexel& texel : trace.texelsOf(read)) {
        Json& each = json["texels"].emplace_back();
        each["level"] = texel.level;
        each["x"] = texel.x;
        each["y"] = texel.y;
        if (site.expr->operands[0]->type.sampler.shape != SamplerShape::Flat)
            each["layer"] = texel.layer;
        each["weight"] = scalarJson(Base::Float, wordOf(texel.weight));
        each["color"] = colorJson(texel.value);
    }
    if (reads.back() != '[') reads += ',';
    reads += dumped(json);
}

/// An object's members, without its braces.
std::string membersOf(const Json& object) {
    const std::string text = dumped(object);
    return text.substr(1, text.size() - 2);
}

/// Adds the member `primitive`.
void appendWinner(const Outline& outline, const Winner& winner, std::string& text) {
    Json head;
    head["kind"] = nameOfOne(winner.primitive);
    head["index"] = winner.index;
    head["instance"] = winner.instance;
    head["outline"] = Json::value_t::array;
    for (const auto [x, y] : winner.outline) {
        const std::array place{wordOf(static_cast<float>(x)), wordOf(static_cast<float>(y))};
        head["outline"].push_back(wordsJson(Type::of(Base::Float, 2), place));
    }
    text += R"("primitive":{)" + membersOf(head) + R"(,"corners":[)";
    for (const Winner::Corner& corner : winner.corners) {
        Json before;
        before["vertex"] = corner.vertex;
        before["weight"] = scalarJson(Base::Float, wordOf(static_cast<float>(corner.weight)));
        text += (text.back() == '[' ? "{" : ",{") + membersOf(before);
        appendSteps(outline.vertex() ? *outline.vertex() : outline, *corner.run,
                    static_cast<EventId>(corner.run->events.size()), text);
        Json after;
        for (const auto& [name, values] :
             {std::pair("inputs", &corner.run->inputs), std::pair("outputs", &corner.outputs)}) {
            Json& members = after[name] = Json::value_t::object;
            for (const Trace::Input& each : *values) {
                if (each.variable->used)
                    members[each.variable->name] = wordsJson(each.variable->type, each.value);
            }
        }
        text += membersOf(after) + "}";
    }
    text += "]},";
}

void appendRun(const Outline& outline, const Trace& trace, std::string& text) {
    Json before;
    before["color"] = colorJson(trace.color);
    before["discarded"] = trace.discarded;
    before["covered"] = trace.covered;
    before["truncated"] = trace.truncated;
    before["exhausted"] = trace.exhausted;
    before["operations"] = trace.operations;

    text += membersOf(before);
    appendSteps(outline, trace, static_cast<EventId>(trace.events.size()), text);
    text += R"("reads":[)";
    for (const Trace::Read& read : trace.reads) appendRead(outline, trace, read, text);
    text += "],";
    if (trace.winner) appendWinner(outline, *trace.winner, text);

    Json after;
    after["hazards"] = Json::value_t::array;
    for (const HazardNote& note : hazardNotes(outline, trace)) {
        Json& hazard = after["hazards"].emplace_back(lineJson(outline, note.line));
        hazard["column"] = note.column;
        hazard["kind"] = hazardName(note.kind);
        hazard["message"] = printable(note.message);
        hazard["reachesOutput"] = note.reachesOutput;
        if (note.corner) hazard["corner"] = *note.corner + 1;
    }
    text += membersOf(after);
}

void appendStandIns(const Shader& shader, const Inputs& inputs, std::string& text) {
    Json names = Json::value_t::array;
    for (const Uniform* input : standInsOf(shader, inputs)) names.push_back(input->name);
    text += R"(,"standIns":)" + dumped(names);
}

void appendGpuRun(const Outline& outline, const Trace& trace, const DriverRun& gpu, bool withWhy,
                  std::string& text) {
    const GpuComparison comparison = compareWithGpu(outline, trace, gpu.replayed, gpu.recorded);
    Json before;
    before["color"] = colorJson(gpu.recorded.color);
    before["complete"] = gpu.replayed.replay->whole;
    before["verdict"] = verdictName(comparison.verdict);
    before["message"] = printable(comparison.detail);
    text += membersOf(before);
    appendSteps(outline, gpu.replayed, gpu.replayed.replay->end, text);

    Json after;
    Json& first = after["firstDifference"];
    if (const auto& difference = comparison.difference) {
        const SiteId site = difference->site;
        first = lineJson(outline, outline.lineOf(site));
        first["name"] = outline.nameOf(site);
        first["cpu"] = wordsJson(outline.site(site).type, difference->cpu);
        first["gpu"] = wordsJson(outline.site(site).type, difference->gpu);
        first["cause"] = causeName(difference->cause);
    }
    if (withWhy)
        after["why"] =
            gpu.replayed.replay->strayed ? Json::array() : whyJson(outline, gpu.replayed);
    text += membersOf(after);
}

Json watchesJson(std::span<const WatchReport> watches, Language language) {
    Json all = Json::value_t::array;
    for (const WatchReport& watch : watches) {
        Json& json = all.emplace_back();
        json["line"] = watch.line;
        json["expression"] = watch.expression;
        json["type"] = watch.flaw.empty() ? Json(watch.type.name(language)) : Json();
        json["value"] = watch.value.empty() ? Json() : wordsJson(watch.type, watch.value);
        if (!watch.flaw.empty()) json["error"] = watch.flaw;
    }
    return all;
}

Json originJson(const OriginReport& origin) {
    Json json{{"pass", origin.pass},
              {"frame", origin.frame},
              {"pixel", {origin.pixel.x, origin.pixel.y}},
              {"file", printable(origin.file)},
              {"line", origin.line},
              {"message", printable(origin.cause)}};
    if (origin.pass == kCubePass) json["face"] = kFaceNames.at(origin.face);
    return json;
}

Json captureJson(const CaptureReport& report) {
    return {{"draw", report.draw},
            {"verdict", report.verdict},
            {"message", report.message},
            {"page", report.page ? colorJson(*report.page) : Json()},
            {"expected", report.expected ? colorJson(*report.expected) : Json()},
            {"gaps", report.gaps}};
}

Json againstJson(const Outline& outline, const Trace& trace, const Trace& against) {
    Json json;
    json["color"] = colorJson(against.color);
    const std::optional<EventPair> branch = firstBranch(outline, trace, {outline, against, {}});
    json["firstBranch"] =
        branch ? lineJson(outline, outline.lineOf(trace.events[branch->own].site)) : Json();
    return json;
}

}  // namespace

std::string probeJson(const Outline& outline, const Trace& trace, const Inputs* inputs) {
    std::string text = "{";
    appendRun(outline, trace, text);
    if (inputs) appendStandIns(outline.shader(), *inputs, text);
    return text + '}';
}

std::string probeJson(const Outline& outline, const Trace& trace, const ReportOptions& options) {
    std::string text = "{";
    appendRun(outline, trace, text);
    if (options.inputs) appendStandIns(outline.shader(), *options.inputs, text);
    Json asked;
    if (options.why) asked["why"] = whyJson(outline, trace, options.earlierLines);
    if (options.origin) asked["origin"] = *options.origin ? originJson(**options.origin) : Json();
    if (!options.watches.empty())
        asked["watches"] = watchesJson(options.watches, outline.program().language());
    if (options.against) asked["against"] = againstJson(outline, trace, *options.against);
    if (options.capture) asked["capture"] = captureJson(*options.capture);
    if (!asked.is_null()) text += "," + membersOf(asked);
    if (options.gpu) {
        text += R"(,"gpu":{)";
        appendGpuRun(outline, trace, *options.gpu, options.why, text);
        text += '}';
    }
    text += '}';
    return text;
}

}  // namespace fragscope
