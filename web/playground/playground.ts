// The page's one figure, and what is open in it.

import { chooseFiles } from '../editor/incoming.ts';
import { Workshop } from '../editor/workshop.ts';
import { button, make } from '../element/dom.ts';
import type { EditorHost } from '../element/editing.ts';
import type { FragScope } from '../element/element.ts';
import { draftAddress, handOver } from '../store/address.ts';
import { DraftKeeper } from '../store/drafts.ts';

import { Refusal, type Work } from '../store/work.ts';
import styles from './figure.css';
import { openAddress, openDefault, type Opened, PLACE } from './route.ts';

const WORKBENCH = '../workbench/';

export interface PageParts {
  main: HTMLElement;
  title: HTMLInputElement;
  status: HTMLElement;
}

export class Playground {
  workshop: Workshop | undefined;
  readonly #parts: PageParts;
  #figure: FragScope | undefined;
  /** Counts what was asked for, so that a slow link cannot replace what came after it. */
  #requests = 0;

  constructor(parts: PageParts) {
    this.#parts = parts;
    parts.title.addEventListener('input', () =>
      this.workshop?.session.change({ title: parts.title.value }),
    );
  }

  async follow(hash: string): Promise<void> {
    const request = ++this.#requests;
    try {
      const opened = await openAddress(hash).catch(async (error: Error) => {
        const remark = `${error instanceof Refusal ? error.message : `That did not open: ${error.message}.`} Your drafts are as they were.`;
        if (!this.workshop) return { ...(await openDefault()), remark };
        this.workshop.messages.show('opening', remark);
      });
      if (!opened || request !== this.#requests) return;
      if (opened.work.main.endsWith('.json')) return location.replace(WORKBENCH + hash);
      this.#show(opened);
    } catch (error) {
      this.#parts.main.replaceChildren(
        make('p', { role: 'alert' }, `The playground did not load: ${(error as Error).message}.`),
      );
    }
  }

  openFiles(): void {
    chooseFiles('', (files) => this.workshop?.receive(files));
  }

  noteDeleted(id: string): void {
    if (id === this.workshop?.session.keeper.id)
      this.#tell('Deleted. An edit saves it again.', true);
  }

  async openWorkbench(): Promise<void> {
    if (!this.workshop || !this.#figure) return;
    await this.workshop.session.flush();
    const work = {
      ...this.workshop.work,
      state: { ...this.#figure.state, paused: '', pinned: '' },
    };
    location.assign(await handOver(new URL(WORKBENCH, location.href), work));
  }

  #tell(status: string, unsafe = false): void {
    if (this.#parts.status.textContent !== status) this.#parts.status.textContent = status;
    this.#parts.status.classList.toggle('unsafe', unsafe);
    document.title = `${this.#parts.title.value || 'Untitled'} · Playground`;
  }

  /** Each shader gets a figure of its own, so that none shows the last good picture of another. */
  #show({ work, keeper, origin, remark }: Opened, saveAtOnce = false): void {
    const lose = 'The shader that is open could not be saved. Leave it anyway?';
    if (this.workshop?.session.unsaved && !confirm(lose)) return;
    this.workshop?.dispose();
    this.workshop = undefined;
    this.#parts.title.value = work.title;
    this.#tell(origin);
    if (keeper.id) history.replaceState(null, '', draftAddress(keeper.id));

    const figure = (this.#figure = make('frag-scope', { playground: './', edit: 'open' }));
    figure.setBundle({ main: work.main, files: work.files, images: work.images });
    figure.editWith(async (host, bundle) => {
      // A script may have set the figure's `source`.
      const workshop = this.#equip(host, { ...work, ...bundle }, keeper);
      if (remark) workshop.messages.show('opening', remark);
      if (saveAtOnce) workshop.session.save();
      [remark, saveAtOnce, keeper] = [undefined, false, new DraftKeeper(PLACE)];
      return (this.workshop = workshop);
    });
    this.#parts.main.replaceChildren(figure);
  }

  #equip(host: EditorHost, work: Work, keeper: DraftKeeper): Workshop {
    const edit = button('Change the code', () => (workshop.editing = true), 'Edit');
    const inspect = button(
      'Open calls, step through loops and ask why',
      () => (workshop.editing = false),
      'Inspect',
    );
    const owner = {
      surface: document.documentElement,
      styles,
      open: (arrived: Work) => {
        this.#requests++;
        history.pushState(null, '', location.pathname);
        this.#show({ work: arrived, keeper: new DraftKeeper(PLACE), origin: 'Saved' }, true);
      },
      saved: (safe: boolean) => {
        if (workshop !== this.workshop) return;
        this.#tell(safe ? 'Saved' : 'Not saved', !safe);
        if (keeper.id && location.hash !== draftAddress(keeper.id))
          history.replaceState(null, '', draftAddress(keeper.id));
      },
      modeChanged: (editing: boolean) => {
        edit.ariaPressed = `${editing}`;
        inspect.ariaPressed = `${!editing}`;
      },
    };
    const workshop: Workshop = new Workshop(host, owner, work, keeper);
    workshop.strip.extras.append(
      make('span', { class: 'modes', role: 'group', 'aria-label': 'Mode' }, edit, inspect),
    );
    return workshop;
  }
}
