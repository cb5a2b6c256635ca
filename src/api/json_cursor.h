#pragma once

// Places in a JSON tree. They keep the JSON library out of the templates of codec.h, which are
// instantiated for every request, and never throw or abort, whatever the tree holds.

#include <cstddef>
#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/message.h"

namespace fragscope::api {

/// One value of a request. A read that finds something else returns false, and leaves the fault in
/// the Source.
class Reader {
public:
    struct Source {
        std::vector<Bytes> attachments;
        std::string fault{};  // "`request.path[1]` must be a whole number from 0 to 255"
    };

    Reader(const nlohmann::json& root, Source& source) : json_(&root), source_(&source) {}

    /// Whether it is missing or null.
    [[nodiscard]] bool absent() const;

    bool read(bool& truth) const;
    bool read(double& number) const;
    bool read(AnyNumber& number) const;
    bool read(std::string& text) const;
    /// It takes the attachment away.
    bool read(Bytes& bytes) const;
    bool readWhole(std::int64_t& number, std::int64_t least, std::int64_t most) const;
    /// `enumerators` are in UpperCamel, and the JSON has one in lowerCamel.
    bool readChoice(std::size_t& index, std::span<const std::string_view> enumerators) const;

    [[nodiscard]] bool expectObject() const;
    [[nodiscard]] bool expectArray(std::optional<std::size_t> length = {}) const;
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] std::vector<std::string> keys() const;
    /// Both last only as long as this Reader.
    [[nodiscard]] Reader member(std::string_view name) const;
    [[nodiscard]] Reader element(std::size_t index) const;

private:
    bool fail(std::string_view expected) const;
    [[nodiscard]] std::string path() const;

    const nlohmann::json* json_;  // Null for a missing member.
    Source* source_;
    const Reader* parent_ = nullptr;
    std::string_view name_;
    std::optional<std::size_t> index_;
};

/// One value of a reply, which is null until it is written.
class Writer {
public:
    Writer(nlohmann::ordered_json& json, std::vector<Bytes>& attachments)
        : json_(&json), attachments_(&attachments) {}

    void write(bool truth) const;
    void write(std::int64_t number) const;
    /// One that is not finite is `"nan"`, `"inf"` or `"-inf"`.
    void write(double number) const;
    void write(std::string_view text) const;
    void writeChoice(std::string_view enumerator) const;
    void attach(Bytes bytes) const;
    void attachJson(std::string_view json) const;

    /// `room` is the most that will be added.
    void beginObject(std::size_t room) const;
    void beginArray(std::size_t room) const;
    [[nodiscard]] Writer member(std::string_view name) const;
    [[nodiscard]] Writer element() const;

private:
    void attachAs(std::string_view marker, Bytes bytes) const;

    nlohmann::ordered_json* json_;
    std::vector<Bytes>* attachments_;
};

/// How an enumerator is spelled in JSON and TypeScript: `FrameRate` is `frameRate`.
[[nodiscard]] std::string spellingOf(std::string_view enumerator);

}  // namespace fragscope::api
