#include "driver/subject.h"

#include <stdexcept>

#include "driver/driver.h"
#include "files/shader_file.h"
#include "languages/check.h"

namespace fragscope {
namespace {

Subject subjectOf(const Checked& checked, const Inputs* withImages, int width, int height) {
    if (!checked.shader) {
        std::string report;
        for (const Diagnostic& diagnostic : checked.diagnostics) {
            report += formatDiagnostic(diagnostic, checked.files);
        }
        throw std::runtime_error(report);
    }
    Subject subject{checked.shader, withImages ? *withImages : defaultInputs(*checked.shader)};
    subject.inputs.width = width;
    subject.inputs.height = height;
    subject.inputs.driver = sharedGpu().traits();
    feedHostInputs(*subject.shader, {}, subject.inputs);
    return subject;
}

}  // namespace

Subject Subject::ofText(const std::string& text, int width, int height) {
    return subjectOf(check({"test.frag", {{"test.frag", text}}}), nullptr, width, height);
}

Subject Subject::ofStages(const std::string& vertex, const std::string& fragment, int width,
                          int height, Stage shown) {
    Sources sources{"test.frag", {{"test.frag", fragment}, {"test.vert", vertex}}};
    sources.vertex = "test.vert";
    sources.shown = shown;
    return subjectOf(check(sources), nullptr, width, height);
}

Subject Subject::ofFile(const std::string& path, int width, int height) {
    const LoadedShader loaded = loadShader(path);
    if (!loaded.failure.empty()) throw std::runtime_error(loaded.failure);
    return subjectOf(loaded.checked, &loaded.inputs, width, height);
}

void Subject::set(const std::string& name, const std::vector<double>& values) {
    if (const auto refusal = setUniform(*shader, name, values, inputs)) {
        throw std::runtime_error(*refusal);
    }
}

}  // namespace fragscope
