#include "desk.h"

#include <imgui_stdlib.h>

#include <algorithm>
#include <array>

#include "files/disk.h"
#include "graph/graph_json.h"
#include "program/limits.h"
#include "translate/export_wgsl.h"
#include "workbench/commands.h"

namespace fragscope {
namespace {

namespace fs = std::filesystem;

constexpr std::array kErrandVerbs{"Open", "Save", "Rename", "Export"};

Document documentOf(const std::string& path, LoadedShader loaded) {
    Document document{
        std::string(baseName(path)), {}, std::move(loaded.graph), std::move(loaded.state)};
    if (!document.graph) {
        document.bundle = {std::move(loaded.sources), std::move(loaded.images),
                           std::move(loaded.refusedImages), std::move(loaded.meshes)};
    }
    return document;
}

std::string writeText(const std::string& path, const std::string& text) {
    return writeFile(path, std::as_bytes(std::span(text)));
}

}  // namespace

Desk::WatchedFile Desk::lookAt(const std::string& path) {
    std::error_code missing;  // Its absence is one more state that it can change from.
    return {path, fs::last_write_time(path, missing), fs::file_size(path, missing)};
}

std::string Desk::open(const std::string& path, const DrawFiles& draw) {
    LoadedShader loaded = loadShader(path, draw);
    if (!loaded.failure.empty()) return loaded.failure;
    documentReplaced();
    path_ = path;
    draw_ = draw;
    holdsMore_ = loaded.kind == FileKind::SavedShader;
    for (const std::string& each : loaded.paths) watched_.push_back(lookAt(each));
    workbench_.open(documentOf(path, std::move(loaded)));
    return {};
}

void Desk::askToOpen(const std::string& path, const DrawFiles& draw) {
    workbench_.afterAsking([this, path, draw] { workbench_.showProblem(open(path, draw)); });
}

void Desk::askToOpenAmong(const std::vector<std::string>& paths) {
    std::vector<FileKind> kinds;
    kinds.reserve(paths.size());
    for (const std::string& path : paths)
        kinds.push_back(fileKindOf(path, readFile(path, kMaxSourceBytes).bytes));
    const std::optional<std::size_t> main = mainFileAmong(kinds);
    const auto vertex = std::ranges::find(kinds, FileKind::VertexStage);
    DrawFiles draw;
    if (main && kinds[*main] == FileKind::Shader && vertex != kinds.end())
        draw.vertex = paths[vertex - kinds.begin()];
    askToOpen(paths[main.value_or(0)], draw);
}

void Desk::askToQuit() {
    workbench_.afterAsking([this] { quitting_ = true; });
}

void Desk::documentReplaced() {
    path_.clear();
    draw_ = {};
    watched_.clear();
    unreadable_ = false;
    holdsMore_ = false;
}

bool Desk::reloadIfChanged() {
    // Looked at before they are read, so that a save during the reading is noticed next time.
    std::vector<WatchedFile> now;
    now.reserve(watched_.size());
    for (const WatchedFile& file : watched_) now.push_back(lookAt(file.path));
    if (now == watched_) return false;
    LoadedShader loaded = loadShader(path_, draw_);
    watched_.clear();
    for (const std::string& path : loaded.paths) {
        const auto known = std::ranges::find(now, path, &WatchedFile::path);
        watched_.push_back(known == now.end() ? lookAt(path) : *known);
    }
    unreadable_ = !loaded.failure.empty();
    holdsMore_ = loaded.kind == FileKind::SavedShader;
    if (unreadable_) {
        workbench_.showProblem(loaded.failure + ". This is the last version that could be read.");
    } else {
        workbench_.reload(documentOf(path_, std::move(loaded)));
    }
    return true;
}

GraphSession* Desk::graph() {
    Session* session = workbench_.session();
    return session && session->graph ? &*session->graph : nullptr;
}

std::string Desk::run(Errand errand, const std::string& path) {
    if (errand == Errand::Open) {
        askToOpen(path);
        return {};
    }
    if (!graph()) return "there is no graph to write";
    if (errand == Errand::Rename) return rename(path);
    if (errand == Errand::Export) {
        const GraphCode code = generateCode(graph()->graph(), GraphPurpose::Export);
        if (!code.faults.empty()) return code.faults[0].message;
        const HostExport exported = isNamed(path, ".wgsl") ? wgsl::exportText(code.source)
                                                           : HostExport{.text = code.source};
        if (!exported.refusal.empty()) return exported.refusal;
        if (std::string failure = writeText(path, exported.text); !failure.empty()) return failure;
    } else {
        if (std::string failure = writeText(path, graphJson(graph()->graph())); !failure.empty())
            return failure;
        documentReplaced();
        path_ = path;
        watched_ = {lookAt(path)};
        workbench_.markSaved(std::string(baseName(path)));
        workbench_.showProblem({});
    }
    workbench_.session()->status = "Wrote " + path;
    return {};
}

std::string Desk::rename(const std::string& path) {
    std::error_code failure;
    fs::rename(path_, path, failure);
    if (failure) return "cannot rename `" + path_ + "`: " + failure.message();
    path_ = path;
    watched_ = {lookAt(path)};
    workbench_.rename(std::string(baseName(path)));
    return {};
}

void Desk::save() {
    if (path_.empty() || unreadable_ || holdsMore_) {
        askForPath(Errand::Save);
    } else {
        // A copy, since saving sets `path_` anew.
        workbench_.showProblem(run(Errand::Save, std::string(path_)));
    }
}

void Desk::askForPath(Errand errand) {
    fs::path path = path_.empty() ? workbench_.name() : path_;
    if (errand == Errand::Open) path.remove_filename();
    if (errand == Errand::Export) path.replace_extension(".frag");
    askingForPath_ = true;
    errand_ = errand;
    typedPath_ = path.string();
    complaint_.clear();
    mayReplace_.clear();
}

void Desk::drawFileItems(Ui& ui) {
    if (ui.menuItem("Open…", "Ctrl+O")) askForPath(Errand::Open);
    ImGui::Separator();
    if (ui.menuItem("Save graph", "Ctrl+S", graph())) save();
    if (ui.menuItem("Save graph as…", nullptr, graph())) askForPath(Errand::Save);
    // A graph that has no file yet gets its name by being saved.
    if (ui.menuItem("Rename graph…", nullptr, graph()))
        askForPath(path_.empty() ? Errand::Save : Errand::Rename);
    if (ui.menuItem("Export GLSL…", "Ctrl+E", graph())) askForPath(Errand::Export);
    if (ui.menuItem("Export WGSL…", nullptr, graph())) {
        askForPath(Errand::Export);
        typedPath_ = fs::path(typedPath_).replace_extension(".wgsl").string();
    }
    ImGui::Separator();
    if (ui.menuItem("Quit", "Ctrl+Q")) askToQuit();
}

void Desk::drawFolder(Ui& ui) {
    const fs::path folder = fs::path(typedPath_).parent_path();
    std::vector<std::string> names{"../"};
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, unreadable)) {
        const std::string name = entry.path().filename().string();
        if (!name.starts_with('.'))
            names.push_back(entry.is_directory(unreadable) ? name + "/" : name);
    }
    std::ranges::sort(names, {}, [](const std::string& name) {
        return std::pair(!name.ends_with('/'), std::string_view(name));
    });
    ImGui::BeginChild("folder", {0, 260});
    for (const std::string& name : names) {
        if (ImGui::Selectable(name.c_str(), name == baseName(typedPath_))) {
            const bool keepsName = name.ends_with('/') && errand_ != Errand::Open;
            const std::string kept(keepsName ? baseName(typedPath_) : "");
            typedPath_ =
                (fs::absolute(folder / name, unreadable).lexically_normal() += kept).string();
        }
        ui.markLastItem("file", name);
    }
    ImGui::EndChild();
}

