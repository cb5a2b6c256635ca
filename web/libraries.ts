// Writes the files that web/element/libraries.ts fetches.

import { copyFileSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

import { RELEASE } from './element/release.ts';

const root = join(import.meta.dirname, '..');
const three = join(root, 'node_modules/three');

/** The same files as src/hosts/CMakeLists.txt builds into the other programs. */
function threeChunks(): string[][] {
  const paths = globSync(join(three, 'src/renderers/shaders/ShaderChunk/*.glsl.js')).sort();
  return paths.map((path) => [
    `three:${basename(path, '.glsl.js')}`,
    readFileSync(path, 'utf8').split('`')[1] ?? '',
  ]);
}

/** Likewise as src/glsl/CMakeLists.txt. */
function ownLibrary(): string[][] {
  const paths = globSync(join(root, 'shaders/lib/*.glsl')).sort();
  return paths.map((path) => [`<${basename(path)}>`, readFileSync(path, 'utf8')]);
}

export function writeLibraries(folder: string): void {
  const write = (name: string, files: string[][]) =>
    writeFileSync(join(folder, name), JSON.stringify({ [RELEASE]: Object.fromEntries(files) }));
  // The licence asks to go with every copy.
  const licence = join(three, 'LICENSE');
  write('fragscope-three.json', [
    ['three:LICENSE', readFileSync(licence, 'utf8')],
    ...threeChunks(),
  ]);
  copyFileSync(licence, join(folder, 'three-LICENSE.txt'));
  write('fragscope-library.json', ownLibrary());
}
