#include "draw/pass_feed.h"

#include <boost/beast/core/detail/base64.hpp>

namespace fragscope {
inline namespace deferred {

std::string base64Of(std::span<const std::uint8_t> bytes) {
    namespace base64 = boost::beast::detail::base64;
    std::string text(base64::encoded_size(bytes.size()), '\0');
    base64::encode(text.data(), bytes.data(), bytes.size());
    return text;
}

}  // namespace deferred
}  // namespace fragscope
