#pragma once

#include <cgltf.h>

#include <memory>

#include "meshes/read_mesh.h"
#include "meshes/reading.h"

namespace fragscope {

/// A parsed glTF file and its buffers. `cgltf_validate` can itself read out of bounds and take
/// minutes, so each accessor is checked here when it is read.
class GltfFile {
public:
    /// `bytes` must outlive it.
    [[nodiscard]] MeshRefusal open(const std::string& name, std::string_view bytes,
                                   const ReadCompanion& readCompanion, MeshReading& reading);

    [[nodiscard]] const cgltf_data& data() const { return *data_; }
    /// The caller must have seen that its count is within the limits.
    [[nodiscard]] MeshRefusal read(const cgltf_accessor& accessor,
                                   std::vector<float>& values) const;

private:
    struct Buffer {
        std::vector<char> bytes;
        MeshRefusal refusal;  // One that only an animation reads may be missing.
    };

    [[nodiscard]] MeshRefusal parse(std::string_view bytes);
    [[nodiscard]] MeshRefusal unpack(const cgltf_accessor& dense, const std::string& name,
                                     std::vector<float>& values) const;

    std::size_t memoryLeft_ = 0;
    std::unique_ptr<cgltf_data, void (*)(cgltf_data*)> data_{nullptr, cgltf_free};
    std::vector<Buffer> buffers_;
};

}  // namespace fragscope
