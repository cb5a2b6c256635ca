// Writes the file that web/element/host_library.ts fetches.

import { copyFileSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const three = join(import.meta.dirname, '../node_modules/three');

/** The same files as src/hosts/CMakeLists.txt builds into the other programs. */
export function writeThreeChunks(folder: string): void {
  const paths = globSync(join(three, 'src/renderers/shaders/ShaderChunk/*.glsl.js')).sort();
  const chunks = paths.map((path) => [
    `three:${basename(path, '.glsl.js')}`,
    readFileSync(path, 'utf8').split('`')[1],
  ]);
  // The licence asks to go with every copy.
  const licence = join(three, 'LICENSE');
  const files = {
    'three:LICENSE': readFileSync(licence, 'utf8'),
    ...Object.fromEntries(chunks),
  } as object;
  writeFileSync(join(folder, 'fragscope-three.json'), JSON.stringify(files));
  copyFileSync(licence, join(folder, 'three-LICENSE.txt'));
}
