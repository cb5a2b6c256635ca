#include "meshes/gltf_file.h"

#include <algorithm>
#include <cstdlib>

#include "meshes/gltf_faults.h"

namespace fragscope {
namespace {

/// For the parsed JSON, besides its text. Two bytes of it can ask for a kilobyte.
constexpr std::size_t kMaxParsedBytes = std::size_t{256} << 20U;
constexpr std::size_t kMaxCompanions = 64;

void* allocateWithin(void* memoryLeft, cgltf_size size) {
    auto& left = *static_cast<std::size_t*>(memoryLeft);
    if (size > left) return nullptr;
    left -= size;
    return std::malloc(size);
}

MeshRefusal refusalOfExtension(std::string_view name) {
    const auto has = [&](std::string_view part) { return name.find(part) != name.npos; };
    if (has("draco") || has("meshopt")) {
        return std::string("is compressed with ") + (has("draco") ? "Draco" : "meshopt") + " (" +
               quotedPart(name) + "); export it without compression";
    }
    const bool leavesGeometry =
        has("material") || has("texture") || has("light") || has("animation") || has("technique");
    if (leavesGeometry || name == "KHR_mesh_quantization" || name == "EXT_mesh_gpu_instancing")
        return {};
    return "needs the extension " + quotedPart(name) + ", which Fragscope does not have";
}

bool staysInFolder(const std::string& path) {
    const auto isOdd = [](unsigned char c) { return c < ' ' || c == ':' || c == '\\'; };
    return !path.empty() && !path.starts_with('/') && std::ranges::none_of(path, isOdd) &&
           ("/" + path + "/").find("/../") == std::string::npos;
}

MeshRefusal readDataUri(std::string_view uri, std::size_t size, std::vector<char>& bytes) {
    constexpr std::string_view kMark = ";base64,";
    const std::size_t mark = uri.find(kMark);
    const cgltf_options options{};
    void* decoded = nullptr;
    if (mark == uri.npos || size > uri.size() ||
        cgltf_load_buffer_base64(&options, size, uri.data() + mark + kMark.size(), &decoded) !=
            cgltf_result_success) {
        return damagedMesh("a buffer's data is not Base64, or is cut short");
    }
    bytes.assign(static_cast<char*>(decoded), static_cast<char*>(decoded) + size);
    std::free(decoded);
    return {};
}

/// Reads the files that hold a glTF file's buffers, within the limits for all of them.
struct Companions {
    const std::string& mainName;
    const ReadCompanion& read;
    MeshReading& reading;
    std::size_t bytesLeft = kMaxMeshBytes;

