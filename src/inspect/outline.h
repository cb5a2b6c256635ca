#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "draw/selector.h"
#include "inspect/color_guess.h"
#include "inspect/control_flow.h"
#include "inspect/value_parts.h"
#include "program/shader.h"

namespace fragscope {

/// A line of one of `Shader::files`.
struct Line {
    std::uint32_t file = 0;
    int number = 0;  // From 1.

    auto operator<=>(const Line&) const = default;
};

/// What can be said about one stage of a shader without running it: what stands on each line,
/// and what can run inside what. Make one for each Shader; every other answer starts from it.
class Outline {
public:
    /// Something on a line that has a value or runs: a statement, a parameter, a condition, or the
    /// declaration of an input or a uniform.
    struct Entry {
        Line line;
        int lastLine = 0;
        Span span;
        /// kNoSite for an input or a uniform. For a store that has a Part, it is the Part.
        SiteId site = kNoSite;
        const Variable* variable = nullptr;  // The one declared or written, if any.
    };

    /// Of the shown stage by default.
    explicit Outline(std::shared_ptr<const Shader> shader, std::optional<Stage> stage = {});

    [[nodiscard]] const Shader& shader() const { return *shader_; }
    [[nodiscard]] const Program& program() const { return *program_; }
    /// For following a fragment's inputs into the vertex stage. Null if there is no such step.
    [[nodiscard]] const Outline* vertex() const { return vertex_.get(); }
    [[nodiscard]] const ControlFlow& flow() const { return flow_; }
    [[nodiscard]] const Site& site(SiteId id) const { return program().sites[id]; }
    [[nodiscard]] Line lineOf(const Span& span) const;
    [[nodiscard]] Line lineOf(SiteId id) const { return lineOf(site(id).span); }
    /// "line 7", or "line 7 of sdf2d.glsl" outside the shader's own file.
    [[nodiscard]] std::string describe(Line line) const;
    /// A variable's name, `return`, `condition`, `break`…, a Part's place, or an expression's own
    /// text.
    [[nodiscard]] std::string nameOf(SiteId id) const;
    /// A site's value by name and type; or with `scalar`, the number or the vector that holds that
    /// scalar of a struct, an array or a matrix.
    [[nodiscard]] ValuePart partOf(SiteId id, std::optional<std::uint32_t> scalar = {}) const;

    /// By line, then by where they end.
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    /// Those that begin on this line.
    [[nodiscard]] std::span<const Entry> entriesOn(Line line) const;
    /// Whose picture is this line's: its last statement with a value, or else its condition.
    [[nodiscard]] std::optional<SiteId> siteOfLine(Line line) const;
    /// What stands for an input or a uniform, which no line writes.
    [[nodiscard]] std::optional<SiteId> firstUseOf(const Variable& variable) const;
    /// Each site with a picture that begins on a line, in the order in which they run.
    [[nodiscard]] std::vector<SiteId> sitesOn(Line line) const;
    /// The innermost expression or declared name at a byte of a file. Never a Literal.
    [[nodiscard]] std::optional<SiteId> siteAt(std::uint32_t file, std::uint32_t offset) const;

    /// Whether the value is a colour, going by annotations, names and what flows to the output.
    [[nodiscard]] bool isColor(SiteId id) const { return colors_.sites[id]; }
    [[nodiscard]] bool isColor(const Variable& variable) const {
        return colors_.variables[variable.id];
    }
    /// Whether the host shows the output as opaque, so that authors leave any number in alpha.
    [[nodiscard]] bool ignoresAlpha() const { return program().ignoresAlpha; }

    /// `pins` are all of the reader's choices, oldest first. The Selector keeps those that can
    /// hold the site; of two that cannot both hold it, the newer.
    [[nodiscard]] Selector selectorFor(SiteId id, std::span<const Pin> pins = {}) const;
    /// The same choice, with bit i for `pins[i]`. There may be kMaxPins at most.
    [[nodiscard]] std::uint32_t pinsHolding(SiteId id, std::span<const Pin> pins) const;

private:
    void addEntry(Span span, SiteId id, const Variable* variable);
    [[nodiscard]] std::string textOf(Span span) const;
    [[nodiscard]] std::string nameOfPlace(const Expr& place) const;

    std::shared_ptr<const Shader> shader_;
    const Program* program_;
    std::shared_ptr<const Outline> vertex_;
    ControlFlow flow_;
    ColorGuess colors_;
    std::vector<Entry> entries_;
    /// A target that is only written has no event of its own, and stands for its store or its Part.
    std::vector<SiteId> storeByTarget_;
};

/// Older pins than the newest kMaxPins are ignored.
inline constexpr std::size_t kMaxPins = 32;
[[nodiscard]] inline std::span<const Pin> newestPins(std::span<const Pin> pins) {
    return pins.size() > kMaxPins ? pins.last(kMaxPins) : pins;
}

}  // namespace fragscope
