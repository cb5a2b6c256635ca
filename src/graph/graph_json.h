#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "graph/graph.h"

namespace fragscope {

inline constexpr int kGraphVersion = 1;

struct ParsedGraph {
    std::optional<Graph> graph;
    std::string failure;  // Why there is none: "it is damaged: …"
};

/// Refuses what is not a graph of this version. A graph with faults is still a graph.
[[nodiscard]] ParsedGraph parseGraph(std::string_view json);
/// A line for each node, in the order of their ids.
[[nodiscard]] std::string graphJson(const Graph& graph);

}  // namespace fragscope
