#include "api/code_scope.h"

#include "api/open_figure.h"

namespace fragscope::api {

Result<CodeScope> CodeScope::at(const Figure& figure, const CallPath& path) {
    if (figure.broken()) return noShader();
    if (auto failure = lackOfValues(figure)) return *failure;
    CodeScope scope(figure);
    const Outline& outline = scope.outline();
    for (const SiteId site : path) {
        if (site >= outline.program().sites.size() || !isCall(outline.site(site))) {
            return Failure{FailureKind::NotFound, "site " + std::to_string(site) + " is no call"};
        }
        scope.call_ =
            openCall(outline, site, scope.call_ ? scope.pins() : figure.pinsToListed(site));
    }
    return scope;
}

const Occurrences& CodeScope::occurrences() const {
    const Occurrences& whole = *figure_->listed();
    if (!call_) return whole;
    return inCall_ ? *inCall_ : inCall_.emplace(outline(), whole.trace(), pins());
}

}  // namespace fragscope::api
