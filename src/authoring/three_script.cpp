#include "authoring/three_script.h"

namespace fragscope {

constexpr std::string_view kThreeUsage = R"js(// three.js:           scene.add(createShaderMesh());
// React Three Fiber:  <primitive object={useMemo(createShaderMesh, [])} />
// The picture fills the canvas, whatever the camera. Its values are in mesh.material.uniforms.
// The mesh's child is the colour that lies under it: remove that to let your own background show.

import * as THREE from 'three';

)js";

constexpr std::string_view kThreeDrawing = R"js(const FILLING_STAGE =
  'void main() { gl_Position = vec4(2 * ivec2(gl_VertexID & 1, gl_VertexID >> 1) - 1, 0, 1); }';

function createMaterial({ vertexShader = FILLING_STAGE, fragmentShader, uniforms = {} }) {
  return new THREE.RawShaderMaterial({
    glslVersion: THREE.GLSL3,
    vertexShader,
    fragmentShader,
    uniforms,
    side: THREE.DoubleSide,
    forceSinglePass: true,
    depthTest: false,
    depthWrite: false,
  });
}

// The vertex stage places the four corners by their numbers.
function createQuad(material) {
  const geometry = new THREE.BufferGeometry().setIndex([0, 1, 2, 2, 1, 3]);
  geometry.setAttribute('position', new THREE.BufferAttribute(new Float32Array(12), 3));
  return Object.assign(new THREE.Mesh(geometry, material), { frustumCulled: false });
}

// A shader of its own keeps the colour out of three.js's colour management.
function createBackground(rgb) {
  const fragmentShader = `out highp vec4 color; void main() { color = vec4(${rgb}, 1); }`;
  return Object.assign(createQuad(createMaterial({ fragmentShader })), { name: 'background', renderOrder: -1 });
}

// A frame is a sixtieth of a second. In binary, 60 × 4.1 falls just short of 246.
const frameAt = (time) => Math.max(0, Math.floor(60 * time + 1e-6));

)js";

constexpr std::string_view kThreeTextures =
    R"js(function sampled(texture, filter, [wrapS, wrapT = wrapS, wrapR = wrapS], upsideDown) {
  if (upsideDown) texture.flipY = !texture.flipY;
  texture.minFilter = filter;
  texture.magFilter = filter === THREE.NearestFilter ? filter : THREE.LinearFilter;
  Object.assign(texture, { wrapS, wrapT, wrapR });
  texture.generateMipmaps = texture.format !== THREE.RGBAIntegerFormat;
  if (texture.image) texture.needsUpdate = true;
  return texture;
}

const bytesOf = (base64) => Uint8Array.from(atob(base64), (each) => each.charCodeAt(0));

)js";

constexpr std::string_view kThreeModel =
    R"js(function createGeometry(indices, instanceCount, attributes) {
  const geometry = Object.assign(new THREE.InstancedBufferGeometry(), { instanceCount, boundingSphere: new THREE.Sphere() });
  geometry.setIndex(new THREE.BufferAttribute(new Uint32Array(bytesOf(indices).buffer), 1));
  for (const [name, [data, size, Numbers, perInstance]] of Object.entries(attributes)) {
    const values = new Float32Array(bytesOf(data).buffer);
    const repeated = () => Numbers.from({ length: size * instanceCount }, (_, at) => values[at % values.length]);
    geometry.setAttribute(
      name,
      perInstance ? new THREE.InstancedBufferAttribute(repeated(), size) : new THREE.BufferAttribute(Numbers.from(values), size),
    );
  }
  return geometry;
}

function createCamera(angle, near, far, view) {
  const camera = new THREE.PerspectiveCamera(angle, 1, near, far);
  camera.applyMatrix4(new THREE.Matrix4().fromArray(view).invert());
  return camera;
}

// Returns a function that gives the top left of one of the matrices, by column.
function matricesOf(mesh, placing, sceneCamera, [width, height]) {
  const camera = mesh.userData.camera ?? sceneCamera;
  if (camera !== sceneCamera) {
    camera.aspect = width / height;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }
  const product = (...factors) => factors.reduce((all, each) => all.multiply(each), new THREE.Matrix4());
  const model = product(mesh.matrixWorld, new THREE.Matrix4().fromArray(placing));
  const [view, projection] = [camera.matrixWorldInverse, camera.projectionMatrix];
  const matrices = {
    model,
    view,
    projection,
    modelView: product(view, model),
    viewProjection: product(projection, view),
    modelViewProjection: product(projection, view, model),
    inverseView: camera.matrixWorld,
    inverseProjection: camera.projectionMatrixInverse,
    inverseViewProjection: product(projection, view).invert(),
    normal: product(view, model).invert().transpose(),
    eye: { elements: camera.matrixWorld.elements.slice(12) },
  };
  return (name, columns, rows) => matrices[name].elements.filter((_, at) => at >> 2 < columns && at % 4 < rows);
}

)js";

constexpr std::string_view kThreeCube = R"js(function cubeOf(texels, side) {
  const length = texels.length / 6;
  const face = (at) => new THREE.DataTexture(texels.subarray(at * length, (at + 1) * length), side, side);
  return new THREE.CubeTexture([0, 1, 2, 3, 4, 5].map(face));
}

)js";

constexpr std::string_view kThreeKeyboard =
    R"js(// A column for each key's code. The rows say whether it is down, has just gone down, and is toggled.
