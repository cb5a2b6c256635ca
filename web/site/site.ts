import type { MarkdownIt } from 'markdown-it';

import type { Faults } from './faults.ts';
import type { Figure } from './figure.ts';
import type { Output } from './output.ts';
import type { Block, Page } from './page.ts';
import type { ShaderPlaces } from './shader_places.ts';

/** One build's shared state. */
export interface Site {
  markdown: MarkdownIt;
  faults: Faults;
  output: Output;
  /** The author's files that were read or looked for: what `serve` watches. */
  sources: Set<string>;
  /** Those of them that lie outside the essays' folder, as the author would write them. */
  borrowed: string[];
  places: ShaderPlaces;
  /** Shaders that the build wrote, by the absolute path at which figures find them. */
  generated: Record<string, string>;
  pages: Page[];
  /** By anchor. */
  terms: Map<string, { page: Page; block: Block }>;
  /** A block whose figure could not be opened has no entry; its fault has been reported. */
  figures: Map<Block, Figure>;
}

/** The way from a page to the site's root. All addresses are relative, so any prefix works. */
export function rootOf(page: Page): string {
  return page.route ? '../' : './';
}
