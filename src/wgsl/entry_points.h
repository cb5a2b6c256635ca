#pragma once

// What a module's entry points take and give. `validate` has found no fault in them.

#include <optional>
#include <string>
#include <vector>

#include "wgsl/checker.h"

namespace fragscope::wgsl {

/// One value that goes into a stage or comes out of it.
struct StagePort {
    std::string name;  // `uv`, or `in.uv` for a member of a parameter.
    Span span;
    Type type;
    std::size_t parameter = 0;              // Of an input.
    std::optional<std::uint32_t> member{};  // Of that parameter, or of the result.
    std::string_view builtin{};
    int location = -1;
    bool isFlat = false;
    bool takesEither = false;  // Vertex of a primitive, if it is flat.
    bool isLinear = false;
};

struct EntryPoint {
    Stage stage = Stage::Fragment;
    const Meaning* meaning = nullptr;
    std::vector<StagePort> inputs{};
    std::vector<StagePort> outputs{};
};

/// In the order of the text.
[[nodiscard]] std::vector<EntryPoint> entryPointsOf(Checker& checker);

/// The first input of `fragment` for which `vertex` has no output of its kind. Null if they fit.
[[nodiscard]] const StagePort* unfedInput(const EntryPoint& fragment, const EntryPoint& vertex);

}  // namespace fragscope::wgsl
