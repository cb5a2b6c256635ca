// Every link to a figure in our own essays, followed after its figure has been disturbed.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';

import type { FragScope } from '../../web/element/element.ts';
import { CLAIMS } from './essay_claims.ts';
import { eventually, frames, ROOT, serve, useBrowser } from './harness.ts';

const server = await serve('build/site');
after(server.close);
const open = useBrowser('--disable-webgl2', '--disable-gpu');

/** A short phone, whose pictures are limited in height, and a window just wide enough for two panes. */
const OTHER_SCREENS = [
  { width: 390, height: 660 },
  { width: 900, height: 800 },
];

/** A link as the essay's Markdown has it. `at` counts the page's links. */
interface Link {
  at: number;
  text: string;
  query: string;
}

/** Runs in the page. With `disturbing`, it also gives each link's promised and actual states. */
async function followAll({ links, disturbing }: { links: Link[]; disturbing: boolean }) {
  const anchors = [...document.querySelectorAll<HTMLElement>('a[data-action]:not(.reply *)')];
  const inside = (figure: FragScope, selector: string) => [
    ...(figure.shadowRoot?.querySelectorAll<HTMLElement>(selector) ?? []),
  ];
  const stateOf = (figure: FragScope) => ({
    ...figure.state,
    date: '',
    tool: inside(figure, '[part~=tool]:not([hidden])')[0]?.dataset.tool,
  });

  /** Does as the link says, by hand, to a figure in its starting state. */
  const imitate = (figure: FragScope, query: string) => {
    const keys = new URLSearchParams(query);
    const frame = keys.get('frame') ?? figure.getAttribute('frame');
    for (const [key, value] of keys) {
      const numbers = JSON.parse(/^(set\.|pixel|time)/.test(key) ? `[${value}]` : '[]');
      if (key === 'pass') figure.pass = value;
      if (key.startsWith('set.')) figure.setUniform(key.slice(4), numbers);
      if (key === 'pixel') figure.pointAt(numbers[0], numbers[1]);
      if (key === 'time') figure.time = numbers[0];
      if (key === 'line') figure.chooseLine(value === 'none' ? null : value);
      if (key === 'play') figure.playing = true;
    }
    // A shader that remembers is to have the link's uniforms in all its frames.
    if (frame) figure.state = { ...figure.state, input: figure.getAttribute('input') ?? '' };
    if (frame) figure.frame = Number(frame);
  };

  /** Moves every control, handle and camera, zooms, pins, chooses a line and opens a tool. */
  const disturb = (figure: FragScope) => {
    const names = inside(figure, '[data-uniform]').map(({ dataset }) => dataset.uniform ?? '');
    const uniforms = [...names, 'view', 'camera'].flatMap((name) => {
      const { type = '', value } = figure.read(name) ?? {};
      const moved = value?.map((each) => (/float|vec/.test(type) ? each + 0.13 : each ? 0 : 1));
      return moved ? `${name}=${moved}` : [];
    });
    figure.state = {
      ...{ uniforms: uniforms.join(';'), line: 'fragColor', lens: '0.4 0.4 2' },
      ...{ pixel: '0.1 0.1', pinned: '', paused: '', time: '7' },
      ...(figure.hasAttribute('frame') && { frame: '7', input: '0 down 5 5; 3 move 9 6' }),
    };
    const why = inside(figure, 'button').find(({ textContent }) => textContent === 'Why?');
    why?.click();
  };

  const results = [];
  for (const { at, text, query } of links) {
    const anchor = anchors[at] as HTMLElement;
    const figure = document.getElementById(`${anchor.dataset.figure}-figure`) as FragScope;
    const link = figure.getAttribute('link');
    const group = link ? [...document.querySelectorAll<FragScope>(`[link=${link}]`)] : [figure];
    // A link starts from its step, or else from the figure's own settings.
    if (figure.closest('.scene')?.querySelector('.steps')) anchor.click();
    await figure.ready;
    let promised;
    if (disturbing) {
      for (const member of group) member.reset();
      imitate(figure, query);
      promised = group.map(stateOf);
      group.forEach(disturb);
    }
    anchor.click();
    // The page's own waiting is over before this is, and no frame has moved the clock on.
    await Promise.all([]);
    await Promise.resolve();
    const got = disturbing ? group.map(stateOf) : undefined;
    await figure.ready;
    const { steps } = figure.probe(figure.pixel.x, figure.pixel.y);
    const values = Object.fromEntries(steps.map(({ name, value }) => [name, value.map(Number)]));
    results.push({ name: anchor.dataset.figure, text, query, promised, got, values });
  }
  return results;
}

