#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "session/document.h"

namespace fragscope {

struct Lesson {
    std::string path;    // Under shaders/lessons/.
    std::string folder;  // Empty at the top.
    std::string title;
    std::string summary;  // Its first comment.
};

/// Those at the top first, then the graphs, then folder by folder.
[[nodiscard]] std::vector<Lesson> listLessons();
[[nodiscard]] std::optional<Document> openLesson(std::string_view path);

}  // namespace fragscope
