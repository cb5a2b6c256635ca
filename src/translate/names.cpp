#include "translate/names.h"

#include <algorithm>

#include "hosts/hosts.h"
#include "hosts/usual_names.h"
#include "program/builtins.h"
#include "program/words.h"
#include "wgsl/lexer.h"
#include "wgsl/type_names.h"

namespace fragscope::wgsl {
namespace {

/// A translation may write these where the GLSL had other words, so no name may hide one.
constexpr std::string_view kWrittenWords =
    "all any atan2 bitcast dpdx dpdy faceForward function inverseSqrt private select sign storage "
    "uniform textureDimensions textureLoad textureNumLayers textureSample textureSampleBias "
    "textureSampleCompare textureSampleCompareLevel textureSampleGrad textureSampleLevel ";
/// What its own functions call.
constexpr std::string_view kHelpersWords = "floor determinant";

constexpr std::pair<HostInput, std::string_view> kCameraNames[] = {
    {HostInput::ViewProjectionMatrix, "viewProjectionMatrix"},
    {HostInput::ModelViewProjectionMatrix, "modelViewProjectionMatrix"},
    {HostInput::InverseViewMatrix, "inverseViewMatrix"},
    {HostInput::InverseProjectionMatrix, "inverseProjectionMatrix"},
};

bool isWgslWord(const std::string& name) { return isKeyword(name) || isReserved(name); }

bool isFree(const std::string& name) {
    return !isWgslWord(name) && !isPredeclaredType(name) &&
           (" " + std::string(kWrittenWords)).find(" " + name + " ") == std::string::npos;
}

/// WGSL has no `_` by itself, and no `__` at the start.
std::string wellFormed(std::string name) {
    if (name.empty() || name == "_") return "unnamed";
    std::ranges::replace(name, '.', '_');
    return name.starts_with("__") ? "my" + name : name;
}

/// The types that set it apart from the others of its name, as in `_vec2f`.
std::string overloadSuffix(const Function& function, const std::vector<const Function*>& all) {
    std::string suffix;
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
        const Type& type = function.parameters[i]->type;
        const auto agrees = [&](const Function* other) {
            return i < other->parameters.size() && other->parameters[i]->type == type;
        };
        if (std::ranges::all_of(all, agrees)) continue;
        for (const std::string& word : splitWords(type.name(Language::Wgsl), "<>, "))
            suffix += "_" + word;
    }
    return suffix;
}

}  // namespace

bool isFedByName(const std::string& name, const Uniform& uniform) {
    if (uniform.host == HostInput::ImageResolution) return !samplerMeasuredBy(name).empty();
    return uniform.host == HostInput::CubeFace ||
           feedingOf(name, uniform.type).input == uniform.host ||
           (isOfCamera(uniform.host) && cameraInputNamed(name) == uniform.host);
}

const Uniform& uniformOf(const Shader& shader, const Variable& variable) {
    return *std::ranges::lower_bound(shader.uniforms, shader.offsetOf(variable), {},
                                     &Uniform::offset);
}

ModuleNames::ModuleNames(const Shader& shader, std::span<const Program* const> programs, bool share)
    : shader_(&shader), share_(share) {
    for (std::string& word : splitWords(kHelpersWords)) builtins_.insert(std::move(word));
    for (const Program* program : programs) {
        for (const Variable& variable : program->variables) values_.insert(variable.name);
        for (const Function& function : program->functions) values_.insert(function.name);
        for (const StructType& type : program->structs) taken_.insert(type.name);
        for (const Expr& expr : program->exprs) {
            if (expr.overload) builtins_.emplace(expr.overload->builtin().name);
        }
    }
    taken_.insert(values_.begin(), values_.end());
    for (const Program* program : programs) nameStage(*program);
}

void ModuleNames::turnTo(const Shader& shader, Stage stage) {
    shader_ = &shader;
    stage_ = stage;
}

std::string ModuleNames::keyOf(const std::string& name, Span span) const {
    return std::string(!share_ && stage_ == Stage::Vertex ? "vertex " : "") + name + " " +
           std::to_string(span.begin) + " " + shader_->files[span.file].name();
}

std::string ModuleNames::keyOf(const Variable& variable) const {
    const bool isPort = variable.storage == Storage::Input || variable.storage == Storage::Output;
    if (variable.storage == Storage::Uniform || (isPort && share_)) return variable.name;
    return keyOf(variable.name, variable.span);
}

std::string ModuleNames::keyOf(const Function& function) const {
    std::string name = function.name;
    for (const Variable* parameter : function.parameters) name += "," + parameter->type.name();
    // One file may have a `main` for each stage.
    return keyOf(name == "main" && stage_ == Stage::Vertex ? "" : name, function.nameSpan);
}

std::string ModuleNames::keyOf(const StructType& type) const {
    // Two stages that share a uniform of this type declare it twice.
    std::string key = "struct " + type.name;
    for (const StructType::Member& member : type.members)
        key += "," + member.type.name() + " " + member.name;
    return key;
}

