#include "api/engine.h"

#include <utility>
#include "api/workers.h"

namespace fragscope::api {

struct UseGpu {
    std::optional<std::string> canvas;
};

/// The parts of the core that the page still lacks.
struct HoldBack {
    bool held = false;  // The deferred one.
    std::optional<bool> lacksWgsl;
};

struct NewFigure {
    bool live = false;
};

struct CloseFigure {
    FigureNumber figure = 0;
};

struct Follow {
    FigureNumber follower = 0;
    FigureNumber leader = 0;
};

namespace {

constexpr const char* kClosed = "the figure has been closed";

bool switchGpu(Engine& engine, const UseGpu& request) { return engine.useGpu(request.canvas); }

Done holdFiguresBack(Engine& engine, const HoldBack& request) {
    engine.holdBack(request.held, request.lacksWgsl.value_or(false));
    return {};
}

FigureNumber openFigure(Engine& engine, const NewFigure& request) {
    return engine.open(request.live);
}

Done closeFigure(Engine& engine, const CloseFigure& request) {
    engine.close(request.figure);
    return {};
}

Result<Done> followFigure(Engine& engine, const Follow& request) {
    OpenFigure* follower = engine.find(request.follower);
    const OpenFigure* leader = engine.find(request.leader);
    if (!follower || !leader) return Failure{FailureKind::NotFound, kClosed};
    follower->figure.apply(FollowFigure{leader->figure});
    return Done();
}

constexpr std::array kEngineRoutes{
    route<switchGpu>("useGpu"),      route<holdFiguresBack>("holdBack"),
    route<openFigure>("openFigure"), route<closeFigure>("closeFigure"),
    route<followFigure>("follow"),
};

}  // namespace

std::vector<Route<Engine>> Engine::routes() {
    std::vector<Route<Engine>> all(kEngineRoutes.begin(), kEngineRoutes.end());
    all.insert(all.end(), workerRoutes().begin(), workerRoutes().end());
    return all;
}

std::vector<Route<OpenFigure>> Engine::figureRoutes() {
    std::vector<Route<OpenFigure>> all;
    for (const Routes<OpenFigure> list :
         {commandRoutes(), viewRoutes(), questionRoutes(), toolRoutes(), scopeRoutes(),
          editorRoutes(), textRoutes(), diagramRoutes(), pictureRoutes(), watchRoutes(),
          frameRoutes(), meshRoutes(), captureRoutes(), translationRoutes()}) {
        all.insert(all.end(), list.begin(), list.end());
    }
    return all;
}

bool Engine::useGpu(const std::optional<std::string>& canvas) {
    if (canvas && !context_) context_ = openContext_(canvas->c_str()).context;
    std::unique_ptr<Gpu> gpu = canvas && context_ ? std::make_unique<Gpu>() : nullptr;
    for (auto& [number, open] : figures_) {
        if (open.isLive) open.figure.setGpu(gpu.get());
    }
    gpu_ = std::move(gpu);
    return gpu_ != nullptr;
}

void Engine::holdBack(bool held, bool lacksWgsl) {
    heldBack_ = held;
    lacksWgsl_ = lacksWgsl;
    for (auto& [number, open] : figures_) equip(open.figure);
}

void Engine::equip(Figure& figure) {
    if (!heldBack_) figure.setCrew(&workers());
    figure.holdBack(heldBack_, lacksWgsl_);
}

FigureNumber Engine::open(bool live) {
    figures_.try_emplace(++lastNumber_, screen_.get(), live ? gpu_.get() : nullptr,
                         live ? localDate : nullptr);
    find(lastNumber_)->isLive = live;
    equip(find(lastNumber_)->figure);
    return lastNumber_;
}

OpenFigure* Engine::find(FigureNumber number) {
    const auto found = figures_.find(number);
    return found == figures_.end() ? nullptr : &found->second;
}

void Engine::handle(const std::string& name, const Exchange& exchange) {
    std::optional<FigureNumber> number;
    if (!exchange.take("figure", number)) return;
    if (!number) return dispatch(routes(), *this, name, exchange);
    OpenFigure* open = find(*number);
    if (!open) return exchange.refuse(kClosed);
    dispatch(figureRoutes_, *open, name, exchange);
}

}  // namespace fragscope::api
