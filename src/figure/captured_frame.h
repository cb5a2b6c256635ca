#pragma once

#include <map>
#include <memory>
#include <string>

#include "figure/compilation.h"
#include "tools/past.h"

namespace fragscope {
inline namespace deferred {

/// A capture with the shaders of its draws, which are checked as they are first wanted. A figure
/// and the command line each have one.
class CapturedFrame final : public Past, public std::enable_shared_from_this<CapturedFrame> {
public:
    struct Program {
        CheckedPasses checked;
        /// Of the last text that compiled. If none has, it is a shader that draws nothing.
        std::shared_ptr<const GoodPasses> passes;
        bool hasCompiled = false;
    };

    /// Null unless the bundle's shader is one of a capture's. The frame `before` an edit keeps its
    /// programs from being checked again, and from being lost to an error.
    [[nodiscard]] static std::shared_ptr<const CapturedFrame> of(
        const Bundle& bundle, const CapturedFrame* before = nullptr);

    /// Why there is no such draw, if there is none.
    [[nodiscard]] std::optional<std::string> lackOf(int draw) const;
    /// That draw if there is one, or else the last that has the bundle's own shader.
    [[nodiscard]] DrawChoice resolve(DrawChoice choice) const;
    [[nodiscard]] glm::ivec2 frameOf(DrawChoice choice) const;
    [[nodiscard]] const Program& programOf(int draw) const;

    [[nodiscard]] int firstFrame() const override { return 0; }
    [[nodiscard]] std::uint32_t revision() const override { return 0; }
    [[nodiscard]] int firstChangeSince(std::uint32_t /*revision*/) const override {
        return INT32_MAX;
    }
    [[nodiscard]] std::unique_ptr<PastReader> open() const override;
    [[nodiscard]] std::optional<RunOutput> writerOf(const Place& reader, const Inputs& inputs,
                                                    std::uint32_t texture,
                                                    const WeightedTexel& texel) const override;
    [[nodiscard]] const Capture* capture() const override { return capture_.get(); }
    [[nodiscard]] bool mayDiscard(int draw) const override;

private:
    struct Kept {
        Program program;
        bool isCurrent = false;
    };

    std::shared_ptr<const Capture> capture_;
    Sources sources_;
    int opening_ = 1;
    mutable std::map<std::string, Kept> programs_;  // By the fragment shader's file.
};

}  // namespace deferred
}  // namespace fragscope
