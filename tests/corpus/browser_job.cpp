#include "corpus/browser_job.h"

#include <unistd.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "draw/builtin_images.h"
#include "draw/image_fit.h"
#include "hosts/shadertoy_media.h"

namespace fragscope {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

/// The largest level alone, as GL takes it.
TextureLevel texelsOf(const StockMedium& medium, bool vflip) {
    Texture texture{.sampling = {.redOnly = medium.oneChannel}};
    if (medium.flips) texture.sampling.vflip = vflip;
    texture.image = fitImage(builtinImage(medium.standIn), {medium.shape}, texture.sampling);
    TextureLevel level = texture.image->levels.front();
    if (texture.upsideDown()) level.bytes = upsideDown(level);
    return level;
}

/// The file starts with its width, height and depth. Most shaders share it, so it is made once.
std::string writeStandIn(const fs::path& folder, const StockMedium& medium, bool vflip) {
    std::string name = medium.standIn + (vflip ? "-flipped.rgba" : ".rgba");
    if (fs::exists(folder / name)) return name;
    const TextureLevel level = texelsOf(medium, vflip);
    const std::array size{level.width, level.height, level.depth};
    const fs::path partial = folder / (std::to_string(getpid()) + ".part");
    std::ofstream(partial, std::ios::binary)
        .write(reinterpret_cast<const char*>(size.data()), sizeof size)
        .write(reinterpret_cast<const char*>(level.bytes.data()), std::ssize(level.bytes));
    fs::rename(partial, folder / name);
    return name;
}

}  // namespace

void writeBrowserJob(const fs::path& job, const fs::path& shader, const Moment& moment) {
    const Json file = Json::parse(std::ifstream(shader));
    Json tabs = file.value("Shader", file).at("renderpass");
    for (Json& tab : tabs) {
        for (Json& input : tab.at("inputs")) {
            const std::string path = input.at("src");
            if (path.find("/previz/") != std::string::npos) continue;  // It shows a buffer.
            const std::optional<StockMedium> medium =
                standInFor(input.at("ctype").get<std::string>(), path, input.at("id").dump());
            if (!medium) continue;
            input["standIn"] =
                writeStandIn(job.parent_path(), *medium, input.at("sampler").at("vflip") == "true");
        }
    }
    std::ofstream(job) << Json{{"tabs", tabs},
                               {"width", moment.size.first},
                               {"height", moment.size.second},
                               {"frame", moment.frame},
                               {"date", Moment::kDate}};
}

}  // namespace fragscope
