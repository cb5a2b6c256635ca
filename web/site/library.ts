// A `library` block stands for Markdown written from a GLSL file's comments: for each function a
// heading, its description, and a figure whose shader is made from the block's preview.

import type { Token } from 'markdown-it';
import { basename, dirname, join } from 'node:path';

import type { DocumentedFunction } from '../api/protocol.ts';
import { Fault, type Place, requireKnown } from './faults.ts';
import { markup } from './html.ts';
import { findFile } from './links.ts';
import { digest } from './output.ts';
import { readLines, slug } from './page.ts';
import type { Site } from './site.ts';
import type { BlockHead } from './syntax.ts';

const FILE_KEYS = ['src', 'preview'];
/** Passed on to every figure. */
const FIGURE_KEYS = ['aspect', 'pixel', 'size'];

/** Backticks mark code. All else in a comment is text. */
function fromComment(text: string): string {
  return text.replace(/`[^`]+`|[\\*_[\]<>{}$|&#~]/g, (found) =>
    found.length > 1 ? found : `\\${found}`,
  );
}

/** The preview with the function's file and example in it, and the lines of those to show. */
function previewOf(preview: string[], library: string[], documented: DocumentedFunction) {
  const { parameters, example, firstLine, lastLine } = documented;
  const uniforms = parameters
    .filter(({ annotations }) => annotations)
    .map((each) => `uniform ${each.type} ${each.name}; // ${each.description} ${each.annotations}`);
  const start = preview.indexOf('LIBRARY');
  const text: string[] = [];
  const shown = [`${start + firstLine}-${start + lastLine}`];
  for (const [at, line] of preview.entries()) {
    const filled = line.startsWith('//') ? line : line.replace(/\bEXAMPLE\b/g, () => example);
    text.push(...(at === start ? [...library, ...uniforms] : [filled]));
    if (filled !== line) shown.push(String(text.length));
  }
  return { text: text.join('\n'), lines: shown.join(' ') };
}

function description({ summary, parameters, notes }: DocumentedFunction): string {
  const items = parameters
    .filter(({ description }) => description)
    .map(({ name, description }) => `- \`${name}\`: ${fromComment(description)}`);
  const remarks = notes.map(({ label, text }) => `**${label}.** ${fromComment(text)}`);
  return [fromComment(summary), items.join('\n'), remarks.join('\\\n')].join('\n\n');
}

function libraryMarkdown(site: Site, { settings }: BlockHead, place: Place): string {
  requireKnown(settings, [...FILE_KEYS, ...FIGURE_KEYS], place.file);
  const [file = '', previewFile = ''] = FILE_KEYS.map((key) => {
    const setting = settings.find((setting) => setting.key === key);
    if (!setting) throw new Fault(place, `this library needs '${key}: FILE'`);
    return findFile(site, setting.value, { ...place, line: setting.line });
  });
  const library = readLines(file);
  const preview = readLines(previewFile).map((line) => line.trimEnd());
  if (!preview.includes('LIBRARY') || !preview.some((line) => /\bEXAMPLE\b/.test(line))) {
    throw new Fault(place, 'a preview needs a line that is just LIBRARY, and the word EXAMPLE');
  }
  const { summary, functions } = site.readText('docComments', { text: library.join('\n') });
  if (functions.length === 0) {
    throw new Fault(place, `'${basename(file)}' has no function with a comment above it`);
  }

  const entries = functions.map((documented, at) => {
    const { name } = documented;
    const overload = functions.slice(0, at).filter((other) => other.name === name).length;
    const id = `${slug(basename(file, '.glsl'))}-${name}${overload ? `-${overload + 1}` : ''}`;
    const { text, lines } = previewOf(preview, library, documented);
    // Beside the preview, so that its includes are found, but never on the disk.
    const shader = join(dirname(previewFile), `${id}.${digest(text)}.frag`);
    site.generated[shader] = text;
    const figure = [
      `::: figure live-${id}`,
      `src: ${shader}`,
      `label: The picture of ${documented.example}`,
      `lines: ${lines}`,
      'variables: none',
      ...settings.filter(({ key }) => FIGURE_KEYS.includes(key)).map((s) => `${s.key}: ${s.value}`),
      ':::',
    ];
    const heading = markup`<h3 id="${id}"><code>${name}</code></h3>`.text;
    return {
      link: `[\`${name}\`](#${id})`,
      section: [heading, description(documented), figure.join('\n')].join('\n\n'),
    };
  });
  const index = entries.map(({ link }) => link).join(' · ');
  return [fromComment(summary), index, ...entries.map(({ section }) => section)].join('\n\n');
}

/** `tokens`, with each library block replaced by what it stands for. */
export function expandLibraries(site: Site, file: string, tokens: Token[]): Token[] {
  const at = tokens.findIndex(
    ({ type, meta }) => type === 'block_open' && (meta as BlockHead).kind === 'library',
  );
  const open = tokens[at];
  if (!open) return tokens;
  const place = { file, line: (open.map?.[0] ?? 0) + 1 };
  if (!(open.meta as BlockHead).closed || tokens[at + 1]?.type !== 'block_close') {
    throw new Fault(place, "a library has only settings, and then closes with ':::'");
  }
  const written = site.markdown.parse(libraryMarkdown(site, open.meta as BlockHead, place), {});
  // Any fault in them is the block's.
  for (const token of written) {
    token.map = open.map;
    if (token.type !== 'block_open') continue;
    for (const setting of (token.meta as BlockHead).settings) setting.line = place.line;
  }
  return [...tokens.slice(0, at), ...written, ...expandLibraries(site, file, tokens.slice(at + 2))];
}
