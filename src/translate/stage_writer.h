#pragma once

#include <map>

#include "translate/body_writer.h"
#include "translate/macro_constants.h"
#include "translate/uniform_words.h"

namespace fragscope::wgsl {

/// What the stages of one shader agree on.
struct ModulePlan : ModuleNeeds {
    /// One line of the note of bindings.
    struct Binding {
        int number = 0;
        std::string name;
        std::string type;
        std::string meaning;
    };

    ModulePlan(const Shader& source, const Inputs& values, std::map<std::string, int>& numbers,
               bool asOneText);

    const Shader& shader;
    const Inputs& inputs;
    /// Both stages go in one text, with only as much of the library as they call.
    bool isOneText;
    const Sources none;
    FileSet files{none};
    std::map<std::string, SamplerImage> images;  // By the sampler's name.
    std::map<std::string, int>& bindingNumbers;  // Several shaders may share an include.

    std::vector<Binding> bindings;                    // Those that the stages use.
    std::vector<std::string> attributes;              // Each is a line of the note.
    std::map<std::string, std::string> declarations;  // The code of each, by name.
    std::set<std::uint32_t> fragmentFiles;
    bool hasClash = false;        // The stages have different code under one name.
    bool groupsUniforms = false;  // There are more than WebGPU has bindings for.
};

/// Writes all that one stage declares, with a Page for each of its files.
class StageWriter : public BodyWriter {
public:
    StageWriter(ModulePlan& plan, const Program& program, ModuleNames& names);

    std::map<std::uint32_t, Page> pages;
    std::size_t headingLines = 0;  // Of its own file's page: those about the whole file.
    std::uint32_t ownFile;

    /// What a host declares comes first, then the library and includes, and a host's `main` last.
    [[nodiscard]] int rankOfFile(std::uint32_t file) const;
    /// A vertex stage that covers the frame, for a fragment stage that has none.
    [[nodiscard]] std::string quadStage();

private:
    struct Item {
        Span span;
        std::string name;
        std::function<void()> write;
        bool standsApart = false;
    };
    /// A scalar or a vector that goes into a stage or comes out of it.
    struct Port {
        const Variable* variable = nullptr;
        std::string attributes;
        std::string name;
        Type type;
        std::string part{};  // Of the variable, such as `[1]`.
    };

    // stage_writer.cpp
    [[nodiscard]] FileRole roleOf(Span span) const { return shader_.files[span.file].role(); }
    [[nodiscard]] bool keepsUnused(Span span) const;
    Page& pageOf(std::uint32_t file);
    void findNeeds();
    void need(const Expr& root);
    void need(const Type& type);
    void renameNamesakes();
    void listMacros();
    void listGlobals();
    void listStruct(const StructType& type);
    void writeItem(const Item& item);

    // write_uniforms.cpp
    void listUniforms();
    [[nodiscard]] std::string resolution();
    [[nodiscard]] std::string bound(const std::string& name, const std::string& space,
                                    const std::string& type, const std::string& meaning,
                                    bool isUsed);
    void writeUniform(const Variable& variable);
    void writeTexture(const Variable& variable);
    void writeUniformGroup(const std::vector<const Variable*>& members);

    // write_entry.cpp
    void listPorts();
    void addPorts(Port whole, int& location, std::vector<Port>& ports);
    [[nodiscard]] std::vector<Port> varyings();
    [[nodiscard]] std::vector<Port> attributes();
    [[nodiscard]] std::vector<Port> outputs();
    [[nodiscard]] std::string portStruct(const std::string& name, const std::vector<Port>& ports);
    [[nodiscard]] std::string described(const Port& port) const;
    void takeSystemInput(const Variable& input, Lines& parameters, Lines& opening);
    void takeInputs(Lines& parameters, Lines& opening);
    [[nodiscard]] std::string clipPosition(const Variable& position);
    void writeEntry();

    ModulePlan& plan_;
    MacroConstants macros_;
    std::vector<Item> items_;
    std::set<const Function*> functions_;  // These four are what is to be written.
    std::set<const Variable*> globals_;
    std::set<const StructType*> structs_;
    std::set<const MacroConstant*> usedMacros_;
    Lines startUp_;  // It gives the globals those values that are not constants.
    std::string resolution_;
};

}  // namespace fragscope::wgsl
