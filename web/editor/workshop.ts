// The editor and its tools, set into a figure. The playground and "Edit" both use it.

import type { Bundle } from '../element/bundle.ts';
import type { Editor, EditorHost } from '../element/editing.ts';
import type { View } from '../element/protocol.ts';
import type { DraftKeeper } from '../store/drafts.ts';
import { Refusal, type Work } from '../store/work.ts';
import { CodeEditor } from './code_editor.ts';
import { downloadWork } from './exports/files.ts';
import {
  chooseFiles,
  type Incoming,
  isWholeShader,
  readIncoming,
  workOfJson,
  workOfText,
} from './incoming.ts';
import { Messages } from './messages.ts';
import { PictureTools } from './picture_tools.ts';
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
  saved(safe: boolean): void;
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
  readonly #dropStyles: () => void;
  #session: EditingSession;
  #listeners: AbortController | undefined;
  #editing = false;
  #view: View | undefined;

  constructor(host: EditorHost, owner: WorkshopOwner, work: Work, keeper: DraftKeeper) {
    const { panes, driver } = (this.#host = host);
    this.#owner = owner;
    const stateChanged = () => this.#session.noteStateChange();
    this.#code = new CodeEditor(driver, (file, text, urgent) =>
      this.#session.change({ files: { ...this.work.files, [file]: text } }, urgent),
    );
    this.#samplers = new SamplerPickers(
      driver,
      (uniform) => chooseFiles('image/*', (files) => this.receive(files, uniform)),
      stateChanged,
    );
    this.#pictureTools = new PictureTools(host, stateChanged);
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
    this.messages.clear('storage', 'fork', 'opening');
    this.#session = this.#begin(work, keeper);
    this.#session.start();
    if (this.#editing) this.#showFile(work.main);
  }

  owns(bundle: Bundle): boolean {
    return this.#session.owns(bundle);
  }

  render(view: View): void {
    this.#view = view;
    this.#resume();
    const { sized } = this.#host.driver.ask('bundleStatus');
    this.#session.render(view, sized);
    this.#pictureTools.render(view, sized);
    this.#samplers.show(view.samplers ?? [], this.work.images);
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

  /** Files from a drop, a paste or a chooser. An image goes to `sampler`, if one is named. */
  receive(files: File[], sampler?: string): void {
    const { ask } = this.#host.driver;
    this.#explaining(async () =>
      this.#accept(await readIncoming(ask, files, ask('bundleStatus').missingFiles), sampler),
    );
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
    const listener = {
      saved: (safe: boolean) => this.#owner.saved(safe),
      download: () => void downloadWork({ ...this.work, state: this.#session.state }),
    };
    return new EditingSession(this.#host, this.messages, listener, work, keeper);
  }

  #resume(): void {
    if (this.#listeners) return;
    const { signal } = (this.#listeners = new AbortController());
    const { figure } = this.#host;
    const { surface } = this.#owner;
    figure.addEventListener('sourcechange', () => this.#noteCompiled(), { signal });
    for (const type of ['uniformchange', 'linechange']) {
      figure.addEventListener(type, () => this.#session.noteStateChange(), { signal });
    }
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
    addEventListener('beforeunload', (event) => this.#session.unsaved && event.preventDefault(), {
      signal,
    });
    // These capture, to come before CodeMirror, which would put a file's text at the cursor.
    surface.addEventListener('paste', (event) => this.#onPaste(event), { signal, capture: true });
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      surface.addEventListener(type, (event) => this.#onDrag(event), { signal, capture: true });
    }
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
    if (row) return row.scrollIntoView({ block: 'center' });
    if (!this.#editing || file !== this.#code.file) this.#showFile(file);
    this.#code.goTo(line);
  }

  #explaining(attempt: () => Promise<void> | void): void {
    this.messages.clear('opening');
    (async () => attempt())().catch((error: Error) => {
      this.messages.show(
        'opening',
        error instanceof Refusal ? error.message : `That could not be read: ${error.message}`,
      );
    });
  }

  async #accept({ work, files, images }: Incoming, sampler?: string): Promise<void> {
    if (work) return this.#owner.open(work);
    const { missingImages } = this.#host.driver.ask('bundleStatus');
    const added: Work['images'] = {};
    const unbound: string[] = [];
    for (const [given, image] of Object.entries(images)) {
      const wanted = missingImages.find((name) => `/${name}`.endsWith(`/${given}`));
      let name = wanted ?? given;
      for (let number = 2; !wanted && Object.hasOwn(this.work.images, name); number++)
        name = `${number}-${given}`;
      added[name] = image;
      if (!wanted || sampler) unbound.push(name);
    }
    const session = this.#session;
    session.change({
      files: { ...this.work.files, ...files },
      images: { ...this.work.images, ...added },
    });
    await session.flush();
    for (const image of session === this.#session ? unbound : []) {
      const target = this.#samplers.targetFor(sampler);
      if (target) this.#samplers.bind({ ...target, image });
      else
        this.messages.show(
          'opening',
          `\`${image}\` is kept, but the shader reads no \`sampler2D\` yet. Once it does, its picker will offer the image.`,
        );
    }
    session.keeper.saveState(session.state);
  }

  #onPaste(event: ClipboardEvent): void {
    const path = event.composedPath();
    const text = event.clipboardData?.getData('text/plain') ?? '';
    const files = [...(event.clipboardData?.files ?? [])];
    if (
      path.some((node) => node instanceof HTMLInputElement && /text|search|number/.test(node.type))
    )
      return;
    const take = () => {
      event.preventDefault();
      event.stopPropagation();
    };
    // Copied text may come with a picture of itself.
    if (files.length > 0 && !isWholeShader(text)) {
      take();
      return this.receive(files);
    }
    this.#receiveText(text, path.includes(this.#code.element), take);
  }

  /** In the editor, plain code is an ordinary edit that can be undone. */
  #receiveText(text: string, inEditor: boolean, take: () => void): void {
    this.#explaining(() => {
      let work: Work | null;
      try {
        work =
          workOfJson(this.#host.driver.ask, text) ??
          (!inEditor && isWholeShader(text) ? workOfText(text) : null);
      } catch (error) {
        take();
        throw error;
      }
      if (!work) return;
      take();
      this.#owner.open(work);
    });
  }

  #onDrag(event: DragEvent): void {
    const path = event.composedPath();
    const transfer = event.dataTransfer;
    const inEditor = path.includes(this.#code.element);
    const hasFiles = !!transfer?.types.includes('Files');
    const take = () => {
      event.preventDefault();
      event.stopPropagation();
    };
    this.#host.panes.root.classList.toggle('receiving', hasFiles && event.type === 'dragover');
    if (hasFiles || !inEditor) take();
    if (event.type !== 'drop' || !transfer) return;
    const picker = path.find((node) => node instanceof HTMLElement && node.dataset.sampler) as
      HTMLElement | undefined;
    if (hasFiles) this.receive([...transfer.files], picker?.dataset.sampler);
    else this.#receiveText(transfer.getData('text/plain'), inEditor, take);
  }
}
