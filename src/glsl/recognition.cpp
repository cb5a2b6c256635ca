#include "glsl/recognition.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "glsl/supplied_code.h"
#include "hosts/clues.h"
#include "hosts/foreign_text.h"
#include "hosts/hosts.h"
#include "hosts/stage_parts.h"
#include "hosts/supply.h"
#include "hosts/usual_names.h"

namespace fragscope {
inline namespace deferred {

void gatherClues(const std::string& main, FileSet& files, StageClues& clues,
                 const StagePart* part) {
    std::vector<std::string> names{main};
    std::set<std::string> seen{main};
    for (std::size_t next = 0; next < names.size(); ++next) {
        const std::string name = names[next];
        if (!files.sources().files.contains(name)) continue;
        std::vector<ClueWord> words;
        for (const Token& token : files.lexed(*files.open(name, {})).tokens) {
            if (token.kind == TokenKind::End) break;
            const std::string_view text = files.lexicon.spelling(token.symbol);
            if (words.size() > 1 && words.back().text == "include" && words.end()[-2].text == "#") {
                std::string path = resolvePath(name, includedPath(token.span, files));
                if (seen.insert(path).second) names.push_back(std::move(path));
            }
            words.push_back({text, token.span.begin, token.span.end, token.kind == TokenKind::Name,
                             token.startsLine});
        }
        clues.add(part && next == 0 ? wordsIn(words, part->reads) : std::move(words));
    }
}

namespace {

bool ranAsWritten(const Checked& checked, const HostClues& clues) {
    const Shader* shader = checked.shader.get();
    if (!shader || !shader->draw.isOneQuad() || shader->fragment->dialect > Dialect::Es300)
        return false;
    return clues.fragment.mentions({"precision"}) ||
           std::ranges::none_of(checked.diagnostics, &Diagnostic::refusedByWebGl);
}

/// In small letters and without punctuation, so that `three.js` and `ThreeJS` are one name.
std::string plainName(std::string_view name) {
    std::string plain;
    for (const unsigned char letter : name) {
        if (std::isalnum(letter)) plain += static_cast<char>(std::tolower(letter));
    }
    return plain;
}

/// Puts one error in the place of all that was found.
void refuseWhole(Checked& checked, Span span, std::string message) {
    checked.diagnostics = {{Severity::Error, span, std::move(message)}};
    checked.missingFiles.clear();
    checked.shader.reset();
}

/// glslCanvas and glslViewer fetch that library, and a shader often takes a dozen files from it.
void nameLygia(Checked& checked) {
    const auto isOfLygia = [](const Diagnostic& each) {
        return each.message.starts_with("cannot find") &&
               each.message.find("lygia/") != each.message.npos;
    };
    const auto first = std::ranges::find_if(checked.diagnostics, isOfLygia);
    if (first == checked.diagnostics.end()) return;
    first->message +=
        "; it is of the library LYGIA, which Fragscope does not have, so put that "
        "folder beside the shader";
    const auto rest = std::remove_if(first + 1, checked.diagnostics.end(), isOfLygia);
    checked.diagnostics.erase(rest, checked.diagnostics.end());
}

class Recognition {
public:
    Recognition(const Sources& sources, Reading& reading)
        : sources_(sources), files_(sources), reading_(reading) {
        const Pragmas& pragmas = reading.pragmas;
        gatherClues(sources.main, files_, clues_.fragment);
        if (pragmas.vertexFile != kSuppliedVertexFile && pragmas.vertexFile != sources.main)
            gatherClues(pragmas.vertexFile, files_, clues_.vertex);
        clues_.fileName = sources.main;
        clues_.isBuffer = sources.pass.has_value();
        clues_.asksForMesh =
            pragmas.mesh ? pragmas.mesh != kBuiltinMeshes[0] : pragmas.drawSpan.has_value();
        clues_.runsAsWritten = ranAsWritten(reading.checked, clues_);
    }

    void run() {
        if (!clues_.fragment.exists() || files_.reporter.failed()) return;
        if (!reading_.checked.shader && refuseOtherText()) return;
        if (!reading_.host && !clues_.vertex.exists()) takeApart();
        chooseHost();
        addRemarks();
        nameLygia(reading_.checked);
    }

private:
    void chooseHost() {
        if (reading_.pragmas.host) return obeyPragma(*reading_.pragmas.host);
        if (!reading_.host && findHost()) return;
        const Pragmas& pragmas = reading_.pragmas;
        const Shader* shader = reading_.checked.shader.get();
        if (pragmas.mesh || pragmas.drawSpan || !pragmas.uniforms.empty() ||
            (shader && !shader->draw.isQuad()))
            reading_ = readFor(reading_.host ? &kShadertoy : nullptr);
    }

    /// In the main file.
    [[nodiscard]] Span spanOf(const ClueWord& word) const {
        const std::vector<SourceFile>& files = reading_.checked.files;
        const auto file = std::ranges::find(files, sources_.main, &SourceFile::name);
        if (file == files.end()) return {};
        return {static_cast<std::uint32_t>(file - files.begin()), word.begin, word.end};
    }

    /// Returns whether the text is no fragment shader at all.
    bool refuseOtherText() {
        const StageClues& text = clues_.fragment;
        if (isVertexShader(text)) {
            refuseWhole(
                reading_.checked, spanOf(text.firstOwn("gl_Position")),
                "this is a vertex shader, which needs a fragment shader; open that, and name "
                "this file in its '#pragma fragscope vertex', or with --vertex");
            return true;
        }
        const std::optional<ForeignText> foreign = foreignTextOf(text);
        if (!foreign || (reading_.pragmas.host && foreign->isGuess)) return false;
        refuseWhole(reading_.checked, spanOf(foreign->mark), "this " + foreign->verdict());
        return true;
    }

    /// Hosts are then asked about each stage of a text that holds both.
    void takeApart() {
        const std::span<const ClueWord> own = clues_.fragment.words();
        parts_ = stagePartsOf(own);
        if (!parts_) return;
        words_.assign(own.begin(), own.end());
        clues_.fragment = {};
        gatherClues(sources_.main, files_, clues_.fragment, &parts_->fragment);
        if (parts_->vertex) gatherClues(sources_.main, files_, clues_.vertex, &*parts_->vertex);
        clues_.runsAsWritten = false;
        reading_ = readFor(nullptr);
        clues_.runsAsWritten = ranAsWritten(reading_.checked, clues_);
    }

    void supplyParts(HostSupply& supply) const {
        const auto add = [&](const StagePart& part, StageSupply& stage) {
            stage.prelude += part.prelude;
            for (WordEdit& edit : editsKeeping(words_, part.reads))
                stage.edits.push_back(std::move(edit));
        };
        add(parts_->fragment, supply.fragment);
        if (parts_->vertex) add(*parts_->vertex, supply.vertex);
        supply.holdsVertexStage = parts_->vertex.has_value();
        supply.remarks.push_back(parts_->remark);
    }

    void addRemarks() {
        if (!reading_.supply) return;
        for (const auto& [severity, at, message] : reading_.supply->remarks) {
            if (severity == Severity::Error)
                return refuseWhole(reading_.checked, spanOf(at), message);
            reading_.checked.diagnostics.push_back({severity, spanOf(at), message});
        }
    }

    void obeyPragma(Span span) {
        const std::string name =
            plainName(std::string_view(reading_.checked.files[span.file].text())
                          .substr(span.begin, span.end - span.begin));
        std::string keys;
        for (const ShaderHost* host : allHosts()) {
            if (name == host->key || name == plainName(host->name)) {
                clues_.runsAsWritten = false;
                reading_ = readFor(host);
                return nameHost();
            }
            keys.append(host->key).append(", ");
        }
        if (name == "none") {
            reading_ = readFor(nullptr);
        } else {
            refuseWhole(reading_.checked, span,
                        "'#pragma fragscope host' takes " + keys + "or none");
        }
    }

    bool findHost() {
        for (const Likeness wanted : {Likeness::Certain, Likeness::Possible}) {
            if (wanted == Likeness::Possible && reading_.checked.shader) break;
            for (const ShaderHost* host : allHosts()) {
                if (!host->recognise || host->recognise(clues_) != wanted) continue;
                Reading hosted = readFor(host);
                if (wanted == Likeness::Possible && !isBetter(hosted)) continue;
                reading_ = std::move(hosted);
                nameHost();
                return true;
            }
        }
        return false;
    }

    /// Whether a host that is only possible is the reason that the text runs.
    bool isBetter(const Reading& hosted) {
        return hosted.checked.shader && !(clues_.asksForMesh && readFor(nullptr).checked.shader);
    }

    Reading readFor(const ShaderHost* host) {
        auto supply = std::make_shared<HostSupply>(HostSupply{.host = host});
        if (host) supply->uniforms.assign(host->uniforms.begin(), host->uniforms.end());
        if (host && host->supply) host->supply(clues_, *supply);
        if (!host) addUsualCameraNames(clues_, *supply);
        if (clues_.runsAsWritten && !supply->amendsWhatRuns) {
            *supply = {.host = host,
                       .uniforms = std::move(supply->uniforms),
                       .names = std::move(supply->names)};
        }
        if (parts_) supplyParts(*supply);
        for (const ShaderHost* other : allHosts()) {
            for (const HostUniform& uniform : other->uniforms) {
                if (isOfCamera(uniform.input)) supply->uniforms.push_back(uniform);
            }
        }
        Sources supplied = sources_;
        supplied.supply = std::move(supply);
        return readAsGiven(supplied);
    }

    void nameHost() {
        Checked& checked = reading_.checked;
        checked.diagnostics.insert(checked.diagnostics.begin(),
                                   noteOfHost(*reading_.host, reading_.supply->summary));
    }

    const Sources& sources_;
    FileSet files_;
    Reading& reading_;
    HostClues clues_;
    std::optional<StageParts> parts_;
    std::vector<ClueWord> words_;  // All of the main file's, if it has parts.
};

}  // namespace

[[gnu::noinline]] void readForItsHost(const Sources& sources, Reading& reading) {
    if (!isCaptureName(reading.pragmas.mesh.value_or(""))) Recognition(sources, reading).run();
}

}  // namespace deferred
}  // namespace fragscope
