// The main paths in WebKitGTK, for `scripts/test webkit`. Playwright drives only its own build of
// WebKit, so this speaks WebDriver.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { HEAD, SCRIPT } from './figure_page.ts';
import { assertNear, eventually, serve } from './harness.ts';

const server = await serve();
server.files.set('disc.frag', readFileSync(join(import.meta.dirname, 'shaders/disc.frag')));
server.files.set('disc.html', `${HEAD}${SCRIPT}<frag-scope src="disc.frag"></frag-scope>`);

const spare = await serve();
spare.close();
const driver = spawn('WebKitWebDriver', [`--port=${new URL(spare.url).port}`], { stdio: 'ignore' });

async function send(path: string, body?: object, method = 'POST') {
  const response = await fetch(spare.url + path, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  assert.ok(response.ok, value?.message);
  return value;
}

await eventually(async () => (await send('status', undefined, 'GET')).ready, true);
const session = `session/${(await send('session', { capabilities: {} })).sessionId}`;
after(async () => {
  await send(session, undefined, 'DELETE');
  driver.kill();
  server.close();
});
await send(`${session}/window/rect`, { width: 1320, height: 900 });

/** The expression may use `figure`, and `find` and `button` to look in it and then in the page. */
function read(expression: string) {
  const script = `const figure = document.querySelector('frag-scope');
    const all = (css) => [figure.shadowRoot, document].flatMap((root) => [...root.querySelectorAll(css)]);
    const find = (css) => all(css)[0];
    const button = (text) => all('button').find((each) => each.textContent === text);
    return ${expression};`;
  return send(`${session}/execute/sync`, { script, args: [] });
}

const act = (type: string, actions: object[]) =>
  send(`${session}/actions`, { actions: [{ type, id: type, actions }] });

async function pointAt(element: string, u = 0.5, v = 0.5): Promise<void> {
  const box = await read(`${element}.getBoundingClientRect().toJSON()`);
  const [x, y] = [box.x + u * box.width, box.y + (1 - v) * box.height].map(Math.round);
  await act('pointer', [{ type: 'pointerMove', x, y }]);
}

async function click(element: string, u?: number): Promise<void> {
  await pointAt(element, u);
  await act(
    'pointer',
    ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 })),
  );
}

async function visit(url: string): Promise<void> {
  await send(`${session}/url`, { url });
  await eventually(() => read(`!!find('[part=stage].drawn')`), true);
}

const centreColor = () =>
  read(`[...find('[part=picture]').getContext('2d')
    .getImageData(figure.frameSize.width / 2, figure.frameSize.height / 2, 1, 1).data]`);

test('a figure draws, follows the pointer, and agrees with the GPU', async () => {
  await visit(`${server.url}disc.html`);
  await eventually(centreColor, [0, 102, 255, 255]);
  await pointAt(`find('[part=picture]')`, 0.55, 0.4);
  const { width, height } = await read('figure.frameSize');
  await eventually(async () => ((await read('figure.pixel.y')) / height).toFixed(2), '0.40');
  const { x, y } = await read('figure.pixel');
  const dist = Math.hypot(2 * x + 1 - width, 2 * y + 1 - height) / height - 0.5;
  assertNear([Number(await read(`find('[data-line="13"] [part=value]').innerText`))], [dist], 1e-3);
  await eventually(() => read(`find('.verdict').textContent`), "GPU's values");
});

test('a line shows its picture, and Why lights the lines that fed the pixel', async () => {
  await visit(`${server.url}disc.html`);
  await click(`find('[data-line="14"]')`);
  await eventually(centreColor, [255, 204, 51, 255]);
  await click(`button('Why?')`);
  const isLit = (line: number) => read(`!!find('[data-line="${line}"][data-lit]')`);
  await eventually(async () => [await isLit(17), await isLit(19)], [true, false]);
});

test('an edit in the playground is kept, and travels in a link', async () => {
  const hasComment = () => read(`figure.source.includes('// kept')`);
  await visit(`${server.url}playground/`);
  await click(`find('.cm-line')`, 0.9);
  await act(
    'key',
    [...' // kept'].flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value }))),
  );
  await eventually(hasComment, true);
  await visit(`${server.url}disc.html`);
  await visit(`${server.url}playground/`);
  assert.ok(await hasComment());

  await click(`find('#share')`);
  await eventually(() => read(`!!find('dialog textarea')`), true);
  const link = await read(`find('dialog textarea').value`);
  await visit(`${server.url}disc.html`);
  await read('localStorage.clear()');
  await visit(link);
  assert.ok(await hasComment());
});

test('a file that the page preloads is fetched once', async () => {
  const preload = '<link rel="preload" href="disc.frag" as="fetch">';
  server.files.set(
    'early.html',
    `${HEAD}${preload}${SCRIPT}<frag-scope src="disc.frag"></frag-scope>`,
  );
  server.requests.length = 0;
  await send(`${session}/url`, { url: `${server.url}early.html` });
  await eventually(() => read('!!figure.source'), true);
  assert.equal(server.requests.filter((path) => path === 'disc.frag').length, 1);
});
