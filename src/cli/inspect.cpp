// `fragscope inspect`: any of the Inspector's tools, as text or as JSON.

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/frames.h"
#include "figure/site_names.h"
#include "files/image_file.h"
#include "inspect/format.h"
#include "tools/inspector.h"

namespace fragscope {
namespace {

using Json = nlohmann::ordered_json;

/// Nobody waits for a frame here.
constexpr Deadline kNoDeadline{INFINITY};

Json placeJson(const Outline& outline, Line line) {
    return {{"file", outline.shader().files[line.file].name()}, {"line", line.number}};
}

/// As `probe --json` has those that are not finite.
Json numberJson(double number) {
    if (std::isfinite(number)) return number;
    return std::isnan(number) ? "nan" : number < 0 ? "-inf" : "inf";
}

/// What a panel shows, less what is only there to be pressed.
Json answerJson(const Outline& outline, const ToolView& view, const LineMarks& marks) {
    Json answer{{"title", view.title}, {"text", view.text}};
    for (const ToolPicker& picker : view.pickers) {
        for (const ToolOption& option : picker.options) {
            if (!option.selected) continue;
            answer["choices"].push_back(
                {{"label", picker.label}, {"choice", option.label}, {"guessed", picker.guessed}});
        }
    }
    for (const ToolOption& option : view.items) {
        Json& item =
            answer["items"].emplace_back(option.line ? placeJson(outline, *option.line) : Json());
        item["text"] = option.label;
        if (const std::optional<Place>& place = option.place) {
            item["pass"] = place->pass;
            if (place->pass == kVertexPass) item["corner"] = place->corner + 1;
            if (place->draw.number > 0) item["draw"] = place->draw.number;
            item["frame"] = place->frame;
            item["at"] = {place->pixel.x, place->pixel.y};
        }
        if (option.pixel) item["at"] = {option.pixel->x, option.pixel->y};
    }
    for (const LineNote& note : marks.notes)
        answer["notes"].emplace_back(placeJson(outline, note.line))["text"] = note.text;
    for (const Line line : marks.lit.value_or(std::vector<Line>()))
        answer["lit"].push_back(placeJson(outline, line));
    for (const LineCost& cost : marks.costs) {
        answer["costs"].emplace_back(placeJson(outline, cost.line))["operations"] =
            std::llround(cost.operations);
    }
    if (const Legend* legend = view.legend)
        answer["legend"] = {{"low", legend->low}, {"high", legend->high}, {"note", legend->note}};
    for (std::size_t x = 0; view.plot && x < view.plot->points.size(); ++x) {
        Json& point = answer["plot"].emplace_back();
        for (int i = 0; i < view.plot->components; ++i)
            point.push_back(numberJson(view.plot->points[x].at(i)));
    }
    if (view.plotFrames) answer["frames"] = *view.plotFrames;
    for (std::size_t i = 0; view.march && i < view.march->steps.size(); ++i) {
        const RayStep& step = view.march->steps[i];
        answer["steps"].push_back({{"iteration", step.iteration},
                                   {"along", numberJson(step.along)},
                                   {"distance", numberJson(step.distance)},
                                   {"overshot", step.overshot}});
    }
    for (const TexelGrid& grid : view.texels) {
        Json& level = answer["texels"].emplace_back(Json{{"caption", grid.caption}});
        for (const TexelCell& cell : grid.cells)
            level["cells"].push_back(
                {{"place", cell.place}, {"weight", cell.weight}, {"color", cell.color}});
    }
    return answer;
}

void printAnswer(const Outline& outline, const ToolView& view, const LineMarks& marks,
                 std::ostream& out) {
    const auto say = [&](const std::string& text) { out << printable(text) << '\n'; };
    const auto sayOn = [&](Line line, const std::string& text) {
        say(outline.shader().files[line.file].name() + ":" + std::to_string(line.number) + ": " +
            text);
    };
    say(view.title);
    if (!view.text.empty()) say(view.text);
    for (const ToolPicker& picker : view.pickers) {
        for (const ToolOption& option : picker.options) {
            if (option.selected)
                say(picker.label + (picker.guessed ? " (a guess): " : ": ") + option.label);
        }
    }
    for (const ToolOption& item : view.items) {
        const auto& at = item.pixel;
        say("- " + item.label +
            (at ? ", as at " + std::to_string(at->x) + "," + std::to_string(at->y) : ""));
    }
    if (const Legend* legend = view.legend)
        say("The map runs from " + legend->low + " to " + legend->high + ": " + legend->note + ".");
    for (const TexelGrid& grid : view.texels) {
        say(grid.caption);
        for (const TexelCell& cell : grid.cells)
            say("- " + cell.weight + " of texel " + cell.place + ", which is " + cell.value);
    }
    for (const LineNote& note : marks.notes) sayOn(note.line, note.text);
    for (const Line line : marks.lit.value_or(std::vector<Line>()))
        sayOn(line, std::string(outline.shader().files[line.file].lineText(line.number)));
    for (const LineCost& cost : marks.costs)
        sayOn(cost.line, countOf(std::llround(cost.operations), "operation"));
    for (std::size_t x = 0; view.plot && x < view.plot->points.size(); ++x) {
        out << x + (view.plotFrames ? (*view.plotFrames)[0] : 0);
        for (int i = 0; i < view.plot->components; ++i)
            out << '\t' << formatBrief(view.plot->points[x].at(i));
        out << '\n';
    }
    for (std::size_t i = 0; view.march && i < view.march->steps.size(); ++i) {
        const RayStep& step = view.march->steps[i];
        say("Step " + std::to_string(step.iteration + 1) + ": at " + formatBrief(step.along) +
            ", the distance is " + formatBrief(step.distance) +
            (step.overshot ? ", overshot" : ""));
    }
}

}  // namespace

Exit runInspect(Scene scene, const InspectOptions& options, const Console& console) {
    const Outline& outline = scene.good().outline;
    ToolChoice asked;
    Refusal refusal = readTool(outline, options.tool, asked);
    if (!refusal && !asked.tool) refusal = "it takes one of " + toolNames();
    if (refusal) return console.fail(Exit::WrongCall, "--tool " + options.tool + ": " + *refusal);
    const Inputs& inputs = scene.inputs;
    const Pixel pixel =
        options.at
            ? Pixel{options.at->first, options.at->second}
            : Viewport{{inputs.width, inputs.height}}.pixelFromPosition(scene.state.position);
    refusal = refusalOfPixel(scene, pixel);
    std::optional<Pixel> second;
    if (options.against) second = {options.against->first, options.against->second};
    if (!refusal && second) refusal = refusalOfPixel(scene, *second, "--against");
    if (!refusal && second.has_value() != (asked.tool->compares == Comparison::Pixels))
        refusal = "--tool compare and --against go together";
    if (!refusal && asked.tool->compares == Comparison::Versions)
        refusal =
            "--tool " + options.tool + " follows edits, which a figure has and a file has not";
    if (!refusal && !options.output.empty()) refusal = refusalOfOutput(scene, options.output);
    if (refusal) return console.fail(Exit::WrongCall, *refusal);

    DriverAnswer driver;
    const bool asksGpu = options.gpu || asked.tool->asksGpu;
    if (asksGpu) {
        driver = probeOnGpu(scene, pixel, options.maxGpuSteps);
        if (!driver.failure.empty())
            return console.fail(Exit::BadInput, "the GPU could not be asked: " + driver.failure);
    }
    Evaluator& evaluator = scene.good().evaluator;
    const Probed cpus{evaluator.probe(inputs, pixel), inputs};
    GpuOpinion gpu;
    if (asksGpu) {
        auto& [recorded, replayed] = driver.run;
        gpu.answer = std::make_shared<GpuAnswer>(GpuAnswer{
            compareWithGpu(outline, cpus.trace, replayed, recorded),
            std::make_shared<Probed>(Probed{std::move(replayed), inputs}), recorded.exhausted});
    }
    const Probed& probed = gpu.runToShow() && !asked.tool->needsCpuRun ? *gpu.runToShow() : cpus;
    const Occurrences occurrences(outline, probed.trace, scene.state.pins);
    Situation now{outline, evaluator, inputs,  pixel,       scene.state.pins,
                  asked,   gpu,       &probed, &occurrences};
    now.place = {scene.passes->named(scene.state.pass).name,
                 scene.state.host.timing().number,
                 inputs.face,
                 pixel,
                 inputs.corner,
                 inputs.draw};
    now.past = scene.past();
    std::optional<Trace> against;
    std::optional<OtherRun> other;
    if (second) {
        against =
            now.showsGpuRun() ? wholeGpuRun(scene, *second) : evaluator.probe(inputs, *second);
        if (!against)
            return console.fail(Exit::BadInput,
                                "the GPU's run of the second pixel could not be had whole");
        now.second = {&other.emplace(OtherRun{outline, *against, inputs})};
    }
    Inspector inspector;
    inspector.follow(now);
    while (inspector.busy()) {
        inspector.examine(now, kNoDeadline);
        inspector.survey(now, kNoDeadline);
        scene.gpu->wait();
    }
    if (!options.output.empty()) {
        if (!inspector.overlay())
            return console.fail(Exit::WrongCall,
                                "-o: `" + options.tool + "` makes no picture here");
        const std::string failure = savePng(options.output, inspector.overlay()->image);
        if (!failure.empty()) return console.fail(Exit::BadInput, failure);
    }
    const ToolView view = *inspector.view(now);
    LineMarks marks = inspector.marks(now);
    if (marks.lit) std::ranges::sort(*marks.lit);
    if (options.json) {
        console.out
            << answerJson(outline, view, marks).dump(-1, ' ', false, Json::error_handler_t::replace)
            << '\n';
    } else {
        printAnswer(outline, view, marks, console.out);
    }
    return probed.trace.exhausted ? reportExhausted(scene, probed.trace, console) : Exit::Success;
}

}  // namespace fragscope
