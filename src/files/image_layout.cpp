#include "files/image_layout.h"

#include <algorithm>
#include <array>

#include "program/limits.h"

namespace fragscope {
namespace {

using namespace std::string_view_literals;

constexpr const char* kCutShort = "is damaged: the file is cut short";

/// Zero if it lies past the end.
std::uint32_t numberAt(std::string_view bytes, std::size_t at, std::size_t size,
                       bool bigEndian = true) {
    if (at > bytes.size() || size > bytes.size() - at) return 0;
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < size; ++i) {
        const char byte = bytes[at + (bigEndian ? i : size - 1 - i)];
        number = number << 8U | static_cast<std::uint8_t>(byte);
    }
    return number;
}

/// EXIF is a TIFF file, whose first directory may list the orientation.
int orientationIn(std::string_view exif) {
    constexpr std::uint32_t kOrientationTag = 0x112;
    constexpr std::size_t kEntryBytes = 12;
    const bool bigEndian = exif.starts_with("MM");
    const std::size_t directory = numberAt(exif, 4, 4, bigEndian);
    for (std::uint32_t i = 0; i < numberAt(exif, directory, 2, bigEndian); ++i) {
        const std::size_t entry = directory + 2 + i * kEntryBytes;
        if (numberAt(exif, entry, 2, bigEndian) != kOrientationTag) continue;
        const std::uint32_t orientation = numberAt(exif, entry + 8, 2, bigEndian);
        if (orientation >= 1 && orientation <= 8) return static_cast<int>(orientation);
    }
    return 1;
}

/// Empty if the size is within the limit.
std::string sizeRefusal(std::uint32_t width, std::uint32_t height) {
    if (std::max(width, height) <= kMaxFrameSide) return {};
    return "is too large: it is " + std::to_string(width) + "×" + std::to_string(height) +
           ", and the limit is " + std::to_string(kMaxFrameSide) + " pixels on a side";
}

/// CRC-32, as PNG uses it.
std::uint32_t pngChecksum(std::string_view bytes) {
    static constexpr auto kRemainders = [] {
        std::array<std::uint32_t, 256> table{};
        for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
            std::uint32_t rest = byte;
            for (int bit = 0; bit < 8; ++bit)
                rest = rest >> 1U ^ ((rest & 1U) != 0 ? 0xEDB88320 : 0);
            table[byte] = rest;
        }
        return table;
    }();
    std::uint32_t rest = UINT32_MAX;
    for (const char byte : bytes) {
        rest = kRemainders[(rest ^ static_cast<std::uint8_t>(byte)) & 0xFFU] ^ rest >> 8U;
    }
    return ~rest;
}

/// Each chunk is a length, a type, its data, and a checksum of the type and the data.
ImageLayout readPngLayout(std::string_view file) {
    constexpr std::size_t kFramingBytes = 12;
    constexpr std::uint32_t kAlphaBit = 4;
    ImageLayout layout{.essentials = std::string(kPngSignature)};
    bool hasAlpha = false;
    bool pixelsBegun = false;
    for (file.remove_prefix(kPngSignature.size());;) {
        const std::size_t length = numberAt(file, 0, 4);
        if (file.size() < kFramingBytes || length > file.size() - kFramingBytes) return {kCutShort};
        const std::string_view chunk = file.substr(0, length + kFramingBytes);
        const std::string_view type = chunk.substr(4, 4);
        const std::string_view data = chunk.substr(8, length);
        file.remove_prefix(chunk.size());

        if (type == "IHDR") {
            layout.refusal = sizeRefusal(numberAt(data, 0, 4), numberAt(data, 4, 4));
            if (!layout.refusal.empty()) return layout;
            hasAlpha = (numberAt(data, 9, 1) & kAlphaBit) != 0;
        }
        // Browsers ignore an orientation that comes after the pixels.
        pixelsBegun = pixelsBegun || type == "IDAT";
        if (type == "eXIf" && !pixelsBegun) layout.orientation = orientationIn(data);

        // A type that starts in lower case is optional, and only one of those changes texels.
        if (type[0] >= 'a' && (type != "tRNS" || hasAlpha || pixelsBegun)) continue;
        if (pngChecksum(chunk.substr(4, 4 + length)) != numberAt(chunk, 8 + length, 4)) {
            return {"is damaged: a checksum is wrong"};
        }
        layout.essentials += chunk;
        if (type == "IEND") return layout;
    }
}

