#include "hosts/shadertoy_media.h"

#include <vector>

#include "program/words.h"

namespace fragscope {
inline namespace deferred {
namespace {

enum MediumColumn : std::uint8_t { kKind, kHash, kNumber, kWord, kOneChannel, kStandIn, kTitle };

/// A file is named by a hash, of which this has the start. The API knows a medium by a number and
/// the export button by a word. A row with none of these is for any other input of its kind.
constexpr const char* kStockMedia = R"(the stock media
texture|f735bee5|30|Xsf3zn|4|noise|Shadertoy's RGBA Noise Medium
texture|3083c722|16|XdXGzn|4|noise-small|Shadertoy's RGBA Noise Small
texture|0c7bf5fe|17|4dXGzn|1|grey-noise|Shadertoy's Gray Noise Medium
texture|0a405623|15|4sf3Rn|1|grey-noise-small|Shadertoy's Gray Noise Small
texture|cb49c003|14854|XsBSR3|4|blue-noise|Shadertoy's Blue Noise
texture|85a6d686|28|Xdf3zn|1|bayer|Shadertoy's Bayer
texture|08b42b43|49|4dXGzr|4|font|Shadertoy's Font 1
texture|cbcbb5a6|14|Xsf3Rn|4|sprites|Shadertoy's Nyancat
texture|8de3a392|5|4dfGRn|4|street|Shadertoy's London
texture|52d2a8f5|8|XdX3Rn|4|slate|Shadertoy's Abstract 1
texture|bd646477|9|4dX3Rn|4|plaster|Shadertoy's Abstract 2
texture|8979352a|48|XdXGzr|4|leather|Shadertoy's Abstract 3
texture|fb918796|7|4sfGRn|4|lichen|Shadertoy's Lichen
texture|cd4c518b|2|XsXGRn|4|bark|Shadertoy's Organic 1
texture|92d7758c|10|XsX3Rn|4|clay|Shadertoy's Organic 2
texture|79520a3d|46|Xsf3Rr|4|marble|Shadertoy's Organic 3
texture|3871e838|45|4df3Rr|4|gravel|Shadertoy's Organic 4
texture|ad56fba9|47|4sf3Rr|1|pebbles|Shadertoy's Pebbles
texture|10eb4fe0|1|4dXGRn|4|stones|Shadertoy's Rock Tiles
texture|95b90082|3|4sXGRn|4|rust|Shadertoy's Rusty Metal
texture|e6e5631c|4|XdfGRn|4|stars|Shadertoy's Stars
texture|1f7dca9c|6|XsfGRn|4|wood|Shadertoy's Wood
texture|-|-|-|4|noise|an image
cubemap|585f9546|22|XsfGzn|4|courtyard|Shadertoy's Uffizi Gallery
cubemap|793a1056|23|4sfGzn|4|courtyard-blurred|Shadertoy's Uffizi Gallery Blurred
cubemap|488bd403|24|XdX3zn|4|hall|Shadertoy's St. Peter's Basilica
cubemap|550a8cce|25|4dX3zn|4|hall-blurred|Shadertoy's St. Peter's Basilica Blurred
cubemap|94284d43|26|XsX3zn|4|forest|Shadertoy's Forest
cubemap|0681c014|27|4sX3zn|4|forest-blurred|Shadertoy's Forest Blurred
cubemap|-|-|-|4|forest|a cube map
volume|27012b4e|39|4sfGRr|1|grey-noise-3d|Shadertoy's Grey Noise3D
volume|aea6b99d|40|XdX3Rr|4|noise-3d|Shadertoy's RGBA Noise3D
volume|-|-|-|4|noise-3d|a volume
video|3405e48f|29|-|4|green-screen|a video
video|35c87bcb|36|-|4|green-screen|a video
video|-|-|-|4|video|a video
webcam|-|-|-|4|webcam|the webcam
music|-|-|-|1|sound|a sound
musicstream|-|-|-|1|sound|a sound
mic|-|-|-|1|sound|the microphone)";

using MediumRow = std::vector<std::string>;

std::vector<MediumRow> mediumRows() {
    std::vector<MediumRow> rows;
    for (const std::string& line : splitWords(kStockMedia, "\n"))
        rows.push_back(splitWords(line, "|"));
    rows.erase(rows.begin());
    return rows;
}

/// Without its folders and its ending.
std::string_view stemOf(std::string_view path) {
    path.remove_prefix(path.rfind('/') + 1);
    return path.substr(0, path.find('.'));
}

}  // namespace

std::optional<StockMedium> standInFor(std::string_view kind, std::string_view path,
                                      std::string_view id) {
    // An id may be left over from a medium that an extension replaced, so a path wins.
    const bool hasHash = path.find("/media/a/") != path.npos;
    const bool isElsewhere = !hasHash && path.starts_with("http");
    for (const MediumRow& row : mediumRows()) {
        const bool isIt = hasHash ? stemOf(path).starts_with(row[kHash])
                                  : !isElsewhere && (id == row[kNumber] || id == row[kWord]);
        if (kind != row[kKind] || (!isIt && row[kHash] != "-")) continue;
        return StockMedium{row[kStandIn], row[kTitle],
                           kind == "cubemap"  ? SamplerShape::Cube
                           : kind == "volume" ? SamplerShape::Volume
                                              : SamplerShape::Flat,
                           row[kOneChannel] == "1", kind != "volume" && row[kStandIn] != "sound"};
    }
    return std::nullopt;
}

std::optional<StockFile> stockFileNamed(std::string_view path) {
    const std::string_view stem = stemOf(path);
    for (const MediumRow& row : mediumRows()) {
        if (row[kHash] == "-" || !stem.starts_with(row[kHash])) continue;
        if (row[kKind] != "cubemap") return StockFile{row[kStandIn]};
        // The faces after the first end in `_1` to `_5`.
        const bool isLater =
            stem[stem.size() - 2] == '_' && stem.back() >= '1' && stem.back() <= '5';
        return StockFile{row[kStandIn], isLater ? stem.back() - '0' : 0};
    }
    return std::nullopt;
}

}  // namespace deferred
}  // namespace fragscope
