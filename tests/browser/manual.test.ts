// Our own manual, as build/site holds it, served from a subfolder under a strict policy.

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { after, test, type TestContext } from 'node:test';
import type { BrowserContextOptions } from 'playwright-core';

import { seriousFindings } from './accessibility.ts';
import { eventually, ROOT, serve, useBrowser } from './harness.ts';

const server = await serve('build');
server.headers['content-security-policy'] =
  "default-src 'self'; require-trusted-types-for 'script'";
after(server.close);
const open = useBrowser();

const MANUAL = `${server.url}site/manual/`;
const PAGES = [...readdirSync(join(ROOT, 'docs')), 'changelog.md']
  .filter((name) => name.endsWith('.md') && name !== 'README.md')
  .map((name) => name.replace('.md', '/'))
  .sort();

const searchRequests = () => server.requests.filter((path) => path.includes('assets/search/'));

async function visit(context: TestContext, path: string, options?: BrowserContextOptions) {
  const page = await open(context, { reducedMotion: 'reduce', ...options });
  server.requests.length = 0;
  await page.goto(MANUAL + path);
  return {
    page,
    box: page.getByRole('searchbox'),
    status: page.getByRole('status'),
    results: page.getByRole('list', { name: 'Results' }).getByRole('listitem'),
  };
}

test('every page is in the index, fits a small phone, and breaks no policy', async (context) => {
  const { page } = await visit(context, '', { viewport: { width: 320, height: 640 } });
  const listed = await page
    .locator('main > ul a')
    .evaluateAll((links) => links.map((link) => (link as HTMLAnchorElement).href));
  assert.deepEqual(
    listed.sort(),
    PAGES.map((name) => MANUAL + name),
  );
  const complaints: string[] = [];
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  for (const name of ['', ...PAGES]) {
    await page.goto(MANUAL + name);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, name);
  }
  assert.deepEqual(complaints, []);
  assert.deepEqual(searchRequests(), []);
});

test('the index, a page and the results are accessible in both themes', async (context) => {
  const { page, results } = await visit(context, '');
  for (const path of ['', 'wgsl/', 'wgsl/?q=iChannel0']) {
    await page.goto(MANUAL + path);
    if (path.includes('?')) await results.first().waitFor();
    await page.emulateMedia({ colorScheme: 'light' });
    assert.deepEqual(await seriousFindings(page), []);
    await page.emulateMedia({ colorScheme: 'dark' });
    assert.deepEqual(await seriousFindings(page, ['color-contrast', 'link-in-text-block']), []);
  }
});

test('names from code are found as they are typed, and the text is fetched once', async (context) => {
  const { box, status, results } = await visit(context, '');
  for (const query of ['iChannel0', '--watch', 'frag-scope']) {
    await box.fill(query);
    await status.getByText(`“${query}”`).waitFor();
    assert.ok((await results.first().locator('mark').allInnerTexts()).includes(query), query);
  }
  assert.equal(searchRequests().length, 1);
});

test('the keyboard alone searches, opens a section, and comes back', async (context) => {
  const { page, box, results } = await visit(context, 'shaders/');
  await page.keyboard.press('/');
  await page.keyboard.type('stored formats');
  await page.keyboard.press('Enter');
  await results.first().locator('a:focus').waitFor();
  await page.keyboard.press('ArrowDown');
  const address = await results
    .nth(1)
    .locator('a:focus')
    .evaluate((link: HTMLAnchorElement) => link.href);
  await page.keyboard.press('Enter');
  await page.waitForURL(address);
  assert.equal(await page.locator(':target').innerText(), 'Stored formats');

  await page.goBack();
  await results.first().waitFor();
  assert.equal(await box.inputValue(), 'stored formats');
  await box.press('Escape');
  await page.getByRole('heading', { name: 'Shaders', level: 1 }).waitFor();
  assert.equal(page.url(), `${MANUAL}shaders/`);
});

test('a query stays text', async (context) => {
  const query = '<b>script</b> & "(';
  const { page, box, status } = await visit(context, `?q=${encodeURIComponent(query)}`);
  await status.getByText(query).waitFor();
  assert.equal(await box.inputValue(), query);
  assert.equal(await page.locator('.search :is(b, script)').count(), 0);
});

test('a search that could not load says so, and Enter tries again', async (context) => {
  const { page, box, status, results } = await visit(context, '');
  const data = await page.locator('.search').getAttribute('data-sections');
  const path = new URL(data ?? '', MANUAL).pathname.slice(1);
  server.files.set(path, 503);
  await box.fill('mesh');
  await status.getByText('could not be loaded').waitFor();
  server.files.delete(path);
  await box.press('Enter');
  await eventually(async () => (await results.count()) > 0, true);
});