enum JpegMarker : std::uint8_t {
    kBaselineFrame = 0xC0,
    kProgressiveFrame = 0xC2,
    kHuffmanTables = 0xC4,
    kLastFrameKind = 0xCF,
    kFirstRestart = 0xD0,
    kStartOfImage = 0xD8,
    kEndOfImage = 0xD9,
    kStartOfScan = 0xDA,
    kRestartInterval = 0xDD,
    kExifSegment = 0xE1,
};

/// Where the next marker that begins a segment or ends the image is, or else the file's size.
std::size_t nextJpegMarker(std::string_view file) {
    for (std::size_t at = file.find('\xFF'); at != std::string_view::npos;
         at = file.find('\xFF', at + 1)) {
        const std::uint32_t code = numberAt(file, at + 1, 1);
        const bool standsAlone = code >= kFirstRestart && code <= kStartOfImage;
        if (code >= kBaselineFrame && code != 0xFF && !standsAlone) return at;
    }
    return file.size();
}

/// When a scan's data runs out, stb goes on with zeros and so makes colours up. No Huffman code is
/// all ones, so with ones after the data it fails instead. A whole scan never reads them.
void appendScan(std::string_view scan, std::string& jpeg) {
    // Any number of these may stand before a marker, and they are no data.
    while (scan.ends_with('\xFF')) scan.remove_suffix(1);
    jpeg += scan;
    for (int i = 0; i < 16; ++i) jpeg += "\xFF\x00"sv;
}

/// Each segment is a marker, a length and its data. A scan's coded data follows its segment.
ImageLayout readJpegLayout(std::string_view file) {
    constexpr std::string_view kExifName = "Exif\0\0"sv;
    ImageLayout layout{.essentials = "\xFF\xD8"};
    bool scanned = false;
    bool hasExif = false;
    // Some cameras leave out the end marker. Only in a file that comes in stages is it needed to
    // tell that no stage is missing.
    bool comesInStages = false;
    for (;;) {
        file.remove_prefix(nextJpegMarker(file));
        const std::uint32_t marker = numberAt(file, 1, 1);
        if (scanned && (marker == kEndOfImage || (file.empty() && !comesInStages))) break;
        const std::size_t length = numberAt(file, 2, 2);
        if (length < 2 || length + 2 > file.size()) return {kCutShort};
        const std::string_view data = file.substr(4, length - 2);
        layout.essentials += file.substr(0, length + 2);
        file.remove_prefix(length + 2);

        if (marker == kExifSegment && data.starts_with(kExifName) && !hasExif) {
            hasExif = true;
            layout.orientation = orientationIn(data.substr(kExifName.size()));
        } else if (marker == kStartOfScan) {
            scanned = true;
            const std::size_t end = nextJpegMarker(file);
            appendScan(file.substr(0, end), layout.essentials);
            file.remove_prefix(end);
        } else if (marker == kRestartInterval) {
            comesInStages = comesInStages || numberAt(data, 0, 2) > 0;
        } else if (marker <= kLastFrameKind && marker != kHuffmanTables) {
            if (marker > kProgressiveFrame || numberAt(data, 0, 1) != 8) {
                return {"is a lossless, arithmetic or 12-bit JPEG: save it as an ordinary one"};
            }
            layout.refusal = sizeRefusal(numberAt(data, 3, 2), numberAt(data, 1, 2));
            if (!layout.refusal.empty()) return layout;
            comesInStages = comesInStages || marker == kProgressiveFrame;
        }
    }
    layout.essentials += "\xFF\xD9";
    return layout;
}

}  // namespace

ImageLayout readImageLayout(std::string_view file) {
    const ImageFormat format = imageFormatOf(file);
    if (format == ImageFormat::Other) return {"is not a PNG or JPEG image"};
    return format == ImageFormat::Png ? readPngLayout(file) : readJpegLayout(file);
}

}  // namespace fragscope
