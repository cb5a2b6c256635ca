// A browser and a server on loopback, for the tests of one file. The browser is Chromium with
// SwiftShader. With a display, FRAGSCOPE_BROWSER=firefox takes the system's Firefox instead, and
// FRAGSCOPE_BROWSER=chromium-gl has Chromium draw with the system's GL. With chromium-vulkan it
// draws on a real GPU, and needs no display.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { after, type TestContext } from 'node:test';
import { lookup } from 'mrmime';
import {
  type Browser,
  type BrowserContextOptions,
  chromium,
  firefox,
  type Page,
} from 'playwright-core';

export const ROOT = join(import.meta.dirname, '../..');

const IN_FIREFOX = process.env.FRAGSCOPE_BROWSER === 'firefox';

export const onlyChromium = (reason: string) => ({ skip: IN_FIREFOX && reason });

export interface Server {
  /** With its final slash. */
  url: string;
  /** By path, without the first slash. They hide the folder's own; a number is a status. */
  files: Map<string, string | Uint8Array | number>;
  /** Sent with every answer. */
  headers: Record<string, string>;
  /** The paths asked for, in order. */
  requests: string[];
  close(): void;
}

/** Serves a folder, which is relative to the repository's root. */
export async function serve(folder = 'dist'): Promise<Server> {
  const http = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? '', 'http://127.0.0.1');
    const path =
      decodeURIComponent(pathname.slice(1)) + (pathname.endsWith('/') ? 'index.html' : '');
    server.requests.push(path);
    const onDisk = () => readFile(resolveInside(folder, path)).catch(() => 404);
    const content = server.files.get(path) ?? (await onDisk());
    const status = typeof content === 'number' ? content : 200;
    response.writeHead(status, { 'content-type': lookup(path) ?? 'text/plain', ...server.headers });
    response.end(typeof content === 'number' ? '' : content);
  });
  await new Promise<void>((resolve) => http.listen(0, '127.0.0.1', resolve));
  const server: Server = {
    url: `http://127.0.0.1:${(http.address() as AddressInfo).port}/`,
    files: new Map(),
    headers: {},
    requests: [],
    close: () => http.close().closeAllConnections(),
  };
  return server;
}

function resolveInside(folder: string, path: string): string {
  return join(folder.startsWith('/') ? folder : join(ROOT, folder), join('/', path));
}

const FINE_POINTER_WITH_HOVER = 6;

const SYSTEM_GL = ['--use-angle=gl-egl', '--ignore-gpu-blocklist'];
const VULKAN = [
  '--use-angle=vulkan',
  '--enable-features=Vulkan',
  '--disable-vulkan-surface',
  '--ignore-gpu-blocklist',
  '--enable-gpu',
];
// SwiftShader draws only WebGL. Given the rest of the page too, it costs more than all else together.
const SWIFTSHADER = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-gpu-compositing',
  '--disable-accelerated-2d-canvas',
];

const pathOf = (...names: string[]) =>
  execFileSync('sh', ['-c', names.map((name) => `command -v ${name}`).join(' || ')], {
    encoding: 'utf8',
  }).trim();

/** The flags are Chromium's. */
export function launch(...flags: string[]): Promise<Browser> {
  if (IN_FIREFOX) {
    return firefox.launch({
      channel: 'moz-firefox',
      executablePath: pathOf('firefox-esr', 'firefox'),
      // It has WebGL only with a display. There it would find no mouse.
      headless: false,
      firefoxUserPrefs: {
        'webgl.force-enabled': true,
        'ui.primaryPointerCapabilities': FINE_POINTER_WITH_HOVER,
        'ui.allPointerCapabilities': FINE_POINTER_WITH_HOVER,
      },
    });
  }
  const drivers: Record<string, string[]> = { 'chromium-gl': SYSTEM_GL, 'chromium-vulkan': VULKAN };
  const driver = drivers[process.env.FRAGSCOPE_BROWSER ?? ''] ?? SWIFTSHADER;
  return chromium.launch({
    executablePath: pathOf('chromium-headless-shell', 'chromium'),
    // The shell alone would round each glyph's width to whole pixels, and so break lines elsewhere.
    args: [...driver, '--font-render-hinting=none', ...flags],
  });
}

/**
 * Call it once at the top of a test file. The function that it returns opens a page in a context
 * of its own, which is closed after the test; an uncaught error in the page fails the test.
 */
export function useBrowser(
  ...flags: string[]
): (test: TestContext, options?: BrowserContextOptions) => Promise<Page> {
  let launched: Promise<Browser> | undefined;
  after(async () => (await launched)?.close());
  return async (test, options) => {
    const browser = await (launched ??= launch(...flags));
    const context = await browser.newContext({
      viewport: { width: 1320, height: 800 },
      ...options,
    });
    context.setDefaultTimeout(60_000);
    const errors: string[] = [];
    context.on('weberror', (error) => errors.push(error.error().stack ?? `${error.error()}`));
    test.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
    });
    return context.newPage();
  };
}

export const PHONE: BrowserContextOptions = {
  viewport: { width: 390, height: 780 },
  deviceScaleFactor: 3,
  hasTouch: true,
  isMobile: true,
};

export function frames(page: Page, count = 2): Promise<void> {
  return page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);
}

/** Waits for `read` to give `expected`, and fails with what it last gave. */
export async function eventually<Value>(
  read: () => Promise<Value>,
  expected: Value,
): Promise<void> {
  const deadline = Date.now() + 30_000;
  for (;;) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 40));
    }
  }
}

export function assertNear(actual: number[], expected: number[], tolerance: number): void {
  const near = expected.every(
    (each, index) => Math.abs((actual[index] ?? NaN) - each) <= tolerance,
  );
  assert.ok(
    near && actual.length === expected.length,
    `[${actual}] is not within ${tolerance} of [${expected}]`,
  );
}

export type Spot = [x: number, y: number];

/** Moves real fingers, each in a straight line from its first spot to its second. */
export async function touchDrag(page: Page, ...fingers: [from: Spot, to: Spot][]): Promise<void> {
  const STEPS = 8;
  const REST_MS = 150;
  const devtools = await page.context().newCDPSession(page);
  for (let step = 0; step <= STEPS; step++) {
    const touchPoints = fingers.map(([from, to], id) => ({
      id,
      x: from[0] + ((to[0] - from[0]) * step) / STEPS,
      y: from[1] + ((to[1] - from[1]) * step) / STEPS,
    }));
    await devtools.send('Input.dispatchTouchEvent', {
      type: step ? 'touchMove' : 'touchStart',
      touchPoints,
    });
    await frames(page, 1);
  }
  // A finger lifted in motion flings, and Chromium spends the next tap on stopping that.
  await page.waitForTimeout(REST_MS);
  await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await devtools.detach();
}
