// twigl, by doxas. Each of its modes leaves out more: geek shortens the uniforms' names, geeker
// declares them, and geekest supplies helpers and `main`. Each has an ES 1.00 and an ES 3.00 form,
// and none has a `#version` line.

#include <algorithm>
#include <array>

#include "hosts/clues.h"
#include "hosts/hosts.h"
#include "hosts/supply.h"
#include "hosts/twigl_helpers.h"
#include "program/pass.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr auto kTwiglShortUniforms = std::to_array<HostUniform>({
    yielding("r", HostInput::Resolution, 2),
    yielding("m", HostInput::MouseShare, 2),
    yielding("t", HostInput::Time),
    yielding("f", HostInput::FrameCount),
});

constexpr auto kTwiglClassicUniforms = std::to_array<HostUniform>({
    yielding("mouse", HostInput::MouseShare, 2),
    yielding("frame", HostInput::FrameCount),
});

bool hasOwnMain(const StageClues& text) { return text.hasPhrase({"void", "main", "("}); }

/// As the first argument of a call, which is where a sampler goes.
bool isSampled(const StageClues& text, std::string_view name) {
    const std::span<const ClueWord> words = text.words();
    const bool mayBeNumber = text.declares({name}) && !text.hasPhrase({"sampler2D", name});
    for (std::size_t i = 1; i < words.size(); ++i) {
        if (startsWith(words.subspan(i), {"(", name, ","}) &&
            (!mayBeNumber || words[i - 1].text.starts_with("tex"))) {
            return true;
        }
    }
    return false;
}

/// A bare body has no braces around it, so what it declares only seems to be global.
bool leavesToTwigl(const StageClues& text, std::string_view name) {
    return text.mentions({name}) && !(hasOwnMain(text) && text.declaresGlobally({name}));
}

bool isTwiglClassic(const StageClues& text) {
    return text.mentions({"uniform"}) && text.declaresGlobally({"resolution"});
}

Likeness likenessOfBareBody(const StageClues& text) {
    const bool isBody = text.hasPhrase({";"}) && !text.mentions({"uniform", "precision", "void"});
    const bool paints = text.lacks({"o", "o0"}) ||
                        (text.mentions({"gl_FragColor"}) && text.lacks({"FC", "r", "t"}));
    return isBody && paints ? Likeness::Certain : Likeness::None;
}

Likeness likenessToTwigl(const HostClues& clues) {
    const StageClues& text = clues.fragment;
    if (clues.vertex.exists() || !text.version().empty()) return Likeness::None;
    if (!hasOwnMain(text)) return likenessOfBareBody(text);
    if (isTwiglClassic(text)) {
        const bool needsTwigl = isSampled(text, "backbuffer") || isSampled(text, "backbuffer0") ||
                                text.declaresGlobally({"outColor", "outColor0"});
        return needsTwigl && text.mentions({"precision"}) ? Likeness::Certain : Likeness::None;
    }
    if (text.mentions({"uniform"})) {
        const bool isGeek = text.hasPhrase({"uniform", "vec2", "r"}) &&
                            text.mentions({"gl_FragCoord"}) &&
                            !text.mentions({"u_resolution", "uResolution", "iResolution"});
        return isGeek ? Likeness::Certain : Likeness::None;
    }
    if (text.mentions({"precision"})) return Likeness::None;
    if (text.lacks({"FC"}) || (text.lacks({"r"}) && text.mentions({"gl_FragCoord"})))
        return Likeness::Certain;
    return text.mentions({"r", "t", "o"}) ? Likeness::Possible : Likeness::None;
}

std::string twiglOutputOf(const StageClues& text) {
    if (text.mentionsGlobally({"out"})) return std::string(text.wordAfter({"out", "vec4"}));
    if (text.mentions({"gl_FragColor"})) return "gl_FragColor";
    return text.lacks({"o0"}) ? "o0" : "o";
}

