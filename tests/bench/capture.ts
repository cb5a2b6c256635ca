// What the capture script costs a three.js page while nothing is being captured.

import { buildSync } from 'esbuild';

import { launch, serve } from '../browser/harness.ts';
import { median } from './median.ts';

const PAIRS = 9;
const ROUNDS = 7;
const FRAMES = 20;

/** Boxes with a material each, and shadows. With so few pixels, the calls are most of a frame. */
const SCENE = `
import * as THREE from 'three';
const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector('canvas') });
const [scene, camera] = [new THREE.Scene(), new THREE.PerspectiveCamera()];
const sun = new THREE.DirectionalLight();
renderer.shadowMap.enabled = sun.castShadow = true;
sun.shadow.mapSize.set(32, 32);
camera.position.z = 8;
scene.add(sun);
const [box, count] = [new THREE.BoxGeometry(0.1, 0.1, 0.1), Number(location.hash.slice(1))];
for (let at = 0; at < count; at++) {
  const mesh = new THREE.Mesh(box, new THREE.MeshStandardMaterial({ color: at }));
  mesh.position.set(Math.sin(at), Math.cos(3 * at), Math.sin(7 * at));
  mesh.castShadow = mesh.receiveShadow = true;
  scene.add(mesh);
}
globalThis.timeFrames = (frames) => {
  const gl = renderer.getContext();
  const times = { script: 0, frame: 0 };
  for (let frame = 0; frame < frames; frame++) {
    const start = performance.now();
    scene.rotation.y += 0.01;
    renderer.render(scene, camera);
    times.script += (performance.now() - start) / frames;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    times.frame += (performance.now() - start) / frames;
  }
  return times;
};`;

interface Times {
  /** Until `render` returns. */
  script: number;
  /** Until its picture is there. */
  frame: number;
}

export async function capture(row: (...cells: string[]) => void): Promise<void> {
  console.log('A three.js frame with the capture script idle, over one without it');
  row('', 'frame ms', 'frame', 'script ms', 'script alone');
  row('target', '', '≤ 1.05×');
  const [server, browser] = [await serve(), await launch()];
  const stdin = { contents: SCENE, resolveDir: import.meta.dirname };
  const [bundle] = buildSync({ stdin, bundle: true, write: false }).outputFiles;
  server.files.set('scene.js', bundle?.text ?? '');
  // Only an isolated page has a clock that is fine enough.
  server.headers = {
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-embedder-policy': 'require-corp',
  };
  const body = '<canvas width="64" height="64"></canvas><script src="scene.js"></script>';
  server.files.set('bare.html', body);
  server.files.set('watched.html', `<script src="fragscope-capture.js"></script>${body}`);
  for (const boxes of [100, 1000]) {
    const open = async (name: string) => {
      const page = await browser.newPage();
      await page.goto(`${server.url}${name}.html#${boxes}`);
      const time = () => page.evaluate<Times>(`timeFrames(${FRAMES})`);
      await time();
      return { page, time };
    };
    const rounds: [Times, Times][] = [];
    // Two tabs of the same page differ by a few percent for as long as they live.
    for (let pair = 0; pair < PAIRS; pair++) {
      const [bare, watched] = [await open('bare'), await open('watched')];
      for (let round = 0; round < ROUNDS; round++)
        rounds.push([await bare.time(), await watched.time()]);
      await Promise.all([bare.page.close(), watched.page.close()]);
    }
    const cells = (['frame', 'script'] as const).flatMap((part) => {
      const ratio = median(rounds.map(([without, idle]) => idle[part] / without[part]));
      const mark = part === 'frame' && ratio > 1.05 ? 'MISSED ' : '';
      return [median(rounds.map(([each]) => each[part])).toFixed(2), `${mark}${ratio.toFixed(3)}×`];
    });
    row(`${boxes} boxes`, ...cells);
  }
  await browser.close();
  server.close();
}
