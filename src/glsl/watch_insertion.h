#pragma once

#include "front/watch_place.h"

namespace fragscope {
inline namespace deferred {

[[nodiscard]] CheckedWithWatch checkGlslWithWatch(const Shader& shader, const WatchPlace& place,
                                                  std::string_view expression);

}  // namespace deferred
}  // namespace fragscope
