#include "cli/threads.h"

#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "draw/deadline.h"
#include "eval/bands.h"

namespace fragscope {
namespace {

#ifndef __EMSCRIPTEN__

/// A slice of work ends with the bands that have begun by then.
constexpr double kThreadedSliceSeconds = 0.5;

class ThreadedJob final : public eval::BandedJob {
public:
    ThreadedJob(const Evaluator& evaluator, const Inputs& inputs, FrameRequest request, int count)
        : BandedJob(inputs, std::move(request)), evaluators_(count, evaluator) {
        // A scan compiles more as it goes.
        for (Evaluator& each : evaluators_) {
            if (isScan()) each = Evaluator(evaluator.shader());
        }
        // Only this thread can reach the GPU.
        for (const Texture& texture : inputs.textures) {
            if (texture.image && texture.image->drawn) texture.image->drawn->fetchAll();
        }
    }

    bool advance(std::int64_t fuel) override {
        const Deadline deadline =
            Deadline::after(fuel == kUnlimitedFuel ? INFINITY : kThreadedSliceSeconds);
        std::vector<std::thread> helpers;
        try {
            while (helpers.size() + 1 < std::min(evaluators_.size(), bandCount()))
                helpers.emplace_back(
                    [&, own = helpers.size() + 1] { work(evaluators_[own], deadline); });
        } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
            // The system has room for no more threads, and those that started do all the rows.
        }
        work(evaluators_[0], deadline);
        for (std::thread& helper : helpers) helper.join();
        return isDone();
    }

private:
    void work(Evaluator& evaluator, Deadline deadline) {
        std::unique_lock lock(mutex_);
        while (const std::optional<std::size_t> band = take()) {
            const std::unique_ptr<FrameJob> job = evaluator.startFrame(inputs(), requestFor(*band));
            lock.unlock();
            job->advance(kUnlimitedFuel);
            lock.lock();
            finish(*band, eval::resultOf(*job));
            if (deadline.passed()) return;
        }
    }

    std::vector<Evaluator> evaluators_;  // By thread.
    std::mutex mutex_;                   // For those, and for the bands.
};

class Threads final : public Crew {
public:
    explicit Threads(int count) : count_(count) {}

    std::unique_ptr<FrameJob> start(Evaluator& evaluator, const Inputs& inputs,
                                    FrameRequest request) override {
        return std::make_unique<ThreadedJob>(evaluator, inputs, std::move(request), count_);
    }

private:
    int count_;
};

#endif

}  // namespace

std::shared_ptr<Crew> crewOfThreads([[maybe_unused]] int count) {
#ifndef __EMSCRIPTEN__
    if (count == 0) count = static_cast<int>(std::thread::hardware_concurrency());
    if (count > 1) return std::make_shared<Threads>(count);
#endif
    return nullptr;
}

}  // namespace fragscope
