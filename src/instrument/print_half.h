#pragma once

#include <string>

#include "instrument/spelling.h"

namespace fragscope {

/// Prints the rounding that program/half.h describes. Out of half mode it changes nothing.
class HalfPrinter {
public:
    HalfPrinter(GlslSpelling& spelling, bool on) : spelling_(spelling), on_(on) {}

    /// `text` is the value of `expr`.
    [[nodiscard]] std::string valueOf(const Expr& expr, std::string text);
    /// `text` is the value of `expr`, which is about to be stored at that precision.
    [[nodiscard]] std::string stored(const Expr& expr, Precision precision, std::string text);
    /// Whether what has been stored in such a place must be rounded.
    [[nodiscard]] bool narrows(const Type& type, Precision precision) const;
    /// A `bool` expression that does so.
    [[nodiscard, gnu::abi_tag("deferred")]] std::string narrow(const Type& type,
                                                               std::string_view place);
    /// The function to call in place of a built-in.
    [[nodiscard]] std::string nameOfBuiltin(const Expr& call);

private:
    [[nodiscard, gnu::abi_tag("deferred")]] std::string defineBuiltin(const Expr& call,
                                                                      bool inHalves);
    [[gnu::abi_tag("deferred")]] void defineFor(const Type& type);

    GlslSpelling& spelling_;
    bool on_;
    std::vector<Type> defined_;
};

}  // namespace fragscope
