#include "figure/compilation.h"

#include <algorithm>
#include <utility>

#include "figure/captured_frame.h"

namespace fragscope {
namespace {

bool isGood(const CheckedPass& pass) { return pass.checked.shader != nullptr; }

}  // namespace

inline namespace deferred {
namespace {

/// Returns whether there were any. The text is good without its mesh, so none is an error.
[[gnu::noinline]] bool addMeshFindings(const MeshStore& meshes, CheckedPasses& passes) {
    bool found = false;
    for (CheckedPass& pass : passes) {
        if (!pass.checked.shader || pass.name == kVertexPass) continue;
        for (Diagnostic& finding : meshes.findingsOn(pass.checked.shader->draw)) {
            finding.severity = std::max(finding.severity, Severity::Warning);
            pass.checked.diagnostics.push_back(std::move(finding));
            found = true;
        }
    }
    return found;
}

}  // namespace
}  // namespace deferred

void Compilation::load(Bundle bundle, CheckedPasses checked) {
    bundle_ = std::move(bundle);
    images_.setFiles(bundle_.images);
    meshes_.setFiles(bundle_.meshes);
    if ((bundle_.meshes || captured_) && takeCapture()) return;
    const bool compiles = std::ranges::all_of(checked, isGood);
    std::shared_ptr<const GoodPasses> passes =
        compiles ? std::make_shared<GoodPasses>(checked) : passes_;
    take(std::move(checked), std::move(passes));
}

[[gnu::noinline]] bool Compilation::takeCapture() {
    captured_ = CapturedFrame::of(bundle_, captured_.get());
    drawnFile_.clear();
    if (captured_) takeDraw(draw_);
    return captured_ != nullptr;
}

[[gnu::noinline]] void Compilation::takeDraw(DrawChoice draw) {
    draw_ = draw;
    const int number = captured_->resolve(draw).number;
    const std::string& file = captured_->capture()->draw(number).file;
    if (std::exchange(drawnFile_, file) == file) return;
    const CapturedFrame::Program& program = captured_->programOf(number);
    take(program.checked, program.passes);
}

void Compilation::take(CheckedPasses checked, std::shared_ptr<const GoodPasses> passes) {
    meshesExamined_ = false;
    passes_ = std::move(passes);
    const CheckedPasses before = std::exchange(checkedPasses_, std::move(checked));
    const bool compiles = std::ranges::all_of(checkedPasses_, isGood);

    const Checked& image = checkedPasses_.back().checked;
    const auto vertexTab = [&](std::shared_ptr<const Shader> shader,
                               std::vector<SourceFile> files) {
        return Checked{
            .shader = std::move(shader), .files = std::move(files), .language = image.language};
    };
    const auto old = std::ranges::find(before, kVertexPass, &CheckedPass::name);
    if (image.vertexFile) {
        checkedPasses_.insert(
            checkedPasses_.end() - 1,
            {std::string(kVertexPass), vertexTab(image.shader, {image.files[*image.vertexFile]})});
    } else if (!compiles && old != before.end()) {
        // An error may keep the vertex stage from being read, and its tab should not flicker.
        checkedPasses_.insert(checkedPasses_.end() - 1,
                              {old->name, vertexTab(nullptr, old->checked.files)});
    }
    pick();
}

void Compilation::show(const std::string& pass, DrawChoice draw) {
    if (captured_) takeDraw(draw);
    if (pass == shown_) return;
    shown_ = pass;
    if (!checkedPasses_.empty()) pick();
}

void Compilation::examineMeshes() {
    if (!std::exchange(meshesExamined_, true) && addMeshFindings(meshes_, checkedPasses_)) pick();
}

void Compilation::pick() {
    const auto found = std::ranges::find(checkedPasses_, shown_, &CheckedPass::name);
    if (found != checkedPasses_.end() && shown_ == kVertexPass &&
        std::ranges::all_of(checkedPasses_, isGood)) {
        found->checked.shader = passes_->named(shown_).good->shader;
        found->checked.files = found->checked.shader->files;
    }
    checked_ = mergePasses(checkedPasses_, std::min<std::size_t>(found - checkedPasses_.begin(),
                                                                 checkedPasses_.size() - 1));
    ++revision_;
    if (!passes_ || passes_->named(shown_).good == good_) return;
    good_ = passes_->named(shown_).good;
    goodRevision_ = revision_;
}

}  // namespace fragscope
