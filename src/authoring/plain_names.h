#pragma once

#include <map>
#include <set>
#include <string>

#include "glsl/token.h"
#include "program/shader.h"

namespace fragscope {

/// Names for a shader that is printed as GLSL ES 3.00: the author's, wherever WebGL2 allows them.
class PlainNames {
public:
    explicit PlainNames(const Shader& shader);

    [[nodiscard]] const std::string& of(const Variable& variable) const;
    [[nodiscard]] std::string of(const Type& type) const;
    /// Of a uniform that the copy of a WGSL shader has for the frame's size.
    [[nodiscard]] const std::string& frameSize() { return allowed("gl_frameSize"); }
    /// Of a function or a member. Asking again gives the same answer.
    [[nodiscard]] const std::string& allowed(const std::string& name);

private:
    void nameStage(const Program& program);
    void nameWgslVariables(const Program& program);
    [[nodiscard]] bool isAllowed(const std::string& name);
    [[nodiscard]] std::string fresh(const std::string& like);

    Lexicon lexicon_;
    std::set<std::string> taken_;
    std::map<std::string, std::string> allowed_;
    std::map<const Variable*, std::string> variables_;
    std::map<const StructType*, std::string> structs_;
};

}  // namespace fragscope
