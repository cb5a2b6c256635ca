// Shaders with buffers, as Shadertoy's tabs. In every tab, channel N reads buffer N.

const pass = (body: string) => `void mainImage(out vec4 color, in vec2 pixel) {
  vec2 uv = pixel / iResolution.xy, texel = 1.0 / iResolution.xy;
${body}
}`;

const trail = {
  'Buffer A': pass(`  vec2 spot = 0.5 + 0.3 * vec2(cos(iTime), sin(1.3 * iTime));
  float ink = smoothstep(0.03, 0.02, min(distance(uv, spot), distance(uv, iMouse.xy * texel)));
  color = max(0.98 * texture(iChannel0, uv), ink);`),
  Image: pass(`  color = texture(iChannel0, uv) * vec4(1.0, 0.6, 0.2, 1.0);`),
};

/** Velocity in xy, pressure in z and dye in w, relaxed twice more in each frame. */
const relax = (channel: string) =>
  pass(`  color = texture(${channel}, uv);
  vec4 e = texture(${channel}, uv + vec2(texel.x, 0)), w = texture(${channel}, uv - vec2(texel.x, 0));
  vec4 n = texture(${channel}, uv + vec2(0, texel.y)), s = texture(${channel}, uv - vec2(0, texel.y));
  color.z = 0.25 * (e.z + w.z + n.z + s.z - (e.x - w.x + n.y - s.y));
  color.xy -= 0.25 * vec2(e.z - w.z, n.z - s.z);`);
const fluid = {
  'Buffer A': pass(`  color = texture(iChannel2, uv - texture(iChannel2, uv).xy * texel);
  float jet = exp(-900.0 * dot(uv - vec2(0.2, 0.5), uv - vec2(0.2, 0.5)));
  color = mix(color, vec4(2.0, sin(iTime), color.z, 1.0), jet);`),
  'Buffer B': relax('iChannel0'),
  'Buffer C': relax('iChannel1'),
  Image: pass(`  vec4 flow = texture(iChannel2, uv);
  color = flow.w * (0.6 + 0.4 * cos(atan(flow.y, flow.x + 1e-6) + vec4(0, 2, 4, 0)));`),
};

const marcher = {
  'Buffer A': pass(`  vec2 jitter = fract(float(iFrame) * vec2(0.7549, 0.5698)) - 0.5;
  vec3 way = normalize(vec3((2.0 * (pixel + jitter) - iResolution.xy) * texel.y, 2.0));
  float along = 0.0;
  for (int i = 0; i < 48; i++) {
    vec3 p = along * way + vec3(0.0, 0.6, 0.0);
    float dist = min(p.y + 0.4, length(vec3(mod(p.xz, 2.0) - 1.0, p.y)) - 0.4);
    along += dist;
    if (dist < 0.001) break;
  }
  color = texture(iChannel0, uv) + vec4(exp(-0.15 * along * vec3(1.0, 0.8, 0.6)), 1.0);`),
  Image: pass(`  color = texture(iChannel0, uv);
  color = sqrt(color / color.w);`),
};

export type Tabs = Record<string, string>;
export const PASS_SOURCES = { trail, fluid, marcher } satisfies Record<string, Tabs>;

/** With the pragmas that a figure needs. */
export function bundleOf(tabs: Tabs) {
  const pragmas = Object.keys(tabs)
    .filter((name) => name !== 'Image')
    .map((name, index) => `\n#pragma fragscope channel ${index} "${name}"`);
  return { main: 'Image', files: { ...tabs, Common: pragmas.join('') }, images: {} };
}
