#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "eval/evaluator.h"
#include "languages/check.h"

namespace fragscope {

inline std::shared_ptr<const Shader> compileOrAbort(const Sources& sources) {
    const Checked checked = check(sources);
    if (checked.shader) return checked.shader;
    for (const Diagnostic& diagnostic : checked.diagnostics)
        ADD_FAILURE() << formatDiagnostic(diagnostic, checked.files);
    std::abort();
}

/// A shader, ready to run on a small frame.
struct Runnable {
    explicit Runnable(const Sources& sources)
        : shader(compileOrAbort(sources)), inputs(defaultInputs(*shader)), evaluator(shader) {
        inputs.width = 22;
        inputs.height = 18;
    }
    /// `text` follows a header of one line, which declares `color`.
    explicit Runnable(const std::string& text)
        : Runnable(Sources{"a.frag", {{"a.frag", withHeader(text)}}}) {}

    static std::string withHeader(const std::string& text) {
        return "#version 300 es\nprecision highp float; precision highp int; out vec4 color; " +
               text;
    }

    [[nodiscard]] const Program& program() const { return *shader->fragment; }
    [[nodiscard]] int lineOf(SiteId site) const {
        return shader->files[0].lineOf(program().sites[site].span.begin);
    }
    Trace probe(Pixel pixel = {3, 5}) { return evaluator.probe(inputs, pixel); }
    Raster render(const FrameRequest& request = {}) { return evaluator.render(inputs, request); }

    /// The Declare site of the last variable with that name.
    [[nodiscard]] SiteId declarationOf(const std::string& name) const {
        SiteId site = kNoSite;
        for (const Variable& variable : program().variables)
            site = variable.name == name ? variable.site : site;
        return site;
    }

    std::shared_ptr<const Shader> shader;
    Inputs inputs;
    Evaluator evaluator;
};

using Color = std::array<float, 4>;

}  // namespace fragscope
