#include "diagram/winner_drawing.h"

#include <glm/geometric.hpp>

namespace fragscope {
namespace {

constexpr int kShownCornerHue = 0;
/// A label that is further from its corner is tied to it by a line, in place of a dot that would
/// hide so small a triangle.
constexpr double kFarthestUntiedLabelPx = 12;

}  // namespace

void drawWinner(const WinnerMark& winner, Sheet& sheet) {
    sheet.begin({.kind = "winner", .description = winner.description});
    std::vector<glm::dvec2> closed = winner.outline;
    closed.push_back(closed.front());
    sheet.stroke(ShapeKind::Hairline, closed);

    for (const CornerMark& corner : winner.corners) {
        sheet.begin({.kind = "corner",
                     .hue = corner.shown ? std::optional(kShownCornerHue) : std::nullopt,
                     .description = "Corner " + corner.label});
        const glm::dvec2 side = corner.labelPoint - corner.point;
        if (corner.offStage) {
            sheet.head(corner.labelPoint, corner.point);
        } else if (glm::length(side) > kFarthestUntiedLabelPx) {
            sheet.stroke(ShapeKind::Rule, std::array{corner.point, corner.labelPoint});
        } else if (corner.shown) {
            sheet.fill(ShapeKind::Dot, {corner.point});
        }
        std::vector<Anchor> anchors = anchorsAround(corner.labelPoint, side, 0);
        // At the stage's edge, the place beside a corner is off the sheet.
        for (const Anchor& anchor : anchorsAround(corner.point, -side, 10))
            anchors.push_back(anchor);
        sheet.label(corner.label, std::move(anchors));
    }
}

}  // namespace fragscope
