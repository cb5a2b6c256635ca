// All that a page shows of a figure, apart from its picture.

#include "figure/view.h"

#include <algorithm>

#include "api/inspection.h"
#include "api/mapped.h"
#include "api/open_figure.h"
#include "draw/builtin_images.h"
#include "figure/simulation_view.h"
#include "program/pass.h"

namespace fragscope::api {

/// Of the view's large parts. Each is zero until the figure has that part.
struct ViewRevisions {
    std::uint32_t listing = 0;
    std::uint32_t uniforms = 0;
    std::uint32_t values = 0;
    std::uint32_t picture = 0;
};

struct LineRange {
    int first = 1;
    int last = 0;
};

struct GiveView {
    std::optional<LineRange> only;       // The lines whose values are wanted, if not all.
    std::optional<ViewRevisions> known;  // Those parts are left out, unless they have changed.
};

struct CodeListing {
    bool foldable = false;
    std::vector<CodeLine> lines{};
};

/// What a control's inputs are made from. It holds still while its values change.
struct ControlForm {
    ControlKind kind = ControlKind::Slider;
    std::string uniform;
    std::string label;
    std::string description;
    std::size_t count = 0;          // Of the values in a row.
    std::vector<std::string> rows;  // As `Control::rowNames` gives them.
    bool whole = false;             // It takes only whole numbers.
    double low = 0;
    double high = 0;
    double step = 0;
    std::size_t characters = 0;  // Of a slider's longest readout.
    std::vector<std::string> choices;
    std::vector<std::string> keys;
    bool held = false;  // It is an input that was set, and `holdInput` can let it go.
};

struct ControlView {
    ControlForm form;
    std::vector<AnyNumber> values{};
    std::vector<std::string> texts{};
};

struct Sampler {
    std::string uniform;  // Each element of an array is listed, as `layers[1]`.
    std::string type;
    std::string image;
    Filter filter = Filter::Mipmap;
    Wrap wrap = Wrap::Repeat;
    std::string standIn;  // The image that it reads, or has a file in place of, if that is one.
    bool live = false;    // It reads a buffer or the keyboard.
};

struct Readout {
    std::string name;
    ValueText shown;
};

struct ProbedColor {
    int x = 0;
    int y = 0;
    std::vector<AnyNumber> color{};
};

struct Values {
    std::vector<LineTexts> lines;
    std::vector<Readout> readouts;
    std::optional<ProbedColor> probed;
    std::optional<LineRange> only;  // As it was asked.
};

struct ProbeView {
    int x = 0;
    int y = 0;
    glm::dvec2 point{0};
    glm::dvec2 grip{0};
    double pixelSize = 1;
    int loupePixels = 0;
    ProbeOutcome outcome = ProbeOutcome::Colored;
    std::string_view outcomeText;
    bool pinned = false;
    bool stale = false;
    bool notFinite = false;  // As `OfferedWhen::NotFinite`.
};

/// The site whose picture is shown, or the result while one of its channels is.
struct Chosen {
    std::optional<int> line;  // None if it is in another file, and for the result.
    std::string place;
    std::string name;
    std::string channel;
    std::string occurrence;
    bool canBeGrey = false;
    bool grey = false;
    bool hasRange = false;
    bool hasHistogram = false;
    bool locked = false;
};

/// The pixel that ran out of operations and stopped the drawing, and its loop if it was in one.
struct StoppedPixel {
    Pixel pixel;
    std::optional<std::string> file{};
    std::optional<int> line{};
};

struct PassTab {
    std::string name;
    std::string file;
};

enum class CameraKind : std::uint8_t { Lens, View, Orbit };

/// Points are CSS pixels from the stage's top left.
struct View {
    ViewRevisions revisions;
    // These five come only if they differ from the known ones.
    std::optional<CodeListing> listing;
    std::optional<std::vector<ControlView>> controls;
    std::optional<std::vector<Sampler>> samplers;
    std::optional<Values> values;
    std::optional<std::optional<Legend>> legend;

    glm::ivec2 frame{0};
    glm::dvec2 origin{0};
    glm::dvec2 size{0};
    ProbeView probe;
    std::optional<glm::dvec2> otherPixel;
    std::vector<HandleMark> handles;
    std::optional<Chosen> chosen;
    std::optional<Inspection> inspection;
    std::optional<StoppedPixel> stoppage;

