// How soon each page's first figure answers on a slow line, against a page that only fetches 300 KB.

import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Browser } from 'playwright-core';

import { filesUnder, pathFrom } from '../../web/site/output.ts';
import { launch, ROOT, serve, type Server } from '../browser/harness.ts';
import { median } from './median.ts';

const LINE = { offline: false, latency: 150, downloadThroughput: 200e3, uploadThroughput: 94e3 };
const YARDSTICK_BYTES = 300e3;
const TARGET = 1.5;
const ROUNDS = 3;
/** A page has all that it will fetch once the line has been idle for this long. */
const IDLE_MS = 1500;

/** Times are in milliseconds since the navigation began. */
interface Noted {
  answer?: number;
  text: number;
  shift: number;
}

declare global {
  var noted: Noted;
}

/** Runs in the page, before all else. It points at the first figure as soon as a reader could. */
function watch(): void {
  const noted: Noted = (globalThis.noted = { text: NaN, shift: 0 });
  const observe = (type: string, take: (entry: PerformanceEntry & { value?: number }) => void) =>
    new PerformanceObserver((list) => list.getEntries().forEach(take)).observe({ type });
  observe('paint', ({ startTime }) => (noted.text = startTime));
  observe('layout-shift', ({ value = 0 }) => (noted.shift += value));

  const point = () => {
    const figure = document.querySelector('frag-scope');
    const stage = figure?.bundle && figure.shadowRoot?.querySelector('[part="stage"]');
    if (!figure || !stage?.checkVisibility({ visibilityProperty: true })) return;
    stage.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    const { x, y, width, height } = stage.getBoundingClientRect();
    const place = { clientX: x + 0.42 * width, clientY: y + 0.55 * height };
    const hit = figure.shadowRoot?.elementFromPoint(place.clientX, place.clientY);
    if (!hit?.closest('[part="stage"], [slot="poster"]')) return;
    clearInterval(polling);
    const start = figure.pixel;
    figure.addEventListener('probe', ({ detail }) => {
      const isSeen = stage.checkVisibility({ visibilityProperty: true, opacityProperty: true });
      // The values are on the screen in the frame that follows.
      if (detail.x !== start.x && isSeen)
        requestAnimationFrame(() => (noted.answer ??= performance.now()));
    });
    for (const type of ['pointerover', 'pointermove'])
      hit.dispatchEvent(new PointerEvent(type, { ...place, bubbles: true, composed: true }));
  };
  const polling = setInterval(point, 10);
}

/** With a cold cache. If it is `patient`, it stays until the page has stopped fetching. */
async function visit(browser: Browser, url: string, patient = false) {
  const page = await browser.newPage({ viewport: { width: 1320, height: 800 } });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Network.enable');
  await devtools.send('Network.emulateNetworkConditions', LINE);
  // When each piece of each file came, in seconds.
  const pieces: { request: string; at: number; bytes: number }[] = [];
  const bytesOf = (some: typeof pieces) => some.reduce((sum, { bytes }) => sum + bytes, 0);
  let began: number | undefined;
  const coming = new Set<string>();
  devtools.on('Network.requestWillBeSent', ({ requestId, timestamp }) => {
    began ??= timestamp;
    coming.add(requestId);
  });
  devtools.on('Network.loadingFailed', ({ requestId }) => coming.delete(requestId));
  devtools.on('Network.dataReceived', ({ requestId, timestamp, encodedDataLength }) =>
    pieces.push({ request: requestId, at: timestamp, bytes: encodedDataLength }),
  );
  devtools.on('Network.loadingFinished', ({ requestId, timestamp, encodedDataLength }) => {
    coming.delete(requestId);
    const counted = bytesOf(pieces.filter(({ request }) => request === requestId));
    pieces.push({ request: requestId, at: timestamp, bytes: encodedDataLength - counted });
  });

  await page.addInitScript(watch);
  await page.goto(url, { waitUntil: 'commit' });
  await page.waitForFunction(() => noted.answer, null, { polling: 500, timeout: 120_000 });
  for (let seen = 0; patient && (seen < pieces.length || coming.size > 0);) {
    seen = pieces.length;
    await page.waitForTimeout(IDLE_MS);
  }
  const { answer = NaN, text, shift } = await page.evaluate(() => noted);
  await page.close();
  const early = pieces.filter(({ at }) => 1e3 * (at - (began ?? 0)) <= answer);
  return { answer, text, shift, before: bytesOf(early), all: bytesOf(pieces) };
}

/** As an ordinary static host would: over HTTP/1.1, with gzip at its default level. */
async function serveGzipped(folder: string): Promise<{ server: Server; routes: string[] }> {
  const server = await serve(folder);
  server.headers = { 'content-encoding': 'gzip', 'cache-control': 'max-age=600' };
  const add = (path: string, content: string | Buffer) => server.files.set(path, gzipSync(content));
  const routes: string[] = [];
  for (const file of filesUnder(folder)) {
    const [path, content] = [pathFrom(folder, file), readFileSync(file)];
    add(path, content);
    if (path.endsWith('index.html') && content.includes(' data-figure='))
      routes.push(path.replace('index.html', ''));
  }
  add('yardstick.bin', randomBytes(YARDSTICK_BYTES));
  add(
    'yardstick.html',
    `<!doctype html><link rel="icon" href="data:,"><script>fetch('yardstick.bin')
      .then((response) => response.arrayBuffer())
      .then(() => (noted.answer = performance.now()))</script>`,
  );
  return { server, routes: routes.sort() };
}

export async function firstAnswer(row: (...cells: string[]) => void): Promise<void> {
  console.log(`The first answer at 1.6 Mbit/s and 150 ms (target for the ratio: ${TARGET})`);
  row('', 'answer s', 'yardstick s', 'ratio', 'KB before', 'KB in all', 'text s', 'layout shift');
  const [{ server, routes }, browser] = [
    await serveGzipped(join(ROOT, 'build/site')),
    await launch(),
  ];
  for (const route of routes) {
    const visits: (Awaited<ReturnType<typeof visit>> & { yardstick: number; ratio: number })[] = [];
    while (visits.length < ROUNDS) {
      const { answer: yardstick } = await visit(browser, `${server.url}yardstick.html`);
      const page = await visit(browser, server.url + route, visits.length === 0);
      visits.push({ ...page, yardstick, ratio: page.answer / yardstick });
    }
    const [whole] = visits;
    const middle = (name: keyof (typeof visits)[0]) => median(visits.map((each) => each[name]));
    row(
      `/${route}`,
      (middle('answer') / 1e3).toFixed(2),
      (middle('yardstick') / 1e3).toFixed(2),
      `${middle('ratio') <= TARGET ? '' : 'MISSED '}${middle('ratio').toFixed(2)}×`,
      (middle('before') / 1e3).toFixed(0),
      ((whole?.all ?? NaN) / 1e3).toFixed(0),
      (middle('text') / 1e3).toFixed(2),
      (whole?.shift ?? NaN).toFixed(3),
    );
  }
  await browser.close();
  server.close();
}
