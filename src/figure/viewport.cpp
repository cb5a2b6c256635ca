#include "figure/viewport.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fragscope {
namespace {

// Beyond these a float can no longer tell neighbouring pixels apart, or nothing is left to see.
constexpr double kMinViewZoom = 1.0 / 1024;
constexpr double kMaxViewZoom = 16384;
constexpr double kMaxPitch = 1.55;  // Short of the pole, where a camera's "up" is undefined.
constexpr double kFewestLensPixels = 6;

/// A point on the border of two pixels belongs to the later one, whatever the rounding on its way.
int cellOf(double fraction, int count) {
    return static_cast<int>(std::clamp(std::floor(fraction * count + 1e-6), 0.0, count - 1.0));
}

}  // namespace

glm::dvec2 Viewport::positionFromStage(glm::dvec2 point) const {
    const glm::dvec2 share = (point - origin) / size;
    return {share.x, 1 - share.y};
}

glm::dvec2 Viewport::stageFromPosition(glm::dvec2 position) const {
    return origin + glm::dvec2(position.x, 1 - position.y) * size;
}

Pixel Viewport::pixelFromStage(glm::dvec2 point) const {
    const glm::dvec2 share = (point - origin) / size;
    return {cellOf(share.x, frame.x), frame.y - 1 - cellOf(share.y, frame.y)};
}

Pixel Viewport::pixelFromPosition(glm::dvec2 position) const {
    return {cellOf(position.x, frame.x), cellOf(position.y, frame.y)};
}

glm::dvec2 Viewport::positionFromPixel(Pixel pixel) const {
    return (glm::dvec2(pixel.x, pixel.y) + 0.5) / glm::dvec2(frame);
}

glm::dvec2 Viewport::spaceFromPosition(HandleSpace space, glm::dvec2 position,
                                       glm::dvec3 view) const {
    if (pointsFromTop && space != HandleSpace::Clip) position.y = 1 - position.y;
    const glm::dvec2 pixels(frame);
    const glm::dvec2 centered = (2.0 * position - 1.0) * pixels / pixels.y;
    switch (space) {
        case HandleSpace::Pixel: return position * pixels;
        case HandleSpace::Uv: return position;
        case HandleSpace::Clip: return 2.0 * position - 1.0;
        case HandleSpace::Centered: return centered;
        case HandleSpace::View: break;
    }
    return centered / view.z + glm::dvec2(view);
}

glm::dvec2 Viewport::positionFromSpace(HandleSpace space, glm::dvec2 value, glm::dvec3 view) const {
    // Every space is the picture scaled and shifted, so two corners invert it.
    const glm::dvec2 low = spaceFromPosition(space, {0, 0}, view);
    return (value - low) / (spaceFromPosition(space, {1, 1}, view) - low);
}

glm::ivec2 frameForStage(const StageSize& stage, int coarseness, int longestSide,
                         std::optional<double> aspect) {
    glm::dvec2 pixels = stage.size * stage.pixelRatio / static_cast<double>(coarseness);
    // A stage that was laid out to that shape has it only to the nearest pixel.
    if (aspect && std::abs(pixels.x / *aspect - pixels.y) > stage.pixelRatio)
        pixels = {std::min(pixels.x, pixels.y * *aspect), std::min(pixels.y, pixels.x / *aspect)};
    pixels /= std::max(1.0, std::max(pixels.x, pixels.y) / longestSide);
    return {std::max(1L, std::lround(pixels.x)), std::max(1L, std::lround(pixels.y))};
}

bool hasShapeOf(glm::ivec2 frame, const StageSize& stage) {
    const glm::dvec2 size = stage.size;
    return std::abs(frame.x * size.y - frame.y * size.x) <= size.x + size.y;
}

Viewport placeFrame(const StageSize& stage, glm::ivec2 frame, bool fixed, const Lens& lens) {
    glm::dvec2 size = stage.size;
    if (fixed) size = glm::dvec2(frame) * std::min(size.x / frame.x, size.y / frame.y);
    size *= lens.zoom;
    glm::dvec2 origin = stage.size / 2.0 - glm::dvec2(lens.center.x, 1 - lens.center.y) * size;
    for (int axis = 0; axis < 2; ++axis) {
        origin[axis] = std::round(origin[axis] * stage.pixelRatio) / stage.pixelRatio;
    }
    return {frame, origin, size};
}

glm::dvec3 movedView(const Viewport& viewport, glm::dvec3 view, const Motion& motion) {
    const glm::dvec2 held = viewport.spaceFromPosition(HandleSpace::View, motion.from, view);
    const double zoom = std::clamp(view.z * motion.factor, kMinViewZoom, kMaxViewZoom);
    return {held - viewport.spaceFromPosition(HandleSpace::View, motion.to, {0, 0, zoom}), zoom};
}

glm::dvec3 movedOrbit(glm::dvec3 orbit, const Motion& motion) {
    const glm::dvec2 turn = (motion.from - motion.to) * std::numbers::pi;
    constexpr double kTurn = 2 * std::numbers::pi;
    const double yaw = orbit.x + 1.5 * turn.x;
    return {yaw - kTurn * std::round(yaw / kTurn),
            std::clamp(orbit.y + turn.y, -kMaxPitch, kMaxPitch),
            std::clamp(orbit.z / motion.factor, 0.01, 10000.0)};
}

Lens movedLens(const Viewport& viewport, const Lens& lens, const Motion& motion) {
    const double most = std::min(viewport.frame.x, viewport.frame.y) / kFewestLensPixels;
    Lens moved;
    moved.zoom = std::clamp(lens.zoom * motion.factor, 1.0, std::max(1.0, most));
    moved.center = motion.from - (motion.to - lens.center) * lens.zoom / moved.zoom;
    const double margin = 0.5 / moved.zoom;
    for (int axis = 0; axis < 2; ++axis) {
        moved.center[axis] = std::clamp(moved.center[axis], margin, 1 - margin);
    }
    return moved;
}

}  // namespace fragscope
