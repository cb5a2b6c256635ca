import { make } from '../../element/dom.ts';
import { workFileOf } from '../../store/packing.ts';
import type { Work } from '../../store/work.ts';

/** The browser has long since started the download by then. */
const URL_LIFE_MS = 60_000;

export function fileStem({ title }: Work): string {
  return (
    title
      .replace(/[^\p{L}\p{N}]+/gu, '-')
      .replace(/^-|-$/g, '')
      .slice(0, 60)
      .toLowerCase() || 'shader'
  );
}

export function download(name: string, content: Blob | string): void {
  const href = URL.createObjectURL(new Blob([content]));
  make('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE_MS);
}

export async function downloadWork(work: Work): Promise<void> {
  download(`${fileStem(work)}.fragscope.json`, await workFileOf(work));
}

/** Browsers tell an image's format by its bytes, whatever its type says. */
export function dataUrlOf(base64: string): string {
  return `data:image/png;base64,${base64}`;
}
