// What version 1 stored outside the playground's own drafts: in figures, in the workbench, and in
// a link that had no room for an image.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test, type TestContext } from 'node:test';
import type { Page } from 'playwright-core';

import { handsOn } from '../workbench/page_hands.ts';
import { notices, RAMP, visit } from './editing.ts';
import { FigureOnPage, HEAD, SCRIPT } from './figure_page.ts';
import { eventually, ROOT, serve, useBrowser } from './harness.ts';

const open = useBrowser();
const server = await serve();
after(server.close);
server.files.set('empty.html', HEAD);
server.files.set('ramp.frag', RAMP);
server.files.set(
  'page.html',
  `${HEAD}${SCRIPT}<frag-scope id="edited" src="ramp.frag"></frag-scope><frag-scope src="ramp.frag"></frag-scope>`,
);

const sample = (name: string) => readFileSync(join(ROOT, 'tests/samples', name), 'utf8');

async function withDrafts(t: TestContext): Promise<Page> {
  const page = await open(t, { viewport: { width: 900, height: 600 } });
  await page.goto(`${server.url}empty.html`);
  await page.evaluate(
    (stored) => void Object.assign(localStorage, stored),
    JSON.parse(sample('draft_v1_places.json')).localStorage,
  );
  return page;
}

const pictureOf = (figure: FigureOnPage) =>
  figure.run(({ state: { line, map, range } }) => [line, map, range]);

test('a figure shows its draft, and offers one that was set aside', async (t) => {
  const page = await withDrafts(t);
  await visit(page, `${server.url}page.html`);
  const [edited, restored] = [new FigureOnPage(page), new FigureOnPage(page, 1)];
  await eventually(() => edited.read('level'), [0.75]);
  await eventually(() => pictureOf(edited), ['7', 'grey', '-2 3']);

  await restored.part('version').scrollIntoViewIfNeeded();
  await eventually(() => restored.read('level'), [0.25]);
  await restored.part('version').getByRole('button').first().click();
  await eventually(() => restored.read('level'), [0.5]);
});

test('the workbench opens its graph', async (t) => {
  const page = await withDrafts(t);
  await page.goto(`${server.url}workbench/#draft=13`);
  await (await handsOn(page)).see('node 3');
  assert.equal(await page.locator('#title').inputValue(), 'Frozen graph');
});

test('a link names the image that it left out, and keeps its picture’s map and range', async (t) => {
  const page = await open(t, { viewport: { width: 900, height: 520 } });
  await visit(page, `${server.url}playground/${sample('link_v1_left_out.txt').trim()}`);
  await notices(page).filter({ hasText: 'The link left out large.png' }).waitFor();
  await eventually(() => pictureOf(new FigureOnPage(page)), ['7', 'grey', '-2 3']);
});
