// The editor and its tools, set into a figure. The playground and "Edit" both use it.

import type { Bundle } from '../element/bundle.ts';
import type { Editor, EditorHost } from '../element/editing.ts';
import type { View } from '../element/protocol.ts';
import type { DraftKeeper } from '../store/draft_keeper.ts';
import { onDraftsChange } from '../store/drafts.ts';
import type { Work } from '../store/work.ts';
import { CodeEditor } from './code_editor.ts';
import { chooseFiles } from './incoming.ts';
import { Messages } from './messages.ts';
import { PictureTools } from './picture_tools.ts';
import { Receiver } from './receiver.ts';
import { SamplerPickers } from './samplers.ts';
import { EditingSession } from './session.ts';
import { openSharing, type Sharing } from './sharing.ts';
import { Strip } from './strip.ts';
import { adoptStyles } from './styles.ts';

export interface WorkshopOwner {
  /** Where pastes and drops are heard. */
  surface: HTMLElement;
  styles?: string;
  /** A whole shader has arrived, which must not take the place of the open draft. */
  open(work: Work): void;
  /** The names of the images that came with a figure, and are no work of the reader's. */
  authorsImages?: string[];
  /** The keeper's standing, the title or the stored drafts may have changed. */
  changed(): void;
  modeChanged?(editing: boolean): void;
}

export class Workshop implements Editor {
  readonly messages = new Messages();
  readonly strip: Strip;
  readonly #host: EditorHost;
  readonly #owner: WorkshopOwner;
  readonly #code: CodeEditor;
  readonly #samplers: SamplerPickers;
  readonly #pictureTools: PictureTools;
  readonly #receiver: Receiver;
  readonly #dropStyles: () => void;
  #session: EditingSession;
  #listeners: AbortController | undefined;
  #editing = false;
  #view: View | undefined;

