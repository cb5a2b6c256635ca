#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

#include "graph/generate.h"
#include "graph/graph_json.h"

namespace fragscope {

/// `nodes` is the inside of the JSON list.
inline Graph graphOf(NodeId output, const std::string& nodes) {
    const ParsedGraph parsed = parseGraph(R"({"version": 1, "output": )" + std::to_string(output) +
                                          R"(, "nodes": [)" + nodes + "]}");
    if (parsed.graph) return *parsed.graph;
    ADD_FAILURE() << parsed.failure;
    std::abort();
}

inline Graph blobGraph() {
    return graphOf(3, R"(
        {"id": 1, "type": "circle", "params": {"center": [0, 0], "radius": 0.3}},
        {"id": 2, "type": "box", "params": {"center": [0.3, 0], "halfSize": [0.2, 0.2]}},
        {"id": 3, "type": "smoothUnion", "params": {"k": 0.3}, "inputs": {"a": 1, "b": 2}})");
}

}  // namespace fragscope
