#pragma once

#include <string>

#include "graph/node_types.h"
#include "workbench/ui.h"

namespace fragscope {

/// The searchable list of node types, as a pop-up.
class NodePalette {
public:
    void open(ImVec2 corner);
    /// Returns the type that was picked in this frame, if any.
    const NodeType* draw(Ui& ui);

private:
    ImVec2 corner_;
    std::string query_;
    int highlighted_ = 0;
};

}  // namespace fragscope
