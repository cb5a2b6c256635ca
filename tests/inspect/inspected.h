#pragma once

#include <gtest/gtest.h>

#include <string>

#include "eval/evaluator.h"
#include "inspect/line_values.h"

namespace fragscope {

/// A shader that must compile, probed at one pixel of a 16×16 frame.
struct Inspected {
    /// Text with no `#version` or `mainImage` gets an ES 3.00 preamble, which declares
    /// `out vec4 o`.
    explicit Inspected(const std::string& text, Pixel pixel = {3, 5});

    void probe(Pixel pixel) { trace = evaluator.probe(inputs, pixel); }
    /// The first line that holds this text.
    [[nodiscard]] Line lineWith(const std::string& text) const;
    [[nodiscard]] SiteId siteOn(const std::string& text) const {
        return outline.siteOfLine(lineWith(text)).value();
    }
    /// The site at the first byte of this text.
    [[nodiscard]] SiteId siteAt(const std::string& text) const;
    [[nodiscard]] SiteId loopOn(const std::string& text) const;
    /// The line's values without their padding, joined by `; `.
    [[nodiscard]] std::string shown(const std::string& text, std::span<const Pin> pins = {}) const;
    [[nodiscard]] std::string label(const std::string& text, std::span<const Pin> pins = {}) const;

    std::shared_ptr<const Shader> shader;
    Outline outline;
    Evaluator evaluator;
    Inputs inputs;
    Trace trace;
};

}  // namespace fragscope
