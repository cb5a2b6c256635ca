// Highlighted code outside a live figure. The core does the highlighting.

import type { Language } from '../api/protocol.ts';
import { runsMarkup } from '../element/markup.ts';
import { textReader } from '../node/shader.ts';
import { type Html, markup, tag } from './html.ts';

/** They take their colours inside an element of the class `glsl`. */
export async function highlightLines(text: string, language: Language = 'glsl'): Promise<Html[]> {
  return (await textReader())('highlight', { text, firstLine: 1, language }).map(
    (runs) => markup`${runsMarkup(tag, runs)}`,
  );
}

/** A code block of the Markdown. */
export async function snippetMarkup(text: string, info: string): Promise<Html> {
  const language = /^(glsl|wgsl)\b/.exec(info.trim())?.[0] as Language | undefined;
  const lines =
    language && (await highlightLines(text.trimEnd(), language)).map((line) => markup`${line}\n`);
  return markup`<pre tabindex="0"><code${language && markup` class="glsl"`}>${lines ?? text}</code></pre>\n`;
}
