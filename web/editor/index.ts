// The module behind a figure's "Edit": a Workshop, and the reader's versions of that figure.

import { button, make, refill, whenChanged } from '../element/dom.ts';
import type { EditorFactory, EditorHost } from '../element/editor_host.ts';
import { removeUnusedImages } from '../store/draft_images.ts';
import { DraftKeeper, type Standing } from '../store/draft_keeper.ts';
import {
  deleteDraft,
  type Draft,
  findDraft,
  listDrafts,
  markAside,
  shownTitle,
} from '../store/drafts.ts';
import type { Work } from '../store/work.ts';
import { showThumbnail } from './drafts/thumbnail.ts';
import { menu } from './menu.ts';
import { prepareCore, Workshop } from './workshop.ts';

// For a page that does not serve the diagrams' own script.
export {
  addCompanions,
  addDiagrams,
  decodeMeshes,
  deferredPart,
  hireWorkers,
} from '../diagram/index.ts';

/** A version that is not on show. One that storage refused has no Draft, and lasts for this page. */
type Shelved = { work: Work; keeper: DraftKeeper };

const NOT_STORED: Partial<Record<Standing, string>> = {
  behind: 'changed in another tab since',
  deleted: 'deleted, until you edit it again',
};

class Versions {
  readonly workshop: Workshop;
  readonly #bar = make('div', { class: 'versions', part: 'version' });
  readonly #host: EditorHost;
  readonly #original: Work;
  readonly #place: string;
  #shelved: Shelved | undefined;

  constructor(host: EditorHost, original: Work, place: string) {
    this.#host = host;
    this.#original = original;
    this.#place = place;
    const owner = {
      surface: host.panes.root,
      open: (work: Work, remark?: string) => {
        this.#show({ work, keeper: new DraftKeeper(place) });
        this.workshop.session.autosave.save();
        if (remark) this.workshop.messages.show('opening', remark);
      },
      authorsImages: Object.keys(original.images),
      changed: () => this.#render(),
    };
    this.workshop = new Workshop(host, owner, original, new DraftKeeper(place));
    this.workshop.messages.element.prepend(this.#bar);
  }

  async start(): Promise<void> {
    const latest = listDrafts(this.#place)[0];
    if (latest && !latest.setAside) await this.#showDraft(latest);
    this.#render();
  }

  async #showDraft({ id }: Draft): Promise<void> {
    // It is read afresh, after the version on show has stored its last change.
    this.workshop.session.autosave.check();
    const draft = findDraft(this.#place, id);
    const keeper = new DraftKeeper(this.#place);
    if (draft) this.#show({ work: await keeper.resume(draft), keeper });
  }

  #show({ work, keeper }: Shelved): void {
    this.workshop.replace(work, keeper);
    const draft = keeper.id && findDraft(this.#place, keeper.id);
    if (draft) markAside(draft, false);
    this.#shelved = undefined;
    this.#render();
  }

  #showOriginal(): void {
    const { autosave, keeper } = this.workshop.session;
    this.#shelved = { work: autosave.present, keeper };
    this.workshop.replace(this.#original, new DraftKeeper(this.#place));
    const { session } = this.workshop;
    void this.#host.figure.ready.then(
      () => session === this.workshop.session && this.#host.driver.act('reset'),
    );
    for (const draft of listDrafts(this.#place)) markAside(draft, true);
    this.#render();
  }

  #discard(): void {
    const drafts = listDrafts(this.#place);
    const which = drafts.length > 1 ? `all ${drafts.length} of your versions` : 'your version';
    if (!confirm(`Delete ${which} of this figure for good?`)) return;
    this.#shelved = undefined;
    drafts.forEach(deleteDraft);
    void removeUnusedImages(drafts.flatMap(({ work }) => Object.values(work.images)));
    this.#render();
  }

  #render(): void {
    const { standing, id } = this.workshop.session.keeper;
    const listed = listDrafts(this.#place).map((draft) => [
      draft.id,
      draft.savedAt,
      draft.thumbnail,
    ]);
    this.#fill([standing, id, !!this.#shelved, listed.length > 1 ? listed : listed.length]);
  }

  /** Only a change builds it again, which would close its menu. */
  readonly #fill = whenChanged<unknown>(() => {
    const drafts = listDrafts(this.#place);
    const { standing } = this.workshop.session.keeper;
    const hadFocus = this.#bar.matches(':focus-within');
    refill(
      this.#bar,
      standing === 'no draft' ? this.#underOriginal(drafts) : this.#underEdit(drafts, standing),
    );
    if (hadFocus && !this.#bar.matches(':focus-within')) this.#bar.querySelector('button')?.focus();
  });

  #underEdit(drafts: Draft[], standing: Standing): Node[] {
    const remark = NOT_STORED[standing];
    const label = make('b', {}, 'Your version');
    if (remark) label.append(make('span', { class: 'standing' }, `, ${remark}`));
    const restore = button(
      'Your version is kept, and this can be undone',
      () => this.#showOriginal(),
      'Restore the original',
    );
    restore.part.add('restore');
    return [label, ...(drafts.length > 1 ? this.#chooser(drafts) : []), restore];
  }

  #underOriginal([latest]: Draft[]): Node[] {
    const shelved = this.#shelved;
    const discard = button(
      'Delete your edits of this figure',
      () => this.#discard(),
      'Delete my edits',
    );
    if (shelved) {
      const undo = button('Back to your version', () => this.#show(shelved), 'Undo');
      return [make('b', {}, 'Original restored'), undo, discard];
    }
    if (!latest) return [];
    const showLatest = () => void this.#showDraft(listDrafts(this.#place)[0] ?? latest);
    const back = button('Open your last edit', showLatest, 'Back to your version');
    return [make('b', {}, 'The original'), back, discard];
  }

  #chooser(drafts: Draft[]): Node[] {
    const current = this.workshop.session.keeper.id ?? '';
    const nameOf = ({ work, savedAt }: Draft) => {
      const when = new Date(savedAt).toLocaleString([], {
        dateStyle: 'short',
        timeStyle: 'medium',
      });
      return `${shownTitle(work.title)} · ${when}`;
    };
    const choose = (id: string) => {
      const draft = drafts.find((each) => each.id === id);
      if (draft) void this.#showDraft(draft);
    };
    const thumbnails = drafts.map((draft) => {
      const each = button(nameOf(draft), () => choose(draft.id), showThumbnail(draft.thumbnail));
      if (draft.id === current) each.setAttribute('aria-current', 'true');
      return each;
    });
    return [
      make('span', { class: 'thumbnails' }, ...thumbnails),
      menu(
        'Your versions',
        drafts.map((draft) => [draft.id, nameOf(draft)]),
        current,
        choose,
      ),
    ];
  }
}

export const editFigure: EditorFactory = async (host, place) => {
  await prepareCore(host);
  const bundle = host.text.original;
  const title = host.figure.getAttribute('label') ?? bundle.main.replace(/\.\w+$/, '');
  const keeps = host.figure.getAttribute('drafts') !== 'off';
  const versions = new Versions(host, { ...bundle, title, state: {} }, keeps ? place : '');
  await versions.start();
  return versions.workshop;
};
