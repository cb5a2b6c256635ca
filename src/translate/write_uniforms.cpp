// The StageWriter's uniforms and textures. Each has a binding of its own, and so keeps its name.

#include <algorithm>

#include "translate/stage_writer.h"

namespace fragscope::wgsl {
namespace {

/// In a uniform buffer, an array's elements and a struct within a struct start 16 bytes apart. A
/// storage buffer has no such rule.
bool suitsUniformBuffer(const Type& type, bool isMember = false) {
    if (type.isArray()) return !type.structure && type.rows > 2;
    if (!type.structure) return true;
    return !isMember &&
           std::ranges::all_of(type.structure->members, [](const StructType::Member& each) {
               return suitsUniformBuffer(each.type, true);
           });
}

bool isInBothStages(const Shader& shader, const std::string& uniform) {
    const auto declares = [&](const Program& program) {
        return std::ranges::any_of(program.variables, [&](const Variable& each) {
            return each.storage == Storage::Uniform && each.name == uniform;
        });
    };
    return shader.vertex && declares(*shader.vertex) && declares(*shader.fragment);
}

std::string withComment(const std::string& code, const std::string& comment) {
    return comment.empty() ? code : code + " //" + comment;
}

}  // namespace

std::string StageWriter::bound(const std::string& name, const std::string& space,
                               const std::string& type, const std::string& meaning, bool isUsed) {
    const int number =
        plan_.bindingNumbers.try_emplace(name, plan_.bindingNumbers.size()).first->second;
    if (isUsed && std::ranges::count(plan_.bindings, number, &ModulePlan::Binding::number) == 0)
        plan_.bindings.push_back(
            {number, name, space.empty() ? type : space + " " + type, meaning});
    return "@group(0) @binding(" + std::to_string(number) + ") var" +
           (space.empty() ? "" : "<" + space + ">") + " " + name + ": " + type + ";";
}

/// The name of a uniform that holds the frame's size, which is declared if the shader has none.
std::string StageWriter::resolution() {
    const auto isOwn = [&](const Variable* variable) {
        return variable->id < program_.variables.size() &&
               variable == &program_.variables[variable->id];
    };
    const auto holdsSize = [&](const Uniform& each) {
        return each.host == HostInput::Resolution && each.type.base == Base::Float &&
               (isOwn(each.variable) || (plan_.isOneText && !plan_.groupsUniforms)) &&
               isFedByName(names_.of(*each.variable), each);
    };
    const auto found = std::ranges::find_if(shader_.uniforms, holdsSize);
    constexpr std::array kNames{"resolution", "u_resolution", "screenSize", "canvasSize",
                                "viewportSize"};
    const auto isFree = [&](const char* each) { return !names_.isTaken(each); };
    const bool isNew = found == shader_.uniforms.end();
    const std::string name =
        isNew ? names_.fresh(*std::find_if(kNames.begin(), kNames.end() - 1, isFree))
              : names_.of(*found->variable);
    if (!isNew && isOwn(found->variable)) {
        globals_.insert(found->variable);
        return name;
    }
    const auto write = [this, name, type = isNew ? "vec2f" : names_.of(found->type)] {
        page_->add(bound(name, "uniform", type, "the frame's size in pixels", true));
    };
    items_.push_back({{ownFile}, name, write, true});
    return name;
}

void StageWriter::listUniforms() {
    const auto isPixel = [&](const Variable* each) {
        return each->system == SystemValue::FragCoord;
    };
    if (std::ranges::any_of(globals_, isPixel)) resolution_ = resolution();
    std::vector<const Variable*> members;
    for (const Variable& variable : program_.variables) {
        if (variable.storage != Storage::Uniform) continue;
        // The camera's matrices follow an orbit, whether or not any code reads it.
        const bool isNeeded =
            globals_.contains(&variable) || uniformOf(shader_, variable).annotation.orbit;
        if (!isNeeded && (plan_.isOneText || !keepsUnused(variable.span))) {
            if (keepsUnused(variable.span))
                pageOf(variable.span.file).dropDescription(variable.span);
            continue;
        }
        need(variable.type);
        const bool isTexture = variable.type.base == Base::Sampler;
        if (plan_.groupsUniforms && !isTexture) {
            members.push_back(&variable);
            continue;
        }
        const auto write = [this, &variable, isTexture] {
            isTexture ? writeTexture(variable) : writeUniform(variable);
        };
        // A host's come first, though its `main` comes last.
        const bool isHosts = roleOf(variable.span) == FileRole::Hidden;
        items_.push_back({isHosts ? Span{ownFile} : variable.span, names_.of(variable), write});
    }
    if (members.empty()) return;
    const std::string group =
        names_.own(program_.stage == Stage::Vertex ? "vertexUniforms" : "uniforms");
    items_.push_back(
        {members[0]->span, group, [this, members] { writeUniformGroup(members); }, true});
    for (const Variable* member : members) {
        if (resolution_ == names_.of(*member)) resolution_.insert(0, group + ".");
        prefixes_[member] = group + ".";
    }
}

void StageWriter::writeUniform(const Variable& variable) {
    const std::string name = names_.of(variable);
    const std::string code =
        bound(name, suitsUniformBuffer(variable.type) ? "uniform" : "storage",
              bufferTypeOf(variable.type), meaningOf(shader_, variable, plan_.inputs),
              effects_.isReached(variable) || name == resolution_);
    std::string description = page_->takeDescription(variable.span);
    // Of two stages that declare it, one may have all the comment.
    const std::string& linked = uniformOf(shader_, variable).annotation.description;
    if (description.empty() && !linked.empty() && isInBothStages(shader_, variable.name))
        description = asCommentLine(" " + linked);
    page_->add(
        withComment(code, description + annotationsOf(shader_, variable, plan_.inputs, names_)),
        variable.span);
}

void StageWriter::writeUniformGroup(const std::vector<const Variable*>& members) {
    const bool isVertex = program_.stage == Stage::Vertex;
    const std::string type = names_.own(isVertex ? "VertexUniforms" : "Uniforms");
    bool suits = true;
    page_->open("struct " + type, {});
    for (const Variable* member : members) {
        suits &= suitsUniformBuffer(member->type, true);
        std::string comment = pageOf(member->span.file).takeDescription(member->span);
        if (comment.empty() && uniformOf(shader_, *member).host != HostInput::None)
            comment = " " + meaningOf(shader_, *member, plan_.inputs);
        page_->add(withComment(names_.of(*member) + ": " + bufferTypeOf(member->type) + ",",
                               comment + annotationsOf(shader_, *member, plan_.inputs, names_)));
    }
    page_->close({});
    page_->add(bound(names_.own(isVertex ? "vertexUniforms" : "uniforms"),
                     suits ? "uniform" : "storage", type, "see its members", true));
}

void StageWriter::writeTexture(const Variable& variable) {
    if (variable.type.isArray())
        return refuse("WGSL has no arrays of textures, and `" + variable.name + "` is one");
    const SamplerImage& image = plan_.images[variable.name];
    const bool isUsed = effects_.isReached(variable);
    const std::string code =
        bound(names_.of(variable), "", names_.of(variable.type), meaningOf(image), isUsed);
    page_->add(withComment(code, page_->takeDescription(variable.span) + annotationOf(image)),
               variable.span);
    if (!effects_.isSampled(variable)) return;
    page_->add(bound(names_.samplerOf(variable), "",
                     variable.type.sampler.shadow ? "sampler_comparison" : "sampler",
                     meaningOf(image.sampling), isUsed));
}

}  // namespace fragscope::wgsl
