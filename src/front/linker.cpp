#include "front/linker.h"

#include <algorithm>
#include <utility>

#include "front/annotation_reader.h"
#include "front/link_desktop.h"
#include "front/link_draw.h"
#include "front/link_members.h"
#include "front/supplied_values.h"
#include "hosts/hosts.h"
#include "program/limits.h"
#include "program/pass.h"

namespace fragscope {
namespace {

class Linker {
public:
    Linker(Shader& shader, const Pragmas& pragmas, SourceSet& files)
        : shader_(shader), pragmas_(pragmas), files_(files), reporter_(files.reporter) {}

    void run() {
        shader_.draw = drawCallOf(shader_, pragmas_, files_);
        if (files_.sources().heldBack && !shader_.draw.isOneQuad()) return;
        isCaptured_ = shader_.draw.isCaptured();
        if (shader_.vertex) {
            for (const Variable& variable : shader_.vertex->variables) {
                if (variable.storage == Storage::Uniform || variable.storage == Storage::Output) {
                    vertexIds_[variable.name] = variable.id;
                }
            }
        }
        for (const Variable& variable : shader_.fragment->variables) {
            if (variable.storage == Storage::Uniform) addUniform(variable, *shader_.fragment);
        }
        if (shader_.vertex) {
            for (const Variable& variable : shader_.vertex->variables) {
                if (variable.storage == Storage::Uniform) addUniform(variable, *shader_.vertex);
            }
        }
        if (shader_.language() == Language::Wgsl) wgsl::describeMembers(shader_, pragmas_, files_);
        for (Uniform& uniform : shader_.uniforms) {
            if (!isImageResolution(uniform) || isCaptured_) continue;
            uniform.host = HostInput::ImageResolution;
            uniform.measured = {std::string(samplerMeasuredBy(uniform.name))};
        }
        checkAnnotationReferences(shader_.uniforms, reporter_);
        if (!shader_.draw.isOneQuad()) addCamera(shader_);
        addStageInputs(*shader_.fragment);
        if (shader_.vertex) addStageInputs(*shader_.vertex);
        if (files_.supply) warnOfIdlePragmas(shader_, pragmas_, files_);
        checkVaryings(shader_, reporter_);
    }

private:
    [[nodiscard]] bool linksByLocation() const {
        return shader_.fragment->dialect >= Dialect::Desktop;
    }

    Annotation annotationOf(const Variable& variable) {
        if (isCaptured_) return {};
        return files_.supply ? suppliedAnnotation(variable, pragmas_, files_)
                             : readAnnotation(variable, files_);
    }

    /// One that the author gave a value or a control is the author's own, whatever its name.
    [[nodiscard]] bool isImageResolution(const Uniform& uniform) const {
        const Annotation& annotation = uniform.annotation;
        const std::string_view name = samplerMeasuredBy(uniform.name);
        if (name.empty() || uniform.host != HostInput::None || !uniform.type.isVector() ||
            !annotation.defaults.empty() || annotation.range || annotation.handle) {
            return false;
        }
        const Uniform* sampler = findUniform(shader_, name);
        return sampler && sampler->type.base == Base::Sampler;
    }

    /// The vertex stage's variable that feeds or doubles `variable`. Reports a different type.
    const Variable* counterpart(const Variable& variable, Storage storage) {
        const auto found = vertexIds_.find(variable.name);
        if (found == vertexIds_.end()) return nullptr;
        const Variable& other = shader_.vertex->variables[found->second];
        if (other.storage != storage) return nullptr;
        return matched(variable, &other);
    }

    const Variable* matched(const Variable& variable, const Variable* twin) {
        if (!twin) return nullptr;
        const Variable& other = *twin;
        if (!sameAcrossStages(variable.type, other.type) ||
            (variable.flat != other.flat && !linksByLocation())) {
            reporter_.error(variable.span, "'{}' is {}{} here, but {}{} in the vertex shader",
                            {variable.name, variable.flat ? "flat " : "", variable.type,
                             other.flat ? "flat " : "", other.type});
            reporter_.note(other.span, "it is declared here");
        }
        return &other;
    }

