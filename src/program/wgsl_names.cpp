#include "program/wgsl_names.h"

#include <array>

#include "program/wgsl_textures.h"

namespace fragscope::wgsl {
namespace {

std::string scalarName(Base base, bool isF16) {
    constexpr std::array kScalars{"void", "bool", "i32", "u32", "f32"};
    return isF16 ? "f16" : kScalars.at(static_cast<std::size_t>(base));
}

}  // namespace

[[gnu::noinline]] std::string nameOf(const Type& type) {
    if (type.sampler.wgslType != 0) return nameOfHandle(type.sampler);
    if (type.isArray())
        return "array<" + nameOf(type.indexed()) + ", " + std::to_string(type.arraySize) + ">";
    if (const StructType* structure = type.structure)
        return structure->wrapsArray ? nameOf(structure->members[0].type) : structure->name;
    // One of GLSL's.
    if (type.base == Base::Sampler) {
        constexpr std::array kShapes{"2d", "3d", "cube", "2d_array"};
        const std::string shape = kShapes.at(static_cast<std::size_t>(type.sampler.shape));
        if (type.sampler.shadow) return "texture_depth_" + shape;
        return "texture_" + shape + "<" + scalarName(type.sampler.texel, false) + ">";
    }
    std::string scalar = scalarName(type.base, type.isF16);
    if (type.rows == 1) return scalar;
    const std::string shape = type.columns > 1 ? "mat" + std::to_string(type.columns) + "x" : "vec";
    return shape + std::to_string(type.rows) +
           (type.base == Base::Bool ? "<bool>" : std::string(1, type.isF16 ? 'h' : scalar[0]));
}

}  // namespace fragscope::wgsl
