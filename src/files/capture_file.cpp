#include "files/capture_file.h"

#include <array>
#include <cstring>

#include "capture/read_capture.h"
#include "files/stb.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr std::string_view kCaptureSignature = "FSCP";
constexpr std::uint32_t kCaptureVersion = 1;
/// The script's own limit is on the data, and this leaves room for the header.
constexpr std::uint32_t kMaxCaptureMebibytes = 576;

/// zlib's checksum, which stb does not look at.
bool hasItsChecksum(std::string_view inflated, std::string_view stream) {
    constexpr std::uint64_t kModulus = 65521;
    constexpr std::size_t kRun = 1U << 20U;
    std::uint64_t low = 1;
    std::uint64_t high = 0;
    for (std::size_t at = 0; at < inflated.size(); at += kRun) {
        for (const char byte : inflated.substr(at, kRun))
            high += low += static_cast<std::uint8_t>(byte);
        low %= kModulus;
        high %= kModulus;
    }
    const auto byteOf = [](std::uint64_t sum, unsigned shift) {
        return static_cast<char>(sum >> shift);
    };
    return stream.ends_with(
        std::string{byteOf(high, 8), byteOf(high, 0), byteOf(low, 8), byteOf(low, 0)});
}

}  // namespace

MeshFile readCaptureFile(std::string_view bytes) {
    std::array<std::uint32_t, 3> numbers{};
    const std::size_t start = kCaptureSignature.size() + sizeof(numbers);
    if (!bytes.starts_with(kCaptureSignature) || bytes.size() < start)
        return {.refusal = "is not a frame that Fragscope captured"};
    std::memcpy(numbers.data(), bytes.data() + kCaptureSignature.size(), sizeof(numbers));
    const auto [version, headerLength, length] = numbers;
    if (version > kCaptureVersion) return {.refusal = "was made by a newer version of Fragscope"};
    if (length >> 20U >= kMaxCaptureMebibytes)
        return {.refusal = "holds more than the limit of " + std::to_string(kMaxCaptureMebibytes) +
                           " MiB"};
    std::string body(length, '\0');
    if (!inflateInto(bytes.substr(start), body) || !hasItsChecksum(body, bytes))
        return {.refusal = "is damaged, or was cut short"};
    return readCaptureBody(std::move(body), headerLength);
}

}  // namespace deferred
}  // namespace fragscope
