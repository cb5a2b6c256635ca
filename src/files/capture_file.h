#pragma once

#include <string_view>

#include "draw/mesh_store.h"

namespace fragscope {
inline namespace deferred {

/// Of a `.capture`. The result has a `capture`, or else a `refusal`.
[[nodiscard]] MeshFile readCaptureFile(std::string_view bytes);

}  // namespace deferred
}  // namespace fragscope
