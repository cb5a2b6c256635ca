// What a page of the manual has around its text: the list of pages, and the search.

import { type Html, markup, urlOf } from '../html.ts';
import type { Page } from '../page.ts';
import { type Manual, rootOf, type Site } from '../site.ts';

/** It stands beside the text where there is room. Elsewhere the index does its job. */
export function pageListMarkup({ groups }: Manual, page: Page): Html {
  const item = (other: Page) =>
    markup`<li><a href="${rootOf(page)}${urlOf(other.route)}"${other === page && markup` aria-current="page"`}>${other.title}</a></li>`;
  const lists = groups.map(
    ({ title, pages }) =>
      markup`${title !== '' && markup`<p class="label">${title}</p>`}<ul>${pages.map(item)}</ul>\n`,
  );
  return markup`<nav class="manual-pages" aria-label="Pages of the manual">${lists}</nav>`;
}

/** The playground is the same on every site, and hides its link until a site has a manual. */
export function linkToolsToManual({ manual, output }: Site): void {
  const path = 'playground/index.html';
  const page = output.files.get(path)?.toString();
  if (manual && page) output.add(path, page.replace('id="manual" hidden', 'id="manual"'));
}

export function searchMarkup({ searchData }: Manual, page: Page): Html {
  return markup`<div class="search" data-sections="${rootOf(page)}${searchData}">
<form role="search"><input type="search" name="q" aria-label="Search the manual" aria-keyshortcuts="/" placeholder="Search the manual" autocomplete="off" autocapitalize="off" spellcheck="false"><kbd aria-hidden="true">/</kbd></form>
<p role="status"></p>
<ol aria-label="Results" hidden></ol>
</div>`;
}
