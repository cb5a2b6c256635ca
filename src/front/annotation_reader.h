#pragma once

#include <span>

#include "front/text_word.h"
#include "program/annotation.h"
#include "program/shader.h"

namespace fragscope {

[[nodiscard]] bool hasAnnotations(const Variable& variable, const SourceSet& files);

/// Reads the comment of a uniform variable. What is mistyped or does not suit the variable is
/// left out, with a warning.
/// Any annotations in `more` are read first, so that the comment's take their place.
[[nodiscard]] Annotation readAnnotation(const Variable& variable, SourceSet& files, Span more = {});

/// Reads `NAME [FILTER] [WRAP]`. Returns whether that is what `words` are.
bool readTexture(std::span<const TextWord> words, Annotation& annotation);

/// Drops, with a warning, the annotations that name or need a uniform that the shader lacks.
void checkAnnotationReferences(std::span<Uniform> uniforms, Reporter& reporter);

}  // namespace fragscope
