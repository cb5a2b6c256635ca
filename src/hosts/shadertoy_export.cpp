#include "hosts/shadertoy_export.h"

#include <algorithm>
#include <span>

#include "hosts/hosts.h"
#include "json/parse.h"

namespace fragscope {
namespace {

using Json = nlohmann::json;

/// Room for the longest source with every character escaped.
constexpr std::size_t kMaxExportBytes = 8U << 20U;

/// Follows `keys` down through objects. Exports differ in whether they quote a number or a truth,
/// so each is given as text. Anything else, or nothing, is empty.
std::string textAt(const Json& object, std::initializer_list<const char*> keys) {
    const Json* value = &object;
    for (const char* key : keys) {
        value = memberOf(*value, key);
        if (!value) return "";
    }
    if (value->is_boolean()) return value->get<bool>() ? "true" : "false";
    if (value->is_number_unsigned()) return std::to_string(value->get<std::uint64_t>());
    return value->is_string() ? value->get<std::string>() : "";
}

/// Empty unless it is a list.
std::span<const Json> itemsOf(const Json* list) {
    if (!list || !list->is_array()) return {};
    return list->get_ref<const Json::array_t&>();
}

/// The export button writes a shader alone or in a list, and the API wraps it in `Shader`.
std::span<const Json> shadersIn(const Json& file) {
    const Json* list = file.is_array() ? &file : memberOf(file, "shaders");
    return itemsOf(list).empty() ? std::span(&file, 1) : itemsOf(list);
}

/// Text from the file that is safe on one line of a comment.
std::string oneLine(std::string text) {
    std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\\' || c == '@'; }, ' ');
    return printable(text);
}

/// Shadertoy's images are not ours to ship, and its other inputs are not images.
std::string channelPragma(const Json& input) {
    const std::string channel = textAt(input, {"channel"});
    if (channel.size() != 1 || channel[0] < '0' || channel[0] > '3') return "";
    // The API and the export button name the same field differently.
    const std::string kind = textAt(input, {input.contains("ctype") ? "ctype" : "type"});
    std::string reads = "none";
    const char* replaces = "a sound";
    if (kind == "texture" || kind == "video" || kind == "webcam") {
        const std::string filter = textAt(input, {"sampler", "filter"});
        reads = kind == "texture" ? "noise " : "checker ";
        reads += filter == "nearest" || filter == "linear" ? filter : "mipmap";
        reads += textAt(input, {"sampler", "wrap"}) == "clamp" ? " clamp" : " repeat";
        const std::string vflip = textAt(input, {"sampler", "vflip"});
        if (!vflip.empty()) reads += vflip == "true" ? " vflip" : " noflip";
        replaces = kind == "texture" ? "one of Shadertoy's images" : "a video";
    } else if (kind == "cubemap") {
        reads = "cube";
        replaces = "a cube map";
    } else if (kind == "volume") {
        reads = "volume";
        replaces = "a volume";
    } else if (kind == "keyboard" || kind == "buffer") {
        replaces = kind == "keyboard" ? "the keyboard" : "a buffer";
    }
    return "#pragma fragscope channel " + channel + " " + reads + " replaces \"" + replaces +
           "\"\n";
}

}  // namespace

bool isShadertoyExport(std::string_view text) {
    text = withoutByteOrderMark(text);
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    return first < text.size() && (text[first] == '{' || text[first] == '[') &&
           text.find("\"renderpass\"") != std::string_view::npos;
}

ShadertoyImport importShadertoy(std::string_view text) {
    if (text.size() > kMaxExportBytes)
        return {.error = "this JSON is larger than the limit of 8 MiB"};
    Json file;
    if (const JsonFault fault = parseJson(text, file))
        return {.error = "this JSON " + fault.text()};
    const std::span<const Json> shaders = shadersIn(file);
    if (shaders.size() > 1) {
        return {.error = "this JSON holds several shaders; export the one that you want by itself"};
    }
    const Json* wrapped = memberOf(shaders[0], "Shader");
    const Json& shader = wrapped ? *wrapped : shaders[0];

    ShadertoyImport result{.sources = {"Image"},
                           .title = oneLine(textAt(shader, {"info", "name"}))};
    std::string otherPasses;
    std::string footer = "\n\n";
    if (const std::string author = oneLine(textAt(shader, {"info", "username"})); !author.empty()) {
        footer += "// \"" + result.title + "\" by " + author + ", Shadertoy " +
                  oneLine(textAt(shader, {"info", "id"})) + "\n";
    }
    for (const Json& pass : itemsOf(memberOf(shader, "renderpass"))) {
        const std::string type = textAt(pass, {"type"});
        if (type == "common") {
            result.sources.files[std::string(kShadertoy.wrapper->sharedFile)] =
                textAt(pass, {"code"});
        } else if (type == "image") {
            for (const Json& input : itemsOf(memberOf(pass, "inputs")))
                footer += channelPragma(input);
            result.sources.files["Image"] = textAt(pass, {"code"}) + footer;
        } else if (type != "sound" && otherPasses.size() < 100) {
            // A sound pass draws nothing, so the picture is whole without it.
            const std::string name = oneLine(textAt(pass, {"name"}));
            otherPasses += ", " + (name.empty() ? oneLine(type) : name);
        }
    }
    if (!otherPasses.empty()) {
        return {.error = "this is a multi-pass shader (Image" + otherPasses +
                         "), and only a single pass can be run"};
    }
    if (!result.sources.files.contains("Image")) return {.error = "this JSON has no Image pass"};
    return result;
}

}  // namespace fragscope
