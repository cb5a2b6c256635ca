#pragma once

#include <optional>
#include <string>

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
