#include <algorithm>
#include <array>
#include <bit>

#include "authoring/export_parts.h"
#include "hosts/hosts.h"
#include "program/literal_text.h"
#include "program/pass.h"

namespace fragscope {
namespace {

constexpr auto kChannelTypes =
    std::to_array<std::string_view>({"sampler2D", "samplerCube", "sampler3D"});
constexpr auto kInterfaceWords = std::to_array<std::string_view>(
    {"uniform", "in", "out", "flat", "smooth", "centroid", "invariant"});
/// What Shadertoy declares besides its uniforms.
constexpr auto kShadertoyGlobals =
    std::to_array<std::string_view>({"outColor", "st_assert", "iCh0", "iCh1", "iCh2", "iCh3"});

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

/// From Shadertoy's own uniforms. Empty if they cannot give it.
std::string hostValue(const Uniform& uniform) {
    const auto typed = [&](const char* value) { return uniform.type.name() + "(" + value + ")"; };
    if (uniform.host == HostInput::MouseShare) return typed("iMouse.xy / iResolution.xy");
    if (uniform.host == HostInput::MouseFromTop) return typed("iMouse.x, iResolution.y - iMouse.y");
    if (uniform.host == HostInput::FrameCount) return typed("iFrame + 1");
    if (uniform.host == HostInput::PixelSize) return typed("1.0 / iResolution.xy");
    if (uniform.host == HostInput::Viewport) return typed("0.0, 0.0, iResolution.xy");
    if (uniform.host == HostInput::ClipFromPixels)
        return typed("mat2(2.0 / iResolution.x, 0.0, 0.0, 2.0 / iResolution.y)");
    if (uniform.host == HostInput::PixelsFromClip)
        return typed("mat2(iResolution.x / 2.0, 0.0, 0.0, iResolution.y / 2.0)");
    const HostUniform* own = uniformFor(kShadertoy, uniform.host);
    if (!own) return "";
    const std::string name(own->name);
    const bool same = own->arraySize != 0 || uniform.type == Type::of(own->base, own->rows);
    return same ? name : typed(name.c_str());
}

bool isShadertoyUniform(const std::string& name) {
    return std::ranges::count(kShadertoy.uniforms, name, &HostUniform::name) > 0 ||
           std::ranges::count(kShadertoy.channels, name) > 0;
}

const Variable* globalNamed(const Program& program, const std::string& name) {
    const auto found = std::ranges::find_if(program.variables, [&](const Variable& variable) {
        return !variable.function && variable.name == name;
    });
    return found == program.variables.end() ? nullptr : &*found;
}

/// Whether it reads what only a real triangle has: a depth, a perspective or a side.
bool readsTriangle(const Program& fragment) {
    const auto is = [](const Expr& expr, SystemValue system) {
        return expr.kind == ExprKind::Variable && expr.variable->system == system;
    };
    return std::ranges::any_of(fragment.exprs, [&](const Expr& expr) {
        const bool depth = expr.kind == ExprKind::Swizzle &&
                           is(*expr.operands[0], SystemValue::FragCoord) &&
                           std::ranges::max(std::span(expr.swizzle).first(expr.type.rows)) > 1;
        return depth || is(expr, SystemValue::FrontFacing);
    });
}

class ShadertoyWriter {
public:
    ShadertoyWriter(const Shader& shader, const Inputs& inputs)
        : shader_(shader), inputs_(inputs), words_(shader), fragment_(words_, *shader.fragment, 0) {
        if (shader.vertex) vertex_.emplace(words_, *shader.vertex, shader.vertexFile);
    }

    Export write() {
        if (isNative()) {
            vacateShadertoyGlobals();
        } else {
            vacateShadertoyNames(fragment_);
        }
        if (vertex_) separateVertexStage();
        bindUniforms();
        if (vertex_ && readsTriangle(*shader_.fragment)) {
            code_.refusal =
                "Shadertoy has no vertex stage to give `gl_FrontFacing` or `gl_FragCoord.zw`";
        }
        if (!code_.refusal.empty()) return code_;
        code_.header = header();
        code_.fragment = tab();
        code_.common = fragment_.sharedText();
        return code_;
    }

private:
    [[nodiscard]] bool isNative() const { return shader_.fragment->host != nullptr; }
    [[nodiscard]] bool isBuffer() const { return shader_.pass.has_value(); }

