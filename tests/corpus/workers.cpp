#include "corpus/workers.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <new>

namespace fragscope {

void runIsolated(std::size_t count, int workers, unsigned seconds,
                 const std::function<void(std::size_t)>& task) {
    using Counter = std::atomic<std::size_t>;
    void* shared =
        mmap(nullptr, sizeof(Counter), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    Counter& next = *new (shared) Counter(0);
    const auto start = [&] {
        if (fork() != 0) return;
        for (std::size_t index = next++; index < count; index = next++) {
            alarm(seconds);
            task(index);
        }
        _exit(0);
    };
    for (int i = 0; i < workers; ++i) start();
    while (wait(nullptr) > 0) {
        if (next < count) start();
    }
    munmap(shared, sizeof(Counter));
}

}  // namespace fragscope
