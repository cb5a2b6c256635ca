#pragma once

// The syntax that the `marks` and `plot` settings share. docs/diagrams.md describes it.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "figure/overrides.h"

namespace fragscope {

inline constexpr std::size_t kMaxStatements = 64;
inline constexpr std::size_t kMaxStatementBytes = 1000;

/// `length a, b as dist "{dist}" dashed`
struct Statement {
    int line = 0;  // Within its setting, from 0.
    std::string text;
    Refusal flaw{};

    std::string word{};
    std::vector<std::string> formulas{};
    std::optional<std::string> label{};
    std::map<std::string, std::string> clauses{};  // What follows `as`, `if`, `from` and the like.

    /// Null if it has no such clause.
    [[nodiscard]] const std::string* clause(const std::string& keyword) const;
    /// Keeps the first flaw.
    void refuse(std::string message);
    /// Refuses a clause whose keyword is not among these, which have blanks between them.
    void allowOnly(std::string_view keywords);
};

/// Past kMaxStatements, there is one more, which has a flaw.
[[nodiscard]] std::vector<Statement> readStatements(std::string_view text);

/// The length of the name at the start of `text`, or zero.
[[nodiscard]] std::size_t nameLength(std::string_view text);

}  // namespace fragscope
