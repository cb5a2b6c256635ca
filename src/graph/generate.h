#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "graph/faults.h"
#include "graph/graph.h"

namespace fragscope {

/// Transforms over shared nodes can double the number of values at each level.
inline constexpr std::size_t kMaxGraphValues = 8000;

enum class GraphPurpose : std::uint8_t {
    /// A shader that stands alone: what feeds the output, with the parameters as `@default`s.
    Export,
    /// Every complete node, so that each has a value. The text has no parameter's value in it.
    Edit,
};

/// Where a node is in the generated text.
struct NodeCode {
    /// The node at one position.
    struct Use {
        int line = 0;          // Of its value.
        int positionLine = 0;  // Of the position that it is asked about.
    };

    std::string name;  // Of its function.
    std::vector<int> lines;
    std::vector<Use> uses;
    bool feedsOutput = false;
};

/// A parameter's place among the scalars of the uniforms `params0`, `params1`…
struct ParamSlot {
    NodeId node = 0;
    const ParamSpec* param = nullptr;
    std::size_t offset = 0;
};

struct GraphCode {
    std::string source;  // With faults, a shader that draws red.
    std::vector<GraphFault> faults;
    std::map<NodeId, NodeCode> nodes;
    std::vector<ParamSlot> slots;
    std::size_t paramRows = 0;  // Of four scalars each.
};

/// Names and order follow the wires from the output, never the ids, so the text does not depend on
/// the order in which the graph was built.
[[nodiscard]] GraphCode generateCode(const Graph& graph, GraphPurpose purpose);
/// `scalars` has four for each row. `graph` has the structure that `code` was generated from.
void packParams(const Graph& graph, const GraphCode& code, std::span<double> scalars);
[[nodiscard]] std::string paramRowName(std::size_t row);

}  // namespace fragscope
