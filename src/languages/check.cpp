#include "languages/check.h"

#include "glsl/check.h"
#include "hosts/language_guess.h"
#include "wgsl/check.h"

namespace fragscope {
namespace {

bool looksLikeWgsl(const Sources& sources) {
    const auto main = sources.files.find(sources.main);
    if (sources.language || main == sources.files.end()) return false;
    return sources.skipsHosts ? isWgslName(main->first) : isWgslText(main->first, main->second);
}

Checked checkAsWgsl(const Sources& sources, std::string_view otherMain) {
    if (!sources.skipsWgsl && !sources.skipsHosts) return wgsl::check(sources, otherMain);
    return {.mayNeedHost = sources.skipsHosts, .language = Language::Wgsl};
}

Checked checkInItsLanguage(const Sources& sources, std::string_view otherMain) {
    if (sources.language == Language::Wgsl) return checkAsWgsl(sources, otherMain);
    if (isWgslName(sources.main) && looksLikeWgsl(sources)) return checkAsWgsl(sources, otherMain);
    // What runs as GLSL is GLSL, so only a text that fails is looked at again.
    Checked checked = checkGlsl(sources, otherMain);
    if (!checked.shader && looksLikeWgsl(sources)) return checkAsWgsl(sources, otherMain);
    return checked;
}

}  // namespace

Checked check(const Sources& sources, std::string_view otherMain) {
    Checked checked = checkInItsLanguage(sources, otherMain);
    // Nobody else has the shader yet.
    if (checked.shader && !sources.supply && otherMain.empty())
        std::const_pointer_cast<Shader>(checked.shader)->origin =
            std::make_shared<Sources>(sources);
    return checked;
}

}  // namespace fragscope
