#pragma once

// The fixed parts of a module for three.js.

#include <string_view>

namespace fragscope {

extern const std::string_view kThreeUsage;
/// `createMaterial`, `createQuad` and `createBackground`.
extern const std::string_view kThreeDrawing;
/// `sampled` and `bytesOf`.
extern const std::string_view kThreeTextures;
/// `createGeometry`, `createCamera` and `matricesOf`. It needs `bytesOf`.
extern const std::string_view kThreeModel;
/// `cubeOf`.
extern const std::string_view kThreeCube;
/// `createKeyboard`. It needs `sampled`.
extern const std::string_view kThreeKeyboard;
/// `createFrames`, which runs the passes by the rules of docs/passes.md.
extern const std::string_view kThreeFrames;

}  // namespace fragscope
