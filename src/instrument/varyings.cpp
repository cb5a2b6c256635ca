#include "instrument/varyings.h"

#include <algorithm>

#include "instrument/spelling.h"

namespace fragscope {
namespace {

/// Hands out the components of `fs_smooth0`, `fs_smooth1`… or of `fs_flat0`….
struct VaryingSlots {
    std::string_view qualifier;
    std::string_view type;
    std::string_view prefix;
    std::uint32_t used = 0;

    std::string next(VaryingCode& code) {
        const std::string name = glslText({prefix, std::to_string(used / 4)});
        if (used % 4 == 0) {
            code.vertexDeclarations += glslText({qualifier, "out ", type, " ", name, ";\n"});
            code.fragmentDeclarations += glslText({qualifier, "in ", type, " ", name, ";\n"});
        }
        return name + '.' + "xyzw"[used++ % 4];
    }
};

const Variable* outputFeeding(const Program& vertex, const Variable& input) {
    const auto found = std::ranges::find_if(vertex.variables, [&](const Variable& variable) {
        return variable.storage == Storage::Output && variable.name == input.name;
    });
    return found == vertex.variables.end() ? nullptr : &*found;
}

}  // namespace

VaryingCode printVaryings(const Shader& shader) {
    VaryingCode code;
    VaryingSlots smooth{"", "vec4", "fs_smooth"};
    VaryingSlots flat{"flat ", "uvec4", "fs_flat"};
    const GlslSpelling fragment(*shader.fragment);
    if (!shader.vertex) code.loads = "vec4 fs_uv = vec4(fs_coord.xy / fs_size, 0.0, 1.0);\n";

    for (const Variable& input : shader.fragment->variables) {
        if (input.storage != Storage::Input || input.system != SystemValue::None || !input.used) {
            continue;
        }
        const Variable* output = shader.vertex ? outputFeeding(*shader.vertex, input) : nullptr;
        if (shader.vertex && !output) continue;
        for (std::uint32_t i = 0; i < input.type.scalarCount(); ++i) {
            const Base base = input.type.baseAt(i);
            std::string value;
            if (output) {
                const std::string source =
                    glslScalar(output->type, GlslSpelling(*shader.vertex).nameOf(*output), i);
                const std::string slot = (input.flat ? flat : smooth).next(code);
                code.stores +=
                    glslText({slot, " = ", input.flat ? glslBits(base, source) : source, ";\n"});
                value = input.flat ? glslFromBits(base, slot) : slot;
            } else {
                value = glslText({Type::of(base).name(), "(fs_uv[", std::to_string(i % 4), "])"});
            }
            code.loads +=
                glslText({glslScalar(input.type, fragment.nameOf(input), i), " = ", value, ";\n"});
        }
    }
    return code;
}

}  // namespace fragscope
