#include "../parts/./once.glsl"
#include "once.glsl"
float broken() { return kOnce + 1; }  // error: write 1.0 instead of 1
