// Requests for the editor. They speak of the last text that compiled, even while a later one is
// broken: the editor knows where its lines have moved to.

#include <algorithm>
#include <cctype>

#include "api/code_replies.h"
#include "api/mapped.h"
#include "api/open_figure.h"
#include "authoring/definitions.h"
#include "authoring/name_links.h"
#include "draw/builtin_images.h"
#include "figure/pass_feeds.h"
#include "figure/site_names.h"
#include "figure/view.h"
#include "glsl/library.h"
#include "hosts/shadertoy_media.h"

namespace fragscope::api {

struct NamesAt {
    std::string file;
    int line = 0;
    std::optional<std::vector<std::string>> names;  // Only these, in place of all.
};

struct ListValuedLines {
    std::string file;
};

struct ValuedLines {
    std::uint32_t file = 0;  // Its number in a Line.
    std::vector<int> lines{};
};

struct ValuesBetween {
    std::string file;
    int firstLine = 0;
    int lastLine = 0;
};

struct NamedValue {
    SiteId site = kNoSite;
    std::string name;
    ValueText shown;
    std::string occurrence;
};

struct ValuedLine {
    int number = 0;
    bool notRun = false;
    bool chosen = false;
    std::vector<NamedValue> values{};
};

struct ToggleLine {
    std::string file;
    int line = 0;
};

struct ValueAtByte {
    std::string file;
    int line = 0;
    std::uint32_t byte = 0;  // In that line.
};

struct LinksOnLine {
    std::optional<std::string> file;  // By default, the shader's own.
    int line = 0;
};

/// A name is placed by its line, and by how often the same word comes before it there.
struct LinkedName {
    std::string name;
    int nth = 0;
    std::string file;
    bool own = false;  // That is the shader's own file.
    int line = 0;
    int nthThere = 0;
    int firstLine = 0;  // Of the whole definition.
    int lastLine = 0;
};

struct NameFile {
    std::string file;
};

struct Opening {
    std::optional<int> line;
    std::optional<double> aspect;
};

struct BundleStatus {
    bool sized = false;  // The state fixes the frame's size.
    std::vector<std::string> missingFiles;
    std::vector<std::string> missingImages;
    std::vector<std::string> readImages{};  // By any pass, once for each sampler.
    Language language = Language::Glsl;     // Of the text on show.
    std::vector<std::string> meshFiles{};   // As `meshFilesOf` gives them.
};

struct NameImage {
    std::string name;
};

/// Bottom row first, as a texture has them.
struct Texels {
    int width = 0;
    int height = 0;
    Bytes rgba;
};

namespace {

/// The library's files are in angle brackets, since one of the author's may have the same name.
std::string nameInEditor(const SourceFile& file) {
    const bool isOurs = file.role() == FileRole::Library || file.name() == kSuppliedVertexFile;
    return isOurs ? "<" + file.name() + ">" : file.name();
}

/// The number of one of the author's files, or of one that it includes from the library.
std::optional<std::uint32_t> editedFile(const Figure& figure, const std::string& name) {
    if (!figure.good()) return std::nullopt;
    const std::vector<SourceFile>& files = figure.good()->shader->files;
    for (std::uint32_t file = 0; file < files.size(); ++file) {
        if (nameInEditor(files[file]) == name && files[file].role() != FileRole::Hidden)
            return file;
    }
    return std::nullopt;
}

Failure notEdited(const Figure& figure, const std::string& name) {
    if (!figure.good()) return noShader();
    return {FailureKind::NotFound, "the shader does not read `" + name + "`"};
}

std::vector<Definition> listDefinitions(const OpenFigure& open, const NamesAt& request) {
    std::vector<Definition> visible = definitionsAt(
        open.figure.shader().get(), open.figure.checked().language, request.file, request.line);
    std::erase_if(visible, [&](const Definition& each) {
        // The library cannot see the author's names.
        if (request.file.starts_with('<') && each.line > 0) return true;
        return request.names && std::ranges::count(*request.names, each.name) == 0;
    });
    return visible;
}

/// The author's own, in order.
std::vector<Definition> listFunctions(const OpenFigure& open) {
    if (!open.figure.good()) return {};
    std::vector<Definition> own = shaderDefinitions(*open.figure.shader());
    std::erase_if(own, [](const Definition& each) {
        return each.kind != DefinitionKind::Function || each.line == 0;
    });
    return own;
}

std::vector<std::string_view> listLibraryFiles(const OpenFigure& open) {
    std::vector<std::string_view> names;
    if (open.figure.checked().language == Language::Wgsl) return names;
    for (const LibraryFile& file : libraryFiles()) names.push_back(file.name);
    return names;
}

Result<ValuedLines> listValuedLines(const OpenFigure& open, const ListValuedLines& request) {
    const auto file = editedFile(open.figure, request.file);
    if (!file) return notEdited(open.figure, request.file);
    const Outline& outline = *open.figure.outline();
    ValuedLines valued{*file};
    // The entry point's line may have no value, but a hazard can be marked on it.
    if (outline.program().end != kNoSite) {
        const Line end = outline.lineOf(outline.program().end);
        if (end.file == *file && outline.entriesOn(end).empty()) valued.lines.push_back(end.number);
    }
    int last = 0;
    for (const Outline::Entry& entry : outline.entries()) {
        if (entry.line.file != *file || entry.line.number == last) continue;
        last = entry.line.number;
        valued.lines.push_back(last);
    }
    return valued;
}

NamedValue namedValueOf(const Occurrences& occurrences, const ShownValue& value) {
    return {value.site, value.name, valueTextOf(value), occurrences.labelOf(value.event)};
}

Result<std::vector<ValuedLine>> valuesBetween(const OpenFigure& open,
                                              const ValuesBetween& request) {
    const Figure& figure = open.figure;
    const auto file = editedFile(figure, request.file);
    if (!file) return notEdited(figure, request.file);
    if (auto failure = lackOfValues(figure)) return *failure;
    const Occurrences& occurrences = *figure.listed();
    const std::optional<ChosenSite>& chosen = figure.state().chosen;
    const std::vector<LineValues> lines =
        valuesBeside(figure, occurrences, *file, request.firstLine, request.lastLine);
    return mapped(lines, [&](const LineValues& line) {
        const bool isChosen = chosen && lineOfChoice(*figure.outline(), *chosen) == line.line;
        const auto name = [&](const ShownValue& value) { return namedValueOf(occurrences, value); };
        return ValuedLine{line.line.number, line.notRun, isChosen, mapped(line.values, name)};
    });
}

Result<Done> toggleLine(OpenFigure& open, const ToggleLine& request) {
    const auto file = editedFile(open.figure, request.file);
    if (!file) return notEdited(open.figure, request.file);
    const std::optional<SiteId> site = open.figure.outline()->siteOfLine({*file, request.line});
    if (!site) return Failure{FailureKind::NotFound, "that line has no value to show"};
    open.figure.apply(ToggleSite{*site, true});
    return Done();
}

/// None where nothing has a value.
Result<std::optional<NamedValue>> valueAtByte(const OpenFigure& open, const ValueAtByte& request) {
    const Figure& figure = open.figure;
    const auto file = editedFile(figure, request.file);
    if (!file) return notEdited(figure, request.file);
    if (auto failure = lackOfValues(figure)) return *failure;
    const SourceFile& source = figure.good()->shader->files[*file];
    if (auto failure = lackOfLine(source, request.line)) return *failure;
    const std::uint32_t start = source.lineStart(request.line);
    if (request.byte >= source.text().size() - start) return std::nullopt;
    const std::optional<SiteId> site = figure.outline()->siteAt(*file, start + request.byte);
    if (!site) return std::nullopt;
    return namedValueOf(*figure.listed(),
                        siteValue(*figure.listed(), figure.probed()->inputs, *site));
}

int wordsLikeBefore(const SourceFile& file, Span name) {
    const auto inWord = [](char byte) {
        return std::isalnum(static_cast<unsigned char>(byte)) || byte == '_';
    };
    const std::string_view text = file.text();
    const std::string_view word = text.substr(name.begin, name.end - name.begin);
    int count = 0;
    for (std::size_t at = file.lineStart(file.lineOf(name.begin)); at < name.begin; ++at) {
        count += text.substr(at).starts_with(word) && (at == 0 || !inWord(text[at - 1])) &&
                 !inWord(text[at + word.size()]);
    }
    return count;
}

Result<std::vector<LinkedName>> listNameLinks(const OpenFigure& open, const LinksOnLine& request) {
    if (!open.figure.good()) return noShader();
    const Shader& shader = *open.figure.good()->shader;
    const auto file = request.file ? editedFile(open.figure, *request.file) : 0;
    if (!file) return notEdited(open.figure, *request.file);
    if (auto failure = lackOfLine(shader.files[*file], request.line)) return *failure;
    return mapped(nameLinksOn(shader, *file, request.line), [&](const NameLink& link) {
        const SourceFile& there = shader.files[link.definition.file];
        return LinkedName{.name = link.name,
                          .nth = wordsLikeBefore(shader.files[*file], link.use),
                          .file = nameInEditor(there),
                          .own = link.definition.file == 0,
                          .line = there.lineOf(link.definition.begin),
                          .nthThere = wordsLikeBefore(there, link.definition),
                          .firstLine = link.firstLine,
                          .lastLine = link.lastLine};
    });
}

Result<std::string> giveFileText(const OpenFigure& open, const NameFile& request) {
    const auto number = editedFile(open.figure, request.file);
    if (!number) return notEdited(open.figure, request.file);
    const SourceFile& file = open.figure.good()->shader->files[*number];
    const auto ours = std::ranges::find(libraryFiles(), file.name(), &LibraryFile::name);
    if (file.role() == FileRole::Author || ours == libraryFiles().end()) return file.text();
    // The shader may have been compiled before the library's comments arrived.
    return std::string(ours->text);
}

Opening giveOpening(const OpenFigure& open) {
    const std::shared_ptr<const Shader> shader = open.figure.shader();
    if (!shader) return {};
    return {openingLineOf(*shader), open.figure.hostAspect()};
}

Done keepHostShape(OpenFigure& open) {
    open.figure.keepHostShape(true);
    return {};
}

BundleStatus bundleStatus(const OpenFigure& open) {
    const Figure& figure = open.figure;
    BundleStatus status{figure.state().size.has_value(), figure.checked().missingFiles,
                        missingImages(figure)};
    status.language = figure.checked().language;
    if (!figure.good()) return status;
    status.meshFiles = meshFilesOf(figure);
    for (const GoodPass& pass : *figure.passes()) {
        for (const BoundSampler& sampler : samplersOf(pass.shader(), figure.state())) {
            if (sampler.uniform.used) status.readImages.push_back(sampler.choice.image);
        }
    }
    return status;
}

std::vector<std::string> listStandIns(const OpenFigure& open) {
    const Figure& figure = open.figure;
    if (!figure.good() || figure.waitsForDeferred()) return {};
    return mapped(standInsOf(*figure.shader(), figure.inputs()),
                  [](const Uniform* input) { return input->name; });
}

/// None before there is a shader.
std::vector<PassFeed> givePassFeeds(const OpenFigure& open, const FeedOptions& request) {
    const Figure& figure = open.figure;
    if (!figure.good()) return {};
    return feedsOf(*figure.passes(), figure.state(), figure.inputsOfPasses(), request);
}

Result<Texels> giveBuiltinImage(const OpenFigure& open, const NameImage& request) {
    const std::shared_ptr<const TextureImage> image =
        isBuiltinImage(request.name) ? open.figure.images().find(request.name) : nullptr;
    if (!image) return Failure{FailureKind::NotFound, "`" + request.name + "` is not built in"};
    const TextureLevel& level = image->levels.front();
    return Texels{level.width, level.height, {level.bytes}};
}

std::optional<StockFile> findStockFile(const OpenFigure& /*open*/, const NameImage& request) {
    return stockFileNamed(request.name);
}

constexpr std::array kEditorRoutes{
    deferredRoute<listDefinitions>("definitions"),   deferredRoute<listFunctions>("functions"),
    deferredRoute<listLibraryFiles>("libraryFiles"), deferredRoute<listValuedLines>("valuedLines"),
    deferredRoute<valuesBetween>("valuesBetween"),   deferredRoute<toggleLine>("toggleLine"),
    deferredRoute<valueAtByte>("valueAtByte"),       deferredRoute<listNameLinks>("nameLinks"),
    deferredRoute<giveFileText>("fileText"),         deferredRoute<giveOpening>("opening"),
    deferredRoute<keepHostShape>("keepHostShape"),   deferredRoute<bundleStatus>("bundleStatus"),
    deferredRoute<listStandIns>("standIns"),         deferredRoute<givePassFeeds>("passFeeds"),
    deferredRoute<giveBuiltinImage>("builtinImage"), deferredRoute<findStockFile>("stockFile"),
};

}  // namespace

Routes<OpenFigure> editorRoutes() { return kEditorRoutes; }

}  // namespace fragscope::api
