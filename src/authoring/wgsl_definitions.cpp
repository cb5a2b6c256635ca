#include "authoring/wgsl_definitions.h"

#include <algorithm>

#include "program/builtins.h"
#include "program/wgsl_textures.h"
#include "program/words.h"
#include "wgsl/module_reading.h"

namespace fragscope::wgsl {
namespace {

struct ExplainedWord {
    const char* name;
    const char* example;
    const char* help;
};

constexpr ExplainedWord kExplainedWords[] = {
    {"let", "let name = value;", "A value that never changes, worked out as the shader runs."},
    {"var", "var name: f32;", "A variable, which starts at zero unless it is given a value."},
    {"const", "const NAME = value;", "A value that is known before the shader runs."},
    {"override", "override name: f32 = 1.0;",
     "A constant that a program may set. Here it gets a control."},
    {"alias", "alias Name = vec3f;", "Another name for a type."},
    {"fn", "fn name(x: f32) -> f32 { }", "A function. It may come before or after its callers."},
    {"loop", "loop { continuing { } }", "Repeats until a `break` or a `return`."},
    {"continuing", "continuing { break if done; }",
     "Runs at the end of each turn of a `loop`, even after `continue`."},
    {"discard", "discard;", "Leaves this pixel undrawn."},
    {"ptr", "ptr<function, T>",
     "The address of a variable. `&x` makes one, and `*p` is what it points to."},
    {"array", "array<T, N>", "N values of the type T."},
    {"f16", "enable f16;", "A float of 16 bits, written as `1.0h`."},
    {"bitcast", "fn bitcast<T>(x: S) -> T", "The same bits, read as another type."},
    {"@vertex", "@vertex fn", "The function runs once for each vertex, and returns its position."},
    {"@fragment", "@fragment fn", "The function runs once for each pixel, and returns its colour."},
    {"@location", "@location(0)", "The number by which a value passes from one stage to the next."},
    {"@builtin", "@builtin(position)",
     "A value that the GPU supplies or reads, such as `position`."},
    {"@interpolate", "@interpolate(flat)",
     "How a value is blended across a triangle: `perspective`, `linear` or `flat`."},
    {"@group", "@group(0)", "The bind group that a program supplies this in."},
    {"@binding", "@binding(0)", "Its number in its bind group."},
    {"@id", "@id(0)", "The number by which a program sets this override."},
    {"@align", "@align(16)", "The member starts at a multiple of so many bytes."},
    {"@size", "@size(16)", "The member takes so many bytes."},
    {"@invariant", "@invariant",
     "The position comes out the same in every pipeline that has this code."},
    {"@must_use", "@must_use fn", "It is an error to call the function and ignore its result."},
    {"@diagnostic", "@diagnostic(off, derivative_uniformity)",
     "Turns a check off, or makes it a warning."},
    {"position", "@builtin(position) vec4f",
     "In a fragment, the pixel's centre, from the top left. From a vertex, its place in clip "
     "space."},
    {"vertex_index", "@builtin(vertex_index) u32", "The vertex's number, from 0."},
    {"instance_index", "@builtin(instance_index) u32", "The instance's number, from 0."},
    {"front_facing", "@builtin(front_facing) bool", "Whether the triangle is seen from its front."},
    {"frag_depth", "@builtin(frag_depth) f32",
     "The depth to test and to store, in place of the triangle's own."},
    {"sample_index", "@builtin(sample_index) u32",
     "Which sample of the pixel this is. Here it is 0."},
    {"sample_mask", "@builtin(sample_mask) u32",
     "The samples that are covered. Here a pixel has one."},
};

Span definitionAround(const Meaning& meaning) {
    return meaning.declaration ? meaning.declaration->span : meaning.name.span;
}

/// The names in the reading that starts from one stage's file. Nothing if that does not read
/// `file`.
std::optional<std::vector<NameLink>> linksFrom(const Shader& shader, std::uint32_t root,
                                               std::uint32_t file, int line) {
    Sources sources = sourcesOf(shader);
    sources.main = shader.files[root].name();
    const TextReading text(sources);
    // That reading numbers its files otherwise.
    const auto inShader = [&](Span span) {
        const auto found =
            std::ranges::find(shader.files, text.files.files[span.file].name(), &SourceFile::name);
        span.file = found - shader.files.begin();
        return span;
    };
    if (std::ranges::count(text.files.files, shader.files[file].name(), &SourceFile::name) == 0)
        return std::nullopt;
    std::vector<NameLink> links;
    const auto add = [&](Span use, Span name, Span whole) {
        if (inShader(use).file != file || text.files.lineOf(use) != line || use == name ||
            text.files.roleOf(name) == FileRole::Hidden ||
            std::ranges::count(links, inShader(use), &NameLink::use) > 0) {
            return;
        }
        const SourceFile& there = text.files.files[name.file];
        links.push_back({std::string(text.files.textOf(use)), inShader(use), inShader(name),
                         there.lineOf(whole.begin), there.lineOf(whole.end)});
    };
    const Checker& checker = text.reading->checker;
    for (const auto& [span, meaning] : checker.nameUses())
        add(span, meaning->name.span, definitionAround(*meaning));
    for (const Expr& expr : checker.program().exprs) {
        if (expr.kind != ExprKind::Member) continue;
        const StructType::Member& member = expr.operands[0]->type.structure->members[expr.member];
        const std::string_view written = text.files.textOf(expr.span);
        const std::size_t at = written.rfind(member.name);
        if (member.span == Span() || member.name.empty() || at == written.npos) continue;
        const auto begin = static_cast<std::uint32_t>(expr.span.begin + at);
        add({expr.span.file, begin, static_cast<std::uint32_t>(begin + member.name.size())},
            member.span, member.span);
    }
    std::ranges::sort(links, {}, [](const NameLink& link) { return link.use.begin; });
    return links;
}

}  // namespace

[[gnu::noinline]] std::vector<Definition> ownDefinitions() {
    std::vector<Definition> list;
    for (const auto& [name, example, help] : kExplainedWords) {
        const DefinitionKind kind = isPredeclaredType(name)               ? DefinitionKind::Type
                                    : std::string_view(name) == "bitcast" ? DefinitionKind::Function
                                                                          : DefinitionKind::Keyword;
        list.push_back({name, kind, example, help});
    }
    for (const std::string_view word : keywords()) list.push_back({std::string(word)});
    for (const char* word : {"uniform", "storage", "private", "function"}) list.push_back({word});
    for (const std::string& name : predeclaredTypeNames())
        list.push_back({name, DefinitionKind::Type});
    for (const TextureType& type : textureTypes())
        list.push_back({std::string(type.name), DefinitionKind::Type});
    for (const Builtin& row : builtinRows()) {
        if (row.signatures.empty()) continue;
        std::string signatures(row.signatures);
        for (std::size_t at = 0; (at = signatures.find("; ", at)) != signatures.npos;)
            signatures.replace(at, 2, "\n");
        list.push_back(
            {std::string(row.name), DefinitionKind::Function, signatures, std::string(row.help)});
    }
    return list;
}

[[gnu::noinline]] std::string headingOf(const Shader& shader, const Function& function) {
    const std::string_view text = shader.files[function.nameSpan.file].text();
    const Span name = function.nameSpan;
    Reporter unheard(Language::Wgsl, nullptr);
    std::string heading = "fn ";
    std::uint32_t end = 0;
    for (const Token& token :
         lex(text.substr(name.begin, function.body->span.begin - name.begin), 0, unheard).tokens) {
        if (token.text == ")" && heading.ends_with(',')) heading.pop_back();
        const bool isApart = token.span.begin > end && !heading.ends_with('(') &&
                             token.text != ")" && !token.text.empty();
        heading.append(isApart ? " " : "").append(token.text);
        end = token.span.end;
    }
    return heading;
}

[[gnu::noinline]] std::string declarationOf(const Variable& variable) {
    const Type type = variable.type.isHandle() && variable.type.isArray() ? variable.type.indexed()
                                                                          : variable.type;
    const char* keyword = "var ";
    if (variable.storage == Storage::Parameter || variable.storage == Storage::Input) {
        keyword = "";
    } else if (variable.isConst && !type.isHandle()) {
        keyword = "const ";
    } else if (variable.storage == Storage::Uniform && !type.isHandle()) {
        keyword = variable.defaults.empty() ? "var<uniform> " : "override ";
    } else if (variable.isReadOnly) {
        keyword = variable.function ? "let " : "override ";
    } else if (!variable.function && !type.isHandle()) {
        keyword = "var<private> ";
    }
    return keyword + variable.name + ": " + type.name(Language::Wgsl);
}

[[gnu::noinline]] std::vector<NameLink> linksOn(const Shader& shader, std::uint32_t file,
                                                int line) {
    std::optional<std::vector<NameLink>> links = linksFrom(shader, shader.fragmentFile, file, line);
    if (!links && shader.vertex) links = linksFrom(shader, shader.vertexFile, file, line);
    return links.value_or(std::vector<NameLink>());
}

}  // namespace fragscope::wgsl
