// Adds a shader's tabs and removes them. What a removed one held stays with the draft.

import type { PassTab } from '../api/protocol.ts';
import type { RemovedTab } from '../store/drafts.ts';
import type { Work } from '../store/work.ts';
import type { CodeColumn } from './code_column.ts';
import type { Messages } from './messages.ts';
import { starterOf, withoutTab, withTabBack } from './passes.ts';
import type { EditingSession } from './session.ts';

export class PassEditing {
  readonly #column: CodeColumn;
  readonly #messages: Messages;
  readonly #session: () => EditingSession;

  constructor(column: CodeColumn, messages: Messages, session: () => EditingSession) {
    this.#column = column;
    this.#messages = messages;
    this.#session = session;
  }

  add(name: string): void {
    const { main, files } = this.#session().work;
    void this.#change({ ...files, [name]: starterOf(name, files[main] ?? '') }, name);
  }

  remove(tab: PassTab): void {
    const { keeper, work } = this.#session();
    const text = work.files[tab.file] ?? '';
    const removed = { ...tab, text };
    const isUntouched = text === starterOf(tab.name, work.files[work.main] ?? '');
    if (!isUntouched) keeper.removed = [...keeper.removed, removed];
    const shared = this.#column.tabs.some(
      ({ name, file }) => name !== tab.name && file === tab.file,
    );
    this.#column.showFile(work.main);
    void this.#change(withoutTab(work.files, tab, shared), work.main);
    this.#messages.suggest(
      'removed',
      `${tab.name} was removed.${isUntouched ? '' : ' The + beside the tabs can bring it back.'}`,
      ['Undo', () => this.bringBack(removed)],
    );
  }

  bringBack(removed: RemovedTab): void {
    const { keeper, work } = this.#session();
    const files = withTabBack(work.files, removed);
    // The draft is stored at once, and must have the text in one place or the other.
    if (files[removed.file] === removed.text)
      keeper.removed = keeper.removed.filter((each) => each !== removed);
    void this.#change(files, removed.file);
  }

  async #change(files: Work['files'], shown: string): Promise<void> {
    const session = this.#session();
    const { editor } = this.#column;
    this.#messages.clear('removed');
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
