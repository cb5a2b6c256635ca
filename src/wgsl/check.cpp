#include "wgsl/check.h"

#include <algorithm>

#include "front/linker.h"
#include "front/name_guess.h"
#include "front/text_word.h"
#include "hosts/bevy.h"
#include "wgsl/module_reading.h"
#include "wgsl/stage_main.h"
#include "wgsl/usual_draw.h"
#include "wgsl/watch_insertion.h"

namespace fragscope::wgsl {
namespace {

std::string_view nameOfEntry(const EntryPoint& entry) { return entry.meaning->name.text; }

/// The stages share a uniform by its name. In two files that name may stand for two things.
void setNamesakesApart(Program& vertex, const Program& fragment) {
    std::unordered_map<std::string_view, const Type*> types;
    for (const Variable& variable : fragment.variables) {
        if (variable.storage == Storage::Uniform) types[variable.name] = &variable.type;
    }
    for (Variable& variable : vertex.variables) {
        const auto namesake = types.find(variable.name);
        if (variable.storage == Storage::Uniform && namesake != types.end() &&
            !sameAcrossStages(variable.type, *namesake->second)) {
            variable.name.insert(0, "vertex.");
        }
    }
}

/// A Module's reading, with its entry points if it has no errors.
struct StageReading : ModuleReading {
    StageReading(const syntax::Module& module, WgslFiles& files, Stage stage, bool isFirst)
        : ModuleReading(module, files, stage, isFirst) {
        if (!files.reporter.failed()) entries = entryPointsOf(checker);
    }

    std::vector<EntryPoint> entries;
};

class ShaderReader {
public:
    /// With a `watch`, `otherMain` is its text.
    ShaderReader(const Sources& sources, std::string_view otherMain,
                 const WatchPlace* watch = nullptr)
        : sources_(sources),
          otherMain_(otherMain),
          watch_(watch),
          files_(sources),
          reporter_(files_.reporter) {}

    [[nodiscard]] Span watchSpan() const { return watchSpan_; }

    Checked run() {
        shader_->shown = sources_.shown;
        shader_->pass = sources_.pass;
        shader_->supply = files_.supplied;
        readStages();
        if (!reporter_.failed()) link();
        checked_.language = Language::Wgsl;
        checked_.namedPasses = pragmas_.passes;
        checked_.files = std::move(files_.files);
        checked_.diagnostics = std::move(reporter_.diagnostics());
        checked_.missingFiles = std::move(files_.missingFiles);
        dropHiddenPlaces(checked_);
        if (const ShaderHost* host = files_.supplied->host) {
            checked_.diagnostics.insert(checked_.diagnostics.begin(),
                                        noteOfHost(*host, files_.supplied->summary));
        }
        if (reporter_.failed()) return std::move(checked_);
        shader_->host = files_.supplied->host;
        shader_->files = checked_.files;
        checked_.shader = std::move(shader_);
        return std::move(checked_);
    }

private:
    void readStages() {
        if (sources_.shown == Stage::Vertex && !files_.open(*sources_.vertex, {})) return;
        const std::optional<std::uint32_t> file = files_.open(sources_.main, {});
        if (!file) return;
        shader_->fragmentFile = *file;
        files_.read(*file, main_);
        takePragmas();
        if (pragmas_.vertexFile == sources_.main) pragmas_.vertexFile.clear();
        std::optional<std::uint32_t> vertexFile;
        if (!pragmas_.vertexFile.empty())
            checked_.vertexFile = vertexFile =
                files_.open(pragmas_.vertexFile, pragmas_.vertexSpan);
        if (sources_.shown == Stage::Fragment || !vertexFile) readOtherMain(main_);

        // A copy has kept WebGPU's rules already, and what we add to it need not.
        StageReading fragment(main_, files_, Stage::Fragment, otherMain_.empty());
        const EntryPoint* entry = chooseFragment(fragment);
        if (entry) {
            finishStage(fragment.checker, *entry, otherEntry(fragment, Stage::Fragment));
            shader_->fragment = std::move(fragment.program);
        }
        if (!vertexFile && !reporter_.failed()) {
            if (const EntryPoint* own = chooseVertex(fragment, *entry, false)) {
                StageReading vertex(main_, files_, Stage::Vertex, false);
                if (reporter_.failed()) return;
                return takeVertexStage(vertex, vertex.entries[own - fragment.entries.data()],
                                       *file);
            }
            vertexFile = fitVertexFile(*shader_, pragmas_, files_);
        }
        if (vertexFile) readVertexFile(*vertexFile, entry);
    }

