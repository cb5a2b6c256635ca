// The code's side of a figure: whether the editor or the listing shows it, and which file. It is a
// view of the ShaderText, and asks for every change through its actions. The open tab and the pass
// on show follow each other.

import type { LinkedName, PassTab, View } from '../api/protocol.ts';
import { VERTEX } from '../diagram/pass_options.ts';
import type { EditorHost } from '../element/editor_host.ts';
import type { RemovedTab } from '../store/drafts.ts';
import { CodeEditor, type EditListener, isLibraryFile } from './code_editor.ts';
import { COMMON, IMAGE, TABS, tabsOf } from './passes.ts';
import { Strip, type Tab, type TabActions } from './strip.ts';

export interface ColumnActions extends TabActions {
  /** The file may be a new one. */
  write: EditListener;
  /** Whatever the reader turns to next should find the edits compiled. */
  flush(): void;
  modeChanged(editing: boolean): void;
  removed(): RemovedTab[];
  undoRemoval(): boolean;
}

export class CodeColumn {
  readonly editor: CodeEditor;
  readonly strip: Strip;
  readonly #host: EditorHost;
  readonly #actions: ColumnActions;
  #editing = false;
  /** The files from which definitions were gone to, oldest first. The editor knows where in each. */
  #trail: string[] = [];
  /** The text is new to the reader, and should open where it starts to run once it compiles. */
  #unread = false;
  #passes: PassTab[] = [];
  /** The one on show, as far as this column has heard. */
  #pass: string;
  /** In a captured frame, the fragment shader of the draw on show. */
  #drawnFile: string | undefined;
  #isProbed = false;
  /** The texts of which it has heard that the figure has loaded them. */
  #compiled: object | undefined;

