// What the tests of the editor and the playground share.

import { deflateSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { PNG } from 'pngjs';

/** Line 7 is `level`. */
export const RAMP = `#version 300 es
precision highp float;
uniform vec2 resolution;
out vec4 color;
void main() {
  vec2 uv = gl_FragCoord.xy / resolution;
  float level = 0.25;
  color = vec4(level, uv, 1.0);
}
`;

export const SAMPLING = `void mainImage(out vec4 color, in vec2 pixel) {
  vec3 texel = texture(iChannel0, pixel / iResolution.xy).rgb;
  color = vec4(texel, 1.0);
}
`;

/** A link to one file in a small frame, which is quick to draw without a GPU. */
export function linkOf(text: string, more: object = {}): string {
  const work = {
    title: 'Test',
    main: 'a.frag',
    files: { 'a.frag': text },
    state: { size: '64 32' },
    ...more,
  };
  return `#v1.${deflateSync(JSON.stringify(work)).toString('base64url')}`;
}

export async function settled(page: Page): Promise<void> {
  await page.locator('frag-scope .figure:not(.loading)').first().waitFor();
  await page.evaluate(() => document.querySelector('frag-scope')?.ready);
}

export async function visit(page: Page, url: string): Promise<void> {
  await page.goto('about:blank');
  await page.goto(url);
  await settled(page);
}

export async function reload(page: Page): Promise<void> {
  await page.reload();
  await settled(page);
}

export const press = (page: Page, name: string) =>
  page.getByRole('button', { name, exact: true }).click();

export const source = (page: Page) =>
  page.evaluate(() => document.querySelector('frag-scope')?.source);

export function valueOf(page: Page, name: string): Promise<number[] | undefined> {
  return page.evaluate(
    (variable) =>
      document
        .querySelector('frag-scope')
        ?.read(variable)
        ?.value.map((part) => +part.toFixed(4)),
    name,
  );
}

export const codeLine = (page: Page, text: string) => page.locator('.cm-line', { hasText: text });

/** Clicks at the end of the line that has `text`, and types. */
export async function typeAfter(page: Page, text: string, typed: string): Promise<void> {
  await codeLine(page, text).click({ position: { x: 4, y: 4 } });
  await page.keyboard.press('End');
  await page.keyboard.type(typed);
}

/** The text in the gutter that is level with a line of the editor. */
export async function valueBeside(page: Page, text: string): Promise<string | undefined> {
  return codeLine(page, text).evaluate((line) => {
    const { top, bottom } = line.getBoundingClientRect();
    const rows = [...(line.getRootNode() as ShadowRoot).querySelectorAll('.values .row')];
    const level = (row: Element) =>
      row.getBoundingClientRect().top >= top - 1 &&
      row.getBoundingClientRect().bottom <= bottom + 1;
    return rows.find(level)?.textContent.trim();
  });
}

/** From the bottom left. */
export function picturePixel(page: Page, x: number, y: number): Promise<number[]> {
  return page
    .locator('[part=picture]')
    .evaluate(
      (canvas: HTMLCanvasElement, at) => [
        ...(canvas.getContext('2d')?.getImageData(at.x, canvas.height - 1 - at.y, 1, 1).data ?? []),
      ],
      { x, y },
    );
}

/** `rgba` has the top row first. */
export function pngOf(width: number, height: number, rgba: ArrayLike<number>): Buffer {
  const png = new PNG({ width, height });
  png.data.set(rgba);
  return PNG.sync.write(png);
}

export async function drop(
  page: Page,
  selector: string,
  files: Record<string, string | Buffer>,
): Promise<void> {
  const entries = Object.entries(files).map(
    ([name, content]) => [name, Buffer.from(content).toString('base64')] as const,
  );
  const dataTransfer = await page.evaluateHandle((all) => {
    const transfer = new DataTransfer();
    for (const [name, base64] of all) {
      const bytes = Uint8Array.from(atob(base64), (each) => each.charCodeAt(0));
      transfer.items.add(
        new File([bytes], name, { type: name.endsWith('.png') ? 'image/png' : '' }),
      );
    }
    return transfer;
  }, entries);
  await page.locator(selector).first().dispatchEvent('drop', { dataTransfer });
}

/** Through the real clipboard, to wherever the focus is. */
export async function paste(page: Page, content: string | Buffer): Promise<void> {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate(
    async (data) => {
      if (typeof data === 'string') return navigator.clipboard.writeText(data);
      const image = new Blob([Uint8Array.from(data)], { type: 'image/png' });
      return navigator.clipboard.write([new ClipboardItem({ 'image/png': image })]);
    },
    typeof content === 'string' ? content : [...content],
  );
  await page.keyboard.press('Control+V');
}

/** The text of each stored draft's shader. */
export function draftTexts(page: Page): Promise<string[]> {
  return page.evaluate(() =>
    Object.keys(localStorage)
      .filter((key) => key.startsWith('fragscope-draft '))
      .map(
        (key) =>
          JSON.parse(localStorage.getItem(key) ?? '') as {
            main: string;
            files: Record<string, string>;
          },
      )
      .map(({ main, files }) => files[main] ?? '')
      .sort(),
  );
}

/** Opens the dialog at one of its forms, and returns that form's text. */
export async function exported(page: Page, form: string): Promise<string> {
  if (!(await page.locator('dialog.sharing').isVisible())) await press(page, 'Share');
  await page.locator('dialog.sharing .tabs').getByText(form, { exact: true }).click();
  return page.getByRole('textbox', { name: form, exact: true }).inputValue();
}

export const notices = (page: Page) => page.locator('frag-scope [part=notice]:visible');
