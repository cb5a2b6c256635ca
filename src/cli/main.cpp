#include <iostream>

#include "cli/command_line.h"

int main(int argc, char** argv) {
    // As WebAssembly nothing runs at exit, where Emscripten miscalls the destructors of statics.
    std::cout << std::unitbuf;
    return static_cast<int>(
        fragscope::runCommandLine({argv + 1, argv + argc}, {std::cout, std::cerr}));
}
