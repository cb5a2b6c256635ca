#pragma once

#include <map>
#include <set>
#include <span>
#include <string>

#include "program/shader.h"

namespace fragscope::wgsl {

/// The names in one module of WGSL: the author's, unless WGSL reserves one or two would clash.
class ModuleNames {
public:
    /// If the stages do not `share`, what both declare has a name in each, uniforms aside.
    ModuleNames(const Shader& shader, std::span<const Program* const> programs, bool share);

    /// From now on, it is asked about this stage. `shader` may be another reading of the same text.
    void turnTo(const Shader& shader, Stage stage);

    [[nodiscard]] std::string of(const Variable& variable);
    [[nodiscard]] std::string of(const Function& function) const;
    [[nodiscard]] std::string of(const Type& type) const;
    [[nodiscard]] std::string ofMacro(const std::string& name, Span definition);
    [[nodiscard]] std::string samplerOf(const Variable& texture);
    [[nodiscard]] static std::string member(const std::string& name);
    /// What a variable or a function that the author calls `name` is called, overloads aside.
    [[nodiscard]] std::string lookUp(const std::string& name) const;

    void rename(const Variable& variable, std::string name);
    /// One that nothing else has.
    [[nodiscard]] std::string fresh(const std::string& like);
    /// Likewise, but asking again gives the same answer.
    [[nodiscard]] const std::string& own(const std::string& like);
    [[nodiscard]] bool isTaken(const std::string& name) const { return taken_.contains(name); }
    /// Its `number`th name, counting from 1, whether or not that is taken.
    [[nodiscard]] static std::string numbered(const std::string& like, int number);

private:
    [[nodiscard]] std::string keyOf(const std::string& name, Span span) const;
    [[nodiscard]] std::string keyOf(const Variable& variable) const;
    [[nodiscard]] std::string keyOf(const Function& function) const;
    [[nodiscard]] std::string keyOf(const StructType& type) const;
    void nameStage(const Program& program);
    [[nodiscard]] std::string wantedFor(const Variable& variable);
    void claim(const std::string& key, const std::string& wanted);
    [[nodiscard]] std::string allowed(const std::string& name);

    const Shader* shader_;
    Stage stage_ = Stage::Fragment;
    bool share_;
    std::set<std::string> taken_;
    std::set<std::string> values_;                 // The names of all variables and functions.
    std::set<std::string> builtins_;               // Those that are called.
    std::set<std::string> claimed_;                // Outside any function.
    std::map<std::string, std::string> declared_;  // By key.
    std::map<std::string, std::string> allowed_;
    std::map<std::string, std::string> own_;
};

/// Whether the WGSL front end feeds a uniform of this name as `uniform` is fed.
[[nodiscard]] bool isFedByName(const std::string& name, const Uniform& uniform);
/// The first piece of a uniform variable.
[[nodiscard]] const Uniform& uniformOf(const Shader& shader, const Variable& variable);

}  // namespace fragscope::wgsl
