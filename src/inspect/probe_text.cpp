#include <algorithm>

#include "inspect/format.h"
#include "inspect/gpu_comparison.h"
#include "inspect/hazards.h"
#include "inspect/line_values.h"
#include "inspect/probe_report.h"
#include "inspect/provenance.h"
#include "inspect/two_runs.h"
#include "inspect/varyings.h"
#include "inspect/why.h"
#include "program/pass.h"

namespace fragscope {
namespace {

constexpr std::size_t kWidestCode = 64;

bool startsCharacter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

/// A line of code without its comment, cut to kWidestCode characters.
std::string shownCode(std::string_view line) {
    line = line.substr(0, line.find("//"));
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    std::string code;
    std::size_t characters = 0;
    for (const char byte : line) {
        if (startsCharacter(byte) && ++characters == kWidestCode) return code + "…";
        code += byte == '\t' ? ' ' : byte;
    }
    return code;
}

std::size_t characterCount(const std::string& text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, startsCharacter));
}

std::string valuesText(const Occurrences& occurrences, const LineValues& line) {
    if (line.notRun && std::ranges::none_of(line.values, &ShownValue::differs))
        return line.values.empty() ? "" : "not run";
    std::string text;
    for (const ShownValue& value : line.values) {
        std::string shown = value.text();
        if (shown.empty()) continue;
        if (value.standIn) shown += "  (stand-in)";
        if (value.other && value.differs) shown += "  against " + *value.other;
        if (line.values.size() > 1) {
            shown.erase(0, shown.find_first_not_of(' '));
            if (value.kind != ValueKind::Condition && value.kind != ValueKind::Action) {
                shown.insert(0, value.name + " ");
            }
        }
        text += (text.empty() ? "" : "; ") + shown;
    }
    const std::string label = line.label(occurrences);
    return label.empty() ? text : text + "  (" + label + ")";
}

/// An included file shows only what ran.
std::string fileListing(const Occurrences& occurrences, const Inputs& inputs, std::uint32_t file,
                        const Why* why, const Trace* against) {
    const SourceFile& source = occurrences.outline().shader().files[file];
    std::vector<LineValues> lines = lineValues(occurrences, inputs, file);
    if (against) addOtherValues(lines, occurrences, {occurrences.outline(), *against, inputs});
    if (file != 0) std::erase_if(lines, [](const LineValues& line) { return line.notRun; });
    if (lines.empty()) return "";

    std::size_t codeWidth = 0;
    for (const LineValues& line : lines) {
        codeWidth =
            std::max(codeWidth, characterCount(shownCode(source.lineText(line.line.number))));
    }
    const std::size_t numberWidth = std::to_string(source.lineCount()).size();
    std::string text = source.name() + "\n";
    for (const LineValues& line : lines) {
        const std::string number = std::to_string(line.line.number);
        const std::string code = shownCode(source.lineText(line.line.number));
        text += why && std::ranges::binary_search(why->lines, line.line) ? "* " : "  ";
        text.append(numberWidth - number.size(), ' ').append(number).append("  ").append(code);
        text.append(codeWidth - characterCount(code), ' ').append(" | ");
        text += valuesText(occurrences, line) + "\n";
    }
    return text + "\n";
}

std::string outcomeText(const Trace& trace) {
    const std::string pixel =
        "pixel " + std::to_string(trace.pixel.x) + "," + std::to_string(trace.pixel.y);
    if (!trace.covered) return pixel + " is outside what the vertex stage draws\n";
    if (trace.exhausted) return pixel + " ran out of its budget of operations\n";
    if (trace.discarded) return pixel + " is discarded\n";
    const auto color = std::bit_cast<std::array<Word, 4>>(trace.color);
    return pixel + " has the colour " + formatBrief(Type::of(Base::Float, 4), color) + "\n";
}

/// Each corner's weight, and what it gave the varyings that the fragment stage reads.
std::string winnerText(const Outline& outline, const Trace& trace, const Inputs& inputs) {
    const Winner& winner = *trace.winner;
    std::string text =
        "it is in " + nameOfWinner(winner, instancesOf(outline.shader().draw, *inputs.mesh) > 1) +
        (winner.others > 0 ? ", which won it from " + countOf(winner.others, "other") : "") + "\n";
    for (std::size_t at = 0; at < winner.corners.size(); ++at) {
        const Winner::Corner& corner = winner.corners[at];
        text += "  " + nameOfCorner(winner, at) + ": vertex " + std::to_string(corner.vertex) +
                ", weight " + formatBrief(corner.weight);
        for (const auto& [input, value, output] : trace.inputs) {
            if (!output || !input->used || !takesFrom(winner, at, *input)) continue;
            text += "; " + input->name + " " + formatBrief(input->type, corner.valueOf(*output));
        }
        const bool isListed = !outline.vertex() &&
                              at == std::min<std::size_t>(inputs.corner, winner.corners.size() - 1);
        text += isListed ? " (listed above)\n" : "\n";
    }
    return text;
}

std::string vertexLinesText(const Outline& outline, const Trace& trace, const Why& why) {
    std::string text;
    for (const Line line : vertexLinesBehind(outline, trace, why)) {
        const SourceFile& file = outline.shader().files[line.file];
        const std::string_view code = file.lineText(line.number);
        text += "  " + file.name() + ":" + std::to_string(line.number) + ": ";
        text.append(code.substr(std::min(code.find_first_not_of(" \t"), code.size()))).append("\n");
    }
    return text.empty() ? text : "and through its varyings, from\n" + text;
}

