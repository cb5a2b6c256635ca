#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "draw/selector.h"
#include "glsl/shader.h"

namespace fragscope {

/// A line of one of `Shader::files`.
struct Line {
    std::uint32_t file = 0;
    int number = 0;  // From 1.

    auto operator<=>(const Line&) const = default;
};

/// What can be said about a shader's fragment stage without running it: what stands on each line,
/// and what can run inside what. Make one for each Shader; every other answer starts from it.
class Outline {
public:
    /// Something on a line that has a value or runs: a statement, a parameter, a condition, or the
    /// declaration of an input or a uniform.
    struct Entry {
        Line line;
        int lastLine = 0;
        Span span;
        SiteId site = kNoSite;               // kNoSite for an input or a uniform.
        const Variable* variable = nullptr;  // The one declared or written, if any.
    };

    explicit Outline(std::shared_ptr<const Shader> shader);

    [[nodiscard]] const Shader& shader() const { return *shader_; }
    [[nodiscard]] const Program& program() const { return *shader_->fragment; }
    [[nodiscard]] const Site& site(SiteId id) const { return program().sites[id]; }
    [[nodiscard]] Line lineOf(const Span& span) const;
    [[nodiscard]] Line lineOf(SiteId id) const { return lineOf(site(id).span); }
    /// A variable's name, `return`, `condition`, `break`…, or an expression's own text.
    [[nodiscard]] std::string nameOf(SiteId id) const;

    /// By file, then by where they end, which on one line is mostly the order in which they run.
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    /// Those that begin on this line.
    [[nodiscard]] std::span<const Entry> entriesOn(Line line) const;
    /// Whose picture is this line's: its last statement with a value, or else its condition.
    [[nodiscard]] std::optional<SiteId> siteOfLine(Line line) const;
    /// The innermost expression or declared name at a byte of a file. Never a Literal.
    [[nodiscard]] std::optional<SiteId> siteAt(std::uint32_t file, std::uint32_t offset) const;

    /// Whether the value is a colour, going by annotations, names and what flows to the output.
    [[nodiscard]] bool isColor(SiteId id) const { return colorSites_[id]; }
    [[nodiscard]] bool isColor(const Variable& variable) const {
        return colorVariables_[variable.id];
    }

    /// The innermost Loop site of its own function whose iterations hold this site, or kNoSite.
    [[nodiscard]] SiteId loopAround(SiteId id) const { return loopBySite_[id]; }
    /// Whether `inner` can run inside `outer`, which is a Loop site or a Call's Expression site.
    [[nodiscard]] bool canEnclose(SiteId outer, SiteId inner) const;
    /// `pins` are all of the reader's choices, oldest first. The Selector keeps those that can
    /// hold the site; of two that cannot both hold it, the newer.
    [[nodiscard]] Selector selectorFor(SiteId id, std::span<const Pin> pins = {}) const;

private:
    void addStatement(const Stmt& stmt, SiteId loop);
    void addExpression(const Expr* root, SiteId loop);
    void addEntry(SiteId id);
    [[nodiscard]] const std::vector<bool>& functionsInside(SiteId outer) const;

    std::shared_ptr<const Shader> shader_;
    std::vector<Entry> entries_;
    std::vector<SiteId> loopBySite_;
    std::vector<bool> colorSites_;
    std::vector<bool> colorVariables_;
    mutable std::vector<std::vector<bool>> functionsInside_;  // By site, filled on first use.
};

}  // namespace fragscope
