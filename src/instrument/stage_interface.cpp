#include "instrument/stage_interface.h"

#include <algorithm>

#include "instrument/spelling.h"

namespace fragscope {
namespace wgsl {
namespace {

[[gnu::noinline]] void countFromTop(const Shader& shader, StageFrame& fragment) {
    if (shader.draw.turnsTexCoords)
        fragment.loads += "fs_uv.y = (fs_size.y - fs_coord.y) / fs_size.y;\n";
    for (const Variable& variable : shader.fragment->variables) {
        if (variable.system != SystemValue::FragCoord) continue;
        const std::string name = GlslSpelling(*shader.fragment).nameOf(variable);
        fragment.loads += glslText({name, ".y = fs_size.y - fs_coord.y;\n"});
        if (!shader.vertex) fragment.loads += name + ".z = 0.0;\n";
    }
}

}  // namespace
}  // namespace wgsl

namespace {

/// Hands out the components of `fs_smooth0`, `fs_smooth1`… or of `fs_flat0`….
struct VaryingSlots {
    std::string_view qualifier;
    std::string_view type;
    std::string_view prefix;
    std::uint32_t used = 0;

    std::string next(StageFrames& frames) {
        const std::string name = glslText({prefix, std::to_string(used / 4)});
        if (used % 4 == 0) {
            frames.vertex.declarations += glslText({qualifier, "out ", type, " ", name, ";\n"});
            frames.fragment.declarations += glslText({qualifier, "in ", type, " ", name, ";\n"});
        }
        return name + '.' + "xyzw"[used++ % 4];
    }
};

/// One number of a vertex's input, as a float. Every four of an attribute's take a location.
std::string attributeNumber(const InputFeed& feed, const Type& type, std::uint32_t scalar,
                            StageFrame& vertex, GpuCode& code) {
    if (scalar >= feed.size) return scalar % type.rows == 3 ? "1.0" : "0.0";
    if (scalar % 4 == 0) {
        const std::string location = std::to_string(code.attributes.size());
        vertex.declarations +=
            glslText({"layout(location = ", location, ") in vec4 fs_in", location, ";\n"});
        code.attributes.push_back({feed.attribute, scalar});
    }
    return "fs_in" + std::to_string(code.attributes.size() - 1) + '.' + "xyzw"[scalar % 4];
}

}  // namespace

void addBindings(const std::string& name, const Type& type, std::uint32_t offset, GpuCode& code) {
    if (type.base != Base::Struct) {
        code.bindings.push_back({name, type, offset});
    } else if (type.isArray()) {
        for (std::uint32_t i = 0; i < type.arraySize; ++i) {
            addBindings(glslText({name, "[", std::to_string(i), "]"}), type.indexed(),
                        offset + i * type.structure->scalarCount, code);
        }
    } else {
        const auto& members = type.structure->members;
        for (std::size_t i = 0; i < members.size(); ++i) {
            addBindings(glslText({name, ".m", std::to_string(i)}), members[i].type,
                        offset + members[i].offset, code);
        }
    }
}

StageFrames printInterface(const Shader& shader, const InstrumentRequest& request, GpuCode& code) {
    StageFrames frames;
    VaryingSlots smooth{"", "vec4", "fs_smooth"};
    VaryingSlots flat{"flat ", "uvec4", "fs_flat"};
    frames.fragment.loads = "vec4 fs_uv = vec4(fs_coord.xy / fs_size, 0.0, 1.0);\n";
    if (shader.fragment->rules.countsFromTop) wgsl::countFromTop(shader, frames.fragment);

    for (std::size_t index = 0; index < shader.stageInputs.size(); ++index) {
        const Uniform& input = shader.stageInputs[index];
        if (!input.used) continue;
        const InputFeed& feed = request.feeds[index];
        const bool ofVertex = !input.attribute.empty();
        StageFrame& frame = ofVertex ? frames.vertex : frames.fragment;
        const std::string name =
            GlslSpelling(ofVertex ? *shader.vertex : *shader.fragment).nameOf(*input.variable);
        for (std::uint32_t i = 0; i < input.type.scalarCount(); ++i) {
            const Base base = input.type.baseAt(i);
            std::string value;
            if (feed.isSet) {
                value = glslFromBits(base, glslText({"fs_set", name, "[", std::to_string(i), "]"}));
            } else if (input.output) {
                const bool isFlat = input.variable->flat;
                std::string source = glslScalar(
                    input.output->type, GlslSpelling(*shader.vertex).nameOf(*input.output), i);
                // The two factors undo the driver's correction for perspective.
                if (input.variable->noPerspective)
                    source += glslText(
                        {" * ",
                         GlslSpelling(*shader.vertex).outputOr(SystemValue::Position, "vec4(1.0)"),
                         ".w"});
                const std::string slot = (isFlat ? flat : smooth).next(frames);
                frames.vertex.end +=
                    glslText({slot, " = ", isFlat ? glslBits(base, source) : source, ";\n"});
                frames.given +=
                    glslText({"fs_sign(", isFlat ? slot : glslBits(base, slot), ");\n"});
                value = isFlat ? glslFromBits(base, slot) : slot;
                if (input.variable->noPerspective) value += " * gl_FragCoord.w";
            } else {
                value = glslText({Type::of(base).name(), "(",
                                  ofVertex ? attributeNumber(feed, input.type, i, frame, code)
                                           : std::string("fs_uv.") + "xyzw"[i % 4],
                                  ")"});
            }
            frame.loads += glslText({glslScalar(input.type, name, i), " = ", value, ";\n"});
        }
        if (!feed.isSet) continue;
        Type words = Type::of(Base::Uint);
        words.arraySize = input.type.scalarCount();
        frame.declarations += glslText({"uniform ", words.name(), " fs_set", name, ";\n"});
        addBindings("fs_set" + name, words, input.offset, code);
    }
    return frames;
}

}  // namespace fragscope
