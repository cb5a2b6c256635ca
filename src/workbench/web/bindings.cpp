// The workbench in a page. web/workbench/core.d.ts declares the same members for TypeScript.

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <cfloat>
#include <utility>

#include "figure/view.h"
#include "formats/file_kind.h"
#include "gpu/context.h"
#include "graph/graph_json.h"
#include "hosts/shadertoy_export.h"
#include "workbench/workbench.h"

namespace fragscope {
namespace {

using emscripten::val;

/// A thumbnail is not worth a longer pause in the editing.
constexpr double kThumbnailSeconds = 0.15;

val objectOf(const std::map<std::string, std::string>& texts) {
    val entries = val::array();
    for (const auto& [name, text] : texts)
        entries.call<void>("push", val::array(std::vector{name, text}));
    return val::global("Object").call<val>("fromEntries", entries);
}

template <typename Visit>
void forEachMember(const val& object, Visit visit) {
    for (const val& entry :
         emscripten::vecFromJSArray<val>(val::global("Object").call<val>("entries", object))) {
        visit(entry[0].as<std::string>(), entry[1]);
    }
}

std::map<std::string, std::string> textsOf(const val& object) {
    std::map<std::string, std::string> texts;
    forEachMember(object, [&](const std::string& name, const val& text) {
        texts[name] = text.as<std::string>();
    });
    return texts;
}

Image imageOf(const val& picture) {
    return imageFromTopRows(picture["width"].as<int>(), picture["height"].as<int>(),
                            picture["rgba"].as<std::string>());
}

/// Keeps a picture that the CPU drew.
struct KeptPicture final : Screen {
    void show(GpuFrame& /*frame*/, const Painting& /*painting*/, int /*width*/,
              int /*height*/) override {}
    void show(const Image& shown) override { image = shown; }

    Image image;
};

class Page final : public Host {
public:
    /// Returns why not, if it could not.
    std::string start(const std::string& canvas) {
        GlContext::Opened opened = GlContext::open(canvas.c_str());
        if (!opened.context) return opened.failure;
        context_ = std::move(opened.context);
        workbench_.emplace(*this);
        ImGui::GetIO().SetClipboardTextFn = [](void* /*user*/, const char* text) {
            const val clipboard = val::global("navigator")["clipboard"];
            if (!clipboard.isUndefined()) clipboard.call<val>("writeText", std::string(text));
        };
        return {};
    }

    void documentReplaced() override { ++opened_; }

    std::string open(const val& work) {
        const auto main = work["main"].as<std::string>();
        Document document{work["title"].as<std::string>(),
                          {{main, textsOf(work["files"])}},
                          {},
                          textsOf(work["state"])};
        const std::string text = document.bundle.sources.files[main];
        const FileKind kind = fileKindOf(main, text);
        if (kind == FileKind::ShadertoyExport) {
            ShadertoyImport imported = importShadertoy(text);
            if (!imported.error.empty()) return imported.error;
            document.bundle.sources = std::move(imported.sources);
        } else if (kind == FileKind::Graph) {
            ParsedGraph parsed = parseGraph(text);
            if (!parsed.graph) return printable(parsed.failure);
            document.graph = std::move(parsed.graph);
        }
        forEachMember(work["images"], [&](const std::string& name, const val& picture) {
            if (picture.isString()) {
                document.bundle.refusedImages[name] = picture.as<std::string>();
            } else {
                document.bundle.images[name] = makeMipmaps(imageOf(picture));
            }
        });
        workbench_->open(std::move(document));
        return {};
    }

    bool openLessonAt(const std::string& path) {
        std::optional<Document> document = openLesson(path);
        if (document) workbench_->open(std::move(*document));
        return document.has_value();
    }

    void openNewGraph() { workbench_->open(emptyGraph()); }
    void close() { workbench_->close(); }
    void rename(std::string name) { workbench_->rename(std::move(name)); }

    /// The open graph's result, whatever the picture pane shows. Null if it would take long.
    val drawGraph(int width, int height) {
        const Session* open = workbench_->session();
        if (!open || !open->graph) return val::null();
        KeptPicture picture;
        Session drawing(&picture, nullptr);
        drawing.load({"", {}, open->graph->graph()});
        drawing.figure.apply(SetPlaying{false});
        drawing.figure.apply(FixSize{glm::ivec2(width, height)});
        const Deadline deadline = Deadline::after(kThumbnailSeconds);
        while (drawing.figure.update(0, deadline)) {
            if (deadline.passed()) return val::null();
        }
        if (picture.image.rgba.empty()) return val::null();
        const std::vector<std::uint8_t> rgba = upsideDown(picture.image).rgba;
        return val::global("Uint8ClampedArray")
            .new_(emscripten::typed_memory_view(rgba.size(), rgba.data()));
    }

