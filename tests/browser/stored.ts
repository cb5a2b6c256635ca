// What the tests of drafts share: a look into the browser's storage, and ways to make it fail.

import type { Page } from 'playwright-core';

export interface Stored {
  id: string;
  title: string;
  thumbnail?: string;
  files: Record<string, string>;
  images: Record<string, string>;
  state: Record<string, string>;
}

/** By title. */
export function storedDrafts(page: Page): Promise<Stored[]> {
  return page.evaluate(() =>
    Object.entries<string>(localStorage)
      .filter(([key]) => key.startsWith('fragscope-draft '))
      .map(([key, text]) => ({ ...(JSON.parse(text) as Stored), id: key.split(' ')[2] ?? '' }))
      .sort((a, b) => a.title.localeCompare(b.title)),
  );
}

export const statusOf = (page: Page) => page.locator('#status').innerText();

/** For `addInitScript`. IndexedDB's method fails while `sessionStorage.failing` is its name. */
export function makeIndexedDbFallible(): void {
  for (const name of ['get', 'put'] as const) {
    const method = IDBObjectStore.prototype[name] as (...args: unknown[]) => never;
    IDBObjectStore.prototype[name] = function (...args: unknown[]) {
      if (sessionStorage.failing === name) throw new DOMException('lost', 'UnknownError');
      return method.apply(this, args);
    };
  }
}

export const fail = (page: Page, method: 'get' | 'put' | '') =>
  page.evaluate((name) => void (sessionStorage.failing = name), method);

/** The red of the middle of each thumbnail on show, to the nearest quarter. */
export function thumbnailReds(page: Page): Promise<number[]> {
  return page.locator('canvas.thumbnail').evaluateAll((all: HTMLCanvasElement[]) =>
    all.map((canvas) => {
      const middle = canvas
        .getContext('2d')
        ?.getImageData(canvas.width / 2, canvas.height / 2, 1, 1);
      return Math.round(((middle?.data[0] ?? NaN) / 255) * 4) / 4;
    }),
  );
}
