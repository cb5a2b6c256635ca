#include "eval/compiled.h"

#include "eval/lowering.h"

namespace fragscope::eval {

std::shared_ptr<const Bytecode> Compiled::codeOf(const Program& program, Variant variant,
                                                 Cache& cache) {
    if (!program.hasHalves) variant.halving = Halving::Off;
    for (const auto& [known, code] : cache) {
        if (known == variant) return code;
    }
    if (variant.watch == Watch::OneSite)
        std::erase_if(cache, [](const auto& each) { return each.first.watch == Watch::OneSite; });

    Ir ir = Lowering(*shader_, program, variant).run();
    if (variant.mendsJumps) mendJumps(ir);
    optimize(ir);
    const bool needsOneQuad = variant.watch == Watch::Everything || program.stage == Stage::Vertex;
    cache.emplace_back(variant, std::make_shared<const Bytecode>(
                                    assemble(std::move(ir), needsOneQuad ? 1 : kMaxBlocks)));
    return cache.back().second;
}

Stages Compiled::stagesFor(Variant variant) {
    Stages stages{shader_, codeOf(*shader_->fragment, variant, fragment_)};
    if (shader_->vertex) {
        const Halving halving = variant.halving == Halving::Off ? Halving::Off : Halving::On;
        stages.vertex = codeOf(*shader_->vertex, {.halving = halving}, vertex_);
    }
    return stages;
}

Stages Compiled::stagesFor(Variant variant, SiteId limit) {
    Stages stages = stagesFor(variant);
    auto limited = std::make_shared<Bytecode>(*stages.fragment);
    limited->constantTable[0] = limit;
    stages.fragment = std::move(limited);
    return stages;
}

}  // namespace fragscope::eval
