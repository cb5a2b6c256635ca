#pragma once

#include "figure/tool_view.h"
#include "wasm/session.h"

namespace fragscope {

/// Adds a `Place`'s members to the open object.
void writeLine(Line line, Reply& reply);
/// As the `Marks` of web/element/inspect/protocol.ts.
void writeLineMarks(const LineMarks& marks, Reply& reply);

}  // namespace fragscope
