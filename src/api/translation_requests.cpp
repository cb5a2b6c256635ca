// Requests for a figure that shows a GLSL shader in WGSL. They need WGSL's part of the core.

#include "api/open_figure.h"
#include "api/source_texts.h"
#include "api/translated_settings.h"
#include "languages/check_passes.h"

namespace fragscope::api {

struct Translated {
    std::optional<SourceTexts> sources;  // None if the text is WGSL already, or has errors.
    std::string refusal;                 // Or if there is one of these.
};

}  // namespace fragscope::api

namespace fragscope::wgsl {

/// From now on the figure takes attributes, marks and names as being of that GLSL. Load the result.
[[gnu::noinline]] api::Translated translateForFigure(api::OpenFigure& open,
                                                     api::SourceTexts texts) {
    const CheckedPasses passes = checkPasses(sourcesFrom(std::move(texts)));
    open.translated.reset();
    if (!mergePasses(passes, 0).shader || passes.back().checked.language == Language::Wgsl)
        return {};
    Translation translation = translate(passes);
    if (!translation.refusal.empty()) return {std::nullopt, translation.refusal};
    api::SourceTexts sources{translation.sources.main, translation.sources.files};
    open.translated = std::make_shared<TranslatedSettings>(std::move(translation));
    return {std::move(sources), ""};
}

}  // namespace fragscope::wgsl

namespace fragscope::api {
namespace {

Translated translateSources(OpenFigure& open, SourceTexts texts) {
    return wgsl::translateForFigure(open, std::move(texts));
}

/// As a figure that has only the WGSL would need them.
Settings listOwnAttributes(const OpenFigure& open) { return open.figure.attributes(); }

constexpr std::array kTranslationRoutes{
    deferredRoute<translateSources>("translate"),
    deferredRoute<listOwnAttributes>("ownAttributes"),
};

}  // namespace

std::string OpenFigure::nameFor(const std::string& name) const {
    return translated ? translated->names(name) : name;
}

Routes<OpenFigure> translationRoutes() { return kTranslationRoutes; }

}  // namespace fragscope::api
