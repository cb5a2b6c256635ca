#include "support/diagnostic_cases.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "languages/check.h"
#include "support/files.h"

namespace fragscope {
namespace {

constexpr std::array<std::string_view, 3> kMarks{"// error: ", "// warning: ", "// note: "};

struct Expectation {
    std::string file;
    int line = 0;
    Severity severity = Severity::Error;
    std::string words;
};

/// Moves a file's expectations out of its text, where they could pass for annotations.
std::string readCase(const std::string& file, std::vector<Expectation>& expectations) {
    std::istringstream lines(readWholeFile(file));
    std::string text;
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        for (std::size_t at = line.size(); at-- > 0;) {
            for (std::size_t kind = 0; kind < kMarks.size(); ++kind) {
                if (!std::string_view(line).substr(at).starts_with(kMarks[kind])) continue;
                line.erase(line.find_last_not_of(' ') + 1);
                expectations.push_back({file, number, static_cast<Severity>(kind),
                                        line.substr(at + kMarks[kind].size())});
                line.erase(at);
            }
        }
        text += line + "\n";
    }
    return text;
}

std::string withLineEnds(const std::string& text, const char* ending) {
    std::string result;
    for (const char c : text) result += c == '\n' ? std::string(ending) : std::string(1, c);
    return result;
}

std::string savedAs(Saving saving, const std::string& text) {
    if (saving == Saving::AsWritten) return text;
    return saving == Saving::MarkAndCrLf ? "\xEF\xBB\xBF" + withLineEnds(text, "\r\n")
                                         : withLineEnds(text.substr(0, text.size() - 1), "\r");
}

void runCase(const std::string& file, Saving saving) {
    SCOPED_TRACE(file);
    std::vector<Expectation> expectations;
    Sources sources{file, {}};
    Checked checked{.missingFiles = {file}};
    for (std::size_t known = 1; known != sources.files.size(); checked = check(sources)) {
        known = sources.files.size();
        for (const std::string& name : checked.missingFiles) {
            if (std::filesystem::exists(name))
                sources.files[name] = savedAs(saving, readCase(name, expectations));
        }
    }

    for (const Diagnostic& diagnostic : checked.diagnostics) {
        const SourceFile& source = checked.files[diagnostic.span.file];
        const auto matched = std::erase_if(expectations, [&](const Expectation& expected) {
            return expected.file == source.name() && expected.severity == diagnostic.severity &&
                   expected.line == source.lineOf(diagnostic.span.begin) &&
                   diagnostic.message.find(expected.words) != std::string::npos;
        });
        EXPECT_EQ(matched, 1U) << "unexpected " << formatDiagnostic(diagnostic, checked.files);
    }
    for (const Expectation& missed : expectations) {
        ADD_FAILURE() << "missing at " << missed.file << ":" << missed.line << ": " << missed.words;
    }
    EXPECT_EQ(checked.shader == nullptr,
              std::ranges::count(checked.diagnostics, Severity::Error, &Diagnostic::severity) > 0);
}

}  // namespace

void runDiagnosticCases(const std::string& folder, const std::string& extension, Saving saving) {
    const auto files = filesUnder(folder, extension);
    ASSERT_FALSE(files.empty());
    for (const auto& file : files) runCase(file.string(), saving);
}

}  // namespace fragscope
