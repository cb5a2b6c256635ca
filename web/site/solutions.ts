// Whether a page's solutions are published, and the guard that withheld ones are not.

import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

import type { OpenShader } from '../node/shader.ts';
import { Fault } from './faults.ts';
import { filesOf } from './figure.ts';
import { isFile, pathFrom } from './output.ts';
import { type Page, settingOf } from './page.ts';
import type { Figure, Site } from './site.ts';

export function withholdsSolutions(site: Site, page: Page): boolean {
  const landing = site.pages.find(({ route }) => !route);
  return (page.front.get('solutions') ?? landing?.front.get('solutions'))?.value === 'withheld';
}

/**
 * Marks a solution's files that give it away: its passes', less those that the figure shares. A
 * shader with no buffers is always its own file.
 */
export function withhold(
  site: Site,
  figure: Figure,
  solution: { file: string; shader: OpenShader },
): void {
  const { place } = settingOf(figure.block, 'solution') ?? figure.block;
  const { passes, files } = solution.shader;
  const names = passes.map(({ file }) => file).filter((name) => files.includes(name));
  const shared = filesOf(figure.file, figure.shader)
    .filter(isFile)
    .map((file) => readFileSync(file));
  const own = names
    .map((name) => resolve(dirname(solution.file), name))
    .filter((file) => !shared.some((content) => content.equals(readFileSync(file))));
  for (const file of new Set([solution.file, ...own])) site.withheld.push({ file, place });
}

/** A figure, a link or another exercise may publish the very file. Call it after rendering. */
export function checkWithheld(site: Site): void {
  const published = [...site.output.files];
  for (const { file, place } of site.withheld) {
    const [content, own] = [readFileSync(file), site.places.pathOf(file)];
    const [leak] = published.find(([path, bytes]) => path === own || bytes.equals(content)) ?? [];
    if (!leak) continue;
    const message = `'${pathFrom(dirname(place.file), file)}' is withheld, but a figure, a link or another exercise publishes it as ${leak}`;
    site.faults.add(new Fault(place, message));
  }
}
