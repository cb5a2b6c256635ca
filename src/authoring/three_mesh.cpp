#include "authoring/three_mesh.h"

#include <algorithm>

#include "draw/camera.h"
#include "draw/stage_inputs.h"

namespace fragscope {
namespace {

const FedAttribute& attributeOf(const ExportedPass& pass, const Export::Binding& input) {
    const Inputs inputs = pass.inputs();
    const Mesh::Attribute* attribute =
        sourceOf(*pass.shader, inputs, *input.uniform->variable).attribute;
    return pass.feed.mesh->attributes[attribute - inputs.mesh->attributes.data()];
}

std::string matrixCode(const ExportedPass& pass, HostInput input) {
    const Uniform asked{.type = Type::of(Base::Float, 4, 4), .host = input};
    std::string numbers;
    for (const double number : cameraNumbers(*pass.shader, asked, pass.inputs()))
        numbers += (numbers.empty() ? "" : ", ") + scriptNumber(static_cast<float>(number));
    return "[" + numbers + "]";
}

}  // namespace

std::string refusalOfThreeMesh(const ExportedPass& pass, const Export& code) {
    for (const Export::Binding& input : code.attributes) {
        const Type& type = input.uniform->type;
        const std::uint32_t size = attributeOf(pass, input).size;
        if (type.isMatrix() ? type.rows != type.columns || size != type.scalarCount()
                            : size > 4 || !type.isBasic()) {
            return "three.js cannot feed `" + input.uniform->name + "`, a " + type.name() +
                   ", from an attribute of " + std::to_string(size) + " numbers";
        }
    }
    return {};
}

std::string threeMeshCode(const ExportedPass& pass, const Export& code,
                          ThreeUniformWriter& writer) {
    constexpr std::array kKinds{"Points", "LineSegments", "Mesh"};
    constexpr std::array kSides{"DoubleSide", "FrontSide", "BackSide"};
    const FedMesh& mesh = *pass.feed.mesh;
    const DrawCall& draw = pass.shader->draw;
    std::string text = "  const geometry = createGeometry(" + writer.dataNamed(mesh.indices) +
                       ", " + std::to_string(mesh.instances) + ", {\n";
    for (const Export::Binding& input : code.attributes) {
        const FedAttribute& attribute = attributeOf(pass, input);
        const Base base = input.uniform->type.base;
        text += "    " + input.name + ": [" + writer.dataNamed(attribute.base64) + ", " +
                std::to_string(attribute.size) + ", " +
                (base == Base::Float ? "Float"
                 : base == Base::Int ? "Int"
                                     : "Uint") +
                (attribute.perInstance ? "32Array, true],\n" : "32Array],\n");
    }
    const std::string depth = draw.depthTest ? "true" : "false";
    return text + "  });\n  const material = createMaterial({ ...stages.Image, uniforms });\n" +
           "  material.setValues({ side: THREE." +
           kSides.at(static_cast<std::size_t>(draw.culling)) + ", depthTest: " + depth +
           ", depthWrite: " + depth + " });\n  const mesh = new THREE." +
           kKinds.at(mesh.corners - 1) +
           "(geometry, material).add(createBackground(background));\n"
           "  mesh.frustumCulled = false;\n  const model = " +
           matrixCode(pass, HostInput::ModelMatrix) + ";\n  mesh.userData.camera = createCamera(" +
           scriptNumber(kCameraAngle) + ", " + scriptNumber(kCameraNear) + ", " +
           scriptNumber(kCameraFar) + ", " + matrixCode(pass, HostInput::ViewMatrix) + ");\n";
}

}  // namespace fragscope
