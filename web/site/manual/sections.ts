// The manual's text, cut at its headings, for the search to load.

import { urlOf } from '../html.ts';
import { digest } from '../output.ts';
import { isBlock, type Page, type Part, plainText } from '../page.ts';
import type { Group, Site } from '../site.ts';
import type { Section } from './client/search.ts';
import { isDiagram } from './diagram.ts';

function textOf(part: Part): string {
  // A task may hold its answer, and so only remarks and definitions are searched.
  if (isBlock(part)) {
    const isProse = part.kind === 'note' || part.kind === 'term';
    return isProse ? `${part.name} ${part.body.map(textOf).join('')}` : '';
  }
  if (part.type === 'inline') return `${plainText(part.children ?? [])} `;
  if (part.type === 'td_close' || part.type === 'th_close') return '· ';
  const isCode = part.type === 'code_block' || (part.type === 'fence' && !isDiagram(part));
  return isCode ? `${part.content} ` : '';
}

function sectionsOf(page: Page): Section[] {
  const address = urlOf(page.route);
  let section: Section = { address, page: page.title, heading: '', text: '' };
  const sections = [section];
  let isHeading = false;
  for (const part of page.parts) {
    if (!isBlock(part) && part.type.startsWith('heading_')) {
      isHeading = part.nesting > 0;
      if (!isHeading) continue;
      const hash = encodeURIComponent(String(part.attrGet('id')));
      section = { address: `${address}#${hash}`, page: page.title, heading: '', text: '' };
      sections.push(section);
    } else {
      section[isHeading ? 'heading' : 'text'] += textOf(part);
    }
  }
  const tidy = (text: string) => text.replace(/\s+/g, ' ').replace(/( ·)+/g, ' ·').trim();
  return sections.map((each) => ({ ...each, heading: tidy(each.heading), text: tidy(each.text) }));
}

/** Returns the file's path from the site's root. */
export function addSearchData(site: Site, groups: Group[]): string {
  const content = JSON.stringify(groups.flatMap(({ pages }) => pages).flatMap(sectionsOf));
  const path = `assets/search/${digest(content)}.json`;
  site.output.add(path, content);
  return path;
}
