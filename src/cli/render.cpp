#include <limits>

#include "cli/commands.h"
#include "cli/frames.h"
#include "eval/evaluator.h"
#include "files/disk.h"
#include "files/image_file.h"
#include "inspect/color_map.h"
#include "inspect/outline.h"

namespace fragscope {
namespace {

static_assert(std::endian::native == std::endian::little, "a .f32 is written as it lies in memory");

/// What to draw in place of the colour.
struct LinePicture {
    Selector selector;
    ColorMap map;
};

std::optional<LinePicture> pictureOfLine(const Scene& scene, int line) {
    const Outline outline(scene.shader);
    const std::optional<SiteId> site = outline.siteOfLine({0, line});
    if (!site) return std::nullopt;
    return LinePicture{outline.selectorFor(*site), colorMapFor(outline, *site)};
}

std::string saveFloats(const std::string& path, Raster raster, bool ofLine) {
    for (std::size_t i = 0; ofLine && i < raster.values.size(); ++i) {
        if ((raster.flags[i] & kReached) != 0) continue;
        raster.values[i].fill(std::numeric_limits<float>::quiet_NaN());
    }
    return writeFile(path, std::as_bytes(std::span(raster.values)));
}

/// Takes the raster by value, so that it is freed before the image is encoded.
// NOLINTNEXTLINE(performance-unnecessary-value-param)
Image imageOf(Raster raster, const Scene& scene, const std::optional<LinePicture>& picture) {
    if (!picture) return composite(raster, scene.shader->background);
    ColorMap map = picture->map;
    map.range = fitRange(map, raster);
    return paint(map, raster);
}

}  // namespace

Exit runRender(const Scene& scene, const RenderOptions& options, const Console& console) {
    if (const Refusal refusal = refusalOfOutput(scene, options.output))
        return console.fail(Exit::WrongCall, *refusal);
    std::optional<LinePicture> picture;
    std::optional<Selector> selector;
    if (options.line) {
        const SourceFile& file = scene.shader->files[0];
        picture = pictureOfLine(scene, *options.line);
        if (!picture) {
            const bool exists = *options.line >= 1 && *options.line <= file.lineCount();
            const std::string line = "line " + std::to_string(*options.line);
            return console.fail(Exit::WrongCall,
                                "--line: `" + file.name() + "` " +
                                    (exists ? "computes no value on " : "has no ") + line);
        }
        selector = picture->selector;
    }

    CpuPainter cpu(scene, selector, options.threads);
    DrawnFrame frame;
    if (!options.cpu) frame = drawOnGpu(scene, selector, cpu);
    if (!frame.failure.empty()) console.warn(frame.failure + "; drawing on the CPU");
    if (options.cpu || !frame.failure.empty()) frame = cpu.draw();
    if (frame.exhausted) {
        return reportExhausted(scene, Evaluator(scene.shader).probe(scene.inputs, *frame.exhausted),
                               console);
    }
    if (frame.finishedByCpu)
        console.warn("the CPU drew the pixels whose loops are too long for the GPU");

    std::string failure;
    if (options.rawFloats) {
        failure = saveFloats(options.output, std::move(frame.raster), picture.has_value());
    } else {
        const Image image = imageOf(std::move(frame.raster), scene, picture);
        failure = savePng(options.output, image);
    }
    return failure.empty() ? Exit::Success : console.fail(Exit::BadInput, failure);
}

}  // namespace fragscope
