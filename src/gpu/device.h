#pragma once

#include <memory>
#include <string>
#include <vector>

#include "gpu/pass.h"
#include "gpu/target.h"

namespace fragscope {

/// What a Gpu and its jobs share: the driver's limits, and everything worth keeping between draws.
class GpuDevice {
public:
    GpuDevice();

    [[nodiscard]] DriverTraits traits() const { return traits_; }
    [[nodiscard]] int maxSide() const { return maxSide_; }
    [[nodiscard]] const std::string& renderer() const { return renderer_; }
    [[nodiscard]] bool isSoftware() const;
    /// Whether a Half or a Float texture can be drawn into.
    [[nodiscard]] bool drawsFloats() const { return drawsFloats_; }
    /// Whether a Float texture can be read with a linear filter.
    [[nodiscard]] bool filtersFloats() const { return filtersFloats_; }
    [[nodiscard]] TextureCache& textures() { return textures_; }
    [[nodiscard]] MeshCache& meshes() { return meshes_; }

    /// Why these inputs cannot be drawn now, if they cannot.
    [[nodiscard]] std::string obstacleTo(const Inputs& inputs) const;

    /// Code that prints the same is compiled once, so editing a comment costs nothing.
    [[nodiscard]] std::shared_ptr<ShaderPass> passFor(const std::shared_ptr<const Shader>& shader,
                                                      const Inputs& inputs,
                                                      InstrumentRequest request = {});
    /// One of our own passes over a whole viewport, made current.
    const GlProgram& useFilter(const std::string& fragment);

    /// A target at least this large, bound and cleared. Null if the driver cannot make one. With a
    /// `screen`'s background, it is for the screen.
    [[nodiscard]] std::unique_ptr<RawTarget> borrowTarget(
        int width, int height, bool withDepth = false,
        const std::array<float, 3>* screen = nullptr);
    void giveBack(std::unique_ptr<RawTarget> target);

private:
    struct CachedPass {
        std::weak_ptr<const Shader> shader;
        InstrumentRequest request;
        std::shared_ptr<ShaderPass> pass;
    };
    struct Filter {
        std::string fragment;
        GlProgram program;
    };

    void measure();

    DriverTraits traits_;
    int maxSide_ = 0;
    int maxVolumeSide_ = 0;
    int maxCubeSide_ = 0;
    int maxLayers_ = 0;
    bool compilesInBackground_ = false;
    bool drawsFloats_ = false;
    bool filtersFloats_ = false;
    std::string renderer_;
    TextureCache textures_;
    MeshCache meshes_;
    std::vector<CachedPass> passes_;  // The most recently used is last.
    std::vector<Filter> filters_;
    std::vector<std::unique_ptr<RawTarget>> spareTargets_;
};

}  // namespace fragscope
