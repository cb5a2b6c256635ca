#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <string>
#include <vector>

#include "diagram/diagram.h"

namespace fragscope {

/// A figure of 400 by 200 pixels whose `p` has its origin in the middle, and 100 pixels to a unit.
struct DrawnFigure {
    explicit DrawnFigure(const std::string& statements, const std::string& above = "",
                         const Settings& attributes = {}) {
        for (const auto& [name, text] : attributes) figure.setAttribute(name, &text);
        figure.resize({{400, 200}, 1});
        load(
            "#version 300 es\nprecision highp float;\nuniform vec2 resolution;\nout vec4 color;\n" +
            above + "\nvoid main() {\nvec2 p = (gl_FragCoord.xy - 0.5 * resolution) / 100.0;\n" +
            statements + "\ncolor = vec4(p, 0, 1);\n}\n");
    }

    void load(const std::string& text, const std::string& vertex = "") {
        figure.load({{"a.frag", {{"a.frag", text}, {"a.vert", vertex}}}});
        EXPECT_FALSE(figure.broken()) << figure.checked().diagnostics.at(0).message;
        pointAt(249, 149);
    }
    void pointAt(int x, int y) {
        figure.apply(PinPixel{{x, y}});
        figure.updateValues(Deadline::after(3600));
    }

    [[nodiscard]] Drawing marks(const std::string& text) const {
        Diagram diagram(figure, {.marks = text});
        for (const DiagramProblem& problem : diagram.problems()) ADD_FAILURE() << problem.message;
        Sheet sheet({400, 200});
        diagram.drawMarks(figure, sheet);
        return std::move(sheet).finish();
    }
    [[nodiscard]] std::string problems(const DiagramSettings& settings) const {
        std::string text;
        for (const DiagramProblem& problem : Diagram(figure, settings).problems())
            text += std::to_string(problem.line) + ": " + problem.message + "\n";
        return text;
    }

    [[nodiscard]] ProbedRun run() const {
        return {*figure.occurrences(), figure.probed()->inputs, figure.evaluator()};
    }
    /// Of the expression that starts where this text last does.
    [[nodiscard]] EventId eventAt(const std::string& text) const {
        const auto offset =
            static_cast<std::uint32_t>(figure.shader()->files[0].text().rfind(text));
        return figure.occurrences()->eventOf(figure.outline()->siteAt(0, offset).value());
    }

    Figure figure;
};

inline std::vector<std::string> labelsOf(const Drawing& drawing) {
    std::vector<std::string> texts;
    for (const DrawnMark& mark : drawing.marks) {
        for (const DrawnLabel& label : mark.labels) {
            if (!label.minor) texts.push_back(label.text);
        }
    }
    return texts;
}

inline testing::AssertionResult isAt(glm::dvec2 place, glm::dvec2 expected, double slack = 0.05) {
    if (glm::distance(place, expected) <= slack) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it is at " << place.x << ", " << place.y;
}

inline bool isFinite(const Drawing& drawing) {
    double sum = 0;
    for (const DrawnMark& mark : drawing.marks) {
        for (const DrawnLabel& label : mark.labels) sum += label.center.x + label.center.y;
        for (const DrawnShape& shape : mark.shapes) {
            for (const glm::dvec2 place : shape.points) sum += place.x + place.y;
        }
    }
    return std::isfinite(sum);
}

inline glm::dvec2 firstPlace(const Drawing& drawing, std::size_t mark = 0) {
    return drawing.marks.at(mark).shapes.at(0).points.at(0);
}

}  // namespace fragscope
