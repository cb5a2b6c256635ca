// The exports, as a WebAssembly module of their own: few readers export, and every reader would
// have to download them with the figure. web/editor/exports/exporter.ts is the other side.

#include <emscripten.h>

#include <cstring>

#include "authoring/export.h"
#include "glsl/check.h"
#include "inspect/json_writer.h"

namespace fragscope {

/// An instance serves one Job, and is then dropped.
struct Job {
    /// The uniforms' words, the shader's name, and then a name and a text for each file.
    std::vector<std::string> texts;
    JsonWriter reply;
};

extern "C" {

EMSCRIPTEN_KEEPALIVE Job* startJob() { return new Job; }

/// Returns where to write the bytes.
EMSCRIPTEN_KEEPALIVE char* pushText(Job* job, std::size_t length) {
    return job->texts.emplace_back(length, '\0').data();
}

EMSCRIPTEN_KEEPALIVE const char* runJob(Job* job, bool forShadertoy) {
    const std::vector<std::string>& texts = job->texts;
    Sources sources{texts[1], {}};
    for (std::size_t i = 2; i + 1 < texts.size(); i += 2) sources.files[texts[i]] = texts[i + 1];
    const std::shared_ptr<const Shader> shader = check(sources).shader;
    JsonWriter& reply = job->reply;
    if (!shader || shader->uniformWords * sizeof(Word) != texts[0].size()) return reply.text();

    Inputs inputs;
    inputs.uniforms.resize(shader->uniformWords);
    std::memcpy(inputs.uniforms.data(), texts[0].data(), texts[0].size());
    const Export code =
        forShadertoy ? exportForShadertoy(*shader, inputs) : exportForWebGl(*shader);
    reply.object().field("refusal", code.refusal).field("header", code.header);
    reply.field("vertex", code.vertex);
    reply.field("fragment", code.fragment).list("background", shader->background);
    if (shader->fixedSize) reply.list("size", *shader->fixedSize);
    reply.key("bindings").array();
    constexpr std::array kInputs{"",      "resolution", "time",      "mouse", "drag",
                                 "delta", "frame",      "frameRate", "date"};
    for (const auto& [name, uniform] : code.bindings) {
        const auto input = static_cast<std::size_t>(uniform->host);
        reply.object().field("name", name).field("uniform", uniform->name);
        reply.field("input", input < kInputs.size() ? kInputs[input] : "");
        reply.field("scalar", uniform->type.isScalar()).field("length", uniform->type.arraySize);
        reply.key("values").array();
        for (std::uint32_t i = 0; i < uniform->type.scalarCount(); ++i) {
            reply.value(numberOf(uniform->type.base, inputs.uniforms[uniform->offset + i]));
        }
        reply.end().end();
    }
    return reply.end().end().text();
}

}  // extern "C"

}  // namespace fragscope
