#pragma once

// The bytes that pass between a page's core and its workers'. Both are the same module, so a plain
// value is copied as it lies in memory, and only the length is checked.

#include <algorithm>
#include <cstring>

#include "api/codec.h"
#include "draw/texel_storage.h"
#include "eval/bands.h"

namespace fragscope::api {
inline namespace deferred {

/// Lists a struct's members, for writing and for reading alike.
template <typename Struct, typename Visit>
void forEachMember(Struct& value, Visit& visit) {
    using Plain = std::remove_const_t<Struct>;
    if constexpr (std::same_as<Plain, Raster>) {
        visit(value.rect);
        visit(value.values);
        visit(value.flags);
    } else {
        boost::pfr::for_each_field(value, visit);
    }
}

/// These are never sent: an image is sent as if it were not drawn, an origin has no supply, and a
/// band has no crew.
template <typename T>
inline constexpr bool kStaysBehind =
    std::same_as<T, std::shared_ptr<const DrawnTexels>> ||
    std::same_as<T, std::shared_ptr<const HostSupply>> || std::same_as<T, Crew*>;

/// Writes parcels for one reader. A shared object that was in the last one is not sent again.
class ParcelWriter {
public:
    template <typename T>
    [[nodiscard]] Bytes write(const T& value) {
        (*this)(value);
        before_ = std::exchange(shared_, {quadMesh()});
        return std::exchange(bytes_, {});
    }

    template <typename T>
    void operator()(const T& value) {
        if constexpr (kStaysBehind<T>) {
            return;
        } else if constexpr (std::is_trivially_copyable_v<T>) {
            put(&value, sizeof(T));
        } else if constexpr (kIs<T, std::shared_ptr>) {
            putShared(value);
        } else if constexpr (kIs<T, std::optional>) {
            (*this)(value.has_value());
            if (value) (*this)(*value);
        } else if constexpr (kIs<T, std::map>) {
            (*this)(value.size());
            for (const auto& [key, each] : value) {
                (*this)(key);
                (*this)(each);
            }
        } else if constexpr (requires { value.data(); }) {
            (*this)(value.size());
            if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
                put(value.data(), value.size() * sizeof(value[0]));
            } else {
                for (const auto& each : value) (*this)(each);
            }
        } else {
            forEachMember(value, *this);
        }
    }

private:
    void put(const void* start, std::size_t size) {
        const auto* first = static_cast<const std::uint8_t*>(start);
        bytes_.data.insert(bytes_.data.end(), first, first + size);
    }

    /// First comes its place among those of the last parcel. A new one, or null, is past them.
    template <typename T>
    void putShared(const std::shared_ptr<const T>& value) {
        std::size_t place = value ? 0 : before_.size();
        while (place < before_.size() && before_[place].lock() != value) ++place;
        shared_.emplace_back(value);
        (*this)(place + (value ? 0 : 1));
        if (!value || place < before_.size()) return;
        if constexpr (std::same_as<T, TextureImage>) {
            if (value->drawn) return (*this)(storedCopyOf(*value));
        }
        (*this)(*value);
    }

    Bytes bytes_;
    std::vector<std::weak_ptr<const void>> before_{quadMesh()};
    std::vector<std::weak_ptr<const void>> shared_{quadMesh()};
};

/// Reads every parcel of one writer, in order.
class ParcelReader {
public:
    /// None unless the bytes are just enough for a `T`.
    template <typename T>
    [[nodiscard]] std::optional<T> read(const Bytes& bytes) {
        T value;
        left_ = bytes.data;
        isShort_ = false;
        (*this)(value);
        before_ = std::exchange(shared_, {quadMesh()});
        if (isShort_ || !left_.empty()) return std::nullopt;
        return value;
    }

    template <typename T>
    void operator()(T& value) {
        if constexpr (kStaysBehind<T>) {
            return;
        } else if constexpr (std::is_trivially_copyable_v<T>) {
            get(&value, sizeof(T));
        } else if constexpr (kIs<T, std::shared_ptr>) {
            getShared(value);
        } else if constexpr (kIs<T, std::optional>) {
            if (plain<bool>()) (*this)(value.emplace());
        } else if constexpr (kIs<T, std::map>) {
            for (std::size_t left = count(); left > 0; --left) {
                typename T::key_type key;
                (*this)(key);
                (*this)(value[key]);
            }
        } else if constexpr (requires { value.data(); }) {
            value.resize(count());
            if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
                get(value.data(), value.size() * sizeof(value[0]));
            } else {
                for (auto& each : value) (*this)(each);
            }
        } else {
            forEachMember(value, *this);
        }
    }

private:
    void get(void* start, std::size_t size) {
        isShort_ = isShort_ || size > left_.size();
        if (isShort_ || size == 0) return;
        std::memcpy(start, left_.data(), size);
        left_ = left_.subspan(size);
    }

    std::size_t count() { return std::min(plain<std::size_t>(), left_.size() + 1); }

    template <typename T>
    T plain() {
        T value{};
        get(&value, sizeof(T));
        return value;
    }

    template <typename T>
    void getShared(std::shared_ptr<const T>& value) {
        const auto place = plain<std::size_t>();
        value =
            place < before_.size() ? std::static_pointer_cast<const T>(before_[place]) : nullptr;
        if (place == before_.size()) {
            const auto made = std::make_shared<T>();
            (*this)(*made);
            value = made;
        }
        shared_.push_back(value);
    }

    std::span<const std::uint8_t> left_;
    bool isShort_ = false;
    std::vector<std::shared_ptr<const void>> before_{quadMesh()};
    std::vector<std::shared_ptr<const void>> shared_{quadMesh()};
};

}  // namespace deferred
}  // namespace fragscope::api
