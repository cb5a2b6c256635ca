#include "authoring/wgsl_ports.h"

#include <algorithm>

#include "draw/stage_inputs.h"

namespace fragscope::wgsl {
namespace {

/// Whether anything but its x and y is read.
bool needsDepth(const Program& program, const Variable& position) {
    int uses = 0;
    for (const Expr& expr : program.exprs) {
        uses += static_cast<int>(expr.variable == &position);
        uses -= static_cast<int>(expr.kind == ExprKind::Swizzle &&
                                 expr.operands[0]->variable == &position &&
                                 std::ranges::max(expr.swizzle) < 2);
    }
    return uses > 0;
}

}  // namespace

bool readsProjection(const Shader& shader) {
    return std::ranges::any_of(shader.uniforms, [](const Uniform& each) {
        return each.used && holdsProjection(each.host);
    });
}

[[gnu::noinline]] PortsInGlsl portsInGlsl(const Shader& shader, const Program& program,
                                          const Inputs& inputs, PlainNames& names) {
    PortsInGlsl ports;
    const std::string& size = names.frameSize();
    const std::string fromTop = "vec2(gl_FragCoord.x, " + size + ".y - gl_FragCoord.y)";
    for (const Variable& variable : program.variables) {
        const std::string& name = names.of(variable);
        std::string value;
        const bool isPosition = variable.system == SystemValue::Position;
        if (!isPosition && (variable.storage != Storage::Input || !variable.used)) continue;
        if (isPosition) {
            ports.closing = "  gl_Position = " + name + ";\n";
            if (!readsProjection(shader))
                ports.closing += "  gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;\n";
        } else if (variable.system == SystemValue::FragCoord) {
            value = "vec4(" + fromTop +
                    (shader.vertex && needsDepth(program, variable) ? ", gl_FragCoord.zw)"
                                                                    : ", 0.0, 1.0)");
        } else if (variable.system != SystemValue::None) {
            value = variable.system == SystemValue::FrontFacing ? "gl_FrontFacing"
                    : variable.system == SystemValue::VertexId  ? "uint(gl_VertexID)"
                                                                : "uint(gl_InstanceID)";
        } else if (program.stage == Stage::Fragment && shader.draw.turnsTexCoords &&
                   standsIn(shader, inputs, variable)) {
            value.append(variable.type.name())
                .append("(vec4(")
                .append(fromTop)
                .append(" / ")
                .append(size)
                .append(", 0.0, 1.0))");
        } else {
            continue;
        }
        ports.declared.insert(&variable);
        ports.declarations += variable.type.name() + " " + name + ";\n";
        if (!value.empty())
            ports.opening.append("  ").append(name).append(" = ").append(value).append(";\n");
    }
    if (ports.opening.find(size) != std::string::npos)
        ports.declarations.insert(0, "uniform vec2 " + size + ";\n");
    return ports;
}

}  // namespace fragscope::wgsl
