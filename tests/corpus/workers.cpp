#include "corpus/workers.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <map>

namespace fragscope {

void runIsolated(std::size_t count, int workers, unsigned seconds, const NumberedTask& task,
                 const NumberedTask& crashed) {
    std::map<pid_t, std::size_t> running;
    for (std::size_t next = 0; next < count || !running.empty();) {
        if (next < count && std::ssize(running) < workers) {
            const pid_t child = fork();
            if (child == 0) {
                alarm(seconds);
                task(next);
                _exit(0);
            }
            running[child] = next++;
            continue;
        }
        int status = 0;
        const auto ended = running.extract(wait(&status));
        if (!ended) return;
        const bool timedOut = WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM;
        if (status != 0 && !timedOut) crashed(ended.mapped());
    }
}

}  // namespace fragscope
