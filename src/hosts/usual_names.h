#pragma once

// What a program of the author's own most likely feeds, going by the names that tutorials use.

#include <string>

#include "hosts/clues.h"
#include "hosts/supply.h"

namespace fragscope {
inline namespace deferred {

/// Of `uMVP`, `u_model`, `ProjectionMatrix`, `matView` and so on.
[[nodiscard]] HostInput cameraInputNamed(std::string_view name);
/// Makes the matrices that there are add up to the whole way from the mesh to the screen.
void completeCamera(std::vector<HostUniform>& found);

/// Adds a row for each uniform that is named for a matrix of the camera, or for its position.
/// Returns their names, as a list in a sentence.
std::string addUsualCameraNames(const HostClues& clues, HostSupply& supply);
/// Whether one of its inputs is named as a normal is.
[[nodiscard]] bool takesNormal(const StageClues& fragment);

}  // namespace deferred
}  // namespace fragscope