    void readVertexFile(std::uint32_t file, const EntryPoint* fragment) {
        files_.read(file, vertex_);
        if (sources_.shown == Stage::Vertex) readOtherMain(vertex_);
        StageReading vertex(vertex_, files_, Stage::Vertex, otherMain_.empty());
        if (reporter_.failed()) return;
        const bool isAuthors = files_.files[file].name() != kSuppliedVertexFile;
        const EntryPoint* entry = isAuthors ? chooseVertex(vertex, *fragment, true)
                                            : authorsEntries(vertex, Stage::Vertex).front();
        if (entry) return takeVertexStage(vertex, *entry, file);
        reporter_.error({file},
                        "this file is to be the vertex stage, and has no '@vertex' function");
    }

    void takeVertexStage(StageReading& reading, const EntryPoint& entry, std::uint32_t file) {
        finishStage(reading.checker, entry, otherEntry(reading, Stage::Vertex));
        if (file != shader_->fragmentFile) setNamesakesApart(*reading.program, *shader_->fragment);
        shader_->vertex = std::move(reading.program);
        checked_.vertexFile = shader_->vertexFile = file;
    }

    void readOtherMain(syntax::Module& module) {
        if (otherMain_.empty()) return;
        otherFile_ = files_.add("", otherMain_, FileRole::Library);
        files_.read(*otherFile_, module);
        if (watch_ && !reporter_.failed()) watchSpan_ = moveWatch(module, *watch_);
    }

    /// Two pragmas are WGSL's own.
    void takePragmas() {
        std::vector<Span> others;
        for (const Span line : files_.pragmaLines) {
            std::vector<TextWord> words;
            splitWords(line, files_, words);
            const std::string_view name = words.empty() ? "" : words[0].text;
            if (name == "entry") {
                if (words.size() < 2 || words.size() > 3)
                    reporter_.error(line,
                                    "'#pragma fragscope entry' takes the name of a fragment "
                                    "stage's function, a vertex stage's, or both");
                for (const TextWord& word : std::span(words).subspan(1))
                    wanted_.push_back({std::string(word.text), word.span});
            } else if (name == "uv") {
                if (words.size() != 2 || (words[1].text != "top" && words[1].text != "bottom"))
                    reporter_.error(line, "'#pragma fragscope uv' takes top or bottom");
                uvFromTop_ = words.back().text == "top";
            } else {
                others.push_back(line);
            }
        }
        pragmas_ = readPragmas(others, files_);
        if (pragmas_.host && files_.textOf(*pragmas_.host) == kBevy.key) {
            supplyAsBevy(*files_.supplied);
        } else if (pragmas_.host && files_.textOf(*pragmas_.host) != "none") {
            reporter_.error(*pragmas_.host, "for WGSL, the host can be bevy or none");
        }
        if (pragmas_.common)
            reporter_.error(pragmas_.common->span, "only Shadertoy code has a Common tab");
    }

    [[nodiscard]] bool isOther(const EntryPoint& entry) const {
        return entry.meaning->name.span.file == otherFile_;
    }

    [[nodiscard]] const EntryPoint* otherEntry(const StageReading& reading, Stage stage) const {
        for (const EntryPoint& entry : reading.entries) {
            if (stage == sources_.shown && isOther(entry)) return &entry;
        }
        return nullptr;
    }

