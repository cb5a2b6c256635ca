#include <algorithm>
#include <mutex>
#include <thread>

#include "cli/frames.h"
#include "eval/evaluator.h"

namespace fragscope {
namespace {

/// Few enough that the threads finish together, however uneven the picture's cost.
constexpr int kRowsPerJob = 16;

int threadCount([[maybe_unused]] int asked) {
#ifdef __EMSCRIPTEN__
    return 1;
#else
    return asked > 0 ? asked : static_cast<int>(std::thread::hardware_concurrency());
#endif
}

}  // namespace

std::optional<Pixel> DrawnFrame::addRows(const Raster& rows) {
    const auto start = static_cast<std::ptrdiff_t>(raster.indexOf({0, rows.rect.y}));
    std::ranges::copy(rows.values, raster.values.begin() + start);
    std::ranges::copy(rows.flags, raster.flags.begin() + start);
    const auto found =
        std::ranges::find_if(rows.flags, [](std::uint8_t flags) { return flags & kExhausted; });
    if (found == rows.flags.end()) return std::nullopt;
    const auto index = static_cast<int>(found - rows.flags.begin());
    return Pixel{index % rows.rect.width, rows.rect.y + index / rows.rect.width};
}

DrawnFrame drawOnCpu(const Scene& scene, const std::optional<Selector>& selector, int threads) {
    const Inputs& inputs = scene.inputs;
    DrawnFrame frame{Raster(inputs.frame())};
    Evaluator evaluator(scene.shader);
    std::mutex mutex;  // For `evaluator`, `nextRow` and `frame.exhausted`.
    int nextRow = 0;

    const auto work = [&] {
        std::unique_lock lock(mutex);
        while (nextRow < inputs.height && !frame.exhausted) {
            const Rect rows{0, nextRow, inputs.width,
                            std::min(kRowsPerJob, inputs.height - nextRow)};
            nextRow += rows.height;
            auto job = evaluator.startFrame(
                inputs, {.rect = rows, .selector = selector, .stopWhenExhausted = true});
            lock.unlock();
            job->advance(kUnlimitedFuel);
            const std::optional<Pixel> exhausted = frame.addRows(job->raster());
            job.reset();
            lock.lock();
            // The lowest is reported, so that the message does not depend on the threads.
            if (exhausted && (!frame.exhausted || exhausted->y < frame.exhausted->y)) {
                frame.exhausted = exhausted;
            }
        }
    };
    std::vector<std::thread> helpers;
    const int jobs = (inputs.height + kRowsPerJob - 1) / kRowsPerJob;
    for (int i = 1; i < std::min(threadCount(threads), jobs); ++i) helpers.emplace_back(work);
    work();
    for (std::thread& helper : helpers) helper.join();
    return frame;
}

}  // namespace fragscope
