// How squarely a curve passes a point. The curve's `a`, `b` and `c` are declared before this.

// The way that the curve runs at `t`: the last segment of de Casteljau's construction.
vec2 headingAt(float t) {
  return mix(b, c, t) - mix(a, b, t);
}

// Negative while the curve nears `p`, positive while it leaves, and 0 at a right angle.
float slantAt(vec2 p, float t) {
  return dot(bezierPoint(t, a, b, c) - p, headingAt(t));
}

// How steeply `slantAt` rises with `t`.
float slopeAt(vec2 p, float t) {
  vec2 heading = headingAt(t);
  return 2.0 * dot(heading, heading) + dot(bezierPoint(t, a, b, c) - p, a - 2.0 * b + c);
}
