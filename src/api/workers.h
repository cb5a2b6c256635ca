#pragma once

// Frames and scans on a page's workers. Each worker has a core of its own, and no memory is shared,
// since that would take special headers. The script only carries parcels to and fro.

#include <list>

#include "api/parcel.h"
#include "draw/deadline.h"

namespace fragscope::api {
inline namespace deferred {

using WorkerNumber = std::uint32_t;

/// What a worker is to do next. With neither member, it goes on with what it has.
struct Order {
    std::optional<Bytes> band;
    bool stop = false;
};

class SharedJob;

/// The page's side.
class Workers final : public Crew {
public:
    /// `call` asks the script to fetch each worker's next Order, once this request has ended.
    explicit Workers(void (*call)()) : call_(call) {}

    std::unique_ptr<FrameJob> start(Evaluator& evaluator, const Inputs& inputs,
                                    FrameRequest request) override;

    /// Whether some job has been going for long enough to be worth starting workers for.
    [[nodiscard]] bool areWanted() const { return !jobs_.empty(); }
    [[nodiscard]] Order orderFor(WorkerNumber number);
    /// Returns whether the bytes were a worker's result.
    [[nodiscard]] bool takeResult(WorkerNumber number, const Bytes& result);
    /// Someone else will do its band.
    void dismiss(WorkerNumber number);

private:
    friend class SharedJob;

    struct Worker {
        ParcelWriter writer;
        std::uint32_t ticket = 0;  // Counts its bands, so that a late result is known.
        bool isBusy = false;
        SharedJob* job = nullptr;  // Null if it is idle, or its band is no longer wanted.
        std::size_t band = 0;
    };

    void offer(SharedJob& job);
    /// Takes back the bands that workers have.
    void withdraw(SharedJob& job);
    [[nodiscard]] bool areWorkingOn(const SharedJob& job) const;

    void (*call_)();
    std::list<SharedJob*> jobs_;  // Those on offer, oldest first.
    std::map<WorkerNumber, Worker> workers_;
};

/// A worker's side.
class BandRunner {
public:
    /// In place of the band before it. Returns whether the bytes were a band.
    [[nodiscard]] bool begin(const Bytes& band);
    /// Gives the result once, when it is done.
    [[nodiscard]] std::optional<Bytes> advance(Deadline deadline);

private:
    ParcelReader reader_;
    std::uint32_t ticket_ = 0;
    std::shared_ptr<const Sources> origin_;
    std::optional<Evaluator> evaluator_;
    std::unique_ptr<FrameJob> job_;
};

}  // namespace deferred
}  // namespace fragscope::api
