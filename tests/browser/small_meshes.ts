// Meshes that cover the middle of the frame with one uv, so that a value tells which is drawn.

/** Line 6 is `level`. */
export const UV_SHADER = `#version 300 es
precision highp float;
in vec2 vUv;
out vec4 color;
void main() {
  float level = vUv.x;
  color = vec4(vec3(level), 1.0);
}
`;

const CORNERS = [-1, -1, 0, 1, -1, 0, 0, 1, 0];

export const objWith = (u: number) =>
  `v -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt ${u} 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1\n`;

export const binWith = (u: number) =>
  Buffer.from(Float32Array.of(...CORNERS, u, 0, u, 0, u, 0).buffer);

/** `uri` names what `binWith` gives. */
export function gltfNaming(uri: string): string {
  const floats = { bufferView: 0, componentType: 5126, count: 3 };
  return JSON.stringify({
    asset: { version: '2.0' },
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 } }] }],
    accessors: [
      { ...floats, type: 'VEC3' },
      { ...floats, type: 'VEC2', byteOffset: 36 },
    ],
    bufferViews: [{ buffer: 0, byteLength: 60 }],
    buffers: [{ uri, byteLength: 60 }],
  });
}

export const drawing = (mesh: string) => `${UV_SHADER}#pragma fragscope mesh ${mesh}\n`;
