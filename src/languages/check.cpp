#include "languages/check.h"

#include "glsl/check.h"

namespace fragscope {

Checked check(const Sources& sources, std::string_view otherMain) {
    return checkGlsl(sources, otherMain);
}

}  // namespace fragscope