async function checkLinks(page: Page, essay: string, links: Link[], disturbing: boolean) {
  const results = await page.evaluate(followAll, { links, disturbing });
  for (const { name, text, query, promised, got, values } of results) {
    const where = `'${text}' in ${name}, at ${page.viewportSize()?.width} px`;
    assert.deepEqual(got, promised, where);
    const read = (name: string, component = 0) => values[name]?.[component] ?? NaN;
    const [checked, letter = 'x'] = new URLSearchParams(query).get('check')?.split('.') ?? [];
    if (checked) {
      const value = read(checked, 'xyzwrgba'.indexOf(letter) % 4);
      const error = Math.abs(value - Number(text.replace('−', '-')));
      assert.ok(error <= 0.5 * 10 ** -(text.split('.')[1]?.length ?? 0), `${where}: ${value}`);
    }
    const claim = CLAIMS[essay]?.[text];
    if (claim) assert.ok(claim(read), `${where}: ${JSON.stringify(values)}`);
  }
}

async function checkRayMarching(page: Page): Promise<void> {
  await page.getByRole('link', { name: 'just past the ball’s edge' }).click();
  const dots = page.locator('#first .step .dot');
  await eventually(async () => (await dots.count()) > 20, true);
  // The steps around the near miss are the shortest, and even those lie apart.
  const gaps = await dots.evaluateAll((all) => {
    const places = all.map((dot) => Number(dot.getAttribute('cx')));
    return places.slice(1).map((place, at) => place - Number(places[at]));
  });
  assert.ok(Math.min(...gaps) > 3, `${gaps}`);

  // Scrolling would bring a picture under the mouse, and move its pixel.
  await page.mouse.move(0, 0);
  const said = await page.locator('p', { hasText: 'asked the scene' }).innerText();
  const calls = /asked the scene\s+(\d+) times/.exec(said)?.[1];
  const heading = page.locator('#cost [part~=line]', { hasText: 'float scene(' });
  await heading.scrollIntoViewIfNeeded();
  const label = heading.locator('.occurrence');
  assert.match(`${await label.getAttribute('title')}`, new RegExp(`^call \\d+ of ${calls}\\b`));
  const room = await label.evaluate((each) => getComputedStyle(each, '::before').width);
  assert.ok(parseFloat(room) > 200, `the label has ${room}`);
}

for (const essay of readdirSync(join(ROOT, 'essays')).filter((name) => name.endsWith('.md'))) {
  const source = readFileSync(join(ROOT, 'essays', essay), 'utf8');
  // A page shows an exercise's hints after its task.
  const inPageOrder = source.replace(/^(hint:[^]*?)\n\n([^]*?)^:::$/gm, '$2\n$1');
  const links = [...inPageOrder.matchAll(/\[([^\]]+)\]\(figure:[\w-]*\??([^)]*)\)/g)].map(
    ([, text = '', query = ''], at) => ({ at, text: text.replace(/\s+/g, ' '), query }),
  );
  if (links.length === 0) continue;

  test(`in ${essay}, each link keeps its promise on a disturbed figure`, async (context) => {
    const claimed = Object.keys(CLAIMS[essay] ?? {});
    assert.ok(claimed.every((claim) => links.some(({ text }) => text === claim)));
    const page = await open(context, { reducedMotion: 'reduce' });
    await page.goto(server.url + (essay === 'index.md' ? '' : essay.replace('.md', '/')));
    await page.waitForFunction(() => !document.querySelector('.frame:not(.ready)'));
    assert.equal(await page.locator('a[data-action]:not(.reply *)').count(), links.length);
    await checkLinks(page, essay, links, true);

    const measured = links.filter(
      ({ text, query }) => /check=/.test(query) || claimed.includes(text),
    );
    for (const screen of measured.length > 0 ? OTHER_SCREENS : []) {
      await page.setViewportSize(screen);
      await frames(page, 3);
      await checkLinks(page, essay, measured, false);
      if (essay === 'ray-marching.md' && screen.width === 390) await checkRayMarching(page);
    }
  });
}
