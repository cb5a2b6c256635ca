// The site's files, held in memory until the whole build has succeeded.

import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

import { Fault } from './faults.ts';

/** Lists what builds wrote, each with its digest, so that the next touches nothing else. */
const MANIFEST = '.fragscope-site.json';
/** Every page of essays loads this, and an author's own page would not. */
const PAGE_MARK = 'assets/site.js';

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** `path` from `folder`, with forward slashes. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).split(sep).join('/');
}

export function isInside(folder: string, path: string): boolean {
  const way = pathFrom(folder, path);
  return way.split('/')[0] !== '..' && !isAbsolute(way);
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

/** A full disk or an interruption leaves the file as it was. */
function writeWhole(file: string, content: string | Buffer): void {
  const part = `${file}.${process.pid}.part`;
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(part, content);
    renameSync(part, file);
  } catch (error) {
    if (isFile(part)) rmSync(part);
    throw new Fault(file, `cannot write this: ${(error as Error).message.split(',')[0]}`);
  }
}

/** Digests by path, which are empty where a manifest lists only paths. Undefined if it is damaged. */
function readManifest(file: string): Map<string, unknown> | undefined {
  if (!isFile(file)) return new Map();
  try {
    const listed = JSON.parse(readFileSync(file, 'utf8'));
    return new Map(
      Array.isArray(listed) ? listed.map((path) => [`${path}`, '']) : Object.entries(listed),
    );
  } catch {
    return undefined;
  }
}

export class Output {
  readonly files = new Map<string, Buffer>();
  private readonly folder: string;
  private readonly manifest: string;
  private readonly written: ReturnType<typeof readManifest>;

  constructor(folder: string) {
    this.folder = folder;
    this.manifest = join(folder, MANIFEST);
    this.written = readManifest(this.manifest);
  }

  add(path: string, content: string | Buffer): void {
    this.files.set(path, typeof content === 'string' ? Buffer.from(content) : content);
  }

  /** For a slow file whose name is a digest of all that it depends on: keeps the last build's. */
  async addCached(path: string, make: () => Buffer | Promise<Buffer>): Promise<Buffer> {
    const content = this.files.get(path) ?? this.asWritten(path) ?? (await make());
    this.files.set(path, content);
    return content;
  }

  /**
   * `sources` are the author's files, which are never replaced or removed, whoever first wrote
   * them. `essays` is the author's folder. Returns any warnings.
   */
  write(essays: string, sources: Iterable<string>): string[] {
    const authors = new Set([...sources].filter(isFile).map((file) => realpathSync(file)));
    const owned = new Map<string, string>();
    const changed: [file: string, content: Buffer][] = [];
    for (const [path, content] of this.files) {
      const file = join(this.folder, path);
      const found = isFile(file) ? readFileSync(file) : undefined;
      const isOurs = found
        ? !authors.has(realpathSync(file)) && this.wrote(path, found, content)
        : !existsSync(file);
      if (isOurs) owned.set(path, digest(content));
      if (found?.equals(content)) continue;
      if (!isOurs)
        throw new Fault(file, 'the site would overwrite this, and no earlier build wrote it');
      changed.push([file, content]);
    }

    const record = (entries: Iterable<[string, unknown]>) =>
      writeWhole(this.manifest, JSON.stringify(Object.fromEntries(entries), null, 1));
    // First, so that a build which is interrupted still owns what it wrote.
    record([...(this.written ?? []), ...owned]);
    for (const [file, content] of changed) writeWhole(file, content);
    for (const [path, recorded] of this.written ?? []) {
      const file = resolve(this.folder, path);
      if (this.files.has(path) || !isInside(this.folder, file) || !isFile(file)) continue;
      // With no digest to go by, a file among the author's own may well be one of them.
      const isOurs = recorded ? this.asWritten(path) : !isInside(this.folder, essays);
      if (isOurs && !authors.has(realpathSync(file))) this.remove(file);
    }
    record(owned);
    const warning = 'this was damaged, so any files left over from earlier builds stay';
    return this.written ? [] : [`${this.manifest}: warning: ${warning}`];
  }

  /** The file, if it is still just what a build wrote. */
  private asWritten(path: string): Buffer | undefined {
    const file = join(this.folder, path);
    const content = isFile(file) ? readFileSync(file) : undefined;
    return content && digest(content) === this.written?.get(path) ? content : undefined;
  }

  /** Whether an earlier build wrote `found`, at a path where this one would write `content`. */
  private wrote(path: string, found: Buffer, content: Buffer): boolean {
    if (this.written) return this.written.has(path);
    // A damaged manifest shows that a site was built here. Only a page takes its name from the
    // author, and so could meet a file of theirs.
    return !path.endsWith('.html') || !content.includes(PAGE_MARK) || found.includes(PAGE_MARK);
  }

  private remove(file: string): void {
    rmSync(file);
    for (let at = dirname(file); readdirSync(at).length === 0; at = dirname(at)) rmdirSync(at);
  }
}
