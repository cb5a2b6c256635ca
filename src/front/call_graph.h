#pragma once

#include "front/reporter.h"
#include "program/program.h"

namespace fragscope {

/// Fills `callees` and `reachable` from the calls. Reports recursion, calls that nest too deep and
/// reachable functions that have no body.
void resolveCallGraph(Program& program, Reporter& reporter);

}  // namespace fragscope
