// Highlighted GLSL outside a live figure. The core does the highlighting.

import { runsMarkup } from '../element/markup.ts';
import { textReader } from '../node/shader.ts';
import { type Html, markup, tag } from './html.ts';

/** They take their colours inside an element of the class `glsl`. */
export async function highlightLines(text: string): Promise<Html[]> {
  return (await textReader())('highlight', { text, firstLine: 1 }).map(
    (runs) => markup`${runsMarkup(tag, runs)}`,
  );
}

/** A code block of the Markdown. */
export async function snippetMarkup(text: string, info: string): Promise<Html> {
  const isGlsl = /^glsl\b/.test(info.trim());
  const lines = isGlsl && (await highlightLines(text.trimEnd())).map((line) => markup`${line}\n`);
  return markup`<pre tabindex="0"><code${isGlsl && markup` class="glsl"`}>${lines || text}</code></pre>\n`;
}
