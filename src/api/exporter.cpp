#include "api/exporter.h"

#include <utility>

#include "authoring/export.h"
#include "glsl/check.h"

namespace fragscope::api {

enum class ExportTarget : std::uint8_t { Shadertoy, Webgl };

struct ExportCode {
    Sources sources;
    std::vector<Word> uniformWords;  // As the figure has them.
    ExportTarget target = ExportTarget::Webgl;
};

struct ExportedUniform {
    std::string name;     // In the exported code.
    std::string uniform;  // In the shader.
    HostInput input = HostInput::None;
    bool scalar = false;
    std::uint32_t length = 0;  // Zero unless it is an array.
    std::vector<AnyNumber> values;
};

struct ExportedCode {
    std::string refusal;
    std::string header;  // What the host puts above each stage.
    std::string vertex;  // Empty if the host has its own.
    std::string fragment;
    std::array<float, 3> background{};
    std::optional<std::array<int, 2>> size;  // If the shader fixes its frame.
    std::vector<ExportedUniform> bindings;
};

namespace {

ExportedUniform exportedUniform(const Export::Binding& binding, const Inputs& inputs) {
    const Uniform& uniform = *binding.uniform;
    ExportedUniform exported{binding.name, uniform.name, uniform.host, uniform.type.isScalar(),
                             uniform.type.arraySize};
    for (std::uint32_t i = 0; i < uniform.type.scalarCount(); ++i) {
        exported.values.push_back(
            {numberOf(uniform.type.base, inputs.uniforms[uniform.offset + i])});
    }
    return exported;
}

Result<ExportedCode> exportCode(const Exporter& /*exporter*/, ExportCode request) {
    const std::shared_ptr<const Shader> shader = check(request.sources).shader;
    if (!shader) return Failure{FailureKind::NoShader, "the shader has errors"};
    if (shader->uniformWords != request.uniformWords.size()) {
        return Failure{FailureKind::Refused, "the uniforms are those of another shader"};
    }
    Inputs inputs;
    inputs.uniforms = std::move(request.uniformWords);
    Export code = request.target == ExportTarget::Shadertoy ? exportForShadertoy(*shader, inputs)
                                                            : exportForWebGl(*shader);
    ExportedCode exported{std::move(code.refusal),  std::move(code.header), std::move(code.vertex),
                          std::move(code.fragment), shader->background,     shader->fixedSize};
    for (const Export::Binding& binding : code.bindings) {
        exported.bindings.push_back(exportedUniform(binding, inputs));
    }
    return exported;
}

}  // namespace

Routes<Exporter> Exporter::routes() {
    static constexpr std::array kRoutes{route<exportCode>("exportCode")};
    return kRoutes;
}

void Exporter::handle(const std::string& name, const Exchange& exchange) {
    dispatch(routes(), *this, name, exchange);
}

}  // namespace fragscope::api
