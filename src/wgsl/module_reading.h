#pragma once

#include <memory>
#include <optional>

#include "wgsl/checker.h"
#include "wgsl/wgsl_files.h"

namespace fragscope::wgsl {

/// The Checker's run over a Module, for one stage. It has all that could be made of the text,
/// errors or not, and no `main`.
class ModuleReading {
public:
    /// `isFirst` also applies the rules that a second reading of the Module need not apply again.
    ModuleReading(const syntax::Module& module, WgslFiles& files, Stage stage, bool isFirst = true);

    std::unique_ptr<Program> program;
    Checker checker;
};

/// One file with all that it imports, for an editor, which needs names and types in a text that
/// may have errors. `sources` must outlive it.
class TextReading {
public:
    explicit TextReading(const Sources& sources);

    WgslFiles files;  // The first is `sources.main`.
    syntax::Module module;
    std::optional<ModuleReading> reading;  // Always there.
};

}  // namespace fragscope::wgsl
