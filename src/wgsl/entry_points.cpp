#include "wgsl/entry_points.h"

#include <algorithm>

namespace fragscope::wgsl {
namespace {

void describePort(const syntax::Attributes& attributes, Checker& checker, StagePort& port) {
    bool isSecondSource = false;
    for (const syntax::Attribute& attribute : attributes) {
        if (attribute.arguments.empty()) continue;
        const std::string_view name = attribute.name.text;
        const syntax::Expr& argument = *attribute.arguments[0];
        if (name == "builtin") port.builtin = argument.word.text;
        if (name == "location")
            port.location = static_cast<int>(checker.numberIn(attribute) & INT32_MAX);
        if (name == "blend_src") isSecondSource = checker.numberIn(attribute) == 1;
        if (name != "interpolate") continue;
        port.isFlat = argument.word.text == "flat";
        port.takesEither = attribute.arguments.back()->word.text == "either";
        port.isLinear = argument.word.text == "linear";
    }
    // It shares location 0 with the colour, and only blending would read it.
    if (isSecondSource) port.location = 1;
}

/// Adds `whole`, or else each of its members.
void addPorts(StagePort whole, const ValueType& type, const syntax::Attributes& attributes,
              Checker& checker, std::vector<StagePort>& ports) {
    if (type.form != Form::Struct) {
        whole.type = checker.types.lowered(type);
        describePort(attributes, checker, whole);
        ports.push_back(std::move(whole));
        return;
    }
    std::uint32_t index = 0;
    for (const Structure::Member& member : type.structure->members) {
        StagePort part = whole;
        part.name = whole.name.empty() ? member.name : whole.name + "." + member.name;
        part.member = index++;
        // A host's struct is out of sight, so its members are shown where the author takes it.
        if (checker.files().roleOf(member.source->name.span) == FileRole::Author)
            part.span = member.source->name.span;
        addPorts(std::move(part), member.type, member.source->attributes, checker, ports);
    }
}

EntryPoint describeEntryPoint(Stage stage, const Meaning& function, Checker& checker) {
    const syntax::Declaration& source = *function.declaration;
    EntryPoint entry{stage, &function};
    for (std::size_t i = 0; i < source.members.size(); ++i) {
        const syntax::Variable& parameter = *source.members[i];
        addPorts(
            {.name = std::string(parameter.name.text), .span = parameter.name.span, .parameter = i},
            function.parameters[i]->type, parameter.attributes, checker, entry.inputs);
    }
    if (!source.type) return entry;
    const bool isBare = function.type.form != Form::Struct;
    addPorts({!isBare                  ? ""
              : stage == Stage::Vertex ? "position"
                                       : "color",
              source.type->span},
             function.type, source.resultAttributes, checker, entry.outputs);
    return entry;
}

}  // namespace

std::vector<EntryPoint> entryPointsOf(Checker& checker) {
    std::vector<EntryPoint> entries;
    for (const Meaning* meaning : checker.globals()) {
        if (meaning->kind != Meaning::Kind::Function) continue;
        for (const syntax::Attribute& attribute : meaning->declaration->attributes) {
            const std::string_view name = attribute.name.text;
            if (name != "vertex" && name != "fragment") continue;
            const Stage stage = name == "vertex" ? Stage::Vertex : Stage::Fragment;
            entries.push_back(describeEntryPoint(stage, *meaning, checker));
        }
    }
    std::ranges::sort(entries, {}, [](const EntryPoint& entry) {
        return std::pair(entry.meaning->name.span.file, entry.meaning->name.span.begin);
    });
    return entries;
}

const StagePort* unfedInput(const EntryPoint& fragment, const EntryPoint& vertex) {
    for (const StagePort& input : fragment.inputs) {
        const auto feeds = [&](const StagePort& output) {
            return output.location == input.location && output.type == input.type &&
                   output.isFlat == input.isFlat;
        };
        if (input.location >= 0 && std::ranges::none_of(vertex.outputs, feeds)) return &input;
    }
    return nullptr;
}

}  // namespace fragscope::wgsl
