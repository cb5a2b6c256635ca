// A figure's view, as the `View` of web/element/protocol.ts.

#include <algorithm>
#include <utility>

#include "figure/view.h"
#include "wasm/session.h"

namespace fragscope {
namespace {

void writeListing(const Listing& listing, Reply& reply) {
    reply.key("listing").object().field("foldable", listing.foldable).key("lines").array();
    for (const ListedLine& line : listing.lines) writeListedLine(line, listing.indent, reply);
    reply.end().end();
}

void writeControls(const Figure& figure, Reply& reply) {
    constexpr std::array kKinds{"slider", "number", "color", "switch", "choice", "handle"};
    reply.key("controls").array();
    for (const Control& control : figure.controls()) {
        const Annotation& annotation = control.uniform->annotation;
        reply.object().key("form").object().field("kind", kKinds[static_cast<int>(control.kind)]);
        reply.field("uniform", control.uniform->name).field("label", control.label);
        reply.field("description", annotation.description).field("count", control.values.size());
        reply.field("low", control.range.low).field("high", control.range.high);
        reply.field("step", control.range.step).list("choices", annotation.choices);
        reply.field("characters", std::max(control.textOf(control.range.low).size(),
                                           control.textOf(control.range.high).size()));
        reply.list("keys", annotation.keys).end();
        reply.list("values", control.values).key("texts").array();
        for (const double value : control.values) reply.value(control.textOf(value));
        reply.end().end();
    }
    reply.end().key("samplers").array();
    for (const Uniform& uniform : figure.shader()->uniforms) {
        if (uniform.type.base != Base::Sampler || !uniform.used) continue;
        const TextureChoice choice = textureOf(figure, uniform);
        reply.object().field("uniform", uniform.name).field("image", choice.image);
        reply.field("type", uniform.type.name())
            .field("filter", static_cast<int>(choice.sampling.filter));
        reply.field("wrap", static_cast<int>(choice.sampling.wrap));
        const Inputs& inputs = figure.inputs();
        reply.field("upsideDown", inputs.textures[inputs.uniforms[uniform.offset]].upsideDown())
            .end();
    }
    reply.end();
}

void writeValues(const Session& session, Reply& reply) {
    const Figure& figure = session.figure;
    reply.key("values").object().key("lines").array();
    for (const LineValues& line : listedValues(figure))
        writeLineValues(*figure.occurrences(), line, reply);
    reply.end().key("readouts").array();
    for (const std::string& name : session.readouts) {
        reply.object().field("name", name).key("shown");
        writeValue(readValue(figure, name).value_or(ShownValue()), reply);
        reply.end();
    }
    reply.end();
    if (const Probed* probed = figure.probed()) {
        reply.key("probed").object().field("x", probed->trace.pixel.x);
        reply.field("y", probed->trace.pixel.y).list("color", probed->trace.color).end();
    }
    reply.end();
}

void writeMarks(const Figure& figure, Reply& reply) {
    const Viewport& viewport = figure.viewport();
    writePoint(reply, "frame", viewport.frame);
    writePoint(reply, "origin", viewport.origin);
    writePoint(reply, "size", viewport.size);
    const ProbeMark mark = probeMark(figure);
    reply.key("probe").object().field("x", mark.pixel.x).field("y", mark.pixel.y);
    writePoint(reply, "point", mark.point);
    writePoint(reply, "grip", gripPoint(figure));
    reply.field("pixelSize", mark.pixelSize).field("outcome", mark.outcome);
    reply.field("loupePixels", ProbeMark::kLoupePixels);
    reply.field("pinned", figure.state().pinned).field("stale", figure.stale()).end();

    reply.key("handles").array();
    for (const HandleMark& handle : handleMarks(figure)) {
        reply.object().field("uniform", handle.uniform).field("label", handle.label);
        writePoint(reply, "point", handle.point);
        reply.end();
    }
    reply.end();
}

void writeChosen(const Figure& figure, Reply& reply) {
    const std::optional<ChosenTitle> title = chosenTitle(figure);
    if (!title) return;
    reply.key("chosen").object().field("place", title->place).field("name", title->name);
    if (title->line.file == 0) reply.field("line", title->line.number);
    reply.field("occurrence", title->occurrence).field("canBeGrey", title->canBeGrey);
    reply.field("hasRange", title->hasRange).field("grey", figure.state().grey);
    reply.field("locked", figure.state().lockedRange.has_value()).end();
}

void writeStoppage(const Figure& figure, Reply& reply) {
    const std::optional<Stoppage>& stoppage = figure.painter().stoppage();
    if (!stoppage) return;
    reply.key("stoppage").object();
    writePoint(reply, "pixel", {stoppage->pixel.x, stoppage->pixel.y});
    if (const auto& loop = stoppage->loop) {
        const SourceFile& file = stoppage->shader->files[loop->file];
        reply.field("file", file.name()).field("line", file.lineOf(loop->begin));
    }
    reply.end();
}

void writeStatus(const Figure& figure, Reply& reply) {
    const FigureState& state = figure.state();
    const Uniform* camera = figure.camera();
    reply.field("hasShader", figure.shader() != nullptr).field("broken", figure.broken());
    reply.field("hasClock", figure.hasClock());
    reply.field("usesTime", figure.uses(HostInput::Time) || figure.uses(HostInput::Frame));
    reply.field("playing", state.playing).field("time", state.host.time);
    reply.field("usesMouse", figure.usesMouse());
    reply.field("dragSetsMouse", state.dragSetsMouse).field("revealed", state.listing.revealed);
    reply.field("camera", !camera ? "lens" : camera->annotation.orbit ? "orbit" : "view");
    reply.field("zoom", camera ? figure.view().z : state.lens.zoom);
    reply.field("fixed", figure.fixedSize().has_value());
    reply.field("partial", figure.painter().partial());
    reply.field("progress", figure.painter().progress()).key("notices").array();
    for (const Notice& notice : notices(figure)) {
        reply.object().field("text", notice.text);
        reply.field("offersFullResolution", notice.action == NoticeAction::FullResolution).end();
    }
    reply.end();
}

}  // namespace

void writeView(Session& session, Reply& reply) {
    const Figure& figure = session.figure;
    const Revisions& now = figure.revisions();
    const Revisions before = std::exchange(session.sent, now);
    reply.object();
    if (now.listing != before.listing) writeListing(figure.listing(), reply);
    if (now.uniforms != before.uniforms) writeControls(figure, reply);
    if (now.listing != before.listing || now.readouts != before.readouts) {
        session.readouts = readoutNames(figure);
    }
    if (now.values != before.values) writeValues(session, reply);
    const std::uint32_t picture = figure.painter().revision();
    if (std::exchange(session.sentPicture, picture) != picture) {
        const std::optional<Legend>& legend = figure.painter().legend();
        writeLegend(legend ? &*legend : nullptr, reply);
    }
    writeMarks(figure, reply);
    writeChosen(figure, reply);
    writeStoppage(figure, reply);
    writeStatus(figure, reply);
    writeInspection(session, reply);
    reply.end();
}

void writePoint(Reply& reply, std::string_view name, glm::dvec2 point) {
    reply.key(name).array().value(point.x).value(point.y).end();
}

void writeListedLine(const ListedLine& line, int indent, Reply& reply) {
    constexpr std::array kDisplays{"shown", "folded", "dropped"};
    reply.object().field("number", line.number).field("choosable", line.choosable);
    reply.field("display", kDisplays[static_cast<int>(line.display)]).key("runs");
    writeRuns(line.runs, indent, reply);
    reply.key("values").array();
    for (const ValueRoom& room : line.values) {
        reply.object().field("name", room.name).field("characters", room.characters);
        reply.field("swatch", room.swatch).end();
    }
    reply.end().end();
}

void writeLineValues(const Occurrences& occurrences, const LineValues& line, Reply& reply) {
    reply.object().field("number", line.line.number);
    if (line.notRun) reply.field("notRun", true);
    if (const EventId event = line.labelledEvent(); event != kNoEvent) {
        reply.field("occurrence", occurrences.labelOf(event));
    }
    reply.key("values").array();
    for (const ShownValue& value : line.values) writeValue(value, reply);
    reply.end().end();
}

void writeLegend(const Legend* legend, Reply& reply) {
    reply.key("legend");
    if (!legend) {
        reply.null();
        return;
    }
    reply.object()
        .field("low", legend->low)
        .field("high", legend->high)
        .field("note", legend->note);
    reply.field("hatched", legend->hatched).key("ramp").array();
    for (const Legend::Rgb& color : legend->ramp) {
        reply.value(color[0] << 16U | color[1] << 8U | color[2]);
    }
    reply.end().key("keys").array();
    for (const Legend::Key& key : legend->keys) {
        reply.object().field("label", key.label).list("color", key.color).end();
    }
    reply.end().end();
}

void writeValue(const ShownValue& value, Reply& reply) {
    reply.object().field("text", value.text());
    if (!value.ran) {
        reply.field("mood", "idle");
    } else if (value.kind == ValueKind::Condition && value.type.base == Base::Bool) {
        reply.field("mood", value.words[0] ? "true" : "false");
    }
    if (value.elsewhere) reply.field("elsewhere", true);
    if (const auto swatch = swatchOf(value)) reply.list("swatch", *swatch);
    reply.end();
}

void writeRuns(const std::vector<CodeRun>& runs, std::size_t indent, Reply& reply) {
    constexpr std::array kClasses{"plain",   "keyword", "function",   "number",
                                  "uniform", "comment", "annotation", "directive"};
    reply.array();
    for (const CodeRun& run : runs) {
        const std::size_t skipped = std::min(indent, run.text.size());
        indent -= skipped;
        reply.array().value(kClasses[static_cast<int>(run.kind)]);
        reply.value(run.text.substr(skipped)).end();
    }
    reply.end();
}

void writeProblems(const std::vector<SettingProblem>& problems, Reply& reply) {
    reply.array();
    for (const SettingProblem& problem : problems) {
        reply.object().field("attribute", problem.name).field("message", problem.message).end();
    }
    reply.end();
}

}  // namespace fragscope
