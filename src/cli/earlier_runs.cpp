#include "cli/earlier_runs.h"

#include <cmath>

#include "program/pass.h"
#include "tools/origin_search.h"
#include "tools/texel_sources.h"

namespace fragscope {

std::optional<OriginReport> originOf(const Scene& scene, const Trace& trace) {
    const GoodShader& good = scene.good();
    const std::optional<Cell> start = nonFiniteOutput(Dataflow(good.outline, trace));
    if (!start) return {};
    OriginSearch search(good.outline, good.evaluator,
                        std::make_shared<Probed>(Probed{trace, scene.inputs}), *start,
                        scene.past());
    while (!search.advance({INFINITY})) scene.gpu->wait();
    const Origin& origin = search.origin();
    const Line line = origin.line();
    return OriginReport{
        .pass =
            passOf(origin.place) == kVertexPass ? std::string(kImagePass) : passOf(origin.place),
        .frame = scene.simulation ? origin.place.frame : scene.state.host.timing().number,
        .face = origin.place.face,
        .pixel = origin.place.pixel,
        .file = origin.outline->shader().files[line.file].name(),
        .line = line.number,
        .cause = origin.cause()};
}

std::vector<FeedingLine> earlierLinesOf(const Scene& scene, const Trace& trace) {
    if (!scene.past()) return {};
    return whyAcrossPasses(scene.good().outline, {trace, scene.inputs}, *scene.past());
}

}  // namespace fragscope
