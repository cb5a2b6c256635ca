// Builds the capture script, for a script tag and for a bundler.

import type { Plugin } from 'esbuild';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { bundleForBrowsers } from '../browsers/bundle.ts';

/** Writes `GL.BLEND` as its number, which keeps the script within its size. */
function constantsAsNumbers(): Plugin {
  const typings = readFileSync(new URL(import.meta.resolve('typescript/lib/lib.dom.d.ts')), 'utf8');
  const numbers = new Map(
    [...typings.matchAll(/readonly ([A-Z\d_]+): (0x[\dA-F]+);/g)].map(([, name, hex]) => [
      name,
      hex,
    ]),
  );
  const inlined = (text: string) =>
    text.replace(/\bGL\.([A-Z\d_]+)\b/g, (whole, name: string) => numbers.get(name) ?? whole);
  return {
    name: 'constants',
    setup: (plugin) =>
      plugin.onLoad({ filter: /capture.\w+\.ts$/ }, ({ path }) => ({
        contents: inlined(readFileSync(path, 'utf8')),
        loader: 'ts',
      })),
  };
}

export async function buildCapture(folder: string): Promise<void> {
  const plugins = [constantsAsNumbers()];
  for (const [entry, name, format] of [
    ['script.ts', 'fragscope-capture.js', 'iife'],
    ['module.ts', 'fragscope-capture-module.js', 'esm'],
  ] as const) {
    await bundleForBrowsers({
      entryPoints: [join(import.meta.dirname, entry)],
      outfile: join(folder, name),
      format,
      external: ['./fragscope-inspector.js'],
      plugins,
    });
  }
}
