#include "driver/original_text.h"

#include <map>
#include <regex>
#include <set>
#include <stdexcept>

#include "gpu/gpu.h"

#include "instrument/instrument.h"

namespace fragscope {
namespace {

// WebGL lets a shader use `char` as a name, and the drivers do not.
constexpr const char* kShadertoyHeader = R"(#version 300 es
precision highp float;
precision highp int;
#define HW_PERFORMANCE 1
#define char char_
uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
uniform int iFrame;
uniform vec4 iMouse, iDate;
out vec4 shadertoyColor;
)";

constexpr const char* kShadertoyMain = R"(void main() {
    mainImage(shadertoyColor, gl_FragCoord.xy);
    shadertoyColor.a = 1.0;
}
)";

constexpr const char* kEs100Vertex =
    "attribute vec2 corner; void main() { gl_Position = vec4(corner, 0.0, 1.0); }";

/// A stage's text with its includes pasted in and our pragmas taken out. A plain variable with no
/// initialiser gets a zero, as a browser would give it before the driver saw it.
class StageText {
public:
    StageText(const Shader& shader, const Program& program, const SourceFile& file)
        : shader_(shader) {
        for (const Stmt& stmt : program.stmts) {
            if (stmt.kind != StmtKind::Declare || stmt.expr || !stmt.variable->type.isBasic())
                continue;
            const Span name = stmt.variable->span;
            const SourceFile& home = shader.files[name.file];
            if (home.text().substr(name.begin, name.end - name.begin) != stmt.variable->name)
                continue;
            zeros_[{&home, name.end}] = " = " + stmt.variable->type.name() + "(0)";
        }
        for (const SourceFile& tab : shader.files) {
            if (tab.name() == "Common") paste(tab);
        }
        paste(file);
    }

    std::string text;
    const SourceFile* vertex = nullptr;

private:
    void paste(const SourceFile& file) {
        static const std::regex kDirective(
            R"(\s*#\s*(include|pragma fragscope)\b[^"<]*["<]?([^">]*).*\s*)");
        static const std::regex kLowPrecision(R"(\b(lowp|mediump)\b)");
        if (!pasted_.insert(&file).second) return;
        for (int number = 1; number <= file.lineCount(); ++number) {
            const std::string line = zeroedLine(file, number);
            std::smatch match;
            if (line.find('#') != std::string::npos && line.size() < 200 &&
                std::regex_match(line, match, kDirective)) {
                if (match[1] == "include") paste(named(file, match[2]));
                if (line.find(" vertex ") != std::string::npos) vertex = &named(file, match[2]);
            } else if (line.find("lowp") != std::string::npos ||
                       line.find("mediump") != std::string::npos) {
                text += std::regex_replace(line, kLowPrecision, "highp");
            } else {
                text += line;
            }
            text += '\n';
        }
    }

    [[nodiscard]] std::string zeroedLine(const SourceFile& file, int number) const {
        const std::string_view original = file.lineText(number);
        const auto start = static_cast<std::size_t>(original.data() - file.text().data());
        // An `int` is mediump unless the text says otherwise, and so is a float made from it.
        std::string line = original.starts_with("precision ") ? "precision highp int; " : "";
        for (std::size_t i = 0; i < original.size(); ++i) {
            line += original[i];
            const auto zero = zeros_.find({&file, start + i + 1});
            if (zero != zeros_.end()) line += zero->second;
        }
        return line;
    }

    [[nodiscard]] const SourceFile& named(const SourceFile& from, const std::string& name) const {
        const std::string beside = resolvePath(from.name(), name);
        for (const SourceFile& file : shader_.files) {
            if (file.name() == (file.role() == FileRole::Library ? name : beside)) return file;
        }
        throw std::runtime_error("no file " + name);
    }

    const Shader& shader_;
    std::map<std::pair<const SourceFile*, std::size_t>, std::string> zeros_;  // By where they go.
    std::set<const SourceFile*> pasted_;
};

}  // namespace

OriginalText originalText(const Shader& shader) {
    const StageText fragment(shader, *shader.fragment, shader.files[0]);
    const Dialect dialect = shader.fragment->dialect;
    std::string vertex = dialect == Dialect::Es100 ? kEs100Vertex : kFillingVertex;
    if (fragment.vertex) vertex = StageText(shader, *shader.vertex, *fragment.vertex).text;
    std::string text = fragment.text;
    if (shader.fragment->host) {
        std::string header = kShadertoyHeader;
        for (const Uniform& uniform : shader.uniforms) {
            if (uniform.type.base != Base::Sampler || !uniform.name.starts_with("iChannel"))
                continue;
            header += "uniform highp " + uniform.type.name() + " " + uniform.name + ";\n";
        }
        text = header + "#line 1\n" + text + kShadertoyMain;
    }
    return {vertex, text};
}

}  // namespace fragscope
