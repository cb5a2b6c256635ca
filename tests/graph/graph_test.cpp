#include "graph/fixture.h"

namespace fragscope {
namespace {

TEST(GraphJson, ReadsBackWhatItWroteFaultsAndAll) {
    Graph graph = blobGraph();
    graph.nodes[7] = {
        "tea\"pot", {{"spout", {0.1, 1e-30, 3}}}, {{"lid", 99}}, CanvasPoint{-20, 40.5}};
    EXPECT_EQ(parseGraph(graphJson(graph)).graph, graph);
    EXPECT_EQ(parseGraph(graphJson({})).graph, Graph());
    EXPECT_EQ(parseGraph("\xEF\xBB\xBF" + graphJson(graph) + "\r\n").graph, graph);
}

TEST(GraphJson, RefusesADamagedOrNewerFileAndSaysWhy) {
    const auto withNode = [](const std::string& node) {
        return R"({"version": 1, "nodes": [)" + node + "]}";
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "ends too soon"},
        {R"({"version": 1, "nodes": [{"id")", "ends too soon"},
        {"{\n\"version\": 1,\n nodes: []}", "line 3 is not JSON"},
        {"[1]", "no `version`"},
        {R"({"version": 2, "things": 4})", "version 2, which is newer"},
        {R"({"version": 1})", "no list of `nodes`"},
        {R"({"version": 1, "nodes": [], "output": "3"})", "`output` is not a node's id"},
        {withNode("4"), "entry 1 of `nodes`"},
        {withNode(R"({"id": 1e300})"), "entry 1 of `nodes`"},
        {withNode(R"({"id": 1})"), "node 1 has no `type`"},
        {withNode(R"({"id": 1, "type": "box"}, {"id": 1, "type": "box"})"),
         "two nodes have the id 1"},
        {withNode(R"({"id": 1, "type": "circle", "params": {"radius": "big"}})"),
         "parameter `radius`"},
        {withNode(R"({"id": 1, "type": "circle", "params": {"radius": 1e39}})"),
         "parameter `radius`"},
        {withNode(R"({"id": 1, "type": "round", "inputs": {"a": [2]}})"), "input `a`"},
        {withNode(R"({"id": 1, "type": "circle", "position": [1]})"), "`position`"},
    };
    for (const auto& [text, reason] : cases) {
        const ParsedGraph parsed = parseGraph(text);
        EXPECT_FALSE(parsed.graph) << text;
        EXPECT_NE(parsed.failure.find(reason), std::string::npos) << parsed.failure;
    }
}

TEST(GraphEdits, TheOutputFollowsAWireOnceItsNodeIsComplete) {
    Graph graph;
    const NodeId circle = addNode(graph, *findNodeType("circle"), {});
    const NodeId box = addNode(graph, *findNodeType("box"), {});
    const NodeId both = addNode(graph, *findNodeType("union"), {});
    connect(graph, circle, both, "a");
    EXPECT_EQ(graph.output, circle);
    connect(graph, box, both, "b");
    EXPECT_EQ(graph.output, both);
    removeNodes(graph, {both});
    EXPECT_EQ(graph.output, circle);
}

TEST(GraphEdits, RemovingANodeRemovesItsWires) {
    Graph graph = blobGraph();
    removeNodes(graph, {1});
    EXPECT_EQ(graph.nodes.at(3).inputs, (decltype(Node::inputs){{"b", 2}}));
}

TEST(GraphEdits, CopiesKeepTheirWiresToEachOtherAndShareTheRest) {
    Graph graph = blobGraph();
    EXPECT_EQ(duplicateNodes(graph, {1, 3}, {10, 10}), (std::set<NodeId>{4, 5}));
    EXPECT_EQ(graph.nodes.at(5).inputs, (decltype(Node::inputs){{"a", 4}, {"b", 2}}));
    EXPECT_EQ(graph.output, 3);
}

TEST(GraphEdits, NodesWithNoPositionStandRightOfTheirInputs) {
    Graph graph = blobGraph();
    placeNodes(graph, {100, 10});
    EXPECT_EQ(graph.nodes.at(1).position, (CanvasPoint{0, 0}));
    EXPECT_EQ(graph.nodes.at(2).position, (CanvasPoint{0, 10}));
    EXPECT_EQ(graph.nodes.at(3).position, (CanvasPoint{100, 5}));
}

TEST(NodeSearch, RanksTitlesBeforeSummaries) {
    EXPECT_EQ(searchNodeTypes("Box").front()->name, "box");
    EXPECT_EQ(searchNodeTypes("smooth un").front()->name, "smoothUnion");
    EXPECT_EQ(searchNodeTypes("capsule").front()->name, "segment");
    EXPECT_EQ(searchNodeTypes("").size(), nodeTypes().size());
    EXPECT_TRUE(searchNodeTypes("teapot").empty());
}

}  // namespace
}  // namespace fragscope
