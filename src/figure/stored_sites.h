#pragma once

// How a stored state names sites. A site's number would change with the compiler, so it is named by
// its place in the text:
//
//     [FILE:]BEGIN-END KIND NTH        as in `120-135 write 0` or `scale.glsl:34-41 expression 0`
//
// FILE is an included file's name without its folders. The shader's own file goes unnamed, since a
// download or an embed may rename it. BEGIN and END count bytes. NTH counts the earlier sites with
// the same name, which a macro makes, since all its sites have one span.

#include <string>
#include <string_view>
#include <vector>

#include "figure/overrides.h"
#include "inspect/outline.h"

namespace fragscope {

/// A name, and for a part of the value, the scalar where it starts.
[[nodiscard]] std::string textOfChosenSite(const Outline& outline, const ChosenSite& chosen);
/// For each, a name and an iteration, with `;` between them.
[[nodiscard]] std::string textOfPins(const Outline& outline, const std::vector<Pin>& pins);

// These also read version 1, which had only numbers.

/// Empty text, or a refusal, leaves `chosen` as it is.
[[nodiscard]] Refusal readChosenSite(const Outline& outline, std::string_view text,
                                     std::optional<ChosenSite>& chosen);
[[nodiscard]] Refusal readPins(const Outline& outline, std::string_view text,
                               std::vector<Pin>& pins);

}  // namespace fragscope
