#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <new>

#include "graph/graph_json.h"
#include "session/session.h"

namespace {

std::size_t& allocationCount() {
    static std::size_t count = 0;
    return count;
}

}  // namespace

// Replaced for this whole program, so that a test can count.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocationCount();
    return std::malloc(size);
}
void* operator new(std::size_t size) { return operator new(size, std::nothrow); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace fragscope {
namespace {

/// The frame is 200 pixels square, so that a pixel is 0.01.
class GraphEditing : public testing::Test {
protected:
    void open(NodeId output, const std::string& more = "") {
        session.figure.resize({{200, 200}, 1});
        session.graph.emplace(session.figure, parseGraph(R"({"version": 1, "output": )" +
                                                         std::to_string(output) + R"(, "nodes": [
            {"id": 1, "type": "circle", "params": {"center": [-0.5, 0], "radius": 0.3}},
            {"id": 2, "type": "box", "params": {"center": [0.5, 0], "halfSize": [0.2, 0.2]}},
            {"id": 3, "type": "smoothUnion", "params": {"k": 0.1}, "inputs": {"a": 1, "b": 2}})" +
                                                         more + "]}")
                                                  .graph.value());
        frame();
    }
    void frame() { session.update(0.016, Deadline::after(60)); }
    GraphSession& graph() { return *session.graph; }
    std::set<NodeId> litAt(Pixel pixel) {
        session.figure.apply(PinPixel{pixel});
        frame();
        std::set<NodeId> lit;
        for (const auto& [id, node] : graph().graph().nodes) {
            if (graph().readingOf(id)->lit) lit.insert(id);
        }
        return lit;
    }
    void setRadius(double radius) {
        graph().setParam(1, *findNodeType("circle")->findParam("radius"), std::array{radius});
        frame();
    }

    Session session{nullptr, nullptr};
};

using Ids = std::set<NodeId>;

TEST_F(GraphEditing, EachNodeReadsItsValueAndOnlyTheWinningPathIsLit) {
    open(3);
    EXPECT_EQ(litAt({50, 100}), (Ids{1, 3}));
    EXPECT_NEAR(std::stod(graph().readingOf(1)->text), std::hypot(0.005, 0.005) - 0.3, 1e-3);
    EXPECT_NEAR(std::stod(graph().readingOf(2)->text), 0.795, 1e-3);
    EXPECT_EQ(litAt({150, 100}), (Ids{2, 3}));
    EXPECT_EQ(litAt({105, 100}), (Ids{1, 2, 3}));
}

TEST_F(GraphEditing, ThePathIsLitThroughPaintAndTransforms) {
    open(5, R"(, {"id": 4, "type": "move", "params": {"offset": [0, 0.5]}, "inputs": {"a": 3}},
                 {"id": 5, "type": "fill", "inputs": {"a": 4}})");
    EXPECT_EQ(litAt({150, 150}), (Ids{2, 3, 4, 5}));
}

TEST_F(GraphEditing, ChangingAParameterNeitherRegeneratesNorRecompiles) {
    open(3);
    litAt({50, 100});
    const std::shared_ptr<const Shader> shader = session.figure.shader();
    setRadius(0.45);
    graph().commit();
    EXPECT_NEAR(std::stod(graph().readingOf(1)->text), std::hypot(0.005, 0.005) - 0.45, 1e-3);
    graph().undo();
    frame();
    EXPECT_NEAR(std::stod(graph().readingOf(1)->text), std::hypot(0.005, 0.005) - 0.3, 1e-3);
    EXPECT_EQ(graph().generations(), 1U);
    EXPECT_EQ(session.figure.shader(), shader);
}

TEST_F(GraphEditing, AnEditThatLeavesTheTextAloneKeepsTheProgram) {
    open(3);
    const std::shared_ptr<const Shader> shader = session.figure.shader();
    addNode(graph().edit(), *findNodeType("union"), {});
    frame();
    EXPECT_EQ(graph().generations(), 2U);
    EXPECT_EQ(session.figure.shader(), shader);
    EXPECT_TRUE(graph().readingOf(3));
}

TEST_F(GraphEditing, AnUnchangedGraphAllocatesNothingPerFrame) {
    open(3);
    frame();
    const std::size_t before = allocationCount();
    ASSERT_GT(before, 0U);
    for (int i = 0; i < 10; ++i) frame();
    EXPECT_EQ(allocationCount(), before);
}

TEST_F(GraphEditing, ADraggedShapeFollowsThePointerThroughItsTransforms) {
    // A quarter turn and a halving put the circle at (0, -0.25).
    open(5, R"(, {"id": 4, "type": "rotate", "params": {"angle": 1.5707963}, "inputs": {"a": 3}},
                 {"id": 5, "type": "scale", "params": {"factor": 0.5}, "inputs": {"a": 4}})");
    EXPECT_FALSE(graph().gripAt({20, 20}));
    const ShapeGrip grip = graph().gripAt({100, 75}).value();
    EXPECT_EQ(grip.node, 1);
    graph().drag(grip, {10, 0});
    EXPECT_EQ(graph().graph().nodes.at(1).params.at("center"), (std::vector{-0.5, -0.2}));
}

TEST_F(GraphEditing, UndoAndRedoWalkThroughWholeSteps) {
    open(3);
    const Graph start = graph().graph();
    graph().select({1, 2});
    graph().duplicateSelection();
    const Graph doubled = graph().graph();
    EXPECT_EQ(doubled.nodes.size(), 5U);
    graph().removeSelection();
    graph().undo();
    EXPECT_EQ(graph().graph(), doubled);
    graph().undo();
    EXPECT_EQ(graph().graph(), start);
    EXPECT_FALSE(graph().canUndo());
    graph().redo();
    EXPECT_EQ(graph().graph(), doubled);
    setRadius(0.1);
    graph().commit();
    EXPECT_FALSE(graph().canRedo());
}

TEST_F(GraphEditing, ChoosingANodeShowsItsField) {
    open(3);
    graph().showField(2);
    EXPECT_EQ(session.figure.outline()->nameOf(session.figure.state().chosen.value().site),
              "box1Dist");
    EXPECT_EQ(graph().shownNode(), 2);
}

}  // namespace
}  // namespace fragscope
