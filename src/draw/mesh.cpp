#include "draw/mesh.h"

#include <algorithm>

namespace fragscope {

const Mesh::Attribute* Mesh::find(std::string_view name) const {
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    return found == attributes.end() ? nullptr : &*found;
}

const std::shared_ptr<const Mesh>& quadMesh() {
    static const std::shared_ptr<const Mesh> kQuad =
        std::make_shared<Mesh>(Mesh{.vertexCount = 4, .indices = {0, 1, 2, 2, 1, 3}});
    return kQuad;
}

}  // namespace fragscope
