#include "instrument/instrument.h"

#include <algorithm>
#include <bit>

#include "draw/raster.h"
#include "draw/stage_inputs.h"
#include "instrument/printer.h"
#include "instrument/vertex_frame.h"
#include "program/half.h"

namespace fragscope {
namespace {

static_assert(kCovered == 1 && kDiscarded == 2 && kExhausted == 4 && kReached == 8 &&
                  kTagFlagBits == 4 && kTraceRowPixels == 64,
              "the GLSL below spells these out");

constexpr std::string_view kStageHeader = R"(#version 300 es
precision highp float;
precision highp int;
)";

// A discarded pixel must still write its flags, and its neighbours' derivatives may need it. So it
// runs on, with no fuel for loops.
constexpr std::string_view kBudgetPrelude = R"(uniform ivec2 fs_loops;
int fs_fuel = 0;
bool fs_discarded = false;
bool fs_go(bool condition) {
fs_fuel -= int(condition);
return condition && fs_fuel >= 0;
}
void fs_discard() {
fs_discarded = fs_discarded || fs_fuel >= 0;
fs_fuel = -1;
}
)";

constexpr std::string_view kFragmentInterface = R"(uniform ivec4 fs_place;
uniform vec2 fs_size;
)";

constexpr std::string_view kRawOutputs = R"(layout(location = 0) out uvec4 fs_words;
layout(location = 1) out uint fs_tag;
)";

constexpr std::string_view kQuadPlacing = R"(ivec2 fs_quad = ivec2(gl_FragCoord.xy) >> 1;
fs_coord.xy = vec2(fs_place.xy + fs_quad * fs_place.zw + (ivec2(gl_FragCoord.xy) & 1)) + 0.5;
)";

constexpr std::string_view kTraceStart = R"(ivec2 fs_cell = ivec2(gl_FragCoord.xy) >> fs_cellBits;
fs_coord.xy = vec2(fs_place.xy + (ivec2(gl_FragCoord.xy) & fs_cellBits)) + 0.5;
int fs_slot = fs_cell.y * (64 >> fs_cellBits) + fs_cell.x;
fs_wanted = fs_slot == 0 ? -1 : fs_firstRecord + fs_slot - 1;
fs_enough = fs_stopsEarly && fs_slot != 0 ? fs_wanted : 0x7FFFFFFF;
)";

// After 65,535 iterations among neighbouring pixels, llvmpipe silently ends every loop at its first
// pass. One more loop, which should make two, finds that out.
constexpr std::string_view kDriverLimitCheck = R"(int fs_passes = 0;
while (fs_passes < fs_loops.y) ++fs_passes;
if (fs_passes < 2) fs_fuel = -1;
)";

constexpr std::string_view kColorOutput = R"(fs_tag = fs_discarded ? 3u : fs_fuel < 0 ? 5u : 1u;
fs_words = fs_tag == 1u ? floatBitsToUint(fs_color) : uvec4(0u);
)";

// As `kPaintMain` in gpu/filters.cpp.
constexpr std::string_view kScreenOutput = R"(uvec4 fs_bits = floatBitsToUint(fs_color);
fs_bits *= uvec4(lessThanEqual(fs_bits & 0x7FFFFFFFu, uvec4(0x7F800000u))) * uint(!fs_discarded);
fs_color = clamp(uintBitsToFloat(fs_bits), 0.0, 1.0);
fs_texel = vec4(mix()";

constexpr std::string_view kPictureOutput = R"(fs_words = floatBitsToUint(fs_value);
fs_tag |= fs_reached ? 8u : 0u;
)";

constexpr std::string_view kTraceOutput =
    R"(fs_tag |= (fs_slot == 0 ? uint(fs_records) : fs_site) << 4;
if (fs_slot != 0) fs_words = fs_value;
)";

std::string_view systemSource(SystemValue system, bool points) {
    switch (system) {
        case SystemValue::FragCoord: return "fs_coord";
        case SystemValue::FrontFacing: return "gl_FrontFacing";
        case SystemValue::PointCoord: return points ? "gl_PointCoord" : "";
        case SystemValue::VertexId: return "gl_VertexID";
        case SystemValue::InstanceId: return "gl_InstanceID + fs_firstInstance";
        default: return {};
    }
}

