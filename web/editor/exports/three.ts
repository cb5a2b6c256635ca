// A shader as one JavaScript module for three.js, which React Three Fiber takes too.

import type { ExportedCode, ExportedUniform, HostInput, Sampler } from '../../api/protocol.ts';
import { numberOf } from '../../element/reading.ts';
import { samplersOf } from '../image_binding.ts';
import { CUBE_HELPER, type ImageSource, TEXTURE_HELPERS, textureCode } from './three_textures.ts';

const USAGE = `// three.js:           scene.add(createShaderMesh());
// React Three Fiber:  <primitive object={useMemo(createShaderMesh, [])} />
// The mesh fills the canvas, whatever the camera. Its values are in mesh.material.uniforms.
// Its child is the colour that lies under it: remove that to let your own background show.`;

/** A shader of its own keeps the colour out of three.js's colour management. */
function backgroundCode(color: number[]): string {
  return `function createBackground(geometry) {
  const material = new THREE.RawShaderMaterial({
    glslVersion: THREE.GLSL3,
    vertexShader: 'void main() { gl_Position = vec4(2 * ivec2(gl_VertexID & 1, gl_VertexID >> 1) - 1, 0, 1); }',
    fragmentShader: 'out highp vec4 color; void main() { color = vec4(${color.map((part) => +part.toFixed(4)).join(', ')}, 1); }',
    side: THREE.DoubleSide,
    depthTest: false,
    depthWrite: false,
  });
  return Object.assign(new THREE.Mesh(geometry, material), { name: 'background', frustumCulled: false, renderOrder: -1 });
}`;
}

/** What each frame gives to a uniform that changes. The mouse stays where it was. */
const FEEDS: Partial<Record<HostInput, (count: number) => string>> = {
  resolution: (count) => `[${['viewport.z', 'viewport.w', '1'].slice(0, count).join(', ')}]`,
  time: () => 'time',
  // A frame is a sixtieth of a second. In binary, 60 × 4.1 falls just short of 246.
  frame: () => 'Math.max(0, Math.floor(60 * time + 1e-6))',
  date: () =>
    '[date.getFullYear(), date.getMonth(), date.getDate(), (date - new Date(date).setHours(0, 0, 0, 0)) / 1000]',
};

function templateLiteral(text: string): string {
  return `/* glsl */ \`\n${text.trimEnd().replace(/[\\`]|\$(?=\{)/g, '\\$&')}\n\``;
}

type Tree = Map<string, Tree | string>;

/** three.js takes `lights[1].color` as objects within an object. */
function treeCode(node: Tree | string): string {
  if (typeof node === 'string') return node;
  return `{ ${[...node].map(([key, child]) => `${key}: ${treeCode(child)}`).join(', ')} }`;
}

function uniformsCode(values: [name: string, code: string][]): string {
  const root: Tree = new Map();
  for (const [name, code] of values) {
    const path = name.split(/[.[\]]+/).filter(Boolean);
    let node = root;
    for (const key of path.slice(0, -1)) {
      if (!node.has(key)) node.set(key, new Map());
      node = node.get(key) as Tree;
    }
    node.set(path.at(-1) ?? '', code);
  }
  return [...root].map(([name, node]) => `    ${name}: { value: ${treeCode(node)} },\n`).join('');
}

/** `images` are by the sampler's name. */
export function threeModule(
  code: ExportedCode,
  samplers: Sampler[],
  images: Map<string, ImageSource>,
  startTime: number,
): string {
  const valueOf = ({ uniform, scalar, length, values }: ExportedUniform): string => {
    // Nine digits are enough for any float, and seven for nearly all that people type.
    const numbers = values.map(numberOf).map((value) => {
      const short = Number(value.toPrecision(7));
      return Number.isInteger(value) || Math.fround(short) !== value ? value : short;
    });
    const textures = samplersOf(samplers, uniform).map((sampler) => {
      const image = images.get(sampler.uniform);
      return image ? textureCode(sampler, image) : sampler.type === 'sampler2D' ? 'black' : 'null';
    });
    if (textures.length === 0) return scalar ? `${numbers[0]}` : `[${numbers.join(', ')}]`;
    return length ? `[${textures.join(', ')}]` : `${textures[0]}`;
  };
  const uniforms = uniformsCode(code.bindings.map((binding) => [binding.name, valueOf(binding)]));
  const black = `  const black = sampled(new THREE.DataTexture(bytesOf('AAAA/w==')), THREE.NearestFilter, [THREE.RepeatWrapping]);\n`;
  const feeds = code.bindings.flatMap(({ name, input, values }) => {
    const feed = FEEDS[input];
    if (!feed) return [];
    // A stored state may have numbered its frame in some other way.
    const ahead =
      input === 'frame'
        ? numberOf(values[0] ?? 0) - Math.max(0, Math.floor(60 * startTime + 1e-6))
        : 0;
    return `    uniforms.${name}.value = ${feed(values.length)}${ahead ? ` + ${ahead}` : ''};\n`;
  });
  const dated = code.bindings.some(({ input }) => input === 'date');
  return `${USAGE}

import * as THREE from 'three';

const vertexShader = ${templateLiteral(code.vertex)};

const fragmentShader = ${templateLiteral(code.fragment)};

${samplers.length > 0 ? TEXTURE_HELPERS : ''}${uniforms.includes('cubeOf(') ? CUBE_HELPER : ''}${backgroundCode(code.background)}

// Set mesh.userData.time to hold the clock at some second.
export function createShaderMesh() {
${/\bblack\b[ ,)]/.test(uniforms) ? black : ''}  const uniforms = {
${uniforms}  };
  const material = new THREE.RawShaderMaterial({
    glslVersion: THREE.GLSL3,
    vertexShader,
    fragmentShader,
    uniforms,
    side: THREE.DoubleSide,
    forceSinglePass: true,
    transparent: true,
    depthTest: false,
    depthWrite: false,
  });
  // The vertex stage places the four corners by their numbers.
  const geometry = new THREE.BufferGeometry().setIndex([0, 1, 2, 2, 1, 3]);
  geometry.setAttribute('position', new THREE.BufferAttribute(new Float32Array(12), 3));
  const mesh = new THREE.Mesh(geometry, material);
  mesh.frustumCulled = false;
  mesh.add(createBackground(geometry));

  const viewport = new THREE.Vector4();
  let time = ${startTime};
  let last;
  mesh.onBeforeRender = (renderer) => {
    const now = performance.now() / 1000;
    const delta = now - (last ?? now);
    last = now;
    time = mesh.userData.time ?? time + delta;
    renderer.getCurrentViewport(viewport);
${dated ? '    const date = new Date();\n' : ''}${feeds.join('')}  };
  return mesh;
}
`;
}
