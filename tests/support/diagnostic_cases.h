#pragma once

#include <cstdint>
#include <string>

namespace fragscope {

/// How an editor may have saved a file. With CR alone it has no final newline.
enum class Saving : std::uint8_t { AsWritten, MarkAndCrLf, CrAlone };

/// Checks every such file under a folder of the repository. A line that ends in `// error: WORDS`,
/// `// warning: WORDS` or `// note: WORDS` must get a diagnostic that holds those words, and no
/// other line may get one.
void runDiagnosticCases(const std::string& folder, const std::string& extension, Saving saving);

}  // namespace fragscope
