// The search box of a manual's page. Its results take the place of the page's text, and the query
// is kept in the address, so that Back and a reload return to them.

import { type Match, searchIn, type Section } from './search.ts';

const MOST_SHOWN = 40;
/** Safari throws at a page that changes its address too often, as a held key would. */
const SETTLE_MS = 120;

function element(name: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

function resultOf({ section: { address, page, heading }, excerpt }: Match): HTMLElement {
  const link = element('a', ...(heading ? [element('span', `${page} › `), heading] : [page]));
  link.setAttribute('href', document.body.dataset.root + address);
  const words = excerpt.map((text, at) => (at % 2 ? element('mark', text) : text));
  return element('li', link, element('p', ...words));
}

function countOf({ length }: Match[], query: string): string {
  if (length === 0) return `Nothing matches “${query}”.`;
  const count = length === 1 ? '1 section matches' : `${length} sections match`;
  return `${count} “${query}”.${length > MOST_SHOWN ? ` These are the first ${MOST_SHOWN}.` : ''}`;
}

class SearchBox {
  private readonly box: HTMLElement;
  private readonly input: HTMLInputElement;
  private readonly status: HTMLElement;
  private readonly results: HTMLElement;
  private loading?: Promise<ReturnType<typeof searchIn> | undefined>;
  private timer?: number;

  constructor(box: HTMLElement) {
    this.box = box;
    this.input = box.querySelector('input')!;
    this.status = box.querySelector('[role="status"]')!;
    this.results = box.querySelector('ol')!;

    this.input.addEventListener('focus', () => void this.load());
    this.input.addEventListener('input', () => {
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => void this.search(), SETTLE_MS);
    });
    box.addEventListener('submit', (event) => {
      event.preventDefault();
      void this.search().then(() => this.results.querySelector('a')?.focus());
    });
    box.addEventListener('keydown', (event) => this.steer(event));
    addEventListener('keydown', (event) => this.summon(event));
    addEventListener('popstate', () => this.followAddress());
    this.followAddress();
  }

  /** Undefined if the text could not be fetched. The next call then tries again. */
  private load() {
    return (this.loading ??= fetch(this.box.dataset.sections ?? '')
      .then((response) => response.json() as Promise<Section[]>)
      .then(searchIn, () => (this.loading = undefined)));
  }

  private followAddress(): void {
    this.input.value = new URLSearchParams(location.search).get('q') ?? '';
    void this.show();
  }

  private search(): Promise<void> {
    clearTimeout(this.timer);
    const address = new URL(location.href);
    if (this.input.value.trim()) {
      address.searchParams.set('q', this.input.value);
      address.hash = '';
    } else {
      address.searchParams.delete('q');
    }
    history.replaceState(null, '', address);
    return this.show();
  }

  private async show(): Promise<void> {
    const query = this.input.value.trim();
    this.box.classList.toggle('open', query !== '');
    if (query === '') return this.list([], '');
    if (this.results.hidden) this.status.textContent = 'Searching…';
    const find = await this.load();
    if (query !== this.input.value.trim()) return;
    if (!find) return this.list([], 'The search could not be loaded. Press Enter to try again.');
    const matches = find(query);
    this.list(matches, countOf(matches, query));
  }

  private list(matches: Match[], status: string): void {
    this.results.replaceChildren(...matches.slice(0, MOST_SHOWN).map(resultOf));
    this.results.hidden = matches.length === 0;
    this.status.textContent = status;
  }

  /** The arrows go through the box and its results, and Escape returns to the page's text. */
  private steer(event: KeyboardEvent): void {
    if (event.isComposing) return;
    const stops: HTMLElement[] = [this.input, ...this.results.querySelectorAll('a')];
    const at = stops.indexOf(event.target as HTMLElement);
    if (event.key === 'ArrowDown') stops[at + 1]?.focus();
    else if (event.key === 'ArrowUp') stops[at - 1]?.focus();
    else if (event.key === 'Escape') {
      this.input.value = '';
      this.input.focus();
      void this.search();
    } else return;
    event.preventDefault();
  }

  private summon(event: KeyboardEvent): void {
    if (event.key !== '/' || event.ctrlKey || event.metaKey || event.altKey) return;
    // In a figure's editor or any other field, a slash is text.
    if ((event.target as Element).closest('input, textarea, select, frag-scope')) return;
    event.preventDefault();
    this.input.focus();
    this.input.select();
  }
}

new SearchBox(document.querySelector('.search')!);
