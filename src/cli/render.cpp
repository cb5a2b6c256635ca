#include <limits>

#include "cli/commands.h"
#include "cli/frames.h"
#include "eval/evaluator.h"
#include "figure/picture_choice.h"
#include "figure/settings.h"
#include "files/disk.h"
#include "files/image_file.h"

namespace fragscope {
namespace {

static_assert(std::endian::native == std::endian::little, "a .f32 is written as it lies in memory");

Refusal takeLine(const Outline& outline, int line, FigureState& state) {
    if (const std::optional<SiteId> site = outline.siteOfLine({0, line})) {
        state.chosen = ChosenSite{*site};
        return {};
    }
    const SourceFile& file = outline.shader().files[0];
    const bool exists = line >= 1 && line <= file.lineCount();
    return "--line: `" + file.name() + "` " + (exists ? "computes no value on " : "has no ") +
           "line " + std::to_string(line);
}

/// How a stored shader was being looked at plays no part.
Refusal choosePicture(const Scene& scene, const RenderOptions& options, PictureRequest& picture) {
    Settings coloring = options.coloring;
    std::erase_if(coloring, [](const auto& setting) { return setting.second.empty(); });
    const bool colors = !coloring.empty() || options.legend;
    if (colors && options.rawFloats)
        return "--channel, --range, --map and --legend are for a .png; a .f32 holds the raw values";
    if (!options.line && !coloring.contains("channel")) {
        return colors ? Refusal("--range, --map and --legend need --line or --channel") : Refusal();
    }
    const Outline& outline = scene.good().outline;
    FigureState state;
    if (Refusal refusal = options.line ? takeLine(outline, *options.line, state) : Refusal())
        return refusal;
    for (const auto& [name, text] : coloring) {
        if (const Refusal refusal = applySetting(nullptr, name, &text, state))
            return std::string("--").append(name).append(" ").append(text).append(": ") + *refusal;
    }
    picture = pictureOf(scene.shader, outline, scene.inputs, state);
    if (picture.channel == state.channel) return {};
    return "--channel " + coloring["channel"] + ": what is drawn has no such channel";
}

void printLegend(const Legend& legend, const Console& console) {
    if (!legend.ramp.empty())
        console.out << "range: " << legend.low << " to " << legend.high << '\n';
    for (const auto& [color, label] : legend.keys) {
        console.out << "rgb(" << +color[0] << ' ' << +color[1] << ' ' << +color[2] << "): " << label
                    << '\n';
    }
    if (legend.hatched) console.out << "hatched: not reached\n";
    if (!legend.note.empty()) console.out << legend.note << '\n';
}

std::string saveFloats(const std::string& path, Raster raster, bool ofLine) {
    for (std::size_t i = 0; ofLine && i < raster.values.size(); ++i) {
        if ((raster.flags[i] & kReached) != 0) continue;
        raster.values[i].fill(std::numeric_limits<float>::quiet_NaN());
    }
    return writeFile(path, std::as_bytes(std::span(raster.values)));
}

/// Takes the raster by value, so that it is freed before the image is encoded.
Image imageOf(Raster raster, const Scene& scene, const PictureRequest& picture, Legend& legend) {
    if (!picture.mapped())
        return composite(raster, scene.shader->background, scene.inputs.fixed.opaque);
    if (picture.channel) raster = channelOf(std::move(raster), *picture.channel, !picture.selector);
    ColorMap map = picture.map;
    const Spread spread = spreadOf(raster, map.components);
    if (picture.fitRange) map.range = fitRange(map, raster, spread);
    legend = legendOf(map, spread);
    return paint(map, raster);
}

}  // namespace

Exit runRender(const Scene& scene, const RenderOptions& options, const Console& console) {
    if (const Refusal refusal = refusalOfOutput(scene, options.output))
        return console.fail(Exit::WrongCall, *refusal);
    PictureRequest picture;
    if (const Refusal refusal = choosePicture(scene, options, picture))
        return console.fail(Exit::WrongCall, *refusal);
    const std::optional<Selector>& selector = picture.selector;

    DrawnFrame frame;
    if (!options.cpu) frame = drawOnGpu(scene, selector);
    if (!frame.failure.empty()) console.warn(frame.failure + "; drawing on the CPU");
    if (options.cpu || !frame.failure.empty()) frame = drawOnCpu(scene, selector);
    if (frame.exhausted) {
        return reportExhausted(scene, scene.good().evaluator.probe(scene.inputs, *frame.exhausted),
                               console);
    }
    if (frame.finishedByCpu)
        console.warn("the CPU drew the pixels whose loops are too long for the GPU");

    std::string failure;
    if (options.rawFloats) {
        failure = saveFloats(options.output, std::move(frame.raster), selector.has_value());
    } else {
        Legend legend;
        const Image image = imageOf(std::move(frame.raster), scene, picture, legend);
        failure = savePng(options.output, image);
        if (options.legend && failure.empty()) printLegend(legend, console);
    }
    return failure.empty() ? Exit::Success : console.fail(Exit::BadInput, failure);
}

}  // namespace fragscope
