#pragma once

#include <span>
#include <string>
#include <vector>

#include "diagram/drawing.h"

namespace fragscope {
inline namespace deferred {

/// Where a label may go: beside a place, on the side that `side` points to, or with none on it.
struct Anchor {
    glm::dvec2 place{0};
    glm::dvec2 side{0};
    double gap = 6;
};

/// A Drawing while it is being made. Shapes and labels go to the mark that was begun last.
class Sheet {
public:
    /// `handles` lie over the drawing, so labels and arrows' heads keep clear of them.
    explicit Sheet(glm::dvec2 size, std::vector<glm::dvec2> handles = {})
        : drawing_{size}, handles_(std::move(handles)) {}

    [[nodiscard]] glm::dvec2 size() const { return drawing_.size; }
    [[nodiscard]] bool holds(glm::dvec2 place, double margin = 0) const;

    DrawnMark& begin(DrawnMark mark) { return drawing_.marks.emplace_back(std::move(mark)); }
    /// Cuts a line to the sheet, or to `within`. Returns its longest piece, which may be empty.
    std::vector<glm::dvec2> stroke(ShapeKind kind, std::span<const glm::dvec2> places,
                                   std::optional<Patch> within = {});
    void fill(ShapeKind kind, std::vector<glm::dvec2> places);
    /// An arrow's head, whose tip is at `place`. It is smaller if `from` is very near.
    void head(glm::dvec2 from, glm::dvec2 place);
    /// The best anchors come first.
    void label(std::string text, std::vector<Anchor> anchors, bool minor = false);

    /// Places each label where it hides least. One that would lie on another label is left out.
    [[nodiscard]] Drawing finish(std::vector<Patch> covered = {}) &&;

private:
    struct WantedLabel {
        std::size_t mark = 0;
        DrawnLabel label;
        std::vector<Anchor> anchors;
    };

    [[nodiscard]] int linesThrough(const Patch& patch) const;

    Drawing drawing_;
    std::vector<glm::dvec2> handles_;
    std::vector<WantedLabel> wanted_;
};

[[nodiscard]] glm::dvec2 sizeOfLabel(std::string_view text, bool minor);
/// On all sides of a place, starting from `side`, and then again further out.
[[nodiscard]] std::vector<Anchor> anchorsAround(glm::dvec2 place, glm::dvec2 side, double gap);
/// To both sides of a line, starting from its middle.
[[nodiscard]] std::vector<Anchor> anchorsAlong(std::span<const glm::dvec2> line);

/// No 32-bit float needs more.
constexpr int kFloatDigits = 9;
/// Three significant digits, with a true minus sign.
[[nodiscard]] std::string labelNumber(double number, int digits = 3);
/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
[[nodiscard]] double roundStep(double least);

}  // namespace deferred
}  // namespace fragscope
