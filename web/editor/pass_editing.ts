// Adds a shader's tabs and removes them. What a removed one held stays with the draft.

import type { PassTab } from '../api/protocol.ts';
import type { EditorHost } from '../element/editor_host.ts';
import type { RemovedTab } from '../store/drafts.ts';
import { sameTexts, type Work } from '../store/work.ts';
import type { CodeColumn } from './code_column.ts';
import { bindingsOf } from './image_binding.ts';
import type { Messages } from './messages.ts';
import { starterOf, withoutTab, withTabBack } from './passes.ts';
import type { EditingSession } from './session.ts';

export class PassEditing {
  readonly #host: EditorHost;
  readonly #column: CodeColumn;
  readonly #messages: Messages;
  readonly #session: () => EditingSession;
  /** The last change of tabs, if that was a removal, and the files that it left. */
  #removal: { session: EditingSession; tab: RemovedTab; left: Work['files'] } | undefined;

  constructor(
    host: EditorHost,
    column: CodeColumn,
    messages: Messages,
    session: () => EditingSession,
  ) {
    this.#host = host;
    this.#column = column;
    this.#messages = messages;
    this.#session = session;
  }

  add(name: string): void {
    void this.#change({ ...this.#session().work.files, [name]: this.#starterOf(name) }, name);
  }

  #starterOf(name: string): string {
    const { main, files } = this.#session().work;
    return starterOf(
      name,
      files[main] ?? '',
      this.#host.driver.ask('bundleStatus').language === 'wgsl',
    );
  }

  remove(tab: PassTab): void {
    const { keeper, work, autosave } = this.#session();
    const text = work.files[tab.file] ?? '';
    const textures = bindingsOf(autosave.watch.state, [tab.name], `${tab.name}:`).join('; ');
    const removed = { ...tab, text, textures };
    const isUntouched = text === this.#starterOf(tab.name);
    if (!isUntouched) keeper.removed = [...keeper.removed, removed];
    const shared = this.#column.tabs.some(
      ({ name, file }) => name !== tab.name && file === tab.file,
    );
    this.#column.showFile(work.main);
    const left = withoutTab(work.files, tab, shared);
    void this.#change(left, work.main);
    this.#removal = { session: this.#session(), tab: removed, left };
    this.#messages.suggest(
      'removed',
      `${tab.name} was removed.${isUntouched ? '' : ' The + beside the tabs can bring it back.'}`,
      ['Undo', () => this.bringBack(removed)],
    );
  }

  /** Returns whether a removal was the next thing to undo: any later edits come first. */
  undoRemoval(): boolean {
    const [removal, session] = [this.#removal, this.#session()];
    if (removal?.session !== session || !sameTexts(removal.left, session.work.files)) return false;
    this.bringBack(removal.tab);
    return true;
  }

  bringBack(removed: RemovedTab): void {
    const session = this.#session();
    const { keeper, work } = session;
    const files = withTabBack(work.files, removed);
    // The draft is stored at once, and must have the text in one place or the other.
    if (files[removed.file] === removed.text)
      keeper.removed = keeper.removed.filter((each) => each !== removed);
    void this.#change(files, removed.file).then(() => {
      if (session === this.#session()) this.#pickAgain(removed.textures?.split('; ') ?? []);
    });
  }

  /** A reload drops what was picked for a pass that is gone. What has been picked since stays. */
  #pickAgain(bindings: string[]): void {
    const { state, watching } = this.#session().autosave.watch;
    const samplerOf = (binding: string) => binding.split('=')[0];
    const present = (state.textures ?? '').split('; ');
    const lost = bindings.filter(
      (each) => each && !present.map(samplerOf).includes(samplerOf(each)),
    );
    if (lost.length > 0 && watching)
      this.#host.figure.state = { ...state, textures: [...present, ...lost].join('; ') };
  }

  async #change(files: Work['files'], shown: string): Promise<void> {
    const session = this.#session();
    const { editor } = this.#column;
    this.#messages.clear('removed');
    this.#removal = undefined;
    for (const [name, before] of Object.entries(session.work.files)) {
      const text = files[name];
      if (text === undefined) editor.forget(name);
      else if (text !== before) editor.replace(name, before, text);
    }
    session.change({ files });
    this.#column.showFile(shown);
    await session.flush();
  }
}