std::string twiglPrelude(const StageClues& text, const std::string& output) {
    std::string prelude = "precision highp float;\n";
    for (const HostUniform& uniform : kTwiglShortUniforms) {
        if (leavesToTwigl(text, uniform.name)) prelude += declarationOf(uniform) + "\n";
    }
    if (leavesToTwigl(text, "s")) prelude += "uniform float s;\n";
    for (const std::string name : {"b", "b0", "b1"}) {
        if (leavesToTwigl(text, name)) prelude += "uniform sampler2D " + name + ";\n";
    }
    if (output == "o" && !text.mentionsGlobally({"out"})) prelude += "out vec4 o;\n";
    if (output == "o0" && !text.mentionsGlobally({"out"}))
        prelude += "layout(location = 0) out vec4 o0;\nlayout(location = 1) out vec4 o1;\n";
    const bool hasNoise = text.mentions({"snoise2D", "snoise3D", "snoise4D"});
    for (const auto& [name, definition] : twiglHelpers()) {
        if (name.starts_with("webgl_") ? hasNoise : leavesToTwigl(text, name))
            prelude += definition;
    }
    return prelude;
}

/// The author's `main`, or the body of one, becomes a function for ours to call.
std::vector<WordEdit> twiglEdits(const StageClues& text) {
    const std::span<const ClueWord> words = text.words();
    const std::string name(kWrappedMain);
    if (!hasOwnMain(text)) {
        const std::uint32_t begin = words.empty() ? 0 : words.front().begin;
        const std::uint32_t end = words.empty() ? 0 : words.back().end;
        return {{begin, begin, "void " + name + "() {"}, {end, end, "}"}};
    }
    std::vector<WordEdit> edits;
    for (const ClueWord& word : words) {
        if (word.text == "main") edits.push_back({word.begin, word.end, name});
    }
    return edits;
}

void supplyBackbuffer(const StageClues& text, HostSupply& supply) {
    for (const std::string name : {"b", "b0", "backbuffer", "backbuffer0"}) {
        if (!isSampled(text, name)) continue;
        supply.annotations[name].texture = kBackbufferPass;
        supply.hasBackbuffer = true;
    }
    for (const std::string_view name : {"b1", "backbuffer1"}) {
        if (!isSampled(text, name)) continue;
        supply.remarks.push_back({Severity::Error, text.firstOwn(name),
                                  "Fragscope keeps only the first of twigl's two MRT buffers"});
    }
}

void supplyAsTwigl(const HostClues& clues, HostSupply& supply) {
    const StageClues& text = clues.fragment;
    const std::string output = twiglOutputOf(text);
    const bool isClassic = isTwiglClassic(text);
    if (isClassic)
        supply.uniforms.assign(kTwiglClassicUniforms.begin(), kTwiglClassicUniforms.end());
    supply.amendsWhatRuns = true;
    supply.ignoresAlpha = !clues.isBuffer;
    supplyBackbuffer(text, supply);

    StageSupply& stage = supply.fragment;
    stage.dialect = output == "gl_FragColor" ? Dialect::Es100 : Dialect::Es300;
    if (!text.mentions({"uniform"})) stage.prelude = twiglPrelude(text, output);
    stage.edits = twiglEdits(text);
    stage.entry = kWrappedMain;
    // WebGL clears the output, and twigl's shaders count on that when they add to it.
    stage.ending = "void main() {\n" + output + " = vec4(0.0);\n" + stage.entry + "();\n" +
                   (supply.ignoresAlpha ? output + ".a = 1.0;\n}\n" : "}\n");

    supply.summary = isClassic                    ? "its uniforms, with the mouse from 0 to 1"
                     : text.mentions({"uniform"}) ? "r, m, t and f"
                     : hasOwnMain(text)           ? "r, m, t, f and its helpers"
                                                  : "main, FC, r, m, t, f and its helpers";
    if (supply.hasBackbuffer) supply.summary += ", and the frame before";
    if (text.lacks({"s"}) || text.hasPhrase({"uniform", "float", isClassic ? "sound" : "s"}))
        supply.summary += "; 0 is a stand-in for the sound's level";
}

}  // namespace
}  // namespace deferred

constexpr ShaderHost kTwigl{
    .name = "twigl",
    .key = "twigl",
    .uniforms = kTwiglShortUniforms,
    .recognise = likenessToTwigl,
    .supply = supplyAsTwigl,
};

}  // namespace fragscope
