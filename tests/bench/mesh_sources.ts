// One pair of shaders, on meshes that are near enough to cover every pixel that is probed.

const [COLUMNS, ROWS] = [250, 200];

const VERTEX = `#version 300 es
uniform mat4 projectionMatrix, modelViewMatrix;
uniform mat3 normalMatrix;
uniform vec3 camera; // @orbit @default 0 0 1.4
in vec3 position, normal;
out vec3 facing, place;
void main() {
    facing = normalMatrix * normal;
    place = position;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}
`;

const fragment = (...pragmas: string[]) => `#version 300 es
precision highp float;
${pragmas.map((pragma) => `#pragma fragscope ${pragma}`).join('\n')}
in vec3 facing, place;
out vec4 color;
void main() {
    vec3 normal = normalize(facing);
    vec3 light = normalize(vec3(0.4, 0.6, 0.7));
    float lit = max(dot(normal, light), 0.0);
    float shine = pow(max(reflect(-light, normal).z, 0.0), 20.0);
    float dots = length(fract(4.0 * place.xy) - 0.5) - 0.3;
    vec3 paint = mix(vec3(0.9, 0.4, 0.2), vec3(0.9), smoothstep(-0.02, 0.02, dots));
    color = vec4(paint * (0.2 + 0.8 * lit) + shine, 1.0);
}
`;

const SQUARE = 'v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvn 0 0 1\nf 1//1 2//1 3//1 4//1\n';

/** 100,000 triangles, as an OBJ file. */
function ball(shuffled: boolean): string {
  const lines: string[] = [];
  for (let row = 0; row <= ROWS; row++) {
    for (let column = 0; column < COLUMNS; column++) {
      const [around, down] = [(2 * Math.PI * column) / COLUMNS, (Math.PI * (row + 1)) / (ROWS + 2)];
      const [x, z] = [Math.sin(around), Math.cos(around)].map((each) => each * Math.sin(down));
      const way = [x ?? 0, Math.cos(down), z ?? 0];
      const text = way.map((each) => each.toFixed(5)).join(' ');
      lines.push(`v ${text}`, `vn ${text}`);
    }
  }
  const count = 2 * COLUMNS * ROWS;
  for (let place = 0; place < count; place++) {
    // The step shares no factor with the count, so every triangle comes once, far from the last.
    const triangle = shuffled ? (place * 61_803) % count : place;
    const [row, column] = [Math.floor(triangle / 2 / COLUMNS), (triangle >> 1) % COLUMNS];
    const at = (down: number, across: number) =>
      1 + (row + down) * COLUMNS + ((column + across) % COLUMNS);
    const corners = triangle % 2 ? [at(0, 1), at(1, 0), at(1, 1)] : [at(0, 0), at(1, 0), at(0, 1)];
    lines.push(`f ${corners.map((corner) => `${corner}//${corner}`).join(' ')}`);
  }
  return `${lines.join('\n')}\n`;
}

/** `bare` is the fragment shader alone, with no vertex stage. */
export const MESH_SHADERS = ['bare', 'quad', 'natural', 'shuffled'] as const;

/** By name. Each of `MESH_SHADERS` is a `.frag`. */
export function meshFiles(): Record<string, string> {
  const on = (mesh: string) => fragment('vertex "mesh.vert"', `mesh "${mesh}.obj"`);
  return {
    'mesh.vert': VERTEX,
    'bare.frag': fragment('mesh quad'),
    'quad.frag': on('quad'),
    'natural.frag': on('natural'),
    'shuffled.frag': on('shuffled'),
    'quad.obj': SQUARE,
    'natural.obj': ball(false),
    'shuffled.obj': ball(true),
  };
}
