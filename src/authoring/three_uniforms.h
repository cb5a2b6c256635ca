#pragma once

// Uniforms and their textures as JavaScript for three.js.

#include <map>
#include <string>
#include <vector>

#include "authoring/export.h"
#include "authoring/host_export.h"

namespace fragscope {

/// A member of a material's `uniforms`. three.js takes a struct as objects within an object.
struct ThreeUniform {
    std::string name;
    std::string value;
    bool shareable = true;  // Every pass that has it may have the one object.
};

struct ThreeInputs {
    std::vector<ThreeUniform> uniforms;
    /// What each frame sets in `uniforms`, from the names in `kThreeFeedParameters`.
    std::vector<std::string> feeds;
};

inline constexpr std::string_view kThreeFeedParameters =
    "uniforms, { size, face, frame, time, date, read, sizeOf, matrixOf }";

[[nodiscard]] std::string scriptNumber(float number);

/// Writes each pass's inputs, and keeps what the passes have in common.
class ThreeUniformWriter {
public:
    explicit ThreeUniformWriter(const std::map<std::string, std::string>& files) : files_(&files) {}

    /// `framesAhead` is added to the frame's number.
    [[nodiscard]] ThreeInputs write(const ExportedPass& pass, const Export& code, int framesAhead);

    /// The name of a constant that holds this text.
    [[nodiscard]] std::string dataNamed(const std::string& base64);

    /// The value of `textureN` is the Nth.
    [[nodiscard]] const std::vector<std::string>& textures() const { return textures_; }
    /// Likewise of `dataN`, in Base64.
    [[nodiscard]] const std::vector<std::string>& data() const { return data_; }
    /// A list of the ways in which a buffer or the keyboard is read. Empty if it never is.
    [[nodiscard]] std::string samplingsOf(const std::string& liveImage) const;

private:
    std::string samplerValue(const ExportedPass& pass, const Export::Binding& binding,
                             std::vector<std::string>& feeds);
    std::string textureCode(const SamplerFeed* sampler, const Type& type);
    std::string texelsCode(const FedTexels& texels);

    const std::map<std::string, std::string>* files_;
    std::vector<std::string> textures_;
    std::vector<std::string> data_;
    std::map<std::string, std::vector<std::string>> samplings_;
};

}  // namespace fragscope
