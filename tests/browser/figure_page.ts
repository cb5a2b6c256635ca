// Puts figures on a page, and reads them as a reader sees them.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, type TestContext } from 'node:test';
import type { BrowserContextOptions, Locator, Page } from 'playwright-core';
import { PNG } from 'pngjs';

import type { FragScope } from '../../web/element/element.ts';
import { frames, serve, type Server, type Spot, useBrowser } from './harness.ts';

export const HEAD =
  '<!doctype html><html lang="en"><meta charset="utf-8"><title>Test</title><meta name="viewport" content="width=device-width">';
export const SCRIPT = '<script type="module" src="fragscope.js"></script>';

export class FigureOnPage {
  readonly page: Page;
  readonly host: Locator;

  constructor(page: Page, index = 0) {
    this.page = page;
    this.host = page.locator('frag-scope').nth(index);
  }

  part(name: string): Locator {
    return this.host.locator(`[part="${name}"]`);
  }

  line(number: number): Locator {
    return this.host.locator(`[part="line"][data-line="${number}"]`);
  }

  button(name: string): Locator {
    return this.host.getByRole('button', { name, exact: true });
  }

  control(uniform: string): Locator {
    return this.host
      .locator(`[part="control"][data-uniform="${uniform}"]`)
      .locator('input, select')
      .first();
  }

  run<Result>(script: (figure: FragScope) => Result | Promise<Result>): Promise<Result> {
    return this.host.evaluate(script as (element: Element) => Result);
  }

  async text(line: number): Promise<string> {
    return (await this.line(line).locator('[part="value"]').textContent())?.trim() ?? '';
  }

  async numbers(line: number): Promise<number[]> {
    return (await this.text(line)).split(/\s+/).map(Number);
  }

  /** The value of a variable or a uniform, unrounded. */
  read(name: string): Promise<number[]> {
    return this.host.evaluate((figure: FragScope, name) => figure.read(name)?.value ?? [], name);
  }

  box(part = 'picture'): Promise<DOMRect> {
    return this.part(part)
      .first()
      .evaluate((element) => element.getBoundingClientRect().toJSON());
  }

  /** The whole CSS pixel nearest to a position, which counts from the bottom left. */
  async spot(u: number, v: number): Promise<Spot> {
    const { x, y, width, height } = await this.box();
    return [Math.round(x + u * width), Math.round(y + (1 - v) * height)];
  }

  async pointAt(u: number, v: number): Promise<void> {
    await this.page.mouse.move(...(await this.spot(u, v)));
    await frames(this.page);
  }

  /** Has it fetch what the GPU's run needs, as a passing mouse does, and leaves the probe alone. */
  rouse(): Promise<void> {
    return this.part('bar').dispatchEvent('mousemove');
  }

  async drag(from: Spot, to: Spot): Promise<void> {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 3 });
    await this.page.mouse.up();
  }

  /** The picture's red, green and blue at a position. */
  color(u: number, v: number): Promise<number[]> {
    return this.part('picture').evaluate(
      (canvas: HTMLCanvasElement, { u, v }) => {
        const [x, y] = [
          Math.floor(u * canvas.width),
          canvas.height - 1 - Math.floor(v * canvas.height),
        ];
        return [...(canvas.getContext('2d')?.getImageData(x, y, 1, 1).data.slice(0, 3) ?? [])];
      },
      { u, v },
    );
  }

  /** The colour on the screen of the device pixel under a spot, with the figure's marks hidden. */
  async screenColor([x, y]: Spot): Promise<number[]> {
    const ratio = await this.page.evaluate(() => devicePixelRatio);
    const png = PNG.sync.read(
      await this.page.screenshot({ style: 'frag-scope::part(crosshair) { display: none }' }),
    );
    const at = 4 * (Math.floor(y * ratio) * png.width + Math.floor(x * ratio));
    return [...png.data.subarray(at, at + 3)];
  }
}

export interface Showing extends BrowserContextOptions {
  /** Runs in the page before anything else. */
  before?: () => void;
}

/** Call it once at the top of a test file. `files` and shaders/ are served beside the page. */
export async function useFigures(
  files: Record<string, string | Uint8Array> = {},
  ...flags: string[]
) {
  const server: Server = await serve();
  after(server.close);
  const shaders = join(import.meta.dirname, 'shaders');
  for (const name of readdirSync(shaders))
    server.files.set(name, readFileSync(join(shaders, name)));
  for (const [name, content] of Object.entries(files)) server.files.set(name, content);
  const newPage = useBrowser(...flags);

  /** Opens a page with this body, and returns its first figure once all are ready. */
  async function show(test: TestContext, body: string, { before, ...options }: Showing = {}) {
    const page = await newPage(test, options);
    if (before) await page.addInitScript(before);
    server.files.set('index.html', `${HEAD}${SCRIPT}<body>${body}`);
    await page.goto(server.url);
    await allReady(page);
    return new FigureOnPage(page);
  }
  return { server, newPage, show };
}

/** For the rest of the test, the server has neither of the scripts that bring that part. */
export function withoutDeferredPart(test: TestContext, server: Server): void {
  for (const name of ['fragscope-diagrams.js', 'fragscope-editor.js']) {
    server.files.set(name, 404);
    test.after(() => server.files.delete(name));
  }
}

export async function allReady(page: Page): Promise<void> {
  await page.evaluate(async () => {
    await customElements.whenDefined('frag-scope');
    await Promise.all([...document.querySelectorAll('frag-scope')].map((figure) => figure.ready));
  });
}
