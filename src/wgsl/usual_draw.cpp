#include "wgsl/usual_draw.h"

#include <algorithm>
#include <array>

#include "front/link_draw.h"
#include "front/link_members.h"
#include "hosts/hosts.h"
#include "hosts/usual_names.h"
#include "wgsl/vertex_count.h"

namespace fragscope::wgsl {
namespace {

/// Beside those of GLSL's hosts. No two programs for WebGPU agree on one spelling.
constexpr auto kUsualWgslUniforms = [] {
    using enum HostInput;
    return std::to_array<HostUniform>({
        yielding("elapsed", Time),
        yielding("elapsed_time", Time),
        yielding("elapsedTime", Time),
        yielding("delta_time", TimeDelta),
        yielding("deltaTime", TimeDelta),
        yielding("time_delta", TimeDelta),
        yielding("frame", Frame),
        yielding("frame_count", Frame),
        yielding("frameCount", Frame),
        yielding("screen_size", Resolution, 2),
        yielding("screenSize", Resolution, 2),
        yielding("canvas_size", Resolution, 2),
        yielding("canvasSize", Resolution, 2),
        yielding("viewport_size", Resolution, 2),
        yielding("viewportSize", Resolution, 2),
    });
}();

/// Adds a row for each piece of a uniform that is named for the camera.
void findCameraNames(const Program& program, WgslFiles& files, std::vector<HostUniform>& found) {
    HostSupply& supply = *files.supplied;
    for (const UniformLeaf& leaf : uniformLeavesOf(program)) {
        if (!leaf.isUsed || leaf.type.base != Base::Float || leaf.type.isArray()) continue;
        const std::string_view name = leaf.ownName();
        if (files.roleOf(leaf.variable->span) == FileRole::Hidden ||
            (leaf.member && files.roleOf(leaf.member->span) == FileRole::Hidden)) {
            supply.feedsCamera |= program.stage == Stage::Vertex && leaf.type.isMatrix();
            continue;
        }
        HostInput input = feedingOf(name, leaf.type, &supply).input;
        const bool isKnown = input != HostInput::None;
        if (!isKnown)
            input =
                name == "matrix" ? HostInput::ModelViewProjectionMatrix : cameraInputNamed(name);
        const bool isPoint = input == HostInput::CameraPosition;
        if (!isOfCamera(input) || leaf.type.rows < 3 || leaf.type.isMatrix() == isPoint) continue;
        supply.feedsCamera |= program.stage == Stage::Vertex && input != HostInput::ModelMatrix;
        const auto [kept, isNew] = supply.names.emplace(name);
        if (!isNew) continue;
        found.push_back(cameraMatrix(*kept, input));
        if (isPoint) found.back().columns = 1;
    }
}

bool readsAttributes(const Program& vertex) {
    return std::ranges::any_of(vertex.variables, [](const Variable& variable) {
        return variable.storage == Storage::Input && variable.system == SystemValue::None &&
               variable.used;
    });
}

std::string attributesOfFitted(const Variable& input) {
    const char* blend = input.flat            ? "@interpolate(flat) "
                        : input.noPerspective ? "@interpolate(linear) "
                                              : "";
    return "@location(" + std::to_string(input.location) + ") " + blend;
}

std::string fittedStageText(const FittedVertex& fitted, const Program& fragment) {
    std::string uniforms;
    std::string parameters;
    int bindings = 0;
    int locations = 0;
    for (const FittedVertex::Given& given : fitted.givens) {
        const std::string declared = given.name + ": " + given.type.name(Language::Wgsl);
        if (given.isAttribute) {
            parameters += "    @location(" + std::to_string(locations++) + ") " + declared + "," +
                          given.comment + "\n";
        } else {
            uniforms += "@group(0) @binding(" + std::to_string(bindings++) + ") var<uniform> " +
                        declared + ";\n";
        }
    }
    std::string members;
    std::string stores;
    std::set<std::string> names{"clip"};
    for (const FittedVertex::Output& output : fitted.outputs) {
        std::string name(output.input->memberName());
        while (!names.insert(name).second) name += '_';
        members += "    " + attributesOfFitted(*output.input) + name + ": " +
                   output.input->type.name(Language::Wgsl) + ", // Taken for " + output.meaning +
                   ".\n";
        const Type& type = output.input->type;
        stores += "    out." + name + " = " +
                  (type.isF16 ? type.name(Language::Wgsl) + "(" + output.code + ")" : output.code) +
                  ";\n";
    }
    for (const Variable& input : fragment.variables) {
        if (input.location < 0 || input.memberName() != "instance_index" ||
            input.type != Type::of(Base::Uint) || !names.emplace("instance_index").second)
            continue;
        parameters += "    @builtin(instance_index) instance_index: u32,\n";
        members += "    " + attributesOfFitted(input) + "instance_index: u32,\n";
        stores += "    out.instance_index = instance_index;\n";
    }
    return "// Fitted to the names of the fragment shader's inputs.\n" + uniforms +
           "\nstruct Fitted {\n    @builtin(position) clip: vec4f,\n" + members +
           "}\n\n@vertex\nfn fitted(\n" + parameters +
           ") -> Fitted {\n    var out: Fitted;\n    let " + fitted.inView +
           ";\n    out.clip = " + fitted.position + ";\n" + stores + "    return out;\n}\n";
}

}  // namespace

std::optional<std::uint32_t> fitVertexFile(const Shader& shader, Pragmas& pragmas,
                                           WgslFiles& files) {
    const HostSupply& supply = *files.supply;
    const bool mayFit = mayFitVertexStage(pragmas);
    const FittedVertex fitted = fitVertexStage(*shader.fragment, &supply);
    const bool needsMesh =
        supply.vertexStage.empty() ? fitted.readsNormal : supply.drawsMeshes && fitted.needsSurface;
    if (!mayFit || (!pragmas.mesh && !pragmas.drawSpan && !needsMesh)) {
        if (supply.vertexStage.empty() || pragmas.mesh) return std::nullopt;
        pragmas.mesh = kBuiltinMeshes[0];
        return files.add(std::string(kSuppliedVertexFile), supply.vertexStage, FileRole::Library);
    }
    announceFitted(fitted, shader, pragmas, files);
    return files.add(std::string(kSuppliedVertexFile), fittedStageText(fitted, *shader.fragment),
                     FileRole::Library);
}

void supplyUsualDraw(const Shader& shader, Pragmas& pragmas, WgslFiles& files) {
    HostSupply& supply = *files.supplied;
    supply.uniforms.insert(supply.uniforms.end(), kUsualWgslUniforms.begin(),
                           kUsualWgslUniforms.end());
    if (!shader.vertex) return;
    std::vector<HostUniform> camera;
    findCameraNames(*shader.vertex, files, camera);
    // The matrices that the fragment stage alone reads do none of the work of placing a vertex.
    completeCamera(camera);
    findCameraNames(*shader.fragment, files, camera);
    supply.uniforms.insert(supply.uniforms.begin(), camera.begin(), camera.end());

    if (pragmas.mesh || readsAttributes(*shader.vertex)) return;
    const std::uint32_t count = usualVertexCount(*shader.vertex, files);
    if (count == kStripVertices) return;
    pragmas.mesh = "";
    pragmas.draw.bareVertices = count;
    if (!pragmas.depthTest) pragmas.depthTest = supply.feedsCamera;
}

}  // namespace fragscope::wgsl
