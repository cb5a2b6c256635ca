#pragma once

#include <optional>
#include <string>

#include "gpu/mesh_cache.h"
#include "gpu/pace.h"
#include "gpu/program.h"
#include "gpu/textures.h"
#include "instrument/instrument.h"

namespace fragscope {

/// Instrumented code, compiled, with what has been learnt of its speed.
class ShaderPass {
public:
    ShaderPass(GpuCode code, bool compilesInBackground);

    [[nodiscard]] const GpuCode& code() const { return code_; }
    [[nodiscard]] const Pace& pace() const { return pace_; }
    /// Working while it compiles.
    GpuStatus status();
    /// Whether `status` is known to be Done, which takes no asking.
    [[nodiscard]] bool isCompiled() const { return program_ && program_->isLinked(); }
    [[nodiscard]] std::string failure() const;

    /// Makes it the current program, with its uniforms. `quadStride` as in `fs_place`.
    const GlProgram& use(const Inputs& inputs, TextureCache& textures, Pixel origin,
                         Pixel quadStride);
    /// Of every instance together.
    [[nodiscard]] std::uint32_t primitivesOf(const Inputs& inputs) const;
    /// Once it is in use. The strip is always drawn whole.
    void draw(const Inputs& inputs, MeshCache& meshes, Rect viewport, Rect scissor,
              PrimitiveRange range) const;
    /// Likewise, if the code `auditsVertices`. It finds any vertex that runs out of loops, and then
    /// spoils the framebuffer's bottom left pixel.
    [[nodiscard]] GlSampleQuery audit(const Inputs& inputs, MeshCache& meshes,
                                      PrimitiveRange range) const;

    /// Starts from what is known of another's speed, if they draw the same primitives.
    void learnFrom(const ShaderPass& other);
    /// How long the driver has been at the last slice, unless it has finished.
    std::optional<double> busySeconds();
    /// Notes a slice that has just been drawn, unless an earlier one is being timed.
    void timeSlice(double pixels);
    /// While it is busy: those of the timed slice and of all drawn since.
    [[nodiscard]] double queuedPixels() const { return queuedPixels_; }

private:
    GpuCode code_;
    bool compilesInBackground_;
    std::optional<GlProgram> program_;
    Pace pace_;
    double queuedPixels_ = 0;
    std::optional<GlFence> slice_;
};

}  // namespace fragscope
