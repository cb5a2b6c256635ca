#pragma once

#include "front/reporter.h"
#include "program/program.h"

namespace fragscope {

/// Warns of what WebGL refuses in a Program that has no errors. The rules are those of Chromium's
/// compiler. What only the text shows, such as a reserved name, is reported where it is read.
void warnOfUnportableCode(const Program& program, Reporter& reporter);

}  // namespace fragscope
