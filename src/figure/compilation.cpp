#include "figure/compilation.h"

#include <algorithm>

#include "glsl/check_passes.h"

namespace fragscope {

void Compilation::load(Bundle bundle) {
    bundle_ = std::move(bundle);
    images_.setFiles(bundle_.images);
    meshes_.setFiles(bundle_.meshes);
    checkedPasses_ = checkPasses(bundle_.sources);
    const auto isGood = [](const CheckedPass& pass) { return pass.checked.shader != nullptr; };
    if (std::ranges::all_of(checkedPasses_, isGood))
        passes_ = std::make_shared<GoodPasses>(checkedPasses_);
    pick();
}

void Compilation::show(const std::string& pass) {
    if (pass == shown_) return;
    shown_ = pass;
    if (!checkedPasses_.empty()) pick();
}

void Compilation::pick() {
    const auto found = std::ranges::find(checkedPasses_, shown_, &CheckedPass::name);
    checked_ = mergePasses(checkedPasses_, std::min<std::size_t>(found - checkedPasses_.begin(),
                                                                 checkedPasses_.size() - 1));
    ++revision_;
    if (!passes_ || passes_->named(shown_).good == good_) return;
    good_ = passes_->named(shown_).good;
    goodRevision_ = revision_;
}

}  // namespace fragscope