void Desk::drawDialogs(Ui& ui) {
    if (fileChordPressed(ImGuiKey_O, ui)) askForPath(Errand::Open);
    if (fileChordPressed(ImGuiKey_S, ui) && graph()) save();
    if (fileChordPressed(ImGuiKey_E, ui) && graph()) askForPath(Errand::Export);
    if (fileChordPressed(ImGuiKey_Q, ui)) askToQuit();

    const char* verb = kErrandVerbs.at(static_cast<std::size_t>(errand_));
    if (!beginDialog(verb, askingForPath_, 560)) return;
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    bool confirmed = ImGui::InputText("##path", &typedPath_, ImGuiInputTextFlags_EnterReturnsTrue);
    ui.markLastItem("path", ImGui::IsItemActive() ? "" : "idle", typedPath_);
    drawFolder(ui);
    paragraph(complaint_, ink::kError);
    confirmed =
        ui.toggle(typedPath_ == mayReplace_ && !mayReplace_.empty() ? "Replace" : verb, true) ||
        confirmed;
    ImGui::SameLine();
    if (ui.button("Cancel")) askingForPath_ = false;
    if (confirmed) {
        std::error_code missing;
        const bool own =
            errand_ != Errand::Export && typedPath_ == path_ && !unreadable_ && !holdsMore_;
        if (errand_ != Errand::Open && !own && typedPath_ != mayReplace_ &&
            fs::exists(typedPath_, missing)) {
            mayReplace_ = typedPath_;
            complaint_ = "`" + typedPath_ + "` already exists.";
        } else {
            complaint_ = run(errand_, typedPath_);
            askingForPath_ = !complaint_.empty();
        }
    }
    endDialog(askingForPath_);
}

}  // namespace fragscope
