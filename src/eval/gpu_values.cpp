#include "eval/gpu_values.h"

#include <algorithm>

namespace fragscope::eval {
inline namespace deferred {

GpuValues::GpuValues(const Program& program, const GpuTrace& gpu, Pixel pixel)
    : probedLane_(laneInQuad(pixel)), complete_(gpu.complete), isOfAnother_(gpu.otherWinner) {
    for (std::uint32_t lane = 0; lane < 4; ++lane) {
        std::vector<std::vector<Word>>& queues = queues_.at(lane);
        queues.resize(program.sites.size());
        for (const GpuTrace::Record& record : gpu.records.at(lane)) {
            std::vector<Word>& queue = queues[record.site];
            const std::size_t size = program.sites[record.site].type.scalarCount();
            const std::size_t count = std::min<std::size_t>(size - queue.size() % size, 4);
            for (std::size_t i = 0; i < count; ++i) queue.push_back(record.words.at(i));
            if (lane == probedLane_) unspent_ += count;
        }
        for (std::vector<Word>& queue : queues) std::ranges::reverse(queue);
    }
}

bool GpuValues::adopt(SiteId site, std::span<Word, 4> quad, std::uint32_t lanes) {
    const bool isProbed = (lanes >> probedLane_ & 1U) != 0;
    ranOut_ = ranOut_ || (isProbed && queues_.at(probedLane_)[site].empty());
    if (ranOut_) return false;
    for (std::uint32_t lane = 0; lane < 4; ++lane) {
        std::vector<Word>& queue = queues_.at(lane)[site];
        if ((lanes >> lane & 1U) == 0 || queue.empty()) continue;
        quad[lane] = queue.back();
        queue.pop_back();
    }
    if (isProbed) --unspent_;
    return true;
}

}  // namespace deferred
}  // namespace fragscope::eval
