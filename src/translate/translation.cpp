#include "translate/translation.h"

#include <algorithm>

#include "authoring/export_parts.h"
#include "languages/check.h"
#include "languages/check_passes.h"
#include "translate/module_text.h"

namespace fragscope::wgsl {
namespace {

class Translator {
public:
    explicit Translator(bool allowsAnyDerivatives) : allowsAnyDerivatives_(allowsAnyDerivatives) {}

    Translation run(const CheckedPasses& passes) {
        const CheckedPass& image = passes.back();
        result_.sources.main = reserve(image.checked.files[0].name(), ".wgsl");
        std::string passPragmas;
        for (const CheckedPass& pass : std::span(passes).first(passes.size() - 1)) {
            if (std::ranges::count(kTabPasses, pass.name) == 0)
                return {"WGSL has no macros to make a pass such as " + pass.name + " with"};
            const std::string file = reserve(pass.checked.files[0].name(), ".wgsl");
            passPragmas += pragmaLine("pass \"" + pass.name + "\" \"" + file + "\"");
            writePass(pass, file, "");
        }
        writePass(image, result_.sources.main, passPragmas);
        return std::move(result_);
    }

private:
    /// A name for the file that no other has, or that one with this very text has already.
    std::string reserve(std::string like, const std::string& ending, const std::string& text = "",
                        bool isLibrary = false) {
        like.erase(0, like.find_last_of("/:") + 1);
        like.erase(std::min(like.find('.'), like.size()));
        std::erase_if(like, [](char c) { return c == '"' || c == '<' || c == '>'; });
        std::ranges::replace(like, ' ', '_');
        for (int number = 1;; ++number) {
            std::string name =
                ModuleNames::numbered(like.empty() ? "shader" : like, number) + ending;
            if (isLibrary) name = "<" + name + ">";
            const auto [entry, isNew] = result_.sources.files.try_emplace(name, text);
            if (isNew || (!text.empty() && entry->second == text)) return name;
        }
    }

    void writePass(const CheckedPass& pass, const std::string& file, std::string pragmas) {
        const std::shared_ptr<const Shader>& shader = pass.checked.shader;
        if (shader->vertex) {
            const std::string vertexFile =
                reserve(shader->files[shader->vertexFile].name(), ".vert.wgsl");
            // Formulas of the Vertex tab are read with that stage shown.
            Sources ofVertex = sourcesOf(*shader);
            ofVertex.shown = Stage::Vertex;
            const std::shared_ptr<const Shader> turned = fragscope::check(ofVertex).shader;
            TranslatedStage vertex = writeStage(turned, *turned->vertex, vertexFile, "");
            if (pass.name == kImagePass) result_.stages.emplace(kVertexPass, std::move(vertex));
            pragmas += pragmaLine("vertex \"" + vertexFile + "\"");
        }
        result_.stages.emplace(
            pass.name,
            writeStage(shader, *shader->fragment, file,
                       drawPragmas(*shader, shader->vertex ? std::optional(shader->draw.mesh)
                                                           : std::nullopt) +
                           pragmas));
    }

    TranslatedStage writeStage(const std::shared_ptr<const Shader>& shader, const Program& program,
                               const std::string& file, std::string directives) {
        const Inputs inputs = defaultInputs(*shader);
        ModulePlan plan(*shader, inputs, bindingNumbers_, false);
        for (const Uniform& uniform : shader->uniforms) {
            if (uniform.type.base != Base::Sampler) continue;
            plan.images[uniform.name] =
                imageFor(*shader, annotatedImage(*shader, uniform), annotatedSampling(uniform));
        }
        TranslatedStage stage{shader, ModuleNames(*shader, std::array{&program}, true)};
        const StageWriter writer(plan, program, stage.names);
        if (result_.refusal.empty()) result_.refusal = plan.refusal;

        // What a host declares has no file of its own.
        ModuleText above;
        ModuleText below;
        for (const auto& [number, page] : writer.pages) {
            if (number == writer.ownFile) continue;
            ModuleText part;
            part.addPart(page.lines);
            const SourceFile& source = shader->files[number];
            if (source.role() == FileRole::Hidden) {
                (number == program.main->span.file ? below : above).addPart(part.text());
            } else if (!part.lines.empty()) {
                const bool isLibrary = source.role() == FileRole::Library;
                const std::string name = reserve(source.name(), ".wgsl", part.text(), isLibrary);
                directives += "#include " + (isLibrary ? name : '"' + name + '"') + "\n";
            }
        }
        const std::span<const WrittenLine> own = writer.pages.at(writer.ownFile).lines;
        ModuleText text;
        text.addPart(own.first(writer.headingLines));
        text.addPart(directives + std::string(allowsAnyDerivatives_ ? kAnyDerivatives : ""));
        text.addPart(above.lines);
        text.addPart(own.subspan(writer.headingLines));
        text.addPart(below.lines);
        for (const auto& helper : plan.helpers) text.addPart(helper.second);
        result_.sources.files[file] = text.text();
        stage.lines = std::move(text.lines);
        return stage;
    }

    bool allowsAnyDerivatives_;
    std::map<std::string, int> bindingNumbers_;
    Translation result_;
};

}  // namespace

std::optional<std::pair<int, int>> TranslatedStage::linesFor(int first, int last) const {
    std::optional<std::pair<int, int>> found;
    for (int number = 1; const WrittenLine& line : lines) {
        if (line.first <= last && line.last >= first && !line.text.empty())
            found = {found ? found->first : number, number};
        ++number;
    }
    return found;
}

int TranslatedStage::lineFor(int line) const {
    int found = 1;
    int from = 0;
    bool startsStatement = true;
    for (int number = 1; const WrittenLine& each : lines) {
        const std::string code = each.text.substr(0, each.text.find("//"));
        const std::size_t end = code.find_last_not_of(' ');
        // Of a line's statements the last has its value, but an `if` comes before its body.
        const bool isBeforeBody = each.first == from && lines[found - 1].text.ends_with('{');
        if (end != code.npos && code[end] != '}' && startsStatement && each.first <= line &&
            each.first >= from && each.first > 0 && !isBeforeBody) {
            found = number;
            from = each.first;
        }
        if (end != code.npos)
            startsStatement = code[end] == ';' || code[end] == '{' || code[end] == '}';
        ++number;
    }
    return found;
}

[[gnu::noinline]] Translation translate(const CheckedPasses& passes) {
    Translation translation;
    for (const bool allowsAnyDerivatives : {false, true}) {
        translation = Translator(allowsAnyDerivatives).run(passes);
        if (!translation.refusal.empty()) break;
        const Checked checked = mergePasses(checkPasses(translation.sources), 0);
        if (checked.shader) return translation;
        translation.refusal = refusalOf(checked, false);
    }
    return {translation.refusal};
}

}  // namespace fragscope::wgsl
