#pragma once

// Godot's shading language is GLSL inside its functions. This reads what stands outside them, and
// says which edits make GLSL of it for each stage.

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "hosts/clues.h"
#include "hosts/stage_parts.h"
#include "hosts/supply.h"

namespace fragscope {
inline namespace deferred {

/// Refers to the words that it is given.
class GodotText {
public:
    explicit GodotText(std::span<const ClueWord> words);

    /// A missing `;` or `}`, after which the rest cannot be told apart.
    [[nodiscard]] const std::optional<HostRemark>& fault() const { return fault_; }
    /// Its words, from its result's type on. Empty if there is no such function.
    [[nodiscard]] std::vector<ClueWord> function(std::string_view name) const;
    [[nodiscard]] const std::vector<ClueWord>& renderModes() const { return renderModes_; }
    [[nodiscard]] std::vector<WordEdit> editsFor(Stage stage) const;
    /// Whether some uniform of numbers has no value in the text, so that the material gives it.
    [[nodiscard]] bool leavesValues() const;
    /// Makes the uniforms' hints into annotations. `samplerOptions` are for those with no hints.
    void describeUniforms(const std::vector<std::string>& samplerOptions, HostSupply& supply) const;

private:
    /// A declaration or a function, as places in `words_`. Directives are no part of it.
    using Item = std::vector<std::size_t>;

    void take(Item item);
    [[nodiscard]] std::vector<ClueWord> wordsOf(const Item& item) const;
    /// The names in `vertex()`, and in whatever it may call.
    [[nodiscard]] std::set<std::string_view> namesOfVertex() const;

    std::span<const ClueWord> words_;
    WordMask isGlsl_;
    std::optional<HostRemark> fault_;
    std::multimap<std::string_view, Item> functions_;
    std::vector<Item> uniforms_;
    std::vector<Item> varyings_;
    std::vector<ClueWord> renderModes_;
    std::set<std::string_view> namesInDirectives_;
};

}  // namespace deferred
}  // namespace fragscope
