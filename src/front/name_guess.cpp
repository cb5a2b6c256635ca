#include "front/name_guess.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace fragscope {
namespace {

constexpr std::size_t kLongestGuess = 40;

/// In half edits: a wrong case costs one, and any other edit, or two letters swapped, two.
std::size_t editCost(std::string_view a, std::string_view b) {
    std::array<std::array<std::uint8_t, kLongestGuess + 1>, kLongestGuess + 1> cost;
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            int best = static_cast<int>(2 * (i + j));
            if (i > 0 && j > 0) {
                const int difference = a[i - 1] ^ b[j - 1];
                const int change = difference == 0 ? 0 : difference == 'a' - 'A' ? 1 : 2;
                best = std::min(cost[i - 1][j - 1] + change,
                                std::min(cost[i - 1][j], cost[i][j - 1]) + 2);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = std::min(best, cost[i - 2][j - 2] + 2);
            }
            cost[i][j] = static_cast<std::uint8_t>(best);
        }
    }
    return cost[a.size()][b.size()];
}

}  // namespace

Spelling::Spelling(std::string_view written)
    : written_(written),
      bestCost_(written.size() < 3   ? 2
                : written.size() < 6 ? 3
                                     : 5) {}

void Spelling::consider(std::string_view candidate) {
    const auto [shorter, longer] = std::minmax({candidate.size(), written_.size()});
    if (longer > kLongestGuess || 2 * (longer - shorter) >= bestCost_) return;
    const std::size_t cost = editCost(written_, candidate);
    if (cost == 0 || cost >= bestCost_) return;
    bestCost_ = cost;
    best_ = candidate;
}

void Spelling::considerAll(std::initializer_list<std::string_view> candidates) {
    for (const std::string_view candidate : candidates) consider(candidate);
}

std::string Spelling::hint() const {
    return best_.empty() ? "" : "; did you mean '" + best_ + "'?";
}

}  // namespace fragscope
