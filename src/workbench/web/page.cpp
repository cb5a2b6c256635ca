#include "workbench/web/page.h"

#include <algorithm>
#include <cfloat>
#include <utility>

#include "api/decoded_mesh.h"
#include "api/file_sorting.h"
#include "api/picture.h"
#include "figure/view.h"
#include "formats/file_kind.h"
#include "graph/graph_json.h"
#include "program/limits.h"
#include "translate/export_wgsl.h"
#include "workbench/queued_input.h"

namespace fragscope::api {

struct StartWorkbench {
    std::string canvas;  // A selector.
};

/// A shader or a graph, without its images.
struct WorkText {
    std::string title;
    std::string main;
    std::map<std::string, std::string> files;
    Settings state;
};

struct OpenWork {
    WorkText work;
    std::map<std::string, ImageFile> images;
    std::map<std::string, DecodedMesh> meshes;
};

struct OpenLesson {
    std::string path;
};

struct Rename {
    std::string title;
};

struct DrawGraph {
    std::uint16_t width = 0;
    std::uint16_t height = 0;
};

struct GiveWork {
    bool exported = false;             // A graph is given as its code.
    std::optional<Language> language;  // Of that. By default, GLSL.
};

struct GivenWork {
    WorkText work;
    std::optional<std::string> fault;  // Why a graph has no code.
};

enum class WorkKind : std::uint8_t { None, Shader, Graph };

struct WorkbenchStatus {
    int opened = 0;  // See `WorkbenchPage::opened`.
    std::string title;
    std::string lesson;  // Its path, if a lesson is open.
    WorkKind kind = WorkKind::None;
    std::uint32_t edits = 0;  // See `Workbench::edits`.
    bool unsaved = false;
    bool typing = false;
};

struct DrawFrame {
    std::uint16_t width = 0;
    std::uint16_t height = 0;
    double pixelRatio = 1;
    double seconds = 0;
};

struct DrawnFrame {
    bool busy = false;                  // It wants another frame.
    std::string_view cursor;            // As CSS names it.
    std::optional<std::string> copied;  // For the clipboard.
};

struct ShowProblem {
    std::string problem;
};

struct MovePointer {
    glm::dvec2 point{0};
    bool touch = false;
};

enum class MouseButton : std::uint8_t {
    Left = ImGuiMouseButton_Left,
    Right = ImGuiMouseButton_Right,
    Middle = ImGuiMouseButton_Middle,
};

struct SetButton {
    MouseButton button = MouseButton::Left;
    bool down = false;
};

struct TurnWheel {
    glm::dvec2 notches{0};
};

struct WheelScrolls {
    double direction = 0;  // Negative for up.
};

struct SetFocus {
    bool focused = false;
};

struct TypeText {
    std::string text;
};

struct SetModifiers {
    bool control = false;
    bool shift = false;
};

struct SetKey {
    std::string name;  // Dear ImGui's.
    bool down = false;
};

namespace {

/// A thumbnail is not worth a longer pause in the editing.
constexpr double kThumbnailSeconds = 0.15;

/// Keeps a picture that the CPU drew.
struct KeptPicture final : Screen {
    void show(GpuFrame& /*frame*/, const Painting& /*painting*/, int /*width*/,
              int /*height*/) override {}
    void show(const Image& shown) override { image = shown; }

