#pragma once

// Values and images in place of a shader's own, for a figure and the command line alike.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "draw/mesh_store.h"
#include "figure/good_passes.h"
#include "figure/image_store.h"
#include "figure/state.h"

namespace fragscope {

/// What is wrong, if anything.
using Refusal = std::optional<std::string>;

/// Reads numbers, `true` and `false`, with commas or blanks between them.
[[nodiscard]] Refusal readNumbers(std::string_view text, std::vector<double>& numbers);

/// `name` may also be an element, as `weights[2]` or `layers[1]` is. A refusal changes nothing.
[[nodiscard]] Refusal overrideUniform(const GoodPasses& passes, const std::string& name,
                                      std::vector<double> values, FigureState& state);
/// The same from text, as `readNumbers` takes it.
[[nodiscard]] Refusal overrideUniformFromText(const GoodPasses& passes, const std::string& name,
                                              std::string_view text, FigureState& state);
/// `name` is as `samplerKey` gives it.
[[nodiscard]] Refusal overrideTexture(const GoodPasses& passes, const std::string& name,
                                      TextureChoice choice, FigureState& state);

/// In place of a sampler's name, `@wood` stands for every sampler, in any pass, that reads that
/// built-in image. They get the other image and keep their options; with none, they get it back.
inline constexpr char kReplacementMark = '@';
[[nodiscard]] bool isReplacement(std::string_view name);
/// The image itself, unless the state replaces it.
[[nodiscard]] std::string replacementOf(const std::string& image, const FigureState& state);

/// One sampler of an array, as `layers[1]`, or the sampler itself if it is no array.
[[nodiscard]] ValuePart samplerElement(const Uniform& sampler, std::uint32_t index);
/// The sampler that has this name, or has an element with it. Null if there is none.
[[nodiscard]] const Uniform* findSampler(const Shader& shader, const std::string& name);
/// The pass that has the sampler with this `samplerKey`, and that sampler. Nulls if there is none.
[[nodiscard]] std::pair<const Shader*, const Uniform*> findSampler(const GoodPasses& passes,
                                                                   const std::string& key);
[[nodiscard]] bool readsKeyboard(const GoodPasses& passes, const FigureState& state);
/// What a sampler, or an element of an array of them, reads: by its override or else its
/// annotation.
[[nodiscard]] TextureChoice textureOf(const Shader& shader, const FigureState& state,
                                      const Uniform& sampler, std::uint32_t element = 0);

/// A sampler, or one element of an array of them, and what it reads.
struct BoundSampler {
    const Uniform& uniform;
    std::uint32_t element = 0;
    TextureChoice choice;

    [[nodiscard]] ValuePart part() const { return samplerElement(uniform, element); }
    /// Its index in `Inputs::textures`.
    [[nodiscard]] std::uint32_t textureIn(const Inputs& inputs) const {
        return inputs.uniforms[uniform.offset + element];
    }
};
/// All of a shader's, whether or not it uses them.
[[nodiscard]] std::vector<BoundSampler> samplersOf(const Shader& shader, const FigureState& state);

/// The shader's defaults with its mesh and the state's images: all that is the same in every frame.
/// A captured draw brings all its inputs. What is left is for `feedHostInputs`, or for a
/// Simulation.
[[nodiscard]] Inputs stillInputsFor(const GoodShader& good, const FigureState& state,
                                    const ImageStore& images, const MeshStore& meshes,
                                    glm::ivec2 frame);

/// Without those about samplers that the state gives an image.
[[nodiscard]] std::vector<const Diagnostic*> diagnosticsFor(const Checked& checked,
                                                            const FigureState& state);

}  // namespace fragscope
