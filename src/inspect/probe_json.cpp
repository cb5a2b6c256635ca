#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "inspect/format.h"
#include "inspect/gpu_comparison.h"
#include "inspect/hazards.h"
#include "inspect/probe_report.h"
#include "inspect/why.h"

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
    return std::strtod(formatExact(Type::of(base), std::span(&word, 1)).c_str(), nullptr);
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

/// Adds to the text of an array's elements. A run has up to a million steps, and as one tree they
/// would take many times the memory of their text. `part` is the value of the step's Part site, if
/// it has one.
void appendStep(const Outline& outline, SiteId id, std::span<const Word> value,
                std::span<const Word> part, std::string& steps) {
    const Site& site = outline.site(id);
    const SiteId partId = outline.program().partOf(id);
    const SiteId target = partId == kNoSite ? id : partId;
    Json json = lineJson(outline, outline.lineOf(id));
    json["name"] = outline.nameOf(id);
    json["type"] = site.type.name();
    json["value"] = wordsJson(site.type, value);
    json["target"] = printable(outline.nameOf(target));
    json["written"] = wordsJson(outline.site(target).type, target == id ? value : part);
    if (steps.back() != '[') steps += ',';
    steps += dumped(json);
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
        each["weight"] = scalarJson(Base::Float, wordOf(texel.weight));
        each["color"] = colorJson({texel.rgba[0] / 255.0F, texel.rgba[1] / 255.0F,
                                   texel.rgba[2] / 255.0F, texel.rgba[3] / 255.0F});
    }
    if (reads.back() != '[') reads += ',';
    reads += dumped(json);
}

/// An object's members, without its braces.
std::string membersOf(const Json& object) {
    const std::string text = dumped(object);
    return text.substr(1, text.size() - 2);
}

void appendRun(const Outline& outline, const Trace& trace, bool withWhy, std::string& text) {
    Json before;
    before["color"] = colorJson(trace.color);
    before["discarded"] = trace.discarded;
    before["covered"] = trace.covered;
    before["truncated"] = trace.truncated;
    before["exhausted"] = trace.exhausted;
    before["operations"] = trace.operations;

    text += membersOf(before) + R"(,"steps":[)";
    for (EventId event = 0; event < trace.events.size(); ++event) {
        const SiteId site = trace.events[event].site;
        if (!outline.site(site).isStep()) continue;
        const EventId next = std::min<EventId>(event + 1, trace.events.size() - 1);
        appendStep(outline, site, trace.valueOf(event), trace.valueOf(next), text);
    }
    text += R"(],"reads":[)";
    for (const Trace::Read& read : trace.reads) appendRead(outline, trace, read, text);

    Json after;
    after["hazards"] = Json::value_t::array;
    for (const HazardNote& note : hazardNotes(outline, trace)) {
        Json& hazard = after["hazards"].emplace_back(lineJson(outline, note.line));
        hazard["column"] = note.column;
        hazard["kind"] = hazardName(note.kind);
        hazard["message"] = printable(note.message);
        hazard["reachesOutput"] = note.reachesOutput;
    }
    if (withWhy) {
        after["why"] = Json::value_t::array;
        for (const Line line : whyOutput(Dataflow(outline, trace)).lines) {
            after["why"].push_back(lineJson(outline, line));
        }
    }
    text += "]," + membersOf(after);
}

void appendGpuRun(const Outline& outline, const Trace& trace, const GpuTrace& gpu,
                  std::string& text) {
    const GpuComparison comparison = compareWithGpu(outline, trace, gpu);
    Json before;
    before["color"] = colorJson(gpu.color);
    before["verdict"] = verdictName(comparison.verdict);
    before["message"] = printable(comparison.detail);

    text += membersOf(before) + R"(,"steps":[)";
    for (std::size_t i = 0; i < gpu.steps.size(); ++i) {
        const GpuTrace::Step& step = gpu.steps[i];
        if (!outline.site(step.site).isStep()) continue;
        appendStep(outline, step.site, step.value, partWrittenBy(outline, gpu, i), text);
    }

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
    text += "]," + membersOf(after);
}

}  // namespace

std::string probeJson(const Outline& outline, const Trace& trace, const ReportOptions& options) {
    std::string text = "{";
    appendRun(outline, trace, options.why, text);
    if (options.gpu) {
        text += R"(,"gpu":{)";
        appendGpuRun(outline, trace, *options.gpu, text);
        text += '}';
    }
    text += '}';
    return text;
}

}  // namespace fragscope
