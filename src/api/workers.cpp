#include "api/workers.h"

#include <algorithm>
#include <utility>

#include "languages/check.h"

namespace fragscope::api {
inline namespace deferred {

struct BandOrder {
    std::uint32_t ticket = 0;
    std::shared_ptr<const Sources> origin;
    Inputs inputs;
    FrameRequest request;
};

struct BandReply {
    std::uint32_t ticket = 0;
    eval::BandResult result;
};

namespace {

/// A job is offered once it has taken the first of these, if it looks set to take the second more.
constexpr double kSecondsAlone = 0.005;
constexpr double kSecondsWorthSharing = 0.03;
/// Each worker gets a copy of every image.
constexpr std::size_t kMostSharedImageBytes = 48 << 20;

std::size_t imageBytesOf(const Inputs& inputs) {
    std::size_t bytes = 0;
    for (const Texture& texture : inputs.textures) {
        if (!texture.image) continue;
        for (const TextureLevel& level : texture.image->levels)
            bytes += level.indexOf(0, 0, level.depth) * bytesPerTexel(texture.image->format);
    }
    return bytes;
}

}  // namespace

/// It runs its own bands whenever no worker has one, so it ends even if none ever comes.
class SharedJob final : public eval::BandedJob {
public:
    SharedJob(Workers& workers, Evaluator evaluator, const Inputs& inputs, FrameRequest request)
        : BandedJob(inputs, std::move(request)),
          workers_(workers),
          evaluator_(std::move(evaluator)) {}
    SharedJob(const SharedJob&) = delete;
    SharedJob& operator=(const SharedJob&) = delete;
    ~SharedJob() override { workers_.withdraw(*this); }

    bool advance(std::int64_t fuel) override {
        if (fuel == kUnlimitedFuel) workers_.withdraw(*this);
        while (!isDone() && !waits()) {
            if (!own_) {
                ownBand_ = *take();
                own_ = evaluator_.startFrame(inputs(), requestFor(ownBand_));
            }
            const double start = steadySeconds();
            if (own_->advance(fuel))
                finish(ownBand_, eval::resultOf(*std::exchange(own_, nullptr)));
            if (fuel == kUnlimitedFuel) continue;
            seconds_ += steadySeconds() - start;
            if (seconds_ > kSecondsAlone &&
                seconds_ * (1 - progress()) > kSecondsWorthSharing * progress())
                workers_.offer(*this);
            break;
        }
        return isDone();
    }

    [[nodiscard]] bool waits() const override { return workers_.areWorkingOn(*this); }
    [[nodiscard]] const Shader& shader() const { return *evaluator_.shader(); }

    void giveUpOwnBand() {
        if (std::exchange(own_, nullptr)) giveBack(ownBand_);
    }

private:
    Workers& workers_;
    Evaluator evaluator_;
    std::unique_ptr<FrameJob> own_;
    std::size_t ownBand_ = 0;
    double seconds_ = 0;  // Spent on its own bands.
};

std::unique_ptr<FrameJob> Workers::start(Evaluator& evaluator, const Inputs& inputs,
                                         FrameRequest request) {
    if (!evaluator.shader()->origin || imageBytesOf(inputs) > kMostSharedImageBytes)
        return evaluator.startFrame(inputs, std::move(request));
    return std::make_unique<SharedJob>(*this, evaluator, inputs, std::move(request));
}

void Workers::offer(SharedJob& job) {
    if (std::ranges::count(jobs_, &job) > 0) return;
    jobs_.push_back(&job);
    call_();
}

void Workers::withdraw(SharedJob& job) {
    if (jobs_.remove(&job) == 0) return;
    for (auto& [number, worker] : workers_) {
        if (worker.job == &job) std::exchange(worker.job, nullptr)->giveBack(worker.band);
    }
    call_();
}

bool Workers::areWorkingOn(const SharedJob& job) const {
    return std::ranges::any_of(workers_, [&](const auto& each) { return each.second.job == &job; });
}

Order Workers::orderFor(WorkerNumber number) {
    Worker& worker = workers_[number];
    if (worker.job) return {};
    for (SharedJob* job : jobs_) {
        job->giveUpOwnBand();
        const std::optional<std::size_t> band = job->take();
        if (!band) continue;
        worker.isBusy = true;
        worker.job = job;
        worker.band = *band;
        return {worker.writer.write(BandOrder{++worker.ticket, job->shader().origin, job->inputs(),
                                              job->requestFor(*band)})};
    }
    return {.stop = std::exchange(worker.isBusy, false)};
}

bool Workers::takeResult(WorkerNumber number, const Bytes& result) {
    Worker& worker = workers_[number];
    std::optional<BandReply> reply = ParcelReader().read<BandReply>(result);
    if (reply && reply->ticket == worker.ticket) {
        worker.isBusy = false;
        if (SharedJob* job = std::exchange(worker.job, nullptr))
            job->finish(worker.band, std::move(reply->result));
    }
    return reply.has_value();
}

void Workers::dismiss(WorkerNumber number) {
    if (const Worker& worker = workers_[number]; worker.job) worker.job->giveBack(worker.band);
    workers_.erase(number);
}

bool BandRunner::begin(const Bytes& band) {
    std::optional<BandOrder> order = reader_.read<BandOrder>(band);
    if (!order) return false;
    if (std::exchange(origin_, order->origin) != order->origin)
        evaluator_.emplace(check(*origin_).shader);
    ticket_ = order->ticket;
    job_ = evaluator_->startFrame(order->inputs, std::move(order->request));
    return true;
}

std::optional<Bytes> BandRunner::advance(Deadline deadline) {
    if (!job_ || !advanceUntil(*job_, deadline)) return {};
    return ParcelWriter().write(BandReply{ticket_, eval::resultOf(*std::exchange(job_, nullptr))});
}

}  // namespace deferred
}  // namespace fragscope::api
