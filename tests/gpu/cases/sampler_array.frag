// ES 1.00 may index samplers with a loop's counter.
precision highp float;
uniform sampler2D layers[2];
uniform samplerCube sky;
vec4 read(sampler2D layer) { return texture2D(layer, vec2(0.5)); }
void main() {
  vec4 sum = textureCube(sky, vec3(1.0));
  for (int i = 0; i < 2; i++) sum += read(layers[i]) + texture2DProj(layers[i], vec3(1.0));
  gl_FragColor = sum; // expect: 0 0 0 5
}
