#include "formats/saved_shader.h"

#include <boost/beast/core/detail/base64.hpp>
#include <cmath>
#include <optional>

#include "formats/file_kind.h"
#include "json/parse.h"

namespace fragscope {
namespace {

using Json = nlohmann::json;
using Texts = std::map<std::string, std::string>;
using Damage = std::optional<std::string>;

/// A name from the file, made safe and short enough for a message.
std::string quotedName(std::string_view name) {
    constexpr std::size_t kLongest = 100;
    return "`" + printable(name.substr(0, kLongest)) + (name.size() > kLongest ? "…`" : "`");
}

/// Takes what a browser's `atob` takes: blanks are skipped, and the padding may be left off.
std::optional<std::string> bytesOfBase64(std::string text) {
    std::erase_if(
        text, [](char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\f' || c == '\r'; });
    if (text.size() % 4 == 0 && text.ends_with('=')) {
        text.resize(text.size() - (text.ends_with("==") ? 2 : 1));
    }
    if (text.size() % 4 == 1) return std::nullopt;
    std::string bytes(text.size() * 3 / 4, '\0');
    const auto read = boost::beast::detail::base64::decode(bytes.data(), text.data(), text.size());
    if (read.second != text.size()) return std::nullopt;
    return bytes;
}

/// Moves the texts out of `file`, since they may be large. An absent member is no damage.
Damage takeTexts(Json& file, const std::string& key, Texts& texts) {
    const auto member = file.find(key);
    if (member == file.end()) return {};
    if (!member->is_object()) return "`" + key + "` is not an object";
    for (auto& [name, value] : member->get_ref<Json::object_t&>()) {
        if (!value.is_string()) return quotedName(name) + " in `" + key + "` is not text";
        texts[name] = std::move(value.get_ref<std::string&>());
    }
    return {};
}

Damage takeMembers(Json& file, SavedShader& saved) {
    if (const auto title = file.find("title"); title != file.end()) {
        if (!title->is_string()) return "`title` is not text";
        saved.title = title->get<std::string>();
    }
    const Json* main = memberOf(file, "main");
    if (!main || !main->is_string()) return "it has no `main` to name the shader";
    saved.sources.main = main->get<std::string>();
    if (Damage damage = takeTexts(file, "files", saved.sources.files)) return damage;
    if (!saved.sources.files.contains(saved.sources.main)) {
        return "`main` is " + quotedName(saved.sources.main) + ", which is not among its `files`";
    }
    if (Damage damage = takeTexts(file, "images", saved.images)) return damage;
    for (auto& [name, image] : saved.images) {
        std::optional<std::string> bytes = bytesOfBase64(std::move(image));
        if (!bytes) return quotedName(name) + " in `images` is not Base64";
        image = std::move(*bytes);
    }
    return takeTexts(file, "state", saved.state);
}

}  // namespace

SavedShader readSavedShader(std::string_view text) {
    if (const std::size_t limit = maxFileBytes(FileKind::SavedShader); text.size() > limit) {
        return {"it is larger than the limit of " + std::to_string(limit >> 20U) + " MiB"};
    }
    Json file;
    if (const JsonFault fault = parseJson(text, file)) return {"it " + fault.text()};

    const Json* member = memberOf(file, "fragscope");
    const double version = member && member->is_number() ? member->get<double>() : 0;
    if (version > kSavedShaderVersion) {
        return {"it was saved by a newer version of Fragscope; this one reads up to version " +
                std::to_string(kSavedShaderVersion) + " of the format"};
    }
    if (version < 1 || version != std::floor(version)) {
        return {"it is damaged: it has no version number in `fragscope`"};
    }
    SavedShader saved;
    if (const Damage damage = takeMembers(file, saved)) return {"it is damaged: " + *damage};
    return saved;
}

}  // namespace fragscope
