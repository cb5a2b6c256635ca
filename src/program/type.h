#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ops/word.h"
#include "program/language.h"
#include "program/source.h"

namespace fragscope {

enum class Base : std::uint8_t { Void, Bool, Int, Uint, Float, Sampler, Struct };

enum class Precision : std::uint8_t { None, Low, Medium, High };

enum class SamplerShape : std::uint8_t { Flat, Volume, Cube, Layered };  // 2D, 3D, Cube, 2DArray

struct SamplerKind {
    SamplerShape shape = SamplerShape::Flat;
    Base texel = Base::Float;
    bool shadow = false;
    /// What WGSL calls it: see wgsl_textures.h. A sampler of WGSL's is an Int that has one too.
    std::uint8_t wgslType = 0;
    std::uint8_t wgslFormat = 0;

    /// Whether they take the same images, whatever they are called.
    bool operator==(const SamplerKind& other) const {
        return shape == other.shape && texel == other.texel && shadow == other.shadow;
    }
};

struct StructType;

/// A vector is one column of `rows` scalars. An array of arrays is one of structs, each of
/// which `wrapsArray`, since GLSL ES has no such thing.
struct Type {
    Base base = Base::Void;
    std::uint8_t rows = 1;
    std::uint8_t columns = 1;
    SamplerKind sampler{};
    std::uint32_t arraySize = 0;  // Zero unless this is an array.
    const StructType* structure = nullptr;
    /// WGSL's `f16`: a Float that holds only what binary16 can, in half mode or out of it.
    bool isF16 = false;

    bool operator==(const Type&) const = default;

    static constexpr Type of(Base base, int rows = 1, int columns = 1) {
        return {base, static_cast<std::uint8_t>(rows), static_cast<std::uint8_t>(columns)};
    }

    [[nodiscard]] bool isArray() const { return arraySize != 0; }
    /// A scalar, a vector or a matrix.
    [[nodiscard]] bool isBasic() const {
        return !isArray() && base >= Base::Bool && base <= Base::Float;
    }
    [[nodiscard]] bool isScalar() const { return isBasic() && rows == 1; }
    [[nodiscard]] bool isVector() const { return isBasic() && rows > 1 && columns == 1; }
    [[nodiscard]] bool isMatrix() const { return isBasic() && columns > 1; }
    /// A texture or a sampler, whose number means nothing to a reader.
    [[nodiscard]] bool isHandle() const { return base == Base::Sampler || sampler.wgslType != 0; }

    /// What `[]` gives: an array's element, a matrix's column or a vector's component.
    [[nodiscard]] Type indexed() const;
    /// How many indices `[]` takes.
    [[nodiscard]] std::uint32_t indexCount() const;
    /// Words in a value. A sampler is one word, its index in `Inputs::textures`.
    [[nodiscard]] std::uint32_t scalarCount() const;
    /// The kind of word `scalar` of a value, looking through arrays and structs.
    [[nodiscard]] Base baseAt(std::uint32_t scalar) const;
    /// `vec3`, `mat2x3` and `Light[4]`; or `vec3f`, `mat2x3f` and `array<Light, 4>`.
    [[nodiscard]] std::string name(Language language = Language::Glsl) const;
};

struct StructType {
    struct Member {
        std::string name;
        Type type;
        std::uint32_t offset = 0;  // In words.
        Precision precision = Precision::None;
        Span span{};  // Of the name, where its comment may annotate it.
    };

    std::string name;      // Empty if anonymous. Two scopes may use one name.
    std::uint32_t id = 0;  // Index in `Program::structs`.
    std::vector<Member> members;
    std::uint32_t scalarCount = 0;
    bool holdsHalves = false;  // Some float in it is `mediump` or `lowp`.
    /// It stands for its one member, an array with no name. No reader should see it.
    bool wrapsArray = false;
};

/// The number that a word stands for. Booleans are 0 or 1.
[[nodiscard]] double numberOf(Base base, Word word);
/// The nearest word of that kind.
[[nodiscard]] Word wordFromNumber(Base base, double number);

}  // namespace fragscope
