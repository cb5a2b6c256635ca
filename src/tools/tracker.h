#pragma once

#include <cstdint>
#include <tuple>

namespace fragscope {

/// Remembers what a derived value was last made from. Its owner offers all of that after every
/// change, and so never has to know which change touches which value.
template <typename... Sources>
class Tracker {
public:
    /// Returns whether they differ from the last ones, or at first from default ones.
    bool changed(const Sources&... sources) {
        if (last_ == std::tie(sources...)) return false;
        last_ = std::tie(sources...);
        ++revision_;
        return true;
    }

    /// How often they have changed.
    [[nodiscard]] std::uint32_t revision() const { return revision_; }

private:
    std::tuple<Sources...> last_;
    std::uint32_t revision_ = 0;
};

}  // namespace fragscope
