// ES 1.00 may use names that ES 3.00 reserves, and our own.
precision mediump float;
uniform float time;
float fs_fuel = 2.0 + time;
float round(float layout) { return layout + 0.5; }
void main() {
  struct S { float centroid; } v0 = S(1.0);
  float texture = round(v0.centroid);
  {
    struct S { int smooth; } v0 = S(4);
    float texture = texture + float(v0.smooth);
    gl_FragData[0] = vec4(texture, fs_fuel, 2049.0 + time, 1.0); // expect: 5.5 2 2049 1
  }
}
