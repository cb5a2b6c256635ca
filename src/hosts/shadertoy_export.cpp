#include "hosts/shadertoy_export.h"

#include <algorithm>
#include <array>
#include <span>

#include "hosts/hosts.h"
#include "hosts/shadertoy_media.h"
#include "json/parse.h"
#include "program/limits.h"
#include "program/pass.h"

namespace fragscope {
namespace {

using Json = nlohmann::json;

/// Room for the longest source with every character escaped.
constexpr std::size_t kMaxExportBytes = 8U << 20U;

constexpr const char* kTooManyTabs =
    "this JSON has too many passes: the limit is one each of Buffer A to D, Cube A, Common and "
    "Image";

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

/// The API knows a buffer by a number and the export button by a word, and both by its thumbnail.
struct BufferId {
    std::string_view number;
    std::string_view word;
    std::string_view thumbnail;
};
constexpr std::array<BufferId, kTabPasses.size()> kBufferIds{{{"257", "4dXGR8", "buffer00.png"},
                                                              {"258", "XsXGR8", "buffer01.png"},
                                                              {"259", "4sXGR8", "buffer02.png"},
                                                              {"260", "XdfGR8", "buffer03.png"},
                                                              {"41", "4dX3Rr", "cubemap00.png"}}};

/// Of an input or an output. Empty if it is no buffer's.
std::string bufferKnownAs(const Json& port) {
    const std::string id = textAt(port, {"id"});
    const std::string path = textAt(port, {"src"}) + textAt(port, {"filepath"});
    for (std::size_t i = 0; i < kBufferIds.size(); ++i) {
        const BufferId& known = kBufferIds.at(i);
        if (id == known.number || id == known.word || path.ends_with(known.thumbnail))
            return std::string(kTabPasses.at(i));
    }
    return {};
}

/// The tab's name that a pass has here. Empty for a sound, which draws nothing, and for a buffer
/// that is none of the four.
std::string tabOf(const Json& pass) {
    const std::string type = textAt(pass, {"type"});
    if (type == "image") return std::string(kImagePass);
    if (type == "common") return std::string(kShadertoy.wrapper->sharedFile);
    if (type == "cubemap") return std::string(kCubePass);
    if (type != "buffer") return {};
    for (const Json& output : itemsOf(memberOf(pass, "outputs"))) {
        if (std::string known = bufferKnownAs(output); !known.empty()) return known;
    }
    // Old shaders call them "Buf A".
    const std::string name = textAt(pass, {"name"});
    const std::string whole = "Buffer " + name.substr(name.rfind(' ') + 1);
    return rankOfPass(whole) ? whole : "";
}

/// The buffer that an input reads: the pass with its id, or failing that the one that it is known
/// as.
std::string bufferReadBy(const Json& input, const std::string& kind, std::span<const Json> passes) {
    for (const Json& pass : passes) {
        for (const Json& output : itemsOf(memberOf(pass, "outputs"))) {
            if (textAt(pass, {"type"}) == kind && textAt(output, {"id"}) == textAt(input, {"id"}))
                return tabOf(pass);
        }
    }
    return kind == "buffer" || kind == "cubemap" ? bufferKnownAs(input) : "";
}

/// What a channel's pragma says between its number and `replaces`.
std::string standInWords(const StockMedium& medium, const Json& input) {
    std::string words = medium.shape == SamplerShape::Cube     ? "cube "
                        : medium.shape == SamplerShape::Volume ? "volume "
                                                               : "";
    const std::string filter = textAt(input, {"sampler", "filter"});
    words += medium.standIn + " " + (filter == "nearest" || filter == "linear" ? filter : "mipmap");
    words += textAt(input, {"sampler", "wrap"}) == "clamp" ? " clamp" : " repeat";
    const std::string vflip = textAt(input, {"sampler", "vflip"});
    if (medium.flips && !vflip.empty()) words += vflip == "true" ? " vflip" : " noflip";
    if (textAt(input, {"sampler", "srgb"}) == "true") words += " srgb";
    return medium.oneChannel ? words + " red" : words;
}

std::string channelPragma(const Json& input, std::span<const Json> passes) {
    const std::string channel = textAt(input, {"channel"});
    if (channel.size() != 1 || channel[0] < '0' || channel[0] > '3') return "";
    // The API and the export button name the same field differently.
    const std::string kind = textAt(input, {input.contains("ctype") ? "ctype" : "type"});
    const std::string start = "#pragma fragscope channel " + channel + " ";
    if (kind == "keyboard") return start + std::string(kKeyboardImage) + "\n";
    if (kind == "buffer" || kind == "cubemap") {
        const std::string buffer = bufferReadBy(input, kind, passes);
        const std::string filter = textAt(input, {"sampler", "filter"});
        if (!buffer.empty()) {
            return start + '"' + buffer + "\" " +
                   (filter == "nearest" || filter == "mipmap" ? filter : "linear") +
                   (textAt(input, {"sampler", "wrap"}) == "repeat" ? " repeat\n" : " clamp\n");
        }
    }
    const std::optional<StockMedium> medium = standInFor(
        kind, textAt(input, {"src"}) + textAt(input, {"filepath"}), textAt(input, {"id"}));
    if (medium)
        return start + standInWords(*medium, input) + " replaces \"" + medium->replaces + "\"\n";
    return start + "none replaces \"" + (kind == "buffer" ? "a buffer" : "an input") +
           " that Shadertoy does not have\"\n";
}

}  // namespace

bool isShadertoyExport(std::string_view text) {
    text = withoutByteOrderMark(text);
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    return first < text.size() && (text[first] == '{' || text[first] == '[') &&
           text.find("\"renderpass\"") != std::string_view::npos;
}

ImportedShader importShadertoy(std::string_view text) {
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

    ImportedShader result{.sources = {"Image"}, .title = oneLine(textAt(shader, {"info", "name"}))};
    std::string credit;
    if (const std::string author = oneLine(textAt(shader, {"info", "username"})); !author.empty()) {
        credit = "// \"" + result.title + "\" by " + author + ", Shadertoy " +
                 oneLine(textAt(shader, {"info", "id"})) + "\n";
    }
    const std::span<const Json> passes = itemsOf(memberOf(shader, "renderpass"));
    if (passes.size() > kMaxPasses) return {.error = kTooManyTabs};
    for (const Json& pass : passes) {
        if (textAt(pass, {"type"}) == "sound") continue;
        const std::string tab = tabOf(pass);
        if (tab.empty() && textAt(pass, {"type"}) != "buffer") {
            return {.error = "this JSON has a pass of the unknown type `" +
                             oneLine(textAt(pass, {"type"}).substr(0, 40)) + "`"};
        }
        std::string text = textAt(pass, {"code"});
        if (tab != kShadertoy.wrapper->sharedFile) {
            text += "\n\n" + (tab == kImagePass ? credit : "");
            for (const Json& input : itemsOf(memberOf(pass, "inputs")))
                text += channelPragma(input, passes);
        }
        if (tab.empty() || !result.sources.files.try_emplace(tab, std::move(text)).second)
            return {.error = kTooManyTabs};
    }
    if (!result.sources.files.contains("Image")) return {.error = "this JSON has no Image pass"};
    return result;
}

}  // namespace fragscope
