#include "files/out_of_memory.h"

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <new>

namespace fragscope {

// A handler serves where catching would not: the WebAssembly has no exceptions, and one that
// leaves a worker thread ends the program before anything can be said.
void exitWhenOutOfMemory(const char* program) {
    static const char* const name = program;
    std::set_new_handler([] {
        // Threads tend to run out together. The first speaks, and the others wait here for the end.
        static std::mutex first;
        first.lock();
        std::fputs(name, stderr);
        std::fputs(": error: out of memory; try a smaller frame or smaller images\n", stderr);
        std::_Exit(EXIT_FAILURE);
    });
}

}  // namespace fragscope
