#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/open_figure.h"
#include "gpu/context.h"

namespace fragscope::api {

using FigureNumber = std::uint32_t;

inline namespace deferred {
class BandRunner;
class Workers;
}  // namespace deferred

/// All the figures of a page, and the GPU that they share. A message that names a figure goes to
/// that figure, and any other to the engine itself.
class Engine final : public Service {
public:
    /// Every figure's pictures go to `screen`, while a request of that figure is running.
    /// `callWorkers` is as in api/workers.h.
    Engine(
        std::unique_ptr<Screen> screen, GlContext::Opened (*openContext)(const char* canvas),
        void (*callWorkers)() = [] {})
        : screen_(std::move(screen)), openContext_(openContext), callWorkers_(callWorkers) {}

    [[nodiscard]] static std::vector<Route<Engine>> routes();
    [[nodiscard]] static std::vector<Route<OpenFigure>> figureRoutes();

    /// With no canvas, the CPU draws. Returns whether the GPU now does.
    bool useGpu(const std::optional<std::string>& canvas);
    void holdBack(bool held, bool lacksWgsl);
    /// One that is not `live` makes stills: the CPU draws them, and they are the same on any day.
    [[nodiscard]] FigureNumber open(bool live);
    void close(FigureNumber number) { figures_.erase(number); }
    /// Null unless it is open.
    [[nodiscard]] OpenFigure* find(FigureNumber number);
    [[nodiscard, gnu::abi_tag("deferred")]] Workers& workers();
    [[nodiscard, gnu::abi_tag("deferred")]] BandRunner& bandRunner();

private:
    void equip(Figure& figure);
    void handle(const std::string& name, const Exchange& exchange) override;

    std::unique_ptr<Screen> screen_;
    GlContext::Opened (*openContext_)(const char* canvas);
    void (*callWorkers_)();
    std::unique_ptr<Crew> crew_;  // The Workers, once there is the deferred part.
    std::shared_ptr<BandRunner> bandRunner_;
    std::unique_ptr<GlContext> context_;
    std::unique_ptr<Gpu> gpu_;
    std::map<FigureNumber, OpenFigure> figures_;
    FigureNumber lastNumber_ = 0;
    bool heldBack_ = false;
    bool lacksWgsl_ = false;
    std::vector<Route<OpenFigure>> figureRoutes_ = figureRoutes();
};

[[nodiscard]] Routes<Engine> workerRoutes();

}  // namespace fragscope::api
