#include "figure/view.h"
#include "draw/builtin_images.h"
#include "figure/sampler_needs.h"
#include "program/pass.h"

#include <algorithm>
#include <cmath>

#include "figure/capture_view.h"
#include "figure/picture_choice.h"
#include "figure/simulation_view.h"
#include "figure/site_names.h"
#include "inspect/exhaustion.h"
#include "inspect/varyings.h"
#include "program/words.h"

namespace fragscope {
namespace {

/// Whether the listing or a control already displays it.
bool isDisplayed(const Figure& figure, const Variable& variable) {
    const Line line = figure.outline()->lineOf(variable.span);
    const bool isDeclared =
        variable.system == SystemValue::None || figure.shader()->language() == Language::Wgsl;
    if (isDeclared && line.file == 0 &&
        figure.listing().lines[line.number - 1].display == LineDisplay::Shown) {
        return true;
    }
    return std::ranges::any_of(figure.controls(), [&](const Control& control) {
        return control.uniform->variable->name == variable.name &&
               control.kind != ControlKind::Handle;
    });
}

/// Whether some shown line names it. What only folded or included code reads would be clutter.
bool isMentioned(const Figure& figure, const Variable& variable) {
    return std::ranges::any_of(figure.outline()->program().exprs, [&](const Expr& expr) {
        if (expr.kind != ExprKind::Variable || expr.variable != &variable) return false;
        if (expr.span.file != 0) return false;
        const int line = figure.outline()->lineOf(expr.span).number;
        return figure.listing().lines[line - 1].display == LineDisplay::Shown;
    });
}

/// Nearly every vertex stage reads these, and a row has room for a quarter of one.
bool isCameraMatrix(const Uniform* uniform) {
    return uniform && isOfCamera(uniform->host) && uniform->type.isMatrix();
}

/// A host's struct may have twenty members, of which a shader reads one.
void addReadouts(const Shader& shader, const Variable& variable, std::vector<std::string>& names) {
    if (variable.storage != Storage::Uniform || !variable.type.structure ||
        variable.type.isArray()) {
        if (!isCameraMatrix(findUniform(shader, variable.name))) names.push_back(variable.name);
        return;
    }
    for (const Uniform& member : shader.uniforms) {
        if (member.variable->name == variable.name && member.used && !isCameraMatrix(&member) &&
            member.type.base != Base::Sampler)
            names.push_back(member.name);
    }
}

ChosenTitle titleOfSite(const Figure& figure, const ChosenSite& chosen) {
    const Outline& outline = *figure.outline();
    ChosenTitle title{lineOfChoice(outline, chosen)};
    const std::string& file = outline.shader().files[title.line.file].name();
    title.place =
        (title.line.file == 0 ? "Line " : file + ", line ") + std::to_string(title.line.number);
    title.name = outline.partOf(chosen.site, chosen.scalar).name;
    if (const Occurrences* occurrences = figure.occurrences()) {
        const EventId event = occurrences->eventOf(chosen.site);
        if (event != kNoEvent) title.occurrence = occurrences->labelOf(event);
        if (siteValue(*occurrences, figure.probed()->inputs, chosen.site).standIn)
            title.occurrence = "a stand-in";
    }
    return title;
}

}  // namespace

std::vector<HandleMark> handleMarks(const Figure& figure) {
    std::vector<HandleMark> marks;
    const Viewport& viewport = figure.viewport();
    for (const Control& control : figure.controls()) {
        if (control.kind != ControlKind::Handle) continue;
        const Annotation& annotation = control.uniform->annotation;
        const glm::dvec2 position = viewport.positionFromSpace(
            *annotation.handle, {control.values[0], control.values[1]}, figure.view());
        marks.push_back(
            {control.uniform->name, annotation.handleLabel, viewport.stageFromPosition(position)});
    }
    return marks;
}

std::string_view outcomeText(const Figure& figure) {
    switch (probeMark(figure).outcome) {
        case ProbeOutcome::Discarded: return "discarded";
        case ProbeOutcome::Exhausted: return "never finished";
        case ProbeOutcome::Uncovered:
            return figure.shader()->draw.isOneQuad() ? "outside the quad" : "nothing drawn here";
        case ProbeOutcome::Colored: break;
    }
    return {};
}

bool meetsNonFinite(const Trace& trace) {
    const auto hasOne = [](const std::array<float, 4>& numbers) {
        return !std::ranges::all_of(numbers, [](float each) { return std::isfinite(each); });
    };
    return hasOne(trace.color) || std::ranges::any_of(trace.texels, hasOne, &WeightedTexel::value);
}

bool offersTabs(const Figure& figure) {
    const CheckedPasses& passes = figure.checkedPasses();
    if (passes.size() != 2 || passes[0].name != kVertexPass) return passes.size() > 1;
    return !figure.good() || !figure.shader()->draw.isOneQuad() || figure.showsVertices() ||
           figure.attributes().contains("pass");
}

std::optional<glm::dvec2> otherPixelMark(const Figure& figure) {
    if (figure.state().comparing != Comparison::Pixels) return {};
    const Viewport& viewport = figure.viewport();
    return viewport.stageFromPosition(
        viewport.positionFromPixel(viewport.pixelFromPosition(figure.state().against)));
}

ProbeMark probeMark(const Figure& figure) {
    const Viewport& viewport = figure.viewport();
    ProbeMark mark{figure.pixel()};
    mark.point = viewport.stageFromPosition(viewport.positionFromPixel(mark.pixel));
    mark.pixelSize = viewport.size.x / viewport.frame.x;
    if (const Probed* probed = figure.probed()) {
        if (probed->trace.discarded) mark.outcome = ProbeOutcome::Discarded;
        if (probed->trace.exhausted) mark.outcome = ProbeOutcome::Exhausted;
        if (!probed->trace.covered) mark.outcome = ProbeOutcome::Uncovered;
    }
    return mark;
}

std::optional<ChosenTitle> chosenTitle(const Figure& figure) {
    if (!figure.good()) return {};
    const Outline& outline = *figure.outline();
    const FigureState& state = figure.state();
    const std::optional<int> channel = shownChannel(outline, state);
    const LiveWatch* watch = figure.shownWatch();
    if (!state.chosen && !channel && !watch) return {};
    ChosenTitle title = state.chosen ? titleOfSite(figure, *state.chosen)
                                     : ChosenTitle{.line = {0, 0}, .place = "Result"};
    if (channel) title.channel = channelNames(outline, state)[*channel];
    MapKind kind = shownMap(outline, state, false).kind;
    if (watch) {
        title.place = "Watch";
        title.name = state.watches[*state.shownWatch].expression;
        kind = watch->picture({}, 1).map.kind;
    }
    title.canBeGrey = kind == MapKind::Signed;
    title.hasHistogram = kind != MapKind::Boolean;
    title.hasRange = title.hasHistogram && (kind != MapKind::Color || state.lockedRange);
    return title;
}

std::vector<LineValues> listedValues(const Figure& figure, int first, int last) {
    if (figure.broken() || !figure.occurrences()) return {};
    return valuesBeside(figure, *figure.listed(), 0, first, last);
}

std::vector<LineValues> valuesBeside(const Figure& figure, const Occurrences& shown,
                                     std::uint32_t file, int first, int last) {
    std::vector<LineValues> lines = lineValues(shown, figure.probed()->inputs, file, first, last);
    if (const OtherRun* other = figure.situation().second.run) addOtherValues(lines, shown, *other);
    return lines;
}

std::vector<std::string> readoutNames(const Figure& figure) {
    if (figure.broken()) return {};
    std::vector<std::string> names =
        splitWords(figure.showsAuthorsPass() ? figure.state().readouts : "");
    if (!names.empty()) return names;
    for (const Variable& variable : figure.outline()->program().variables) {
        if (variable.isGiven() && variable.used && variable.type.base != Base::Sampler &&
            !isDisplayed(figure, variable) && isMentioned(figure, variable)) {
            addReadouts(*figure.shader(), variable, names);
        }
    }
    return names;
}

std::optional<ShownValue> readValue(const Figure& figure, std::string_view name, int line) {
    const Occurrences* occurrences = figure.occurrences();
    if (!occurrences) return {};
    const Inputs& inputs = figure.probed()->inputs;
    return line == 0 ? namedValue(*occurrences, inputs, name)
                     : namedValueOn(*occurrences, inputs, name, {0, line});
}

std::optional<std::array<float, 4>> swatchOf(const ShownValue& value) {
    if (!value.isColor || value.words.size() < 3) return {};
    std::array<float, 4> color{0, 0, 0, 1};
    const std::size_t channels = value.opaque ? 3 : std::min(color.size(), value.words.size());
    for (std::size_t i = 0; i < channels; ++i) {
        const float channel = floatOf(value.words[i]);
        color[i] = std::isnan(channel) ? 0 : std::clamp(channel, 0.0F, 1.0F);
    }
    return color;
}

std::vector<const Diagnostic*> currentDiagnostics(const Figure& figure) {
    return diagnosticsFor(figure.checked(), figure.state());
}

TextureChoice textureOf(const Figure& figure, const Uniform& sampler, std::uint32_t element) {
    return textureOf(*figure.good()->shader, figure.state(), sampler, element);
}

std::vector<std::string> missingImages(const Figure& figure) {
    std::vector<std::string> names;
    if (!figure.good()) return names;
    for (const GoodPass& pass : *figure.passes()) {
        for (const BoundSampler& sampler : samplersOf(pass.shader(), figure.state())) {
            const std::string& name = sampler.choice.image;
            if (isBuiltinImage(name) || isLiveImage(name) || figure.bundle().images.contains(name))
                continue;
            if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(name);
        }
    }
    return names;
}

std::vector<std::string> meshFilesOf(const Figure& figure) {
    std::vector<std::string> names;
    if (!figure.good()) return names;
    const MeshFiles* files = figure.bundle().meshes.get();
    for (const GoodPass& pass : *figure.passes()) {
        const std::string& name = pass.shader().draw.mesh;
        if (!isMeshName(name)) continue;
        names.push_back(name);
        if (!files || !files->contains(name)) continue;
        for (const std::string& companion : files->at(name).companions) names.push_back(companion);
    }
    return names;
}

std::vector<SettingProblem> attributeProblems(const Figure& figure) {
    FigureState trial;
    std::vector<SettingProblem> problems =
        applySettings(figure.passesFor(figure.attributes()), figure.attributes(), trial);
    const Simulation* simulation = figure.simulation();
    if (simulation && simulation->inputFault() && figure.attributes().contains("input"))
        problems.push_back({"input", "input: " + *simulation->inputFault()});
    return problems;
}

Settings savedState(const Figure& figure, const FigureState& state) {
    if (!figure.good()) return {};
    const Simulation* simulation = figure.simulation();
    const bool keepsInput = figure.waitsForDeferred() && state.input;
    return settingsOf({state, *figure.passes(), figure.frame(),
                       simulation   ? simulation->recordingText()
                       : keepsInput ? *state.input
                                    : ""});
}

std::vector<Notice> notices(const Figure& figure) {
    std::vector<Notice> list;
    if (!figure.shader()) return list;
    if (figure.broken()) list.push_back({"The picture is of the last version that compiled."});
    if (figure.captured()) addCaptureNotices(figure, list);
    if (figure.state().half) {
        list.push_back({figure.shader()->hasHalves()
                            ? "The picture and the values have `mediump` in 16 bits, as on phones."
                            : "This shader has no `mediump`, so 16 bits change nothing.",
                        NoticeAction::LeaveHalf});
    }
    for (const std::string& image : missingImages(figure)) {
        const auto& refused = figure.bundle().refusedImages;
        const auto cause = refused.find(image);
        list.push_back({"The image `" + image + "` " +
                        (cause == refused.end() ? "is missing" : cause->second) +
                        ", so its sampler reads (0, 0, 0, 1)."});
    }
    for (const GoodPass& pass : *figure.passes()) {
        if (figure.heldBack() || figure.captured()) break;
        for (const Misfit& misfit : misfitsOf(pass.shader(), figure.state(), figure.images()))
            list.push_back(
                {"`" + misfit.sampler + "` reads (0, 0, 0, 1): " + misfit.message + "."});
        if (const std::optional<Diagnostic> fault = figure.meshes().faultOf(pass.shader().draw))
            list.push_back({"Nothing is drawn: " + fault->message + "."});
    }
    for (const auto& [sampler, choice] : figure.state().textures) {
        if (!rankOfPass(choice.image) || figure.passes()->find(choice.image)) continue;
        if (!findSampler(*figure.passes(), sampler).second) continue;
        list.push_back({"`" + sampler + "` reads (0, 0, 0, 1): the shader no longer has " +
                        choice.image + "."});
    }
    if (const Probed* run = figure.probed(); run && run->trace.vanished)
        list.push_back({describeVanishing(*run->trace.vanished, figure.shader()->language()) +
                        ", and the Vertex tab has its run."});
    if (figure.simulation()) addSimulationNotices(figure, list);
    const Painter& painter = figure.painter();
    if (!painter.gpuFailure().empty()) {
        list.push_back({"The CPU drew this picture: " + painter.gpuFailure() + "."});
    }
    if (figure.coarseness() > 1) {
        list.push_back({"This shader is slow, so it is drawn at 1/" +
                            std::to_string(figure.coarseness()) + " resolution.",
                        NoticeAction::FullResolution});
    }
    if (painter.finishedByCpu()) {
        list.push_back({"The CPU drew the pixels whose loops are too long for the GPU."});
    }
    const auto placeOf = [&](Span span) {
        return figure.outline()->describe(figure.outline()->lineOf(span));
    };
    if (const auto& stoppage = painter.stoppage();
        stoppage && stoppage->shader == figure.shader()) {
        list.push_back(
            {(stoppage->loop ? "At " + placeOf(*stoppage->loop) + ", the loop may be endless"
                             : "A pixel took too many operations") +
             ", so the red striped pixels were left unfinished."});
    }
    if (const Probed* probed = figure.probed()) {
        if (probed->trace.exhausted) {
            const std::optional<Span> loop = unfinishedLoop(*figure.shader(), probed->trace);
            list.push_back({"This pixel was stopped after " +
                            std::to_string(probed->inputs.operationBudget / 1'000'000) +
                            " million operations" +
                            (loop ? ", in the loop at " + placeOf(*loop) : "") +
                            ". Its values are those it had by then."});
        } else if (probed->trace.truncated) {
            list.push_back(
                {"This pixel's run is too long to keep whole, so some answers are partial."});
        }
    }
    return list;
}

}  // namespace fragscope