    std::vector<PassTab> passes;  // Of the latest text, in the order in which they run.
    bool offersTabs = false;
    std::string pass;  // The one on show.
    int draw = 0;      // Likewise, of a capture. Zero for any other shader.
    int face = 0;
    bool keepsImage = false;
    std::optional<FramesView> frames;  // If a frame depends on those before it.
    bool waitsForDeferred = false;     // Nothing is drawn until the core has that part.
    bool wantsDeferred = false;        // With that part, workers would draw the picture sooner.

    bool compares = false;  // The values come in pairs.
    bool hasWatches = false;
    bool hasShader = false;
    bool broken = false;
    bool hasClock = false;
    bool usesTime = false;
    bool playing = false;
    double time = 0;
    bool usesMouse = false;
    bool dragSetsMouse = false;
    bool revealed = false;
    CameraKind camera = CameraKind::Lens;
    double zoom = 1;
    bool fixed = false;
    bool partial = false;  // Some of the picture on show is yet to be drawn.
    float progress = 1;
    std::vector<Notice> notices;
};

namespace {

CodeListing codeListingOf(const Listing& listing) {
    return {listing.foldable, mapped(listing.lines, [&](const ListedLine& line) {
                return codeLineOf(line, listing.indent);
            })};
}

ControlView controlViewOf(const Control& control, const FigureState& state) {
    const Annotation& annotation = control.uniform->annotation;
    const auto& range = control.range;
    ControlView view{{
        .kind = control.kind,
        .uniform = control.uniform->name,
        .label = control.label,
        .description = annotation.description,
        .count = control.rowLength(),
        .rows = control.rowNames(),
        .whole = control.uniform->type.base != Base::Float,
        .low = range.low,
        .high = range.high,
        .step = range.step,
        .characters = std::max(control.textOf(range.low).size(), control.textOf(range.high).size()),
        .choices = annotation.choices,
        .keys = annotation.keys,
        .held = control.isOfInput() && state.uniforms.contains(control.uniform->name),
    }};
    for (const double value : control.values) {
        view.values.push_back({value});
        view.texts.push_back(control.textOf(value));
    }
    return view;
}

void addUniforms(const Figure& figure, View& view) {
    view.controls = mapped(figure.controls(), [&](const Control& control) {
        return controlViewOf(control, figure.state());
    });
    view.samplers.emplace();
    for (const BoundSampler& sampler : samplersOf(*figure.shader(), figure.state())) {
        const auto& [uniform, element, choice] = sampler;
        if (!uniform.used || element >= uniform.imageCount() || figure.captured()) continue;
        const ValuePart part = sampler.part();
        const std::string& named = uniform.annotation.texture;
        const bool standsIn = uniform.annotation.standsIn && isBuiltinImage(named) &&
                              choice.image == replacementOf(named, figure.state());
        view.samplers->push_back({part.name, part.type.name(figure.shader()->language()),
                                  choice.image, choice.sampling.filter, choice.sampling.wrap[0],
                                  standsIn ? named : "", isLiveImage(choice.image)});
    }
}

Values valuesOf(const Figure& figure, std::optional<LineRange> only) {
    Values values{.only = only};
    if (const Occurrences* occurrences = figure.listed()) {
        const auto [first, last] = only.value_or(LineRange{1, INT32_MAX});
        values.lines = lineTextsOf(*occurrences, listedValues(figure, first, last));
    }
    values.readouts = mapped(readoutNames(figure), [&](const std::string& name) {
        return Readout{name, valueTextOf(readValue(figure, name).value_or(ShownValue()))};
    });
    if (const Probed* probed = figure.probed()) {
        values.probed = {probed->trace.pixel.x, probed->trace.pixel.y};
        for (const float channel : probed->trace.color) values.probed->color.push_back({channel});
    }
    return values;
}

ProbeView probeViewOf(const Figure& figure) {
    const ProbeMark mark = probeMark(figure);
    return {.x = mark.pixel.x,
            .y = mark.pixel.y,
            .point = mark.point,
            .grip = gripPoint(figure),
            .pixelSize = mark.pixelSize,
            .loupePixels = ProbeMark::kLoupePixels,
            .outcome = mark.outcome,
            .outcomeText = outcomeText(figure),
            .pinned = figure.state().pinned,
            .stale = figure.stale(),
            .notFinite = figure.probed() && meetsNonFinite(figure.probed()->trace)};
}

std::optional<Chosen> chosenOf(const Figure& figure) {
    const std::optional<ChosenTitle> title = chosenTitle(figure);
    if (!title) return std::nullopt;
    const bool listed = title->line.file == 0 && title->line.number > 0;
    return Chosen{.line = listed ? std::optional(title->line.number) : std::nullopt,
                  .place = title->place,
                  .name = title->name,
                  .channel = title->channel,
                  .occurrence = title->occurrence,
                  .canBeGrey = title->canBeGrey,
                  .grey = figure.state().grey,
                  .hasRange = title->hasRange,
                  .hasHistogram = title->hasHistogram,
                  .locked = figure.state().lockedRange.has_value()};
}

std::optional<StoppedPixel> stoppedPixelOf(const Figure& figure) {
    std::optional<Stoppage> stoppage = figure.painter().stoppage();
    if (!stoppage && figure.simulation()) stoppage = stoppageOf(*figure.simulation());
    if (!stoppage) return std::nullopt;
    if (!stoppage->loop) return StoppedPixel{stoppage->pixel};
    const SourceFile& file = stoppage->shader->files[stoppage->loop->file];
    return StoppedPixel{stoppage->pixel, file.name(), file.lineOf(stoppage->loop->begin)};
}

CameraKind cameraKindOf(const Uniform* camera) {
    if (!camera) return CameraKind::Lens;
    return camera->annotation.orbit ? CameraKind::Orbit : CameraKind::View;
}

View giveView(const OpenFigure& open, const GiveView& request) {
    const Figure& figure = open.figure;
    const FigureState& state = figure.state();
    const Painter& painter = figure.painter();
    const Revisions now = figure.revisions();
    View view{
        .revisions = {now.listing, now.uniforms, now.values, painter.revision()},
        .frame = figure.viewport().frame,
        .origin = figure.viewport().origin,
        .size = figure.viewport().size,
        .probe = probeViewOf(figure),
        .otherPixel = otherPixelMark(figure),
        .handles = handleMarks(figure),
        .chosen = chosenOf(figure),
        .inspection = inspectionOf(figure),
        .stoppage = stoppedPixelOf(figure),
        .passes = mapped(figure.checkedPasses(),
                         [](const CheckedPass& pass) {
                             return PassTab{pass.name, pass.checked.files.empty()
                                                           ? ""
                                                           : pass.checked.files[0].name()};
                         }),
        .offersTabs = offersTabs(figure),
        .pass = state.pass.empty() ? std::string(kImagePass) : state.pass,
        .draw = state.draw.number,
        .face = state.face,
        .keepsImage = state.keepsImage,
        .frames = figure.simulation() ? std::optional(framesView(figure)) : std::nullopt,
        .waitsForDeferred = figure.pictureWaits(),
        .wantsDeferred = painter.wantsCrew(),
        .compares = state.comparing != Comparison::None,
        .hasWatches = !state.watches.empty(),
        .hasShader = figure.good() != nullptr,
        .broken = figure.broken(),
        .hasClock = figure.hasClock(),
        .usesTime =
            figure.simulation() || figure.uses(HostInput::Time) || figure.uses(HostInput::Frame),
        .playing = state.playing,
        .time = state.host.time,
        .usesMouse = figure.usesMouse(),
        .dragSetsMouse = state.dragSetsMouse,
        .revealed = state.listing.revealed,
        .camera = cameraKindOf(figure.camera()),
        .zoom = figure.camera() ? figure.view().z : state.lens.zoom,
        .fixed = figure.fixedSize().has_value(),
        .partial = painter.partial(),
        .progress = figure.progress(),
        .notices = notices(figure),
    };
    const ViewRevisions known = request.known.value_or(ViewRevisions());
    if (now.listing != known.listing) view.listing = codeListingOf(figure.listing());
    if (now.uniforms != known.uniforms && figure.good()) addUniforms(figure, view);
    if (now.values != known.values) view.values = valuesOf(figure, request.only);
    if (painter.revision() != known.picture) view.legend.emplace(painter.legend());
    return view;
}

constexpr std::array kViewRoutes{route<giveView>("view")};

}  // namespace

Routes<OpenFigure> viewRoutes() { return kViewRoutes; }

}  // namespace fragscope::api
