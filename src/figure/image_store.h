#pragma once

#include <map>
#include <memory>
#include <string>

#include "draw/texture.h"

namespace fragscope {

using Images = std::map<std::string, std::shared_ptr<const TextureImage>>;

/// The images that samplers can name: files, and the built-in ones. A name always gives the same
/// object, so that Inputs made twice compare equal and the GPU keeps its copy.
class ImageStore {
public:
    void setFiles(Images files) { files_ = std::move(files); }

    /// Null if there is none.
    [[nodiscard]] std::shared_ptr<const TextureImage> find(const std::string& name) const {
        if (const auto file = files_.find(name); file != files_.end()) return file->second;
        if (!isBuiltinImage(name)) return nullptr;
        std::shared_ptr<const TextureImage>& made = builtins_[name];
        if (!made) made = builtinImage(name);
        return made;
    }

private:
    Images files_;
    mutable Images builtins_;  // Each is made when it is first named.
};

}  // namespace fragscope
