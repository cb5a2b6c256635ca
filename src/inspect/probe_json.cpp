#include <cmath>

#define JSON_NO_IO
#include <nlohmann/json.hpp>

#include "inspect/gpu_comparison.h"
#include "inspect/hazards.h"
#include "inspect/probe_report.h"
#include "inspect/why.h"

namespace fragscope {
namespace {

/// Keeps keys in order, and prints a float with the fewest digits that give it back.
using ProbeJson = nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool,
                                       std::int64_t, std::uint64_t, float>;

std::string dumped(const ProbeJson& json) {
    return json.dump(-1, ' ', false, ProbeJson::error_handler_t::replace);
}

ProbeJson floatJson(float number) {
    if (std::isnan(number)) return "nan";
    if (std::isinf(number)) return number < 0 ? "-inf" : "inf";
    return number;
}

ProbeJson colorJson(const std::array<float, 4>& color) {
    ProbeJson json = ProbeJson::array();
    for (const float channel : color) json.push_back(floatJson(channel));
    return json;
}

ProbeJson valueJson(const Type& type, std::span<const Word> value) {
    ProbeJson json = ProbeJson::array();
    for (std::uint32_t i = 0; i < value.size(); ++i) {
        const Base base = type.baseAt(i);
        json.push_back(base == Base::Float
                           ? floatJson(floatOf(value[i]))
                           : ProbeJson(static_cast<std::int64_t>(numberOf(base, value[i]))));
    }
    return json;
}

ProbeJson lineJson(const Outline& outline, Line line) {
    ProbeJson json;
    json["file"] = outline.shader().files[line.file].name();
    json["line"] = line.number;
    return json;
}

/// Adds a step to the text of an array. A tree of a million steps would take a gigabyte.
void appendStep(const Outline& outline, SiteId id, std::span<const Word> value,
                std::string& steps) {
    const Site& site = outline.site(id);
    if (!site.isStep()) return;
    ProbeJson json = lineJson(outline, outline.lineOf(id));
    json["name"] = outline.nameOf(id);
    json["type"] = site.type.name();
    json["value"] = valueJson(site.type, value);
    if (!steps.empty()) steps += ',';
    steps += dumped(json);
}

/// Adds a member, already in text, to the text of an object that has some.
void appendMember(std::string& object, std::string_view key, const std::string& value) {
    object.pop_back();
    object.append(",\"").append(key).append("\":").append(value).append("}");
}

ProbeJson hazardsJson(const Outline& outline, const Trace& trace) {
    ProbeJson list = ProbeJson::array();
    for (const HazardNote& note : hazardNotes(outline, trace)) {
        ProbeJson json = lineJson(outline, note.line);
        json["kind"] = std::string(hazardName(note.kind));
        json["message"] = note.message;
        json["reachesOutput"] = note.reachesOutput;
        list.push_back(std::move(json));
    }
    return list;
}

std::string gpuJson(const Outline& outline, const Trace& trace, const GpuTrace& gpu) {
    const GpuComparison comparison = compareWithGpu(outline, trace, gpu);
    ProbeJson first;
    if (const auto& difference = comparison.difference) {
        const Type& type = outline.site(difference->site).type;
        first = lineJson(outline, outline.lineOf(difference->site));
        first["name"] = outline.nameOf(difference->site);
        first["cpu"] = valueJson(type, difference->cpu);
        first["gpu"] = valueJson(type, difference->gpu);
        first["cause"] = std::string(causeName(difference->cause));
    }
    ProbeJson json;
    json["color"] = colorJson(gpu.color);
    json["verdict"] = std::string(verdictName(comparison.verdict));
    json["message"] = comparison.detail;
    json["firstDifference"] = std::move(first);

    std::string steps;
    for (const GpuTrace::Step& step : gpu.steps) appendStep(outline, step.site, step.value, steps);
    std::string text = dumped(json);
    appendMember(text, "steps", "[" + steps + "]");
    return text;
}

}  // namespace

std::string probeJson(const Outline& outline, const Trace& trace, const ReportOptions& options) {
    ProbeJson json;
    json["color"] = colorJson(trace.color);
    json["discarded"] = trace.discarded;
    json["covered"] = trace.covered;
    json["truncated"] = trace.truncated;
    json["exhausted"] = trace.exhausted;
    json["operations"] = trace.operations;
    std::string text = dumped(json);

    std::string steps;
    for (EventId event = 0; event < trace.events.size(); ++event) {
        appendStep(outline, trace.events[event].site, trace.valueOf(event), steps);
    }
    appendMember(text, "steps", "[" + steps + "]");
    appendMember(text, "hazards", dumped(hazardsJson(outline, trace)));
    if (options.why) {
        ProbeJson lines = ProbeJson::array();
        for (const Line line : whyOutput(Dataflow(outline, trace)).lines) {
            lines.push_back(lineJson(outline, line));
        }
        appendMember(text, "why", dumped(lines));
    }
    if (options.gpu) appendMember(text, "gpu", gpuJson(outline, trace, *options.gpu));
    return text;
}

}  // namespace fragscope
