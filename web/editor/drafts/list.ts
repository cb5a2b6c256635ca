// A tool's drafts in its Open dialog: to open, download, delete and bring back. list.css styles it.

import { button, make, refill } from '../../element/dom.ts';
import { draftAddress } from '../../store/address.ts';
import { readImages, removeUnusedImages } from '../../store/draft_images.ts';
import {
  addDraft,
  deleteDraft,
  type Draft,
  findDraft,
  listDrafts,
  onDraftsChange,
  shownTitle,
  storageTrouble,
} from '../../store/drafts.ts';
import { askToKeepDrafts } from '../../store/persistence.ts';
import { downloadWork } from '../exports/files.ts';
import { DOWNLOAD_ALL, downloadAllDrafts, lackOf, NOT_PROMISED } from './keeping.ts';
import { showThumbnail } from './thumbnail.ts';

export class DraftList {
  readonly #rows = make('ul');
  readonly #promise = make('span');
  readonly #keeping = make('div', { class: 'keeping' }, this.#promise);
  readonly #note = make('div', { class: 'outcome', role: 'status' });
  readonly element = make('div', { class: 'draft-list' }, this.#rows, this.#keeping, this.#note);
  readonly #place: string;
  readonly #dialog: HTMLDialogElement;
  /** They can be brought back for as long as the dialog is open. */
  #deleted: Draft[] = [];

  constructor(place: string, dialog: HTMLDialogElement) {
    this.#place = place;
    this.#dialog = dialog;
    this.#keeping.append(
      button(
        'One file with every shader, graph and edited figure. Drop it here to get them back',
        () => void downloadAllDrafts().then((lack) => this.say(lack)),
        DOWNLOAD_ALL,
      ),
    );
    onDraftsChange(() => dialog.open && this.#render());
    dialog.addEventListener('close', () => this.#forgetDeleted());
    addEventListener('pagehide', () => this.#forgetDeleted());
  }

  /** Opens the dialog. */
  open(): void {
    this.say();
    this.#render();
    if (!this.#dialog.open) this.#dialog.showModal();
    if (this.#keeping.hidden) return;
    askToKeepDrafts((granted) => {
      this.#promise.textContent = granted
        ? 'This browser keeps your drafts until you clear the site’s data.'
        : NOT_PROMISED;
    });
  }

  say(note = ''): void {
    this.#note.textContent = note;
  }

  #render(): void {
    const drafts = [...listDrafts(this.#place), ...this.#deleted];
    drafts.sort((a, b) => b.savedAt - a.savedAt);
    refill(
      this.#rows,
      drafts.map((draft) => (this.#deleted.includes(draft) ? this.#gone(draft) : this.#row(draft))),
    );
    this.#keeping.hidden = listDrafts().length === 0;
  }

  #row(draft: Draft): HTMLElement {
    const title = shownTitle(draft.work.title);
    const href = draftAddress(draft.id);
    const when = new Date(draft.savedAt).toLocaleString([], {
      dateStyle: 'medium',
      timeStyle: 'short',
    });
    const label = make('span', {}, make('b', {}, title), make('small', {}, when));
    const link = make('a', { href }, showThumbnail(draft.thumbnail), label);
    if (location.hash === href) link.setAttribute('aria-current', 'page');
    link.addEventListener('click', () => {
      this.#dialog.close();
      // Another tab may have changed the draft that is open.
      if (location.hash === href) dispatchEvent(new HashChangeEvent('hashchange'));
    });
    return make(
      'li',
      { 'data-draft': draft.id },
      link,
      button(`Download ${title}`, () => void this.#download(draft), 'Download'),
      button(`Delete ${title}`, () => this.#delete(draft.id), 'Delete'),
    );
  }

  #gone(draft: Draft): HTMLElement {
    const title = shownTitle(draft.work.title);
    return make(
      'li',
      { 'data-draft': draft.id },
      make('span', { class: 'gone', role: 'status' }, `${title} is deleted.`),
      button(`Bring back ${title}`, () => this.#bringBack(draft), 'Undo'),
    );
  }

  async #download({ work }: Draft): Promise<void> {
    const images = await readImages(work.images);
    const lacking = Object.keys(work.images).filter((name) => !Object.hasOwn(images, name));
    await downloadWork({ ...work, images });
    this.say(lackOf(lacking));
  }

  #delete(id: string): void {
    const draft = findDraft(this.#place, id);
    if (!draft) return;
    this.#deleted.push(draft);
    deleteDraft(draft);
    this.#focus(id);
  }

  #bringBack(draft: Draft): void {
    try {
      const { id } = addDraft(draft);
      this.#deleted = this.#deleted.filter((each) => each !== draft);
      this.#render();
      this.#focus(id);
    } catch (error) {
      this.say(`${storageTrouble(error)}, so the draft cannot come back yet.`);
    }
  }

  #focus(id: string): void {
    this.#rows
      .querySelector<HTMLElement>(`[data-draft="${CSS.escape(id)}"] > :last-child`)
      ?.focus();
  }

  #forgetDeleted(): void {
    const images = this.#deleted.splice(0).flatMap(({ work }) => Object.values(work.images));
    void removeUnusedImages(images);
  }
}
