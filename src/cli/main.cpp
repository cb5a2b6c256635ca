#include <iostream>

#include "cli/command_line.h"

int main(int argc, char** argv) {
    return static_cast<int>(
        fragscope::runCommandLine({argv + 1, argv + argc}, {std::cout, std::cerr}));
}
