// Requests that change a figure. Most are the commands of figure/commands.h, as they are.

#include <cmath>
#include <utility>

#include "api/open_figure.h"
#include "api/picture.h"
#include "api/source_texts.h"
#include "api/translated_settings.h"
#include "figure/site_names.h"
#include "figure/view.h"

namespace fragscope::api {

/// What a text names and the figure has not been given.
struct MissingNames {
    std::vector<std::string> files;
    std::vector<std::string> images{};  // And its mesh files, given or not.
    bool postponed = false;             // The figure is as it was: see `Postponed`.
    std::optional<bool> needsWgsl{};    // Present if that is why.
};

/// It takes effect at the next `load`.
struct SetImage {
    std::string name;
    ImageFile file;
};

struct SetAttribute {
    std::string name;
    std::optional<std::string> text;
};

/// A stage that is not laid out may measure anything, and the figure then keeps its size.
struct Resize {
    AnyNumber width;
    AnyNumber height;
    AnyNumber pixelRatio;
};

struct Update {
    double seconds = 0;
    AnyNumber budgetSeconds;
};

struct UpdateValues {
    AnyNumber budgetSeconds;
    std::optional<bool> drawsNothing;  // Not even the buffers that the values need.
};

struct ChooseLine {
    std::optional<std::string> line;  // As `siteNamed` takes it. With none, the result is shown.
    std::optional<bool>
        ofOriginal;  // Present if it is of the GLSL that the text may be translated from.
};

struct Zoom {
    double factor = 1;
    std::optional<glm::dvec2> about;  // A stage point. With none, it is about the probe.
};

struct KeyDown {
    std::string key;
    bool onPicture = false;
    bool repeat = false;
    std::optional<int> code;  // As `keyCode`, for a shader that reads the keyboard.
};

struct KeyUp {
    std::string key;
    std::optional<int> code;
};

struct NudgeHandle {
    std::string uniform;
    glm::dvec2 offset{0};
};

namespace {

MissingNames loadSources(OpenFigure& open, SourceTexts texts) {
    std::optional<Postponed> postponed =
        open.figure.load({sourcesFrom(std::move(texts)), open.next.images, open.next.refusedImages,
                          open.next.meshes});
    if (postponed && postponed->needsWgsl)
        return {.files = {}, .postponed = true, .needsWgsl = true};
    if (postponed) return {.files = std::move(postponed->missingFiles), .postponed = true};
    MissingNames missing{open.figure.checked().missingFiles, missingImages(open.figure)};
    if (!open.figure.good()) return missing;
    for (const GoodPass& pass : *open.figure.passes()) {
        const DrawCall& draw = pass.shader().draw;
        if (draw.namesFile()) missing.images.push_back(draw.mesh);
    }
    return missing;
}

Result<Done> setImage(OpenFigure& open, SetImage request) {
    if (auto failure = storeImage(request.name, std::move(request.file), open.next))
        return *failure;
    return Done();
}

Done setAttribute(OpenFigure& open, const SetAttribute& request) {
    const std::string* text = request.text ? &*request.text : nullptr;
    if (open.translated) {
        open.translated->setAttribute(open.figure, request.name, text);
    } else {
        open.figure.setAttribute(request.name, text);
    }
    return {};
}

Done resizeStage(OpenFigure& open, const Resize& request) {
    const StageSize stage{{request.width.value, request.height.value}, request.pixelRatio.value};
    if (std::isfinite(stage.size.x * stage.size.y * stage.pixelRatio)) open.figure.resize(stage);
    return {};
}

/// Returns whether there is more to do.
bool updateFigure(OpenFigure& open, const Update& request) {
    open.settleBriefRuns();
    return open.advance(request.seconds, Deadline::after(request.budgetSeconds.value));
}

/// Likewise.
bool updateValues(OpenFigure& open, const UpdateValues& request) {
    const bool drawsNothing = request.drawsNothing.value_or(false);
    open.settleBriefRuns();
    open.figure.updateValues(Deadline::after(request.budgetSeconds.value), drawsNothing);
    return open.figure.awaitsRun() && !(drawsNothing && open.figure.awaitsFrame());
}

std::vector<SettingProblem> restoreState(OpenFigure& open, Restore request) {
    for (auto& [name, text] : request.settings) {
        if (name == "uniforms" || name == "textures") text = open.nameFor(text);
    }
    return open.figure.apply(request);
}

Result<Done> chooseLine(OpenFigure& open, const ChooseLine& request) {
    std::optional<SiteId> site;
    if (request.line) {
        if (!open.figure.good()) return noShader();
        site = siteNamed(*open.figure.outline(),
                         open.translated && request.ofOriginal
                             ? open.translated->line(open.figure.state().pass, *request.line)
                             : *request.line);
        if (!site) {
            return Failure{FailureKind::NotFound,
                           "no line " + *request.line + " has a value to show"};
        }
    }
    return applyCommand(open, ChooseSite{site, true});
}

Result<Done> setNamedUniform(OpenFigure& open, SetUniform request) {
    request.name = open.nameFor(request.name);
    return applyOrRefuse(open, request);
}

Result<Done> zoomCamera(OpenFigure& open, const Zoom& request) {
    if (request.factor <= 0) return Failure{FailureKind::Malformed, "a zoom must be above zero"};
    const Figure& figure = open.figure;
    const glm::dvec2 about = request.about ? figure.viewport().positionFromStage(*request.about)
                                           : figure.state().position;
    return applyCommand(open, MoveCamera{{about, about, request.factor}});
}

Done insistOnFullResolution(OpenFigure& open) {
    open.figure.insistOnFullResolution();
    return {};
}

Done passPointer(OpenFigure& open, const PointerInput& input) {
    open.gestures.pointer(input);
    return {};
}

/// Returns whether the key was used.
bool passKeyDown(OpenFigure& open, const KeyDown& request) {
    return open.gestures.keyDown(request.key, request.onPicture, request.repeat,
                                 request.code.value_or(0));
}

Done passKeyUp(OpenFigure& open, const KeyUp& request) {
    open.gestures.keyUp(request.key, request.code.value_or(0));
    return {};
}

Done nudgeHandle(OpenFigure& open, const NudgeHandle& request) {
    open.gestures.nudgeHandle(request.uniform, request.offset);
    return {};
}

constexpr std::array kCommandRoutes{
    route<passPointer>("pointer"),
    route<updateValues>("updateValues"),
    route<updateFigure>("update"),
    route<loadSources>("load"),
    route<setImage>("setImage"),
    route<setAttribute>("setAttribute"),
    route<resizeStage>("resize"),
    route<applyBare<Reset>>("reset"),
    route<restoreState>("restore"),
    route<applyCommand<PointAt>>("pointAt"),
    route<applyCommand<PinPixel>>("pin"),
    route<applyBare<Unpin>>("unpin"),
    route<chooseLine>("chooseLine"),
    route<applyCommand<ShowGrey>>("showGrey"),
    route<applyCommand<LockRange>>("lockRange"),
    route<applyCommand<RevealListing>>("revealListing"),
    route<applyCommand<DragSetsMouse>>("dragSetsMouse"),
    route<setNamedUniform>("setUniform"),
    deferredRoute<applyOrRefuse<HoldInput>>("holdInput"),
    deferredRoute<applyOrRefuse<SetTexture>>("setTexture"),
    route<applyCommand<ComputeInHalves>>("computeInHalves"),
    route<applyCommand<SetPlaying>>("setPlaying"),
    route<applyCommand<SetTime>>("setTime"),
    route<zoomCamera>("zoom"),
    route<applyBare<ResetCamera>>("resetCamera"),
    route<insistOnFullResolution>("fullResolution"),
    route<passKeyDown>("keyDown"),
    route<passKeyUp>("keyUp"),
    route<nudgeHandle>("nudgeHandle"),
};

}  // namespace

Routes<OpenFigure> commandRoutes() { return kCommandRoutes; }

}  // namespace fragscope::api
