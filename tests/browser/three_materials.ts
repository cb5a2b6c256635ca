// Materials for three_host.test.ts, each in the words of a script that three.js can run.

export interface Material {
  mesh: 'sphere' | 'cube' | 'plane' | 'torus';
  vertex: string;
  fragment: string;
  /** The material's other settings, and any statements above it, in JavaScript. */
  settings?: string;
  above?: string;
  raw?: boolean;
  points?: boolean;
  instances?: number;
}

const PLACE = 'gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);';

const UV_VERTEX = `varying vec2 vUv;
void main() { vUv = uv; ${PLACE} }`;

const VIEW_VERTEX = `varying vec3 vNormal;
varying vec3 vViewPosition;
void main() {
  vNormal = normalize(normalMatrix * normal);
  vViewPosition = -(modelViewMatrix * vec4(position, 1.0)).xyz;
  ${PLACE}
}`;

const WORLD_VERTEX = `varying vec3 vWorldNormal;
varying vec3 vWorldPosition;
void main() {
  vWorldNormal = mat3(modelMatrix) * normal;
  vWorldPosition = (modelMatrix * vec4(position, 1.0)).xyz;
  gl_Position = projectionMatrix * viewMatrix * vec4(vWorldPosition, 1.0);
}`;

export const MATERIALS: Record<string, Material> = {
  checkers: {
    mesh: 'cube',
    vertex: UV_VERTEX,
    fragment: `varying vec2 vUv;
void main() {
  vec2 cell = floor(vUv * CELLS);
  gl_FragColor = vec4(vUv, mod(cell.x + cell.y, 2.0), 1.0);
}`,
    settings: `defines: { CELLS: '3.0' }`,
  },
  viewLight: {
    mesh: 'sphere',
    vertex: VIEW_VERTEX,
    fragment: `uniform vec3 uColor, uLight;
varying vec3 vNormal, vViewPosition;
void main() {
  vec3 normal = normalize(vNormal);
  vec3 halfway = normalize(normalize(uLight) + normalize(vViewPosition));
  float shine = pow(max(dot(normal, halfway), 0.0), 24.0);
  gl_FragColor = vec4(uColor * max(dot(normal, normalize(uLight)), 0.1) + shine, 1.0);
}`,
    settings: `uniforms: {
      uColor: { value: new THREE.Color('tomato') },
      uLight: { value: new THREE.Vector3(1, 2, 1.5) },
    }`,
  },
  worldLights: {
    mesh: 'torus',
    vertex: WORLD_VERTEX,
    fragment: `uniform vec3 lamps[2];
varying vec3 vWorldNormal, vWorldPosition;
void main() {
  vec3 light = vec3(0.0, 0.0, 0.2);
  #pragma unroll_loop_start
  for (int i = 0; i < 2; i++) {
    light[UNROLLED_LOOP_INDEX] = dot(normalize(vWorldNormal), normalize(lamps[i] - vWorldPosition));
  }
  #pragma unroll_loop_end
  gl_FragColor = vec4(light, 1.0);
}`,
    settings: `uniforms: { lamps: { value: [new THREE.Vector3(2, 2, 1), new THREE.Vector3(-1, 0, 2)] } }`,
  },
  fresnel: {
    mesh: 'sphere',
    vertex: WORLD_VERTEX,
    fragment: `uniform float power;
varying vec3 vWorldNormal, vWorldPosition;
void main() {
  float facing = dot(normalize(vWorldNormal), normalize(cameraPosition - vWorldPosition));
  gl_FragColor = vec4(pow(1.0 - abs(facing), power) * vec3(0.4, 0.8, 1.0) + 0.05, 1.0);
}`,
    settings: `uniforms: { power: { value: 5 / 2 } }`,
  },
  displaced: {
    mesh: 'sphere',
    vertex: `uniform float uTime;
varying float vLift;
void main() {
  vLift = abs(fract(2.0 * position.y + uTime) - 0.5);
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position - 0.4 * vLift * normal, 1.0);
}`,
    fragment: `varying float vLift;
void main() { gl_FragColor = vec4(2.0 * vLift, 0.3, 1.0 - vLift, 1.0); }`,
    settings: `uniforms: { uTime: { value: 0 } }`,
  },
  screenSpace: {
    mesh: 'plane',
    vertex: 'void main() { gl_Position = vec4(position, 1.0); }',
    fragment: `uniform vec2 uResolution;
uniform float uTime;
void main() { gl_FragColor = vec4(gl_FragCoord.xy / uResolution, fract(uTime), 1.0); }`,
    settings: `uniforms: { uTime: { value: 0 }, uResolution: { value: new THREE.Vector2() } }`,
  },
  sprites: {
    mesh: 'cube',
    points: true,
    vertex: `varying vec3 vColor;
void main() {
  vec4 seen = modelViewMatrix * vec4(position + 0.2 * normal, 1.0);
  vColor = 0.6 + 0.4 * normal;
  gl_PointSize = 30.0 / -seen.z;
  gl_Position = projectionMatrix * seen;
}`,
    fragment: `varying vec3 vColor;
void main() {
  if (length(gl_PointCoord - 0.5) > 0.5) discard;
  gl_FragColor = vec4(vColor * (1.0 - 0.2 * gl_PointCoord.y), 1.0);
}`,
  },
  wireframe: {
    mesh: 'cube',
    vertex: `varying vec3 vPosition;
void main() { vPosition = position; ${PLACE} }`,
    fragment: `varying vec3 vPosition;
void main() { gl_FragColor = vec4(0.7 + 0.3 * vPosition, 1.0); }`,
    settings: 'wireframe: true',
  },
  instances: {
    mesh: 'cube',
    instances: 9,
    vertex: `flat varying int vIndex;
varying vec3 vNormal;
void main() {
  vIndex = gl_InstanceID;
  vNormal = normal;
  vec3 offset = vec3(gl_InstanceID % 3 - 1, gl_InstanceID / 3 - 1, 0);
  gl_Position = projectionMatrix * modelViewMatrix * vec4(0.4 * position + 0.7 * offset, 1.0);
}`,
    fragment: `flat varying int vIndex;
varying vec3 vNormal;
void main() { gl_FragColor = vec4(float(vIndex) / 8.0, 0.6 + 0.4 * vNormal.xy, 1.0); }`,
  },
  cutAway: {
    mesh: 'sphere',
    vertex: UV_VERTEX,
    fragment: `varying vec2 vUv;
void main() {
  if (fract(5.0 * vUv.y) > 0.55) discard;
  gl_FragColor = gl_FrontFacing ? vec4(1.0, vUv, 1.0) : vec4(0.1, 0.3, vUv.y, 1.0);
}`,
    settings: 'side: THREE.DoubleSide',
  },
  inside: {
    mesh: 'torus',
    vertex: VIEW_VERTEX,
    fragment: `varying vec3 vNormal;
void main() { gl_FragColor = vec4(0.5 - 0.5 * vNormal, 1.0); }`,
    settings: 'side: THREE.BackSide',
  },
  facets: {
    mesh: 'cube',
    vertex: VIEW_VERTEX,
    fragment: `varying vec3 vViewPosition;
void main() {
  vec3 normal = normalize(cross(dFdx(vViewPosition), dFdy(vViewPosition)));
  gl_FragColor = vec4((0.5 + 0.5 * normal) * (3.5 - vViewPosition.z), 1.0);
}`,
  },
  ring: {
    mesh: 'plane',
    vertex: UV_VERTEX,
    fragment: `varying vec2 vUv;
void main() {
  float dist = abs(length(vUv - 0.5) - 0.3) - 0.05;
  gl_FragColor = vec4(smoothstep(-4.0, 4.0, dist / fwidth(vUv.x)), vUv, 1.0);
}`,
  },
  textured: {
    mesh: 'plane',
    vertex: UV_VERTEX,
    fragment: `uniform sampler2D map; // @texture swatches.png linear clamp
uniform mat3 turn;
varying vec2 vUv;
void main() { gl_FragColor = texture2D(map, (turn * vec3(vUv, 1.0)).xy); }`,
    above: `const map = await new THREE.TextureLoader().loadAsync('swatches.png');`,
    settings: `uniforms: {
      map: { value: map },
      turn: { value: new THREE.Matrix3(0.8, 0.3, 0, -0.1, 0.9, 0.1, 0, 0, 1) },
    }`,
  },
  chunks: {
    mesh: 'torus',
    vertex: `#include <common>
varying vec3 vNormal;
void main() {
  #include <beginnormal_vertex>
  #include <defaultnormal_vertex>
  #include <begin_vertex>
  transformed.x *= 1.4;
  #include <project_vertex>
  vNormal = transformedNormal;
}`,
    fragment: `#include <common>
varying vec3 vNormal;
void main() {
  vec3 light = PI * BRDF_Lambert(saturate(vNormal));
  gl_FragColor = vec4(light.rg, pow2(luminance(light)) + RECIPROCAL_PI, 1.0);
}`,
  },
  fog: {
    mesh: 'torus',
    vertex: `#include <fog_pars_vertex>
void main() {
  #include <begin_vertex>
  #include <project_vertex>
  #include <fog_vertex>
}`,
    fragment: `#include <fog_pars_fragment>
void main() {
  gl_FragColor = vec4(1.0, 0.5, 0.0, 1.0);
  #include <fog_fragment>
}`,
    settings: `defines: { USE_FOG: '' }, uniforms: {
      fogColor: { value: new THREE.Color(0x88aaff) }, fogNear: { value: 2.2 }, fogFar: { value: 3.6 },
    }`,
  },
  colorSpace: {
    mesh: 'sphere',
    vertex: UV_VERTEX,
    fragment: `uniform vec3 low, high;
varying vec2 vUv;
void main() {
  gl_FragColor = vec4(mix(low, high, vUv.y), 1.0);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}`,
    settings: `uniforms: { low: { value: new THREE.Color('#123') }, high: { value: new THREE.Color(0xffcc66) } }`,
  },
  toneMapped: {
    mesh: 'sphere',
    vertex: VIEW_VERTEX,
    fragment: `varying vec3 vNormal;
void main() {
  gl_FragColor = vec4(4.0 * vNormal * vNormal, 1.0);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}`,
    above: 'export const toneMapping = THREE.ACESFilmicToneMapping;',
  },
  glsl3: {
    mesh: 'torus',
    vertex: `out vec2 vUv;
void main() { vUv = uv; ${PLACE} }`,
    fragment: `#include <packing>
in vec2 vUv;
out vec4 result;
void main() {
  uvec2 cell = uvec2(vUv * vec2(8.0, 2.0));
  float depth = -perspectiveDepthToViewZ(gl_FragCoord.z, 0.1, 100.0);
  result = vec4(float((cell.x ^ cell.y) & 3u) / 3.0, depth - 2.5, 0.5, 1.0);
}`,
    settings: 'glslVersion: THREE.GLSL3',
  },
  raw: {
    mesh: 'cube',
    raw: true,
    vertex: `uniform mat4 projectionMatrix, modelViewMatrix;
attribute vec3 position;
varying vec3 vPosition;
void main() {
  vPosition = position;
  // One corner reaches through the near plane.
  vec3 stretched = position * (position.x + position.y + position.z > 1.0 ? 4.0 : 1.0);
  gl_Position = projectionMatrix * modelViewMatrix * vec4(stretched, 1.0);
}`,
    fragment: `precision highp float;
varying vec3 vPosition;
void main() { gl_FragColor = vec4(vPosition + 0.5, 1.0); }`,
  },
};

export function scriptOf(material: Material): string {
  const { mesh, instances = 1, vertex, fragment, above = '', settings = '' } = material;
  return `import * as THREE from 'three';
${above}
export default new THREE.${material.raw ? 'Raw' : ''}ShaderMaterial({
  vertexShader: \`${vertex}\`,
  fragmentShader: \`${fragment}
#pragma fragscope mesh ${mesh}
#pragma fragscope instances ${instances}\`,
  ${settings}
});`;
}
