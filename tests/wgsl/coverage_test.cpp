// Every row of WGSL's built-ins must be among those that the comparisons with WebGPU run.

#include <set>
#include <sstream>

#include "program/builtins.h"
#include "support/files.h"
#include "wgsl/fixture.h"

namespace fragscope {
namespace {

std::string replaced(std::string text, const std::string& old, const std::string& fresh) {
    for (std::size_t at = text.find(old); at != text.npos; at = text.find(old, at + fresh.size()))
        text.replace(at, old.size(), fresh);
    return text;
}

/// A line of operations.txt with N as 2, on operands that are not constants.
Checked checkOperation(const std::string& line, const std::string& number) {
    std::string expression = line.substr(0, line.find(" ; "));
    expression =
        replaced(replaced(replaced(expression, "N<", "2<"), "matN", "mat2"), "{", "array(");
    return checkWgsl("enable f16; alias S = " + number + "; alias T = vec2<S>;",
                     "let zero = 0; _ = " + replaced(expression, "}", "())[zero]") + ";");
}

TEST(WgslBuiltins, AreAllComparedWithWebGpu) {
    std::set<const Builtin*> called;
    const auto add = [&](const Checked& checked) {
        for (const auto& overload : shaderOf(checked)->fragment->overloads)
            called.insert(&overload->builtin());
    };
    for (const auto& file : filesUnder("tests/wgsl/pictures", ".wgsl"))
        add(check({"a.wgsl", {{"a.wgsl", readWholeFile(file)}}}));

    std::istringstream lines(readWholeFile(repositoryPath("tests/wgsl/operations.txt")));
    std::string heading;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with('[')) heading = line.substr(1, line.size() - 2);
        if (line.starts_with("//") || line.find('{') == line.npos) continue;
        std::istringstream numbers(heading);
        for (std::string number; numbers >> number;) add(checkOperation(line, number));
    }

    for (const Builtin& row : wgsl::builtinRows()) {
        // The checker makes a constant of `arrayLength`, which tests/eval/shaders reads.
        if (row.name == "arrayLength") continue;
        EXPECT_TRUE(called.contains(&row)) << row.name << " " << row.modernName;
    }
}

}  // namespace
}  // namespace fragscope
