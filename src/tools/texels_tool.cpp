// The level, the texels and the weights of one texture read at the probed pixel.

#include <algorithm>
#include <cmath>

#include "inspect/format.h"
#include "program/builtins.h"
#include "tools/panel_parts.h"
#include "tools/texel_sources.h"

namespace fragscope {
namespace {

/// The texture reads in a statement or an expression, from the outermost and leftmost.
std::vector<SiteId> readsWithin(const Outline& outline, SiteId site) {
    std::vector<SiteId> reads;
    std::vector<const Expr*> waiting{outline.site(outline.program().wholeOf(site)).expr};
    while (!waiting.empty()) {
        const Expr* expr = waiting.back();
        waiting.pop_back();
        if (!expr) continue;
        // `textureSize` reads no texel.
        if (expr->overload && (expr->overload->traits & kReadsTexture) != 0 &&
            (expr->type.rows == 4 || expr->type.isScalar()))
            reads.push_back(expr->site);
        waiting.insert(waiting.end(), expr->operands.rbegin(), expr->operands.rend());
    }
    return reads;
}

bool holdsRead(const Outline& outline, SiteId site, std::uint32_t /*scalar*/) {
    return !readsWithin(outline, site).empty();
}

}  // namespace

inline namespace deferred {
namespace {

std::string filteringText(const Trace::Read& read, const Texture& texture) {
    if (read.texelCount == 0) return ", outside its image, which gives zeros.";
    constexpr std::array kComparisons{"never",
                                      "if it is above the reference",
                                      "if it is the reference",
                                      "if it is at least the reference",
                                      "if it is below the reference",
                                      "unless it is the reference",
                                      "if it is at most the reference",
                                      "always"};
    std::string compared;
    if (texture.image->format == TexelFormat::Depth)
        compared = std::string(" Each depth counts as 1 ") +
                   kComparisons.at(texture.sampling.fine.comparison) + ".";
    if (read.texelCount == 1) return ", and one texel is taken as it is." + compared;
    const bool twoLevels = read.level != std::floor(read.level);
    const std::uint32_t reads = read.texelCount / (twoLevels ? 8 : 4);
    if (texture.sampling.fine.anisotropy > 1 && reads > 1 &&
        texture.image->shape != SamplerShape::Volume)
        compared += " It is anisotropic: the mean of " + std::to_string(reads) +
                    " such reads along the pixel.";
    const std::string between =
        texture.image->shape == SamplerShape::Volume ? ", between eight texels"
        : read.texelCount % 4 != 0 ? ", at a corner of the cube, between the texels"
                                   : ", between four texels";
    if (!texture.readsMipmaps()) return between + ". It has no mipmaps." + compared;
    return ", at mipmap level " + formatBrief(read.level) + between +
           (twoLevels ? " of each of two levels." : ".") + compared;
}

class TexelsTool final : public Tool {
public:
    [[nodiscard]] ToolView view(const Situation& now, const Findings& /*findings*/) const override {
        const Outline& outline = now.outline;
        const std::vector<SiteId> sites = readsWithin(outline, *now.asked.subject);
        const auto chosen = std::ranges::find(sites, now.asked.item.value_or(kNoSite));
        const SiteId site = chosen == sites.end() ? sites[0] : *chosen;
        ToolView view{"Texels, " + outline.describe(outline.lineOf(site))};
        if (sites.size() > 1) {
            ToolPicker& picker = view.pickers.emplace_back(ToolPicker{"Read"});
            for (const SiteId each : sites) {
                picker.options.push_back({outline.nameOf(each), now.asked, {}, {}, each == site});
                picker.options.back().choice.item = each;
            }
        }
        if (now.probed) describe(now, *outline.site(site).expr, view);
        return view;
    }

private:
    static void describe(const Situation& now, const Expr& call, ToolView& view) {
        const Occurrences& shown = *now.occurrences;
        const Trace& trace = shown.trace();
        const EventId event = shown.eventOf(call.site);
        if (event >= trace.cut) {
            view.text = trace.truncated ? "This pixel's run was cut short of this read."
                                        : "This pixel's run has no such read.";
            return;
        }
        view.text = "`" + now.outline.nameOf(call.operands[0]->site) + "`";
        const Trace::Read* read = trace.readAt(event);
        const std::vector<Texture>& textures = now.probed->inputs.textures;
        if (!read || read->texture >= textures.size() || !textures[read->texture].image) {
            view.text += " has no image, and so reads (0, 0, 0, 1).";
            return;
        }
        const Texture& texture = textures[read->texture];
        const Expr& place = *call.operands[1];
        const std::string label = shown.labelOf(event);
        view.text +=
            " is read at " + formatBrief(place.type, operandValue(trace, place, event)) +
            (isGather(trace, *read) ? ", and the four texels around it are taken one by one."
                                    : filteringText(*read, texture)) +
            (label.empty() ? "" : " This is " + label + ".");
        view.texels = texelGrids(trace, *read, *texture.image);
        const std::array<Cell, 4> channels{{{event, 0}, {event, 1}, {event, 2}, {event, 3}}};
        offerTexelSources(now, channels, toolNamed("why"), view);
    }

    /// A Dataflow would index the whole trace for this one value.
    static std::span<const Word> operandValue(const Trace& trace, const Expr& operand,
                                              EventId event) {
        while (event > 0 && trace.events[event].site != operand.site) --event;
        return trace.valueOf(event);
    }
};

}  // namespace
}  // namespace deferred

extern const ToolKind kTexelsTool{
    .name = "texels",
    .label = "Texels",
    .rank = 45,
    .forValue = {"Texels", "The mipmap level, the texels and the weights of its texture read"},
    .needsSubject = true,
    .takesSubject = holdsRead,
    .open = makeTool<TexelsTool>,
};

}  // namespace fragscope
