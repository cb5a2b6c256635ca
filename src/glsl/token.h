#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "front/symbol.h"
#include "program/source.h"
#include "program/type.h"

namespace fragscope {

/// The spellings that the front end names. Every Lexicon starts with
/// them. Those from `const` to `flat` are keywords in both versions of the language.
inline constexpr auto kKnownSpellings =
    std::to_array<std::string_view>({"(",         ")",           "[",         "]",
                                     "{",         "}",           ".",         ",",
                                     ":",         ";",           "?",         "#",
                                     "=",         "!",           "~",         "++",
                                     "--",        "+",           "-",         "*",
                                     "/",         "%",           "<<",        ">>",
                                     "&",         "|",           "^",         "<",
                                     "<=",        ">",           ">=",        "==",
                                     "!=",        "&&",          "||",        "^^",
                                     "+=",        "-=",          "*=",        "/=",
                                     "%=",        "<<=",         ">>=",       "&=",
                                     "|=",        "^=",          "const",     "uniform",
                                     "attribute", "varying",     "in",        "out",
                                     "inout",     "invariant",   "lowp",      "mediump",
                                     "highp",     "precision",   "struct",    "if",
                                     "else",      "for",         "while",     "do",
                                     "switch",    "case",        "default",   "break",
                                     "continue",  "discard",     "return",    "true",
                                     "false",     "flat",        "smooth",    "centroid",
                                     "layout",    "void",        "int",       "float",
                                     "sampler2D", "samplerCube", "define",    "undef",
                                     "ifdef",     "ifndef",      "elif",      "endif",
                                     "error",     "pragma",      "extension", "version",
                                     "line",      "include",     "defined",   "es",
                                     "once",      "fragscope",   "__LINE__",  "__FILE__",
                                     "main",      "length",      "location",  "noperspective",
                                     "sample",    "precise"});

/// `"while"_s` is that word's Symbol. An unknown spelling does not compile.
consteval Symbol operator""_s(const char* text, std::size_t length) {
    const auto found = std::ranges::find(kKnownSpellings, std::string_view(text, length));
    if (found == kKnownSpellings.end()) std::abort();
    return Symbol{static_cast<std::uint32_t>(found - kKnownSpellings.begin()) + 1};
}

enum class TokenKind : std::uint8_t {
    End,
    Name,
    Number,
    Punctuation,
    Quoted,     // Only directives take these.
    Stray,      // A character that GLSL does not use.
    Parameter,  // In a macro's body: `symbol` is the parameter's index.
    // The preprocessor sees these as Names, and tells them apart when it is done.
    Keyword,
    TypeName,
    Reserved,
};

struct Token {
    Symbol symbol{};
    TokenKind kind = TokenKind::End;
    bool startsLine = false;
    bool afterSpace = false;
    bool expandable = true;  // False for a macro's name met inside its own expansion.
    Span span;
};

/// The spellings of one run of the front end.
class Lexicon {
public:
    Lexicon();
    Lexicon(const Lexicon&) = delete;
    Lexicon& operator=(const Lexicon&) = delete;

    Symbol intern(const std::string& spelling);
    [[nodiscard]] const std::string& spelling(Symbol symbol) const { return *spellings_[symbol]; }
    [[nodiscard]] const std::vector<const std::string*>& spellings() const { return spellings_; }
    [[nodiscard]] std::size_t size() const { return spellings_.size(); }

    /// What a Name is in this version of the language.
    [[nodiscard]] TokenKind classify(Symbol symbol, bool es300) const;
    /// The built-in type that GLSL ES 3.00 spells so, or null.
    [[nodiscard]] const Type* typeNamed(Symbol symbol) const;

private:
    struct Meaning {
        TokenKind es100 = TokenKind::Name;
        TokenKind es300 = TokenKind::Name;
        Type type;
    };

    Meaning& meaningOf(std::string_view spelling);
    void addTypes();

    std::unordered_map<std::string, std::uint32_t> indices_;
    std::vector<const std::string*> spellings_;
    std::vector<Meaning> meanings_;  // Of the symbols that the constructor made.
};

}  // namespace fragscope
