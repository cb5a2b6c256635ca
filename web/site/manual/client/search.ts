// Finds sections of the manual, and the words to show of each. It knows nothing of the page.

import MiniSearch from 'minisearch';

export interface Section {
  /** From the site's root. */
  address: string;
  page: string;
  /** Empty for the text above a page's first heading. */
  heading: string;
  text: string;
}

export interface Match {
  section: Section;
  /** Plain text and matched text by turns, starting with plain. */
  excerpt: string[];
}

const WORD = /[\p{L}\p{N}]+/gu;
const EXCERPT_LEAD = 60;
const EXCERPT_LENGTH = 200;
/** In a shorter word, one wrong letter makes another word. */
const SHORTEST_FUZZY = 6;

const literally = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Starts a little before the query as it was typed, or else before the first of its words. */
function excerptOf(text: string, phrase: string, terms: string[]): string[] {
  const words = [...terms].sort((a, b) => b.length - a.length).map(literally);
  const pattern = new RegExp(
    `(${literally(phrase)}(?![\\p{L}\\p{N}])|(?:${words.join('|')})(?![\\p{L}\\p{N}]))`,
    'iu',
  );
  const whole = text.toLowerCase().indexOf(phrase);
  const first = whole >= 0 ? whole : text.search(pattern);
  const start = first > EXCERPT_LEAD ? text.lastIndexOf(' ', first - EXCERPT_LEAD) + 1 : 0;
  const end = text.indexOf(' ', start + EXCERPT_LENGTH);
  const shown = text.slice(start, end < 0 ? undefined : end).replace(/^· | ·$/g, '');
  return `${start > 0 ? '… ' : ''}${shown}${end < 0 ? '' : ' …'}`.split(pattern);
}

/** The function that it returns gives every section that has all the query's words, best first. */
export function searchIn(sections: Section[]): (query: string) => Match[] {
  const index = new MiniSearch({
    fields: ['title', 'page', 'text'],
    tokenize: (text) => text.match(WORD) ?? [],
    searchOptions: {
      combineWith: 'AND',
      prefix: true,
      fuzzy: (term) => term.length >= SHORTEST_FUZZY && 1,
      boost: { title: 4, page: 0.5 },
      // A manual starts with what most readers want.
      boostDocument: (id: number) => 2 - id / sections.length,
    },
  });
  index.addAll(sections.map((each, id) => ({ ...each, id, title: each.heading || each.page })));

  return (query) => {
    const phrase = query.trim().replace(/\s+/g, ' ').toLowerCase();
    const matches = index.search(query).flatMap(({ id, terms }) => {
      const section = sections[id as number];
      return section ? { section, excerpt: excerptOf(section.text, phrase, terms) } : [];
    });
    // The index holds bare words. This is what puts `--watch` above every other "watch".
    const isExact = ({ section: { page, heading, text } }: Match) =>
      Number(`${heading || page} ${text}`.toLowerCase().includes(phrase));
    return matches.sort((a, b) => isExact(b) - isExact(a));
  };
}
