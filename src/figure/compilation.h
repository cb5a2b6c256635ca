#pragma once

#include <map>
#include <memory>
#include <string>

#include "eval/evaluator.h"
#include "figure/image_store.h"
#include "glsl/check.h"
#include "inspect/outline.h"

namespace fragscope {

/// A shader with everything that it names.
struct Bundle {
    Sources sources;
    Images images{};
    /// Why an image file has no texels, worded to follow its name: "is too large".
    std::map<std::string, std::string> refusedImages{};
};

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

/// The latest text, and the last one that compiled, which goes on drawing while the latest has
/// errors.
class Compilation {
public:
    void load(Bundle bundle) {
        bundle_ = std::move(bundle);
        images_.setFiles(bundle_.images);
        checked_ = check(bundle_.sources);
        ++revision_;
        if (!checked_.shader) return;
        good_ = std::make_shared<GoodShader>(checked_.shader);
        goodRevision_ = revision_;
    }

    [[nodiscard]] const Bundle& bundle() const { return bundle_; }
    [[nodiscard]] const ImageStore& images() const { return images_; }
    [[nodiscard]] const Checked& checked() const { return checked_; }
    /// Null before there is one.
    [[nodiscard]] const std::shared_ptr<const GoodShader>& good() const { return good_; }

    /// How many texts there have been, and which of them is the good one.
    [[nodiscard]] std::uint32_t revision() const { return revision_; }
    [[nodiscard]] std::uint32_t goodRevision() const { return goodRevision_; }

private:
    Bundle bundle_;
    ImageStore images_;
    Checked checked_;
    std::shared_ptr<const GoodShader> good_;
    std::uint32_t revision_ = 0;
    std::uint32_t goodRevision_ = 0;
};

}  // namespace fragscope
