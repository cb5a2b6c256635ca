#include "draw/clock.h"

#include <ctime>

namespace fragscope {

Date localDate() {
    std::timespec now{};
    std::timespec_get(&now, TIME_UTC);
    std::tm local{};
    localtime_r(&now.tv_sec, &local);
    const int seconds = 3600 * local.tm_hour + 60 * local.tm_min + local.tm_sec;
    return {1900.0 + local.tm_year, 1.0 * local.tm_mon, 1.0 * local.tm_mday,
            static_cast<float>(seconds + 1e-9 * static_cast<double>(now.tv_nsec))};
}

}  // namespace fragscope
