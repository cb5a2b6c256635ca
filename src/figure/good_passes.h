#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <string>
#include <vector>

#include "draw/inputs.h"
#include "eval/evaluator.h"
#include "inspect/outline.h"
#include "program/pass.h"

namespace fragscope {

/// A text that compiled, with what is worked out once for it.
struct GoodShader {
    explicit GoodShader(std::shared_ptr<const Shader> checked)
        : shader(std::move(checked)),
          outline(shader),
          defaults(defaultInputs(*shader)),
          evaluator(shader) {}

    std::shared_ptr<const Shader> shader;
    Outline outline;
    Inputs defaults;
    mutable Evaluator evaluator;  // It changes only in keeping the bytecode that it has made.
};

struct GoodPass {
    std::string name;
    std::shared_ptr<const GoodShader> good;
    std::optional<std::array<int, 2>> size{};  // These two are as in CheckedPass.
    double scale = 1;

    [[nodiscard]] const Shader& shader() const { return *good->shader; }
    [[nodiscard]] glm::ivec2 sizeIn(glm::ivec2 frame) const;
};

/// All the passes of a shader that compiled, in the order in which they run.
class GoodPasses : public std::vector<GoodPass> {
public:
    /// Every pass must have a shader. Passes share their uniforms by name, so one that has no
    /// `@default` in a pass takes another pass's.
    explicit GoodPasses(const CheckedPasses& passes);

    [[nodiscard]] const GoodPass& image() const { return back(); }
    [[nodiscard]] bool hasBuffers() const { return size() > 1; }
    /// Null if there is none. It also finds kVertexPass, which is not among those that run.
    [[nodiscard]] const GoodPass* find(std::string_view name) const;
    /// That pass, or else Image.
    [[nodiscard]] const GoodPass& named(std::string_view name) const;
    /// Of the one that runs, which for kVertexPass is Image.
    [[nodiscard]] std::size_t indexOf(std::string_view name) const;
    /// For a message: "`Buffer A` and `Image`".
    [[nodiscard]] std::string names() const;
    /// The declaration that says most about a uniform or an input: Image's, unless a buffer's has
    /// annotations and that has none. Null if no pass has one.
    [[nodiscard]] const GoodPass* ownerOf(std::string_view uniform) const;
    [[nodiscard]] bool owns(const GoodPass& pass, const Uniform& uniform) const {
        return size() == 1 || ownerOf(uniform.name) == &pass;
    }

private:
    /// Image, checked again with its vertex stage shown, once that is first asked for.
    mutable std::optional<GoodPass> vertex_;
};

}  // namespace fragscope
