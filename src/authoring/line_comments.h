#pragma once

#include <map>
#include <string>
#include <utility>

#include "program/shader.h"

namespace fragscope {

/// A shader's comments, by the lines that they describe. Each is handed out once.
class LineComments {
public:
    explicit LineComments(const Shader& shader);

    /// `code`, indented and on a line of its own, with the comments of the line where `at` starts.
    [[nodiscard]] std::string around(Span at, const std::string& indent, const std::string& code);
    /// What is left in the author's files of one stage, which is where the credits usually are.
    [[nodiscard]] std::string rest(Stage stage) const;

private:
    struct Near {
        std::string above;
        std::string beside;
    };

    const Shader& shader_;
    std::map<std::pair<std::uint32_t, int>, Near> byLine_;
};

}  // namespace fragscope
