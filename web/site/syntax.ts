// What essays add to Markdown: `:::` blocks, formulas and live values. This only finds them;
// their meaning is given once every page has been read.

import MarkdownIt, { type StateBlock, type StateInline } from 'markdown-it';

export interface Setting {
  key: string;
  value: string;
  line: number;
}

/** The `meta` of a `block_open` token. */
export type BlockHead = {
  kind: string;
  name: string;
  settings: Setting[];
  closed: boolean;
};

const OPENING = /^:::\s*(\S+)\s*(.*)$/;
const CLOSING = /^:::$/;
const CODE_FENCE = /^(`{3,}|~{3,})/;
const KINDS_WITH_SETTINGS = ['figure', 'exercise', 'predict', 'step', 'library', 'comparison'];

/** Reads `key: value` lines, of which the first is line number `firstLine`. */
function parseSettings(lines: string[], firstLine: number): Setting[] {
  const settings: Setting[] = [];
  lines.forEach((text, index) => {
    const last = settings.at(-1);
    if (text.trim() === '') return;
    if (last && /^\s/.test(text)) {
      last.value += `\n${text.trim()}`;
      return;
    }
    const [key = '', ...rest] = text.split(':');
    settings.push({ key: key.trim(), value: rest.join(':').trim(), line: firstLine + index });
  });
  return settings;
}

function lineText(state: StateBlock, line: number): string {
  return state.getLines(line, line + 1, state.blkIndent, false).trimEnd();
}

/** Four spaces make a line part of a code sample, whatever it holds. */
function isIndented(state: StateBlock, line: number): boolean {
  return (state.sCount[line] ?? 0) - state.blkIndent >= 4;
}

/** The line that closes the block opened at `start`, or `end` if none does. */
function closingLine(state: StateBlock, start: number, end: number): number {
  let depth = 0;
  let fence: string | undefined;
  for (let line = start; line < end; line++) {
    if (isIndented(state, line)) continue;
    const text = lineText(state, line).trim();
    if (fence) fence = text.startsWith(fence) ? undefined : fence;
    else if (CODE_FENCE.test(text)) fence = CODE_FENCE.exec(text)?.[0];
    else if (OPENING.test(text)) depth++;
    else if (CLOSING.test(text) && --depth === 0) return line;
  }
  return end;
}

function block(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  const [, kind, name = ''] = OPENING.exec(lineText(state, start).trim()) ?? [];
  if (!kind || isIndented(state, start)) return false;
  if (silent) return true;

  const close = closingLine(state, start, end);
  const header: string[] = [];
  let body = start + 1;
  while (KINDS_WITH_SETTINGS.includes(kind) && body < close && !state.isEmpty(body)) {
    header.push(lineText(state, body++));
  }
  const open = state.push('block_open', '', 1);
  const settings = parseSettings(header, start + 2);
  open.map = [start, close];
  open.meta = { kind, name, settings, closed: close < end } satisfies BlockHead;

  // A paragraph runs on to `lineMax`, whatever range it is given.
  const lineMax = state.lineMax;
  state.lineMax = close;
  state.md.block.tokenize(state, body, close);
  state.lineMax = lineMax;
  state.push('block_close', '', -1);
  state.line = Math.min(close + 1, end);
  return true;
}

function displayFormula(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  if (isIndented(state, start) || !lineText(state, start).trim().startsWith('$$')) return false;
  for (let line = start; line < end && !state.isEmpty(line); line++) {
    const text = state.getLines(start, line + 1, state.blkIndent, false).trim();
    if (text.length < 4 || !text.endsWith('$$')) continue;
    if (silent) return true;
    const token = state.push('formula_block', '', 0);
    token.content = text.slice(2, -2);
    token.map = [start, line + 1];
    state.line = line + 1;
    return true;
  }
  return false;
}

function inlineRule(type: string, pattern: RegExp) {
  return (state: StateInline, silent: boolean): boolean => {
    const match = pattern.exec(state.src.slice(state.pos, state.posMax));
    if (!match) return false;
    if (!silent) state.push(type, '', 0).content = match[1] ?? '';
    state.pos += match[0].length;
    return true;
  };
}

export function createMarkdown() {
  const markdown = new MarkdownIt({ html: true, typographer: true });
  // It would turn (r) and (c) into symbols, and those are common in prose about formulas.
  markdown.disable('replacements');
  const interrupts = { alt: ['paragraph', 'reference', 'blockquote', 'list'] };
  markdown.block.ruler.before('table', 'block', block, interrupts);
  markdown.block.ruler.before('table', 'formula', displayFormula, interrupts);
  markdown.inline.ruler.push('live', inlineRule('live', /^\{\{([^{}\n]*)\}\}/));
  markdown.inline.ruler.push(
    'formula',
    inlineRule('formula', /^\$(?!\s)((?:\\.|[^$\\`])+)(?<!\s)\$(?!\d)/),
  );

  // Inline tokens have no position. Faults need one: this is the line within the paragraph.
  markdown.inline.State = class extends markdown.inline.State {
    override push(type: string, tag: string, nesting: -1 | 0 | 1) {
      const token = super.push(type, tag, nesting);
      const line = this.src.slice(0, this.pos).split('\n').length - 1;
      token.map = [line, line + 1];
      return token;
    }
  };
  return markdown;
}
