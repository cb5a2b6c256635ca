import type { Work } from '../store/work.ts';

export interface Example {
  /** In addresses, and of its picture. */
  name: string;
  summary: string;
  work: Work;
}

export const FIRST_EXAMPLE = 'start';
export const BLANK_EXAMPLE = 'blank';

export async function loadExamples(): Promise<Example[]> {
  const response = await fetch('examples.json');
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return (await response.json()) as Example[];
}
