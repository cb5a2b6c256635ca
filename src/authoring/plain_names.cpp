#include "authoring/plain_names.h"

#include <algorithm>

#include "program/builtins.h"
#include "program/words.h"

namespace fragscope {
namespace {

/// The colour's two old names are not among them: ES 3.00 has the author declare it.
bool keepsSystemName(const Variable& variable) {
    return variable.system != SystemValue::None && variable.system != SystemValue::FragColor &&
           variable.system != SystemValue::FragData;
}

bool isAscii(std::string_view name) {
    return std::ranges::none_of(name, [](char c) { return static_cast<unsigned char>(c) > 127; });
}

}  // namespace

PlainNames::PlainNames(const Shader& shader) {
    for (const Program* program : {shader.fragment.get(), shader.vertex.get()}) {
        if (!program) continue;
        for (const Variable& variable : program->variables) taken_.insert(variable.name);
        for (const Function& function : program->functions) taken_.insert(function.name);
        for (const StructType& type : program->structs) taken_.insert(type.name);
    }
    nameStage(*shader.fragment);
    if (shader.vertex) nameStage(*shader.vertex);
    // Desktop GLSL may join two names by their locations.
    for (const Uniform& input : shader.stageInputs) {
        if (!input.output || of(*input.output) == of(*input.variable)) continue;
        variables_[input.output] = variables_[input.variable] = fresh(input.name);
    }
}

void PlainNames::nameStage(const Program& program) {
    std::multiset<std::string> uses;
    for (const Variable& variable : program.variables) {
        variables_[&variable] = variable.system == SystemValue::FragDepth ? "gl_FragDepth"
                                : keepsSystemName(variable)               ? variable.name
                                                                          : allowed(variable.name);
        if (!variable.function) uses.insert(variable.name);
    }
    for (const Function& function : program.functions) uses.insert(function.name);
    if (program.language() == Language::Wgsl) nameWgslVariables(program);
    // All of them move to file scope.
    for (const StructType& type : program.structs) {
        uses.insert(type.name);
        structs_[&type] =
            uses.count(type.name) > 1 || type.name.empty() ? fresh(type.name) : allowed(type.name);
    }
}

/// Its inputs and outputs move to file scope, and some variables to the top of their loop.
void PlainNames::nameWgslVariables(const Program& program) {
    std::multiset<std::string> uses;
    for (const Variable& variable : program.variables) uses.insert(variable.name);
    for (const Function& function : program.functions) uses.insert(function.name);
    const auto setApart = [&](const Variable& variable) {
        const bool isAlone = uses.count(variable.name) == 1 && isAllowed(variable.name);
        variables_[&variable] = isAlone ? variable.name : fresh(variable.name);
    };
    for (const Variable& variable : program.variables) {
        if (variable.system == SystemValue::FragDepth) continue;
        if (variable.name.empty() || variable.storage == Storage::Input ||
            variable.storage == Storage::Output)
            setApart(variable);
    }
    for (const Stmt& loop : program.stmts) {
        if (loop.kind != StmtKind::Loop) continue;
        for (const Stmt* child : loop.body->children) {
            if (child->kind == StmtKind::Declare && (loop.otherwise || !loop.children.empty()))
                setApart(*child->variable);
        }
    }
}

const std::string& PlainNames::of(const Variable& variable) const {
    return variables_.at(&variable);
}

std::string PlainNames::of(const Type& type) const {
    if (!type.structure) return type.name();
    const std::string& name = structs_.at(type.structure);
    return type.isArray() ? name + "[" + std::to_string(type.arraySize) + "]" : name;
}

const std::string& PlainNames::allowed(const std::string& name) {
    const auto [entry, isNew] = allowed_.try_emplace(name, name);
    if (isNew && !isAllowed(name)) entry->second = fresh(name);
    return entry->second;
}

bool PlainNames::isAllowed(const std::string& name) {
    return !name.empty() && isAscii(name) && name.find('.') == std::string::npos &&
           name.find("__") == std::string::npos && !name.starts_with("gl_") &&
           !name.starts_with("webgl_") && !name.starts_with("_webgl_") &&
           overloadsOf(name).empty() &&
           lexicon_.classify(lexicon_.intern(name), true) == TokenKind::Name;
}

std::string PlainNames::fresh(const std::string& like) {
    std::string stem = "my";
    for (const std::string& part : splitWords(like, "._")) {
        if (part != "gl" && isAscii(part)) stem += "_" + part;
    }
    std::string name = stem;
    for (int number = 2; !taken_.insert(name).second; ++number)
        name = stem + std::to_string(number);
    return name;
}

}  // namespace fragscope
