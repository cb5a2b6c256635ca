#pragma once

// Reads the values that a script spells out, and follows its names to them. It runs nothing.

#include <map>
#include <optional>
#include <string>

#include "hosts/script_tokens.h"

namespace fragscope {
inline namespace deferred {

struct ScriptMember {
    std::string name;  // Empty for one that has none to read, such as `...others`.
    ScriptTokens value;
};

/// `new THREE.Vector2(1, 2)` or `shaderMaterial(…)`.
struct ScriptCall {
    std::string_view name;  // The last part of it. Empty if the expression is no call.
    std::vector<ScriptTokens> arguments{};
};

class ScriptLiterals {
public:
    /// `text` must outlive this. `moduleEnding` is taken for that of a module that is named
    /// without.
    ScriptLiterals(std::string_view text, const char* moduleEnding);

    [[nodiscard]] ScriptTokens tokens() const { return tokens_; }
    /// Whether its names refer to each other so often that reading was given up.
    [[nodiscard]] bool exhausted() const;

    /// What an expression stands for, as far as constants, their members and wrappers such as
    /// `useMemo` lead.
    [[nodiscard]] ScriptTokens resolved(ScriptTokens expression);

    // Each of these gives nothing if the expression is of another kind.
    [[nodiscard]] std::optional<std::vector<ScriptMember>> members(ScriptTokens expression);
    [[nodiscard]] ScriptCall call(ScriptTokens expression);
    [[nodiscard]] std::optional<double> number(ScriptTokens expression);
    /// The module that a name is imported from.
    [[nodiscard]] std::string importedFrom(ScriptTokens expression);
    /// The path of that module, if all that it has is the one text. Empty for any other.
    [[nodiscard]] std::string importedFile(ScriptTokens expression);
    /// An imported shader file or a chunk of three.js is an `#include` in it. A part that cannot be
    /// read is a comment, and is added to `unread`.
    [[nodiscard]] std::optional<std::string> text(ScriptTokens expression,
                                                  std::vector<std::string>& unread);

private:
    /// Counts a level of recursion while it lives.
    class Descent;

    struct Definition {
        std::string_view scope;  // Of the script's text.
        ScriptTokens value{};
        std::string_view module{};
        bool isDefault = false;  // It is imported outside braces.
    };

    void findImport(std::size_t at);
    void findAssignment(std::size_t at);
    [[nodiscard]] const Definition* definitionOf(std::string_view name);
    /// One step of `resolved`. Empty if there is none to take.
    [[nodiscard]] ScriptTokens step(ScriptTokens expression);
    [[nodiscard]] std::optional<std::string> textOfTerm(ScriptTokens term,
                                                        std::vector<std::string>& unread);
    [[nodiscard]] std::string textOfString(std::string_view literal,
                                           std::vector<std::string>& unread);
    [[nodiscard]] std::string textOrComment(ScriptTokens part, std::vector<std::string>& unread);
    [[nodiscard]] std::optional<std::string> textOfElement(ScriptTokens expression);

    std::string_view text_;
    const char* moduleEnding_;
    std::vector<ScriptToken> tokens_;
    std::multimap<std::string_view, Definition> definitions_;
    std::size_t work_ = 0;
    int depth_ = 0;
};

/// For a module that holds one template and does no more, as in ``export default `…`;``: its text
/// with spaces in the place of all but what is in the template. Any other text comes back as it is.
[[nodiscard]] std::string withoutModuleAround(std::string_view text);

}  // namespace deferred
}  // namespace fragscope
