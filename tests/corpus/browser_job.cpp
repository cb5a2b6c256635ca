#include "corpus/browser_job.h"

#include <fstream>
#include <nlohmann/json.hpp>

#include "driver/original_text.h"

namespace fragscope {
namespace {

/// Its levels go end to end into a file named for its contents, since most shaders share them.
nlohmann::json textureJob(const std::filesystem::path& folder, const Texture& texture) {
    std::string bytes;
    for (const TextureLevel& level : texture.image->levels) {
        const std::vector<std::uint8_t> rows =
            texture.upsideDown() ? upsideDown(level) : level.bytes;
        bytes.append(rows.begin(), rows.end());
    }
    const std::string file = std::to_string(std::hash<std::string>()(bytes)) + ".rgba";
    std::ofstream(folder / file, std::ios::binary) << bytes;
    return {{"file", file},
            {"width", texture.image->levels.front().width},
            {"height", texture.image->levels.front().height},
            {"filter", texture.sampling.filter},
            {"wrap", texture.sampling.wrap[0]}};
}

}  // namespace

void writeBrowserJob(const std::filesystem::path& file, const Shader& shader,
                     const Inputs& inputs) {
    const OriginalText text = originalText(shader);
    nlohmann::json job{{"vertex", text.vertex},
                       {"fragment", text.fragment},
                       {"width", inputs.width},
                       {"height", inputs.height},
                       {"uniforms", nlohmann::json::array()}};
    for (const Uniform& uniform : shader.uniforms) {
        const auto words =
            std::span(inputs.uniforms).subspan(uniform.offset, uniform.type.scalarCount());
        nlohmann::json& entry = job["uniforms"].emplace_back();
        entry = {{"name", uniform.name}, {"words", words}};
        if (uniform.type == Type::of(Base::Sampler)) {
            entry["texture"] = textureJob(file.parent_path(), inputs.textures[words[0]]);
        }
    }
    std::ofstream(file) << job.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace fragscope
