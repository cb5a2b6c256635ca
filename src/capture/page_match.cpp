#include "capture/page_match.h"

#include <algorithm>
#include <cmath>

namespace fragscope {
inline namespace deferred {
namespace {

/// A driver's rounding and its filters' fixed point come to this much.
constexpr float kAllowedGap = 2.0F / 255 + 1e-6F;
constexpr float kLargestHalf = 65504;

float encodedAsSrgb(float linear) {
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

/// A target of bytes takes a NaN for 0.
Texel withinRangeOf(TexelFormat format, Texel texel) {
    for (float& channel : texel) {
        if (format <= TexelFormat::Srgb) channel = channel > 0 ? std::min(channel, 1.0F) : 0;
    }
    return texel;
}

bool channelsAgree(TexelFormat format, int bits, bool isAlpha, float page, float ours) {
    if (page == ours || (std::isnan(page) && std::isnan(ours))) return true;
    if (holdsIntegers(format)) return false;
    if (format == TexelFormat::Half && std::min(std::abs(page), std::abs(ours)) >= kLargestHalf)
        return std::signbit(page) == std::signbit(ours);
    if (format == TexelFormat::Srgb && !isAlpha) {
        page = encodedAsSrgb(page);
        ours = encodedAsSrgb(ours);
    }
    // The narrow floats of R11F_G11F_B10F have no sign, and five bits of each are its exponent.
    const bool isNarrow = format == TexelFormat::Half && bits < 16;
    if (isNarrow) ours = std::max(ours, 0.0F);
    const float step = std::ldexp(1.0F, isNarrow ? 5 - bits : -bits);
    const float scale = std::isfinite(page) ? std::max(std::abs(page), 1.0F) : 1;
    return std::abs(page - ours) <= scale * std::max(kAllowedGap, step);
}

}  // namespace

Texel writtenOver(const Capture& capture, const CapturedDraw& draw, const Texel& fragment,
                  const Texel& pixel) {
    const TexelFormat format = capture.targets[draw.target].format;
    Texel result = withinRangeOf(format, fragment);
    if (draw.blending && !holdsIntegers(format))
        result = withinRangeOf(format, draw.blending->mix(result, pixel));
    for (std::size_t channel = 0; channel < result.size(); ++channel) {
        if ((draw.masked >> channel & 1U) != 0) result[channel] = pixel[channel];
    }
    return result;
}

std::optional<PageMatch> matchWithPage(const Capture& capture, const CapturedDraw& draw,
                                       Pixel pixel, std::span<const Texel> outputs) {
    const TexelFormat format = capture.targets[draw.target].format;
    const std::optional<Texel> after = capture.pixelOf(draw, draw.after, pixel);
    const std::optional<Texel> before = capture.pixelOf(draw, draw.before, pixel);
    const bool blends = draw.blending && !holdsIntegers(format);
    if (!after || !draw.showsColor() || (blends && (!before || !draw.blending->isKnown())))
        return {};
    PageMatch match{*after, before.value_or(Texel()), true};
    for (const Texel& output : outputs)
        match.expected = writtenOver(capture, draw, output, match.expected);
    for (std::size_t channel = 0; channel < draw.bits.size(); ++channel) {
        if (draw.bits[channel] == 0) match.expected[channel] = match.page[channel];
        match.agrees &= channelsAgree(format, draw.bits[channel], channel == 3, match.page[channel],
                                      match.expected[channel]);
    }
    return match;
}

}  // namespace deferred
}  // namespace fragscope
