// Each function, as a GL driver runs the library's own text.

#ifndef __EMSCRIPTEN__

#include "driver/driver.h"

#include <gtest/gtest.h>

#include "driver/comparison.h"
#include "driver/subject.h"
#include "library/field.h"
#include "library/signatures.h"

namespace fragscope {
namespace {

TEST(Functions, MatchTheDriver) {
    for (const Signature& signature : librarySignatures()) {
        const auto [shader, inputs] =
            Subject::ofText(libraryShader(signature.callWith("2.0 * u - 0.5")), 64, 16);
        const Mismatch mismatch = compareRasters(Evaluator(shader).render(inputs),
                                                 drawOriginal(*shader, inputs), kValueTolerance);
        // Rounding may put a point on the other side of a branch.
        EXPECT_LE(mismatch.pixels, 1U) << signature.name << ' ' << mismatch.first;
    }
}

}  // namespace
}  // namespace fragscope

#endif