function createKeyboard(samplings) {
  const texels = new Uint8Array(4 * 256 * 3);
  const textures = samplings.map((each) => sampled(new THREE.DataTexture(texels, 256, 3), ...each));
  const [held, pressed] = [new Set(), new Set()];
  const listening = new AbortController();
  const listen = (type, listener) => addEventListener(type, listener, { signal: listening.signal });
  listen('keydown', ({ keyCode }) => {
    if (!held.has(keyCode)) pressed.add(keyCode);
    held.add(keyCode);
  });
  listen('keyup', ({ keyCode }) => held.delete(keyCode));
  listen('blur', () => held.clear());
  return {
    textures,
    // A tap that is shorter than a frame lasts one frame.
    advance(frame) {
      for (let code = 0; code < 256; code++) {
        const toggled = frame > 0 && texels[4 * (512 + code)] > 0;
        const rows = [held.has(code) || pressed.has(code), pressed.has(code), toggled !== pressed.has(code)];
        rows.forEach((on, row) => texels.set([on ? 255 : 0, 0, 0, 255], 4 * (256 * row + code)));
      }
      pressed.clear();
      for (const texture of textures) texture.needsUpdate = true;
    },
    dispose() {
      listening.abort();
      for (const texture of textures) texture.dispose();
    },
  };
}

)js";

constexpr std::string_view kThreeFrames =
    R"js(// Runs the passes in order, once a frame, and skips no frame. Each draws into two pictures by turns, and
// a read gets the latest finished one. three.js keeps a filter with its texture, so a buffer has such a
// pair for each way in which it is sampled.
function createFrames(passes, keyboard) {
  const materials = passes.map(createMaterial);
  const eraser = createMaterial({ fragmentShader: 'out highp vec4 color; void main() { color = vec4(0); }' });
  const copier = createMaterial({
    fragmentShader: 'uniform highp sampler2D source; out highp vec4 color; void main() { color = texelFetch(source, ivec2(gl_FragCoord.xy), 0); }',
    uniforms: { source: { value: null } },
  });
  const [quad, camera] = [createQuad(eraser), new THREE.Camera()];
  let buffers = new Map();
  let [frame, frameSize, startedAt, owed] = [-1, [], 0, 0];

  const read = (name, sampling, framesAgo = 0) =>
    name === 'keyboard' ? keyboard.textures[sampling] : buffers.get(name).pairs[sampling][framesAgo].texture;
  const sizeOf = (name) => [...(name === 'keyboard' ? [256, 3] : buffers.get(name).size), 1];
  const inputsAt = (size, face) => ({ size, face, frame, time: frame / 60, date: new Date(startedAt + (1000 * frame) / 60), read, sizeOf });

  function restart() {
    for (const { pairs } of buffers.values()) pairs.flat().forEach((target) => target.dispose());
    [buffers, frame, frameSize] = [new Map(), -1, []];
  }

  function createBuffer(renderer, { cube, scale = 1, size = frameSize.map((side) => Math.max(1, Math.floor(side * scale))), samplings }) {
    const createTarget = (minFilter, [wrapS, wrapT = wrapS]) => {
      const magFilter = minFilter === THREE.NearestFilter ? minFilter : THREE.LinearFilter;
      const options = { minFilter, magFilter, wrapS, wrapT, generateMipmaps: minFilter !== magFilter, depthBuffer: false };
      const target = cube
        ? new THREE.WebGLCubeRenderTarget(size[0], { ...options, type: THREE.HalfFloatType })
        : new THREE.WebGLRenderTarget(...size, { ...options, type: THREE.FloatType });
      renderer.initRenderTarget(target);
      return target;
    };
    return { size, pairs: samplings.map((each) => [createTarget(...each), createTarget(...each)]) };
  }

  function start(renderer, size) {
    restart();
    [frameSize, startedAt] = [size, Date.now()];
    for (const pass of passes) buffers.set(pass.name, createBuffer(renderer, pass));
    renderer.domElement.addEventListener('webglcontextrestored', restart);
  }

  function runPass(renderer, pass, material) {
    const { size, pairs } = buffers.get(pass.name);
    const draw = (what) => renderer.render(Object.assign(quad, { material: what }), camera);
    copier.uniforms.source.value = pairs[0][1].texture;
    for (let face = 0; face < (pass.cube ? 6 : 1); face++) {
      pass.feed(pass.uniforms, inputsAt(size, face));
      pairs.forEach(([, next], index) => {
        renderer.setRenderTarget(next, face);
        if (index > 0 && !pass.cube) return draw(copier);
        if (pass.erases) draw(eraser);
        draw(material);
      });
    }
    for (const pair of pairs) pair.reverse();
  }

  function runTo(renderer, last) {
    const target = [renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()];
    const [viewport, autoClear, xr] = [renderer.getCurrentViewport(new THREE.Vector4()), renderer.autoClear, renderer.xr.enabled];
    renderer.autoClear = renderer.xr.enabled = false;
    while (frame < last) {
      frame++;
      keyboard?.advance(frame);
      passes.forEach((pass, index) => runPass(renderer, pass, materials[index]));
    }
    [renderer.autoClear, renderer.xr.enabled] = [autoClear, xr];
    renderer.setRenderTarget(...target);
    renderer.state.viewport(viewport);
  }

  return {
    restart,
    // Goes to the frame at `time`, or with none to the next if that is due. Returns Image's inputs.
    advance(renderer, size, time, seconds) {
      if (`${size}` !== `${frameSize}` || frameAt(time) < frame) start(renderer, size);
      owed = Math.min(owed + 60 * seconds, 1.5);
      const due = owed > 0.5 ? 1 : 0;
      owed -= due;
      runTo(renderer, time === undefined ? Math.max(0, frame + due) : frameAt(time));
      return inputsAt(size, 0);
    },
    dispose() {
      restart();
      for (const each of [...materials, eraser, copier, quad.geometry]) each.dispose();
      keyboard?.dispose();
    },
  };
}

)js";

}  // namespace fragscope