    void addStageInputs(const Program& program) {
        for (const Variable& variable : program.variables) {
            if (variable.storage != Storage::Input || variable.system != SystemValue::None)
                continue;
            Uniform input{.name = variable.name,
                          .type = variable.type,
                          .offset = shader_.uniformWords,
                          .variable = &variable,
                          .used = variable.used,
                          .annotation = annotationOf(variable)};
            if (input.annotation.defaults.empty()) input.annotation.defaults = variable.defaults;
            shader_.uniformWords += variable.type.scalarCount() + 1;
            if (program.stage == Stage::Vertex) {
                const bool isOwn = isCaptured_ || shader_.draw.isOneQuad();
                input.attribute = isOwn ? variable.name : attributeFor(program, variable);
            } else if (shader_.vertex) {
                input.output = linksByLocation()
                                   ? matched(variable, desktopOutputFor(variable, *shader_.vertex))
                                   : counterpart(variable, Storage::Output);
                const bool isAuthors =
                    files_.files[shader_.vertexFile].name() != kSuppliedVertexFile;
                if (!input.output && variable.used && isAuthors &&
                    !variable.name.starts_with("gl_")) {
                    reporter_.error(variable.span, "the vertex shader has no output named '{}'",
                                    {variable.name});
                }
            }
            shader_.stageInputs.push_back(std::move(input));
        }
    }

    void addUniform(const Variable& variable, const Program& program) {
        if (!shader_.offsetsByVariable.try_emplace(variable.name, shader_.uniformWords).second)
            return;
        const Variable* twin =
            program.stage == Stage::Fragment ? counterpart(variable, Storage::Uniform) : nullptr;
        // Either stage's comment may hold the annotations.
        const bool twinSaysMore = twin && !hasAnnotations(variable, files_) &&
                                  (hasAnnotations(*twin, files_) || variable.comment.empty());
        Feeding fed = variable.system == SystemValue::DepthRange ? Feeding{HostInput::DepthRange}
                      : variable.name == kCubeFaceUniform
                          ? Feeding{HostInput::CubeFace}
                          : feedingOf(variable.memberName(), variable.type, files_.supply);
        Uniform whole{.variable = &variable,
                      .used = variable.used || (twin && twin->used),
                      .host = fed.input,
                      .measured = std::move(fed.measured),
                      .annotation = annotationOf(twinSaysMore ? *twin : variable)};
        if (whole.annotation.description.empty()) whole.annotation.description = variable.comment;
        if (fed.yields && (whole.annotation.range || !whole.annotation.defaults.empty()))
            whole.host = HostInput::None;
        if (isOfCamera(whole.host) && shader_.draw.isOneQuad()) whole.host = HostInput::None;
        if (isCaptured_) {
            if (whole.host != HostInput::DepthRange) whole.host = HostInput::None;
        } else if (variable.type.base == Base::Sampler) {
            describeSampler(whole, program);
        }
        std::vector<double> defaults = std::exchange(whole.annotation.defaults, {});
        if (defaults.empty()) defaults = variable.defaults;
        if (defaults.empty() && twin && twin->defaults.size() == variable.type.scalarCount())
            defaults = twin->defaults;
        addPieces(whole, variable.name, variable.type, defaults);
    }

    void addPieces(const Uniform& whole, const std::string& name, const Type& type,
                   std::span<const double> defaults) {
        if (shader_.uniforms.size() == kMaxUniforms || name.size() > kMaxNameLength) {
            reporter_.fatal(whole.variable->span,
                            "this is past the limit of {} uniforms, with names of {} characters",
                            {kMaxUniforms, kMaxNameLength});
        }
        if (reporter_.stopped()) return;
        const auto part = [&](std::uint32_t offset) {
            return defaults.empty() ? defaults : defaults.subspan(offset);
        };
        if (!type.structure) {
            Uniform& piece = shader_.uniforms.emplace_back(whole);
            piece.name = name;
            piece.type = type;
            piece.offset = shader_.uniformWords;
            shader_.uniformWords += type.scalarCount();
            if (defaults.empty()) return;
            piece.annotation.defaults.assign(defaults.data(), defaults.data() + type.scalarCount());
        } else if (type.isArray()) {
            for (std::uint32_t i = 0; i < type.arraySize; ++i) {
                addPieces(whole, name + "[" + std::to_string(i) + "]", type.indexed(),
                          part(i * type.structure->scalarCount));
            }
        } else {
            for (const StructType::Member& member : type.structure->members) {
                addPieces(whole, name + "." + member.name, member.type, part(member.offset));
            }
        }
    }

