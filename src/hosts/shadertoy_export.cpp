#include "hosts/shadertoy_export.h"

#include <algorithm>

namespace fragscope {
namespace {

std::string fieldAt(const JsonFields& json, const std::string& path) {
    const auto found = json.find(path);
    return found == json.end() ? "" : found->second;
}

/// Text from the file that is safe on one line of a comment.
std::string oneLine(std::string text) {
    std::ranges::replace_if(
        text, [](char c) { return c == '\n' || c == '\\' || c == '@'; }, ' ');
    return printable(text);
}

/// Shadertoy's images are not ours to ship, and its other inputs are not images.
std::string channelPragma(const JsonFields& json, const std::string& input) {
    const std::string channel = fieldAt(json, input + "/channel");
    if (channel.size() != 1 || channel[0] < '0' || channel[0] > '3') return "";
    // The API and the export button name the same field differently.
    const std::string kind =
        fieldAt(json, input + (json.contains(input + "/ctype") ? "/ctype" : "/type"));
    std::string reads = "none";
    const char* replaces = "a sound";
    if (kind == "texture" || kind == "video" || kind == "webcam") {
        const std::string filter = fieldAt(json, input + "/sampler/filter");
        reads = kind == "texture" ? "noise " : "checker ";
        reads += filter == "nearest" || filter == "linear" ? filter : "mipmap";
        reads += fieldAt(json, input + "/sampler/wrap") == "clamp" ? " clamp" : " repeat";
        const std::string vflip = fieldAt(json, input + "/sampler/vflip");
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

ShadertoyImport importShadertoyFields(const JsonFields& json) {
    if (json.empty()) return {.error = "this JSON is damaged, or was cut short"};
    std::string root;
    for (const char* candidate : {"/Shader", "/0", "/0/Shader", "/shaders/0"}) {
        if (json.contains(std::string(candidate) + "/renderpass")) root = candidate;
    }
    if (json.contains("/1") || json.contains("/shaders/1")) {
        return {.error = "this JSON holds several shaders; export the one that you want by itself"};
    }

    ShadertoyImport result{.sources = {"Image"},
                           .title = oneLine(fieldAt(json, root + "/info/name"))};
    std::string otherPasses;
    std::string footer = "\n\n";
    if (const std::string author = oneLine(fieldAt(json, root + "/info/username"));
        !author.empty()) {
        footer += "// \"" + result.title + "\" by " + author + ", Shadertoy " +
                  oneLine(fieldAt(json, root + "/info/id")) + "\n";
    }
    for (int i = 0;; ++i) {
        const std::string pass = root + "/renderpass/" + std::to_string(i);
        if (!json.contains(pass)) break;
        const std::string type = fieldAt(json, pass + "/type");
        if (type == "common") {
            result.sources.files[kCommonTab] = fieldAt(json, pass + "/code");
        } else if (type == "image") {
            for (int j = 0; json.contains(pass + "/inputs/" + std::to_string(j)); ++j) {
                footer += channelPragma(json, pass + "/inputs/" + std::to_string(j));
            }
            result.sources.files["Image"] = fieldAt(json, pass + "/code") + footer;
        } else if (type != "sound" && otherPasses.size() < 100) {
            // A sound pass draws nothing, so the picture is whole without it.
            const std::string name = oneLine(fieldAt(json, pass + "/name"));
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