  constructor(host: EditorHost, owner: WorkshopOwner, work: Work, keeper: DraftKeeper) {
    const { panes, driver } = (this.#host = host);
    this.#owner = owner;
    this.#code = new CodeEditor(driver, (file, text, urgent) =>
      this.#session.change({ files: { ...this.work.files, [file]: text } }, urgent),
    );
    this.#samplers = new SamplerPickers(driver, (uniform) =>
      chooseFiles('image/*', (files) => this.receive(files, uniform)),
    );
    this.#pictureTools = new PictureTools(host);
    this.#receiver = new Receiver({
      host,
      messages: this.messages,
      code: this.#code,
      samplers: this.#samplers,
      session: () => this.#session,
      open: owner.open,
    });
    this.strip = new Strip({
      showFile: (name) => this.#showFile(name),
      addFile: (name) => {
        this.#session.change({ files: { ...this.work.files, [name]: '' } });
        this.#showFile(name);
      },
      goTo: (file, line) => this.#goTo(file, line),
      run: (command) => {
        this.editing = true;
        this.#code.run(command);
      },
    });
    this.#dropStyles = adoptStyles(panes.root.getRootNode() as ShadowRoot, owner.styles);
    // Below the code, so that a message never moves it from under the pointer.
    panes.drawer.before(this.messages.element);
    panes.column.prepend(this.strip.element);
    panes.column.append(this.#code.element, this.#samplers.element);
    panes.stage.element.append(this.#pictureTools.element);
    // Whatever the reader turns to next should find the edit compiled.
    this.#code.element.addEventListener('focusout', () =>
      queueMicrotask(() => void this.#session.flush()),
    );
    this.#session = this.#begin(work, keeper);
    this.#resume();
    this.#session.start();
    this.#noteCompiled();
  }

  get work(): Work {
    return this.#session.work;
  }

  get session(): EditingSession {
    return this.#session;
  }

  get editing(): boolean {
    return this.#editing;
  }

  set editing(editing: boolean) {
    if (editing === this.#editing) return;
    const { panes, figure } = this.#host;
    const focused = figure.matches(':focus-within');
    this.#editing = editing;
    void this.#session.flush();
    panes.root.classList.toggle('editing', editing);
    panes.revealInEditor = editing ? (line) => this.#goTo(this.work.main, line) : undefined;
    this.#host.noteEditing(editing);
    this.#owner.modeChanged?.(editing);
    if (editing) this.#showFile(this.work.main);
    else this.#code.hide();
    this.#showFiles();
    // A keyboard that comes up unasked would cover a phone's picture.
    if (editing && focused && matchMedia('(hover: hover)').matches) this.#code.focus();
  }

  /** Puts other work in the same figure. */
  replace(work: Work, keeper: DraftKeeper): void {
    this.#session.end();
    this.#code.clear();
    this.messages.clear('storage', 'fork', 'reset', 'opening');
    this.#session = this.#begin(work, keeper);
    this.#session.start();
    if (this.#editing) this.#showFile(work.main);
  }

  owns(bundle: Bundle): boolean {
    return this.#session.autosave.owns(bundle);
  }

  render(view: View): void {
    this.#view = view;
    this.#resume();
    const { sized } = this.#host.driver.ask('bundleStatus');
    this.#session.render(view, sized);
    this.#pictureTools.render(view, sized);
    this.#samplers.show(view.samplers ?? [], this.work.images);
    const { bundle, diagnostics } = this.#host.figure;
    if (bundle) this.#code.noteDiagnostics(bundle.files, diagnostics);
    this.#code.showValues(view.probe.stale, view.inspection?.marks);
  }

  share(tab: Sharing = 'Link'): void {
    void this.#session.flush().then(() => {
      const { samplers } = this.#samplers;
      openSharing(
        { host: this.#host, work: this.work, samplers, hasClock: !!this.#view?.hasClock },
        tab,
      );
    });
  }

  /** Files from a chooser. An image goes to `sampler`, if one is named. */
  receive(files: File[], sampler?: string): void {
    this.#receiver.receive(files, sampler);
  }

  reset(plainReset: () => void): void {
    const { authorsImages } = this.#owner;
    // A figure whose editor is merely open holds no work yet.
    if (authorsImages && !this.#session.keeper.id) return plainReset();
    const kept = this.#samplers.samplers.filter(
      ({ image }) => Object.hasOwn(this.work.images, image) && !authorsImages?.includes(image),
    );
    this.#session.reset.run(plainReset, kept);
  }

  suspend(): void {
    this.#session.leave();
    this.#listeners?.abort();
    this.#listeners = undefined;
    this.#code.hide();
  }

  dispose(): void {
    this.#session.end();
    this.suspend();
    this.#host.panes.root.classList.remove('editing');
    this.#host.panes.revealInEditor = undefined;
    this.#host.noteEditing(false);
    for (const { element } of [
      this.messages,
      this.strip,
      this.#code,
      this.#samplers,
      this.#pictureTools,
    ])
      element.remove();
    this.#dropStyles();
  }

  #begin(work: Work, keeper: DraftKeeper): EditingSession {
    return new EditingSession(this.#host, this.messages, work, keeper, this.#owner.changed);
  }

  #resume(): void {
    if (this.#listeners) return;
    const { signal } = (this.#listeners = new AbortController());
    const { figure } = this.#host;
    figure.addEventListener('sourcechange', () => this.#noteCompiled(), { signal });
    onDraftsChange(this.#owner.changed, signal);
    const sight = new IntersectionObserver((entries) =>
      this.#session.noteSight(!document.hidden && !!entries.at(-1)?.isIntersecting),
    );
    const look = () => {
      sight.disconnect();
      if (!signal.aborted) sight.observe(figure);
    };
    look();
    signal.addEventListener('abort', look);
    document.addEventListener(
      'visibilitychange',
      () => (document.hidden ? this.#session.leave() : look()),
      { signal },
    );
    addEventListener('pagehide', () => this.#session.leave(), { signal });
    const warn = (event: Event) => {
      this.#session.autosave.check();
      if (this.#session.keeper.unsaved) event.preventDefault();
    };
    addEventListener('beforeunload', warn, { signal });
    this.#receiver.listen(this.#owner.surface, signal);
    if (this.#editing) this.#showFile(this.#code.file);
  }

  #noteCompiled(): void {
    const { bundle, diagnostics } = this.#host.figure;
    if (bundle?.files !== this.work.files) return;
    this.#code.noteCompiled(bundle.files, diagnostics);
    this.strip.showOutline(this.#code.vocabulary.functions);
    this.#showFiles();
  }

  #showFile(name: string): void {
    this.editing = true;
    this.#code.show(name, this.work.files[name] ?? '');
    this.#showFiles();
  }

  #showFiles(): void {
    const { main, files } = this.work;
    const errors = this.#host.figure.diagnostics.filter(({ severity }) => severity === 'error');
    this.strip.showFiles({
      names: [...new Set([main, ...Object.keys(files)])],
      current: this.#editing ? this.#code.file : main,
      faulty: errors.map(({ file }) => file),
      missing: this.#host.driver
        .ask('bundleStatus')
        .missingFiles.filter((name) => !Object.hasOwn(files, name)),
    });
  }

  #goTo(file: string, line: number): void {
    const { code } = this.#host.panes;
    const row = !this.#editing && file === this.work.main && code.rows.get(line)?.element;
    if (row) return code.reveal(line);
    if (!this.#editing || file !== this.#code.file) this.#showFile(file);
    this.#code.goTo(line);
    this.#host.panes.uncoverCode();
  }
}
