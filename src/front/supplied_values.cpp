#include "front/supplied_values.h"

#include <algorithm>

#include "front/annotation_reader.h"

namespace fragscope {
inline namespace deferred {

[[gnu::noinline]] Annotation suppliedAnnotation(const Variable& variable, const Pragmas& pragmas,
                                                SourceSet& files) {
    const auto pragma = std::ranges::find(pragmas.uniforms, variable.name, &NamedSpan::name);
    if (pragma != pragmas.uniforms.end()) return readAnnotation(variable, files, pragma->span);
    Annotation annotation = readAnnotation(variable, files);
    const auto found = files.supply->annotations.find(variable.name);
    if (found == files.supply->annotations.end() || hasAnnotations(variable, files))
        return annotation;
    const std::size_t count = found->second.defaults.size();
    if (count != 0 && count != variable.type.scalarCount()) return annotation;
    Annotation supplied = found->second;
    if (!annotation.description.empty()) supplied.description = std::move(annotation.description);
    return supplied;
}

[[gnu::noinline]] void warnOfIdlePragmas(const Shader& shader, const Pragmas& pragmas,
                                         SourceSet& files) {
    for (const auto& [name, span] : pragmas.uniforms) {
        if (!shader.offsetsByVariable.contains(name) && !findSettable(shader, name))
            files.reporter.warning(span, "neither stage has a uniform named '{}'", {name});
    }
}

[[gnu::noinline]] void addSuppliedImage(const Variable& sampler, const HostSupply& supply,
                                        Annotation& annotation) {
    annotation.topRowFirst = supply.topRowFirst;
    const Annotation& other = supply.otherImages;
    if (!annotation.texture.empty() || other.texture.empty() ||
        sampler.type.sampler != Type::of(Base::Sampler).sampler) {
        return;
    }
    annotation.texture = other.texture;
    annotation.textureOptions = other.textureOptions;
    annotation.replaces = other.replaces;
    annotation.standsIn = true;
}

}  // namespace deferred
}  // namespace fragscope
