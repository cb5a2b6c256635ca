#pragma once

#include <string>
#include <vector>

namespace fragscope {

/// A function of the library, as its text declares it.
struct Signature {
    std::string file;
    std::string name;
    std::string comment;
    std::string result;
    std::vector<std::string> parameterTypes;
    std::vector<std::string> parameterNames;

    /// Statements that call it and write the result to `color`. Each scalar argument is
    /// `scalar`, a GLSL expression of `u`: a float from 0 to 1 that differs by pixel and argument.
    [[nodiscard]] std::string callWith(const std::string& scalar) const;
};

[[nodiscard]] std::vector<Signature> librarySignatures();

}  // namespace fragscope
