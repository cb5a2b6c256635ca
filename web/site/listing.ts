// Highlighted GLSL outside a live figure. The core does the highlighting.

import type { Run } from '../element/protocol.ts';
import { openHighlighter } from '../node/shader.ts';
import { type Html, markup } from './html.ts';

export function runsMarkup(runs: Run[]): Html[] {
  return runs.map(([kind, text]) =>
    kind === 'plain' ? markup`${text}` : markup`<span class="glsl-${kind}">${text}</span>`,
  );
}

export async function highlightLines(text: string): Promise<Html[][]> {
  return (await openHighlighter())(text).map(runsMarkup);
}

/** A code block of the Markdown. */
export async function snippetMarkup(text: string, info: string): Promise<Html> {
  const isGlsl = /^glsl\b/.test(info.trim());
  const lines = isGlsl && (await highlightLines(text.trimEnd())).map((line) => markup`${line}\n`);
  return markup`<pre tabindex="0"><code>${lines || text}</code></pre>\n`;
}
