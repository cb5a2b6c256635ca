#include "driver/driver.h"

#include <map>
#include <regex>
#include <set>
#include <stdexcept>

#include "gpu/context.h"

// Mesa and LLVM keep what they allocate until the process ends.
extern "C" const char* __lsan_default_suppressions() {
    return "leak:_dri.so\nleak:libLLVM\nleak:libEGL\nleak:libgallium\n";
}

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

GlProgram compileOriginal(const Shader& shader) {
    sharedGpu();
    const StageText fragment(shader, *shader.fragment, shader.files[0]);
    const Dialect dialect = shader.fragment->dialect;
    std::string vertex = dialect == Dialect::Es100 ? kEs100Vertex : kFillingVertex;
    if (fragment.vertex) vertex = StageText(shader, *shader.vertex, *fragment.vertex).text;
    std::string text = fragment.text;
    if (dialect == Dialect::Shadertoy) {
        std::string header = kShadertoyHeader;
        for (const Uniform& uniform : shader.uniforms) {
            if (uniform.type.base != Base::Sampler || !uniform.name.starts_with("iChannel"))
                continue;
            header += "uniform highp " + uniform.type.name() + " " + uniform.name + ";\n";
        }
        text = header + "#line 1\n" + text + kShadertoyMain;
    }
    GlProgram program(vertex.c_str(), text.c_str());
    if (program.status() == GpuStatus::Failed) {
        throw std::runtime_error("the driver refused the original text: " + program.log());
    }
    return program;
}

void finishOrThrow(GpuJob& job) {
    if (job.finish() == GpuStatus::Failed) throw std::runtime_error(job.failure());
    if (const GLenum error = glGetError()) {
        throw std::runtime_error("GL error " + std::to_string(error));
    }
}

}  // namespace

Gpu& sharedGpu() {
    static const GlContext::Opened opened = GlContext::open();
    if (!opened.context) throw std::runtime_error(opened.failure);
    static Gpu gpu;
    return gpu;
}

Raster drawInstrumented(const std::shared_ptr<const Shader>& shader, const Inputs& inputs,
                        const GpuFrameRequest& request) {
    const auto frame = sharedGpu().startFrame(shader, inputs, request);
    finishOrThrow(*frame);
    const auto readback = frame->read();
    finishOrThrow(*readback);
    return readback->take();
}

GpuTrace traceInstrumented(const std::shared_ptr<const Shader>& shader, const Inputs& inputs,
                           Pixel pixel, std::uint32_t maxSteps) {
    const auto probe = sharedGpu().startProbe(shader, inputs, pixel, maxSteps);
    finishOrThrow(*probe);
    return probe->take();
}

OriginalDraw::OriginalDraw(const Shader& shader, Inputs inputs)
    : program_(compileOriginal(shader)), inputs_(std::move(inputs)) {
    for (const Uniform& uniform : shader.uniforms) {
        bindings_.push_back({uniform.name, uniform.type, uniform.offset});
    }
    glBindTexture(GL_TEXTURE_2D, target_.get());
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA32F, inputs_.width, inputs_.height);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target_.get(), 0);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

void OriginalDraw::draw() {
    constexpr std::array<float, 8> kCorners{-1, -1, 1, -1, -1, 1, 1, 1};
    const Rect frame{0, 0, inputs_.width, inputs_.height};
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    program_.use();
    feedUniforms(program_, bindings_, inputs_, textures_);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, kCorners.data());
    glEnableVertexAttribArray(0);
    drawStrip(frame, frame);
    glDisableVertexAttribArray(0);
    glFinish();
}

Raster OriginalDraw::read() const {
    Raster raster({0, 0, inputs_.width, inputs_.height});
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    glReadPixels(0, 0, inputs_.width, inputs_.height, GL_RGBA, GL_FLOAT, raster.values.data());
    if (glGetError() != GL_NO_ERROR) throw std::runtime_error("GL error drawing the original");
    return raster;
}

Raster drawOriginal(const Shader& shader, const Inputs& inputs) {
    OriginalDraw original(shader, inputs);
    original.draw();
    return original.read();
}

}  // namespace fragscope