    Image image;
};

Result<Done> startWorkbench(WorkbenchPage& page, const StartWorkbench& request) {
    if (std::optional<Failure> failure = page.start(request.canvas)) return std::move(*failure);
    return Done();
}

Result<Done> openWork(WorkbenchPage& page, OpenWork request) {
    WorkText& work = request.work;
    const std::string text = work.files[work.main];
    Document document{work.title, {{work.main, std::move(work.files)}}, {}, work.state};
    const FileKind kind = fileKindOf(work.main, text);
    if (std::optional<ImportedShader> imported = importShader(work.main, text)) {
        if (!imported->error.empty()) return Failure{FailureKind::Refused, imported->error};
        Sources& sources = document.bundle.sources;
        sources.files.erase(work.main);
        imported->sources.files.merge(sources.files);  // A script may import what came with it.
        sources = std::move(imported->sources);
    } else if (kind == FileKind::Graph) {
        ParsedGraph parsed = parseGraph(text);
        if (!parsed.graph) return Failure{FailureKind::Refused, printable(parsed.failure)};
        document.graph = std::move(parsed.graph);
    }
    for (auto& [name, image] : request.images) {
        if (auto failure = storeImage(name, std::move(image), document.bundle)) return *failure;
    }
    for (const auto& [name, mesh] : request.meshes) {
        if (auto failure = storeMesh(name, mesh, document.bundle)) return *failure;
    }
    page.workbench().open(std::move(document));
    return Done();
}

/// Returns whether there is such a lesson.
bool openLessonAt(WorkbenchPage& page, const OpenLesson& request) {
    std::optional<Document> document = openLesson(request.path);
    if (document) page.workbench().open(std::move(*document));
    return document.has_value();
}

Done openNewGraph(WorkbenchPage& page) {
    page.workbench().open(emptyGraph());
    return {};
}

Done closeWork(WorkbenchPage& page) {
    page.workbench().close();
    return {};
}

Done renameWork(WorkbenchPage& page, Rename request) {
    page.workbench().rename(std::move(request.title));
    return {};
}

/// The open graph's result, whatever the picture pane shows. None if it would take long.
Result<std::optional<Picture>> drawGraph(const WorkbenchPage& page, const DrawGraph& request) {
    const auto [shorter, longer] = std::minmax(request.width, request.height);
    if (shorter < 1 || longer > kMaxFrameSide) {
        return Failure{FailureKind::Malformed, "no frame has that size"};
    }
    const Session* open = page.workbench().session();
    if (!open || !open->graph) return std::nullopt;
    KeptPicture picture;
    Session drawing(&picture, nullptr);
    drawing.load({"", {}, open->graph->graph()});
    drawing.figure.apply(SetPlaying{false});
    drawing.figure.apply(FixSize{glm::ivec2(request.width, request.height)});
    const Deadline deadline = Deadline::after(kThumbnailSeconds);
    while (drawing.figure.update(0, deadline)) {
        if (deadline.passed()) return std::nullopt;
    }
    if (picture.image.rgba.empty()) return std::nullopt;
    return pictureOf(std::move(picture.image));
}

Result<GivenWork> giveWork(const WorkbenchPage& page, const GiveWork& request) {
    const Session* session = page.workbench().session();
    if (!session) return Failure{FailureKind::NoShader, "nothing is open"};
    const Sources& sources = session->figure.bundle().sources;
    GivenWork given{
        {page.workbench().name(), sources.main, sources.files, savedState(session->figure)}};
    if (!session->graph) return given;

    const Graph& graph = session->graph->graph();
    const GraphCode code = generateCode(graph, GraphPurpose::Export);
    if (!code.faults.empty()) given.fault = code.faults[0].message;
    WorkText& work = given.work;
    const bool inWgsl =
        request.exported && request.language == Language::Wgsl && code.faults.empty();
    work.main = inWgsl ? "graph.wgsl" : request.exported ? "graph.frag" : "graph.json";
    work.files = {{work.main, inWgsl             ? wgsl::exportText(code.source).text
                              : request.exported ? code.source
                                                 : graphJson(graph)}};
    // The lines differ from the editor's, and the parameters are in the text.
    FigureState shared = session->figure.state();
    if (std::exchange(shared.chosen, std::nullopt)) shared.channel.reset();
    shared.pins.clear();
    std::erase_if(shared.uniforms, [](const auto& entry) { return entry.first != "view"; });
    work.state = savedState(session->figure, shared);
    return given;
}

/// The includes and images that the open shader names and lacks, and its meshes' files.
std::vector<std::string> missingNames(const WorkbenchPage& page) {
    const Session* session = page.workbench().session();
    if (!session) return {};
    std::vector<std::string> names = missingImages(session->figure);
    for (const std::string& name : session->figure.checked().missingFiles) names.push_back(name);
    for (const std::string& name : meshFilesOf(session->figure)) names.push_back(name);
    return names;
}

WorkbenchStatus statusOf(const WorkbenchPage& page) {
    const Workbench& workbench = page.workbench();
    const Session* session = workbench.session();
    WorkbenchStatus status{.opened = page.opened(),
                           .title = workbench.name(),
                           .lesson = workbench.lesson(),
                           .edits = workbench.edits(),
                           .unsaved = workbench.unsaved(),
                           .typing = ImGui::GetIO().WantTextInput};
    if (session) status.kind = session->graph ? WorkKind::Graph : WorkKind::Shader;
    return status;
}

std::string_view cssCursor(ImGuiMouseCursor cursor) {
    switch (cursor) {
        case ImGuiMouseCursor_TextInput: return "text";
        case ImGuiMouseCursor_ResizeAll: return "move";
        case ImGuiMouseCursor_ResizeNS: return "ns-resize";
        case ImGuiMouseCursor_ResizeEW: return "ew-resize";
        default: return "default";
    }
}

Result<DrawnFrame> drawFrame(WorkbenchPage& page, const DrawFrame& request) {
    if (request.width == 0 || request.height == 0 || request.pixelRatio <= 0) {
        return Failure{FailureKind::Malformed, "a frame needs room, and a pixel ratio above zero"};
    }
    const bool busy = page.workbench().frame(
        {request.width, request.height}, static_cast<float>(request.pixelRatio), request.seconds);
    return DrawnFrame{busy, cssCursor(ImGui::GetMouseCursor()), page.takeCopied()};
}

Done markSaved(WorkbenchPage& page) {
    page.workbench().markSaved(page.workbench().name());
    return {};
}

Done showProblem(WorkbenchPage& page, ShowProblem request) {
    page.workbench().showProblem(std::move(request.problem));
    return {};
}

/// JSON. Frames are recorded from the first request on.
std::string giveReport(WorkbenchPage& page) {
    page.workbench().ui().keepReport();
    return page.workbench().ui().report();
}

Done movePointer(WorkbenchPage& page, const MovePointer& request) {
    const glm::vec2 point(request.point);
    page.workbench().input().AddMouseSourceEvent(request.touch ? ImGuiMouseSource_TouchScreen
                                                               : ImGuiMouseSource_Mouse);
    page.workbench().input().AddMousePosEvent(point.x, point.y);
    page.workbench().ui().exactPointer = {point.x, point.y};
    return {};
}

Done losePointer(WorkbenchPage& page) {
    page.workbench().input().AddMousePosEvent(-FLT_MAX, -FLT_MAX);
    return {};
}

Done setButton(WorkbenchPage& page, const SetButton& request) {
    page.workbench().input().AddMouseButtonEvent(static_cast<ImGuiMouseButton>(request.button),
                                                 request.down);
    return {};
}

Done turnWheel(WorkbenchPage& page, const TurnWheel& request) {
    const glm::vec2 notches(request.notches);
    page.workbench().input().AddMouseWheelEvent(notches.x, notches.y);
    return {};
}

bool inputWaits(const WorkbenchPage& page) { return page.workbench().inputWaits(); }

bool wheelScrolls(const WorkbenchPage& page, const WheelScrolls& request) {
    return page.workbench().ui().wheelScrolls(request.direction);
}

Done setFocus(WorkbenchPage& page, const SetFocus& request) {
    page.workbench().input().AddFocusEvent(request.focused);
    return {};
}

Done typeText(WorkbenchPage& page, const TypeText& request) {
    page.workbench().input().AddInputCharactersUTF8(request.text.c_str());
    return {};
}

Done setModifiers(WorkbenchPage& page, const SetModifiers& request) {
    const int modifiers =
        (request.control ? ImGuiMod_Ctrl : 0) | (request.shift ? ImGuiMod_Shift : 0);
    if (std::exchange(page.modifiers, modifiers) != modifiers) holdBackLaterInput();
    page.workbench().input().AddKeyEvent(ImGuiMod_Ctrl, request.control);
    page.workbench().input().AddKeyEvent(ImGuiMod_Shift, request.shift);
    return {};
}

/// A keyboard has keys that Dear ImGui has no name for, and those do nothing.
Done setKey(WorkbenchPage& page, const SetKey& request) {
    for (int code = ImGuiKey_Tab; code <= ImGuiKey_KeypadEqual; ++code) {
        const auto key = static_cast<ImGuiKey>(code);
        if (request.name == ImGui::GetKeyName(key))
            page.workbench().input().AddKeyEvent(key, request.down);
    }
    return {};
}

constexpr std::array kWorkbenchRoutes{
    route<startWorkbench>("start"),
    route<openWork>("open"),
    route<openLessonAt>("openLesson"),
    route<openNewGraph>("openNewGraph"),
    route<closeWork>("close"),
    route<renameWork>("rename"),
    route<drawGraph>("drawGraph"),
    route<giveWork>("work"),
    route<missingNames>("missing"),
    route<statusOf>("status"),
    route<drawFrame>("frame"),
    route<markSaved>("markSaved"),
    route<showProblem>("showProblem"),
    route<giveReport>("report"),
    route<movePointer>("movePointer"),
    route<losePointer>("losePointer"),
    route<setButton>("setButton"),
    route<turnWheel>("turnWheel"),
    route<inputWaits>("inputWaits"),
    route<wheelScrolls>("wheelScrolls"),
    route<setFocus>("setFocus"),
    route<typeText>("type"),
    route<setModifiers>("setModifiers"),
    route<setKey>("setKey"),
    route<sortFiles<WorkbenchPage>>("sortFiles"),
    route<fitStages<WorkbenchPage>>("fitOfStages"),
};

}  // namespace

Routes<WorkbenchPage> WorkbenchPage::routes() { return kWorkbenchRoutes; }

std::optional<Failure> WorkbenchPage::start(const std::string& canvas) {
    if (workbench_) return Failure{FailureKind::Malformed, "the workbench has started already"};
    GlContext::Opened opened = openContext_(canvas.c_str());
    if (!opened.context) return Failure{FailureKind::Refused, opened.failure};
    context_ = std::move(opened.context);
    workbench_.emplace(*this);
    ImGui::GetIO().UserData = this;
    ImGui::GetIO().SetClipboardTextFn = [](void* /*context*/, const char* text) {
        static_cast<WorkbenchPage*>(ImGui::GetIO().UserData)->copied_ = text;
    };
    return std::nullopt;
}

std::optional<std::string> WorkbenchPage::takeCopied() { return std::exchange(copied_, {}); }

void WorkbenchPage::handle(const std::string& name, const Exchange& exchange) {
    if (!workbench_ && name != "start") return exchange.refuse("the workbench has not started");
    dispatch(routes(), *this, name, exchange);
}

}  // namespace fragscope::api
