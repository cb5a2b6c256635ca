#include "tools/origin_search.h"

#include <cmath>

#include "draw/texel_storage.h"
#include "inspect/hazards.h"
#include "inspect/provenance.h"
#include "inspect/varyings.h"
#include "program/pass.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr float kLeastInfiniteHalf = 65520;

/// A texel of the whole image that went into this one of a halving, and is not finite either.
WeightedTexel underHalving(const TextureImage& image, WeightedTexel texel, std::uint32_t channel) {
    while (texel.level > 0) {
        const TextureLevel& finer = image.levels[texel.level - 1];
        const WeightedTexel coarse = texel;
        // Halving an odd side reaches one texel further each way.
        for (int y = std::max(2 * coarse.y - 1, 0); y < std::min(2 * coarse.y + 3, finer.height);
             ++y) {
            for (int x = std::max(2 * coarse.x - 1, 0); x < std::min(2 * coarse.x + 3, finer.width);
                 ++x) {
                if (std::isfinite(texelOf(image, coarse.level - 1, x, y, coarse.layer).at(channel)))
                    continue;
                texel.x = static_cast<std::uint16_t>(x);
                texel.y = static_cast<std::uint16_t>(y);
                texel.level = coarse.level - 1;
            }
        }
        if (texel.level == coarse.level) break;
    }
    return texel;
}

}  // namespace

Line Origin::line() const {
    const Program& program = outline->program();
    if (event != kNoEvent) return outline->lineOf(run->trace.events[event].site);
    return outline->lineOf(program.end == kNoSite ? program.main->nameSpan
                                                  : outline->site(program.end).span);
}

std::string Origin::cause() const {
    if (kind == Kind::Unexplained)
        return "the GPU wrote one here, which its run of this pixel does not show";
    const Trace& trace = run->trace;
    std::string value = describeEvent(*outline, trace, event);
    if (kind == Kind::TooLarge)
        return value + ", which is too large for the " +
               (place.draw.number > 0 ? "target" : "cube map") + "'s 16 bits";
    if (kind == Kind::Inherited && place.draw.number > 0)
        return value + ", from a texel that no draw of this frame wrote";
    if (kind == Kind::Inherited) {
        return value + (run->inputs.liveImageOf(trace.readAt(event)->texture).empty()
                            ? ", from the image"
                            : ", from a frame that other text drew");
    }
    for (const HazardNote& note : hazardNotes(*outline, trace)) {
        if (note.event == event && !note.corner) return note.message;
    }
    return value;
}

OriginSearch::OriginSearch(const Outline& outline, Evaluator& evaluator,
                           std::shared_ptr<const Probed> run, Cell start, const Past* past)
    : evaluator_(&evaluator),
      origin_{.place = placeOf(outline, *run), .outline = &outline, .run = std::move(run)} {
    if (past) {
        past_ = past;
        prober_.emplace(*past);
        firstFrame_ = past->firstFrame();
    }
    // `followFrom` may let go of the run.
    const std::shared_ptr<const Probed> kept = origin_.run;
    followFrom(Dataflow(outline, kept->trace), start);
}

bool OriginSearch::advance(Deadline deadline) {
    while (next_) {
        if (!prober_->advanceTo(*next_, deadline) || !enterWriter()) return false;
        if (next_ && deadline.passed()) return false;
    }
    return true;
}

void OriginSearch::followFrom(const Dataflow& dataflow, Cell cell) {
    const NonFiniteRoot root = rootOfNonFinite(dataflow, cell);
    const std::span<const Word> value = dataflow.trace().valueOf(root.cell.event);
    origin_.kind = Origin::Kind::Operation;
    origin_.event = root.cell.event;
    origin_.isNan = root.cell.scalar < value.size() && std::isnan(floatOf(value[root.cell.scalar]));
    next_.reset();
    if (root.texel)
        followTexel(*dataflow.trace().readAt(root.cell.event), *root.texel, root.cell.scalar);
    if (root.kind == NonFiniteRoot::Kind::Neighbour) crossToNeighbour(dataflow, root.cell);
    if (root.kind == NonFiniteRoot::Kind::Made) crossToCorner(dataflow, root.cell);
}

