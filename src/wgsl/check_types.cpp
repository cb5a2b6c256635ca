// The Checker's reading of types.

#include <algorithm>
#include <cmath>

#include "front/comments.h"
#include "front/text_word.h"
#include "program/limits.h"
#include "wgsl/checker.h"
#include "wgsl/textures.h"
#include "wgsl/wording.h"

namespace fragscope::wgsl {
namespace {

/// Of a runtime-sized array with no `@length`.
constexpr std::uint32_t kUsualRuntimeLength = 16;

/// What follows `@length` in the comments of the declaration that `place` is in.
std::optional<TextWord> lengthAnnotationAt(Span place, const SourceSet& files) {
    const std::vector<TextWord> words = annotationWords("@length", place, files);
    if (words.empty()) return std::nullopt;
    return words[std::min<std::size_t>(words.size() - 1, 1)];
}

}  // namespace

ValueType Checker::notAType(Span span, const char* pattern, Details details) {
    reporter_.error(span, pattern, details);
    return {};
}

ValueType Checker::typeOf(const syntax::Expr& source) {
    if (source.kind != syntax::ExprKind::Name) return notAType(source.span, "expected a type here");
    return typeNamed(source);
}

ValueType Checker::typeNamed(const syntax::Expr& source) {
    const syntax::Word& name = source.word;
    const Meaning* meaning = lookUp(name);
    if (meaning && meaning->kind == Meaning::Kind::Type) {
        if (source.templates.empty()) return meaning->type;
        return notAType(name.span, "'{}' takes nothing between < and >", {name.text});
    }
    if (meaning || isBuiltinFunction(name.text)) {
        wrongKind(name, meaning, "a type");
        return {};
    }
    if (const std::optional<BasicName> basic = readBasicName(name.text))
        return basicType(source, *basic);
    if (name.text == "array") return arrayType(source);
    if (name.text == "ptr") return pointerType(source);
    if (isPredeclaredType(name.text)) return textureType(*this, source);
    undeclared(name, Meaning::Kind::Type);
    return {};
}

ValueType Checker::basicType(const syntax::Expr& source, const BasicName& basic) {
    const syntax::Word& name = source.word;
    if (basic.number) {
        if (!source.templates.empty())
            return notAType(name.span, "'{}' takes nothing between < and >", {name.text});
        if (basic.number == Number::F16) requireF16(name.span);
        return ValueType::of(*basic.number, basic.rows, basic.columns);
    }
    if (source.templates.size() != 1) {
        return notAType(name.span, "say which numbers a {} holds: write {}f or {}<f32>",
                        {name.text, name.text, name.text});
    }
    const ValueType scalar = typeOf(*source.templates[0]);
    if (scalar.isFaulty()) return {};
    if (scalar.form != Form::Scalar || (basic.columns > 1 && !isFloat(scalar.number))) {
        return notAType(
            source.templates[0]->span, "a {} holds {}, and not {}",
            {name.text, basic.columns > 1 ? "f32 or f16" : "numbers or bools", scalar.name()});
    }
    return ValueType::of(scalar.number, basic.rows, basic.columns);
}

ValueType Checker::arrayType(const syntax::Expr& source) {
    const auto& templates = source.templates;
    if (templates.empty() || templates.size() > 2)
        return notAType(source.span, "an array's type is written like array<f32, 4>");
    const ValueType element = typeOf(*templates[0]);
    if (element.isFaulty()) return {};
    if (!element.isConstructible())
        return notAType(templates[0]->span, "an array cannot hold {}", {aType(element)});
    if (templates.size() == 1)
        return limited(types.arrayOf(element, runtimeLength(source), true), source.span);

    const std::optional<std::int64_t> count = wholeConstant(*templates[1], "an array's size");
    if (!count) return {};
    if (*count < 1) return notAType(templates[1]->span, "an array needs at least one element");
    const auto bounded = static_cast<std::uint32_t>(std::min<std::int64_t>(*count, UINT32_MAX));
    return limited(types.arrayOf(element, bounded), source.span);
}

std::uint32_t Checker::runtimeLength(const syntax::Expr& array) {
    const std::optional<TextWord> word = lengthAnnotationAt(array.span, files_);
    if (!word) return kUsualRuntimeLength;
    const double length = word->number().value_or(0);
    if (length >= 1 && length <= kMaxScalars && length == std::floor(length))
        return static_cast<std::uint32_t>(length);
    reporter_.warning(word->span, "ignoring this @length: it takes a whole number from 1 to {}",
                      {kMaxScalars});
    return kUsualRuntimeLength;
}

std::optional<AddressSpace> Checker::addressSpace(const syntax::Expr& space,
                                                  const syntax::Expr* access) {
    using enum AddressSpace;
    for (const AddressSpace each : {Function, Private, Uniform, Immediate, Storage}) {
        if (enumerant(space) != wgsl::nameOf(each)) continue;
        if (!access || (each == Storage && enumerant(*access) == "read")) return each;
        reporter_.error(access->span, each == Storage
                                          ? "the access to a storage buffer here must be 'read'"
                                          : "only the 'storage' address space takes an access");
        return std::nullopt;
    }
    reporter_.error(space.span, "expected an address space: function, private, uniform or storage");
    return std::nullopt;
}

ValueType Checker::pointerType(const syntax::Expr& source) {
    const auto& templates = source.templates;
    if (templates.size() < 2 || templates.size() > 3)
        return notAType(source.span, "a pointer's type is written like ptr<function, f32>");
    const std::optional<AddressSpace> space =
        addressSpace(*templates[0], templates.size() == 3 ? templates[2] : nullptr);
    const ValueType element = typeOf(*templates[1]);
    if (!space || element.isFaulty()) return {};
    if (element.form >= Form::Pointer ||
        (!element.isConstructible() && *space != AddressSpace::Storage)) {
        return notAType(templates[1]->span, "a pointer to '{}' cannot point to {}",
                        {wgsl::nameOf(*space), aType(element)});
    }
    return types.pointerTo(element, *space);
}

ValueType Checker::structType(const syntax::Declaration& source) {
    std::vector<Structure::Member> members;
    std::unordered_map<std::string_view, Span> names;
    bool isSound = true;
    for (const syntax::Variable* member : source.members) {
        ValueType type = typeOf(*member->type);
        const bool mayBeOpen = member == source.members.back() && type.isRuntimeSized;
        if (!type.isFaulty() && !type.isConstructible() && !mayBeOpen) {
            type = type.isRuntimeSized
                       ? notAType(member->type->span,
                                  "only a struct's last member can be an array with no size")
                       : notAType(member->type->span, "a struct cannot hold {}", {aType(type)});
        }
        if (const auto [first, isNew] = names.try_emplace(member->name.text, member->name.span);
            !isNew) {
            reporter_.error(member->name.span, "the struct already has a member '{}'",
                            {member->name.text});
            reporter_.note(first->second, "it is declared here");
        }
        isSound = isSound && !type.isFaulty();
        members.push_back({std::string(member->name.text), type, member});
    }
    if (members.empty()) return notAType(source.name.span, "a struct needs at least one member");
    if (!isSound) return {};
    return limited(types.structOf(std::string(source.name.text), std::move(members), &source),
                   source.name.span);
}

}  // namespace fragscope::wgsl
