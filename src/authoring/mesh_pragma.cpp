#include "authoring/mesh_pragma.h"

#include <algorithm>

namespace fragscope {
namespace {

bool hasMeshPragma(const Shader& shader) {
    const Span span = shader.draw.meshSpan;
    return span.end > span.begin && shader.files[span.file].role() == FileRole::Author;
}

/// What the file `from` has to write for it.
std::string wordForMesh(const std::string& mesh, const std::string& from) {
    if (std::ranges::count(kBuiltinMeshes, mesh) > 0) return mesh;
    std::string folder = from.substr(0, from.rfind('/') + 1);
    std::string up;
    for (; !mesh.starts_with(folder); up += "../") {
        folder.pop_back();
        folder.resize(folder.rfind('/') + 1);
    }
    return '"' + up + mesh.substr(folder.size()) + '"';
}

/// The start of the line after `#version`, which must come first. Otherwise the start of the text.
std::size_t placeForPragma(const SourceFile& file) {
    for (int line = 1; line < file.lineCount(); ++line) {
        std::string text(file.lineText(line));
        std::erase_if(text, [](char c) { return c == ' ' || c == '\t'; });
        if (text.starts_with("#version")) return file.lineStart(line + 1);
    }
    return file.text().size() - withoutByteOrderMark(file.text()).size();
}

}  // namespace

bool takesMesh(const Shader& shader) {
    const auto wantsMesh = [](const Uniform& input) { return input.used && !input.output; };
    return !shader.draw.isQuad() || hasMeshPragma(shader) ||
           std::ranges::any_of(shader.stageInputs, wantsMesh);
}

EditedFile withMeshPragma(const Shader& shader, const std::string& mesh) {
    const Span span = shader.draw.meshSpan;
    const SourceFile& file = shader.files[hasMeshPragma(shader) ? span.file : shader.fragmentFile];
    const std::string word = wordForMesh(mesh, file.name());
    std::string text = file.text();
    if (hasMeshPragma(shader)) {
        text.replace(span.begin, span.end - span.begin, word);
    } else {
        const char* ending = text.find("\r\n") == text.npos ? "\n" : "\r\n";
        text.insert(placeForPragma(file), "#pragma fragscope mesh " + word + ending);
    }
    return {file.name(), text};
}

}  // namespace fragscope