    [[nodiscard]] std::vector<const EntryPoint*> authorsEntries(const StageReading& reading,
                                                                Stage stage) {
        std::vector<const EntryPoint*> found;
        for (const EntryPoint& entry : reading.entries) {
            if (entry.stage == stage && !isOther(entry)) found.push_back(&entry);
        }
        return found;
    }

    /// The one among them that `#pragma fragscope entry` names, if any.
    const EntryPoint* wantedAmong(std::span<const EntryPoint* const> entries) {
        const EntryPoint* named = nullptr;
        for (const EntryPoint* entry : entries) {
            knownEntries_.emplace_back(nameOfEntry(*entry));
            if (!named && std::ranges::count(wanted_, nameOfEntry(*entry), &NamedSpan::name) > 0)
                named = entry;
        }
        return named;
    }

    void mentionOthers(const EntryPoint& chosen, std::span<const EntryPoint* const> entries) {
        if (entries.size() < 2) return;
        const EntryPoint& other = *entries[entries[0] == &chosen ? 1 : 0];
        reporter_.remark(
            chosen.meaning->name.span,
            reporter_.format(
                "'{}' runs, of {} {} stages; '// #pragma fragscope entry {}' picks another",
                {nameOfEntry(chosen), entries.size(),
                 chosen.stage == Stage::Vertex ? "vertex" : "fragment", nameOfEntry(other)}));
    }

    const EntryPoint* chooseFragment(const StageReading& reading) {
        if (reporter_.failed()) return nullptr;
        const std::vector<const EntryPoint*> entries = authorsEntries(reading, Stage::Fragment);
        if (const EntryPoint* named = wantedAmong(entries)) return named;
        if (!entries.empty()) {
            mentionOthers(*entries[0], entries);
            return entries[0];
        }
        checked_.lacksEntry = true;
        if (reading.entries.empty()) {
            reporter_.error({shader_->fragmentFile},
                            "there is nothing to draw, since no function is marked '@fragment'");
        } else {
            reporter_.error(
                reading.entries[0].meaning->name.span,
                "this is a vertex stage, which needs a '@fragment' function; add one, or open its "
                "file and name this one in its '#pragma fragscope vertex', or with --vertex");
        }
        return nullptr;
    }

    /// A module may hold stages that are not meant for each other, so a misfit is an error only if
    /// the author has asked for it.
    const EntryPoint* chooseVertex(const StageReading& reading, const EntryPoint& fragment,
                                   bool isAsked) {
        const std::vector<const EntryPoint*> entries = authorsEntries(reading, Stage::Vertex);
        if (entries.empty()) return nullptr;
        const EntryPoint* named = wantedAmong(entries);
        const auto fitting = std::ranges::find_if(
            entries, [&](const EntryPoint* entry) { return !unfedInput(fragment, *entry); });
        const EntryPoint* chosen = named ? named : fitting != entries.end() ? *fitting : entries[0];
        const StagePort* unfed = unfedInput(fragment, *chosen);
        if (!unfed) {
            if (!named) mentionOthers(*chosen, entries);
            return chosen;
        }
        const std::string fault =
            reporter_.format("'{}' returns no {}{} at @location({}) for '{}'",
                             {nameOfEntry(*chosen), unfed->isFlat ? "flat " : "", unfed->type,
                              static_cast<std::size_t>(unfed->location), unfed->name});
        if (isAsked || named) {
            reporter_.error(unfed->span, "{}", {fault});
        } else {
            reporter_.warning(unfed->span, "{}, so the fragment stage runs alone", {fault});
        }
        reporter_.note(chosen->meaning->name.span, "it is declared here");
        return nullptr;
    }

    void refuseUnknownEntries() {
        for (const auto& [name, span] : wanted_) {
            if (std::ranges::count(knownEntries_, name) > 0) continue;
            Spelling guess(name);
            for (const std::string& known : knownEntries_) guess.consider(known);
            reporter_.error(span, "there is no entry point named '{}'{}", {name, guess.hint()});
        }
    }

