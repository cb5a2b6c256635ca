// A stored state names a chosen expression, its call and its iteration by their places in the text.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';

import { drop, notices, valueOf, visit } from './editing.ts';
import { eventually, ROOT, serve, useBrowser } from './harness.ts';

const open = useBrowser();
const server = await serve();
after(server.close);
const HOME = `${server.url}playground/`;

const sample = (name: string) => readFileSync(join(ROOT, 'tests/samples', name), 'utf8');

/** All the samples are pinned at pixel 10, 10, where `scaled` gives 50 and then 5.25, 5.75 and 6.25. */
async function check(page: Page, sum: number, banner: RegExp): Promise<void> {
  await eventually(() => valueOf(page, 'sum'), [sum]);
  await page.locator('.drawn').waitFor();
  assert.match(await page.locator('[part=banner]').innerText(), banner);
  assert.equal(
    await page.evaluate(() => document.querySelector('frag-scope')?.state.lens),
    '0.3 0.5 2.5',
  );
  assert.equal(await notices(page).filter({ hasText: 'Not restored' }).count(), 0);
}

test('the frozen link and draft open on their site, call, iteration and lens', async (t) => {
  const page = await open(t, { viewport: { width: 900, height: 520 } });
  await visit(page, HOME + sample('link_v1_sites.txt').trim());
  await check(page, 67.25, /scale\.glsl, line 2: half_\s+call 4 of 5/);
  assert.deepEqual((await valueOf(page, 'clock'))?.slice(0, 2), [45, 0.0313]);

  await page.evaluate(
    (stored) => Object.assign(localStorage, stored),
    JSON.parse(sample('draft_v1_sites.json')).localStorage,
  );
  await visit(page, `${HOME}#draft=2176231514302434490`);
  await check(page, 61, /Line 15: hit\S*\s+iteration 2 of 4/);
  // The site's last number picks the fifth scalar of `hit`, where `hit.color` starts.
  const { site } = await page.evaluate(() => ({ ...document.querySelector('frag-scope')?.state }));
  assert.equal(site, '387-439 write 0 4');
});

test('version 2 names the same site, call and iteration in a link, a file and a draft', async (t) => {
  const page = await open(t, { viewport: { width: 900, height: 520 } });
  const checkHalf = () => check(page, 67.25, /scale\.glsl, line 2: half_\s+call 4 of 5/);
  await visit(page, HOME + sample('link_v2.txt').trim());
  await checkHalf();

  await visit(page, HOME);
  await drop(page, 'body', { 'a.fragscope.json': sample('shader_v2.fragscope.json') });
  await checkHalf();

  await page.evaluate(
    (stored) => Object.assign(localStorage, stored),
    JSON.parse(sample('draft_v2.json')).localStorage,
  );
  await visit(page, `${HOME}#draft=12834840706710750301`);
  await checkHalf();
});
