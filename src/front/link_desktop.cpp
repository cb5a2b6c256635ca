#include "front/link_desktop.h"

namespace fragscope {
inline namespace deferred {
namespace {

const std::string& linkNameOf(const Variable& variable) {
    return variable.linkName.empty() ? variable.name : variable.linkName;
}

}  // namespace

[[gnu::noinline]] const Variable* desktopOutputFor(const Variable& input, const Program& vertex) {
    const Variable* named = nullptr;
    for (const Variable& output : vertex.variables) {
        if (output.storage != Storage::Output || output.system != SystemValue::None) continue;
        if (input.location >= 0 && output.location >= 0) {
            if (output.location == input.location) return &output;
        } else if (linkNameOf(output) == linkNameOf(input) ||
                   // A stage that is fitted to this one is GLSL ES, and has no blocks.
                   (vertex.dialect != Dialect::Desktop && output.name == input.memberName())) {
            named = &output;
        }
    }
    return named;
}

}  // namespace deferred
}  // namespace fragscope
