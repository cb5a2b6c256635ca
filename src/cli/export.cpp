#include "authoring/host_export.h"
#include "cli/commands.h"
#include "figure/pass_feeds.h"
#include "translate/export_wgsl.h"

namespace fragscope {

Exit runExport(const Scene& scene, const ExportOptions& options, const Console& console) {
    if (scene.captured)
        return console.fail(
            Exit::BadInput,
            "a captured frame cannot be exported: its draws need the page's meshes and textures");
    const GoodPasses& passes = *scene.passes;
    const FigureState& state = scene.state;
    const Inputs& defaults = passes.image().good->defaults;
    const glm::ivec2 frame = state.size.value_or(glm::ivec2(defaults.width, defaults.height));
    std::vector<Inputs> inputs;
    for (const GoodPass& pass : passes) {
        inputs.push_back(
            stillInputsFor(*pass.good, state, scene.images, scene.meshes, pass.sizeIn(frame)));
        feedHostInputs(pass.shader(), state.host, inputs.back(), state.uniforms);
    }

    const bool forThree = options.host == "three";
    std::vector<ExportedPass> fed;
    for (PassFeed& feed : feedsOf(passes, state, inputs, {.withTexels = forThree}))
        fed.push_back({passes[fed.size()].good->shader, std::move(feed)});
    const HostExport exported = forThree ? exportThreeModule(fed, {}, state.host.time)
                                : options.host == "wgsl" ? wgsl::exportModule(fed)
                                                         : exportShadertoyTabs(fed);
    if (!exported.refusal.empty())
        return console.fail(Exit::BadInput, "this shader cannot be exported: " + exported.refusal);
    for (const std::string& caution : exported.cautions)
        console.err << "fragscope: note: " << caution << '\n';
    console.out << exported.text;
    return Exit::Success;
}

}  // namespace fragscope
