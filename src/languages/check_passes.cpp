#include "languages/check_passes.h"

#include <algorithm>
#include <cstdlib>

#include "languages/check.h"
#include "program/limits.h"

namespace fragscope {
namespace {

void refuse(Checked& checked, Span span, std::string message) {
    checked.diagnostics.push_back({Severity::Error, span, std::move(message)});
    checked.shader.reset();
}

bool hasFile(const Sources& sources, const NamedPass& named, Checked& image) {
    if (sources.files.contains(named.file)) return true;
    image.missingFiles.push_back(named.file);
    refuse(image, named.span, "cannot find the file '" + printable(named.file) + "'");
    return false;
}

/// By rank. A pragma goes before a tab of the same name.
std::map<int, NamedPass> passesOf(const Sources& sources, const Checked& image) {
    std::map<int, NamedPass> passes;
    for (const std::string_view tab : kTabPasses) {
        const std::string name(tab);
        if (name != sources.main && sources.files.contains(name))
            passes[*rankOfPass(name)] = {name, name};
    }
    for (const NamedPass& pass : image.namedPasses) passes[*rankOfPass(pass.name)] = pass;
    return passes;
}

/// glslViewer takes `// 512x512` or `// 0.5` beside a buffer's sampler for its size.
void readSizeComment(const Shader& image, CheckedPass& pass) {
    for (const Uniform& uniform : image.uniforms) {
        if (uniform.annotation.texture != pass.name) continue;
        char* end = nullptr;
        const double first = std::strtod(uniform.annotation.description.c_str(), &end);
        const bool hasHeight = *end == 'x';
        const double second = hasHeight ? std::strtod(end + 1, &end) : first;
        if (*end != '\0' || !(first > 0 && second > 0)) continue;
        const auto side = [](double number) {
            return static_cast<int>(std::clamp(number, 1.0, 1.0 * kMaxFrameSide));
        };
        if (hasHeight) pass.size = {side(first), side(second)};
        if (!hasHeight) pass.scale = std::min(first, 1.0 * kMaxFrameSide);
    }
}

void findSize(const Shader& image, CheckedPass& pass) {
    // The size that all the passes share is the frame's, which the reader may change.
    if (pass.checked.shader->fixedSize != image.fixedSize)
        pass.size = pass.checked.shader->fixedSize;
    if (pass.name == kCubePass) pass.size = {kCubeSide, kCubeSide};
    if (isMacroPass(pass.name)) readSizeComment(image, pass);
}

void refuseMissingPasses(const CheckedPasses& passes, Checked& checked) {
    const std::shared_ptr<const Shader> shader = checked.shader;
    for (const Uniform& uniform : shader->uniforms) {
        const std::string& name = uniform.annotation.texture;
        if (!uniform.used || !rankOfPass(name) ||
            std::ranges::count(passes, name, &CheckedPass::name) > 0) {
            continue;
        }
        refuse(checked, uniform.imageSpan,
               uniform.name + " reads " + name + ", but this shader has no such pass");
    }
}

}  // namespace

CheckedPasses checkPasses(Sources sources) {
    sources.pass.reset();
    sources.common.reset();
    sources.supply.reset();
    Checked image = check(sources);
    if (image.common) {
        // Without it, every name that it declares is an error too.
        image.diagnostics.clear();
        if (!hasFile(sources, *image.common, image)) return {{std::string(kImagePass), image}};
        sources.common = image.common->file;
        image = check(sources);
    }

    CheckedPasses passes;
    sources.vertex.reset();
    sources.mesh.reset();
    sources.language.reset();
    for (const auto& [rank, named] : passesOf(sources, image)) {
        if (passes.size() + 1 == kMaxPasses) {
            refuse(image, named.span,
                   named.name + " is past the limit of " + std::to_string(kMaxPasses) + " passes");
            break;
        }
        if (!hasFile(sources, named, image)) continue;
        sources.main = named.file;
        sources.pass = named.name;
        passes.push_back({named.name, check(sources)});
        if (image.shader && passes.back().checked.shader) findSize(*image.shader, passes.back());
    }
    passes.push_back({std::string(kImagePass), std::move(image)});
    for (CheckedPass& pass : passes) {
        if (pass.checked.shader && passes.back().checked.missingFiles.empty())
            refuseMissingPasses(passes, pass.checked);
    }
    return passes;
}

}  // namespace fragscope
