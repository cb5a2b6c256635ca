#include <algorithm>
#include <bit>

#include "authoring/export.h"
#include "authoring/stage_text.h"
#include "glsl/host_uniforms.h"
#include "glsl/literal_text.h"

namespace fragscope {
namespace {

constexpr int kChannels = 4;

/// Finds the pixel's triangle and its weights, with perspective. Pixels outside the quad get
/// weights too, so that derivatives hold along its edge.
constexpr std::string_view kRasterizer =
    R"(  vec3 $ray = vec3(2.0 * $fragCoord / iResolution.xy - 1.0, 1.0);
  vec3 $lower = inverse(mat3($corners[0], $corners[1], $corners[2])) * $ray;
  vec3 $upper = inverse(mat3($corners[1], $corners[2], $corners[3])) * $ray;
  bool $inUpper = $upper.z >= 0.0;
  vec4 $weights = $inUpper ? vec4(0.0, $upper) : vec4($lower, 0.0);
  $discarded = !all(greaterThanEqual($weights, vec4(-1e-6)));
  $weights /= dot($weights, vec4(1.0));
)";

/// Shadertoy's own uniform for the same input.
std::string hostValue(const Uniform& uniform) {
    const HostInput input =
        uniform.host == HostInput::Mouse ? HostInput::ShadertoyMouse : uniform.host;
    for (const HostUniform& host : kHostUniforms) {
        if (!host.isShadertoy() || host.input != input) continue;
        const std::string name(host.name);
        const bool same = host.arraySize != 0 || uniform.type == Type::of(host.base, host.rows);
        return same ? name : uniform.type.name() + "(" + name + ")";
    }
    return "";
}

std::string channelName(int channel) { return "iChannel" + std::to_string(channel); }

const Variable* globalNamed(const Program& program, const std::string& name) {
    const auto found = std::ranges::find_if(program.variables, [&](const Variable& variable) {
        return !variable.function && variable.name == name;
    });
    return found == program.variables.end() ? nullptr : &*found;
}

class ShadertoyWriter {
public:
    ShadertoyWriter(const Shader& shader, const Inputs& inputs)
        : shader_(shader), inputs_(inputs), words_(shader), fragment_(words_, *shader.fragment, 0) {
        if (shader.vertex && fragment_.vertexFile()) {
            vertex_.emplace(words_, *shader.vertex, *fragment_.vertexFile());
        }
    }

    Export write() {
        const bool native = shader_.fragment->dialect == Dialect::Shadertoy;
        if (!native) vacateShadertoyNames(fragment_);
        if (vertex_) separateVertexStage();
        bindUniforms();
        if (!code_.refusal.empty()) return code_;
        code_.fragment = native ? nativeText() : convertedText();
        Sources sources{"f", {}};
        sources.files["f"] = code_.fragment;
        refuseUnlessSound(sources, code_);
        return code_;
    }

private:
    void vacateShadertoyNames(StageText& stage) {
        const auto vacate = [&](const std::string& name) {
            if (stage.mentions(name)) stage.rename(name, words_.fresh("my_" + name));
        };
        for (const HostUniform& host : kHostUniforms) {
            if (host.isShadertoy()) vacate(std::string(host.name));
        }
        for (int channel = 0; channel < kChannels; ++channel) vacate(channelName(channel));
        vacate("mainImage");
        vacate("outColor");  // Shadertoy's own output.
    }

    /// Both stages will share one file scope.
    void separateVertexStage() {
        vacateShadertoyNames(*vertex_);
        const auto separate = [&](const std::string& name) {
            if (fragment_.mentions(name)) vertex_->rename(name, words_.fresh(name + "Vertex"));
        };
        for (const Variable& variable : shader_.vertex->variables) {
            if (!variable.function) separate(variable.name);
        }
        for (const Function& function : shader_.vertex->functions) separate(function.name);
        for (const StructType& type : shader_.vertex->structs) separate(type.name);
        vertex_->rename("gl_Position", words_.fresh("vertexPosition"));
        vertex_->rename("gl_PointSize", words_.fresh("pointSize"));
        vertex_->rename("gl_VertexID", words_.fresh("vertexId"));
        vertex_->rename("gl_InstanceID", "0");
    }

    std::string takeChannel(const Uniform& sampler) {
        if (sampler.type.isArray() || sampler.name != sampler.variable->name) {
            code_.refusal = "Shadertoy has no samplers in arrays or structs";
        }
        for (; nextChannel_ < kChannels; ++nextChannel_) {
            const std::string name = channelName(nextChannel_);
            if (fragment_.mentions(name) && fragment_.nameNow(name) == name) continue;
            ++nextChannel_;
            code_.bindings.push_back({name, &sampler});
            return name;
        }
        code_.refusal = "Shadertoy has only four channels";
        return "";
    }

    void bindUniforms() {
        for (const Uniform& uniform : shader_.uniforms) {
            const bool sampler = uniform.type.base == Base::Sampler;
            if (words_.files.roleOf(uniform.variable->span) == FileRole::Hidden) {
                if (sampler && uniform.used) code_.bindings.push_back({uniform.name, &uniform});
                continue;
            }
            if (uniform.host == HostInput::DepthRange) continue;
            const std::string channel = sampler && uniform.used ? takeChannel(uniform) : "";
            bindUniform(fragment_, uniform, channel);
            if (vertex_) bindUniform(*vertex_, uniform, channel);
        }
    }

