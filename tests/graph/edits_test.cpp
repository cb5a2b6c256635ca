#include <cmath>

#include "graph/fixture.h"

namespace fragscope {
namespace {

TEST(GraphEdits, AWireThatMakesAFaultLeavesTheOutputWhereItIs) {
    const Graph start = graphOf(4, R"(
        {"id": 1, "type": "circle"},
        {"id": 2, "type": "round", "inputs": {"a": 1}},
        {"id": 3, "type": "outline", "inputs": {"a": 2}},
        {"id": 4, "type": "fill", "inputs": {"a": 3}},
        {"id": 5, "type": "move"})");
    Graph graph = start;
    connect(graph, 4, 5, "a");  // A colour, where a shape is wanted.
    EXPECT_EQ(graph.output, 4);

    graph = start;
    graph.output = 3;
    connect(graph, 3, 2, "a");
    EXPECT_NE(diagnose(graph).faults.at(0).message.find("cycle"), std::string::npos);
    connect(graph, 1, 2, "a");
    EXPECT_EQ(graph.output, 3);
    EXPECT_EQ(graph.nodes, start.nodes);
}

TEST(GraphEdits, NoEditMakesAFileThatIsRefused) {
    Graph graph = graphOf(1, R"(
        {"id": 1, "type": "polygon", "params": {"radius": 0.25}},
        {"id": 1e15, "type": "box", "position": [1e6, 1e6]})");
    const NodeType& polygon = *findNodeType("polygon");
    Node& node = graph.nodes.at(1);
    for (const double value : {1e40, -3.5e38, 1.0 * INFINITY, 1.0 * NAN}) {
        setParam(node, *polygon.findParam("radius"), std::array{value});
    }
    setParam(node, *polygon.findParam("sides"), std::array{6.7});
    setParam(node, *polygon.findParam("center"), std::array{3e38, 1e-7});
    EXPECT_EQ(node.params, (decltype(Node::params){
                               {"radius", {0.25}}, {"sides", {7}}, {"center", {3e38, 1e-7}}}));

    placeNodes(graph, {184, 140});
    duplicateNodes(graph, {1, 1'000'000'000'000'000}, {32, 32});
    addNode(graph, polygon, {-2e6, 0});
    const ParsedGraph parsed = parseGraph(graphJson(graph));
    EXPECT_EQ(parsed.graph, graph) << parsed.failure;
    EXPECT_EQ(graph.nodes.size(), 5U);
}

}  // namespace
}  // namespace fragscope
