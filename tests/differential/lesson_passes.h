#pragma once

#include <filesystem>
#include <vector>

#include "driver/subject.h"
#include "gpu/gpu.h"

namespace fragscope {

/// Each pass of a lesson in one frame, with the buffers that it reads there. They are drawn by
/// `gpu`, or else by the CPU, while a mouse is dragged through the first frames. A lesson with
/// buffers has the size that it fixes. Throws if it does not compile.
[[nodiscard]] std::vector<Subject> passesOfLesson(const std::filesystem::path& path, int width,
                                                  int height, int frame, Gpu* gpu = nullptr);

}  // namespace fragscope
