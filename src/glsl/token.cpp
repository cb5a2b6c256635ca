#include "glsl/token.h"

#include <algorithm>
#include <array>

namespace fragscope {
namespace {

constexpr auto kAlwaysReserved =
    std::to_array<std::string_view>({"asm",           "class",         "union",
                                     "enum",          "typedef",       "template",
                                     "this",          "goto",          "inline",
                                     "noinline",      "volatile",      "public",
                                     "static",        "extern",        "external",
                                     "interface",     "long",          "short",
                                     "double",        "half",          "fixed",
                                     "unsigned",      "superp",        "input",
                                     "output",        "hvec2",         "hvec3",
                                     "hvec4",         "dvec2",         "dvec3",
                                     "dvec4",         "fvec2",         "fvec3",
                                     "fvec4",         "sampler1D",     "sampler1DShadow",
                                     "sampler2DRect", "sampler3DRect", "sampler2DRectShadow",
                                     "sizeof",        "cast",          "namespace",
                                     "using"});

constexpr auto kReservedInEs300 = std::to_array<std::string_view>(
    {"coherent", "restrict", "readonly", "writeonly", "resource", "atomic_uint", "noperspective",
     "patch", "sample", "subroutine", "common", "partition", "active", "filter", "image1DShadow",
     "image2DShadow", "image1DArrayShadow", "image2DArrayShadow", "sampler1DArrayShadow"});

/// These are reserved in ES 3.00 with an `i` or a `u` in front, too.
constexpr auto kReservedFamilies = std::to_array<std::string_view>(
    {"image1D", "image2D", "image3D", "imageCube", "image1DArray", "image2DArray", "imageBuffer",
     "sampler1D", "sampler1DArray", "sampler2DRect", "samplerBuffer", "sampler2DMS",
     "sampler2DMSArray"});

}  // namespace

Lexicon::Lexicon() {
    meaningOf("");
    for (const std::string_view word : kKnownSpellings) meaningOf(word);
    for (std::uint32_t i = "const"_s; i <= "layout"_s; ++i) {
        meanings_[i] = {i <= "flat"_s ? TokenKind::Keyword : TokenKind::Name, TokenKind::Keyword};
    }
    for (const std::string_view word : kAlwaysReserved) {
        meaningOf(word) = {TokenKind::Reserved, TokenKind::Reserved};
    }
    for (const std::string_view word : kReservedInEs300) {
        meaningOf(word).es300 = TokenKind::Reserved;
    }
    for (const std::string_view word : kReservedFamilies) {
        for (const char* prefix : {"", "i", "u"}) {
            meaningOf(prefix + std::string(word)).es300 = TokenKind::Reserved;
        }
    }
    meaningOf("packed").es100 = TokenKind::Reserved;
    addTypes();
}

void Lexicon::addTypes() {
    const auto add = [this](const std::string& name, const Type& type, bool inEs100) {
        meaningOf(name) = {inEs100 ? TokenKind::TypeName : TokenKind::Name, TokenKind::TypeName,
                           type};
    };
    add("void", {}, true);
    for (const Base base : {Base::Bool, Base::Int, Base::Uint, Base::Float}) {
        for (int rows = 1; rows <= 4; ++rows) {
            add(Type::of(base, rows).name(), Type::of(base, rows), base != Base::Uint);
        }
        if (base == Base::Bool) continue;
        for (const auto shape : {SamplerShape::Flat, SamplerShape::Volume, SamplerShape::Cube,
                                 SamplerShape::Layered}) {
            Type type = Type::of(Base::Sampler);
            type.sampler = {shape, base, false};
            const bool old = shape == SamplerShape::Flat || shape == SamplerShape::Cube;
            add(type.name(), type, old && base == Base::Float);
            type.sampler.shadow = true;
            if (base == Base::Float && shape != SamplerShape::Volume) add(type.name(), type, false);
        }
    }
    for (int columns = 2; columns <= 4; ++columns) {
        for (int rows = 2; rows <= 4; ++rows) {
            const Type type = Type::of(Base::Float, rows, columns);
            add(type.name(), type, rows == columns);
            if (rows == columns) add(type.name() + "x" + std::to_string(rows), type, false);
        }
    }
}

Lexicon::Meaning& Lexicon::meaningOf(std::string_view spelling) {
    const Symbol symbol = intern(std::string(spelling));
    meanings_.resize(size());
    return meanings_[symbol];
}

Symbol Lexicon::intern(const std::string& spelling) {
    const auto [entry, added] = indices_.try_emplace(spelling, spellings_.size());
    if (added) spellings_.push_back(&entry->first);
    return Symbol{entry->second};
}

TokenKind Lexicon::classify(Symbol symbol, bool es300) const {
    if (symbol >= meanings_.size()) return TokenKind::Name;
    return es300 ? meanings_[symbol].es300 : meanings_[symbol].es100;
}

const Type* Lexicon::typeNamed(Symbol symbol) const {
    if (classify(symbol, true) != TokenKind::TypeName) return nullptr;
    return &meanings_[symbol].type;
}

}  // namespace fragscope
