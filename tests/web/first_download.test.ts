// The core without its deferred part must postpone a shader, or else say all that the whole core
// says of it. A call into that part would throw, and text that was moved there would read as empty.

import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { gatherBundle, loadBundle } from '../../web/element/bundle.ts';
import { Engine } from '../../web/element/engine.ts';
import { OWN_LIBRARY } from '../../web/element/libraries.ts';

const ROOT = join(import.meta.dirname, '../..');
const SHADERS = globSync('{shaders,tests/{glsl,eval,gpu,browser}}/**/*.frag', { cwd: ROOT });

const module = await WebAssembly.compile(readFileSync(join(ROOT, 'dist/fragscope.wasm')));
const [bare, whole] = [await Engine.start(module), await Engine.start(module)];
whole.extend(readFileSync(join(ROOT, 'dist/fragscope-deferred.wasm')));
[OWN_LIBRARY.files] = Object.values<Record<string, string>>(
  JSON.parse(readFileSync(join(ROOT, 'dist/fragscope-library.json'), 'utf8')),
);

/** Undefined if the figure waits. */
async function allSaidOf(engine: Engine, path: string) {
  const pictures: number[][] = [];
  const session = engine.open({ put: (rgba) => pictures.push([...rgba]) });
  try {
    const bundle = await gatherBundle<string>(session, 'main.frag', {
      text: async (name) =>
        readFileSync(join(ROOT, name === 'main.frag' ? path : join(dirname(path), name)), 'utf8'),
      image: async () => 'is left out',
    });
    const settings = { size: '4 4', paused: '', date: '2026 0 1 0', controls: 'all' };
    for (const [name, text] of Object.entries(settings))
      session.call('setAttribute', { name, text });
    if (loadBundle(session, bundle).postponed || session.call('view', {}).waitsForDeferred)
      return undefined;
    while (session.call('update', { seconds: 0, budgetSeconds: 1 }));
    const view = session.call('view', {});
    return {
      // Only the whole core finds out that there is no GPU to ask.
      view: { ...view, revisions: null, inspection: view.inspection?.marks },
      diagnostics: session.call('diagnostics'),
      loops: session.call('runInScope', { path: [], openLoops: [] }),
      probe: session.call('probe', { x: 1, y: 2 }),
      state: session.call('save'),
      picture: pictures.at(-1),
    };
  } finally {
    session.close();
  }
}

test('every shader of the repository waits, or comes out as it does with the whole core', async () => {
  let plain = 0;
  for (const path of SHADERS) {
    const said = await allSaidOf(bare, path);
    if (!said) continue;
    plain++;
    assert.deepEqual(said, await allSaidOf(whole, path), path);
  }
  assert.ok(plain > 50 && plain < SHADERS.length, `${plain} of ${SHADERS.length}`);
});

test('the first download is within its limit', () => {
  const bytes = ['fragscope.js', 'fragscope.wasm']
    .map((name) => gzipSync(readFileSync(join(ROOT, 'dist', name)), { level: 9 }).length)
    .reduce((sum, each) => sum + each);
  assert.ok(bytes <= 360_000, `${bytes} bytes`);
});
