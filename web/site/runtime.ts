// The files of dist/ in a site. Its own pages load them from a folder that is named after their
// content, so a page from a cache gets the files that it was built with, or none.

import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';

import { digest, filesUnder, type Output, pathFrom } from './output.ts';

// Two folders up is the package's root both from web/site/ and from the bundle in dist/node/.
const DIST = fileURLToPath(new URL('../../dist/', import.meta.url));
const NOT_FOR_BROWSERS = /^(node\/|types\/|fragscope-(deferred|wgsl)\.wasm$|release\.txt$)/;
/** Other people's pages name these, so they are at the site's root too. */
const FOR_EMBEDDING = /^(fragscope[^/]*|embed\.js|three-LICENSE\.txt)$/;
/** All that draws a picture in Node. The diagrams' script holds the markup of marks. */
const DRAWING_FILES = /^fragscope(-(deferred|wgsl|image|mesh))?\.wasm$|^fragscope-diagrams\.js$/;

/** In dist/. It holds the digest with which web/release.ts has marked the other files. */
export const RELEASE_FILE = 'release.txt';

/** What a script adds to the name of each file that it loads. */
export const queryOf = (release: string) => `?fragscope=${release}`;

export interface Runtime {
  release: string;
  /** From the site's root, with its final slash. */
  folder: string;
  /** Changes only when a shader's picture might. */
  drawingDigest: string;
}

export function addRuntime(output: Output): Runtime {
  const release = readFileSync(join(DIST, RELEASE_FILE), 'utf8');
  const folder = `runtime-${release}/`;
  const drawing: string[] = [];
  for (const file of filesUnder(DIST).sort()) {
    const path = pathFrom(DIST, file);
    if (DRAWING_FILES.test(path))
      drawing.push(readFileSync(file, 'latin1').replaceAll(release, ''));
    if (NOT_FOR_BROWSERS.test(path)) continue;
    const content = readFileSync(file);
    if (path.endsWith('.html')) output.add(path, withFilesIn(folder, path, content.toString()));
    else output.add(folder + path, content);
    if (FOR_EMBEDDING.test(path)) output.add(path, content);
  }
  return { release, folder, drawingDigest: digest(...drawing) };
}

/** A tool's page keeps its address, and the scripts, styles and images that it names move. */
function withFilesIn(folder: string, path: string, page: string): string {
  const home = posix.dirname(path);
  return page.replace(/(?<= (?:src|href)=")[^"]+\.(js|css|svg)(?=")/g, (file) =>
    posix.relative(home, posix.join(folder, home, file)),
  );
}
