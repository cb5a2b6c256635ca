#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace fragscope {

/// Finds the likeliest intended name among those offered.
class Spelling {
public:
    explicit Spelling(std::string_view written);

    void consider(std::string_view candidate);
    void considerAll(std::initializer_list<std::string_view> candidates);
    [[nodiscard]] std::string hint() const;

private:
    std::string_view written_;
    std::string best_;
    std::size_t bestCost_;
};

}  // namespace fragscope
