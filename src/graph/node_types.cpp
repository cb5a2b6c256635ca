#include "graph/node_types.h"

#include <algorithm>
#include <cctype>
#include <string>

namespace fragscope {
namespace {

ParamSpec numberParam(std::string_view name, double initial, double low = 0, double high = 1) {
    return {name, ParamKind::Number, {initial}, low, high};
}
ParamSpec countParam(std::string_view name, double initial, double low) {
    return {name, ParamKind::Count, {initial}, low, 12};
}
ParamSpec vectorParam(std::string_view name, double x, double y, double low = -1, double high = 1) {
    return {name, ParamKind::Vector, {x, y}, low, high};
}
ParamSpec colorParam(double red, double green, double blue) {
    return {"color", ParamKind::Color, {red, green, blue, 1}};
}

std::vector<NodeType> makeNodeTypes() {
    using enum NodeCategory;
    const ParamSpec center = vectorParam(kCenterParam, 0, 0);
    const ParamSpec radius = numberParam("radius", 0.3);
    const ParamSpec halfSize = vectorParam("halfSize", 0.3, 0.2, 0);
    const ParamSpec halfWidth = numberParam("halfWidth", 0.06, 0, 0.5);
    const ParamSpec halfAngle = numberParam("halfAngle", 2.2, 0, 3.14);
    const ParamSpec k = numberParam("k", 0.3);
    const std::vector<InputSpec> one{{"a"}};
    const std::vector<InputSpec> two{{"a"}, {"b"}};
    // clang-format off
    return {
        {"circle", Shape, "Circle", "A disc.", {}, {center, radius},
         "sdCircle(p - center, radius)"},
        {"box", Shape, "Box", "A rectangle or a square.", {}, {center, halfSize},
         "sdBox(p - center, halfSize)"},
        {"roundedBox", Shape, "Rounded box", "A rectangle with round corners.", {},
         {center, halfSize, numberParam("radius", 0.08)},
         "sdRoundedBox(p - center, halfSize, radius)"},
        {"segment", Shape, "Segment", "A line between two points, with round ends: a capsule.", {},
         {center, vectorParam("from", -0.3, -0.2), vectorParam("to", 0.3, 0.2), halfWidth},
         "sdCapsule(p - center, from, to, halfWidth)"},
        {"triangle", Shape, "Triangle", "Any three corners.", {},
         {center, vectorParam("a", -0.3, -0.2), vectorParam("b", 0.3, -0.2), vectorParam("c", 0, 0.3)},
         "sdTriangle(p - center, a, b, c)"},
        {"cross", Shape, "Cross", "A plus sign.", {},
         {center, numberParam("reach", 0.3), numberParam("halfWidth", 0.1)},
         "sdCross(p - center, reach, halfWidth)"},
        {"hexagon", Shape, "Hexagon", "Six sides, with a flat top.", {},
         {center, numberParam("apothem", 0.3)},
         "sdHexagon(p - center, apothem)"},
        {"star", Shape, "Star", "Any number of tips, with one up.", {},
         {center, numberParam("outerRadius", 0.35), numberParam("innerRadius", 0.15), countParam("points", 5, 2)},
         "sdStar(p - center, outerRadius, innerRadius, points)"},
        {"polygon", Shape, "Polygon", "Any number of equal sides: a pentagon, an octagon.", {},
         {center, radius, countParam("sides", 5, 3)},
         "sdPolygon(p - center, radius, sides)"},
        {"rhombus", Shape, "Rhombus", "A diamond.", {}, {center, halfSize},
         "sdRhombus(p - center, halfSize)"},
        {"trapezoid", Shape, "Trapezoid", "A top and a bottom of different widths.", {},
         {center, numberParam("bottomHalfWidth", 0.35), numberParam("topHalfWidth", 0.18), numberParam("halfHeight", 0.2)},
         "sdTrapezoid(p - center, bottomHalfWidth, topHalfWidth, halfHeight)"},
        {"ring", Shape, "Ring", "A band around a hole.", {}, {center, radius, halfWidth},
         "sdRing(p - center, radius, halfWidth)"},
        {"arc", Shape, "Arc", "Part of a ring, with round ends.", {},
         {center, radius, halfAngle, halfWidth},
         "sdArc(p - center, radius, halfAngle, halfWidth)"},
        {"pie", Shape, "Pie", "A slice of a disc.", {}, {center, radius, halfAngle},
         "sdPie(p - center, radius, halfAngle)"},
        {"lens", Shape, "Lens", "Where two discs overlap.", {},
         {center, numberParam("radius", 0.4), numberParam("offset", 0.22)},
         "sdLens(p - center, radius, offset)"},

        {"union", Combine, "Union", "What is in either shape.", two, {}, "opUnion(a, b)"},
        {"subtract", Combine, "Subtract", "Cuts b out of a.", two, {}, "opSubtract(a, b)"},
        {"intersect", Combine, "Intersect", "What is in both shapes.", two, {}, "opIntersect(a, b)"},
        {"smoothUnion", Combine, "Smooth union", "Melts two shapes together, over a width of k.", two, {k},
         "opSmoothUnion(a, b, k)"},
        {"smoothSubtract", Combine, "Smooth subtract", "Cuts b out of a, and softens the cut.", two, {k},
         "opSmoothSubtract(a, b, k)"},
        {"smoothIntersect", Combine, "Smooth intersect", "What is in both, with soft corners.", two, {k},
         "opSmoothIntersect(a, b, k)"},
        {"morph", Combine, "Morph", "Blends from a to b.", two, {numberParam("amount", 0.5)},
         "opMorph(a, b, amount)"},

        {"move", Transform, "Move", "Translates a shape.", one, {vectorParam("offset", 0, 0)},
         "p - offset"},
        {"rotate", Transform, "Rotate", "Turns a shape about the origin, by an angle in radians.", one,
         {numberParam("angle", 0, -3.142, 3.142)},
         "opRotate(p, angle)"},
        {"scale", Transform, "Scale", "Grows or shrinks a shape about the origin.", one,
         {numberParam("factor", 1, 0.05, 4)},
         "p / max(abs(factor), 1e-6)", "factor"},
        {"mirror", Transform, "Mirror", "Reflects the side that the normal points to.", one,
         {vectorParam("normal", 1, 0)},
         "opMirror(p, normal)"},
        {"repeat", Transform, "Repeat", "Tiles a shape in a grid. A period of 0 leaves that axis alone.", one,
         {vectorParam("period", 0.8, 0.8, 0, 2)},
         "opRepeat(p, period)"},
        {"polarRepeat", Transform, "Repeat around", "Copies what is above the origin in a circle.", one,
         {countParam("count", 6, 1)},
         "opPolarRepeat(p, count)"},

        {"round", Modify, "Round", "Grows a shape, which rounds its corners.", one,
         {numberParam("radius", 0.05, 0, 0.5)},
         "opRound(a, radius)"},
        {"outline", Modify, "Outline", "Keeps only a band along the edge.", one,
         {numberParam("halfWidth", 0.02, 0, 0.2)},
         "opOutline(a, halfWidth)"},

        {"fill", Paint, "Fill", "Colours the inside.", one, {colorParam(0.3, 0.56, 0.9)},
         "vec4(color.rgb, color.a * fillCoverage(a, pixel))"},
        {"stroke", Paint, "Stroke", "Draws a line along the edge.", one,
         {colorParam(1, 1, 1), numberParam("halfWidth", 0.01, 0, 0.1)},
         "vec4(color.rgb, color.a * strokeCoverage(a, halfWidth, pixel))"},
        {"glow", Paint, "Glow", "Lights the outside, fading with distance.", one,
         {colorParam(1, 0.55, 0.2), numberParam("falloff", 0.1, 0, 0.5)},
         "vec4(color.rgb, color.a * exponentialGlow(a, falloff, pixel))"},
        {"layer", Paint, "Layer", "Lays the colour a over the colour b.",
         {{"a", Signal::Color}, {"b", Signal::Color}}, {},
         "vec4(mix(b.rgb, a.rgb, a.a / max(mix(b.a, 1.0, a.a), 1e-6)), mix(b.a, 1.0, a.a))"},
    };
    // clang-format on
}

std::string lettersOf(std::string_view text) {
    std::string letters;
    for (const unsigned char each : text) {
        if (each != ' ') letters += static_cast<char>(std::tolower(each));
    }
    return letters;
}

}  // namespace

const ParamSpec* NodeType::findParam(std::string_view param) const {
    const auto found = std::ranges::find(params, param, &ParamSpec::name);
    return found == params.end() ? nullptr : &*found;
}

std::span<const NodeType> nodeTypes() {
    static const std::vector<NodeType> kTypes = makeNodeTypes();
    return kTypes;
}

const NodeType* findNodeType(std::string_view name) {
    const auto found = std::ranges::find(nodeTypes(), name, &NodeType::name);
    return found == nodeTypes().end() ? nullptr : &*found;
}

std::vector<const NodeType*> searchNodeTypes(std::string_view query) {
    const std::string wanted = lettersOf(query);
    std::array<std::vector<const NodeType*>, 3> ranks;
    for (const NodeType& type : nodeTypes()) {
        const std::size_t at = lettersOf(type.title).find(wanted);
        if (at != std::string::npos) {
            ranks.at(at == 0 ? 0 : 1).push_back(&type);
        } else if (lettersOf(type.summary).find(wanted) != std::string::npos) {
            ranks[2].push_back(&type);
        }
    }
    for (const int rank : {1, 2}) {
        ranks[0].insert(ranks[0].end(), ranks.at(rank).begin(), ranks.at(rank).end());
    }
    return ranks[0];
}

std::string_view categoryName(NodeCategory category) {
    constexpr std::array<std::string_view, 5> kNames{"Shapes", "Combine", "Transform", "Modify",
                                                     "Paint"};
    return kNames.at(static_cast<std::size_t>(category));
}

}  // namespace fragscope
