// Joins the editor's parts to one another and to the open session. The playground and "Edit" both
// use it. A change goes from a part to the session, from there to the ShaderText and the figure,
// and reaches the parts again only as a view to render.

import type { View } from '../api/protocol.ts';
import { deferredPart } from '../diagram/deferred_part.ts';
import type { Editor, EditorHost } from '../element/editor_host.ts';
import type { DraftKeeper } from '../store/draft_keeper.ts';
import { onDraftsChange } from '../store/drafts.ts';
import type { Work } from '../store/work.ts';
import { CodeColumn } from './code_column.ts';
import { KEYBOARD } from './image_binding.ts';
import { chooseFiles } from './incoming.ts';
import { layOutEditor } from './layout.ts';
import { MeshPicker } from './mesh_picker.ts';
import { Messages } from './messages.ts';
import { PassEditing } from './pass_editing.ts';
import { PictureTools } from './picture_tools.ts';
import { watchPresence } from './presence.ts';
import { Receiver } from './receiver.ts';
import { SamplerPickers } from './samplers.ts';
import { EditingSession } from './session.ts';
import { openSharing, type Sharing } from './sharing.ts';
import type { Arrivals } from './stage_pairs.ts';

export interface WorkshopOwner {
  /** Where pastes and drops are heard. */
  surface: HTMLElement;
  styles?: string;
  /** A whole shader has arrived, which must not take the place of the open draft. */
  open(work: Work, remark?: string): void;
  arrivals?: Arrivals;
  /** The names of the images that came with a figure, and are no work of the reader's. */
  authorsImages?: string[];
  /** The keeper's standing, the title or the stored drafts may have changed. */
  changed(): void;
  modeChanged?(editing: boolean): void;
}

/** Await it before making a Workshop, whose requests need the deferred part of the core. */
export async function prepareCore({ driver }: EditorHost): Promise<void> {
  driver.extendCore(await deferredPart());
}

export class Workshop implements Editor {
  readonly messages = new Messages();
  readonly column: CodeColumn;
  readonly receiver: Receiver;
  readonly #host: EditorHost;
  readonly #owner: WorkshopOwner;
  readonly #samplers: SamplerPickers;
  readonly #meshes: MeshPicker;
  readonly #pictureTools: PictureTools;
  readonly #removeParts: () => void;
  #session: EditingSession;
  /** Present while the figure is in a page. */
  #listeners: AbortController | undefined;
  #hasClock = false;

  constructor(host: EditorHost, owner: WorkshopOwner, work: Work, keeper: DraftKeeper) {
    this.#host = host;
    this.#owner = owner;
    this.column = new CodeColumn(host, {
      write: (file, text, urgent) =>
        this.#session.change({ files: { ...host.text.latest.files, [file]: text } }, urgent),
      flush: () => void this.#session.flush(),
      modeChanged: (editing) => owner.modeChanged?.(editing),
      addTab: (name) => passes.add(name),
      removeTab: (tab) => passes.remove(tab),
      bringBack: (tab) => passes.bringBack(tab),
      undoRemoval: () => passes.undoRemoval(),
      removed: () => this.#session.keeper.removed,
    });
    const passes: PassEditing = new PassEditing(
      host,
      this.column,
      this.messages,
      () => this.#session,
    );
    this.#samplers = new SamplerPickers(host.driver, (uniform) =>
      chooseFiles('image/*,.bin', (files) => this.receiver.receive(files, uniform)),
    );
    this.#pictureTools = new PictureTools(host);
    const shared = {
      host,
      messages: this.messages,
      code: this.column.editor,
      session: () => this.#session,
    };
    this.#meshes = new MeshPicker({
      ...shared,
      askForFiles: () => chooseFiles('', (files) => this.receiver.receive(files)),
    });
    this.receiver = new Receiver({
      ...shared,
      samplers: this.#samplers,
      meshes: this.#meshes,
      open: owner.open,
      arrivals: owner.arrivals,
    });
    const parts = {
      messages: this.messages.element,
      strip: this.column.strip.element,
      code: this.column.editor.element,
      samplers: this.#samplers.element,
      pictureTools: this.#pictureTools.element,
    };
    this.#removeParts = layOutEditor(host.panes, parts, owner.styles);
    this.#session = new EditingSession(host, this.messages, work, keeper, owner.changed);
    this.#resume();
    this.#session.start();
    this.column.noteCompiled();
  }

  get session(): EditingSession {
    return this.#session;
  }

  get editing(): boolean {
    return this.column.editing;
  }

  set editing(editing: boolean) {
    this.column.editing = editing;
  }

  /** Puts other work in the same figure. */
  replace(work: Work, keeper: DraftKeeper): void {
    this.#session.end();
    this.column.clear();
    this.messages.clear('storage', 'fork', 'reset', 'opening', 'removed');
    const { changed } = this.#owner;
    this.#session = new EditingSession(this.#host, this.messages, work, keeper, changed);
    this.#session.start(true);
    this.column.reopen(work.main);
  }

  render(view: View): void {
    this.#hasClock = view.hasClock;
    this.#resume();
    const { sized } = this.#host.driver.ask('bundleStatus');
    this.#session.render(view, sized);
    this.#pictureTools.render(view, sized);
    const passes = view.passes.map(({ name }) => name);
    const { images } = this.#host.text.latest;
    this.#samplers.show(view.samplers ?? [], images, passes, this.#meshes.render());
    this.column.render(view);
  }

  share(tab: Sharing = 'Link'): void {
    void this.#session.flush().then(() => {
      const { work } = this.#session;
      openSharing({ host: this.#host, work, hasClock: this.#hasClock }, tab);
    });
  }

  reset(plainReset: () => void): void {
    const { authorsImages } = this.#owner;
    // A figure whose editor is merely open holds no work yet.
    if (authorsImages && !this.#session.keeper.id) return plainReset();
    const images = Object.keys(this.#host.text.latest.images);
    const readers = images.filter((name) => !authorsImages?.includes(name));
    // Which pass reads which is a part of the shader, though it was picked and not typed.
    const live = [...this.column.tabs.map(({ name }) => name), KEYBOARD];
    this.#session.reset.run(plainReset, [...readers, ...live]);
  }

  restart(): void {
    this.#session.reset.restart();
  }

  suspend(): void {
    this.#session.leave();
    this.#listeners?.abort();
    this.#listeners = undefined;
    this.column.editor.hide();
  }

  dispose(): void {
    this.#session.end();
    this.suspend();
    this.column.dispose();
    this.#removeParts();
  }

  #resume(): void {
    if (this.#listeners) return;
    const { signal } = (this.#listeners = new AbortController());
    const { figure } = this.#host;
    figure.addEventListener('sourcechange', () => this.column.noteCompiled(), { signal });
    figure.addEventListener('highlightchange', () => this.column.showMarkedNames(), { signal });
    figure.addEventListener('linenamed', ({ detail }) => this.column.scrollTo(detail.line), {
      signal,
    });
    onDraftsChange(this.#owner.changed, signal);
    watchPresence(figure, () => this.#session, signal);
    this.receiver.listen(this.#owner.surface, signal);
    this.column.reopen();
  }
}
