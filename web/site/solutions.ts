// Whether a page's solutions are published, and the guard that withheld ones are not.

import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

import { Fault } from './faults.ts';
import { settingOf } from './figure.ts';
import { isFile } from './output.ts';
import type { Page } from './page.ts';
import type { Site } from './site.ts';

export function withholdsSolutions(site: Site, page: Page): boolean {
  const landing = site.pages.find(({ route }) => !route);
  return (page.front.get('solutions') ?? landing?.front.get('solutions'))?.value === 'withheld';
}

/** A figure, a link or another exercise may publish the very file. Call it after rendering. */
export function checkWithheld(site: Site): void {
  const published = [...site.output.files];
  for (const page of site.pages.filter((page) => withholdsSolutions(site, page))) {
    for (const block of page.blocks.filter(({ kind }) => kind === 'exercise')) {
      const setting = settingOf(block, 'solution');
      const file = setting && resolve(dirname(page.file), setting.value);
      if (!file || !isFile(file)) continue;
      const [content, own] = [readFileSync(file), site.places.pathOf(file)];
      const [leak] = published.find(([path, bytes]) => path === own || bytes.equals(content)) ?? [];
      if (!leak) continue;
      const message = `'${setting.value}' is withheld, but a figure, a link or another exercise publishes it as ${leak}`;
      site.faults.add(new Fault(setting.place, message));
    }
  }
}
