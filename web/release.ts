// Marks everything in dist/ as one release, so that no page runs the files of two together.
//
// Where a script names a file such as './fragscope.wasm', the address gains the release as a query,
// which no cache can answer with an older file. A server ignores that query, and may answer an old
// script with a newer file. So each file also holds its release: a script checks that by itself, and
// element/release.ts checks the others.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { RELEASE } from './element/release.ts';
import { digest, filesUnder, pathFrom } from './site/output.ts';
import { queryOf, RELEASE_FILE } from './site/runtime.ts';

const NAMED_FILE = /(?<=")\.\/fragscope[-a-z]*\.(js|wasm|json)(?=")/g;

/** The start of each script that another may load. */
export const SCRIPT_CHECK = `if(/\\${queryOf(`(?!${RELEASE})`)}/.test(import.meta.url))throw Error("it is of another release");`;

/** A custom section, which has a name and nothing else. */
function sectionNamed(name: string): string {
  return String.fromCharCode(0, name.length + 1, name.length) + name;
}

export function markRelease(dist: string): void {
  const files = filesUnder(dist).sort();
  const release = digest(...files.flatMap((file) => [pathFrom(dist, file), readFileSync(file)]));
  for (const file of files.filter((file) => /\.(js|wasm|json)$/.test(file))) {
    const text = readFileSync(file, 'latin1');
    const marked = file.endsWith('.wasm')
      ? text + sectionNamed(release)
      : text.replace(NAMED_FILE, `$&${queryOf(release)}`).replaceAll(RELEASE, release);
    writeFileSync(file, marked, 'latin1');
  }
  writeFileSync(join(dist, RELEASE_FILE), release);
}