std::string refusalOf(const Program& program, const Workload& workload) {
    const auto beyond = [](std::string_view what, std::uint32_t limit, std::string_view unit) {
        return glslText({what, " is too large for a GPU's compiler: the limit is ",
                         std::to_string(limit), unit});
    };
    if (workload.total().nodes > kMaxGpuInlinedNodes) {
        return beyond("with its calls inlined, the shader", kMaxGpuInlinedNodes, " expressions");
    }
    if (workload.longestChain() > kMaxGpuChain) {
        return beyond("an expression", kMaxGpuChain, " operators in a row");
    }
    for (const Variable& variable : program.variables) {
        if (variable.type.scalarCount() > kMaxGpuVariableScalars) {
            return beyond(glslText({"`", variable.name, "`"}), kMaxGpuVariableScalars, " scalars");
        }
    }
    return {};
}

std::string printStage(const Shader& shader, const Program& program, const Workload& workload,
                       const InstrumentRequest& request, const StageFrame& frame, GpuCode& code) {
    if (code.refusal.empty()) code.refusal = refusalOf(program, workload);
    if (!code.refusal.empty()) return {};
    GlslSpelling spelling(program);
    SiteRecorder recorder(program, request, spelling);
    StmtPrinter printer(spelling, recorder, workload, roundsHalves(program, request.half));

    // Inputs and outputs become plain globals, which `main` fills and empties.
    std::string globals;
    std::string start;
    for (const Variable& variable : program.variables) {
        const std::string name = spelling.nameOf(variable);
        if (variable.storage == Storage::Uniform && variable.used) {
            globals += glslText({"uniform ", spelling.declare(variable.type, name), ";\n"});
            addBindings(name, variable.type, shader.offsetOf(variable), code);
        } else if (variable.storage == Storage::Input || variable.storage == Storage::Output) {
            const std::string_view source = systemSource(variable.system, request.points);
            globals += spelling.declare(variable.type, name) + ";\n";
            // WGSL's indices are unsigned.
            start += glslText({name, " = ", variable.type == Type::of(Base::Uint) ? "uint(" : "(",
                               source.empty() ? spelling.zeroOf(variable.type) : source, ");\n"});
        }
    }
    start += frame.loads;
    for (const Stmt* stmt : program.globals) {
        const StmtPrinter::Global global = printer.global(*stmt);
        globals += global.declaration;
        start += global.initialization;
    }
    std::string functions;
    for (const Function* function : program.reachable) functions += printer.function(*function);
    if (recorder.missed()) code.refusal = "the GPU cannot record this value";

    return glslText({kStageHeader, frame.declarations, kBudgetPrelude,
                     recorder.records() ? recorder.prelude() : "", spelling.structs(),
                     spelling.helpers(), globals, functions,
                     "void main() {\nfs_fuel = fs_loops.x;\n", frame.start, start,
                     spelling.nameOf(*program.main), "();\n", frame.end, "}\n"});
}

std::string colorOf(const Program& program) {
    if (!program.color) return "vec4 fs_color = vec4(0.0);\n";
    const Variable& color = *program.color;
    std::string text = "vec4 fs_color = vec4(0.0, 0.0, 0.0, 1.0);\n";
    for (std::uint32_t i = 0; i < color.type.rows; ++i) {
        text += glslText({"fs_color[", std::to_string(i), "] = float(",
                          glslScalar(color.type, GlslSpelling(program).nameOf(color), i), ");\n"});
    }
    return text;
}

/// Placing each quad is a tenth of a light pass's time in a software driver, and playing pays it in
/// every pass of every frame.
std::string_view placingOf(Instrumentation kind, const Workload& workload) {
    if (workload.total().cost > kMostCostWithoutTrial) return kQuadPlacing;
    if (kind == Instrumentation::Screen) return "fs_coord.xy += vec2(fs_place.xy);\n";
    return kind == Instrumentation::Buffer ? "" : kQuadPlacing;
}

