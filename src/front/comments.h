#pragma once

#include <span>

#include "front/source_set.h"
#include "front/text_word.h"
#include "program/program.h"

namespace fragscope {

/// The comments that may describe the declaration whose name is at `name`.
struct NearbyComments {
    std::span<const Comment> above;   // The run of whole lines that ends just above its line.
    std::span<const Comment> beside;  // After it on its line.

    NearbyComments(Span name, const SourceSet& files);
};

/// What they say, up to any annotations if it `isAnnotated`.
[[nodiscard]] std::string commentAbout(Span name, const SourceSet& files, bool isAnnotated);

/// The word `annotation` in those comments, and the words that it takes. Empty if it is not there.
[[nodiscard]] std::vector<TextWord> annotationWords(std::string_view annotation, Span name,
                                                    const SourceSet& files);

/// Fills the `comment` of each variable and function.
void attachComments(Program& program, const SourceSet& files);

}  // namespace fragscope