    void vacateShadertoyNames(StageText& stage) {
        const auto vacate = [&](std::string_view word) {
            const std::string name(word);
            if (stage.mentions(name)) stage.rename(name, words_.fresh("my_" + name));
        };
        for (const HostUniform& uniform : kShadertoy.uniforms) vacate(uniform.name);
        for (const std::string_view channel : kShadertoy.channels) vacate(channel);
        vacate(entry_.name);
        for (const HostMacro& macro : kShadertoy.wrapper->macros) vacate(macro.name);
        for (const std::string_view name : kShadertoyGlobals) vacate(name);
    }

    /// Code that was written for Shadertoy keeps every name that it can.
    void vacateShadertoyGlobals() {
        for (const std::string_view global : kShadertoyGlobals) {
            const std::string name(global);
            if (globalNamed(*shader_.fragment, name) ||
                std::ranges::count(shader_.fragment->functions, name, &Function::name) > 0) {
                fragment_.rename(name, words_.fresh("my_" + name));
            }
        }
    }

    /// Its `main` stands above the code, which must therefore define its entry as a function.
    [[nodiscard]] std::string header() const {
        std::string text = "#version 300 es\n" + std::string(kShadertoy.wrapper->prelude);
        for (const auto& [name, value] : kShadertoy.wrapper->macros) {
            text += std::string("#define ") + name + " " + value + "\n";
        }
        for (const HostUniform& uniform : kShadertoy.uniforms)
            text += declarationOf(uniform) + "\n";
        for (const std::string_view name : kShadertoy.channels) {
            const auto bound = std::ranges::find(code_.bindings, name, &Export::Binding::name);
            const std::string type =
                bound == code_.bindings.end() ? "sampler2D" : bound->uniform->type.name();
            text.append("uniform ").append(type).append(" ").append(name).append(";\n");
        }
        const char* ray = shader_.pass == kCubePass ? ", vec3(0.0), vec3(1.0)" : "";
        return text + "out vec4 outColor;\nvoid " + entry_.name + "(" + entry_.types + ");\n" +
               "void main() { " + entry_.name + "(outColor, gl_FragCoord.xy" + ray + "); }\n";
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
        } else if (std::ranges::count(kChannelTypes, sampler.type.name()) == 0) {
            code_.refusal = "Shadertoy has no channel of the type " + sampler.type.name();
        }
        for (; nextChannel_ < kShadertoy.channels.size(); ++nextChannel_) {
            std::string name(kShadertoy.channels[nextChannel_]);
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
            if (uniform.variable == shader_.camera.get()) continue;
            const bool sampler = uniform.type.base == Base::Sampler;
            if (isNative() && isShadertoyUniform(uniform.name)) {
                // Fragscope lets the author declare it again, which Shadertoy does not.
                fragment_.dropDeclaration(*uniform.variable);
                // One that is never sampled may still be measured.
                if (sampler) code_.bindings.push_back({uniform.name, &uniform});
                continue;
            }
            if (uniform.host == HostInput::DepthRange || uniform.host == HostInput::CubeFace)
                continue;
            if (uniform.host == HostInput::ImageResolution) continue;
            const std::string channel = sampler && uniform.used ? takeChannel(uniform) : "";
            bindUniform(fragment_, uniform, channel);
            if (vertex_) bindUniform(*vertex_, uniform, channel);
        }
        // These name channels, which are all known by now.
        for (const Uniform& uniform : shader_.uniforms) {
            if (uniform.host != HostInput::ImageResolution) continue;
            bindUniform(fragment_, uniform, "");
            if (vertex_) bindUniform(*vertex_, uniform, "");
        }
    }

    /// The size of a sampler's channel, or if it has none the uniform's present value.
    [[nodiscard]] std::string valueOf(const Uniform& uniform) const {
        if (std::string value = hostValue(uniform); !value.empty()) return value;
        for (const Export::Binding& channel : code_.bindings) {
            if (std::ranges::count(uniform.measured, channel.uniform->name) == 0) continue;
            return uniform.type.name() + "(iChannelResolution[" + channel.name.back() + "])";
        }
        return formatExact(uniform.type, std::span(inputs_.uniforms).subspan(uniform.offset));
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
        const std::string value = valueOf(uniform);
        // Beside its comment is where the author will look for a value.
        if (!fed && variable->type.isBasic() && stage.initialize(*variable, value)) return;
        setUp_ += "  " + stage.nameNow(uniform.name) + " = " + value + ";\n";
    }