    /// What is open, without its images. With `exported`, a graph is given as its GLSL.
    val work(bool exported) {
        const Session* session = workbench_->session();
        if (!session) return val::null();
        Sources sources = session->figure.bundle().sources;
        Settings state = savedState(session->figure);
        val result = val::object();
        if (session->graph) {
            const Graph& graph = session->graph->graph();
            const GraphCode code = generateCode(graph, GraphPurpose::Export);
            if (!code.faults.empty()) result.set("fault", code.faults[0].message);
            sources.main = exported ? "graph.frag" : "graph.json";
            sources.files = {{sources.main, exported ? code.source : graphJson(graph)}};
            // The lines differ from the editor's, and the parameters are in the text.
            FigureState shared = session->figure.state();
            shared.chosen.reset();
            shared.pins.clear();
            std::erase_if(shared.uniforms, [](const auto& entry) { return entry.first != "view"; });
            state =
                settingsOf(*session->figure.outline(), shared, session->figure.viewport().frame);
        }
        result.set("title", workbench_->name());
        result.set("main", sources.main);
        result.set("files", objectOf(sources.files));
        result.set("state", objectOf(state));
        return result;
    }

    val missing() {
        const Session* session = workbench_->session();
        if (!session) return val::array();
        const Figure& figure = session->figure;
        std::vector<std::string> names =
            figure.shader() ? missingImages(figure) : std::vector<std::string>();
        for (const std::string& name : figure.checked().missingFiles) names.push_back(name);
        return val::array(names);
    }

    val status() {
        const Session* session = workbench_->session();
        val result = val::object();
        result.set("opened", opened_);
        result.set("title", workbench_->name());
        result.set("lesson", workbench_->lesson());
        result.set("kind", std::string(!session ? "none" : session->graph ? "graph" : "shader"));
        result.set("edits", workbench_->edits());
        result.set("unsaved", workbench_->unsaved());
        result.set("typing", ImGui::GetIO().WantTextInput);
        result.set("cursor", ImGui::GetMouseCursor());
        return result;
    }

    bool frame(int width, int height, float pixelRatio, double seconds) {
        return workbench_->frame({width, height}, pixelRatio, seconds);
    }
    void markSaved() { workbench_->markSaved(workbench_->name()); }
    void showProblem(std::string problem) { workbench_->showProblem(std::move(problem)); }
    std::string report() {
        workbench_->ui().keepReport();
        return workbench_->ui().report();
    }

    void movePointer(float x, float y, bool touch) {
        ImGui::GetIO().AddMouseSourceEvent(touch ? ImGuiMouseSource_TouchScreen
                                                 : ImGuiMouseSource_Mouse);
        ImGui::GetIO().AddMousePosEvent(x, y);
        workbench_->ui().exactPointer = {x, y};
    }
    void losePointer() { ImGui::GetIO().AddMousePosEvent(-FLT_MAX, -FLT_MAX); }
    void setButton(int button, bool down) { ImGui::GetIO().AddMouseButtonEvent(button, down); }
    void turnWheel(float x, float y) { ImGui::GetIO().AddMouseWheelEvent(x, y); }
    bool inputWaits() { return Workbench::inputWaits(); }
    bool wheelScrolls(float direction) { return Workbench::wheelScrolls(direction); }
    void setFocus(bool focused) { ImGui::GetIO().AddFocusEvent(focused); }
    void type(const std::string& text) { ImGui::GetIO().AddInputCharactersUTF8(text.c_str()); }
    void setModifiers(bool control, bool shift) {
        ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, control);
        ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, shift);
    }
    void setKey(const std::string& name, bool down) {
        for (int code = ImGuiKey_Tab; code <= ImGuiKey_KeypadEqual; ++code) {
            const auto key = static_cast<ImGuiKey>(code);
            if (name == ImGui::GetKeyName(key)) ImGui::GetIO().AddKeyEvent(key, down);
        }
    }

private:
    std::unique_ptr<GlContext> context_;
    std::optional<Workbench> workbench_;
    int opened_ = 0;
};

EMSCRIPTEN_BINDINGS(workbench) {
    emscripten::class_<Page>("Page")
        .constructor()
        .function("start", &Page::start)
        .function("open", &Page::open)
        .function("openLesson", &Page::openLessonAt)
        .function("openNewGraph", &Page::openNewGraph)
        .function("close", &Page::close)
        .function("rename", &Page::rename)
        .function("drawGraph", &Page::drawGraph)
        .function("work", &Page::work)
        .function("missing", &Page::missing)
        .function("status", &Page::status)
        .function("frame", &Page::frame)
        .function("markSaved", &Page::markSaved)
        .function("showProblem", &Page::showProblem)
        .function("report", &Page::report)
        .function("movePointer", &Page::movePointer)
        .function("losePointer", &Page::losePointer)
        .function("setButton", &Page::setButton)
        .function("turnWheel", &Page::turnWheel)
        .function("inputWaits", &Page::inputWaits)
        .function("wheelScrolls", &Page::wheelScrolls)
        .function("setFocus", &Page::setFocus)
        .function("type", &Page::type)
        .function("setModifiers", &Page::setModifiers)
        .function("setKey", &Page::setKey);
}

}  // namespace
}  // namespace fragscope
