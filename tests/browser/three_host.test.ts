// Each material is one script. three.js runs it, and a figure reads it and draws it twice.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import type { Page } from 'playwright-core';
import { PNG } from 'pngjs';

import type { FragScope } from '../../web/element/element.ts';
import { drop, paste, source, valueOf, visit } from './editing.ts';
import { useFigures } from './figure_page.ts';
import { eventually, ROOT } from './harness.ts';
import { type Material, MATERIALS, scriptOf } from './three_materials.ts';

const SCENE = { width: 128, height: 96, time: 1.25, yaw: 0.6, pitch: 0.4, distance: 3 };
const LEVELS = 2;
const SHARE = 0.99;

function swatches(): Uint8Array {
  const png = new PNG({ width: 4, height: 4 });
  png.data.forEach((_, at) => (png.data[at] = at % 4 === 3 ? 255 : (at * at * 37) % 256));
  return PNG.sync.write(png);
}

const three = buildSync({
  stdin: { contents: "export * from 'three'", resolveDir: ROOT },
  bundle: true,
  format: 'esm',
  write: false,
});
const { server, show, newPage } = await useFigures({
  ...Object.fromEntries(
    Object.entries(MATERIALS).map(([name, each]) => [`${name}.js`, scriptOf(each)]),
  ),
  'swatches.png': swatches(),
  'three.js': three.outputFiles[0]?.text ?? '',
  'three.html':
    '<!doctype html><script type="importmap">{"imports": {"three": "./three.js"}}</script>',
});

/** RGBA, top row first, by the material's name. */
function drawInThree(page: Page): Promise<Record<string, Uint8Array>> {
  return page.evaluate(
    async ([materials, { width, height, time, yaw, pitch, distance }]) => {
      const THREE = await import('three');
      const renderer = new THREE.WebGLRenderer();
      renderer.debug.onShaderError = (gl, _, vertex, fragment) => {
        throw new Error([gl.getShaderInfoLog(vertex), gl.getShaderInfoLog(fragment)].join());
      };
      renderer.setSize(width, height);
      const camera = new THREE.PerspectiveCamera(50, width / height, 0.1, 100);
      camera.position.setFromSphericalCoords(distance, Math.PI / 2 - pitch, yaw);
      camera.lookAt(0, 0, 0);
      const shapes = {
        sphere: new THREE.SphereGeometry(1, 64, 32),
        cube: new THREE.BoxGeometry(),
        plane: new THREE.PlaneGeometry(2, 2),
        torus: new THREE.TorusGeometry(0.7, 0.3, 32, 64),
      };
      const copy = new OffscreenCanvas(width, height).getContext('2d');
      const pictures: Record<string, Uint8Array> = {};
      for (const [name, { mesh, points, instances }] of Object.entries<Material>(materials)) {
        const script = (await import(`./${name}.js`)) as {
          default: import('three').ShaderMaterial;
          toneMapping?: import('three').ToneMapping;
        };
        const material = script.default;
        Object.assign(material.uniforms.uTime ?? {}, { value: time });
        Object.assign(material.uniforms.uResolution ?? {}, { value: [width, height] });
        renderer.toneMapping = script.toneMapping ?? THREE.NoToneMapping;
        const object = points
          ? new THREE.Points(shapes[mesh], material)
          : instances
            ? new THREE.InstancedMesh(shapes[mesh], material, instances)
            : new THREE.Mesh(shapes[mesh], material);
        renderer.render(new THREE.Scene().add(object), camera);
        copy?.clearRect(0, 0, width, height);
        copy?.drawImage(renderer.domElement, 0, 0);
        pictures[name] = new Uint8Array(copy?.getImageData(0, 0, width, height).data ?? []);
      }
      return pictures;
    },
    [MATERIALS, SCENE] as const,
  );
}

function shareAlike(ours: Uint8Array, theirs: Uint8Array): number {
  let alike = 0;
  for (let at = 0; at < theirs.length; at += 4) {
    const isNear = (k: number) =>
      Math.abs((ours[at + k] ?? NaN) - (theirs[at + k] ?? NaN)) <= LEVELS;
    alike += Number([0, 1, 2].every(isNear));
  }
  return alike / (theirs.length / 4);
}

