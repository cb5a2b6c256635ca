// The site's files, held in memory until the whole build has succeeded.

import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';

import { Fault } from './faults.ts';

/** Lists what a build wrote, so that the next removes nothing else. */
const MANIFEST = '.fragscope-site.json';

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** `path` from `folder`, with forward slashes. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).split(sep).join('/');
}

export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter(isFile);
}

export function digest(...contents: (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const content of contents) hash.update(content).update('\0');
  return hash.digest('hex').slice(0, 12);
}

export class Output {
  readonly files = new Map<string, Buffer>();
  private readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  add(path: string, content: string | Buffer): void {
    this.files.set(path, typeof content === 'string' ? Buffer.from(content) : content);
  }

  /** For a slow file whose name is a digest of all that it depends on: keeps the last build's. */
  addCached(path: string, make: () => Buffer): Buffer {
    const built = join(this.folder, path);
    const content = this.files.get(path) ?? (isFile(built) ? readFileSync(built) : make());
    this.files.set(path, content);
    return content;
  }

  write(): void {
    const manifest = join(this.folder, MANIFEST);
    const before = new Set<string>(
      isFile(manifest) ? JSON.parse(readFileSync(manifest, 'utf8')) : [],
    );
    const changed = [...this.files].filter(([path, content]) => {
      const file = join(this.folder, path);
      if (!existsSync(file)) return true;
      if (isFile(file) && readFileSync(file).equals(content)) return false;
      if (before.has(path)) return true;
      throw new Fault(file, 'the site would overwrite this, and no earlier build wrote it');
    });

    mkdirSync(this.folder, { recursive: true });
    // First, so that a build which is interrupted still owns what it wrote.
    writeFileSync(manifest, JSON.stringify([...new Set([...before, ...this.files.keys()])]));
    for (const [path, content] of changed) {
      mkdirSync(dirname(join(this.folder, path)), { recursive: true });
      writeFileSync(join(this.folder, path), content);
    }
    for (const path of before) if (!this.files.has(path)) this.remove(path);
    writeFileSync(manifest, JSON.stringify([...this.files.keys()]));
  }

  private remove(path: string): void {
    const file = resolve(this.folder, path);
    if (pathFrom(this.folder, file).startsWith('..') || !isFile(file)) return;
    rmSync(file);
    for (let at = dirname(file); readdirSync(at).length === 0; at = dirname(at)) rmdirSync(at);
  }
}
