#pragma once

// What export.cpp and the writer for each host offer each other.

#include <string>

#include "authoring/export.h"
#include "authoring/host_export.h"
#include "authoring/stage_text.h"

namespace fragscope {

/// The code that these give has not been checked yet.
[[nodiscard]] Export writeForShadertoy(const Shader& shader, const Inputs& inputs);
[[nodiscard]] Export writeForWebGl(const Shader& shader, const Inputs& inputs);

/// The first error, or if `strict` the first thing that WebGL2 would refuse. Empty if there is
/// none.
[[nodiscard]] std::string refusalOf(const Checked& checked, bool strict);
/// Empty if WebGL2 takes the code as it is.
[[nodiscard]] std::string strictRefusal(const Export& code);
/// The code's refusal, which names the pass if there are several.
[[nodiscard]] std::string refusalInPass(const Export& code, const ExportedPass& pass,
                                        std::span<const ExportedPass> passes);
/// Empty unless it is WGSL that reads a buffer the other way up.
[[nodiscard]] std::string refusalOfBuffers(const ExportedPass& pass);
/// If the shader fixes its frame.
void addSizeCaution(const Shader& image, std::vector<std::string>& cautions);

/// Whether `variable` is one of the author's that the vertex stage has to supply.
[[nodiscard]] inline bool isVarying(const Variable& variable) {
    return variable.storage == Storage::Input && variable.system == SystemValue::None;
}

/// What an input holds where there is no vertex stage: `uv`, a vec4, cut to the input's size.
[[nodiscard]] std::string defaultInput(const Variable& input, const std::string& uv);

/// The stage's colour as a vec4, whatever the type of its output.
[[nodiscard]] std::string colorOf(const StageText& fragment);

/// The function that Shadertoy calls in one kind of tab. The words are for `freshen`.
struct TabEntry {
    std::string name;
    std::string types;       // Of its parameters.
    std::string parameters;  // They start with `$shown` and `$fragCoord`.
    std::string arguments;   // Those same names.
};

[[nodiscard]] TabEntry tabEntryOf(const Shader& shader);

/// Whether the host's entry is a function that matches the prototype that Shadertoy puts above it.
[[nodiscard]] bool hasPlainEntry(const Program& program);

struct CallableEntry {
    std::string function;
    std::string prototype;  // To go above the author's code, which may call it anywhere.
};

/// If the entry is a macro, this appends a function that uses it.
[[nodiscard]] CallableEntry callableEntry(StageText& fragment, ShaderWords& words);

}  // namespace fragscope
