// What a page's script and its workers' ask of their cores, to share out frames and scans.

#include "api/engine.h"
#include "api/workers.h"

namespace fragscope::api {

struct OfWorker {
    WorkerNumber worker = 0;
};

struct FinishBand {
    WorkerNumber worker = 0;
    Bytes result;
};

struct BeginBand {
    Bytes band;
};

struct AdvanceBand {
    double budgetSeconds = 0;
};

namespace {

bool wantsWorkers(Engine& engine) { return engine.workers().areWanted(); }

Order giveOrder(Engine& engine, const OfWorker& request) {
    return engine.workers().orderFor(request.worker);
}

Result<Done> finishBand(Engine& engine, const FinishBand& request) {
    if (engine.workers().takeResult(request.worker, request.result)) return Done();
    return Failure{FailureKind::Malformed, "those bytes are no worker's result"};
}

Done dismissWorker(Engine& engine, const OfWorker& request) {
    engine.workers().dismiss(request.worker);
    return {};
}

Result<Done> beginBand(Engine& engine, const BeginBand& request) {
    if (engine.bandRunner().begin(request.band)) return Done();
    return Failure{FailureKind::Malformed, "those bytes are no band"};
}

std::optional<Bytes> advanceBand(Engine& engine, const AdvanceBand& request) {
    return engine.bandRunner().advance(Deadline::after(request.budgetSeconds));
}

constexpr std::array kWorkerRoutes{
    deferredRoute<wantsWorkers>("wantsWorkers"), deferredRoute<giveOrder>("orderWorker"),
    deferredRoute<finishBand>("finishBand"),     deferredRoute<dismissWorker>("dismissWorker"),
    deferredRoute<beginBand>("beginBand"),       deferredRoute<advanceBand>("advanceBand"),
};

}  // namespace

Routes<Engine> workerRoutes() { return kWorkerRoutes; }

[[gnu::noinline]] Workers& Engine::workers() {
    if (!crew_) crew_ = std::make_unique<Workers>(callWorkers_);
    return static_cast<Workers&>(*crew_);
}

BandRunner& Engine::bandRunner() {
    if (!bandRunner_) bandRunner_ = std::make_shared<BandRunner>();
    return *bandRunner_;
}

}  // namespace fragscope::api