void OriginSearch::crossToCorner(const Dataflow& dataflow, Cell read) {
    const Outline& outline = dataflow.outline();
    const Trace& trace = dataflow.trace();
    if (!trace.winner || !outline.vertex() || outline.shader().pass) return;
    Feeds feeds;
    dataflow.feedsOf(read, feeds);
    if (!feeds.isCopy || feeds.cells.empty() || !feeds.cells[0].variable) return;
    for (std::size_t corner = 0; corner < trace.winner->corners.size(); ++corner) {
        const Winner::Corner& own = trace.winner->corners[corner];
        const Dataflow theirs(*outline.vertex(), *own.run);
        for (const Cell output : outputsBehind(outline, trace, {feeds.cells.data(), 1}, corner)) {
            const std::optional<Cell> write = theirs.lastWriter(output);
            if (!write || std::isfinite(floatOf(own.valueOf(*output.variable)[output.scalar])))
                continue;
            origin_.place.pass = kVertexPass;
            origin_.place.corner = static_cast<int>(corner);
            origin_.outline = outline.vertex();
            origin_.run = std::make_shared<const Probed>(Probed{*own.run, origin_.run->inputs});
            return followFrom(theirs, *write);
        }
    }
}

void OriginSearch::followTexel(const Trace::Read& read, WeightedTexel texel,
                               std::uint32_t channel) {
    const Inputs& inputs = origin_.run->inputs;
    origin_.kind = Origin::Kind::Inherited;
    channel_ = channel;
    if (!past_) return;
    const TextureImage& image = *inputs.textures[read.texture].image;
    const std::optional<RunOutput> writer =
        past_->writerOf(origin_.place, inputs, read.texture, underHalving(image, texel, channel));
    if (!writer || writer->place.frame < firstFrame_) return;
    next_ = writer->place;
    output_ = writer->output;
    isHalf_ = image.format == TexelFormat::Half;
}

void OriginSearch::crossToNeighbour(const Dataflow& dataflow, Cell derivative) {
    const SiteId operand = dataflow.siteOf(derivative.event).expr->operands[0]->site;
    const Inputs inputs = origin_.run->inputs;
    const Pixel here = origin_.place.pixel;
    for (const int flip : {1, 2, 3}) {
        const Pixel pixel{here.x ^ (flip & 1), here.y ^ (flip >> 1)};
        if (!inputs.frame().holds(pixel)) continue;
        const auto run =
            std::make_shared<const Probed>(Probed{evaluator_->probe(inputs, pixel), inputs});
        const Dataflow theirs(*origin_.outline, run->trace);
        for (EventId event = 0; event < run->trace.events.size(); ++event) {
            // An earlier event than the derivative's, so that two pixels cannot blame each other.
            if (event >= derivative.event) break;
            if (run->trace.events[event].site != operand) continue;
            const std::optional<Cell> cell = nonFiniteIn(theirs, event);
            if (!cell) continue;
            origin_.place.pixel = pixel;
            origin_.run = run;
            return followFrom(theirs, *cell);
        }
    }
}

std::optional<Cell> OriginSearch::writeOfTexel(const Dataflow& dataflow) const {
    const std::vector<Cell> cells = cellsOfOutput(dataflow, 1U << channel_, output_);
    return cells.empty() ? std::nullopt : dataflow.lastWriter(cells[0]);
}

bool OriginSearch::enterWriter() {
    const PassMoment& moment = prober_->moment();
    const auto valueIn = [&](const Trace& trace) {
        if (output_ == 0) return trace.color.at(channel_);
        const std::optional<Cell> write = writeOfTexel({moment.outline, trace});
        return write ? floatOf(trace.valueOf(write->event)[write->scalar]) : 0;
    };
    const auto fails = [&](const Trace& trace) {
        return !(std::abs(valueIn(trace)) < (isHalf_ ? kLeastInfiniteHalf : INFINITY));
    };
    std::shared_ptr<const Probed> run = prober_->run();
    if (!fails(run->trace) && moment.drawn && moment.drawn->drawn) {
        // The two may part at a sine hash, or at what GLSL leaves undefined.
        const auto gpus = prober_->reader().askGpu(*next_, *run);
        if (!gpus) return false;
        if (*gpus) run = *gpus;
    }
    if ((run->trace.discarded || !run->trace.covered) && next_->draw.number == 0) {
        next_->frame -= 2;  // See BufferPass::keepsLeftPixels.
        if (next_->frame < firstFrame_) next_.reset();
        return true;
    }

    evaluator_ = &moment.evaluator;
    origin_ = {Origin::Kind::Unexplained, *next_, &moment.outline, run, kNoEvent, origin_.isNan};
    next_.reset();
    const Dataflow dataflow(moment.outline, run->trace);
    const std::optional<Cell> cell = fails(run->trace) ? writeOfTexel(dataflow) : std::nullopt;
    if (cell) followFrom(dataflow, *cell);
    if (cell && std::isfinite(valueIn(run->trace))) origin_.kind = Origin::Kind::TooLarge;
    return true;
}

}  // namespace deferred
}  // namespace fragscope
