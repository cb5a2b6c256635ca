#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "eval/evaluator.h"
#include "graph/fixture.h"
#include "languages/check.h"
#include "support/files.h"

namespace fragscope {
namespace {

constexpr int kSide = 64;

std::string exported(const Graph& graph) {
    const GraphCode code = generateCode(graph, GraphPurpose::Export);
    for (const GraphFault& fault : code.faults) ADD_FAILURE() << fault.message;
    return code.source;
}

int occurrencesOf(const std::string& text, const std::string& part) {
    int count = 0;
    for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

/// The colour, or the values of a variable of `main`.
Raster drawn(const std::string& source, const std::string& variable = "") {
    const Checked checked = check({"g.frag", {{"g.frag", source}}});
    for (const Diagnostic& each : checked.diagnostics)
        ADD_FAILURE() << formatDiagnostic(each, checked.files);
    if (!checked.shader) std::abort();
    Inputs inputs = defaultInputs(*checked.shader);
    inputs.width = inputs.height = kSide;
    feedHostInputs(*checked.shader, {}, inputs);
    FrameRequest request;
    for (const Variable& each : checked.shader->fragment->variables) {
        if (each.name == variable) request.selector = Selector{each.site};
    }
    return Evaluator(checked.shader).render(inputs, request);
}

template <typename Expected>
void expectEverywhere(const Raster& raster, int channel, Expected expected,
                      double tolerance = 1e-5) {
    double worst = 0;
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) {
            const double wanted = expected((2 * x + 1.0) / kSide - 1, (2 * y + 1.0) / kSide - 1);
            const double error =
                std::abs(raster.values[raster.indexOf({x, y})].at(channel) - wanted);
            if (!(error <= worst)) worst = std::isnan(error) ? INFINITY : error;
        }
    }
    EXPECT_LE(worst, tolerance);
}

double discAt(double x, double y, double radius) { return std::hypot(x, y) - radius; }

/// By the nearest point of the box, or from inside by the nearest side.
double boxAt(double x, double y, double half) {
    const double outside =
        std::hypot(x - std::clamp(x, -half, half), y - std::clamp(y, -half, half));
    return outside > 0 ? outside : std::max(std::abs(x), std::abs(y)) - half;
}

double blendOf(double a, double b, double k) {
    const double h = std::clamp(0.5 + 0.5 * (b - a) / k, 0.0, 1.0);
    return b + (a - b) * h - k * h * (1 - h);
}

TEST(Generate, CircleBoxAndSmoothUnionMatchAnIndependentPicture) {
    const auto blob = [](double x, double y) {
        return blendOf(discAt(x, y, 0.3), boxAt(x - 0.3, y, 0.2), 0.3);
    };
    const std::string source = exported(blobGraph());
    expectEverywhere(drawn(source, "smoothUnion1Dist"), 0, blob);
    expectEverywhere(
        drawn(source), 1,
        [&](double x, double y) { return std::clamp(0.5 - blob(x, y) * kSide / 2, 0.0, 1.0); },
        1e-3);
}

TEST(Generate, WritesTheShadersThatTheEssayShows) {
    const auto folder = repositoryPath("shaders/lessons/graphs");
    for (const std::string name : {"smooth_union", "gear"}) {
        const ParsedGraph parsed = parseGraph(readWholeFile(folder / (name + ".json")));
        EXPECT_EQ(exported(parsed.graph.value()), readWholeFile(folder / (name + "_code.frag")));
    }
}

TEST(Generate, EveryNodeTypeCompilesAndDrawsSomething) {
    EXPECT_GE(std::ranges::count(nodeTypes(), NodeCategory::Shape, &NodeType::category), 12);
    for (const NodeType& type : nodeTypes()) {
        SCOPED_TRACE(type.name);
        EXPECT_FALSE(std::isdigit(type.name.back()));
        Graph graph = graphOf(9, R"({"id": 1, "type": "circle", "params": {"radius": 0.5}},
            {"id": 2, "type": "box"},
            {"id": 3, "type": "fill", "inputs": {"a": 1}}, {"id": 4, "type": "glow", "inputs": {"a": 1}})");
        graph.nodes[9].type = type.name;
        NodeId next = 1;
        for (const InputSpec& input : type.inputs) {
            graph.nodes[9].inputs[std::string(input.name)] =
                next++ + (input.signal == Signal::Color ? 2 : 0);
        }
        const auto lit =
            std::ranges::count_if(drawn(exported(graph)).values,
                                  [](const auto& color) { return color[2] * color[3] > 0.1; });
        EXPECT_GT(lit, 0);
        EXPECT_LT(lit, kSide * kSide);
    }
}

TEST(Generate, OperatorsAndTransformsMeanWhatTheySay) {
    using Field = double (*)(double, double);
    // Node 1 is a disc of radius 0.2 at (0.4, 0), and node 2 a square of half size 0.3.
    const std::vector<std::tuple<std::string, std::string, Field>> cases{
        {"union", "",
         [](double x, double y) { return std::min(discAt(x - 0.4, y, 0.2), boxAt(x, y, 0.3)); }},
        {"intersect", "",
         [](double x, double y) { return std::max(discAt(x - 0.4, y, 0.2), boxAt(x, y, 0.3)); }},
        {"subtract", "",
         [](double x, double y) { return std::max(discAt(x - 0.4, y, 0.2), -boxAt(x, y, 0.3)); }},
        {"smoothIntersect", R"("k": 0.2)",
         [](double x, double y) {
             return -blendOf(-discAt(x - 0.4, y, 0.2), -boxAt(x, y, 0.3), 0.2);
         }},
        {"smoothSubtract", R"("k": 0.2)",
         [](double x, double y) {
             return -blendOf(-discAt(x - 0.4, y, 0.2), boxAt(x, y, 0.3), 0.2);
         }},
        {"morph", R"("amount": 0.25)",
         [](double x, double y) {
             return 0.75 * discAt(x - 0.4, y, 0.2) + 0.25 * boxAt(x, y, 0.3);
         }},
        {"move", R"("offset": [0.1, -0.5])",
         [](double x, double y) { return discAt(x - 0.5, y + 0.5, 0.2); }},
        {"rotate", R"("angle": 1.5707963)",
         [](double x, double y) { return discAt(x, y - 0.4, 0.2); }},
        {"scale", R"("factor": 2)", [](double x, double y) { return discAt(x - 0.8, y, 0.4); }},
        {"mirror", "", [](double x, double y) { return discAt(std::abs(x) - 0.4, y, 0.2); }},
        {"repeat", R"("period": [0, 0.5])",
         [](double x, double y) { return discAt(x - 0.4, std::remainder(y, 0.5), 0.2); }},
        {"round", R"("radius": 0.1)", [](double x, double y) { return discAt(x - 0.4, y, 0.3); }},
        {"outline", R"("halfWidth": 0.05)",
         [](double x, double y) { return std::abs(discAt(x - 0.4, y, 0.2)) - 0.05; }},
    };
    for (const auto& [type, params, field] : cases) {
        SCOPED_TRACE(type);
        Graph graph = graphOf(
            3, R"({"id": 1, "type": "circle", "params": {"center": [0.4, 0], "radius": 0.2}},
            {"id": 2, "type": "box", "params": {"halfSize": [0.3, 0.3]}},
            {"id": 3, "inputs": {"a": 1}, "type": ")" +
                   type + R"(", "params": {)" + params + "}}");
        if (findNodeType(type)->inputs.size() == 2) graph.nodes[3].inputs["b"] = 2;
        expectEverywhere(drawn(exported(graph), type + "1Dist"), 0, field);
    }
}

TEST(Generate, ALayerLiesOverAnother) {
    const Raster raster = drawn(exported(graphOf(4, R"({"id": 1, "type": "circle"},
        {"id": 2, "type": "fill", "params": {"color": [1, 0, 0, 0.5]}, "inputs": {"a": 1}},
        {"id": 3, "type": "fill", "params": {"color": [0, 0, 1, 0.5]}, "inputs": {"a": 1}},
        {"id": 4, "type": "layer", "inputs": {"a": 2, "b": 3}})")));
    const auto& middle = raster.values[raster.indexOf({kSide / 2, kSide / 2})];
    EXPECT_NEAR(middle[0], 2.0 / 3, 1e-6);
    EXPECT_NEAR(middle[2], 1.0 / 3, 1e-6);
    EXPECT_NEAR(middle[3], 0.75, 1e-6);
    EXPECT_EQ(raster.values[0][3], 0);
}

/// Any distance nodes, each taking in earlier ones.
Graph randomGraph(std::mt19937& random, int count) {
    Graph graph;
    while (std::ssize(graph.nodes) < count) {
        const NodeType& type = nodeTypes()[random() % nodeTypes().size()];
        const NodeId before = std::ssize(graph.nodes);
        if (type.result() == Signal::Color || (before == 0 && !type.inputs.empty())) continue;
        if (before > 3 && type.inputs.empty() && random() % 3 != 0) continue;
        graph.output = addNode(graph, type, {});
        for (const InputSpec& input : type.inputs) {
            const auto back = static_cast<NodeId>(random() % 3);
            graph.nodes[*graph.output].inputs[std::string(input.name)] =
                std::max<NodeId>(1, before - back);
        }
    }
    return graph;
}

TEST(Generate, GivesTheSameBytesWhateverOrderTheGraphWasBuiltIn) {
    std::mt19937 random(7);
    for (int trial = 0; trial < 20; ++trial) {
        const Graph graph = randomGraph(random, 20);
        std::vector<NodeId> newId(graph.nodes.size() + 1);
        std::iota(newId.begin(), newId.end(), 100);
        std::ranges::shuffle(newId, random);
        Graph shuffled{{}, newId[*graph.output]};
        for (const auto& [id, node] : graph.nodes) {
            Node& copy = shuffled.nodes[newId[id]] = node;
            for (auto& [name, from] : copy.inputs) from = newId[from];
            copy.position = {1.0 * trial, 5};
        }
        EXPECT_EQ(exported(shuffled), exported(graph));
    }
}

TEST(Generate, NamesAreUniqueAndComeBeforeTheirUses) {
    std::mt19937 random(11);
    for (int trial = 0; trial < 6; ++trial) {
        const Graph graph = randomGraph(random, 24);
        const GraphCode code = generateCode(graph, GraphPurpose::Edit);
        std::set<std::string> names;
        for (const auto& [id, node] : code.nodes) names.insert(node.name);
        EXPECT_EQ(names.size(), graph.nodes.size());
        // GLSL refuses a name that is declared twice, or used before it is declared.
        EXPECT_TRUE(check({"g.frag", {{"g.frag", code.source}}}).diagnostics.empty())
            << code.source;
    }
}

TEST(Generate, PacksParametersWithNoRowToSpareAndNoOverlap) {
    std::mt19937 random(13);
    for (int trial = 0; trial < 50; ++trial) {
        const GraphCode code = generateCode(randomGraph(random, 1 + trial / 2), GraphPurpose::Edit);
        std::set<std::size_t> taken;
        for (const ParamSlot& slot : code.slots) {
            EXPECT_LE(slot.offset % 4 + slot.param->size(), 4U);
            for (std::size_t i = 0; i < slot.param->size(); ++i)
                EXPECT_TRUE(taken.insert(slot.offset + i).second);
        }
        EXPECT_EQ(code.paramRows, (taken.size() + 3) / 4);
    }
}

TEST(Generate, ADiamondIsNoCycleAndItsNodeIsComputedOnce) {
    const std::string source = exported(graphOf(4, R"({"id": 1, "type": "circle"},
        {"id": 2, "type": "round", "inputs": {"a": 1}}, {"id": 3, "type": "outline", "inputs": {"a": 1}},
        {"id": 4, "type": "subtract", "inputs": {"a": 2, "b": 3}})"));
    EXPECT_EQ(occurrencesOf(source, "float circle1("), 1);
    EXPECT_EQ(occurrencesOf(source, "= circle1("), 1);
}

TEST(Generate, ANodeAtTwoPositionsHasOneFunctionAndTwoValues) {
    const std::string source = exported(graphOf(3, R"({"id": 1, "type": "circle"},
        {"id": 2, "type": "move", "inputs": {"a": 1}}, {"id": 3, "type": "union", "inputs": {"a": 1, "b": 2}})"));
    EXPECT_EQ(occurrencesOf(source, "float circle1("), 1);
    EXPECT_NE(source.find("  float circle1Dist = circle1(p);\n"
                          "  vec2 move1Pos = move1(p);\n"
                          "  float circle1Dist2 = circle1(move1Pos);\n"
                          "  float move1Dist = circle1Dist2;\n"
                          "  float union1Dist = union1(circle1Dist, move1Dist);\n"),
              std::string::npos)
        << source;
}

TEST(Generate, SpareNodesHaveValuesWhileEditingAndAreNotExported) {
    Graph graph = blobGraph();
    const NodeId star = addNode(graph, *findNodeType("star"), {});
    const NodeId unwired = addNode(graph, *findNodeType("union"), {});
    EXPECT_EQ(exported(graph), exported(blobGraph()));
    const GraphCode code = generateCode(graph, GraphPurpose::Edit);
    EXPECT_TRUE(code.nodes.contains(star));
    EXPECT_FALSE(code.nodes.contains(unwired));
}

TEST(Generate, AFaultGivesARedPictureAndNamesItsNode) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"({"id": 2, "type": "round", "inputs": {"a": 3}}, {"id": 3, "type": "move", "inputs": {"a": 2}})",
         "node 3 (move) is in a cycle: its input `a` is node 2 (round), which depends on it"},
        {R"({"id": 2, "type": "round", "inputs": {"a": 2}})",
         "node 2 (round) is in a cycle: its input `a` is its own result"},
        {R"({"id": 2, "type": "round", "inputs": {"a": 3}}, {"id": 3, "type": "fill", "inputs": {"a": 1}})",
         "node 2 (round) has a type mismatch: its input `a` takes a shape, but node 3 (fill) gives "
         "a colour"},
        {R"({"id": 2, "type": "box", "params": {"halfSize": 1}})",
         "node 2 (box) has a type mismatch: `halfSize` takes 2 numbers, not 1"},
        {R"({"id": 2, "type": "union", "inputs": {"a": 1}})",
         "node 2 (union) is missing its input `b`"},
        {R"({"id": 2, "type": "round", "inputs": {"a": 8}})",
         "node 2 (round) is missing its input `a`: there is no node 8"},
        {R"({"id": 2, "type": "teapot"})", "node 2 (teapot) is of an unknown type"},
        {R"({"id": 2, "type": "box", "params": {"radius": 1}})",
         "node 2 (box) has no parameter `radius`"},
        {R"({"id": 2, "type": "box", "inputs": {"a": 1}})", "node 2 (box) has no input `a`"},
        {R"({"id": 5, "type": "box"})", "the output is node 2, which does not exist"},
    };
    for (const auto& [nodes, message] : cases) {
        const GraphCode code = generateCode(graphOf(2, R"({"id": 1, "type": "circle"}, )" + nodes),
                                            GraphPurpose::Export);
        ASSERT_EQ(code.faults.size(), 1U) << message;
        EXPECT_EQ(code.faults[0].message, message);
        EXPECT_EQ(std::ranges::count(drawn(code.source).values, std::array<float, 4>{1, 0, 0, 1}),
                  kSide * kSide);
    }
}

TEST(Generate, RefusesAGraphWhoseValuesDoubleWithoutEnd) {
    Graph graph;
    NodeId last = addNode(graph, *findNodeType("circle"), {});
    for (int level = 0; level < 60; ++level) {
        const NodeId moved = addNode(graph, *findNodeType("move"), {});
        const NodeId both = addNode(graph, *findNodeType("union"), {});
        graph.nodes[moved].inputs = {{"a", last}};
        graph.nodes[both].inputs = {{"a", last}, {"b", moved}};
        graph.output = last = both;
    }
    const GraphCode code = generateCode(graph, GraphPurpose::Export);
    ASSERT_EQ(code.faults.size(), 1U);
    EXPECT_NE(code.faults[0].message.find("limit of 8000 values"), std::string::npos);
}

}  // namespace
}  // namespace fragscope
