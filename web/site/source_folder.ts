// The copy of a site's shaders that its own pages read. Its folder is named after all that it
// holds, so a page from a cache never meets a later version of a shader or of an include.

import { urlOf } from './html.ts';
import { digest, type Output } from './output.ts';

/** Stands for that name in pages, until every shader has been published. */
const UNNAMED = '\0sources\0';
const PUBLISHED = /^assets\/shaders(-\d+)?\//;

/** From the site's root, for a path that `ShaderPlaces` gave. */
export function sourceUrl(path: string): string {
  return `${UNNAMED}/${urlOf(path.replace('assets/', ''))}`;
}

/** Makes the copy, and returns what puts its folder into a page. */
export function addSourceFolder(output: Output): (page: string) => string {
  const files = [...output.files].filter(([path]) => PUBLISHED.test(path));
  const folder = `assets/sources-${digest(...files.flat())}`;
  for (const [path, content] of files) output.add(path.replace('assets', folder), content);
  return (page) => page.replaceAll(UNNAMED, folder);
}
