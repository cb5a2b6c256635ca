#pragma once

// The members of what `probeJson` writes, for the type of the element's `probe()`.
// docs/command-line.md describes them, and a test holds the two together.

#include <cstdint>
#include <string>
#include <vector>

#include "api/message.h"

namespace fragscope::api {

struct ProbeStep {
    std::string file;
    int line = 0;
    std::string name;
    std::string type;
    std::vector<AnyNumber> value;
    std::string target;
    std::vector<AnyNumber> written;
};

struct ProbeTexel {
    int level = 0;
    int x = 0;
    int y = 0;
    std::optional<int> layer;
    double weight = 0;
    std::vector<AnyNumber> color;
};

struct ProbeRead {
    std::string file;
    int line = 0;
    std::string sampler;
    double level = 0;
    std::vector<ProbeTexel> texels;
};

struct ProbeHazard {
    std::string file;
    int line = 0;
    int column = 0;
    std::string kind;
    std::string message;
    bool reachesOutput = false;
};

struct ProbeReport {
    std::vector<AnyNumber> color;
    bool discarded = false;
    bool covered = false;
    bool truncated = false;
    bool exhausted = false;
    std::uint32_t operations = 0;
    std::vector<ProbeStep> steps;
    std::vector<ProbeRead> reads;
    std::vector<ProbeHazard> hazards;
    std::vector<std::string> standIns;
};

}  // namespace fragscope::api