  constructor(host: EditorHost, actions: ColumnActions) {
    this.#host = host;
    this.#actions = actions;
    this.#pass = host.figure.pass;
    this.editor = new CodeEditor(host.driver, host.panes.diagrams, {
      write: actions.write,
      flush: actions.flush,
      undoRemoval: actions.undoRemoval,
      replaced: () => (this.#unread = this.editor.file === this.#own),
      follow: (link) => this.#follow(link),
      canGoBack: () => this.#trail.length > 0,
      back: () => this.#goBack(),
    });
    this.editor.element.addEventListener('focusout', () => queueMicrotask(actions.flush));
    this.strip = new Strip({
      ...actions,
      showTab: (tab) => this.#showTab(tab),
      addFile: (name) => {
        actions.write(name, '', true);
        this.showFile(name);
      },
      goTo: (file, line) => this.#goTo(file, line),
      run: (command) => {
        this.editing = true;
        this.editor.run(command);
      },
    });
  }

  /** Common and the passes, with Image last. */
  get tabs(): PassTab[] {
    return tabsOf({ ...this.#host.text.latest, main: this.#main }, this.#passes);
  }

  get editing(): boolean {
    return this.#editing;
  }

  set editing(editing: boolean) {
    if (editing === this.#editing) return;
    const focused = this.#host.figure.matches(':focus-within');
    this.#editing = editing;
    this.#actions.flush();
    const { code } = this.#host.panes;
    const { scrollTop } = code.element;
    const [firstListed = 1] =
      [...code.rows].find(([, { element }]) => !element.hidden && element.offsetTop >= scrollTop) ??
      [];
    const firstEdited = this.editor.file === this.#own ? this.editor.topLine : 1;
    this.#standIn(editing);
    this.#actions.modeChanged(editing);
    if (editing) this.showFile(this.#own);
    else this.editor.hide();
    // Each opens on the lines that the other was showing, which at first the author chose.
    if (editing && firstListed > 1) this.editor.startAt(firstListed);
    this.#foldCaptured();
    if (!editing && firstEdited > 1)
      code.element.scrollTop = code.rows.get(firstEdited)?.element.offsetTop ?? 0;
    this.#showTabs();
    // A keyboard that comes up unasked would cover a phone's picture.
    if (editing && focused && matchMedia('(hover: hover)').matches) this.editor.focus();
  }

  /** Forgets the texts, for other work to take their place. */
  clear(): void {
    this.editor.clear();
    this.#trail = [];
    this.#drawnFile = undefined;
  }

  /** Has the editor open where the shader starts to run, as soon as that is known. */
  openAtEntry(): void {
    this.#unread = true;
    this.noteCompiled();
  }

  /** Shows a file again, after the editor was hidden or cleared. */
  reopen(file = this.editor.file): void {
    if (this.#editing) this.showFile(file);
  }

  /** The figure has loaded a text. What it says of an outdated one would land on the wrong lines. */
  noteCompiled(): void {
    const { text, figure } = this.#host;
    if (text.closed || text.shown.files !== text.latest.files) return;
    this.#compiled = text.shown.files;
    if (this.#editing) this.#showPassOf(this.editor.file);
    this.editor.noteCompiled(text.shown.files, figure.diagnostics);
    this.showMarkedNames();
    this.strip.showOutline(this.#host.driver.ask('functions'));
    this.#showTabs();
    if (!this.#unread || !this.#editing) return;
    this.#unread = false;
    // A shader with errors opens on the first of those that are in this file.
    const errors = figure.diagnostics.filter(({ severity }) => severity === 'error');
    const line =
      errors.length > 0
        ? errors.find(({ file }) => file === this.#own)?.line
        : this.#host.driver.ask('opening').line;
    if (line && this.editor.file === this.#own) this.editor.startAt(line, true);
  }

  render(view: View): void {
    const { text, figure } = this.#host;
    // A vertex stage that a host supplies is read as the library's files are.
    const passes = view.passes.map(({ name, file }) => {
      const isSupplied = name === VERTEX && !Object.hasOwn(text.shown.files, file);
      return { name, file: isSupplied ? `<${file}>` : file };
    });
    const changed = JSON.stringify(passes) !== JSON.stringify(this.#passes);
    this.#passes = passes;
    const before = this.#drawnFile;
    this.#drawnFile = view.draw ? passes.at(-1)?.file : undefined;
    if (view.pass !== this.#pass || this.#drawnFile !== before) this.#followPass(view.pass);
    else if (changed) this.#showTabs();
    this.#isProbed = !view.probe.stale && !view.broken;
    this.#foldCaptured();
    if (!text.closed) this.editor.noteDiagnostics(text.shown.files, figure.diagnostics);
    this.editor.showValues(view.probe.stale, view.inspection?.marks);
    this.showMarkedNames();
  }

  /** The line is one of the pass on show. */
  scrollTo(line: number): void {
    if (this.editor.file === this.#own) this.editor.scrollTo(line);
  }

  showMarkedNames(): void {
    if (this.editor.file === this.#own) this.editor.showMarkedNames();
  }

  /** Gives the code back to the listing for good. */
  dispose(): void {
    this.#standIn(false);
  }

  get #main(): string {
    return this.#drawnFile ?? this.#host.text.latest.main;
  }

  /** The file of the pass on show. */
  get #own(): string {
    return this.tabs.find(({ name }) => name === this.#pass)?.file ?? this.#main;
  }

  #foldCaptured(): void {
    const { text, driver } = this.#host;
    const isCurrent = this.editor.file === this.#own && text.shown.files === text.latest.files;
    if (!this.#drawnFile || !this.#isProbed || !this.#editing || !isCurrent) return;
    const listing = () => driver.ask('view', {}).listing?.lines ?? [];
    const line = this.editor.foldAs(listing) && driver.ask('capturedRun')?.line;
    if (line) this.editor.scrollTo(line);
  }

  /** A tool, a state or a script has turned to another pass. */
  #followPass(pass: string): void {
    this.#pass = pass;
    // A text that is being loaded does not take the reader from the tab where they are typing.
    if (this.#compiled !== this.#host.text.shown.files) return;
    if (this.#editing) this.showFile(this.#own);
    this.noteCompiled();
  }

  #showPass(name: string): void {
    if (name === this.#pass || !this.#passes.some((pass) => pass.name === name)) return;
    this.#pass = name;
    this.#host.driver.act('showPass', { name });
  }

  /** Common and the includes have the values of whichever pass is on show. */
  #showPassOf(file: string): void {
    const pass = this.#passes.findLast((each) => each.file === file);
    if (pass && file !== this.#own) this.#showPass(pass.name);
  }

  #showTab({ file, pass }: Tab): void {
    this.#actions.flush();
    if (pass) this.#showPass(pass);
    if (this.#editing || !pass || this.#passes.length < 2) this.showFile(file);
    this.noteCompiled();
  }

  /** Has the editor take the listing's place, or give it up. */
  #standIn(editing: boolean): void {
    const { panes } = this.#host;
    panes.root.classList.toggle('editing', editing);
    panes.revealInEditor = editing
      ? (line, file) => this.#goTo(file ?? this.#own, line)
      : undefined;
    this.#host.noteEditing(editing);
  }

  showFile(name: string): void {
    this.editing = true;
    this.#showPassOf(name);
    const text = isLibraryFile(name)
      ? this.#host.driver.ask('fileText', { file: name })
      : this.#host.text.latest.files[name];
    this.editor.show(name, text ?? '');
    this.#host.panes.dividers.place();
    this.showMarkedNames();
    this.#showTabs();
  }

  #showTabs(): void {
    const [main, { files }] = [this.#main, this.#host.text.latest];
    const errors = this.#host.figure.diagnostics.filter(({ severity }) => severity === 'error');
    const visited = this.#editing ? [...this.#trail, this.editor.file].filter(isLibraryFile) : [];
    const { tabs: passes } = this;
    const open = this.#editing ? this.editor.file : this.#own;
    const isOfOtherDraw = (name: string) => !!this.#drawnFile && /\.(frag|vert)$/.test(name);
    const others = [
      ...new Set([...Object.keys(files).filter((name) => !isLibraryFile(name)), ...visited]),
    ].filter((name) => !passes.some(({ file }) => file === name) && !isOfOtherDraw(name));
    // A shader of one pass goes by its files' names, and comes before its Common.
    const isAlone = passes.every(({ name }) => [IMAGE, VERTEX, COMMON].includes(name));
    // One file may hold both stages.
    const goesByFile = (name: string, file: string) =>
      isAlone && !isLibraryFile(file) && (name === IMAGE || (name === VERTEX && file !== main));
    const tabs = [
      ...(isAlone ? passes.toReversed() : passes).map(({ name, file }) => ({
        label: goesByFile(name, file) ? file : name,
        file,
        pass: name === COMMON ? undefined : name,
        removable: TABS.includes(name),
      })),
      ...others.map((file) => ({ label: file, file, pass: undefined, removable: false })),
    ];
    const addable = TABS.filter(
      (name) => !this.#drawnFile && !passes.some((tab) => tab.name === name),
    );
    // Several passes may be made of one file.
    const ofOpen = tabs.filter(({ file }) => file === open);
    this.strip.showFiles({
      tabs,
      current: (ofOpen.find(({ pass }) => pass === this.#pass) ?? ofOpen[0])?.label,
      faulty: errors.map(({ file }) => file),
      addable: addable.filter((name) => name !== main),
      removed: this.#actions.removed().filter(({ name }) => addable.includes(name)),
      missing: this.#host.driver
        .ask('bundleStatus')
        .missingFiles.filter((name) => !Object.hasOwn(files, name)),
    });
  }

  #follow(link: LinkedName): void {
    this.editor.mark();
    this.#trail.push(this.editor.file);
    this.#turnTo(link.file);
    this.editor.select(link);
  }

  #goBack(): void {
    const file = this.#trail.pop();
    if (file === undefined) return;
    this.#turnTo(file);
    this.editor.returnToMark();
  }

  #turnTo(file: string): void {
    if (file === this.editor.file) this.#showTabs();
    else this.showFile(file);
    if (matchMedia('(hover: hover)').matches) this.editor.focus();
  }

  #goTo(file: string, line: number): void {
    const { code } = this.#host.panes;
    const row = !this.#editing && file === this.#own && code.rows.get(line)?.element;
    if (row) return code.reveal(line);
    if (!this.#editing || file !== this.editor.file) this.showFile(file);
    this.editor.goTo(line);
    this.#host.panes.uncoverCode();
  }
}
