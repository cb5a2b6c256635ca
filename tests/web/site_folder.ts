// An author's folder for tests of the site builder, and the examples of the manual.

import decode, { init } from '@jsquash/webp/decode.js';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

import { createMarkdown } from '../../web/site/syntax.ts';

export const ROOT = join(import.meta.dirname, '../..');

/** A statement that counts as many operations, so that an endless loop soon spends its budget. */
export const COSTLY = 'mat4 unused = mat4(gl_FragCoord.x) * mat4(gl_FragCoord.y);';

export type Files = Record<string, string | Uint8Array>;

export function writeFiles(folder: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

const SCRATCH = mkdtempSync(join(tmpdir(), 'fragscope site '));
process.once('exit', () => rmSync(SCRATCH, { recursive: true, force: true }));

/** A folder that is removed when the tests end. */
export function folderWith(files: Files): string {
  const folder = mkdtempSync(join(SCRATCH, 'folder '));
  writeFiles(folder, files);
  return folder;
}

/** Each code block of a page under docs/ that names a file after its language. */
export function manualExamples(page = 'writing-essays.md'): Record<string, string> {
  const manual = readFileSync(join(ROOT, 'docs', page), 'utf8');
  return Object.fromEntries(
    createMarkdown()
      .parse(manual, {})
      .filter(({ type, info }) => type === 'fence' && info.includes(' '))
      .map(({ info, content }) => [info.split(' ')[1], content]),
  );
}

/** The pixels of a poster, whether or not it has marks over them. */
export async function pixelsOfPoster(file: Buffer): Promise<ImageData> {
  const [, base64] = /^<svg.*?base64,([^"]+)/s.exec(file.toString('latin1')) ?? [];
  const decoder = join(ROOT, 'node_modules/@jsquash/webp/codec/dec/webp_dec.wasm');
  await init({ wasmBinary: new Uint8Array(readFileSync(decoder)).buffer });
  return decode(new Uint8Array(base64 ? Buffer.from(base64, 'base64') : file).buffer);
}
