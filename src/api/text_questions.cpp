// Questions about a text that is given with them, whatever the figure holds.

#include "api/file_sorting.h"
#include "api/open_figure.h"
#include "api/source_texts.h"
#include "authoring/doc_comments.h"
#include "authoring/named_paths.h"
#include "hosts/shadertoy_export.h"

namespace fragscope::api {

struct GivenText {
    std::string text;
};

/// A ShadertoyImport.
struct ImportedTabs {
    SourceTexts sources;
    std::string title;
    std::string error;
};

namespace {

/// None if the text is no Shadertoy export.
std::optional<ImportedTabs> readShadertoyExport(const OpenFigure& /*open*/,
                                                const GivenText& request) {
    if (!isShadertoyExport(request.text)) return std::nullopt;
    auto [sources, title, error] = importShadertoy(request.text);
    return ImportedTabs{
        {std::move(sources.main), std::move(sources.files)}, std::move(title), std::move(error)};
}

DocumentedFile documentText(const OpenFigure& /*open*/, const GivenText& request) {
    return readDocComments(request.text);
}

std::vector<std::string> splitTextAtPaths(const OpenFigure& /*open*/, const GivenText& request) {
    return splitAtPaths(request.text);
}

constexpr std::array kTextRoutes{
    deferredRoute<sortFiles<OpenFigure>>("sortFiles"),
    deferredRoute<readShadertoyExport>("importShadertoy"),
    deferredRoute<documentText>("docComments"),
    deferredRoute<splitTextAtPaths>("splitAtPaths"),
};

}  // namespace

Routes<OpenFigure> textRoutes() { return kTextRoutes; }

}  // namespace fragscope::api
