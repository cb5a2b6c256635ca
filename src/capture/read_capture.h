#pragma once

#include <string>

#include "draw/mesh_store.h"

namespace fragscope {
inline namespace deferred {

/// Of what a capture file holds once it is inflated, which starts with so many bytes of JSON. The
/// result has a `capture`, or else a `refusal`.
[[nodiscard]] MeshFile readCaptureBody(std::string body, std::size_t headerLength);

}  // namespace deferred
}  // namespace fragscope
