// Cuts the fonts that most pages load down to what a site's styles can ask of them.

import type { Plugin } from 'esbuild';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import subsetFont, { type Options } from 'subset-font';

const WEIGHTS = { min: 400, max: 700 };
const SHAPING = ['ccmp', 'locl', 'mark', 'mkmk', 'kern', 'rvrn'];
const OF_PROSE = [...SHAPING, 'liga', 'calt', 'tnum'];

interface Cut extends Options {
  /** As a `unicode-range`. Without it, every character stays. */
  characters?: string;
}

/** The stylesheet gives a range to one face alone: that of common formulas. */
function commonMaths(): string | undefined {
  const styles = readFileSync(join(import.meta.dirname, 'style/fonts.css'), 'utf8');
  return /unicode-range:([^;]+)/.exec(styles)?.[1];
}

/** By a file's name and the query that a stylesheet gives it. */
const CUTS: Record<string, Cut> = {
  'source-serif-4-latin-opsz-normal.woff2': {
    keepFeatures: OF_PROSE,
    variationAxes: { wght: WEIGHTS },
  },
  // Headings are upright, so one optical size will do.
  'source-serif-4-latin-opsz-italic.woff2': {
    keepFeatures: OF_PROSE,
    variationAxes: { wght: WEIGHTS, opsz: 20 },
  },
  'inter-latin-wght-normal.woff2': { keepFeatures: OF_PROSE, variationAxes: { wght: WEIGHTS } },
  // Code is shown without ligatures.
  'jetbrains-mono-latin-wght-normal.woff2': {
    keepFeatures: SHAPING,
    variationAxes: { wght: WEIGHTS },
  },
  'stix-two-math-latin-400-normal.woff2?common': {
    keepFeatures: [...SHAPING, 'ssty', 'dtls', 'flac'],
    characters: commonMaths(),
  },
};

function charactersIn(ranges: string): string {
  return [...ranges.matchAll(/U\+(\w+)(?:-(\w+))?/gi)]
    .flatMap(([, from = '', to = from]) => {
      const [first, last] = [parseInt(from, 16), parseInt(to, 16)];
      return Array.from({ length: last - first + 1 }, (_, at) => String.fromCodePoint(first + at));
    })
    .join('');
}

export const cutFonts: Plugin = {
  name: 'fonts',
  setup: (plugin) =>
    plugin.onLoad({ filter: /\.woff2$/ }, async ({ path, suffix }) => {
      const cut = CUTS[basename(path) + suffix];
      if (!cut) return undefined;
      const text = charactersIn(cut.characters ?? 'U+0-FFFF');
      return { contents: await subsetFont(readFileSync(path), text, cut), loader: 'file' };
    }),
};
