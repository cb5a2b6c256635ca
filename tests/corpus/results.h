#pragma once

// A folder of results has NAME.rgb for each shader that was drawn, and NAME.txt for the reason why
// not, a verdict, or the warnings that came with the picture.

#include <filesystem>
#include <string>
#include <vector>

namespace fragscope {

[[nodiscard]] std::vector<std::filesystem::path> sortedFiles(const std::filesystem::path& folder);
[[nodiscard]] std::filesystem::path pictureIn(const std::filesystem::path& results,
                                              const std::filesystem::path& shader);

/// Each has three bytes for a pixel.
[[nodiscard]] bool picturesAgree(const std::string& one, const std::string& other);
/// How many shaders had each outcome.
void printOutcomes(const std::filesystem::path& results);
/// Judges `subject` where the two drivers agree. A picture that it lacks counts as a miss.
void printAgreement(const std::filesystem::path& subject, const std::filesystem::path& first,
                    const std::filesystem::path& second);

}  // namespace fragscope
