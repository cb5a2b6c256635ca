#pragma once

#include <cstdint>
#include <ostream>
#include <string_view>

namespace fragscope {

enum class Exit : std::uint8_t { Success = 0, BadInput = 1, WrongCall = 2 };

struct Console {
    std::ostream& out;
    std::ostream& err;

    /// For what has no place in a shader. Returns `exit`.
    [[nodiscard]] Exit fail(Exit exit, std::string_view message) const {
        err << "fragscope: error: " << message << '\n';
        return exit;
    }
    void warn(std::string_view message) const { err << "fragscope: warning: " << message << '\n'; }
};

}  // namespace fragscope
