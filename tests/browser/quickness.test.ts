// What makes a heavy shader quick must change nothing that a reader sees.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import type { FragScope } from '../../web/element/element.ts';
import { useFigures } from './figure_page.ts';
import { eventually, onlyChromium } from './harness.ts';

const LINES = 200;
const LONG = `void mainImage(out vec4 color, vec2 p) {
  float sum = p.x;
  for (int i = 0; i < 4000; i++) sum += 2.0 * 0.5;
${'  sum += 1.0;\n'.repeat(LINES)}  color = vec4(sqrt(-sum));
}`;
/** One pixel takes many animation frames. */
const LONGER = `void mainImage(out vec4 color, vec2 p) {
  float sum = p.x;
  for (int i = 0; i < 1000000; i++) sum += 1.0;
  color = vec4(sum);
}`;
const SLOW = `#pragma fragscope channel 0 noise
void mainImage(out vec4 color, vec2 p) {
  color = texture(iChannel0, p / 90.0);
  for (int i = 0; i < 3000; i++) color = fract(color * 1.01 + sin(color.yzwx));
  float root = sqrt(p.y - 40.0);
  color.x += root;
}`;

const { server, show } = await useFigures(
  {
    'long.frag': LONG,
    'longer.frag': LONGER,
    'longest.frag': LONG.replace('4000', '1000000'),
    'slow.frag': SLOW,
    'edge.frag': `uniform float edge;\n${SLOW.replace('40.0', 'edge')}`,
  },
  '--disable-webgl',
);
const WITH_TWO_CORES = {
  before: () => Object.defineProperty(navigator, 'hardwareConcurrency', { value: 2 }),
};

test('the lines in sight follow the pointer, and the rest catch up when it rests', async (context) => {
  const figure = await show(context, '<frag-scope src="long.frag" size="40 20"></frag-scope>');
  const [x, y] = await figure.spot(10.5 / 40, 0.5);
  const atOnce = await figure.host.evaluate(
    async (host: FragScope, [clientX, clientY]) => {
      const root = host.shadowRoot as ShadowRoot;
      const shown = new Promise((resolve) =>
        host.addEventListener('probe', ({ detail }) => {
          if (detail.x === 10)
            resolve(root.querySelector('[data-line="4"] [part="value"]')?.textContent);
        }),
      );
      root
        .querySelector('[part="stage"]')
        ?.dispatchEvent(new PointerEvent('pointermove', { clientX, clientY, bubbles: true }));
      return shown;
    },
    [x, y],
  );
  assert.equal(Number(atOnce), 4011.5);
  await figure
    .line(LINES + 3)
    .locator('[part="value"]', { hasText: /4210\.5/ })
    .waitFor();
  await figure
    .line(LINES + 4)
    .locator('[part="remark"]')
    .waitFor();
});

test('the answers for an earlier pixel are faded until the new run has come', async (context) => {
  const figure = await show(
    context,
    '<frag-scope src="longer.frag" size="4 2" line="2" tool="why sum"></frag-scope>',
  );
  await figure.line(2).getByRole('button', { name: 'More' }).click();
  const exact = figure.part('details').locator('.exact');
  await exact.getByText('2.5').waitFor();
  const opacities = (pixel?: number) =>
    figure.host.evaluate((host: FragScope, x) => {
      if (x !== undefined) host.pin(x, 0);
      return ['.exact', '[part="tool"] .body > p', '[part="tool"] .items'].map((selector) => {
        const element = host.shadowRoot?.querySelector(selector) as HTMLElement;
        for (const transition of element.getAnimations()) transition.finish();
        return Number(getComputedStyle(element).opacity);
      });
    }, pixel);
  await eventually(opacities, [1, 1, 1]);
  assert.deepEqual(await opacities(0), [0.45, 0.45, 0.45]);
  await exact.getByText('0.5').waitFor();
  await eventually(opacities, [1, 1, 1]);
});

test('old values are grey in lines that are scrolled to while a run is awaited', async (context) => {
  const figure = await show(context, '<frag-scope src="longest.frag" size="4 2"></frag-scope>');
  await figure.line(4).locator('[part="value"]', { hasText: /\d/ }).waitFor();
  const seen = await figure.host.evaluate(async (host: FragScope, last) => {
    const [top, bottom] = [4, last].map((line) =>
      host.shadowRoot?.querySelector(`[data-line="${line}"] .cell`),
    );
    const colors = [getComputedStyle(top).color];
    host.pin(0, 0);
    colors.push(getComputedStyle(top).color);
    bottom.scrollIntoView({ behavior: 'instant' });
    await new Promise(requestAnimationFrame);
    return [...colors, getComputedStyle(bottom).color];
  }, LINES + 3);
  assert.notEqual(seen[1], seen[0]);
  assert.equal(seen[2], seen[1]);
});

test("a scan's answer is faded until that for a new uniform has come", async (context) => {
  const figure = await show(
    context,
    '<frag-scope src="edge.frag" size="64 128" tool="problems" uniforms="edge=32"></frag-scope>',
  );
  const current = figure.part('tool').locator('.items:not([aria-busy])');
  await current.getByText(/2048 pixels/).waitFor();
  const isBusy = await figure.run(async (host) => {
    host.setUniform('edge', 64);
    await new Promise(requestAnimationFrame);
    const items = host.shadowRoot?.querySelector('[part="tool"] .items');
    return items?.ariaBusy === 'true' || !items?.textContent.includes('2048');
  });
  assert.ok(isBusy);
  await current.getByText(/4096 pixels/).waitFor();
});

async function cpuAnswers(context: Parameters<typeof show>[0]) {
  const figure = await show(
    context,
    '<frag-scope src="slow.frag" size="64 128" tool="problems"></frag-scope>',
    WITH_TWO_CORES,
  );
  await figure
    .part('tool')
    .getByText(/Line 5/)
    .waitFor();
  const picture = await figure.run(async (host) => [...(await host.render(64, 128)).rgba]);
  return {
    answers: { picture, problems: await figure.part('tool').locator('.items').innerText() },
    workers: figure.page.workers().length,
  };
}

test(
  'workers give the picture and the problems that the page alone does',
  onlyChromium('it lists workers'),
  async (context) => {
    const shared = await cpuAnswers(context);
    assert.equal(shared.workers, 2);
    assert.match(shared.answers.problems, /2560 pixels/);
    server.files.set('fragscope-worker.js', 404);
    context.after(() => server.files.delete('fragscope-worker.js'));
    const alone = await cpuAnswers(context);
    assert.equal(alone.workers, 0);
    assert.deepEqual(shared.answers, alone.answers);
  },
);
