#include "api/exporter.h"

#include <algorithm>
#include <utility>

#include "api/source_texts.h"
#include "authoring/host_export.h"
#include "languages/check_passes.h"
#include "translate/export_wgsl.h"

namespace fragscope::api {

enum class ExportTarget : std::uint8_t { Shadertoy, Three, Wgsl };

struct ExportCode {
    SourceTexts sources;
    std::vector<PassFeed> feeds;                // As the figure gives them.
    std::map<std::string, std::string> images;  // The files, in Base64.
    double time = 0;
    ExportTarget target = ExportTarget::Three;
};

namespace {

Result<HostExport> exportCode(const Exporter& /*exporter*/, ExportCode request) {
    const CheckedPasses checked = checkPasses(sourcesFrom(std::move(request.sources)));
    if (!mergePasses(checked, 0).shader)
        return Failure{FailureKind::NoShader, "the shader has errors"};
    const auto suits = [](const CheckedPass& pass, const PassFeed& feed) {
        return pass.name == feed.name &&
               pass.checked.shader->uniformWords == feed.uniformWords.size() &&
               (feed.mesh ? feed.mesh->corners - 1 < 3 : !pass.checked.shader->vertex);
    };
    if (!std::ranges::equal(checked, request.feeds, suits))
        return Failure{FailureKind::Refused, "the uniforms are those of another shader"};
    std::vector<ExportedPass> passes;
    passes.reserve(checked.size());
    for (PassFeed& feed : request.feeds)
        passes.push_back({checked[passes.size()].checked.shader, std::move(feed)});
    if (request.target == ExportTarget::Wgsl) return wgsl::exportModule(passes);
    return request.target == ExportTarget::Shadertoy
               ? exportShadertoyTabs(passes)
               : exportThreeModule(passes, request.images, request.time);
}

}  // namespace

Routes<Exporter> Exporter::routes() {
    static constexpr std::array kRoutes{route<exportCode>("exportCode")};
    return kRoutes;
}

void Exporter::handle(const std::string& name, const Exchange& exchange) {
    dispatch(routes(), *this, name, exchange);
}

}  // namespace fragscope::api
