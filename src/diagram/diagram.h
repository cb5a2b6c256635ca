#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "diagram/authors_plot.h"
#include "diagram/marks.h"
#include "figure/figure.h"

namespace fragscope {

/// What an author asks a figure to draw. docs/diagrams.md describes each.
struct DiagramSettings {
    std::string marks{};
    std::string plot{};
    std::string colors{};
};

struct DiagramProblem {
    std::string name;  // The setting's.
    int line = 0;      // Within it, from 0.
    std::string message;
};

/// Where a variable is named in the shader's own file.
struct Mention {
    int line = 0;
    std::string before;  // The line as it is listed, up to the name.
};

struct ColoredVariable {
    std::string name;
    int hue = 0;
    std::vector<Mention> mentions{};
};

/// An author's marks and plot, for one shader. The figure knows nothing of them, so that a page
/// loads this code only if it is wanted.
class Diagram {
public:
    /// The figure must have a shader.
    Diagram(const Figure& figure, const DiagramSettings& settings);

    /// Whether it was made for the figure's present shader. If not, call nothing else.
    [[nodiscard]] bool suits(const Figure& figure) const { return shader_ == figure.shader(); }

    [[nodiscard]] std::vector<DiagramProblem> problems() const;
    [[nodiscard]] std::vector<ColoredVariable> variables(const Figure& figure) const;
    [[nodiscard]] bool hasPlot() const { return !plot_.isEmpty(); }

    void drawMarks(const Figure& figure, Sheet& sheet);
    /// The spaces whose marks are missing at this pixel, because no way to the screen was found.
    [[nodiscard]] std::vector<DiagramProblem> bentSpaces(const Figure& figure);
    /// None if it needs more time.
    [[nodiscard]] std::optional<Drawing> drawPlot(const Figure& figure, glm::dvec2 size,
                                                  Deadline deadline);

private:
    std::shared_ptr<const Shader> shader_;
    std::vector<DiagramProblem> colorProblems_;
    Palette palette_;
    Marks marks_;
    AuthorsPlot plot_;
};

}  // namespace fragscope
