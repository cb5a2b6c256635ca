#include "wgsl/validation.h"

namespace fragscope::wgsl {

bool refuseCompute(const syntax::Module& module, Reporter& reporter) {
    for (const syntax::Declaration* declaration : module.topLevel) {
        for (const syntax::Attribute& attribute : declaration->attributes) {
            if (attribute.name.text != "compute") continue;
            reporter.fatal(
                attribute.span,
                "Fragscope runs vertex and fragment shaders, and this is a compute shader");
            return true;
        }
    }
    return false;
}

void validate(Checker& checker) {
    for (const syntax::Word& name : checker.module().enables) {
        if (name.text == "f16") continue;
        checker.files().reporter.error(
            name.span, "the extension '{}' is not supported; only f16 is", {name.text});
    }
}

}  // namespace fragscope::wgsl
