#include "eval/compiled.h"

#include <algorithm>
#include "eval/lowering.h"
#include "program/half.h"

namespace fragscope::eval {

std::shared_ptr<const Bytecode> Compiled::codeOf(const Program& program, Variant variant,
                                                 Cache& cache) {
    if (!program.hasHalves)
        variant.halving = roundsHalves(program, false) ? Halving::On : Halving::Off;
    for (const auto& [known, code] : cache) {
        if (known == variant) return code;
    }
    if (variant.watch == Watch::OneSite)
        std::erase_if(cache, [](const auto& each) { return each.first.watch == Watch::OneSite; });

    Ir ir = Lowering(*shader_, program, variant).run();
    if (variant.mendsJumps) mendJumps(ir);
    optimize(ir);
    const bool needsOneQuad =
        isTraced(variant.watch) || (program.stage == Stage::Vertex && shader_->draw.isOneQuad());
    cache.emplace_back(variant, std::make_shared<const Bytecode>(
                                    assemble(std::move(ir), needsOneQuad ? 1 : kMaxBlocks)));
    return cache.back().second;
}

Stages Compiled::stagesFor(Variant variant, const Inputs& inputs) {
    const Program& fragment = *shader_->fragment;
    Stages stages{shader_, codeOf(fragment, variant, fragment_)};
    const Variant plain{.halving = variant.halving == Halving::Off ? Halving::Off : Halving::On};
    std::shared_ptr<const Bytecode> vertexCode;
    if (shader_->vertex) {
        vertexCode = vertexCodeFor(plain);
        if (isTraced(variant.watch))
            stages.tracedVertex = vertexCodeFor({Watch::Everything, plain.halving});
        const auto isDepth = [](const Variable& variable) {
            return variable.system == SystemValue::FragDepth && variable.used;
        };
        if (fragment.discards || std::ranges::any_of(fragment.variables, isDepth))
            stages.referee = codeOf(fragment, variantFor(Watch::Nothing, inputs), fragment_);
    }
    std::shared_ptr<Geometry>& geometry = geometries_.at(
        shader_->vertex && shader_->vertex->hasHalves && plain.halving == Halving::On ? 1 : 0);
    if (!geometry || !geometry->isFor(vertexCode.get(), inputs))
        geometry = std::make_shared<Geometry>(shader_, std::move(vertexCode), inputs);
    stages.geometry = geometry;
    return stages;
}

Stages Compiled::stagesFor(Variant variant, const Inputs& inputs, SiteId limit) {
    Stages stages = stagesFor(variant, inputs);
    auto limited = std::make_shared<Bytecode>(*stages.fragment);
    limited->constantTable[0] = limit;
    stages.fragment = std::move(limited);
    return stages;
}

}  // namespace fragscope::eval
