#include "authoring/definitions.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "authoring/wgsl_definitions.h"
#include "glsl/library.h"
#include "glsl/token.h"
#include "languages/check.h"
#include "program/builtins.h"
#include "program/words.h"

namespace fragscope {
namespace {

std::string signaturesOf(const Builtin& builtin, bool es300) {
    std::string text;
    for (const auto piece : std::views::split(builtin.signatures, std::string_view("; "))) {
        constexpr std::string_view kEs300Mark = "300 ";
        std::string_view one(piece.begin(), piece.end());
        if (one.starts_with(kEs300Mark)) {
            if (!es300) continue;
            one.remove_prefix(kEs300Mark.size());
        }
        if (!text.empty()) text += '\n';
        const std::size_t bracket = one.find('(');
        text.append(one.substr(0, bracket)).append(" ").append(builtin.name);
        text.append(one.substr(bracket));
    }
    return text;
}

std::string declarationOf(const Variable& variable) {
    const char* qualifier = "";
    if (variable.isConst || variable.isReadOnly) qualifier = "const ";
    if (variable.storage == Storage::Uniform) qualifier = "uniform ";
    if (variable.storage == Storage::Input) qualifier = "in ";
    if (variable.storage == Storage::Output || variable.direction == Direction::Out) {
        qualifier = "out ";
    }
    if (variable.direction == Direction::InOut) qualifier = "inout ";
    return qualifier + variable.type.name() + " " + variable.name;
}

Definition definitionOf(const Function& function) {
    Definition definition{function.name, DefinitionKind::Function};
    definition.signature = function.result.name() + " " + function.name + "(";
    for (const Variable* parameter : function.parameters) {
        if (parameter != function.parameters.front()) definition.signature += ", ";
        definition.signature += declarationOf(*parameter);
    }
    definition.signature += ")";
    // Annotations set up the reference page's controls, and are no help to a caller.
    for (const auto piece : std::views::split(function.comment, '\n')) {
        const std::string_view line(piece.begin(), piece.end());
        if (line.starts_with('@')) continue;
        if (!definition.help.empty()) definition.help += '\n';
        definition.help += line.substr(0, line.find(" @"));
    }
    return definition;
}

void addDefinitions(const Shader& shader, const Program& program, std::vector<Definition>& list) {
    const bool isWgsl = program.language() == Language::Wgsl;
    const auto add = [&](Definition definition, Span name, bool ours) {
        const SourceFile& file = shader.files[name.file];
        // WGSL has only as much of the library as came with the shader.
        const bool isLent =
            isWgsl && definition.lastLineInScope == 0 && file.name() != kSuppliedVertexFile;
        if (file.role() == FileRole::Library && !isLent) return;
        if (definition.name.empty() || definition.name.starts_with("webgl_")) return;
        if (!ours && file.role() == FileRole::Author) {
            definition.file = file.name();
            definition.line = file.lineOf(name.begin);
        }
        list.push_back(std::move(definition));
    };
    for (const Function& function : program.functions) {
        const bool hidden = shader.files[function.span.file].role() == FileRole::Hidden;
        if (!function.body || hidden) continue;
        Definition definition = definitionOf(function);
        if (isWgsl) definition.signature = wgsl::headingOf(shader, function);
        add(std::move(definition), function.nameSpan, false);
    }
    for (const StructType& type : program.structs) {
        const Span first = type.members[0].span;
        if (isWgsl && first != Span())
            add({type.name, DefinitionKind::Type, "struct " + type.name}, first, false);
    }
    for (const Variable& variable : program.variables) {
        const bool uniform = variable.storage == Storage::Uniform;
        Definition definition{
            variable.name, uniform ? DefinitionKind::Uniform : DefinitionKind::Variable,
            isWgsl ? wgsl::declarationOf(variable) : declarationOf(variable), variable.comment};
        if (variable.function) {
            const Span body = variable.function->span;
            definition.lastLineInScope = shader.files[body.file].lineOf(body.end);
        }
        if (!isWgsl || variable.storage != Storage::Output)
            add(std::move(definition), variable.span, variable.system != SystemValue::None);
    }
}

}  // namespace

std::vector<Definition> languageDefinitions(Dialect dialect) {
    if (dialect == Dialect::Wgsl) return wgsl::ownDefinitions();
    const bool es300 = dialect != Dialect::Es100;
    std::vector<Definition> list;
    const Lexicon lexicon;
    for (std::uint32_t index = 0; index < lexicon.size(); ++index) {
        const TokenKind kind = lexicon.classify(Symbol{index}, es300);
        if (kind != TokenKind::Keyword && kind != TokenKind::TypeName) continue;
        list.push_back({lexicon.spelling(Symbol{index}), kind == TokenKind::Keyword
                                                             ? DefinitionKind::Keyword
                                                             : DefinitionKind::Type});
    }
    const auto add = [&](const Builtin& builtin) {
        list.push_back({std::string(builtin.name), DefinitionKind::Function,
                        signaturesOf(builtin, es300), std::string(builtin.help)});
    };
    const bool isDesktop = dialect == Dialect::Desktop;
    for (const Builtin& builtin : allBuiltins()) {
        if (isDesktop ? !desktopOverloadsOf(builtin.name).empty()
                      : (builtin.traits & (es300 ? kEs300 : kEs100)) != 0) {
            add(builtin);
        }
    }
    if (!isDesktop) return list;
    for (const Builtin& builtin : desktopBuiltins()) add(builtin);
    for (const char* word : {"noperspective", "precise", "sample"}) list.push_back({word});
    return list;
}

std::vector<Definition> libraryDefinitions() {
    std::string text = "#version 300 es\nprecision highp float;\n";
    for (const LibraryFile& file : libraryFiles()) {
        text.append("#include <").append(file.name).append(">\n");
    }
    Sources sources{"all", {}};
    sources.files[sources.main] = text + "void main() {}\n";
    const Checked checked = check(sources);
    std::vector<Definition> list;
    if (!checked.shader) return list;
    for (const Function& function : checked.shader->fragment->functions) {
        if (function.span.file == 0 || !function.body) continue;
        list.push_back(definitionOf(function));
        list.back().include = checked.files[function.span.file].name();
    }
    return list;
}

std::vector<Definition> shaderDefinitions(const Shader& shader) {
    std::vector<Definition> list;
    addDefinitions(shader, *shader.fragment, list);
    if (shader.vertex) addDefinitions(shader, *shader.vertex, list);
    return list;
}

std::vector<Definition> definitionsAt(const Shader* shader, Language language,
                                      std::string_view file, int line) {
    // The reader may have typed a line or two since the shader compiled.
    constexpr int kSlackLines = 2;
    if (shader && shader->language() != language) shader = nullptr;

    std::vector<Definition> visible;
    std::map<std::string, std::size_t> places;
    const auto offer = [&](const Definition& each) {
        const auto [place, isNew] = places.try_emplace(each.name, visible.size());
        if (isNew) return visible.push_back(each);
        Definition& first = visible[place->second];
        const auto isFunction = [](const auto& one) {
            return one.kind == DefinitionKind::Function;
        };
        if (!isFunction(first) || !isFunction(each) || first.include != each.include) return;
        const std::vector<std::string> known = splitWords(first.signature, "\n");
        for (const std::string& signature : splitWords(each.signature, "\n")) {
            if (std::ranges::count(known, signature) == 0) first.signature += "\n" + signature;
        }
    };
    const std::vector<Definition> own =
        shader ? shaderDefinitions(*shader) : std::vector<Definition>();
    for (const Definition& each : own | std::views::reverse) {
        if (each.lastLineInScope > 0 && each.file == file && each.line <= line &&
            line <= each.lastLineInScope + kSlackLines)
            offer(each);
    }
    for (const Definition& each : own) {
        if (each.lastLineInScope == 0) offer(each);
    }
    const Dialect usual = language == Language::Wgsl ? Dialect::Wgsl : Dialect::Es300;
    for (const Definition& each : languageDefinitions(shader ? shader->program().dialect : usual))
        offer(each);
    if (language == Language::Wgsl) return visible;
    // An editor asks at every key, and this takes compiling the whole library.
    static const std::vector<Definition> kLibrary = libraryDefinitions();
    for (const Definition& each : kLibrary) offer(each);
    return visible;
}

}  // namespace fragscope