    std::string tab() {
        std::string above;
        std::string body = setUp_ + (vertex_ ? vertexStageRun() : defaultInputs());
        if (vertex_) {
            vertex_->dropQualifiers(kInterfaceWords);
            above = words_.freshen("int $vertexId;\nvec4 $vertexPosition;\nfloat $pointSize;\n\n");
            above += vertex_->text();
            for (const std::string& macro : vertex_->macros()) {
                above += "#undef " + vertex_->nameNow(macro) + "\n";
            }
        }
        fragment_.rewriteChoices();
        body += fragment_.takeInitializers(false);
        fragment_.dropQualifiers(kInterfaceWords);
        const bool finishes = finishesColor();
        if (isNative() && !finishes && body.empty() && hasPlainEntry(*shader_.fragment))
            return fragment_.text();

        fragment_.rename(isNative() ? entry_.name : "main", words_.fresh("shade"));
        if (isNative()) {
            const CallableEntry own = callableEntry(fragment_, words_);
            above += own.prototype;
            body += "  $shown = vec4(0.0);\n  " + own.function + "(" + entry_.arguments + ");\n";
        } else {
            body += "  $shade();\n";
            if (isBuffer()) body += "  $shown = " + colorOf(fragment_) + ";\n";
        }
        if (finishes) {
            fragment_.replaceDiscards(words_.fresh("discarded"));
            above.insert(0, words_.freshen("bool $discarded = false;\n"));
            body += finishingCode();
        }
        const std::string heading = "void " + entry_.name + "(" + entry_.parameters + ") {\n";
        return above + (above.empty() ? "" : "\n") +
               fragment_.textAbove(words_.freshen(heading + body + "}\n"));
    }

    /// Whether Shadertoy, left to itself, would make something else of the colour or of a pixel
    /// that gets none.
    [[nodiscard]] bool finishesColor() const {
        if (vertex_) return true;
        const bool discards = fragment_.mentions("discard");
        if (isBuffer()) return discards && isMacroPass(*shader_.pass);
        return !isNative() || (discards && shader_.background != std::array<float, 3>{});
    }

    [[nodiscard]] std::string finishingCode() const {
        const std::string erase = "  if ($discarded) $shown = vec4(0.0);\n";
        if (isBuffer()) return isMacroPass(*shader_.pass) ? erase : "  if ($discarded) discard;\n";
        const auto background = std::bit_cast<std::array<Word, 3>>(shader_.background);
        return "  $shown = clamp(" + (isNative() ? "vec4($shown.rgb, 1.0)" : colorOf(fragment_)) +
               ", 0.0, 1.0);\n" + erase + "  $shown = vec4(mix(" +
               formatExact(Type::of(Base::Float, 3), background) +
               ", $shown.rgb, $shown.a), 1.0);\n";
    }

    [[nodiscard]] std::string defaultInputs() const {
        std::string statements;
        for (const Variable& input : shader_.fragment->variables) {
            if (!isVarying(input)) continue;
            statements += "  " + fragment_.nameNow(input.name) + " = " +
                          defaultInput(input, "vec4($fragCoord / iResolution.xy, 0.0, 1.0)") +
                          ";\n";
        }
        return statements;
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
        vertex_->rewriteChoices();
        const std::string setUp = vertex_->takeInitializers(true);
        return arrays + "  for ($vertexId = 0; $vertexId < 4; $vertexId++) {\n" +
               (setUp.empty() ? "" : "  " + setUp) + "    " + vertex_->nameNow("main") + "();\n" +
               stores + "  }\n" + std::string(kRasterizer) + loads;
    }

    const Shader& shader_;
    const Inputs& inputs_;
    TabEntry entry_ = tabEntryOf(shader_);
    ShaderWords words_;
    StageText fragment_;
    std::optional<StageText> vertex_;
    Export code_;
    std::string setUp_;  // Statements that run first.
    std::size_t nextChannel_ = 0;
};

}  // namespace

Export writeForShadertoy(const Shader& shader, const Inputs& inputs) {
    return ShadertoyWriter(shader, inputs).write();
}

}  // namespace fragscope
