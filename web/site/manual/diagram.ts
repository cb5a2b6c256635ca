// Code hosts draw a `mermaid` block. The site has no such renderer, and folds its text away.

import type { Token } from 'markdown-it';

import { type Html, markup } from '../html.ts';

export function isDiagram(token: Token): boolean {
  return token.type === 'fence' && token.info.trim() === 'mermaid';
}

export function foldedDiagram(listing: Html): Html {
  return markup`<details class="diagram-text"><summary>A diagram, as Mermaid text</summary>${listing}</details>\n`;
}
