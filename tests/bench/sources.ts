// Shaders that are made to a size.

/** A ray marcher of about `lines` lines, which averages 2×2 rays and casts a shadow from each. */
export function supersampledMarcher(lines: number): string {
  const shapes = Array.from({ length: Math.round((lines - 40) / 9) }, (_, index) => {
    const angle = index * 2.4;
    const reach = 0.5 * Math.sqrt(index);
    const centre = [reach * Math.cos(angle), 0.2, reach * Math.sin(angle)].map((x) => x.toFixed(3));
    return `float shape${index}(vec3 p) {
    vec3 local = p - vec3(${centre.join(', ')});
    vec3 excess = abs(local) - vec3(0.12, 0.2, 0.12);
    float box = length(max(excess, 0.0)) - 0.02;
    float ball = length(local - vec3(0.0, 0.25, 0.0)) - 0.15;
    return min(box, ball);
}
`;
  });
  return `${shapes.join('\n')}
float scene(vec3 p) {
    float d = p.y;
${shapes.map((_, index) => `    d = min(d, shape${index}(p));`).join('\n')}
    return d;
}

float march(vec3 origin, vec3 direction, int steps) {
    float t = 0.02;
    for (int i = 0; i < steps; i++) {
        float d = scene(origin + t * direction);
        if (d < 0.001 || t > 20.0) break;
        t += d;
    }
    return t;
}

vec3 shade(vec2 uv) {
    vec3 eye = vec3(0.0, 2.0, 5.0);
    vec3 direction = normalize(vec3(uv.x, uv.y - 0.8, -2.0));
    float t = march(eye, direction, 100);
    if (t > 20.0) return vec3(0.5, 0.65, 0.9);
    vec3 p = eye + t * direction;
    vec2 e = vec2(0.002, 0.0);
    vec3 normal = normalize(vec3(scene(p + e.xyy), scene(p + e.yxy), scene(p + e.yyx)) - scene(p));
    vec3 toLight = normalize(vec3(-0.6, 0.7, 0.4));
    float lit = step(20.0, march(p, toLight, 32));
    return vec3(0.2 + lit * max(dot(normal, toLight), 0.0));
}

void mainImage(out vec4 color, vec2 pixel) {
    color = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 at = pixel + 0.5 * vec2(i & 1, i >> 1) - 0.25;
        color.rgb += 0.25 * shade((2.0 * at - iResolution.xy) / iResolution.y);
    }
}
`;
}

/** `count` small functions, each called once. */
export function manyFunctions(count: number): string {
  const numbers = Array.from({ length: count }, (_, index) => index);
  const functions = numbers.map(
    (index) => `float part${index}(vec2 p) {
    float d = length(p - vec2(${index}.0, 2.0));
    for (int i = 0; i < 2; i++) if (d > 3.0) d *= 0.5;
    return d;
}`,
  );
  return `${functions.join('\n')}
void mainImage(out vec4 color, vec2 pixel) {
    color = vec4(0.0);
${numbers.map((index) => `    color.x += part${index}(pixel);`).join('\n')}
}
`;
}

/** A node graph that blends `circles` circles, one after another. */
export function blendedCircles(circles: number): string {
  const nodes: object[] = [{ id: 1, type: 'circle' }];
  for (let id = 2; id < 2 * circles; id += 2) {
    nodes.push(
      { id, type: 'circle' },
      { id: id + 1, type: 'smoothUnion', inputs: { a: id - 1, b: id } },
    );
  }
  return JSON.stringify({ version: 1, output: nodes.length, nodes });
}
