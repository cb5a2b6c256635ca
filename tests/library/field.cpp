#include "library/field.h"

#include <stdexcept>

#include "glsl/library.h"
#include "languages/check.h"

namespace fragscope {
namespace {

constexpr int kFieldWidth = 32;

// Multiples of irrational numbers fill a cube evenly.
constexpr const char* kScatter = R"(
    int index = int(gl_FragCoord.y) * 32 + int(gl_FragCoord.x);
    vec3 spread = fract(shift + float(index / 2) * vec3(0.8191725, 0.6710436, 0.5497005));
    vec3 nudge = fract(spread.yzx * 37.0) - 0.5;
    vec3 q = 3.0 * spread - 1.5 + float(index % 2) * 0.1 * nudge;
    vec2 p = q.xy;
)";

}  // namespace

std::string libraryShader(const std::string& body) {
    std::string text = "#version 300 es\nprecision highp float;\n";
    for (const LibraryFile& file : libraryFiles())
        text += "#include <" + std::string(file.name) + ">\n";
    return text + "uniform float k[8]; uniform vec3 shift; out vec4 color;\n" +
           "float scene(vec3 p) { return min(length(p) - 1.0, p.y + 1.0); }\n" + "void main() {\n" +
           body + "\n}\n";
}

std::shared_ptr<const Shader> compileText(const std::string& text) {
    const Checked checked = check(Sources{"a.frag", {{"a.frag", text}}});
    if (checked.diagnostics.empty()) return checked.shader;
    throw std::runtime_error(formatDiagnostic(checked.diagnostics.front(), checked.files));
}

double Dice::between(double low, double high) {
    return low + (high - low) * static_cast<double>(random_()) / std::mt19937::max();
}

Field::Field(const std::string& expression)
    : shader_(compileText(libraryShader(kScatter + ("color = vec4(q, " + expression + ");")))),
      evaluator_(shader_) {}

std::vector<SampledPoint> Field::sample(const Parameters& parameters, int count) {
    Inputs inputs = defaultInputs(*shader_);
    inputs.width = kFieldWidth;
    inputs.height = count / kFieldWidth;
    const std::array shift{dice_.between(0, 1), dice_.between(0, 1), dice_.between(0, 1)};
    for (const auto& problem : {setUniform(*shader_, "k", parameters, inputs),
                                setUniform(*shader_, "shift", shift, inputs)}) {
        if (problem) throw std::runtime_error(*problem);
    }
    const Raster raster = evaluator_.render(inputs);
    std::vector<SampledPoint> samples;
    samples.reserve(raster.values.size());
    for (const auto& [x, y, z, value] : raster.values) samples.push_back({{x, y, z}, value});
    return samples;
}

}  // namespace fragscope
