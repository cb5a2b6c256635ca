#pragma once

#include <cstddef>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace fragscope {

/// Far more than any file of ours holds. A tree takes some fifty bytes for each, so this keeps a
/// small file of brackets and commas from using up the memory.
inline constexpr std::size_t kMaxJsonValues = 2'000'000;

struct JsonFault {
    enum class Kind { None, Syntax, CutShort, TooManyValues };

    Kind kind = Kind::None;
    /// Where the parser stopped. Both count from 1, and the column counts characters.
    int line = 1;
    int column = 1;

    explicit operator bool() const { return kind != Kind::None; }
    /// Worded to follow a file's name: "is damaged at line 3, column 2".
    [[nodiscard]] std::string text() const;
};

/// Reads a user's file into `value`, which is left alone if there is a fault. Nothing is thrown,
/// and no depth of nesting makes it recurse.
[[nodiscard]] JsonFault parseJson(std::string_view text, nlohmann::json& value);

/// Null if it is absent or null, or if `object` is no object.
[[nodiscard]] const nlohmann::json* memberOf(const nlohmann::json& object, const char* key);

}  // namespace fragscope
