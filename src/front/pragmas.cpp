#include "front/pragmas.h"

#include <algorithm>
#include <cmath>

#include "front/annotation_reader.h"
#include "front/name_guess.h"
#include "program/limits.h"
#include "program/pass.h"

namespace fragscope {
namespace {

bool isWholeBetween(std::optional<double> number, double low, double high) {
    return number && *number >= low && *number <= high && *number == std::floor(*number);
}

bool readChannel(std::span<const TextWord> words, Pragmas& pragmas) {
    if (words.size() < 2 || !isWholeBetween(words[0].number(), 0, 3)) return false;
    Pragmas::Channel& channel = pragmas.channels[static_cast<int>(*words[0].number())];
    channel = {.span = words[1].span};
    words = words.subspan(1);
    if (words.size() > 2 && words[words.size() - 2].text == "replaces") {
        channel.replaces = words.back().text;
        words = words.first(words.size() - 2);
    }
    const std::string_view name = words[0].quoted ? "" : words[0].text;
    if (name == "cube") channel.shape = SamplerShape::Cube;
    if (name == "volume") channel.shape = SamplerShape::Volume;
    if (name == "none") return words.size() == 1;
    if (channel.shape != SamplerShape::Flat) words = words.subspan(1);
    if (words.empty()) return true;
    if (words[0].text == kCubePass) channel.shape = SamplerShape::Cube;
    return readTexture(words, channel.image);
}

std::string fileNamedBy(const TextWord& word, const SourceSet& files) {
    return resolvePath(files.files[word.span.file].name(), word.text);
}

constexpr auto kDrawPragmas =
    std::to_array<std::string_view>({"mesh", "draw", "instances", "cull", "depth"});

/// Returns what the pragma takes, if `word` is not that.
const char* readDrawPragma(std::string_view name, const TextWord& word, const SourceSet& files,
                           Pragmas& pragmas) {
    DrawCall& draw = pragmas.draw;
    const bool isCount = isWholeBetween(word.number(), 1, kMaxVertices);
    const auto count = isCount ? static_cast<std::uint32_t>(*word.number()) : 0;
    const auto placeIn = [&](const auto& names) {
        return static_cast<std::size_t>(std::ranges::find(names, word.text) - names.begin());
    };
    pragmas.drawSpan = word.span;
    if (name == "mesh") {
        const bool isBuiltin = placeIn(kBuiltinMeshes) < kBuiltinMeshes.size();
        if (!isBuiltin && !isCount && (!word.quoted || word.text.empty())) {
            return "sphere, cube, torus, plane, grid, rect or quad, a file's name in \"quotes\", "
                   "or a "
                   "number of vertices up to the limit of 1000000";
        }
        pragmas.mesh = isCount ? "" : isBuiltin ? std::string(word.text) : fileNamedBy(word, files);
        draw.bareVertices = count;
        draw.meshSpan = word.span;
    } else if (name == "draw") {
        if (placeIn(kPrimitiveNames) == kPrimitiveNames.size()) return "triangles, lines or points";
        draw.primitive = static_cast<Primitive>(placeIn(kPrimitiveNames));
    } else if (name == "instances") {
        if (!isCount) return "a number from 1 to the limit of 1000000";
        draw.instances = count;
        draw.instancesSpan = word.span;
    } else if (name == "cull") {
        if (placeIn(kCullingNames) == kCullingNames.size()) return "back, front or none";
        pragmas.culling = static_cast<Culling>(placeIn(kCullingNames));
    } else {
        if (word.text != "on" && word.text != "off") return "on or off";
        pragmas.depthTest = word.text == "on";
    }
    return nullptr;
}

/// Returns what the pragma takes, if `words` are not that.
const char* readPragma(std::string_view name, std::span<const TextWord> words, SourceSet& files,
                       Pragmas& pragmas) {
    if (std::ranges::count(kDrawPragmas, name) > 0)
        return readDrawPragma(name, words.size() == 1 ? words[0] : TextWord(), files, pragmas);
    if (name == "size") {
        const auto isSide = [](const TextWord& word) {
            return isWholeBetween(word.number(), 1, kMaxFrameSide);
        };
        if (words.size() != 2 || !std::ranges::all_of(words, isSide)) {
            return "a width and a height, from 1 to the limit of 8192 pixels";
        }
        pragmas.size = {static_cast<int>(*words[0].number()), static_cast<int>(*words[1].number())};
    } else if (name == "background") {
        for (std::size_t i = 0; i < 3; ++i) {
            const auto level = words.size() == 3 ? words[i].number() : std::nullopt;
            if (!level || *level < 0 || *level > 1) return "red, green and blue, from 0 to 1";
            pragmas.background[i] = static_cast<float>(*level);
        }
    } else if (name == "vertex") {
        if (words.size() != 1 || !words[0].quoted) return "a file's name in \"quotes\"";
        pragmas.vertexSpan = words[0].span;
        pragmas.vertexFile = fileNamedBy(words[0], files);
    } else if (name == "host") {
        if (words.size() != 1) return "the name of a host, or none";
        pragmas.host = words[0].span;
    } else if (name == "uniform") {
        if (words.size() < 2 || !words[1].text.starts_with('@')) return "a name and annotations";
        pragmas.uniforms.push_back(
            {std::string(words[0].text),
             {words[1].span.file, words[1].span.begin, words.back().span.end}});
    } else if (name == "note") {
        if (words.size() != 1 || !words[0].quoted) return "a text in \"quotes\"";
        files.reporter.remark(words[0].span, std::string(words[0].text));
    } else if (name == "common") {
        if (words.size() != 1 || !words[0].quoted) return "a file's name in \"quotes\"";
        pragmas.common = {"", fileNamedBy(words[0], files), words[0].span};
    } else if (name == "pass") {
        if (words.size() != 2 || !words[1].quoted ||
            std::ranges::count(kTabPasses, words[0].text) == 0) {
            return "one of the five passes, \"Buffer A\" to \"Buffer D\" and \"Cube A\", and a "
                   "file's name in \"quotes\"";
        }
        NamedPass pass{std::string(words[0].text), fileNamedBy(words[1], files), words[1].span};
        for (const NamedPass& earlier : pragmas.passes) {
            if (earlier.name == pass.name && earlier.file != pass.file) return "each pass once";
        }
        pragmas.passes.push_back(std::move(pass));
    } else if (!readChannel(words, pragmas)) {
        return "a number from 0 to 3, then [cube|volume] NAME [nearest|linear|mipmap] "
               "[repeat|clamp|mirror] [vflip|noflip] [srgb|half|float] [red]";
    }
    return nullptr;
}

}  // namespace

Pragmas readPragmas(std::span<const Span> lines, SourceSet& files) {
    Pragmas pragmas;
    for (const Span line : lines) {
        // An include may repeat a long line very often.
        if (line.end - line.begin > kMaxNameLength) {
            files.reporter.error(line, "this pragma is longer than the limit of {} characters",
                                 {kMaxNameLength});
            continue;
        }
        std::vector<TextWord> words;
        splitWords(line, files, words);
        const std::string_view name = words.empty() ? "" : words[0].text;
        const std::initializer_list<std::string_view> known{
            "size", "background", "vertex", "channel", "pass", "common",  "mesh",
            "draw", "instances",  "cull",   "depth",   "host", "uniform", "note"};
        if (std::ranges::count(known, name) == 0) {
            Spelling guess(name);
            guess.considerAll(known);
            files.reporter.warning(line, "there is no '#pragma fragscope {}'{}",
                                   {name, guess.hint()});
        } else if (const char* usage =
                       readPragma(name, std::span(words).subspan(1), files, pragmas)) {
            files.reporter.error(line, "'#pragma fragscope {}' takes {}", {name, usage});
        }
    }
    const Sources& sources = files.sources();
    if (sources.vertex) pragmas.vertexFile = *sources.vertex;
    if (sources.mesh && sources.mesh != pragmas.mesh) {
        pragmas.mesh = sources.mesh;
        pragmas.draw.meshSpan = {};
    }
    return pragmas;
}

}  // namespace fragscope
