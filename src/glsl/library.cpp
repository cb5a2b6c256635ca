#include "glsl/library.h"

#include <array>

namespace fragscope {
namespace {
#include "library_files.inc"
}  // namespace

std::span<const LibraryFile> libraryFiles() { return kLibraryFiles; }

}  // namespace fragscope
