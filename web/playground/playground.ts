// The page's one figure, and what is open in it.

import { chooseFiles } from '../editor/incoming.ts';
import type { Arrivals } from '../editor/stage_pairs.ts';
import { prepareCore, Workshop } from '../editor/workshop.ts';
import { button, make, setText } from '../element/dom.ts';
import type { EditorHost } from '../element/editor_host.ts';
import type { FragScope } from '../element/element.ts';
import type { Panes } from '../element/panes.ts';
import { draftAddress } from '../store/address.ts';
import { DraftKeeper, OUT_OF_STEP, type Standing } from '../store/draft_keeper.ts';
import { PLAYGROUND } from '../store/draft_keys.ts';
import { shownTitle } from '../store/drafts.ts';
import { handOver, homeOf, type Parcel } from '../store/handover.ts';
import { Refusal, type Work } from '../store/work.ts';
import styles from './figure.css';
import { arrangeRoom } from './room.ts';
import { openAddress, openDefault, type Opened } from './route.ts';

const WORKBENCH = '../workbench/';
const STATUSES: Record<Standing, string> = {
  'no draft': '',
  saving: 'Saving…',
  saved: 'Saved',
  unsaved: 'Not saved',
  ...OUT_OF_STEP,
};

const isGraph = ({ main }: Work) => /\.json$/i.test(main);

export interface PageParts {
  main: HTMLElement;
  title: HTMLInputElement;
  status: HTMLElement;
}

export class Playground {
  workshop: Workshop | undefined;
  readonly #parts: PageParts;
  readonly #arrivals: Arrivals = { last: {} };
  #figure: FragScope | undefined;
  #panes: Panes | undefined;
  #opened: Opened | undefined;
  /** Counts what was asked for, so that a slow link cannot replace what came after it. */
  #requests = 0;
  /** The draft that the address was last set to. The reader may have moved it on since. */
  #addressed: string | undefined;

  constructor(parts: PageParts) {
    this.#parts = parts;
    parts.title.addEventListener('input', () =>
      this.workshop?.session.autosave.rename(parts.title.value),
    );
  }

  async follow(hash: string): Promise<void> {
    const request = ++this.#requests;
    try {
      const opened = await openAddress(hash).catch(async (error: Error) => {
        const remark = `${error instanceof Refusal ? error.message : `That did not open: ${error.message}.`} Your drafts are as they were.`;
        if (!this.workshop) return { ...(await openDefault()), remark };
        this.workshop.messages.show('opening', remark);
        this.#addressed = undefined;
      });
      if (!opened || request !== this.#requests) return;
      if (isGraph(opened.work)) return location.replace(WORKBENCH + hash);
      this.#show(opened);
    } catch (error) {
      this.#parts.main.replaceChildren(
        make('p', { role: 'alert' }, `The playground did not load: ${(error as Error).message}.`),
      );
    }
  }

  openFiles(): void {
    chooseFiles('', (files) => this.workshop?.receiver.receive(files));
  }

  async openWorkbench(): Promise<void> {
    const [workshop, figure] = [this.workshop, this.#figure];
    if (!workshop || !figure) return;
    const { session } = workshop;
    await session.flush();
    session.autosave.check();
    const work = session.autosave.present;
    const { width, height } = figure.frameSize;
    work.state = { ...work.state, size: `${width} ${height}`, paused: '', pinned: '' };
    // A graph's code stands for that graph until an edit makes it a draft of its own.
    const home =
      session.keeper.standing === 'no draft' ? this.#opened?.parcel?.home : homeOf(session.keeper);
    await this.#handToWorkbench({ work, home });
  }

  async #handToWorkbench(parcel: Parcel): Promise<void> {
    try {
      location.assign(await handOver(new URL(WORKBENCH, location.href), parcel));
    } catch (error) {
      this.workshop?.messages.show('opening', (error as Error).message);
    }
  }

  /** Brings the header and the address up to date with the work and with what is stored. */
  #tell({ title }: Work, { standing, id }: DraftKeeper): void {
    const parts = this.#parts;
    if (parts.title.value !== title) parts.title.value = title;
    setText(parts.status, STATUSES[standing] || (this.#opened?.origin ?? ''));
    parts.status.classList.toggle('unsafe', standing === 'unsaved' || standing === 'deleted');
    document.title = `${shownTitle(title)} · Playground`;
    if (id && id !== this.#addressed)
      history.replaceState(null, '', draftAddress((this.#addressed = id)));
  }

  /** Each shader gets a figure of its own, so that none shows the last good picture of another. */
  #show(opened: Opened): void {
    const leaving = this.workshop;
    leaving?.session.autosave.check();
    const lose = 'The shader that is open could not be saved. Leave it anyway?';
    const stays = leaving?.session.keeper.problem && !confirm(lose);
    this.#addressed = undefined;
    if (stays) return this.#tell(leaving.session.work, leaving.session.keeper);
    this.workshop = undefined;
    leaving?.dispose();
    this.#opened = opened;
    const { work } = opened;
    let { keeper, remark, edited } = opened;
    this.#tell(work, keeper);

    const figure = (this.#figure = make('frag-scope', {
      playground: './',
      edit: 'open',
      controls: 'all',
    }));
    figure.setBundle({ main: work.main, files: work.files, images: work.images });
    figure.editWith(async (host) => {
      // Only the workshop knows whether this shader's last draw took the tab down.
      host.hold(true);
      await prepareCore(host).finally(() => host.hold(false));
      // A script may have set the figure's `source`.
      const workshop = (this.workshop = this.#equip(
        host,
        { ...work, ...host.text.original },
        keeper,
      ));
      if (remark) workshop.messages.show('opening', remark);
      if (edited) workshop.session.autosave.save();
      else this.#tell(work, keeper);
      [remark, edited, keeper] = [undefined, false, new DraftKeeper(PLAYGROUND)];
      return workshop;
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
      arrivals: this.#arrivals,
      open: (arrived: Work, remark?: string) => {
        if (isGraph(arrived)) return void this.#handToWorkbench({ work: arrived });
        this.#requests++;
        history.pushState(null, '', location.pathname);
        this.#show({ work: arrived, keeper: new DraftKeeper(PLAYGROUND), edited: true, remark });
      },
      changed: () => workshop === this.workshop && this.#tell(workshop.session.work, keeper),
      modeChanged: (editing: boolean) => {
        edit.ariaPressed = `${editing}`;
        inspect.ariaPressed = `${!editing}`;
      },
    };
    const workshop: Workshop = new Workshop(host, owner, work, keeper);
    // A figure whose `source` a script has set is equipped again.
    if (host.panes !== this.#panes) arrangeRoom(host, this.#panes);
    this.#panes = host.panes;
    workshop.editing = true;
    workshop.column.openAtEntry();
    workshop.column.strip.extras.append(
      make('span', { class: 'modes', role: 'group', 'aria-label': 'Mode' }, edit, inspect),
    );
    return workshop;
  }
}
