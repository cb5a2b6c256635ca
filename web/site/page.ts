// One Markdown file, read into the parts that other pages and the renderer look up.

import { slug as codeHostSlug } from 'github-slugger';
import type { MarkdownIt, Token } from 'markdown-it';
import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';

import { choices, Fault, type Faults, type Place } from './faults.ts';
import { takeFrontMatter } from './front_matter.ts';
import type { BlockHead, Setting } from './syntax.ts';

export interface Block extends BlockHead {
  place: Place;
  /** The one that closes it. */
  lastLine: number;
  body: Part[];
}

/** A page is a run of Markdown tokens, among which a block stands with its own parts. */
export type Part = Token | Block;

export interface Heading {
  level: number;
  id: string;
  text: string;
  line: number;
}

export interface Page {
  file: string;
  /** Where it is published: `NAME/`, or nothing for the landing page. */
  route: string;
  /** It is the manual's index or one of its pages, whose routes start with `manual/`. */
  isManual: boolean;
  title: string;
  front: Map<string, Setting>;
  parts: Part[];
  /** Every block, nested ones included, in order. */
  blocks: Block[];
  headings: Heading[];
  anchors: Set<string>;
  /** markdown-it's link references, for Markdown that is parsed later. */
  env: Record<string, unknown>;
}

const PAGE_ENDING = /\.(md|markdown)$/i;
const BLOCK_KINDS = [
  'figure',
  'exercise',
  'predict',
  'steps',
  'step',
  'row',
  'note',
  'term',
  'library',
  'comparison',
];

export function isPageName(name: string): boolean {
  return !name.startsWith('.') && PAGE_ENDING.test(name);
}

export function isBlock(part: Part): part is Block {
  return 'kind' in part;
}

export function hasFigure(block: Block): boolean {
  return block.kind === 'figure' || block.kind === 'exercise';
}

export function slug(text: string): string {
  const words = text.toLowerCase().replace(/['’]/g, '');
  return words.match(/[\p{L}\p{N}_]+/gu)?.join('-') ?? 'section';
}

export function plainText(tokens: Token[]): string {
  return tokens
    .filter((token) => token.type !== 'html_inline')
    .map((token) => (token.type.endsWith('break') ? ' ' : token.content))
    .join('');
}

export function readLines(file: string): string[] {
  const bytes = readFileSync(file);
  const lines = new TextDecoder().decode(bytes).split(/\r\n?|\n/);
  // UTF-16 without its mark can pass for UTF-8, but has zeros in it.
  if (isUtf8(bytes) && !bytes.includes(0)) return lines;
  const line = 1 + lines.findIndex((text) => text.includes('\uFFFD') || text.includes('\0'));
  const cause = isUtf8(bytes) ? 'has a NUL character, as UTF-16 does' : 'is not UTF-8';
  throw new Fault({ file, line }, `this line ${cause}; save the file as plain UTF-8 text`);
}

function checkBlock(block: Block, faults: Faults): void {
  const fail = (message: string) => faults.add(new Fault(block.place, message));
  if (!BLOCK_KINDS.includes(block.kind)) fail(`no block '${block.kind}'${choices(BLOCK_KINDS)}`);
  else if (!block.closed) fail(`this ${block.kind} is never closed with ':::'`);
  else if (block.kind === 'term' && !block.name) fail('this term needs a name');
  else if ((hasFigure(block) || block.kind === 'predict') && !/^[A-Za-z][\w-]*$/.test(block.name)) {
    fail(`this ${block.kind} needs a name: a letter, then letters, digits, '-' and '_'`);
  }
}

function nestBlocks(page: Page, tokens: Token[], faults: Faults): void {
  const open: Block[] = [];
  for (const token of tokens) {
    const parts = open.at(-1)?.body ?? page.parts;
    if (token.type === 'block_open') {
      const place = { file: page.file, line: (token.map?.[0] ?? 0) + 1 };
      const block = {
        ...(token.meta as BlockHead),
        place,
        lastLine: (token.map?.[1] ?? 0) + 1,
        body: [],
      };
      checkBlock(block, faults);
      parts.push(block);
      page.blocks.push(block);
      open.push(block);
    } else if (token.type === 'block_close') {
      open.pop();
    } else {
      parts.push(token);
    }
  }
}

/** A manual's are named as code hosts name them, so that one link works there and on the site. */
function headingAnchor(page: Page, text: string): string {
  const name = page.isManual ? codeHostSlug(text) : slug(text);
  let id = name;
  for (let count = page.isManual ? 1 : 2; page.anchors.has(id); count++) id = `${name}-${count}`;
  return id;
}

/** Figures keep their names. A heading that would clash with one, or with another, is numbered. */
function nameAnchors(page: Page, tokens: Token[], faults: Faults): void {
  for (const block of page.blocks) {
    if (block.kind === 'term') page.anchors.add(termAnchor(block.name));
    if (block.kind === 'comparison') page.anchors.add(block.name);
    if (!hasFigure(block)) continue;
    if (page.anchors.has(block.name)) {
      faults.add(new Fault(block.place, `there is already a figure '${block.name}'`));
    }
    page.anchors.add(block.name);
  }
  for (const { kind, name, place } of page.blocks) {
    if (kind !== 'predict') continue;
    if (page.anchors.has(name)) faults.add(new Fault(place, `another block is named '${name}'`));
    page.anchors.add(name);
  }
  tokens.forEach((token, index) => {
    for (const { type, content } of [token, ...(token.children ?? [])]) {
      if (!type.startsWith('html_')) continue;
      for (const [, id = ''] of content.matchAll(/\sid="([^"]+)"/g)) page.anchors.add(id);
    }
    if (token.type !== 'heading_open') return;
    const text = plainText(tokens[index + 1]?.children ?? []);
    const id = headingAnchor(page, text);
    page.anchors.add(id);
    token.attrSet('id', id);
    const line = (token.map?.[0] ?? 0) + 1;
    page.headings.push({ level: Number(token.tag.slice(1)), id, text, line });
  });
}

export function termAnchor(name: string): string {
  return `term-${slug(name)}`;
}

export function blankPage(file: string): Page {
  const name = basename(file).replace(PAGE_ENDING, '');
  return {
    file,
    route: name === 'index' ? '' : `${name}/`,
    isManual: false,
    title: name,
    front: new Map(),
    parts: [],
    blocks: [],
    headings: [],
    anchors: new Set(),
    env: {},
  };
}

/** Fills in a blank page from its file. `expand` replaces the blocks that stand for other Markdown. */
export function readPage(
  blank: Page,
  markdown: MarkdownIt,
  faults: Faults,
  expand: (tokens: Token[]) => Token[],
): Page {
  const lines = readLines(blank.file);
  const page = { ...blank, front: takeFrontMatter(blank.file, lines, faults) };
  const tokens = expand(markdown.parse(lines.join('\n'), page.env));
  // A table's cells have no position of their own.
  tokens.forEach((token, index) => (token.map ??= tokens[index - 1]?.map ?? null));
  nestBlocks(page, tokens, faults);
  nameAnchors(page, tokens, faults);

  const title = page.headings.find((heading) => heading.level === 1);
  page.title = title?.text ?? page.title;
  // The layout sets the title itself, with the summary and the contents.
  const at = page.parts.findIndex((part) => !isBlock(part) && part.tag === 'h1');
  if (at >= 0) page.parts.splice(at, 3);
  return page;
}

export function settingOf(block: Block, key: string): { value: string; place: Place } | undefined {
  const setting = block.settings.find((setting) => setting.key === key);
  return setting && { value: setting.value, place: { ...block.place, line: setting.line } };
}
