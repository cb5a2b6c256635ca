#include "cycle.glsl"  // error: part of a cycle
