// Reads a site's manual: the index that `index.md` names, and the pages that the index lists.

import type { Token } from 'markdown-it';
import { basename } from 'node:path';

import { Fault, type Place } from '../faults.ts';
import { findFile, isExternal, pageOf, splitAddress } from '../links.ts';
import { blankPage, isBlock, isPageName, type Page } from '../page.ts';
import type { Group, Site } from '../site.ts';
import { addSearchData } from './sections.ts';

const ROUTE = 'manual/';

interface Entry {
  address: string;
  place: Place;
  /** The `##` heading above it. */
  group: string;
}

/** The links that open an item of a list. Any other link only refers to a page. */
function entriesOf(index: Page): Entry[] {
  const tokens = index.parts.filter((part): part is Token => !isBlock(part));
  return tokens.flatMap((token, at) => {
    const link = token.children?.[0];
    if (tokens[at - 2]?.type !== 'list_item_open' || link?.type !== 'link_open') return [];
    const line = (token.map?.[0] ?? 0) + 1;
    const heading = index.headings.findLast((each) => each.level === 2 && each.line < line);
    const address = String(link.attrGet('href'));
    return { address, place: { file: index.file, line }, group: heading?.text ?? '' };
  });
}

/** `addPage` reads a file into the blank page that it is given, and adds that to the site. */
export async function readManual(site: Site, addPage: (blank: Page) => Page): Promise<void> {
  const landing = site.pages.find(({ route }) => !route);
  const setting = landing?.front.get('manual');
  if (!landing || !setting) return;

  const add = (file: string, route: string) =>
    addPage({ ...blankPage(file), route, isManual: true });
  const place = { file: landing.file, line: setting.line };
  if (!isPageName(basename(setting.value))) {
    throw new Fault(place, "'manual' takes the Markdown file that lists the manual's pages");
  }
  const file = findFile(site, setting.value, place);
  if (pageOf(site, file)) {
    throw new Fault(place, `'${setting.value}' would be an essay too: move it to a subfolder`);
  }
  const index = add(file, ROUTE);

  const groups: Group[] = [];
  for (const { address, place, group } of entriesOf(index)) {
    const { path, hash } = splitAddress(site, address);
    if (isExternal(address) || hash || !isPageName(basename(path))) continue;
    await site.faults.attempt(() => {
      const file = findFile(site, path, place);
      // An essay keeps its place, and a page that is listed twice keeps its first.
      if (pageOf(site, file)) return;
      const page = add(file, `${ROUTE}${blankPage(file).title.toLowerCase()}/`);
      if (groups.at(-1)?.title !== group) groups.push({ title: group, pages: [] });
      groups.at(-1)?.pages.push(page);
    });
  }
  site.manual = { index, groups, searchData: addSearchData(site, groups) };
}
