#pragma once

#include <vector>

#include "wgsl/type_names.h"
#include "wgsl/value_maker.h"

namespace fragscope::wgsl {

// No argument is faulty or void.

/// `vec3f(…)`, `array<f32, 2>(…)`, `Light(…)`.
[[nodiscard]] Value construct(ValueMaker& maker, const ValueType& type, Span span,
                              std::vector<Value> arguments);
/// `vec3(…)` and `mat2x2(…)`, whose number comes from the arguments.
[[nodiscard]] Value constructInferred(ValueMaker& maker, const BasicName& shape,
                                      const syntax::Expr& call, std::vector<Value> arguments);
/// `array(…)`
[[nodiscard]] Value constructInferredArray(ValueMaker& maker, Span span,
                                           std::vector<Value> arguments);

}  // namespace fragscope::wgsl
