#include <iostream>

#include "cli/command_line.h"
#include "files/out_of_memory.h"

int main(int argc, char** argv) {
    fragscope::exitWhenOutOfMemory("fragscope");
    return static_cast<int>(
        fragscope::runCommandLine({argv + 1, argv + argc}, {std::cout, std::cerr}));
}
