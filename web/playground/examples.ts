import { download } from '../element/release.ts';
import type { Work } from '../store/work.ts';

export interface Example {
  /** In addresses, and of its picture. */
  name: string;
  summary: string;
  work: Work;
}

export const FIRST_EXAMPLE = 'start';
export const BLANK_EXAMPLE = 'blank';

/** A site keeps these with the script, and not with the page. */
export const exampleFile = (name: string) => new URL(`playground/${name}`, import.meta.url);

export async function loadExamples(): Promise<Example[]> {
  return (await (await download(exampleFile('examples.json'))).json()) as Example[];
}
