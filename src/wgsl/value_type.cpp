#include "wgsl/value_type.h"

#include <algorithm>
#include <array>

#include "program/half.h"
#include "program/wgsl_textures.h"

namespace fragscope::wgsl {
namespace {

constexpr auto kSpaceNames = std::to_array<std::string_view>(
    {"function", "private", "uniform", "immediate", "storage", "handle"});

std::string nameOfBasic(const ValueType& type) {
    constexpr std::array kNumbers{"bool", "abstract-int", "abstract-float", "i32", "u32",
                                  "f32",  "f16"};
    std::string number = kNumbers.at(static_cast<std::size_t>(type.number));
    if (type.form == Form::Scalar) return number;
    const std::string shape =
        (type.columns > 1 ? "mat" + std::to_string(type.columns) + "x" : "vec") +
        std::to_string(type.rows);
    if (type.number <= Number::AbstractFloat) return shape + "<" + number + ">";
    return shape + (type.number == Number::F16 ? 'h' : number[0]);
}

/// Unlike its name, no other type has it.
std::string keyOfType(const ValueType& type) {
    if (type.structure) return "#" + type.structure->name;
    if (type.form != Form::Array) return type.name();
    return keyOfType(*type.element) + (type.isRuntimeSized ? "(" : "[") +
           std::to_string(type.count);
}

}  // namespace

bool converts(Number from, Number to) {
    return from == to || (from == Number::AbstractInt && to != Number::Bool) ||
           (from == Number::AbstractFloat && isFloat(to));
}

std::string_view nameOf(AddressSpace space) {
    return kSpaceNames.at(static_cast<std::size_t>(space));
}

bool ValueType::isConstructible() const {
    if (form == Form::Array) return !isRuntimeSized && element->isConstructible();
    return structure ? structure->isConstructible : isBasic();
}

ValueType ValueType::indexed() const {
    return form == Form::Array ? *element : of(number, form == Form::Matrix ? rows : 1);
}

std::uint32_t ValueType::indexCount() const {
    if (form == Form::Array) return count;
    return form == Form::Matrix ? columns : rows;
}

std::uint32_t ValueType::scalarCount() const {
    if (structure) return structure->lowered->scalarCount;
    if (form != Form::Array) return rows * columns;
    return static_cast<std::uint32_t>(
        std::min<std::uint64_t>(std::uint64_t{element->scalarCount()} * count, 1U << 30U));
}

int ValueType::depth() const {
    if (structure) return structure->depth;
    return element ? element->depth() + 1 : 0;
}

std::string ValueType::name() const {
    switch (form) {
        case Form::Faulty:
        case Form::Void: return "nothing";
        case Form::Array:
            return "array<" + element->name() +
                   (isRuntimeSized ? ">" : ", " + std::to_string(count) + ">");
        case Form::Struct: return structure->name;
        case Form::Pointer:
            return "ptr<" + std::string(nameOf(space)) + ", " + element->name() + ">";
        case Form::Texture:
        case Form::Sampler: return nameOfHandle(texture.read);
        default: return nameOfBasic(*this);
    }
}

const ValueType* TypeTable::kept(const ValueType& type) {
    return &elements_.try_emplace(keyOfType(type), type).first->second;
}

ValueType TypeTable::arrayOf(const ValueType& element, std::uint32_t count, bool isRuntimeSized) {
    return {.form = Form::Array,
            .number = element.number,
            .isRuntimeSized = isRuntimeSized,
            .count = count,
            .element = kept(element)};
}

ValueType TypeTable::pointerTo(const ValueType& element, AddressSpace space) {
    return {.form = Form::Pointer, .space = space, .element = kept(element)};
}

const StructType* TypeTable::addStruct(StructType structure) {
    structure.id = program_.structs.size();
    for (StructType::Member& member : structure.members) {
        member.offset = structure.scalarCount;
        structure.holdsHalves = structure.holdsHalves || holdsHalves(member.type, member.precision);
        structure.scalarCount =
            std::min(structure.scalarCount + member.type.scalarCount(), 1U << 30U);
    }
    return &program_.structs.emplace_back(std::move(structure));
}

ValueType TypeTable::structOf(const std::string& name, std::vector<Structure::Member> members,
                              const syntax::Declaration* source) {
    const Structure*& found = structuresByName_[name];
    if (found && !source) return {.form = Form::Struct, .structure = found};

    Structure& structure = structures_.emplace_back(Structure{name, std::move(members), source});
    StructType program{.name = name};
    for (const Structure::Member& member : structure.members) {
        structure.places.try_emplace(member.name, program.members.size());
        structure.isConstructible = structure.isConstructible && member.type.isConstructible();
        structure.depth = std::max(structure.depth, member.type.depth() + 1);
        program.members.push_back({.name = member.name,
                                   .type = lowered(member.type),
                                   .span = member.source ? member.source->name.span : Span()});
    }
    structure.lowered = addStruct(std::move(program));
    found = &structure;
    return {.form = Form::Struct, .structure = found};
}

ValueType TypeTable::withNumber(const ValueType& type, Number number) {
    if (type.form == Form::Array)
        return arrayOf(withNumber(*type.element, number), type.count, type.isRuntimeSized);
    return type.isBasic() ? ValueType::of(number, type.rows, type.columns) : type;
}

ValueType TypeTable::concrete(const ValueType& type) {
    if (!type.isAbstract()) return type;
    return withNumber(type, isFloat(type.number) ? Number::F32 : Number::I32);
}

bool TypeTable::converts(const ValueType& from, const ValueType& to) {
    if (from == to) return true;
    return from.isAbstract() && wgsl::converts(from.number, to.number) &&
           withNumber(from, to.number) == to;
}

Type TypeTable::lowered(const ValueType& type) {
    switch (type.form) {
        case Form::Faulty:
        case Form::Void: return {};
        case Form::Pointer: return lowered(*type.element);
        case Form::Sampler: return {.base = Base::Int, .sampler = type.texture.read};
        case Form::Texture: {
            const auto ways = static_cast<std::uint32_t>(program_.samplers.size());
            return {Base::Sampler, 1, 1, type.texture.read, ways > 1 ? ways : 0};
        }
        case Form::Struct: return {.base = Base::Struct, .structure = type.structure->lowered};
        case Form::Array: return loweredArray(concrete(type));
        default: break;
    }
    const Base base = isFloat(type.number)          ? Base::Float
                      : type.number == Number::Bool ? Base::Bool
                      : type.number == Number::U32  ? Base::Uint
                                                    : Base::Int;
    Type basic = Type::of(base, type.rows, type.columns);
    basic.isF16 = type.number == Number::F16;
    return basic;
}

Type TypeTable::loweredArray(const ValueType& type) {
    Type array;
    if (type.element->form == Form::Array) {
        const StructType*& wrapper = wrappers_[type.element];
        if (!wrapper) {
            wrapper =
                addStruct({.members = {{.type = lowered(*type.element)}}, .wrapsArray = true});
        }
        array = {.base = Base::Struct, .structure = wrapper};
    } else {
        array = lowered(*type.element);
    }
    array.arraySize = type.count;
    return array;
}

}  // namespace fragscope::wgsl
