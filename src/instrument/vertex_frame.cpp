#include "instrument/vertex_frame.h"

#include "instrument/spelling.h"

namespace fragscope {
namespace {

constexpr std::string_view kAuditDeclaration = "uniform bool fs_audits;\n";
constexpr std::string_view kAuditPlacing = R"(if (fs_audits) {
gl_Position = vec4(0.0, 0.0, fs_fuel < 0 ? 0.0 : 2.0, 1.0);
gl_PointSize = 2.0;
}
)";

// `fs_missed` is 0 all over a primitive only if it is 0 at every corner.
constexpr std::string_view kVertexPictureOutput =
    R"(bool fs_reached = abs(fs_missed) + fwidth(fs_missed) == 0.0;
fs_words = fs_reached ? floatBitsToUint(fs_shown) : uvec4(0u);
fs_tag |= fs_reached ? 8u : 0u;
)";

constexpr std::string_view kSigning = R"(uniform bool fs_signs;
uint fs_signature = 0u;
void fs_sign(uint bits) {
fs_signature = (fs_signature + bits + 1u) * 0x9E3779B1u;
fs_signature ^= fs_signature >> 15;
}
)";
constexpr std::string_view kSignature = R"(fs_sign(floatBitsToUint(gl_FragCoord.z));
fs_sign(floatBitsToUint(gl_FragCoord.w));
fs_sign(uint(gl_FrontFacing));
fs_sign(fs_origin);
fs_tag |= fs_signature << 4;
}
)";

void addVarying(std::string_view qualifier, std::string_view declaration, std::string_view value,
                StageFrames& frames) {
    frames.vertex.declarations += glslText({qualifier, "out ", declaration, ";\n"});
    frames.fragment.declarations += glslText({qualifier, "in ", declaration, ";\n"});
    frames.vertex.end += glslText({declaration.substr(declaration.find(' ')), " = ", value, ";\n"});
}

/// A fragment that is discarded must still leave its flags, so it is drawn behind all that are not.
/// One that ran out of loops before it knew its depth goes in front, for the CPU to decide.
void rankFragments(const Shader& shader, const InstrumentRequest& request, StageFrame& fragment,
                   GpuCode& code) {
    const bool tests = request.testsDepth;
    const bool keepsDiscarded =
        shader.fragment->discards && request.kind != Instrumentation::Buffer;
    const std::string written =
        tests ? GlslSpelling(*shader.fragment).outputOr(SystemValue::FragDepth, "") : "";
    code.hasDepth = tests || keepsDiscarded;
    code.writesDepth = keepsDiscarded || !written.empty() || request.fartherWins;
    if (!code.writesDepth) return;
    fragment.end += tests ? "float fs_depth = gl_FragCoord.z;\n" : "float fs_depth = 0.0;\n";
    if (!written.empty()) {
        fragment.end += glslText({"if (!fs_discarded) fs_depth = fs_fuel < 0 ? 0.0 : clamp(",
                                  written, ", 0.0, 1.0);\n"});
    }
    if (request.fartherWins) fragment.end += "fs_depth = 1.0 - fs_depth;\n";
    fragment.end += keepsDiscarded
                        ? "gl_FragDepth = fs_discarded ? 0.5 + 0.5 * fs_depth : 0.25 * fs_depth;\n"
                        : "gl_FragDepth = fs_depth;\n";
}

}  // namespace

void frameVertexStage(const Shader& shader, const InstrumentRequest& request, StageFrames& frames,
                      GpuCode& code) {
    StageFrame& vertex = frames.vertex;
    StageFrame& fragment = frames.fragment;
    code.instances = request.instances;
    vertex.declarations += "uniform int fs_firstInstance;\n";

    const GlslSpelling spelling(*shader.vertex);
    vertex.end +=
        glslText({"gl_Position = ", spelling.outputOr(SystemValue::Position, "vec4(0.0)"), ";\n"});
    if (shader.vertex->rules.clipsFromZero)
        vertex.end += "gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;\n";
    if (request.points) {
        vertex.end += glslText(
            {"gl_PointSize = max(", spelling.outputOr(SystemValue::PointSize, "1.0"), ", 1.0);\n"});
    }
    if (code.auditsVertices) {
        vertex.declarations += kAuditDeclaration;
        vertex.end += glslText({request.points ? "" : "gl_PointSize = 1.0;\n", kAuditPlacing});
        fragment.declarations += kAuditDeclaration;
        fragment.start += "if (fs_audits) return;\n";
    }
    if (request.kind == Instrumentation::Picture && shader.shown == Stage::Vertex) {
        const bool ofFloats = shader.vertex->sites[request.site].type.base == Base::Float;
        addVarying(ofFloats ? "" : "flat ", "vec4 fs_shown", "fs_value", frames);
        addVarying("", "float fs_missed", "float(!fs_reached)", frames);
        fragment.end += kVertexPictureOutput;
    }
    if (request.kind == Instrumentation::Plain && request.instances) {
        addVarying("flat ", "uint fs_origin",
                   "uint(gl_VertexID) + 0x100001u * uint(gl_InstanceID + fs_firstInstance)",
                   frames);
        fragment.declarations += kSigning;
        fragment.end += glslText({"if (fs_signs) {\n", frames.given, kSignature});
    }
    rankFragments(shader, request, fragment, code);
}

}  // namespace fragscope
