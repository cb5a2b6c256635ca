#include "translate/module_text.h"

#include <algorithm>
#include <ranges>

#include "program/literal_text.h"
#include "program/pass.h"
#include "program/words.h"

namespace fragscope::wgsl {

void ModuleText::addPart(std::span<const WrittenLine> part) {
    while (!part.empty() && part.front().text.empty()) part = part.subspan(1);
    while (!part.empty() && part.back().text.empty()) part = part.first(part.size() - 1);
    if (!part.empty() && !lines.empty()) lines.emplace_back();
    for (const WrittenLine& line : part) {
        if (!line.text.empty() || !lines.back().text.empty()) lines.push_back(line);
    }
}

void ModuleText::addPart(std::string_view text) {
    std::vector<WrittenLine> part;
    for (const auto line : std::views::split(text, '\n'))
        part.push_back({{line.begin(), line.end()}});
    addPart(part);
}

std::string ModuleText::text() const {
    std::string text;
    for (const WrittenLine& line : lines) text += line.text + "\n";
    return text;
}

std::string pragmaLine(const std::string& words) { return "// #pragma fragscope " + words + "\n"; }

std::string drawPragmas(const Shader& shader, const std::optional<std::string>& mesh) {
    std::string text;
    const auto add = [&](const std::string& name, std::string_view words) {
        text += pragmaLine(name + " " + std::string(words));
    };
    if (const auto& size = shader.fixedSize)
        add("size", textOfNumbers({1.0 * (*size)[0], 1.0 * (*size)[1]}));
    if (shader.background != std::array<float, 3>{}) {
        std::string levels;
        for (const float level : shader.background) levels += " " + printNumber("%.*g", 7, level);
        add("background", levels.substr(1));
    }
    const DrawCall& draw = shader.draw;
    if (mesh)
        add("mesh", draw.namesFile() ? '"' + *mesh + '"'
                    : mesh->empty()  ? std::to_string(draw.bareVertices)
                                     : *mesh);
    if (draw.primitive) add("draw", nameOfMany(*draw.primitive));
    if (draw.instances) add("instances", std::to_string(*draw.instances));
    if (draw.culling != Culling::None)
        add("cull", kCullingNames.at(static_cast<std::size_t>(draw.culling)));
    if (draw.depthTest == draw.isQuad()) add("depth", draw.depthTest ? "on" : "off");
    const auto hasWayUp = [&](const Uniform& each) {
        if (each.annotation.handle || each.annotation.view) return true;
        return each.used && (each.type.base == Base::Sampler || each.host == HostInput::Mouse ||
                             (each.variable->storage == Storage::Input && !each.output));
    };
    if (!draw.turnsTexCoords && (std::ranges::any_of(shader.uniforms, hasWayUp) ||
                                 std::ranges::any_of(shader.stageInputs, hasWayUp))) {
        add("uv", "bottom");
    }
    return text;
}

SamplerImage imageFor(const Shader& shader, std::string name, Sampling sampling) {
    if (isLiveImage(name)) sampling.vflip.reset();
    if (shader.draw.turnsTexCoords && !sampling.vflip && name != kKeyboardImage)
        sampling.vflip = true;
    return {std::move(name), sampling};
}

}  // namespace fragscope::wgsl
