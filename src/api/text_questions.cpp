// Questions about a text that is given with them, whatever the figure holds.

#include "api/file_sorting.h"
#include "api/open_figure.h"
#include "api/source_texts.h"
#include "authoring/doc_comments.h"
#include "authoring/named_paths.h"
#include "formats/file_kind.h"

namespace fragscope::api {

struct GivenText {
    std::string text;
};

struct GivenFile {
    std::string name;  // Empty for pasted text.
    std::string text;
};

/// An ImportedShader.
struct ImportedTexts {
    SourceTexts sources;
    std::string title;
    std::string error;
};

namespace {

/// None unless it is a Shadertoy export or a script.
std::optional<ImportedTexts> importGivenFile(const OpenFigure& /*open*/, const GivenFile& request) {
    std::optional<ImportedShader> imported = importShader(request.name, request.text);
    if (!imported) return std::nullopt;
    auto& [sources, title, error] = *imported;
    return ImportedTexts{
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
    deferredRoute<fitStages<OpenFigure>>("fitOfStages"),
    deferredRoute<importGivenFile>("importShader"),
    deferredRoute<documentText>("docComments"),
    deferredRoute<splitTextAtPaths>("splitAtPaths"),
};

}  // namespace

Routes<OpenFigure> textRoutes() { return kTextRoutes; }

}  // namespace fragscope::api
