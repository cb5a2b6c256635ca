// Bundles what every site needs beside the figure: styles, fonts and scripts.

import { build } from 'esbuild';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';

const FONTS = [
  '@fontsource-variable/source-serif-4',
  '@fontsource-variable/inter',
  '@fontsource-variable/jetbrains-mono',
  '@fontsource/stix-two-math',
];

export async function buildSiteAssets(folder: string): Promise<void> {
  const here = import.meta.dirname;
  await build({
    absWorkingDir: here,
    entryPoints: [
      { in: 'client/site.ts', out: 'site' },
      { in: 'client/theme.ts', out: 'theme' },
      { in: 'client/reload.ts', out: 'reload' },
      { in: 'style/site.css', out: 'site' },
      { in: 'style/icon.svg', out: 'icon' },
    ],
    outdir: folder,
    bundle: true,
    minify: true,
    assetNames: '[name]',
    loader: { '.woff2': 'file', '.svg': 'copy' },
  });
  // The Open Font License asks to travel with the fonts.
  for (const font of FONTS) {
    const licence = join(here, '../../node_modules', font, 'LICENSE');
    copyFileSync(licence, join(folder, `${font.split('/')[1]}-LICENSE.txt`));
  }
}
