#pragma once

#include "draw/gpu_trace.h"
#include "eval/trace.h"

namespace fragscope {

/// What a driver would record if it made just this run.
inline GpuTrace asGpuTrace(const Program& program, const Trace& trace) {
    const std::vector<bool> recorded = recordedSites(program);
    GpuTrace gpu{.color = trace.color, .discarded = trace.discarded};
    std::vector<GpuTrace::Record>& records = gpu.records.at(laneInQuad(trace.pixel));
    for (EventId event = 0; event < trace.cut; ++event) {
        if (!recorded[trace.events[event].site]) continue;
        const std::span<const Word> value = trace.valueOf(event);
        for (std::size_t i = 0; i < value.size(); ++i) {
            if (i % 4 == 0) records.push_back({trace.events[event].site});
            records.back().words.at(i % 4) = value[i];
        }
    }
    return gpu;
}

}  // namespace fragscope
