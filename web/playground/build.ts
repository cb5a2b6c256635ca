// Writes the playground's page, and its examples with a picture of each.

import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

import { bundleForBrowsers } from '../browsers/bundle.ts';
import { encodePng } from '../node/png.ts';
import { openShader } from '../node/shader.ts';
import type { Example } from './examples.ts';

/** Each one's first comment reads `// Title: summary`. */
const EXAMPLES = [
  'start',
  'blobs',
  'ridges',
  'still_life',
  'julia',
  'tiles',
  'ripples',
  'ink',
  'blank',
];
const PICTURE = { width: 384, height: 240 };

async function buildExample(name: string, folder: string): Promise<Example> {
  const path = join(import.meta.dirname, '../../shaders/examples', `${name}.frag`);
  const shader = await openShader(path);
  const [, title, summary] = /^\/\/ (.+?): (.+)$/m.exec(readFileSync(path, 'utf8')) ?? [];
  const fault = shader.diagnostics[0]?.text ?? (summary ? '' : `${path} has no title`);
  if (fault || !title || !summary) throw new Error(fault);

  writeFileSync(
    join(folder, `${name}.png`),
    encodePng(shader.render(PICTURE.width, PICTURE.height)),
  );
  shader.close();
  const files = shader.files.map(
    (file) => [file, readFileSync(join(dirname(path), file), 'utf8')] as const,
  );
  return {
    name,
    summary: summary.replace(/^./, (letter) => letter.toUpperCase()),
    work: { title, main: basename(path), files: Object.fromEntries(files), images: {}, state: {} },
  };
}

export async function buildPlayground(folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true });
  copyFileSync(join(import.meta.dirname, 'index.html'), join(folder, 'index.html'));
  await bundleForBrowsers({ entryPoints: [join(import.meta.dirname, 'page.css')], outdir: folder });
  const examples = [];
  for (const name of EXAMPLES) examples.push(await buildExample(name, folder));
  writeFileSync(join(folder, 'examples.json'), JSON.stringify(examples));
}
