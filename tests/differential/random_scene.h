#pragma once

#include "driver/subject.h"

namespace fragscope {

/// A seeded mesh in front of, through and behind a camera's near plane. The seed also picks the
/// kind of primitive, the instances, the culling, the depth test, `discard` and `gl_FragDepth`.
/// A pixel's alpha is a whole number that tells which primitive won it, and which way that faces.
[[nodiscard]] Subject randomScene(unsigned seed);

}  // namespace fragscope
