#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "front/source_set.h"

namespace fragscope {

/// A piece of an annotation or a pragma: a run of characters between spaces or commas, or what
/// lies between double quotes.
struct TextWord {
    std::string_view text;
    Span span;
    bool quoted = false;

    [[nodiscard]] std::optional<double> number() const;
};

/// Appends the words of `span`. They are valid until a file is added.
void splitWords(Span span, const SourceSet& files, std::vector<TextWord>& words);

}  // namespace fragscope
