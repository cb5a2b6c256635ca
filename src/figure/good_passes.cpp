#include "figure/good_passes.h"

#include <algorithm>
#include <cmath>

#include "languages/check.h"
#include "program/limits.h"

namespace fragscope {
namespace {

void shareDefaults(const GoodShader& from, GoodShader& to) {
    for (const Uniform& uniform : from.shader->uniforms) {
        if (uniform.annotation.defaults.empty() && !uniform.annotation.view) continue;
        const Uniform* twin = findUniform(*to.shader, uniform.name);
        if (!twin || twin->type != uniform.type || !twin->annotation.defaults.empty()) continue;
        std::copy_n(&from.defaults.uniforms[uniform.offset], uniform.type.scalarCount(),
                    &to.defaults.uniforms[twin->offset]);
    }
}

int richnessOf(const Uniform* uniform) {
    if (!uniform) return 0;
    const Annotation& said = uniform->annotation;
    const bool hasControl = said.range || said.color || said.handle || !said.choices.empty() ||
                            said.view || said.orbit || said.toggle || !said.keys.empty();
    return hasControl ? 4 : !said.defaults.empty() ? 3 : uniform->used ? 2 : 1;
}

}  // namespace

glm::ivec2 GoodPass::sizeIn(glm::ivec2 frame) const {
    if (size) return {(*size)[0], (*size)[1]};
    const auto scaled = [&](int side) {
        return static_cast<int>(std::clamp(side * scale, 1.0, 1.0 * kMaxFrameSide));
    };
    return {scaled(frame.x), scaled(frame.y)};
}

GoodPasses::GoodPasses(const CheckedPasses& passes) {
    std::vector<std::shared_ptr<GoodShader>> made;
    for (const CheckedPass& pass : passes) {
        made.push_back(std::make_shared<GoodShader>(pass.checked.shader));
        push_back({pass.name, made.back(), pass.size, pass.scale});
    }
    for (const auto& from : made) {
        for (const auto& to : made) {
            if (from != to) shareDefaults(*from, *to);
        }
    }
}

const GoodPass* GoodPasses::find(std::string_view name) const {
    if (name != kVertexPass || !image().shader().vertex) {
        const GoodPass& pass = (*this)[indexOf(name)];
        return pass.name == name ? &pass : nullptr;
    }
    if (!vertex_) {
        Sources sources = sourcesOf(image().shader());
        sources.shown = Stage::Vertex;
        const Checked checked = check(sources);
        if (!checked.shader) return nullptr;
        const auto good = std::make_shared<GoodShader>(checked.shader);
        good->defaults = image().good->defaults;
        vertex_ = {std::string(name), good};
    }
    return &*vertex_;
}

const GoodPass& GoodPasses::named(std::string_view name) const {
    const GoodPass* found = find(name);
    return found ? *found : image();
}

std::size_t GoodPasses::indexOf(std::string_view name) const {
    return std::ranges::find(begin(), end() - 1, name, &GoodPass::name) - begin();
}

std::string GoodPasses::names() const {
    std::string text;
    if (image().shader().vertex) text = "`Vertex`";
    for (const GoodPass& pass : *this)
        text += (text.empty() ? "`" : &pass == &back() ? " and `" : ", `") + pass.name + "`";
    return text;
}

const GoodPass* GoodPasses::ownerOf(std::string_view uniform) const {
    const GoodPass* owner = nullptr;
    int most = 1;
    for (const GoodPass& pass : *this) {
        const int richness = richnessOf(findSettable(pass.shader(), uniform));
        if (richness < most) continue;
        owner = &pass;
        most = richness;
    }
    return owner;
}

}  // namespace fragscope
