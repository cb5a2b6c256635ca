// The YAML at the top of a page.

import { isMap, isScalar, LineCounter, parseDocument } from 'yaml';

import { choices, Fault, type Faults } from './faults.ts';
import type { Setting } from './syntax.ts';

const KEYS = ['summary', 'order', 'cover', 'language', 'site', 'solutions', 'manual'];
const SOLUTIONS = ['shown', 'withheld'];
/** A setting that holds a sentence, with the indented lines that continue it. */
const SENTENCE = /^(summary|site):[ \t]+(\S.*(?:\n[ \t]+\S.*)*)/gm;
/** A value that can only be meant as YAML: a block, or a quote or bracket that never closes. */
const YAML_OPENING = /^([|>][-+\d]*\s*(\n|$)|"[^"]*$|'[^']*$|\[[^\]]*$|\{[^}]*$)/;

/** Every value stays text, so that `language: no` is Norwegian and `cover: 007` keeps its zeros. */
function parse(text: string, lineCounter?: LineCounter) {
  return parseDocument(text, { schema: 'failsafe', prettyErrors: false, lineCounter });
}

/**
 * Quotes each sentence that YAML would refuse or cut short, such as `Discs: a first look` or
 * `What #version does`. Every line keeps its number.
 */
function quoteSentences(yaml: string): string {
  return yaml.replace(SENTENCE, (entry, key: string, value: string) => {
    const alone = parse(entry);
    const node = alone.get(key, true);
    const isCut = isScalar(node) && node.type === 'PLAIN' && /(^|\s)#\S/.test(value);
    const isSound = alone.errors.length + alone.warnings.length === 0 && !value.startsWith('*');
    if ((isSound && !isCut) || YAML_OPENING.test(value)) return entry;
    return `${key}: '${value.replaceAll("'", "''")}'`;
  });
}

/** Takes the front matter out of `lines`, leaving blanks so that line numbers hold. */
export function takeFrontMatter(
  file: string,
  lines: string[],
  faults: Faults,
): Map<string, Setting> {
  const settings = new Map<string, Setting>();
  const start = lines.findIndex((text) => text.trim() !== '');
  const end = lines.findIndex((text, at) => at > start && /^(---|\.\.\.)\s*$/.test(text));
  if (lines[start]?.trimEnd() !== '---' || end < 0) return settings;

  const counter = new LineCounter();
  const yaml = lines.slice(start + 1, end).join('\n');
  const { contents, errors } = parse(quoteSentences(yaml), counter);
  // Below a blank line, rules with ordinary text between them are Markdown's.
  if (start > 0 && !/^[\w-]+:/m.test(yaml)) return settings;
  lines.fill('', 0, end + 1);

  const lineAt = (offset: number) => start + 1 + counter.linePos(offset).line;
  const fail = (line: number, message: string) => faults.add(new Fault({ file, line }, message));
  if (errors[0]) {
    fail(lineAt(errors[0].pos[0]), `the front matter is not valid YAML: ${errors[0].message}`);
  } else if (isMap(contents)) {
    for (const { key: name, value: node } of contents.items) {
      const [key, line] = [`${name}`, lineAt(name.range[0])];
      const value = isScalar(node) ? `${node.value ?? ''}`.trim() : undefined;
      if (!KEYS.includes(key)) {
        fail(line, `no setting '${key}'${choices(KEYS)}`);
      } else if (value === undefined) {
        fail(line, `'${key}' takes one value; if this is its text, put it in quotes`);
      } else if (key === 'order' && !/^-?\d+(\.\d+)?$/.test(value)) {
        fail(line, `'order' takes a number, not '${value}'`);
      } else if (key === 'solutions' && !SOLUTIONS.includes(value)) {
        fail(line, `'solutions' cannot be '${value}'${choices(SOLUTIONS)}`);
      } else {
        settings.set(key, { key, value, line });
      }
    }
  } else if (contents) {
    fail(lineAt(contents.range[0]), "the front matter takes 'key: value' lines");
  }
  return settings;
}
