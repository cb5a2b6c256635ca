#pragma once

#include "glsl/checker.h"
#include "glsl/desktop_versions.h"

namespace fragscope {
inline namespace deferred {

/// The part of a Checker that knows desktop GLSL's interface. Each member of a block, and each part
/// of OpenGL's own state, becomes an ordinary variable that is named as it is written: `fs_in.uv`,
/// `gl_LightSource[0].diffuse`.
class DesktopChecker {
public:
    explicit DesktopChecker(Checker& checker)
        : checker_(checker),
          program_(checker.program_),
          reporter_(checker.reporter_),
          warnings_(program_.rules, reporter_) {}

    // desktop_interface.cpp
    /// Returns false if it is one that the Checker knows.
    bool declaration(const syntax::Declaration& declaration);
    /// -1 after an error.
    int location(const syntax::Expr& source);
    /// Gives a location to each output of a fragment stage that has none.
    void placeOutputs();
    /// Of a stage that has no errors.
    void warnOfVersion();

    // desktop_state.cpp
    /// Nothing if it is one that the Checker knows.
    std::optional<const Expr*> expression(const syntax::Expr& source);

private:
    void block(const syntax::Declaration& declaration);
    void warnOfDeclaration(const syntax::Declaration& declaration);

    [[nodiscard]] bool isBuiltinName(const Token& name) const;
    const Expr* blockMember(const syntax::Expr& source);
    std::optional<const Expr*> call(const syntax::Expr& source);
    std::optional<const Expr*> statePart(const syntax::Expr& source);
    std::optional<const Expr*> derivedMatrix(const syntax::Expr& source);
    /// `row` is `name` with nothing between its brackets. Null if this stage has no such thing.
    Variable* stateVariable(const std::string& name, std::string_view row);
    /// A use that the author did not write.
    const Expr* hiddenUse(const std::string& name);
    Span hiddenSpan();

    Checker& checker_;
    Program& program_;
    Reporter& reporter_;
    VersionWarnings warnings_;
};

}  // namespace deferred
}  // namespace fragscope
