// By E. Sharer.
uniform float gain; // @range 0 2 @default 1
float ramp(vec2 pixel) { return pixel.x / 61.0 + pixel.y / 97.0; }
