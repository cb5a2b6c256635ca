#include "glsl/shadertoy_export.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

namespace fragscope {
namespace {

/// Flattens JSON to its scalars by path, such as `renderpass/0/inputs/1/channel`. Reading events
/// keeps the library's tree, and its exceptions, out of the page.
class FlatJson {
public:
    using Json = nlohmann::json;

    explicit FlatJson(std::string_view text) {
        Json::sax_parse(text.data(), text.data() + text.size(), this);
    }

    [[nodiscard]] std::size_t faultOffset() const { return faultOffset_; }
    [[nodiscard]] std::string at(const std::string& path) const {
        const auto found = values_.find(path);
        return found == values_.end() ? "" : found->second;
    }
    [[nodiscard]] bool has(const std::string& path) const { return values_.contains(path); }

    // The library calls these.
    bool null() { return value(""); }
    bool boolean(bool truth) { return value(truth ? "true" : "false"); }
    bool number_integer(Json::number_integer_t /*negative*/) { return value(""); }
    bool number_unsigned(Json::number_unsigned_t number) { return value(std::to_string(number)); }
    bool number_float(Json::number_float_t /*number*/, const std::string& text) {
        return value(text);
    }
    bool string(std::string& text) { return value(std::move(text)); }
    static bool binary(Json::binary_t& /*bytes*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(-1); }
    bool start_array(std::size_t /*size*/) { return open(0); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    bool key(std::string& name) {
        path_.resize(levels_.back().pathLength);
        path_.append(name, 0, kLongestKey);
        return true;
    }
    bool parse_error(std::size_t offset, const std::string& /*token*/,
                     const Json::exception& /*why*/) {
        faultOffset_ = std::max<std::size_t>(offset, 1);
        return false;
    }

private:
    static constexpr std::size_t kLongestKey = 32;
    static constexpr std::size_t kDeepest = 8;

    struct Level {
        std::size_t pathLength = 0;
        int nextIndex = 0;  // Negative in an object.
    };

    bool value(std::string text) {
        if (!levels_.empty() && levels_.back().nextIndex >= 0) {
            path_.resize(levels_.back().pathLength);
            path_ += std::to_string(levels_.back().nextIndex++);
        }
        if (levels_.size() <= kDeepest) values_[path_] = std::move(text);
        return true;
    }
    bool open(int firstIndex) {
        value("");
        path_ += '/';
        levels_.push_back({path_.size(), firstIndex});
        return true;
    }
    bool close() {
        levels_.pop_back();
        return true;
    }

    std::map<std::string, std::string> values_;
    std::vector<Level> levels_;
    std::string path_;
    std::size_t faultOffset_ = 0;
};

/// Text from the file that is safe on one line of a comment.
std::string oneLine(std::string text) {
    std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\\' || c == '@'; }, ' ');
    return printable(text);
}

/// Shadertoy's images are not ours to ship, and its other inputs are not images.
std::string channelPragma(const FlatJson& json, const std::string& input) {
    const std::string channel = json.at(input + "/channel");
    if (channel.size() != 1 || channel[0] < '0' || channel[0] > '3') return "";
    // The API and the export button name the same field differently.
    const std::string kind = json.at(input + (json.has(input + "/ctype") ? "/ctype" : "/type"));
    std::string reads = "none";
    const char* replaces = "a sound";
    if (kind == "texture" || kind == "video" || kind == "webcam") {
        const std::string filter = json.at(input + "/sampler/filter");
        reads = kind == "texture" ? "noise " : "checker ";
        reads += filter == "nearest" || filter == "linear" ? filter : "mipmap";
        reads += json.at(input + "/sampler/wrap") == "clamp" ? " clamp" : " repeat";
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
    // Room for the longest source with every character escaped.
    constexpr std::size_t kMaxJsonBytes = 8U << 20U;
    if (text.size() > kMaxJsonBytes)
        return {.error = "this JSON is larger than the limit of 8 MiB"};
    const FlatJson json(text);
    if (json.faultOffset() != 0) {
        const auto [line, column] =
            SourceFile("", std::string(text), FileRole::Author).positionOf(json.faultOffset() - 1);
        return {.error = "this JSON is damaged at line " + std::to_string(line) + ", column " +
                         std::to_string(column)};
    }
    std::string root;
    for (const char* candidate : {"/Shader", "/0", "/0/Shader", "/shaders/0"}) {
        if (json.has(std::string(candidate) + "/renderpass")) root = candidate;
    }
    if (json.has("/1") || json.has("/shaders/1")) {
        return {.error = "this JSON holds several shaders; export the one that you want by itself"};
    }

    ShadertoyImport result{.sources = {"Image"}, .title = oneLine(json.at(root + "/info/name"))};
    std::string otherPasses;
    std::string footer = "\n\n";
    if (const std::string author = oneLine(json.at(root + "/info/username")); !author.empty()) {
        footer += "// \"" + result.title + "\" by " + author + ", Shadertoy " +
                  oneLine(json.at(root + "/info/id")) + "\n";
    }
    for (int i = 0;; ++i) {
        const std::string pass = root + "/renderpass/" + std::to_string(i);
        if (!json.has(pass)) break;
        const std::string type = json.at(pass + "/type");
        if (type == "common") {
            result.sources.files[kCommonTab] = json.at(pass + "/code");
        } else if (type == "image") {
            for (int j = 0; json.has(pass + "/inputs/" + std::to_string(j)); ++j) {
                footer += channelPragma(json, pass + "/inputs/" + std::to_string(j));
            }
            result.sources.files["Image"] = json.at(pass + "/code") + footer;
        } else if (type != "sound" && otherPasses.size() < 100) {
            // A sound pass draws nothing, so the picture is whole without it.
            const std::string name = oneLine(json.at(pass + "/name"));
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
