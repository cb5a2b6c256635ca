#include <gtest/gtest.h>

#include "support/diagnostic_cases.h"

namespace fragscope {
namespace {

void runCases(Saving saving) { runDiagnosticCases("tests/wgsl/cases", ".wgsl", saving); }

TEST(WgslCases, AsWritten) { runCases(Saving::AsWritten); }
TEST(WgslCases, WithAByteOrderMarkAndCrLf) { runCases(Saving::MarkAndCrLf); }
TEST(WgslCases, WithCrAloneAndNoFinalNewline) { runCases(Saving::CrAlone); }

}  // namespace
}  // namespace fragscope
