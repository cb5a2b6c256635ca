#include "front/link_draw.h"

#include <algorithm>

#include "hosts/hosts.h"
#include "hosts/supply.h"

namespace fragscope {
namespace {

bool isAttribute(const Variable& variable) {
    return variable.storage == Storage::Input && variable.system == SystemValue::None;
}

/// For a stage that reads attributes.
[[gnu::noinline, gnu::abi_tag("deferred")]] std::string_view usualSurfaceFor(
    const Program& vertex, const HostSupply* supply) {
    bool readsNormal = false;
    bool hasCamera = supply && supply->feedsCamera;
    for (const Variable& variable : vertex.variables) {
        if (!variable.used) continue;
        if (isAttribute(variable)) {
            readsNormal |= attributeNamed(variable.memberName()) == "normal";
        } else if (variable.storage == Storage::Uniform) {
            hasCamera |= isOfCamera(feedingOf(variable.memberName(), variable.type, supply).input);
        }
    }
    if (supply && !supply->mesh.empty()) return supply->mesh;
    // A stage that bends a sheet, or scatters its points, needs more than four vertices.
    return !hasCamera ? "plane" : readsNormal ? "sphere" : "grid";
}

std::string_view usualMeshFor(const Program& vertex, const SourceSet& files) {
    const auto isRead = [](const Variable& variable) {
        return variable.used && isAttribute(variable);
    };
    if (std::ranges::none_of(vertex.variables, isRead)) return kBuiltinMeshes[0];
    return files.sources().heldBack ? "plane" : usualSurfaceFor(vertex, files.supply);
}

}  // namespace

DrawCall drawCallOf(const Shader& shader, const Pragmas& pragmas, SourceSet& files) {
    if (!shader.vertex) {
        if (pragmas.drawSpan || pragmas.mesh) {
            files.reporter.error(pragmas.drawSpan.value_or(Span()),
                                 "only a vertex stage can draw that; name its file with "
                                 "'#pragma fragscope vertex'");
        }
        return {};
    }
    DrawCall draw = pragmas.draw;
    draw.mesh = pragmas.mesh ? *pragmas.mesh : usualMeshFor(*shader.vertex, files);
    if (files.supply && !draw.isQuad()) {
        draw.culling = files.supply->culling;
        draw.turnsTexCoords = files.supply->turnsTexCoords;
        if (!draw.primitive) draw.primitive = files.supply->primitive;
    }
    draw.culling = pragmas.culling.value_or(draw.culling);
    draw.depthTest = pragmas.depthTest.value_or(!draw.isQuad());
    return draw;
}

inline namespace deferred {

bool mayFitVertexStage(Pragmas& pragmas) {
    if (pragmas.mesh == kBuiltinMeshes[0] && !pragmas.draw.primitive && !pragmas.draw.instances) {
        // The fragment stage alone fills the frame, which is all that the quad could do.
        pragmas.mesh.reset();
        pragmas.drawSpan.reset();
        return false;
    }
    // No stage of ours can place vertices that have no attributes.
    return pragmas.mesh != "" && pragmas.mesh != kBuiltinMeshes[0];
}

void announceFitted(const FittedVertex& fitted, const Shader& shader, Pragmas& pragmas,
                    SourceSet& files) {
    if (!pragmas.mesh) pragmas.mesh = files.supply->mesh.empty() ? "sphere" : files.supply->mesh;
    files.reporter.remark(
        fitted.guessed.value_or(Span{shader.fragmentFile}),
        "there is no vertex shader, so one is fitted to the mesh" + fitted.guesses);
}

}  // namespace deferred

[[gnu::noinline]] std::string attributeFor(const Program& vertex, const Variable& input) {
    if (const std::string_view usual = attributeNamed(input.memberName()); !usual.empty())
        return std::string(usual);
    // Whatever it is called, the first attribute is the position unless another is.
    const Variable* first = nullptr;
    for (const Variable& other : vertex.variables) {
        if (!isAttribute(other)) continue;
        if (attributeNamed(other.memberName()) == "position") return input.name;
        if (!first || other.location == 0) first = &other;
    }
    return first == &input && input.type.isVector() ? "position" : input.name;
}

void checkVaryings(const Shader& shader, Reporter& reporter) {
    const auto isPlaced = [](const Variable& variable) {
        return variable.system == SystemValue::Position && variable.used;
    };
    if (shader.vertex && std::ranges::none_of(shader.vertex->variables, isPlaced) &&
        !reporter.failed()) {
        reporter.warning(shader.vertex->main->nameSpan,
                         "this never sets gl_Position, so nothing is drawn");
    }
    std::uint32_t scalars = 0;
    for (const Uniform& input : shader.stageInputs) {
        if (!input.output) continue;
        if (input.used && !input.output->used && !reporter.failed()) {
            reporter.warning(input.variable->span, "the vertex shader never sets '{}'",
                             {input.name});
        }
        scalars += input.type.scalarCount();
        if (scalars <= kMaxVaryingScalars || shader.draw.isOneQuad()) continue;
        reporter.error(input.variable->span,
                       "this is past the limit of {} numbers in a mesh's varyings",
                       {kMaxVaryingScalars});
        return;
    }
}

[[gnu::noinline]] void addCamera(Shader& shader) {
    const auto followsCamera = [](const Uniform& uniform) {
        return uniform.used && uniform.host > HostInput::ModelMatrix;
    };
    const auto isOrbit = [](const Uniform& uniform) { return uniform.annotation.orbit; };
    if (std::ranges::none_of(shader.uniforms, followsCamera) ||
        std::ranges::any_of(shader.uniforms, isOrbit)) {
        return;
    }
    std::string name = "camera";
    while (shader.offsetsByVariable.contains(name)) name += '_';
    const Type type = Type::of(Base::Float, 3);
    shader.camera = std::make_unique<Variable>(
        Variable{.name = name, .type = type, .storage = Storage::Uniform});
    shader.offsetsByVariable[name] = shader.uniformWords;
    shader.uniforms.push_back(
        {.name = name,
         .type = type,
         .offset = shader.uniformWords,
         .variable = shader.camera.get(),
         .used = true,
         .annotation = {.description = "The camera's yaw, pitch and distance.",
                        .defaults = {0, 0, kCameraDistance},
                        .orbit = true}});
    shader.uniformWords += type.scalarCount();
}

}  // namespace fragscope
