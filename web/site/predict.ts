// A prediction at build time.

import { type Html, markup } from './html.ts';
import type { Block, Page } from './page.ts';
import type { Site } from './site.ts';

export async function predictMarkup(_site: Site, _page: Page, block: Block, question: Html) {
  return markup`<div class="predict" id="${block.name}">${question}</div>\n`;
}
