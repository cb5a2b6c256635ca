#include "wgsl/own_words.h"

#include "wgsl/lexer.h"
#include "wgsl/type_names.h"

namespace fragscope::wgsl {

[[gnu::noinline]] bool isKeywordOrType(std::string_view word) {
    return isKeyword(word) || isPredeclaredType(word) || word == "uniform" || word == "storage" ||
           word == "private" || word == "function";
}

}  // namespace fragscope::wgsl
