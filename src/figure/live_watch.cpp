#include "figure/live_watch.h"

#include <algorithm>

#include "figure/figure.h"
#include "figure/picture_choice.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr int kThumbnailSide = 96;
/// Between thumbnails while the clock runs. Each costs a whole frame.
constexpr double kPlayingPictureSeconds = 0.5;
/// So many presses go once through all the pixels where a condition holds.
constexpr std::size_t kStopsAmongMatches = 12;

Raster shrunk(const Raster& whole) {
    const Rect rect = whole.rect;
    const int step = (std::max(rect.width, rect.height) + kThumbnailSide - 1) / kThumbnailSide;
    Raster small({0, 0, std::max(rect.width / step, 1), std::max(rect.height / step, 1)});
    for (int y = 0; y < small.rect.height; ++y) {
        for (int x = 0; x < small.rect.width; ++x) {
            const std::size_t from = whole.indexOf({rect.x + x * step, rect.y + y * step});
            small.values[small.indexOf({x, y})] = whole.values[from];
            small.flags[small.indexOf({x, y})] = whole.flags[from];
        }
    }
    return small;
}

std::vector<Pixel> truePixelsOf(const Raster& raster) {
    std::vector<Pixel> pixels;
    for (int y = 0; y < raster.rect.height; ++y) {
        for (int x = 0; x < raster.rect.width; ++x) {
            if (raster.values[raster.indexOf({x, y})][0] != 0) pixels.push_back({x, y});
        }
    }
    return pixels;
}

const std::shared_ptr<const GoodShader>& watchedShader(const Leader& leader,
                                                       const WatchSpec& spec) {
    return watchedPass(*leader.figure.passes(), leader.state.pass, spec).good;
}

}  // namespace

LiveWatch::LiveWatch(const Leader& leader, const WatchSpec& spec, Gpu* gpu)
    : original_(watchedShader(leader, spec)),
      spec_(spec),
      compiled_(original_->outline, spec),
      picture_(gpu) {}

bool LiveWatch::isOf(const Leader& leader, const WatchSpec& spec) const {
    return spec == spec_ && watchedShader(leader, spec) == original_;
}

void LiveWatch::follow(const Leader& leader) {
    if (!compiled_.shader()) return;
    const std::vector<Pin> pins =
        leader.shader == original_ ? leader.state.pins : std::vector<Pin>();
    if (leadersPins_.changed(pins)) pins_ = compiled_.pinsFor(original_->outline, pins);
    inputs_ = leader.inputs;
    animating_ = leader.animating;
    run_.aim({compiled_.shader(), inputs_, leader.pixel, leader.state.host.time, animating_});
    if (searched_.changed(inputs_, pins_)) {
        matches_.reset();
        searchEnded_ = false;
    }
}

void LiveWatch::advanceValue(Deadline deadline) {
    if (compiled_.shader()) run_.advance(deadline);
}

void LiveWatch::pick(bool gpus) { run_.pick(pins_, gpus && !animating_); }

bool LiveWatch::advance(const GpuCheck::Circumstances& now, bool gpus, Deadline deadline) {
    if (!compiled_.shader()) return false;
    const bool asking = gpus && !animating_ && run_.askGpu(now, deadline);
    if (now.drawing && !animating_) return true;
    if (!animating_ || (nextPicture_.passed() && !picture_.painter().busy())) {
        picture_.request(picture({}, 1));
        nextPicture_ = Deadline::after(kPlayingPictureSeconds);
    }
    picture_.advance(compiled_.shader()->evaluator, deadline);
    paintThumbnail();
    return findMatches() || asking || picture_.painter().busy() || run_.stale();
}

PictureRequest LiveWatch::picture(FigureState state, double pixelRatio) const {
    state.chosen = ChosenSite{compiled_.site()};
    state.pins = pins_;
    const GoodShader& copy = *compiled_.shader();
    return pictureOf(copy.shader, copy.outline, inputs_, state, pixelRatio);
}

void LiveWatch::paintThumbnail() {
    const FrameSample* sample = picture_.painter().sample();
    if (!sample || sample->grid.values.empty() || painted_ == picture_.painter().revision()) return;
    painted_ = picture_.painter().revision();
    thumbnail_ = paint(picture_.painter().shownMap(), shrunk(sample->grid));
    thumbnailHash_ = static_cast<std::uint32_t>(std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(thumbnail_.rgba.data()), thumbnail_.rgba.size()}));
}

bool LiveWatch::isCondition() const {
    return compiled_.shader() &&
           compiled_.shader()->outline.site(compiled_.site()).type == Type::of(Base::Bool);
}

bool LiveWatch::findMatches() {
    if (!isCondition() || animating_ || searchEnded_) return false;
    const std::optional<Raster> values = picture_.readValues();
    if (values && !values->values.empty()) matches_ = truePixelsOf(*values);
    searchEnded_ = values.has_value();
    return !searchEnded_;
}

std::optional<std::size_t> LiveWatch::matchCount() const {
    return matches_ ? std::optional(matches_->size()) : std::nullopt;
}

std::optional<Pixel> LiveWatch::nextMatch(Pixel from) const {
    if (!matches_ || matches_->empty()) return {};
    const auto nearest = std::ranges::min_element(*matches_, {}, [&](Pixel pixel) {
        return (pixel.x - from.x) * (pixel.x - from.x) + (pixel.y - from.y) * (pixel.y - from.y);
    });
    if (*nearest != from) return *nearest;
    const std::size_t count = matches_->size();
    return (*matches_)[(nearest - matches_->begin() + count / kStopsAmongMatches + 1) % count];
}

}  // namespace deferred
}  // namespace fragscope
