#pragma once

#include <string>
#include <vector>

#include "cli/console.h"

namespace fragscope {

/// `arguments` leave out the program's name.
[[nodiscard]] Exit runCommandLine(std::vector<std::string> arguments, const Console& console);

}  // namespace fragscope
