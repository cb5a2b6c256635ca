#include "workbench/lessons.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "formats/file_kind.h"
#include "graph/graph_json.h"
#include "languages/check.h"
#include "program/words.h"
#include "session/session.h"
#include "workbench/embedded_files.h"

namespace fragscope {
namespace {

constexpr std::string_view kLessonsFolder = "lessons/";

std::optional<std::string_view> lessonFile(std::string_view path) {
    const std::string name = std::string(kLessonsFolder).append(path);
    const auto file = std::ranges::find(embeddedFiles(), name, &EmbeddedFile::name);
    return file == embeddedFiles().end() ? std::nullopt : std::optional(file->bytes);
}

std::string titleOfName(std::string_view name) {
    std::string title(name.substr(0, name.find('.')));
    std::ranges::replace(title, '_', ' ');
    return capitalised(title);
}

std::string_view firstComment(std::string_view text) {
    const std::size_t slashes = text.find("// ");
    if (slashes == std::string_view::npos) return "A node graph.";
    text.remove_prefix(slashes + 3);
    return text.substr(0, text.find_first_of("@\n"));
}

}  // namespace

std::vector<Lesson> listLessons() {
    std::vector<Lesson> lessons;
    for (const auto& [name, text] : embeddedFiles()) {
        const bool opens = name.ends_with(".frag") || name.ends_with(".json");
        if (!opens || name.ends_with("_solution.frag") || name.ends_with("_code.frag")) continue;
        const std::string_view path = name.substr(kLessonsFolder.size());
        const std::size_t slash = path.find('/');
        lessons.push_back({std::string(path),
                           titleOfName(path.substr(0, slash == path.npos ? 0 : slash)),
                           titleOfName(baseName(path)), std::string(firstComment(text))});
    }
    std::ranges::stable_sort(lessons, {}, [](const Lesson& lesson) {
        return std::tuple(!lesson.folder.empty(), !lesson.path.ends_with(".json"), lesson.folder);
    });
    return lessons;
}

std::optional<Document> openLesson(std::string_view path) {
    const std::optional<std::string_view> text = lessonFile(path);
    if (!text) return {};
    Document document{.name = std::string(baseName(path)), .lesson = std::string(path)};
    if (fileKindOf(path, *text) == FileKind::Graph) {
        document.graph = parseGraph(*text).graph;
        return document;
    }
    Sources& sources = document.bundle.sources;
    sources = {std::string(path), {{std::string(path), std::string(*text)}}};
    for (bool added = true; std::exchange(added, false);) {
        for (const std::string& name : check(sources).missingFiles) {
            if (const auto file = lessonFile(name))
                added = sources.files.emplace(name, *file).second;
        }
    }
    return document;
}

}  // namespace fragscope