    void link() {
        refuseUnknownEntries();
        files_.supplied->topRowFirst = uvFromTop_;
        supplyUsualDraw(*shader_, pragmas_, files_);
        shader_->fixedSize = pragmas_.size;
        shader_->background = pragmas_.background;
        linkStages(*shader_, pragmas_, files_);
        shader_->pointsFromTop = uvFromTop_;
        for (Uniform& uniform : shader_->uniforms) {
            if (uvFromTop_ && uniform.host == HostInput::Mouse)
                uniform.host = HostInput::MouseFromTop;
        }
        DrawCall& draw = shader_->draw;
        // glTF's texture coordinates start at the top already.
        const bool startsAtTop = isNamed(draw.mesh, ".gltf") || isNamed(draw.mesh, ".glb");
        draw.turnsTexCoords = uvFromTop_ && !startsAtTop;
        draw.firstIsFlat = std::ranges::any_of(shader_->stageInputs, [](const Uniform& input) {
            return input.output && input.used && input.variable->flatFromFirst;
        });
    }

    const Sources& sources_;
    std::string_view otherMain_;
    const WatchPlace* watch_;
    Span watchSpan_;
    WgslFiles files_;
    Reporter& reporter_;
    syntax::Module main_;
    syntax::Module vertex_;  // If that stage has a file of its own.
    std::optional<std::uint32_t> otherFile_;
    Pragmas pragmas_;
    std::vector<NamedSpan> wanted_;  // By `#pragma fragscope entry`.
    std::vector<std::string> knownEntries_;
    bool uvFromTop_ = true;
    std::shared_ptr<Shader> shader_ = std::make_shared<Shader>();
    Checked checked_;
};

}  // namespace

[[gnu::noinline]] Checked check(const Sources& sources, std::string_view otherMain) {
    return ShaderReader(sources, otherMain).run();
}

[[gnu::noinline]] CheckedWithWatch checkWithWatch(const Shader& shader, const WatchPlace& place,
                                                  std::string_view expression) {
    const Sources sources = sourcesOf(shader);
    const std::string text = textOfWatch(expression);
    ShaderReader reader(sources, text, &place);
    CheckedWithWatch copy{reader.run()};
    if (!copy.checked.shader) return copy;
    const Program& program = copy.checked.shader->program();
    for (const Expr& expr : program.exprs) {
        if (expr.span == reader.watchSpan() && !program.sites[expr.site].hidden)
            copy.watched = &expr;
    }
    return copy;
}

void holdToWebGpu(Checked& checked) {
    if (checked.shader && checked.shader->host) {
        checked.diagnostics[0] = {Severity::Error,
                                  {},
                                  "WebGPU does not take this as it is, since it needs Bevy's "
                                  "imports or its preprocessor"};
        return checked.shader.reset();
    }
    for (std::uint32_t file = 0; file < checked.files.size(); ++file) {
        const SourceFile& source = checked.files[file];
        if (source.role() != FileRole::Author) continue;
        Reporter unheard(Language::Wgsl, nullptr);
        for (const Span line : lex(source.text(), file, unheard).directives) {
            if (std::ranges::count(checked.diagnostics, line, &Diagnostic::span) > 0) continue;
            const bool isPragma =
                source.lineText(source.lineOf(line.begin)).find("pragma") != std::string_view::npos;
            checked.diagnostics.push_back({Severity::Error, line,
                                           isPragma ? "WebGPU takes no line that starts with '#'; "
                                                      "put '//' before it, and it still works here"
                                                    : "WebGPU takes no line that starts with '#', "
                                                      "which only a host's preprocessor reads"});
            checked.shader.reset();
            checked.lacksEntry = false;
            if (!isPragma) break;
        }
    }
}

}  // namespace fragscope::wgsl
