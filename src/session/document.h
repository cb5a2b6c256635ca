#pragma once

#include <optional>
#include <string>

#include "figure/figure.h"
#include "graph/graph.h"

namespace fragscope {

/// A shader or a graph, ready to open.
struct Document {
    std::string name;
    Bundle bundle;  // Empty for a graph.
    std::optional<Graph> graph;
    Settings settings;     // As `Figure::save` gave them, if it did.
    std::string lesson{};  // Its path, if it is one of the lessons.
};

[[nodiscard]] inline Document emptyGraph() { return {"untitled.json", {}, Graph()}; }

}  // namespace fragscope