std::string texelOutputOf(const Shader& shader, const Workload& workload,
                          const InstrumentRequest& request) {
    if (request.kind == Instrumentation::Screen) {
        const std::array<Word, 3> background =
            std::bit_cast<std::array<Word, 3>>(shader.background);
        return glslText({kScreenOutput, glslConstant(Type::of(Base::Float, 3), background),
                         ", fs_color.rgb, ", request.opaque ? "1.0" : "fs_color.a", "), 1.0);\n"});
    }
    const std::string marking = glslText({"fs_fuel < 0 ? ", kExhaustedMark, " : "});
    return glslText({"fs_texel = ", workload.hasLoops() ? marking : "", "fs_color;\n",
                     shader.leavesPixels() ? "if (fs_discarded) discard;\n" : ""});
}

}  // namespace

void InstrumentRequest::fit(const Shader& shader, const Inputs& inputs) {
    half = inputs.half;
    opaque = inputs.fixed.opaque;
    testsDepth = inputs.fixed.testsDepth;
    fartherWins = inputs.fixed.fartherWins;
    for (const Uniform& input : shader.stageInputs) {
        const InputSource source = sourceOf(shader, inputs, *input.variable);
        InputFeed& feed = feeds.emplace_back(InputFeed{!source.value.empty()});
        if (!source.attribute) continue;
        feed.attribute = static_cast<std::uint32_t>(source.attribute - &inputs.mesh->attributes[0]);
        feed.size = source.attribute->size;
    }
    if (!shader.vertex) return;
    loopBudget = inputs.loopBudget;
    points = inputs.mesh->primitive == Primitive::Points;
    const std::uint32_t count = instancesOf(shader.draw, *inputs.mesh);
    if (inputs.mesh != quadMesh() || count != 1) instances = count;
}

GpuCode instrument(const Shader& shader, const InstrumentRequest& request) {
    const bool trace = request.kind == Instrumentation::Trace;
    const bool ofVertices =
        request.kind == Instrumentation::Picture && shader.shown == Stage::Vertex;
    const bool picture = request.kind == Instrumentation::Picture && !ofVertices;
    const bool screen = request.kind == Instrumentation::Screen;
    const bool buffer = screen || request.kind == Instrumentation::Buffer;
    const InstrumentRequest unrecorded{.half = request.half, .points = request.points};
    const Workload workload(*shader.fragment, request.half);

    GpuCode code;
    StageFrames frames = printInterface(shader, request, code);
    StageFrame& fragment = frames.fragment;
    fragment.declarations +=
        glslText({kFragmentInterface, buffer ? "out vec4 fs_texel;\n" : kRawOutputs});
    fragment.start = glslText({"vec4 fs_coord = gl_FragCoord;\n", placingOf(request.kind, workload),
                               trace ? kTraceStart : ""});
    fragment.end =
        glslText({workload.hasLoops() ? kDriverLimitCheck : "", colorOf(*shader.fragment),
                  buffer ? texelOutputOf(shader, workload, request) : std::string(kColorOutput),
                  picture ? kPictureOutput : "", trace ? kTraceOutput : ""});
    if (shader.vertex) {
        const Workload ofVertex(*shader.vertex, request.half);
        const Workload::Size size = ofVertex.total();
        code.vertexCost = std::min(size.cost, size.nodes * (request.loopBudget + 1.0));
        code.auditsVertices = size.iterations > request.loopBudget;
        if (code.auditsVertices) frames.vertex.end += kDriverLimitCheck;
        frameVertexStage(shader, request, frames, code);
        code.vertex = printStage(shader, *shader.vertex, ofVertex,
                                 ofVertices ? request : unrecorded, frames.vertex, code);
    } else {
        code.vertex = kFillingVertex;
    }
    code.fragment = printStage(shader, *shader.fragment, workload,
                               ofVertices ? unrecorded : request, fragment, code);
    code.hasLoops = workload.hasLoops();
    code.readsQuad = workload.readsQuad();
    code.worstCost = trace ? kTraceWorkUnit : workload.total().cost;
    code.worstIterations = workload.total().iterations;
    if (screen && code.worstIterations > kSureIterations) code.refusal = "it may not end";
    return code;
}

}  // namespace fragscope
