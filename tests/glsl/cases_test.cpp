#include <gtest/gtest.h>

#include "support/diagnostic_cases.h"

namespace fragscope {
namespace {

void runCases(Saving saving) { runDiagnosticCases("tests/glsl/cases", ".frag", saving); }

TEST(Cases, AsWritten) { runCases(Saving::AsWritten); }
TEST(Cases, WithAByteOrderMarkAndCrLf) { runCases(Saving::MarkAndCrLf); }
TEST(Cases, WithCrAloneAndNoFinalNewline) { runCases(Saving::CrAlone); }

}  // namespace
}  // namespace fragscope
