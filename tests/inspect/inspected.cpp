#include "inspected.h"
#include "languages/check.h"

#include <stdexcept>

namespace fragscope {
namespace {

std::shared_ptr<const Shader> compiled(std::string text) {
    if (!text.starts_with("#version") && text.find("mainImage") == std::string::npos) {
        text.insert(0, "#version 300 es\nprecision highp float; out vec4 o;");
    }
    const Checked checked = check({"a.frag", {{"a.frag", text}}});
    if (checked.shader) return checked.shader;
    throw std::runtime_error(formatDiagnostic(checked.diagnostics.front(), checked.files));
}

}  // namespace

Inspected::Inspected(const std::string& text, Pixel pixel)
    : shader(compiled(text)), outline(shader), evaluator(shader), inputs(defaultInputs(*shader)) {
    inputs.width = inputs.height = 16;
    feedHostInputs(*shader, {}, inputs);
    probe(pixel);
}

Line Inspected::lineWith(const std::string& text) const {
    const std::size_t offset = shader->files[0].text().find(text);
    EXPECT_NE(offset, std::string::npos) << text;
    return {0, shader->files[0].lineOf(static_cast<std::uint32_t>(offset))};
}

SiteId Inspected::siteAt(const std::string& text) const {
    return outline.siteAt(0, static_cast<std::uint32_t>(shader->files[0].text().find(text)))
        .value();
}

SiteId Inspected::loopOn(const std::string& text) const {
    for (SiteId id = 0; id < outline.program().sites.size(); ++id) {
        if (outline.site(id).kind == SiteKind::Loop && outline.lineOf(id) == lineWith(text))
            return id;
    }
    return kNoSite;
}

std::string Inspected::shown(const std::string& text, std::span<const Pin> pins) const {
    const int number = lineWith(text).number;
    std::string all;
    for (const LineValues& line :
         lineValues(Occurrences(outline, trace, pins), inputs, 0, number, number)) {
        for (const ShownValue& value : line.values) {
            if (!all.empty()) all += "; ";
            for (const char c : value.text()) {
                if (c != ' ' || !(all.empty() || all.ends_with(' '))) all += c;
            }
        }
    }
    return all;
}

std::string Inspected::label(const std::string& text, std::span<const Pin> pins) const {
    const Occurrences occurrences(outline, trace, pins);
    return occurrences.labelOf(occurrences.eventOf(siteOn(text)));
}

}  // namespace fragscope
