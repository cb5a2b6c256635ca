// The ribs that displaced.frag and displaced_slice.frag share.
uniform float height; // How far the ribs stand out. @range 0 0.24 @default 0.22
uniform bool cure;    // Divide the field by its steepest slope.

// In radians per unit: two ribs.
const float FREQUENCY = 12.566371;
