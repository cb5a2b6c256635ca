#pragma once

namespace fragscope::wgsl {

/// `_`, or Unicode's XID_Start.
[[nodiscard]] bool startsName(char32_t code);
/// Unicode's XID_Continue.
[[nodiscard]] bool continuesName(char32_t code);

}  // namespace fragscope::wgsl
