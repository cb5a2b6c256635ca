#pragma once

// Any plain struct as JSON, by the names of its members. typings.h gives the same in TypeScript.
//
//   struct          an object; a member that is an empty `optional` is left out
//   enum            its enumerator's name, in lowerCamel
//   vector, array   an array, and so is a GLM vector
//   map             an object
//   optional        anywhere but as a member, null if it is empty
//
// Boost.PFR finds the members, so a struct has no base class and is not in an unnamed namespace.

#include <array>
#include <boost/pfr/core.hpp>
#include <boost/pfr/core_name.hpp>
#include <concepts>
#include <glm/fwd.hpp>
#include <limits>
#include <magic_enum/magic_enum.hpp>
#include <map>
#include <type_traits>
#include <utility>

#include "api/json_cursor.h"

namespace fragscope::api {

template <typename T, template <typename...> typename Template>
inline constexpr bool kIs = false;
template <template <typename...> typename Template, typename... Arguments>
inline constexpr bool kIs<Template<Arguments...>, Template> = true;

/// Zero for a type that is not an array of fixed length.
template <typename T>
inline constexpr std::size_t kFixedLength = 0;
template <typename Element, std::size_t Length>
inline constexpr std::size_t kFixedLength<std::array<Element, Length>> = Length;
template <glm::length_t Length, typename Element, glm::qualifier Qualifier>
inline constexpr std::size_t kFixedLength<glm::vec<Length, Element, Qualifier>> = Length;

template <typename Enum>
[[nodiscard]] std::span<const std::string_view> enumeratorsOf() {
    static constexpr auto kNames = magic_enum::enum_names<Enum>();
    static_assert(kNames.size() <= MAGIC_ENUM_RANGE_MAX, "raise it in CMakeLists.txt");
    return kNames;
}

template <typename Struct>
inline constexpr auto kMemberNames = boost::pfr::names_as_array<Struct>();

// These two visit a struct's members in order. Unlike lambdas, they are instantiated once for each
// type of member, however many structs have one, which spares compile time and download.

struct MemberDecoder {
    template <typename Member>
    void operator()(Member& member);

    const Reader& from;
    const std::string_view* name;
    bool good;
};

struct MemberEncoder {
    template <typename Member>
    void operator()(Member& member);

    const Writer& to;
    const std::string_view* name;
};

/// Returns whether the JSON was a `T`. Members that `T` lacks are passed over.
template <typename T>
[[nodiscard]] bool decode(const Reader& from, T& value) {
    if constexpr (requires { from.read(value); }) {
        return from.read(value);
    } else if constexpr (std::integral<T>) {
        static_assert(sizeof(T) <= 4, "a script's numbers cannot hold every wider integer");
        std::int64_t number = 0;
        const bool good =
            from.readWhole(number, std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
        value = static_cast<T>(number);
        return good;
    } else if constexpr (std::is_enum_v<T>) {
        std::size_t index = 0;
        if (!from.readChoice(index, enumeratorsOf<T>())) return false;
        value = magic_enum::enum_value<T>(index);
        return true;
    } else if constexpr (kIs<T, std::optional>) {
        value.reset();
        return from.absent() || decode(from, value.emplace());
    } else if constexpr (kIs<T, std::vector>) {
        bool good = from.expectArray();
        for (std::size_t i = 0; good && i < from.size(); ++i) {
            good = decode(from.element(i), value.emplace_back());
        }
        return good;
    } else if constexpr (kFixedLength<T> > 0) {
        bool good = from.expectArray(kFixedLength<T>);
        for (std::size_t i = 0; good && i < kFixedLength<T>; ++i) {
            good = decode(from.element(i), value[i]);
        }
        return good;
    } else if constexpr (kIs<T, std::map>) {
        if (!from.expectObject()) return false;
        for (const std::string& key : from.keys()) {
            if (!decode(from.member(key), value[key])) return false;
        }
        return true;
    } else {
        MemberDecoder decoder{from, kMemberNames<T>.data(), from.expectObject()};
        boost::pfr::for_each_field(value, decoder);
        return decoder.good;
    }
}

template <typename Struct>
[[gnu::always_inline]] inline void encodeMembers(const Writer& to, Struct& value) {
    to.beginObject(kMemberNames<Struct>.size());
    MemberEncoder encoder{to, kMemberNames<Struct>.data()};
    boost::pfr::for_each_field(value, encoder);
}

/// For a struct that says `kIsDeferred`, since only the deferred part of the core makes one.
template <typename Struct>
[[gnu::abi_tag("deferred"), gnu::noinline]] void encodeDeferred(const Writer& to, Struct& value) {
    encodeMembers(to, value);
}

/// It takes the value's Bytes away, to spare a copy.
template <typename T>
void encode(const Writer& to, T& value) {
    if constexpr (std::same_as<T, Done>) {
        return;
    } else if constexpr (std::same_as<T, bool>) {
        to.write(value);
    } else if constexpr (std::integral<T>) {
        to.write(static_cast<std::int64_t>(value));
    } else if constexpr (std::floating_point<T>) {
        to.write(static_cast<double>(value));
    } else if constexpr (std::same_as<T, AnyNumber>) {
        to.write(value.value);
    } else if constexpr (std::convertible_to<T, std::string_view>) {
        to.write(std::string_view(value));
    } else if constexpr (std::same_as<T, Bytes>) {
        to.attach(std::move(value));
    } else if constexpr (kIs<T, Prewritten>) {
        to.attachJson(value.json);
    } else if constexpr (std::is_enum_v<T>) {
        to.writeChoice(magic_enum::enum_name(value));
    } else if constexpr (kIs<T, std::optional>) {
        if (value) encode(to, *value);
    } else if constexpr (kIs<T, std::vector>) {
        to.beginArray(value.size());
        for (auto& element : value) encode(to.element(), element);
    } else if constexpr (kFixedLength<T> > 0) {
        to.beginArray(kFixedLength<T>);
        for (std::size_t i = 0; i < kFixedLength<T>; ++i) encode(to.element(), value[i]);
    } else if constexpr (kIs<T, std::map>) {
        to.beginObject(value.size());
        for (auto& [key, member] : value) encode(to.member(key), member);
    } else if constexpr (requires { T::kIsDeferred; }) {
        encodeDeferred(to, value);
    } else {
        encodeMembers(to, value);
    }
}

template <typename Member>
void MemberDecoder::operator()(Member& member) {
    good = good && decode(from.member(*name++), member);
}

template <typename Member>
void MemberEncoder::operator()(Member& member) {
    if constexpr (kIs<Member, std::optional>) {
        if (member) encode(to.member(*name), *member);
    } else {
        encode(to.member(*name), member);
    }
    ++name;
}

}  // namespace fragscope::api