void ModuleNames::nameStage(const Program& program) {
    stage_ = program.stage;
    claim(keyOf(*program.main), claimed_.contains("main") ? "vertexMain" : "main");
    for (const Variable& variable : program.variables) {
        if (!variable.function && variable.storage != Storage::Parameter)
            claim(keyOf(variable), wantedFor(variable));
    }
    std::map<std::string, std::vector<const Function*>> overloads;
    for (const Function& function : program.functions) {
        if (function.body) overloads[function.name].push_back(&function);
    }
    for (const auto& [name, all] : overloads) {
        const auto isCalled = [&](const Function* each) {
            return std::ranges::count(program.reachable, each) > 0;
        };
        const bool hasOneCalled = std::ranges::count_if(all, isCalled) == 1;
        for (const Function* function : all) {
            const bool keepsName = hasOneCalled && isCalled(function);
            const std::string suffix = keepsName ? "" : overloadSuffix(*function, all);
            if (declared_.contains(keyOf(*function))) continue;
            claim(keyOf(*function), suffix.empty() ? name : fresh(name + suffix));
        }
    }
    // They all move out of their functions, and are named where GLSL did not name them.
    for (const StructType& type : program.structs) {
        if (declared_.contains(keyOf(type))) continue;
        const std::string name = type.name.empty() ? "Unnamed" : type.name;
        claim(keyOf(type), type.name.empty() || values_.contains(name) ? fresh(name) : name);
    }
}

std::string ModuleNames::wantedFor(const Variable& variable) {
    std::string name(variable.memberName());
    if (variable.storage != Storage::Uniform) {
        if (name.starts_with("webgl_")) return own(name.substr(name.find('_') + 1));
        return name == variable.name ? name : own(name);
    }
    const Uniform& uniform = uniformOf(*shader_, variable);
    if (uniform.host != HostInput::None && !isFedByName(name, uniform)) {
        // Its host is gone, so it takes a name that is fed with no host.
        std::vector<std::string_view> others;
        for (const ShaderHost* host : familiarHosts()) {
            for (const HostUniform& row : host->uniforms) others.push_back(row.name);
        }
        for (const auto& row : kCameraNames) others.push_back(row.second);
        const auto found = std::ranges::find_if(others, [&](std::string_view other) {
            return !isTaken(std::string(other)) && isFedByName(std::string(other), uniform);
        });
        if (found != others.end()) return fresh(std::string(*found));
    }
    return name == variable.name ? name : own(name);
}

void ModuleNames::claim(const std::string& key, const std::string& wanted) {
    if (declared_.contains(key)) return;
    // Outside a function, a name hides a built-in from the code above it too.
    std::string name = builtins_.contains(wanted) ? own(wanted + "_") : allowed(wanted);
    if (claimed_.contains(name)) name = fresh(name);
    claimed_.insert(name);
    taken_.insert(name);
    declared_[key] = std::move(name);
}

std::string ModuleNames::allowed(const std::string& name) {
    const auto [entry, isNew] = allowed_.try_emplace(name, name);
    if (isNew && (!isFree(name) || wellFormed(name) != name)) entry->second = fresh(name);
    return entry->second;
}

std::string ModuleNames::of(const Variable& variable) {
    if (const auto found = declared_.find(keyOf(variable)); found != declared_.end())
        return found->second;
    if (variable.name.empty()) return own("unused" + std::to_string(variable.id));
    const bool isOurs = variable.name.starts_with("webgl_");
    return isOurs ? own(variable.name.substr(variable.name.find('_') + 1)) : allowed(variable.name);
}

std::string ModuleNames::of(const Function& function) const {
    const auto found = declared_.find(keyOf(function));
    return found == declared_.end() ? function.name : found->second;
}

std::string ModuleNames::of(const Type& type) const {
    if (type.isArray())
        return "array<" + of(type.indexed()) + ", " + std::to_string(type.arraySize) + ">";
    return type.structure ? declared_.at(keyOf(*type.structure)) : type.name(Language::Wgsl);
}

std::string ModuleNames::ofMacro(const std::string& name, Span definition) {
    const auto [entry, isNew] = declared_.try_emplace(keyOf("#" + name, definition));
    if (isNew) entry->second = fresh(builtins_.contains(name) ? name + "_" : name);
    return entry->second;
}

std::string ModuleNames::samplerOf(const Variable& texture) { return own(of(texture) + "Sampler"); }

std::string ModuleNames::member(const std::string& name) {
    return isWgslWord(name) ? name + "_" : wellFormed(name);
}

std::string ModuleNames::lookUp(const std::string& name) const {
    if (const auto uniform = declared_.find(name); uniform != declared_.end())
        return uniform->second;
    const auto found = allowed_.find(name);
    return found == allowed_.end() ? name : found->second;
}

void ModuleNames::rename(const Variable& variable, std::string name) {
    declared_[keyOf(variable)] = std::move(name);
}

std::string ModuleNames::numbered(const std::string& like, int number) {
    if (number == 1) return like;
    const bool endsInDigit = like.back() >= '0' && like.back() <= '9';
    return like + (endsInDigit ? "_" : "") + std::to_string(number);
}

std::string ModuleNames::fresh(const std::string& like) {
    const std::string stem = isFree(like) ? wellFormed(like) : like + "_";
    int number = 1;
    while (!taken_.insert(numbered(stem, number)).second) ++number;
    return numbered(stem, number);
}

const std::string& ModuleNames::own(const std::string& like) {
    const auto [entry, isNew] = own_.try_emplace(like);
    if (isNew) entry->second = fresh(like);
    return entry->second;
}

}  // namespace fragscope::wgsl
