#pragma once

// What export.cpp and the writer for each host offer each other.

#include <string>

#include "authoring/export.h"
#include "authoring/stage_text.h"

namespace fragscope {

/// The code that these give has not been checked yet.
[[nodiscard]] Export writeForShadertoy(const Shader& shader, const Inputs& inputs);
[[nodiscard]] Export writeForWebGl(const Shader& shader);

/// Whether `variable` is one of the author's that the vertex stage has to supply.
[[nodiscard]] inline bool isVarying(const Variable& variable) {
    return variable.storage == Storage::Input && variable.system == SystemValue::None;
}

/// What an input holds where there is no vertex stage: `uv`, a vec4, cut to the input's size.
[[nodiscard]] std::string defaultInput(const Variable& input, const std::string& uv);

/// The stage's colour as a vec4, whatever the type of its output.
[[nodiscard]] std::string colorOf(const StageText& fragment);

/// Whether `mainImage` is a function that matches the prototype that Shadertoy puts above it.
[[nodiscard]] bool hasPlainMainImage(const Program& program);

struct MainImage {
    std::string function;
    std::string prototype;  // To go above the author's code, which may call it anywhere.
};

/// If `mainImage` is a macro, this appends a function that uses it.
[[nodiscard]] MainImage callableMainImage(StageText& fragment, ShaderWords& words);

}  // namespace fragscope