std::string eventText(const Occurrences& shown, EventId event) {
    const Outline& outline = shown.outline();
    const std::string label = shown.labelOf(event);
    return outline.describe(outline.lineOf(shown.trace().events[event].site)) + ": " +
           describeEvent(outline, shown.trace(), event) +
           (label.empty() ? "\n" : "  (" + label + ")\n");
}

std::string againstText(const Occurrences& shown, const Trace& against, const Inputs& inputs) {
    const Outline& outline = shown.outline();
    const auto branch = firstBranch(outline, shown.trace(), {outline, against, inputs});
    std::string text = outcomeText(against) +
                       (branch ? "they first branch apart at " + eventText(shown, branch->own)
                               : "they take the same branches\n");
    for (const Parting& parting :
         likeliestPartings(outline, shown.trace(), {outline, against, inputs}))
        text += "their colours differ through " + eventText(shown, parting.at.own);
    return text;
}

std::string originText(const std::optional<OriginReport>& origin) {
    if (!origin) return "the colour has no NaN and no infinity\n";
    return origin->file + ":" + std::to_string(origin->line) + ": origin: " + origin->cause + " (" +
           origin->pass +
           (origin->pass == kCubePass ? " " + std::string(kFaceNames.at(origin->face)) : "") +
           ", frame " + std::to_string(origin->frame) + ", pixel " +
           std::to_string(origin->pixel.x) + "," + std::to_string(origin->pixel.y) + ")\n";
}

}  // namespace

std::string probeText(const Outline& outline, const Trace& cpu, const Inputs& inputs,
                      const ReportOptions& options) {
    const bool showsGpu = options.gpu && !options.gpu->replayed.replay->strayed;
    const Trace& trace = showsGpu ? options.gpu->replayed : cpu;
    Occurrences occurrences(outline, trace);
    std::optional<Why> why;
    std::vector<EventId> path;
    if (options.why) {
        const Dataflow dataflow(outline, trace);
        why = whyOutput(dataflow);
        path = shortPathFrom(dataflow, strandOfOutput(dataflow));
        if (!options.against) occurrences.prefer(why->events, path, kNoSite);
    }

    std::string text;
    const std::vector<SourceFile>& files = outline.shader().files;
    for (auto file = static_cast<std::uint32_t>(files.size());
         (trace.covered || !trace.events.empty()) && file-- > 0;) {
        text += fileListing(occurrences, inputs, file, why ? &*why : nullptr, options.against);
    }
    text += outcomeText(trace);
    if (trace.vanished)
        text += describeVanishing(*trace.vanished, outline.shader().language()) + "\n";
    if (trace.winner) text += winnerText(outline, trace, inputs);
    for (const Uniform* input : standInsOf(outline.shader(), inputs))
        text += "nothing feeds " + input->name + ", so it is a stand-in; --set gives it a value\n";
    if (inputs.half) text += "mediump and lowp are computed in 16 bits, as on phones\n";
    if (why) text += "* marks the lines that fed it\n";
    for (const EventId event : path) text += "  from " + eventText(occurrences, event);
    if (why) text += vertexLinesText(outline, trace, *why);
    if (!options.earlierLines.empty()) text += "and through the texels that it read, from\n";
    for (const FeedingLine& line : options.earlierLines) {
        text += "  " + line.file + ":" + std::to_string(line.line) +
                (line.file == line.pass ? ": " : ", in " + line.pass + ": ") +
                line.code.substr(std::min(line.code.find_first_not_of(" \t"), line.code.size())) +
                "\n";
    }
    if (options.capture)
        text += "draw " + std::to_string(options.capture->draw) + ": " + options.capture->message +
                "\n";
    if (options.origin) text += originText(*options.origin);
    if (options.against) text += againstText(occurrences, *options.against, inputs);
    for (const WatchReport& watch : options.watches) {
        text += "after line " + std::to_string(watch.line) + ", " + watch.expression +
                (!watch.flaw.empty()   ? " cannot be watched: " + watch.flaw
                 : watch.value.empty() ? " is not run"
                                       : " is " + formatBrief(watch.type, watch.value)) +
                "\n";
    }
    if (trace.truncated) {
        text +=
            "the trace was cut: the colour and these values are right, and other answers are "
            "partial\n";
    }
    for (const HazardNote& note : hazardMarks(occurrences)) {
        if (note.markedLine != note.line && !note.corner) continue;
        text += files[note.line.file].name() + ":" + std::to_string(note.line.number) + ":" +
                std::to_string(note.column) + (isMild(note.kind) ? ": note: " : ": hazard: ") +
                note.message + (note.occurrence.empty() ? "" : " (" + note.occurrence + ")") +
                (note.reachesOutput ? "\n" : " (does not reach the output)\n");
    }
    if (options.gpu) {
        const GpuComparison comparison =
            compareWithGpu(outline, cpu, options.gpu->replayed, options.gpu->recorded);
        text += (showsGpu ? "These values are the GPU's. " : "") + comparison.summary + ". " +
                comparison.detail + "\n";
    }
    return printable(text);  // So that a shader cannot write to the terminal.
}

}  // namespace fragscope