test('twenty materials look as they do in three.js, on the CPU and on the GPU', async (t) => {
  assert.equal(Object.keys(MATERIALS).length, 20);
  const theirs = await newPage(t);
  await theirs.goto(`${server.url}three.html`);
  const expected = await drawInThree(theirs);

  const { width, height, time, yaw, pitch, distance } = SCENE;
  const figure = await show(
    t,
    `<frag-scope src="checkers.js" size="${width} ${height}" time="${time}" paused lines="1"
       uniforms="camera=${yaw},${pitch},${distance}"></frag-scope>`,
    { viewport: { width: 500, height: 400 } },
  );
  const unlike: string[] = [];
  for (const [name, picture] of Object.entries(expected)) {
    const black = picture.map(() => 0);
    assert.ok(shareAlike(black, picture) < 0.97, `three.js drew next to nothing of ${name}`);
    const drawn = await figure.host.evaluate(
      async (host: FragScope, [name, { width, height }]) => {
        host.setAttribute('src', `${name}.js`);
        await host.ready;
        const canvas = host.shadowRoot?.querySelector<HTMLCanvasElement>('[part="picture"]');
        return {
          faults: host.diagnostics.filter(({ severity }) => severity !== 'note'),
          gpu: new Uint8Array(
            canvas?.getContext('2d')?.getImageData(0, 0, width, height).data ?? [],
          ),
          cpu: new Uint8Array((await host.render(width, height)).rgba),
          text: host.shadowRoot?.textContent,
        };
      },
      [name, SCENE] as const,
    );
    assert.deepEqual(drawn.faults, [], name);
    assert.doesNotMatch(drawn.text ?? '', /The CPU drew/, name);
    for (const path of ['cpu', 'gpu'] as const) {
      const share = shareAlike(drawn[path], picture);
      t.diagnostic(`${name} on the ${path}: ${(100 * share).toFixed(2)}%`);
      if (share < SHARE) unlike.push(`${name} on the ${path}`);
    }
  }
  assert.deepEqual(unlike, []);
});

test('the chunks are fetched only once a shader names one', async (t) => {
  const fetches = () => server.requests.filter((path) => path === 'fragscope-three.json').length;
  const before = fetches();
  const figure = await show(t, '<frag-scope src="fresnel.js" size="8 8" paused></frag-scope>');
  assert.equal(fetches(), before);
  await figure.run((host) => {
    host.source = '#include <common>\nvoid main() { float turn = PI2; gl_FragColor = vec4(turn); }';
    return host.ready;
  });
  await eventually(() => figure.read('turn'), [Math.fround(2 * Math.PI)]);
  assert.equal(fetches(), before + 1);
});

test('a script that is pasted, or dropped with its files, opens in the playground', async (t) => {
  const page = await newPage(t, { viewport: { width: 900, height: 560 } });
  await visit(page, `${server.url}playground/`);
  await paste(page, scriptOf(MATERIALS.colorSpace as Material));
  await eventually(async () => (await valueOf(page, 'high'))?.[0], 1);
  assert.match(`${await source(page)}`, /^uniform vec3 low, high;\n/);

  await drop(page, 'body', {
    'Blob.jsx': `import vertexShader from './shaders/vertex.glsl';
      import fragmentShader from './shaders/fragment.glsl';
      export const BlobMaterial = shaderMaterial({ gain: 0.5 }, vertexShader, fragmentShader);`,
    'vertex.glsl':
      'varying float vSide; void main() { vSide = 3.0; gl_Position = vec4(position, 1.0); }',
    'fragment.glsl': `uniform float gain; varying float vSide;
      void main() { float level = floor(gain * vSide); gl_FragColor = vec4(level); }`,
  });
  await eventually(() => valueOf(page, 'level'), [1]);
  const controls = page.locator('[part="control"]');
  assert.deepEqual(await controls.evaluateAll((all) => all.map((each) => each.dataset.uniform)), [
    'gain',
  ]);
});
