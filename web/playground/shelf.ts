// The dialog that lists the drafts and the examples.

import { downloadWork } from '../editor/exports/files.ts';
import { button, make } from '../element/dom.ts';
import { draftLink, titleOf } from '../store/draft_link.ts';
import { deleteDraft, type Draft, DraftKeeper, listDrafts } from '../store/drafts.ts';
import type { Work } from '../store/work.ts';
import { loadExamples } from './examples.ts';
import { exampleAddress, PLACE } from './route.ts';

async function workOf(draft: Draft): Promise<Work> {
  return (await new DraftKeeper(PLACE).resume(draft)).work;
}

export class Shelf {
  readonly #dialog: HTMLDialogElement;
  readonly #onDelete: (id: string) => void;

  constructor(dialog: HTMLDialogElement, onDelete: (id: string) => void) {
    this.#dialog = dialog;
    this.#onDelete = onDelete;
    dialog.addEventListener('click', ({ target }) => {
      if (target === dialog || (target as Element).closest('a, #close, #choose')) dialog.close();
    });
  }

  open(): void {
    const drafts = listDrafts(PLACE);
    this.#list('drafts').replaceChildren(...drafts.map((draft) => this.#row(draft)));
    this.#list('drafts').parentElement?.toggleAttribute('hidden', drafts.length === 0);
    this.#dialog.showModal();
    if (!this.#list('examples').querySelector('a')) void this.#showExamples();
  }

  #list(id: string): HTMLElement {
    return this.#dialog.querySelector(`#${id} ul`) as HTMLElement;
  }

  async #showExamples(): Promise<void> {
    const items = await loadExamples().then(
      (examples) =>
        examples.map(({ name, summary, work }) => {
          const picture = make('img', { src: `${name}.png`, alt: '', width: 384, height: 240 });
          return make(
            'a',
            { href: exampleAddress(name) },
            picture,
            make('b', {}, work.title),
            make('small', {}, summary),
          );
        }),
      (error: Error) => [`The examples did not load: ${error.message}.`],
    );
    this.#list('examples').replaceChildren(...items.map((item) => make('li', {}, item)));
  }

  #row(draft: Draft): HTMLElement {
    const title = titleOf(draft);
    const row = make(
      'li',
      {},
      draftLink(draft),
      button(`Download ${title}`, () => void workOf(draft).then(downloadWork), 'Download'),
      button(`Delete ${title}`, () => void this.#delete(draft, row, title), 'Delete'),
    );
    return row;
  }

  async #delete(draft: Draft, row: HTMLElement, title: string): Promise<void> {
    const work = await workOf(draft);
    await deleteDraft(PLACE, draft.id);
    this.#onDelete(draft.id);
    const restore = async () => {
      const { problem } = await new DraftKeeper(PLACE).save(work);
      const [restored] = listDrafts(PLACE);
      if (problem || !restored) note.textContent = problem ?? '';
      else row.replaceWith(this.#row(restored));
    };
    const note = make('span', { class: 'gone', role: 'status' }, `${title} is deleted.`);
    const undo = button(`Bring back ${title}`, () => void restore(), 'Undo');
    row.replaceChildren(note, undo);
    undo.focus();
  }
}
