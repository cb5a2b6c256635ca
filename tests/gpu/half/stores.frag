#version 300 es
// Whatever is stored is rounded to the precision of its place.
precision highp float;
struct Mixed {
    mediump float narrow;
    float wide;
};
struct Lit {
    mediump float gain;
    sampler2D image;
};
uniform float odd;                // @default 2049
uniform mediump float table[2];   // @default 2049 2051
uniform sampler2D grey;           // @texture checker
uniform highp sampler2D wideGrey; // @texture checker
uniform Lit lit;
out vec4 color;

float passed(mediump float x) { return x; }
mediump float returned(float x) { return x; }
void handed(out float x) { x = odd; }
void bumped(inout mediump float x) { x += 0.0; }
float gainOf(Lit of) { return of.gain; }

void main() {
    float argument = passed(odd);       // half: 2048
    float result = returned(odd);       // half: 2048
    mediump float place;
    handed(place);
    float copiedBack = place;           // half: 2048
    float both = odd;
    bumped(both);
    float copiedIn = both;              // half: 2048
    place = odd + 2.0;                  // half: 2052
    place += odd - 2048.0;              // half: 2052
    place++;                            // half: 2052
    float before = place--;             // half: 2052
    float after = ++place;              // half: 2052
    Mixed built = Mixed(odd, odd);      // half: 2048 2049
    built.narrow = odd + 2.0;           // half: 2052 2049
    int at = int(gl_FragCoord.x) - 3;
    mediump float copy[2] = table;      // half: 2048 2052
    float picked = table[at + 1];       // half: 2052
    copy[at++] += odd - 2046.0;         // half: 2052 2052
    int once = at;                      // half: 1
    mediump mat2 grid = mat2(odd);      // half: 2048 0 0 2048
    lowp vec2 part = vec2(0);
    part.y -= odd;                      // half: 0 -2048
    float rest = modf(odd + 0.5, place); // half: 0.5
    float whole = place;                // half: 2048
    float unset = gainOf(lit);          // half: 0
    // The coarsest level is 128 / 255, and a sampler is lowp unless it says otherwise.
    float texel = texelFetch(grey, ivec2(0), 8).r;         // half: 0.501953125
    float wideTexel = texelFetch(wideGrey, ivec2(0), 8).r; // half: 0.50196081399917603
    color = vec4(1);
}
