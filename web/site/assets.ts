// Bundles what every site needs beside the figure: styles, fonts and scripts.

import { copyFileSync } from 'node:fs';
import { join } from 'node:path';

import { bundleForBrowsers } from '../browsers/bundle.ts';
import { cutFonts } from './fonts.ts';

const FONTS = [
  '@fontsource-variable/source-serif-4',
  '@fontsource-variable/inter',
  '@fontsource-variable/jetbrains-mono',
  '@fontsource/stix-two-math',
];

export async function buildSiteAssets(folder: string): Promise<void> {
  const here = import.meta.dirname;
  await bundleForBrowsers({
    absWorkingDir: here,
    entryPoints: [
      { in: 'client/site.ts', out: 'site' },
      { in: 'client/theme.ts', out: 'theme' },
      { in: 'client/reload.ts', out: 'reload' },
      { in: 'manual/client/main.ts', out: 'manual' },
      { in: 'style/site.css', out: 'site' },
      { in: 'style/manual.css', out: 'manual' },
      { in: 'style/icon.svg', out: 'icon' },
    ],
    outdir: folder,
    // One font is there both whole and cut down.
    assetNames: '[name]-[hash]',
    loader: { '.woff2': 'file', '.svg': 'copy' },
    plugins: [cutFonts],
  });
  // The Open Font License asks to travel with the fonts.
  for (const font of FONTS) {
    const licence = join(here, '../../node_modules', font, 'LICENSE');
    copyFileSync(licence, join(folder, `${font.split('/')[1]}-LICENSE.txt`));
  }
}
