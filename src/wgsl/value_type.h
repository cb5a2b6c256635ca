#pragma once

// WGSL's own types, which say more than a Program's need to.

#include <deque>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "wgsl/syntax.h"

namespace fragscope::wgsl {

enum class Number : std::uint8_t { Bool, AbstractInt, AbstractFloat, I32, U32, F32, F16 };

[[nodiscard]] constexpr bool isFloat(Number number) {
    return number == Number::AbstractFloat || number >= Number::F32;
}
[[nodiscard]] constexpr bool isInteger(Number number) {
    return number != Number::Bool && !isFloat(number);
}
[[nodiscard]] constexpr bool isAbstract(Number number) {
    return number == Number::AbstractInt || number == Number::AbstractFloat;
}
/// Whether it becomes the other unasked, or is the other.
[[nodiscard]] bool converts(Number from, Number to);

enum class Form : std::uint8_t {
    Faulty,  // Its fault has been reported, and nothing more is said of what has this type.
    Void,
    Scalar,
    Vector,
    Matrix,
    Array,
    Struct,
    Pointer,
    Texture,
    Sampler,
};

enum class AddressSpace : std::uint8_t { Function, Private, Uniform, Immediate, Storage, Handle };

[[nodiscard]] std::string_view nameOf(AddressSpace space);

/// Which of WGSL's textures and samplers a type is.
struct TextureKind {
    SamplerKind read{};

    bool operator==(const TextureKind& other) const {
        return read == other.read && read.wgslType == other.read.wgslType &&
               read.wgslFormat == other.read.wgslFormat;
    }
};

struct Structure;

struct ValueType {
    Form form = Form::Faulty;
    Number number = Number::Bool;  // Of a scalar, a vector or a matrix, or an array of them.
    std::uint8_t rows = 1;
    std::uint8_t columns = 1;
    bool isRuntimeSized = false;                  // An array whose `count` an annotation gives.
    AddressSpace space = AddressSpace::Function;  // Of a pointer.
    TextureKind texture{};
    std::uint32_t count = 0;             // Of an array.
    const ValueType* element = nullptr;  // Of an array or a pointer. It comes from a TypeTable.
    const Structure* structure = nullptr;

    bool operator==(const ValueType&) const = default;

    /// A scalar, a vector or a matrix.
    static constexpr ValueType of(Number number, int rows = 1, int columns = 1) {
        const Form form = columns > 1 ? Form::Matrix : rows > 1 ? Form::Vector : Form::Scalar;
        return {form, number, static_cast<std::uint8_t>(rows), static_cast<std::uint8_t>(columns)};
    }

    [[nodiscard]] bool isFaulty() const { return form == Form::Faulty; }
    [[nodiscard]] bool isBasic() const { return form >= Form::Scalar && form <= Form::Matrix; }
    [[nodiscard]] bool isAbstract() const { return wgsl::isAbstract(number); }
    /// Whether a variable or a function's result can be of it.
    [[nodiscard]] bool isConstructible() const;
    /// What `[]` gives.
    [[nodiscard]] ValueType indexed() const;
    [[nodiscard]] std::uint32_t indexCount() const;
    /// It saturates, as `Type::scalarCount` does.
    [[nodiscard]] std::uint32_t scalarCount() const;
    /// How deep the structs and arrays in it nest, itself included.
    [[nodiscard]] int depth() const;
    /// For a message: `vec3f`, `ptr<function, f32>`, `vec2<abstract-float>`.
    [[nodiscard]] std::string name() const;
};

struct Structure {
    struct Member {
        std::string name;
        ValueType type;
        const syntax::Variable* source = nullptr;  // Null in the result of a built-in.
    };

    std::string name;
    std::vector<Member> members;
    const syntax::Declaration* source = nullptr;
    const StructType* lowered = nullptr;
    bool isConstructible = true;
    int depth = 1;
    std::unordered_map<std::string_view, std::uint32_t> places{};  // Of the members, by name.
};

/// Keeps the types that others refer to, and gives each its place in one Program.
class TypeTable {
public:
    explicit TypeTable(Program& program) : program_(program) {}

    ValueType arrayOf(const ValueType& element, std::uint32_t count, bool isRuntimeSized = false);
    ValueType pointerTo(const ValueType& element, AddressSpace space);
    /// With no `source`, one of that name that is already there is given again.
    ValueType structOf(const std::string& name, std::vector<Structure::Member> members,
                       const syntax::Declaration* source = nullptr);
    /// The same shape of another number.
    ValueType withNumber(const ValueType& type, Number number);
    /// What an abstract type becomes when nothing asks for another.
    ValueType concrete(const ValueType& type);
    [[nodiscard]] bool converts(const ValueType& from, const ValueType& to);

    /// A pointer's is that of what it points to, and a sampler's is a number that stands for it.
    Type lowered(const ValueType& type);

    [[nodiscard]] const std::deque<Structure>& structures() const { return structures_; }

private:
    const ValueType* kept(const ValueType& type);
    const StructType* addStruct(StructType structure);
    Type loweredArray(const ValueType& type);

    Program& program_;
    std::unordered_map<std::string, ValueType> elements_;
    std::unordered_map<const ValueType*, const StructType*> wrappers_;  // By one of `elements_`.
    std::unordered_map<std::string, const Structure*> structuresByName_;
    std::deque<Structure> structures_;
};

}  // namespace fragscope::wgsl