    /// Empty unless it is named as glslViewer names a buffer's sampler, and the text has that
    /// block.
    [[nodiscard]] std::string macroPassReadBy(const std::string& sampler) const {
        for (const MacroPassKind& kind : kMacroPassKinds) {
            if (!numberAfter(kind.sampler, sampler)) continue;
            std::string pass = std::string(kind.macro) + sampler.substr(kind.sampler.size());
            if (std::ranges::count(pragmas_.passes, pass, &NamedPass::name) > 0) return pass;
        }
        return {};
    }

    void checkLiveImage(const Uniform& sampler) {
        const std::string& name = sampler.annotation.texture;
        const Type wanted = samplerTypeFor(name);
        if (!sampler.used || sampler.variable->type.sampler == wanted.sampler) return;
        reporter_.error(sampler.imageSpan, "{} is a {}, and {} takes a {}",
                        {sampler.variable->name, sampler.variable->type, name, wanted});
    }

    /// Gives a channel its pragma's image, and says so if what is read is not what was meant.
    void describeSampler(Uniform& sampler, const Program& program) {
        const Variable& variable = *sampler.variable;
        Annotation& annotation = sampler.annotation;
        const std::optional<std::size_t> number = channelNumber(variable.name);
        std::string replaces;
        Span span = variable.span;
        if (files_.roleOf(span) == FileRole::Hidden) {
            const auto use = std::ranges::find(program.exprs, &variable, &Expr::variable);
            if (use != program.exprs.end()) span = use->span;
        }
        sampler.imageSpan = span;
        if (number && annotation.texture.empty()) {
            const Pragmas::Channel& channel = pragmas_.channels.at(*number);
            replaces = channel.replaces;
            sampler.imageSpan = channel.span.value_or(span);
            annotation.texture = channel.image.texture;
            annotation.textureOptions = channel.image.textureOptions;
            annotation.standsIn = !replaces.empty() && !annotation.texture.empty();
        }
        if (annotation.texture.empty()) annotation.texture = macroPassReadBy(variable.name);
        if (files_.supply) addSuppliedImage(variable, *files_.supply, annotation);
        if (program.samplers.size() > 1) sampler.ways = program.samplers;
        if (program.samplers.size() == 1) {
            const std::vector<std::string>& options = program.samplers[0];
            annotation.textureOptions.insert(annotation.textureOptions.end(), options.begin(),
                                             options.end());
        }
        if (replaces.empty()) replaces = annotation.replaces;
        if (isLiveImage(annotation.texture)) return checkLiveImage(sampler);
        const bool unbound = annotation.texture.empty();
        if (!sampler.used || (!unbound && replaces.empty())) return;

        const std::string reads = unbound ? "(0, 0, 0, 1)" : "'" + annotation.texture + "'";
        std::string reason = (unbound ? " in place of " : ", a stand-in for ") + replaces;
        if (replaces.empty()) {
            const SamplerShape shape = variable.type.sampler.shape;
            const std::string image = shape == SamplerShape::Cube     ? "forest'"
                                      : shape == SamplerShape::Volume ? "noise-3d'"
                                                                      : "noise'";
            reason = ", since it has no image or buffer; pick one, or add '";
            reason += number ? "#pragma fragscope channel " + std::to_string(*number) + " " + image
                             : "// @texture " + image + " after it";
        }
        reporter_.samplerNotice(samplerKey(shader_, variable.name), annotation.texture, span,
                                "{} reads {}{}", {variable.name, reads, reason});
    }

    Shader& shader_;
    const Pragmas& pragmas_;
    SourceSet& files_;
    Reporter& reporter_;
    bool isCaptured_ = false;
    std::unordered_map<std::string, std::uint32_t> vertexIds_;
};

}  // namespace

bool sameAcrossStages(const Type& a, const Type& b) {
    if (!a.structure || !b.structure) return a == b;
    const auto sameMember = [](const StructType::Member& x, const StructType::Member& y) {
        return x.name == y.name && sameAcrossStages(x.type, y.type);
    };
    return a.arraySize == b.arraySize && a.structure->name == b.structure->name &&
           std::ranges::equal(a.structure->members, b.structure->members, sameMember);
}

void linkStages(Shader& shader, const Pragmas& pragmas, SourceSet& files) {
    Linker(shader, pragmas, files).run();
}

}  // namespace fragscope