    MeshRefusal take(std::string uri, std::size_t size, std::vector<char>& bytes) {
        uri.resize(cgltf_decode_uri(uri.data()));
        if (!staysInFolder(uri))
            return "names " + quotedPart(uri) + ", but may only name files in its own folder";
        if (reading.companions.size() == kMaxCompanions)
            return "is too large: the limit is " + std::to_string(kMaxCompanions) + " buffer files";
        std::string tooLarge = "is too large: the limit for its buffers is " +
                               std::to_string(kMaxMeshBytes >> 20U) + " MiB";
        if (size > bytesLeft) return tooLarge;
        const std::optional<std::string> file =
            read(reading.companions.emplace_back(resolvePath(mainName, uri)));
        if (!file) return "needs the file " + quotedPart(uri) + ", which is missing";
        const bool fits = file->size() <= bytesLeft;
        bytesLeft = fits ? bytesLeft - file->size() : 0;
        if (!fits) return tooLarge;
        if (file->size() < size) {
            return damagedMesh(quotedPart(uri) + " is cut short, at " +
                               std::to_string(file->size()) + " of " + std::to_string(size) +
                               " bytes");
        }
        bytes.assign(file->data(), file->data() + size);
        return {};
    }
};

}  // namespace

MeshRefusal GltfFile::parse(std::string_view bytes) {
    memoryLeft_ = kMaxParsedBytes + bytes.size();
    const cgltf_options options{
        .memory = {.alloc_func = allocateWithin, .user_data = &memoryLeft_}};
    cgltf_data* parsed = nullptr;
    const cgltf_result result = cgltf_parse(&options, bytes.data(), bytes.size(), &parsed);
    data_.reset(parsed);
    if (result == cgltf_result_out_of_memory) return "is too large: its JSON has too many parts";
    if (result != cgltf_result_success) return refusalOfUnparsedGltf(bytes);
    if (!data_->asset.version) return "is not a glTF file: it has no `asset.version`";
    for (const char* name :
         std::span(data_->extensions_required, data_->extensions_required_count)) {
        if (MeshRefusal refusal = refusalOfExtension(name)) return refusal;
    }
    return {};
}

MeshRefusal GltfFile::open(const std::string& name, std::string_view bytes,
                           const ReadCompanion& readCompanion, MeshReading& reading) {
    if (MeshRefusal refusal = parse(bytes)) return refusal;
    Companions companions{name, readCompanion, reading};
    buffers_.resize(data_->buffers_count);
    for (std::size_t i = 0; i < buffers_.size(); ++i) {
        cgltf_buffer& buffer = data_->buffers[i];
        auto& [held, refusal] = buffers_[i];
        if (buffer.uri) {
            cgltf_decode_string(buffer.uri);
            const std::string_view uri = buffer.uri;
            refusal = uri.starts_with("data:") ? readDataUri(uri, buffer.size, held)
                                               : companions.take(buffer.uri, buffer.size, held);
        } else if (i == 0 && data_->bin && data_->bin_size >= buffer.size) {
            const auto* start = static_cast<const char*>(data_->bin);
            held.assign(start, start + buffer.size);
        } else {
            refusal = damagedMesh("buffer " + std::to_string(i) + " has no data, or is cut short");
        }
        buffer.data = held.data();
    }
    return {};
}

MeshRefusal GltfFile::unpack(const cgltf_accessor& dense, const std::string& name,
                             std::vector<float>& values) const {
    const std::uint64_t component = cgltf_component_size(dense.component_type);
    if (component == 0 || dense.type == cgltf_type_invalid)
        return damagedMesh(name + " has no type that glTF knows");
    values.assign(dense.count * cgltf_num_components(dense.type), 0);
    const cgltf_buffer_view* view = dense.buffer_view;
    if (!view || values.empty()) return {};
    const Buffer& buffer = buffers_[view->buffer - data_->buffers];
    if (buffer.refusal) return buffer.refusal;
    const std::uint64_t held = buffer.bytes.size();
    const bool isInside = view->offset <= held && view->size <= held - view->offset &&
                          dense.offset <= held && dense.stride <= held &&
                          dense.offset + std::uint64_t{dense.stride} * (dense.count - 1) +
                                  cgltf_calc_size(dense.type, dense.component_type) <=
                              view->size;
    if (!isInside) return damagedMesh(name + " reaches past the end of its buffer");
    if ((view->offset + dense.offset) % component != 0 || dense.stride % component != 0)
        return damagedMesh(name + " is not aligned to the size of its numbers");
    cgltf_accessor_unpack_floats(&dense, values.data(), values.size());
    // A signed type has one more value below zero than above it.
    if (dense.normalized && dense.component_type != cgltf_component_type_r_32f) {
        for (float& value : values) value = std::max(value, -1.0F);
    }
    return {};
}

// cgltf would read a sparse accessor's values with the stride of its others.
MeshRefusal GltfFile::read(const cgltf_accessor& accessor, std::vector<float>& values) const {
    const std::string name = "accessor " + std::to_string(&accessor - data_->accessors);
    cgltf_accessor part = accessor;
    part.is_sparse = 0;
    if (MeshRefusal refusal = unpack(part, name, values); refusal || !accessor.is_sparse)
        return refusal;

    const cgltf_accessor_sparse& sparse = accessor.sparse;
    std::string outside = damagedMesh(name + " has a sparse index outside it");
    if (sparse.count > accessor.count) return outside;
    const auto unpackPart = [&](cgltf_buffer_view* view, cgltf_size offset,
                                std::vector<float>& to) {
        part.count = sparse.count;
        part.buffer_view = view;
        part.offset = offset;
        part.stride = cgltf_calc_size(part.type, part.component_type);
        return unpack(part, name, to);
    };
    std::vector<float> changes;
    std::vector<float> places;
    if (MeshRefusal refusal =
            unpackPart(sparse.values_buffer_view, sparse.values_byte_offset, changes))
        return refusal;
    part = {.component_type = sparse.indices_component_type, .type = cgltf_type_scalar};
    if (MeshRefusal refusal =
            unpackPart(sparse.indices_buffer_view, sparse.indices_byte_offset, places))
        return refusal;
    const std::size_t size = cgltf_num_components(accessor.type);
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (!(places[i] >= 0 && places[i] < static_cast<float>(accessor.count))) return outside;
        std::copy_n(&changes[i * size], size, &values[static_cast<std::size_t>(places[i]) * size]);
    }
    return {};
}

}  // namespace fragscope
