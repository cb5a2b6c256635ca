#include <algorithm>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "cli/frames.h"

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

class ThreadedFrame final : public FrameJob {
public:
    ThreadedFrame(Evaluator& evaluator, const Inputs& inputs, FrameRequest request, int threads)
        : painter_(evaluator, inputs, request.selector, threads),
          driver_(inputs.driver),
          unfinished_(std::move(request.unfinished)) {}

    bool advance(std::int64_t /*fuel*/) override {
        frame_ = unfinished_ ? DrawnFrame{std::move(*unfinished_)} : painter_.draw();
        if (unfinished_ && spreadOf(frame_.raster, 0).hasExhausted)
            painter_.finish(frame_.raster.rect, driver_, frame_);
        return true;
    }
    [[nodiscard]] float progress() const override { return 0; }
    [[nodiscard]] Raster& raster() override { return frame_.raster; }
    [[nodiscard]] Scan& scan() override { return scan_; }
    [[nodiscard]] std::optional<Pixel> stoppedAt() const override { return frame_.exhausted; }

private:
    CpuPainter painter_;
    DriverTraits driver_;
    std::optional<Raster> unfinished_;
    DrawnFrame frame_;
    Scan scan_;
};

}  // namespace

decltype(Machines::startFrame) threadedFrames(int threads) {
    return [threads](Evaluator& evaluator, const Inputs& inputs, FrameRequest request) {
        return std::make_unique<ThreadedFrame>(evaluator, inputs, std::move(request), threads);
    };
}

void DrawnFrame::addRows(const Raster& rows) {
    const auto start = static_cast<std::ptrdiff_t>(raster.indexOf({0, rows.rect.y}));
    std::ranges::copy(rows.values, raster.values.begin() + start);
    std::ranges::copy(rows.flags, raster.flags.begin() + start);
}

Raster DrawnFrame::rowsIn(Rect rows) const {
    Raster part(rows);
    const auto start = static_cast<std::ptrdiff_t>(raster.indexOf({0, rows.y}));
    std::copy_n(raster.values.begin() + start, part.values.size(), part.values.begin());
    std::copy_n(raster.flags.begin() + start, part.flags.size(), part.flags.begin());
    return part;
}

CpuPainter::CpuPainter(Evaluator& evaluator, Inputs inputs, std::optional<Selector> selector,
                       int threads)
    : inputs_(std::move(inputs)),
      selector_(std::move(selector)),
      threads_(threadCount(threads)),
      evaluator_(evaluator) {}

DrawnFrame CpuPainter::draw() {
    DrawnFrame frame{Raster(inputs_.frame())};
    drawRows(inputs_.frame(), false, frame);
    return frame;
}

void CpuPainter::finish(Rect rows, DriverTraits driver, DrawnFrame& frame) {
    const DriverTraits own = std::exchange(inputs_.driver, driver);
    drawRows(rows, true, frame);
    inputs_.driver = own;
}

void CpuPainter::drawRows(Rect rows, bool onlyUnfinished, DrawnFrame& frame) {
    // Only this thread can reach the GPU.
    for (const Texture& texture : inputs_.textures) {
        if (texture.image && texture.image->drawn) texture.image->drawn->fetchAll();
    }
    std::mutex mutex;  // For `evaluator_`, `nextRow` and `frame.exhausted`.
    const int endRow = rows.y + rows.height;
    int nextRow = rows.y;

    const auto work = [&] {
        std::unique_lock lock(mutex);
        while (nextRow < endRow && !frame.exhausted) {
            const Rect band{0, nextRow, rows.width, std::min(kRowsPerJob, endRow - nextRow)};
            nextRow += band.height;
            FrameRequest request{.rect = band, .selector = selector_, .stopWhenExhausted = true};
            if (onlyUnfinished) request.unfinished = frame.rowsIn(band);
            auto job = evaluator_.startFrame(inputs_, std::move(request));
            lock.unlock();
            job->advance(kUnlimitedFuel);
            frame.addRows(job->raster());
            const std::optional<Pixel> exhausted = job->stoppedAt();
            job.reset();
            lock.lock();
            // The lowest is reported, so that the message does not depend on the threads.
            if (exhausted && (!frame.exhausted || exhausted->y < frame.exhausted->y)) {
                frame.exhausted = exhausted;
            }
        }
    };
    std::vector<std::thread> helpers;
    const int jobs = (rows.height + kRowsPerJob - 1) / kRowsPerJob;
    try {
        for (int i = 1; i < std::min(threads_, jobs); ++i) helpers.emplace_back(work);
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
        // The system has room for no more threads, and those that started do all the rows.
    }
    work();
    for (std::thread& helper : helpers) helper.join();
}

}  // namespace fragscope