    void bindUniform(StageText& stage, const Uniform& uniform, const std::string& channel) {
        const Variable* variable = globalNamed(stage.program(), uniform.variable->name);
        if (!variable || variable->storage != Storage::Uniform) return;
        if (uniform.type.base == Base::Sampler) {
            stage.dropDeclaration(*variable);
            stage.rename(variable->name, channel.empty() ? variable->name : channel);
            return;
        }
        const bool fed = uniform.host != HostInput::None;
        const std::string value =
            fed ? hostValue(uniform)
                : formatExact(uniform.type, std::span(inputs_.uniforms).subspan(uniform.offset));
        // Beside its comment is where the author will look for a value.
        if (!fed && variable->type.isBasic() && stage.initialize(*variable, value)) return;
        setUp_ += "  " + stage.nameNow(uniform.name) + " = " + value + ";\n";
    }

    std::string nativeText() {
        fragment_.dropInterface();
        fragment_.rename("mainImage", words_.fresh("shade"));
        setUp_ += fragment_.takeInitializers(false);
        if (setUp_.empty()) {
            fragment_.rename("mainImage", "mainImage");
            return fragment_.text();
        }
        return fragment_.text() + mainImage("  $shade($shown, $fragCoord);\n");
    }

    std::string convertedText() {
        std::string text = words_.freshen("bool $discarded = false;\n");
        std::string body;
        if (vertex_) {
            body = vertexStageRun();
            vertex_->dropInterface();
            text += words_.freshen("int $vertexId;\nvec4 $vertexPosition;\nfloat $pointSize;\n\n");
            text += vertex_->text();
            for (const std::string& macro : vertex_->macros()) {
                text += "#undef " + vertex_->nameNow(macro) + "\n";
            }
        } else {
            for (const Variable& input : shader_.fragment->variables) {
                if (!isVarying(input)) continue;
                body += "  " + fragment_.nameNow(input.name) + " = " +
                        defaultInput(input, "vec4($fragCoord / iResolution.xy, 0.0, 1.0)") + ";\n";
            }
        }
        fragment_.rename("main", words_.fresh("shade"));
        fragment_.replaceDiscards(words_.fresh("discarded"));
        body += fragment_.takeInitializers(false);
        fragment_.dropInterface();

        const auto background = std::bit_cast<std::array<Word, 3>>(shader_.background);
        body += "  $shade();\n  $shown = clamp(" + colorText() + ", 0.0, 1.0);\n";
        body += "  if ($discarded) $shown = vec4(0.0);\n  $shown = vec4(mix(";
        body += formatExact(Type::of(Base::Float, 3), background);
        body += ", $shown.rgb, $shown.a), 1.0);\n";
        return text + "\n" + fragment_.text() + mainImage(body);
    }

    /// Shadertoy has no vertex stage, so each pixel runs all four corners and interpolates.
    std::string vertexStageRun() {
        std::string arrays = "  vec3 $corners[4];\n";
        std::string stores = "    $corners[$vertexId] = $vertexPosition.xyw;\n";
        std::string loads;
        for (const Variable& input : shader_.fragment->variables) {
            if (!isVarying(input) || !globalNamed(*shader_.vertex, input.name)) continue;
            const Type type = input.type.isArray() ? input.type.indexed() : input.type;
            for (std::uint32_t i = 0; i < std::max(input.type.arraySize, 1U); ++i) {
                const std::string index = input.type.isArray() ? std::to_string(i) : "";
                const std::string part =
                    index.empty() ? input.name : input.name + "[" + index + "]";
                const std::string at = words_.fresh(input.name + index + "At");
                arrays += "  " + type.name() + " " + at + "[4];\n";
                stores += "    " + at + "[$vertexId] = " + vertex_->nameNow(part) + ";\n";
                loads += "  " + fragment_.nameNow(part) + " = ";
                if (input.flat) loads += at + "[$inUpper ? 3 : 2]";
                for (int corner = 0; corner < 4 && !input.flat; ++corner) {
                    loads += (corner == 0 ? "" : " + ") + at + "[" + std::to_string(corner) + "]";
                    loads += std::string(" * $weights.") + "xyzw"[corner];
                }
                loads += ";\n";
            }
        }
        return arrays + "  for ($vertexId = 0; $vertexId < 4; $vertexId++) {\n" +
               vertex_->takeInitializers(true) + "    " + vertex_->nameNow("main") + "();\n" +
               stores + "  }\n" + std::string(kRasterizer) + loads;
    }

    [[nodiscard]] std::string colorText() const {
        const Variable* color = shader_.fragment->color;
        if (!color) return "vec4(0.0)";
        constexpr std::array kFill{", 0.0, 0.0, 1.0", ", 0.0, 1.0", ", 1.0", ""};
        return "vec4(" + fragment_.nameNow(color->name) + (color->type.isArray() ? "[0]" : "") +
               kFill[color->type.rows - 1] + ")";
    }

    std::string mainImage(const std::string& body) {
        return words_.freshen("void mainImage(out vec4 $shown, in vec2 $fragCoord) {\n" + setUp_ +
                              body + "}\n");
    }

    const Shader& shader_;
    const Inputs& inputs_;
    ShaderWords words_;
    StageText fragment_;
    std::optional<StageText> vertex_;
    Export code_;
    std::string setUp_;  // Statements that run first.
    int nextChannel_ = 0;
};

}  // namespace

Export exportForShadertoy(const Shader& shader, const Inputs& inputs) {
    return ShadertoyWriter(shader, inputs).write();
}

}  // namespace fragscope
