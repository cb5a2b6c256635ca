#include "capture/capture.h"

#include <cstring>

#include "draw/texel_storage.h"
#include "ops/op.h"

namespace fragscope {
inline namespace deferred {
namespace {

float floatOfHalf(const std::uint8_t* bytes) {
    static const std::vector<float> table = [] {
        std::vector<float> floats(1U << 16U);
        for (Word half = 0; half < floats.size(); ++half)
            floats[half] = floatOf(applyOp(Op::UnpackHalf, {half, 0}));
        return floats;
    }();
    return table[bytes[0] | bytes[1] << 8U];
}

template <typename Number>
std::vector<Number> numbersIn(CapturedBytes bytes) {
    std::vector<Number> numbers(bytes.size() / sizeof(Number));
    if (!numbers.empty()) std::memcpy(numbers.data(), bytes.data(), bytes.size());
    return numbers;
}

std::size_t indexIn(const Rect& box, Pixel pixel) {
    return static_cast<std::size_t>(pixel.y - box.y) * box.width + (pixel.x - box.x);
}

}  // namespace

std::size_t capturedTexelSize(TexelFormat format) {
    return bytesPerTexel(format) / (format == TexelFormat::Half ? 2 : 1);
}

Fate CapturedDraw::fateAt(Pixel pixel) const {
    return box.holds(pixel) ? static_cast<Fate>(fates[indexIn(box, pixel)]) : Fate::Untouched;
}

std::optional<Texel> Capture::pixelOf(const CapturedDraw& draw, CapturedBytes pixels,
                                      Pixel pixel) const {
    if (pixels.empty() || !draw.box.holds(pixel)) return {};
    const TexelFormat format = targets[draw.target].format;
    const std::uint8_t* at = &pixels[indexIn(draw.box, pixel) * capturedTexelSize(format)];
    if (format != TexelFormat::Half) return texelFromBytes(format, at);
    return Texel{floatOfHalf(at), floatOfHalf(at + 2), floatOfHalf(at + 4), floatOfHalf(at + 6)};
}

std::shared_ptr<const TextureImage> Capture::unpackImage(std::size_t index) const {
    std::shared_ptr<const TextureImage>& kept = unpackedImages_[index];
    if (kept) return kept;
    const CapturedImage& captured = images[index];
    TextureImage image{captured.shape, captured.format};
    for (const auto& [size, texels] : captured.levels) {
        std::uint8_t* to = addLevel(image, size[0], size[1], size[2]).bytes.data();
        if (image.format != TexelFormat::Half) std::memcpy(to, texels.data(), texels.size());
        for (std::size_t at = 0; image.format == TexelFormat::Half && at < texels.size(); at += 2) {
            const float channel = floatOfHalf(&texels[at]);
            std::memcpy(to + 2 * at, &channel, sizeof(float));
        }
    }
    return kept = std::make_shared<TextureImage>(std::move(image));
}

std::shared_ptr<const Mesh> Capture::unpackMesh(std::size_t index) const {
    std::shared_ptr<const Mesh>& kept = unpackedMeshes_[index];
    if (kept) return kept;
    const CapturedMesh& captured = meshes[index];
    Mesh mesh{captured.primitive, captured.vertexCount, captured.instanceCount};
    mesh.indices = numbersIn<std::uint32_t>(captured.indices);
    for (const auto& [name, size, perInstance, floats] : captured.attributes)
        mesh.attributes.push_back({name, size, numbersIn<float>(floats), perInstance});
    return kept = std::make_shared<Mesh>(std::move(mesh));
}

const CapturedImage* Capture::imageBehind(const TextureImage* unpacked) const {
    for (const auto& [index, image] : unpackedImages_) {
        if (image.get() == unpacked) return &images[index];
    }
    return nullptr;
}

}  // namespace deferred
}  // namespace fragscope
