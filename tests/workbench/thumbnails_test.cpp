#include <gtest/gtest.h>

#include "graph/graph_json.h"
#include "session/session.h"

namespace fragscope {
namespace {

TEST(Thumbnails, PaintThatFeedsNothingIsDrawnAsAColour) {
    Session session{nullptr, nullptr};
    session.figure.resize({{64, 64}, 1});
    session.graph.emplace(session.figure, parseGraph(R"({"version": 1, "output": 1, "nodes": [
        {"id": 1, "type": "circle"},
        {"id": 2, "type": "fill", "inputs": {"a": 1}},
        {"id": 3, "type": "stroke", "inputs": {"a": 1}},
        {"id": 4, "type": "glow", "inputs": {"a": 1}},
        {"id": 5, "type": "layer", "inputs": {"a": 3, "b": 4}}]})")
                                              .graph.value());
    session.update(0, Deadline::after(60));
    for (const NodeId id : {2, 3, 4, 5}) {
        const NodeReading& reading = *session.graph->readingOf(id);
        // Its shape is all in the alpha, which only this map shows.
        const ColorMap map = colorMapFor(*session.figure.outline(), reading.site);
        EXPECT_EQ(map.kind, MapKind::Color) << id;
        EXPECT_EQ(map.components, 4) << id;
        EXPECT_TRUE(reading.swatch) << id;
    }
}

}  // namespace
}  // namespace fragscope
