#pragma once

#include <vector>

#include "program/program.h"

namespace fragscope::eval {

/// The calls and loops that the machine is in.
class CallStack {
public:
    struct Entry {
        SiteId site = kNoSite;
        std::uint32_t iteration = 0;
        std::uint64_t path = 1;  // A hash of the call sites down to here. Never zero.
    };

    explicit CallStack(const Program& program) : program_(program) {}

    void enter(SiteId site) {
        std::uint64_t path = entries_.back().path;
        if (program_.sites[site].kind != SiteKind::Loop)
            path = ((path ^ (path >> 29U)) + 2ULL * site) * 0x9E3779B97F4A7C15U | 1U;
        entries_.push_back({site, 0, path});
    }
    void nextIteration() { ++entries_.back().iteration; }
    void leave() { entries_.pop_back(); }

    /// Outermost first; the first stands for `main`.
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    [[nodiscard]] std::uint64_t path() const { return entries_.back().path; }

private:
    const Program& program_;
    std::vector<Entry> entries_{Entry{}};
};

}  // namespace fragscope::eval
