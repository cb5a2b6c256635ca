// Where shaders and the files that they name are published. A file in the essays' folder keeps its
// path from there. Any other folder becomes a number, so that the site tells nothing of the
// author's disk, and the paths in a shader's text are rewritten to match.

import { basename, dirname, posix, resolve } from 'node:path';

import { TEXTURE_OPTIONS } from '../api/protocol.ts';
import type { TextReader } from '../node/shader.ts';
import { isFile, isInside, pathFrom } from './output.ts';

/** The image in each `NAME=IMAGE OPTION…` of a `textures` attribute. */
const OPTION = `(?:${TEXTURE_OPTIONS.join('|')})`;
const TEXTURE = new RegExp(
  `(=\\s*(?:${OPTION}\\s+)*)([^;]+?)(?=(?:\\s+${OPTION})*\\s*(?:;|$))`,
  'g',
);

export class ShaderPlaces {
  private readonly essays: string;
  private readonly readText: TextReader;
  private readonly otherFolders: string[] = [];

  constructor(essays: string, readText: TextReader) {
    this.readText = readText;
    this.essays = resolve(essays);
  }

  /** From the site's root. */
  pathOf(file: string): string {
    if (isInside(this.essays, file)) return `assets/shaders/${pathFrom(this.essays, file)}`;
    const folder = dirname(file);
    if (!this.otherFolders.includes(folder)) this.otherFolders.push(folder);
    return `assets/shaders-${this.otherFolders.indexOf(folder) + 1}/${basename(file)}`;
  }

  /** The text of `file` as it is published. Lines that are commented out are rewritten too. */
  text(file: string, text: string): string {
    return this.readText('splitAtPaths', { text })
      .map((piece, at) => (at % 2 === 1 ? this.reference(file, piece) : piece))
      .join('');
  }

  /** Likewise the `textures` attribute of a figure whose shader is `file`. */
  textures(file: string, attribute: string): string {
    return attribute.replace(
      TEXTURE,
      (_, before: string, path: string) => before + this.reference(file, path),
    );
  }

  private reference(from: string, path: string): string {
    const target = resolve(dirname(from), path);
    if (!isFile(target)) return path;
    const way = posix.relative(posix.dirname(this.pathOf(from)), this.pathOf(target));
    return `./${way}` === path ? path : way;
  }
}
