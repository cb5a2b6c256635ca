#pragma once

#include <map>
#include <memory>
#include <string>

#include "draw/mesh_store.h"
#include "figure/good_passes.h"
#include "figure/image_store.h"
#include "program/pass.h"

namespace fragscope {

/// A shader with everything that it names.
struct Bundle {
    Sources sources;
    Images images{};
    /// Why an image file has no texels, worded to follow its name: "is too large".
    std::map<std::string, std::string> refusedImages{};
    std::shared_ptr<const MeshFiles> meshes{};  // It may be null.
};

inline namespace deferred {
class CapturedFrame;
}  // namespace deferred

/// The latest text, and the last one that compiled, which goes on drawing while the latest has
/// errors.
class Compilation {
public:
    /// `checked` is of the bundle's sources.
    void load(Bundle bundle, CheckedPasses checked);
    /// Chooses the pass that `checked` and `good` are of. Each is of Image while it has no such
    /// pass. In a capture, they are also of that draw's shaders.
    void show(const std::string& pass, DrawChoice draw);

    /// Adds to the diagnostics what there is to say of each pass's mesh, once after each `load`.
    /// It calls deferred code.
    void examineMeshes();

    [[nodiscard]] const Bundle& bundle() const { return bundle_; }
    [[nodiscard]] const ImageStore& images() const { return images_; }
    [[nodiscard]] const MeshStore& meshes() const { return meshes_; }
    /// Null unless the bundle is a page's frame.
    [[nodiscard]] const CapturedFrame* captured() const { return captured_.get(); }
    [[nodiscard]] const Checked& checked() const { return checked_; }
    /// Those that can be shown: the ones that run, and just before Image any vertex stage, which
    /// has its own file first and leaves its diagnostics to Image.
    [[nodiscard]] const CheckedPasses& checkedPasses() const { return checkedPasses_; }
    /// These two are null before there is one.
    [[nodiscard]] const std::shared_ptr<const GoodPasses>& passes() const { return passes_; }
    [[nodiscard]] const std::shared_ptr<const GoodShader>& good() const { return good_; }

    /// Each goes up when `checked`, or `good`, changes.
    [[nodiscard]] std::uint32_t revision() const { return revision_; }
    [[nodiscard]] std::uint32_t goodRevision() const { return goodRevision_; }

private:
    void take(CheckedPasses checked, std::shared_ptr<const GoodPasses> passes);
    [[gnu::abi_tag("deferred")]] bool takeCapture();
    [[gnu::abi_tag("deferred")]] void takeDraw(DrawChoice draw);
    void pick();

    Bundle bundle_;
    ImageStore images_;
    MeshStore meshes_;
    bool meshesExamined_ = true;
    std::shared_ptr<const CapturedFrame> captured_;
    DrawChoice draw_;
    std::string drawnFile_;  // That draw's fragment shader.
    std::string shown_;
    CheckedPasses checkedPasses_;
    std::shared_ptr<const GoodPasses> passes_;
    Checked checked_;
    std::shared_ptr<const GoodShader> good_;
    std::uint32_t revision_ = 0;
    std::uint32_t goodRevision_ = 0;
};

}  // namespace fragscope
