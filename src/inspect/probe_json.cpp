#include <algorithm>
#include <cmath>

#include "inspect/format.h"
#include "inspect/gpu_comparison.h"
#include "inspect/hazards.h"
#include "inspect/json_writer.h"
#include "inspect/probe_report.h"
#include "inspect/why.h"

namespace fragscope {
namespace {

/// A float gets the fewest digits that give it back.
void writeScalar(Base base, Word word, JsonWriter& json) {
    if (base == Base::Float && std::isfinite(floatOf(word))) {
        json.raw(formatExact(Type::of(base), std::span(&word, 1)));
    } else {
        json.value(numberOf(base, word));
    }
}

void writeColor(const std::array<float, 4>& color, JsonWriter& json) {
    json.key("color").array();
    for (const float channel : color) writeScalar(Base::Float, wordOf(channel), json);
    json.end();
}

void writeWords(std::string_view key, const Type& type, std::span<const Word> value,
                JsonWriter& json) {
    json.key(key).array();
    for (std::uint32_t i = 0; i < value.size(); ++i) writeScalar(type.baseAt(i), value[i], json);
    json.end();
}

JsonWriter& openLine(const Outline& outline, Line line, JsonWriter& json) {
    return json.object()
        .field("file", printable(outline.shader().files[line.file].name()))
        .field("line", line.number);
}

/// `part` is the value of the step's Part site, if it has one.
void writeStep(const Outline& outline, SiteId id, std::span<const Word> value,
               std::span<const Word> part, JsonWriter& json) {
    const Site& site = outline.site(id);
    openLine(outline, outline.lineOf(id), json)
        .field("name", outline.nameOf(id))
        .field("type", site.type.name());
    writeWords("value", site.type, value, json);
    const SiteId partId = outline.program().partOf(id);
    const SiteId target = partId == kNoSite ? id : partId;
    json.field("target", printable(outline.nameOf(target)));
    writeWords("written", outline.site(target).type, target == id ? value : part, json);
    json.end();
}

void writeRun(const Outline& outline, const Trace& trace, JsonWriter& json) {
    writeColor(trace.color, json);
    json.field("discarded", trace.discarded)
        .field("covered", trace.covered)
        .field("truncated", trace.truncated);
    json.field("exhausted", trace.exhausted)
        .field("operations", trace.operations)
        .key("steps")
        .array();
    for (EventId event = 0; event < trace.events.size(); ++event) {
        const SiteId site = trace.events[event].site;
        if (!outline.site(site).isStep()) continue;
        const EventId next = std::min<EventId>(event + 1, trace.events.size() - 1);
        writeStep(outline, site, trace.valueOf(event), trace.valueOf(next), json);
    }
    json.end().key("hazards").array();
    for (const HazardNote& note : hazardNotes(outline, trace)) {
        openLine(outline, note.line, json).field("column", note.column);
        json.field("kind", hazardName(note.kind));
        json.field("message", printable(note.message))
            .field("reachesOutput", note.reachesOutput)
            .end();
    }
    json.end();
}

void writeGpuRun(const Outline& outline, const Trace& trace, const GpuTrace& gpu,
                 JsonWriter& json) {
    const GpuComparison comparison = compareWithGpu(outline, trace, gpu);
    writeColor(gpu.color, json.object());
    json.field("verdict", verdictName(comparison.verdict))
        .field("message", printable(comparison.detail));
    json.key("steps").array();
    for (std::size_t i = 0; i < gpu.steps.size(); ++i) {
        const GpuTrace::Step& step = gpu.steps[i];
        if (!outline.site(step.site).isStep()) continue;
        writeStep(outline, step.site, step.value, partWrittenBy(outline, gpu, i), json);
    }
    json.end().key("firstDifference");
    if (const auto& difference = comparison.difference) {
        const SiteId site = difference->site;
        openLine(outline, outline.lineOf(site), json).field("name", outline.nameOf(site));
        writeWords("cpu", outline.site(site).type, difference->cpu, json);
        writeWords("gpu", outline.site(site).type, difference->gpu, json);
        json.field("cause", causeName(difference->cause)).end();
    } else {
        json.null();
    }
    json.end();
}

}  // namespace

std::string probeJson(const Outline& outline, const Trace& trace, const ReportOptions& options) {
    JsonWriter json;
    writeRun(outline, trace, json.object());
    if (options.why) {
        json.key("why").array();
        for (const Line line : whyOutput(Dataflow(outline, trace)).lines)
            openLine(outline, line, json).end();
        json.end();
    }
    if (options.gpu) writeGpuRun(outline, trace, *options.gpu, json.key("gpu"));
    return json.end().text();
}

}  // namespace fragscope
