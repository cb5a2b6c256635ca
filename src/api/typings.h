#pragma once

// The TypeScript for what codec.h reads and writes. Only native builds have any use for it.

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

#include "api/codec.h"

namespace fragscope::api {

/// Collects the declarations of one TypeScript module.
class Typings {
public:
    /// How to write a `T`. Each struct and enum that it reaches is declared, under its C++ name.
    template <typename T>
    [[nodiscard]] std::string typeOf() {
        if constexpr (std::same_as<T, Done>) {
            return "null";
        } else if constexpr (std::same_as<T, bool>) {
            return "boolean";
        } else if constexpr (std::is_arithmetic_v<T>) {
            return "number";
        } else if constexpr (std::same_as<T, AnyNumber>) {
            return declare("AnyNumber", "type AnyNumber = number | 'nan' | 'inf' | '-inf';");
        } else if constexpr (std::convertible_to<T, std::string_view>) {
            return "string";
        } else if constexpr (std::same_as<T, Bytes>) {
            return "Uint8Array";
        } else if constexpr (kIs<T, std::variant>) {
            return typeOf<std::variant_alternative_t<0, T>>();  // What a Result is if it succeeds.
        } else if constexpr (kIs<T, Prewritten>) {
            return shapeOf(T());
        } else if constexpr (std::is_enum_v<T>) {
            return declareEnum(unqualifiedName(typeid(T)), enumeratorsOf<T>());
        } else if constexpr (kIs<T, std::optional>) {
            return typeOf<typename T::value_type>() + " | null";
        } else if constexpr (kIs<T, std::vector>) {
            return arrayOf(typeOf<typename T::value_type>());
        } else if constexpr (kFixedLength<T> > 0) {
            return tupleOf(typeOf<typename T::value_type>(), kFixedLength<T>);
        } else if constexpr (kIs<T, std::map>) {
            return "Record<string, " + typeOf<typename T::mapped_type>() + ">";
        } else {
            T sample{};
            MemberTyper typer{*this, kMemberNames<T>.data()};
            boost::pfr::for_each_field(sample, typer);
            return declareInterface(unqualifiedName(typeid(T)), typer.members);
        }
    }

    /// Each member is written whole, as in `line?: number`. Returns the name.
    std::string declareInterface(const std::string& name, std::span<const std::string> members);

    /// A value that scripts need before any WebAssembly has loaded.
    template <typename T>
    void declareConstant(const std::string& name, T value) {
        const std::string type = typeOf<T>();
        const std::string json = jsonOf(
            [](const Writer& to, void* given) { encode(to, *static_cast<T*>(given)); }, &value);
        declare(name, "const " + name + ": " + type + " = " + json + ";");
    }

    /// A request's member of an interface, after its name. `request` is empty if it takes nothing.
    [[nodiscard]] static std::string entryOf(const std::string& request, bool question, bool fails,
                                             const std::string& reply);

    /// The declarations, by name.
    [[nodiscard]] std::string text() const;
    /// Names that two different types would have.
    [[nodiscard]] const std::vector<std::string>& clashes() const { return clashes_; }

private:
    struct MemberTyper {
        template <typename Member>
        void operator()(Member& /*member*/) {
            if constexpr (kIs<Member, std::optional>) {
                add("?: ", typings.typeOf<typename Member::value_type>());
            } else {
                add(": ", typings.typeOf<Member>());
            }
        }
        void add(const char* colon, const std::string& type) {
            members.push_back(std::string(*name++) + colon + type);
        }

        Typings& typings;
        const std::string_view* name;
        std::vector<std::string> members{};
    };

    template <typename Shape>
    [[nodiscard]] std::string shapeOf(const Prewritten<Shape>& /*reply*/) {
        return typeOf<Shape>();
    }

    [[nodiscard]] static std::string unqualifiedName(const std::type_info& type);
    [[nodiscard]] static std::string arrayOf(const std::string& element);
    [[nodiscard]] static std::string tupleOf(const std::string& element, std::size_t length);
    [[nodiscard]] static std::string jsonOf(void (*write)(const Writer&, void*), void* value);
    std::string declareEnum(const std::string& name, std::span<const std::string_view> enumerators);
    std::string declare(const std::string& name, const std::string& declaration);

    std::map<std::string, std::string> declarations_;
    std::vector<std::string> clashes_;
};

}  // namespace fragscope::api
