#include "gpu/uniforms.h"

#include <algorithm>
#include <array>
#include <vector>

namespace fragscope {
namespace {

void feedNumbers(GLint location, const Type& type, const Word* words) {
    const auto count = static_cast<GLsizei>(std::max(type.arraySize, 1U));
    const auto* floats = reinterpret_cast<const GLfloat*>(words);
    const std::size_t rows = type.rows;
    if (type.columns > 1) {
        constexpr std::array kMatrices{
            glUniformMatrix2fv,   glUniformMatrix2x3fv, glUniformMatrix2x4fv,
            glUniformMatrix3x2fv, glUniformMatrix3fv,   glUniformMatrix3x4fv,
            glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv};
        kMatrices[3 * (type.columns - 2U) + rows - 2](location, count, GL_FALSE, floats);
    } else if (type.base == Base::Float) {
        constexpr std::array kFloats{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
        kFloats[rows - 1](location, count, floats);
    } else if (type.base == Base::Uint) {
        constexpr std::array kUints{glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv};
        kUints[rows - 1](location, count, words);
    } else {
        constexpr std::array kInts{glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
        kInts[rows - 1](location, count, reinterpret_cast<const GLint*>(words));
    }
}

}  // namespace

void feedUniforms(const GlProgram& program, std::span<const GpuCode::Binding> bindings,
                  const Inputs& inputs, TextureCache& textures) {
    GLuint nextUnit = 0;
    for (const GpuCode::Binding& binding : bindings) {
        const GLint location = program.locate(binding.name.c_str());
        if (location < 0) continue;
        const Word* words = &inputs.uniforms[binding.offset];
        if (binding.type.base != Base::Sampler) {
            feedNumbers(location, binding.type, words);
            continue;
        }
        std::vector<Word> units(binding.type.scalarCount());
        for (std::size_t i = 0; i < units.size(); ++i) {
            units[i] = nextUnit++;
            textures.bind(units[i], binding.type.sampler.shape, inputs.textures[words[i]]);
        }
        feedNumbers(location, binding.type, units.data());
    }
}

}  // namespace fragscope
