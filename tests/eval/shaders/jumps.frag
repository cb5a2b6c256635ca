#version 300 es
// The probed pixel's quad has x at 2.5 and 3.5, so `ramp` wraps inside it.
precision highp float;
uniform sampler2D coarse; // @texture noise mipmap
uniform sampler2D fine;   // @texture noise linear
out vec4 color;

float slopeOf(float value) {
    return dFdx(value); // hazard: derivative-jump
}

void main() {
    vec2 p = gl_FragCoord.xy;
    float along = (p.x + 61.0) / 64.0;
    float ramp = fract(along);
    float seam = dFdx(ramp);                 // expect: -0.984375; hazard: derivative-jump
    float again = fwidth(2.0 * ramp + 1.0);  // hazard: derivative-jump
    float wrapped = dFdx(mod(p.x + 13.0, 16.0)); // expect: -15; hazard: derivative-jump
    float cell = dFdx(floor(along));         // expect: 1; hazard: derivative-jump
    float angle = atan(p.y - 5.0, p.x - 40.0);
    float turn = dFdy(angle);                // hazard: derivative-jump
    float called = slopeOf(along) + slopeOf(ramp);
    float stored[2];
    for (int i = 0; i < 2; i++) stored[i] = float(i) * ramp;
    float carried = dFdx(stored[int(p.y) / 4 % 2]); // hazard: derivative-jump
    float blurred = texture(coarse, vec2(ramp, 0.3)).r; // hazard: derivative-jump

    // None of these is across a jump, or it makes no difference.
    float unused = dFdx(ramp);
    float sideways = dFdy(ramp);
    float before = dFdx(along);
    float steep = dFdx(exp(3.0 * p.x) * 1e-4 + ramp * 1e-9);
    float folded = dFdx(abs(ramp - 0.5));
    float closed = dFdy(sin(3.0 * angle));
    float rejoined = dFdx(floor(along) + ramp);
    float kinked = dFdx(floor(along) * ramp);
    float oneLevel = texture(fine, vec2(ramp, 0.3)).r;
    float ownLevel = textureGrad(coarse, vec2(ramp, 0.3), vec2(before, 0), vec2(0)).r;
    float lost = min(abs(dFdx(ramp)), 0.0);

    color = vec4(seam + again + wrapped + cell + turn, called + carried + blurred,
                 sideways + before + steep + folded + closed + kinked, rejoined + oneLevel + ownLevel + lost);
}
