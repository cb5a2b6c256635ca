// The module behind a figure's "Edit": a Workshop, and the reader's versions of that figure.

import { button, make } from '../element/dom.ts';
import type { EditorFactory, EditorHost } from '../element/editing.ts';
import { deleteDraft, type Draft, DraftKeeper, listDrafts, setAside } from '../store/drafts.ts';
import type { Work } from '../store/work.ts';
import { menu } from './menu.ts';
import { Workshop } from './workshop.ts';

/** A version that is not on show. One that storage refused has no Draft, and lasts for this page. */
type Shelved = { work: Work; keeper: DraftKeeper };

class Versions {
  readonly workshop: Workshop;
  readonly #bar = make('div', { class: 'versions', part: 'version' });
  readonly #host: EditorHost;
  readonly #original: Work;
  readonly #place: string;
  #edited = false;
  #shelved: Shelved | undefined;

  constructor(host: EditorHost, original: Work, place: string) {
    this.#host = host;
    this.#original = original;
    this.#place = place;
    const owner = {
      surface: host.panes.root,
      open: (work: Work) => {
        this.#show({ work, keeper: new DraftKeeper(place) });
        this.workshop.session.save();
      },
      saved: () => {
        this.#edited = true;
        this.#render();
      },
    };
    this.workshop = new Workshop(host, owner, original, new DraftKeeper(place));
    this.workshop.messages.element.prepend(this.#bar);
  }

  async start(): Promise<void> {
    const latest = listDrafts(this.#place)[0];
    if (latest && !latest.setAside) await this.#showDraft(latest);
    this.#render();
  }

  async #showDraft(draft: Draft): Promise<void> {
    const keeper = new DraftKeeper(this.#place);
    this.#show({ work: (await keeper.resume(draft)).work, keeper });
  }

  #show({ work, keeper }: Shelved): void {
    this.workshop.replace(work, keeper);
    this.#markAside(keeper.id ? [keeper.id] : [], false);
    this.#edited = true;
    this.#shelved = undefined;
    this.#render();
  }

  #showOriginal(): void {
    const { work, state, keeper } = this.workshop.session;
    this.#shelved = { work: { ...work, state }, keeper };
    this.workshop.replace(this.#original, new DraftKeeper(this.#place));
    void this.#host.figure.ready.then(
      () => this.#host.figure.isConnected && this.#host.figure.reset(),
    );
    this.#markAside(
      listDrafts(this.#place).map(({ id }) => id),
      true,
    );
    this.#edited = false;
    this.#render();
  }

  #markAside(ids: string[], aside: boolean): void {
    try {
      for (const id of ids) setAside(this.#place, id, aside);
    } catch {
      // Then a reload shows the other text, and nothing is lost.
    }
  }

  async #discard(drafts: Draft[]): Promise<void> {
    if (!confirm('Delete your version of this figure for good?')) return;
    this.#shelved = undefined;
    await Promise.allSettled(drafts.map(({ id }) => deleteDraft(this.#place, id)));
    this.#render();
  }

  #render(): void {
    const drafts = listDrafts(this.#place);
    const [shelved, latest] = [this.#shelved, drafts[0]];
    const parts: (Node | string)[] = [];
    if (this.#edited) {
      parts.push(make('b', {}, 'Your version'));
      if (drafts.length > 1) parts.push(this.#chooser(drafts));
      parts.push(
        button(
          'Your version is kept, and this can be undone',
          () => this.#showOriginal(),
          'Restore the original',
        ),
      );
    } else if (shelved) {
      parts.push(
        make('b', {}, 'Original restored'),
        button('Back to your version', () => this.#show(shelved), 'Undo'),
      );
    } else if (latest) {
      parts.push(
        make('b', {}, 'The original'),
        button('Open your last edit', () => void this.#showDraft(latest), 'Back to your version'),
      );
    }
    if (!this.#edited && parts.length > 0)
      parts.push(
        button(
          'Delete your edits of this figure',
          () => void this.#discard(drafts),
          'Delete my edits',
        ),
      );
    const hadFocus = this.#bar.matches(':focus-within');
    this.#bar.replaceChildren(...parts);
    if (hadFocus) this.#bar.querySelector('button')?.focus();
  }

  #chooser(drafts: Draft[]): HTMLElement {
    const when = ({ savedAt }: Draft) =>
      new Date(savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
    return menu(
      'Your versions',
      drafts.map((draft) => [draft.id, when(draft)]),
      this.workshop.session.keeper.id ?? '',
      (id) => {
        const draft = listDrafts(this.#place).find((each) => each.id === id);
        if (draft) void this.#showDraft(draft);
      },
    );
  }
}

export const editFigure: EditorFactory = async (host, bundle, place) => {
  const title = host.figure.getAttribute('label') ?? bundle.main.replace(/\.\w+$/, '');
  const versions = new Versions(host, { ...bundle, title, state: {} }, place);
  await versions.start();
  return versions.workshop;
};
