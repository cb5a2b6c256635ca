#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "eval/tile.h"

namespace fragscope::eval {

/// A shader's bytecode, in each variant that has been asked for.
class Compiled {
public:
    explicit Compiled(std::shared_ptr<const Shader> shader) : shader_(std::move(shader)) {}

    [[nodiscard]] const Shader& shader() const { return *shader_; }
    [[nodiscard]] const std::shared_ptr<const Shader>& sharedShader() const { return shader_; }
    /// Of the variants that watch one site, only the latest is kept.
    [[nodiscard]] Stages stagesFor(Variant variant, const Inputs& inputs);
    /// For a variant that has a limit: only the sites below `limit` are rounded or mended.
    [[nodiscard]] Stages stagesFor(Variant variant, const Inputs& inputs, SiteId limit);
    [[nodiscard]] std::shared_ptr<const Bytecode> vertexCodeFor(Variant variant) {
        return codeOf(*shader_->vertex, variant, vertex_);
    }

private:
    using Cache = std::vector<std::pair<Variant, std::shared_ptr<const Bytecode>>>;

    std::shared_ptr<const Bytecode> codeOf(const Program& program, Variant variant, Cache& cache);

    std::shared_ptr<const Shader> shader_;
    Cache fragment_;
    Cache vertex_;
    /// The latest of each precision, so that a trial in the other does not cost the picture its
    /// own.
    std::array<std::shared_ptr<Geometry>, 2> geometries_;
};

[[nodiscard]] inline Variant variantFor(Watch watch, const Inputs& inputs) {
    return {watch, inputs.half ? Halving::On : Halving::Off};
}

}  // namespace fragscope::eval
