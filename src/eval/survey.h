#pragma once

#include <vector>

#include "program/program.h"

namespace fragscope::eval {

/// What lowering needs to know about a program before it starts.
struct Survey {
    explicit Survey(const Program& program);

    struct FunctionFacts {
        bool inlined = false;
        bool writesGlobals = false;  // Itself or through a callee.
    };

    struct VariableFacts {
        /// It has no initialiser or one that a `case` can skip, is an output, or is handed to a
        /// function that may leave it without a value.
        bool mayBeUnset = false;
        bool writtenByCallee = false;
    };

    std::vector<FunctionFacts> functions;  // By id.
    std::vector<VariableFacts> variables;  // By id.
    bool readsQuad = false;
    bool picksLevels = false;  // Some texture read picks its own.
};

/// What running a statement can change.
struct Writes {
    std::vector<const Variable*> variables;
    bool globals = false;  // Through calls.
};

[[nodiscard]] Writes writesOf(const Stmt& stmt, const Program& program, const Survey& survey);

}  // namespace fragscope::eval
