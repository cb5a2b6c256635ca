// The code's side of a figure: whether the editor or the listing shows it, and which file. It is a
// view of the ShaderText, and asks for every change through its actions.

import type { View } from '../api/protocol.ts';
import type { EditorHost } from '../element/editor_host.ts';
import { CodeEditor, type EditListener } from './code_editor.ts';
import { Strip } from './strip.ts';

export interface ColumnActions {
  /** The file may be a new one. */
  write: EditListener;
  /** Whatever the reader turns to next should find the edits compiled. */
  flush(): void;
  modeChanged(editing: boolean): void;
}

export class CodeColumn {
  readonly editor: CodeEditor;
  readonly strip: Strip;
  readonly #host: EditorHost;
  readonly #actions: ColumnActions;
  #editing = false;

  constructor(host: EditorHost, actions: ColumnActions) {
    this.#host = host;
    this.#actions = actions;
    this.editor = new CodeEditor(host.driver, host.panes.diagrams, actions.write);
    this.editor.element.addEventListener('focusout', () => queueMicrotask(actions.flush));
    this.strip = new Strip({
      showFile: (name) => this.#showFile(name),
      addFile: (name) => {
        actions.write(name, '', true);
        this.#showFile(name);
      },
      goTo: (file, line) => this.#goTo(file, line),
      run: (command) => {
        this.editing = true;
        this.editor.run(command);
      },
    });
  }

  get editing(): boolean {
    return this.#editing;
  }

  set editing(editing: boolean) {
    if (editing === this.#editing) return;
    const focused = this.#host.figure.matches(':focus-within');
    this.#editing = editing;
    this.#actions.flush();
    const [[firstListed = 1] = []] = [...this.#host.panes.code.rows].filter(
      ([, row]) => !row.element.hidden,
    );
    this.#standIn(editing);
    this.#actions.modeChanged(editing);
    if (editing) this.#showFile(this.#main);
    else this.editor.hide();
    // It opens on the lines that the author chose to show.
    if (editing && firstListed > 1) this.editor.startAt(firstListed);
    this.#showTabs();
    // A keyboard that comes up unasked would cover a phone's picture.
    if (editing && focused && matchMedia('(hover: hover)').matches) this.editor.focus();
  }

  /** Shows a file again, after the editor was hidden or cleared. */
  reopen(file = this.editor.file): void {
    if (this.#editing) this.#showFile(file);
  }

  /** The figure has loaded a text. What it says of an outdated one would land on the wrong lines. */
  noteCompiled(): void {
    const { text, figure } = this.#host;
    if (text.closed || text.shown.files !== text.latest.files) return;
    this.editor.noteCompiled(text.shown.files, figure.diagnostics);
    this.showMarkedNames();
    this.strip.showOutline(this.#host.driver.ask('functions'));
    this.#showTabs();
  }

  render(view: View): void {
    const { text, figure } = this.#host;
    if (!text.closed) this.editor.noteDiagnostics(text.shown.files, figure.diagnostics);
    this.editor.showValues(view.probe.stale, view.inspection?.marks);
    this.showMarkedNames();
  }

  showMarkedNames(): void {
    if (this.editor.file === this.#main) this.editor.showMarkedNames();
  }

  /** Gives the code back to the listing for good. */
  dispose(): void {
    this.#standIn(false);
  }

  get #main(): string {
    return this.#host.text.latest.main;
  }

  /** Has the editor take the listing's place, or give it up. */
  #standIn(editing: boolean): void {
    const { panes } = this.#host;
    panes.root.classList.toggle('editing', editing);
    panes.revealInEditor = editing ? (line) => this.#goTo(this.#main, line) : undefined;
    this.#host.noteEditing(editing);
  }

  #showFile(name: string): void {
    this.editing = true;
    this.editor.show(name, this.#host.text.latest.files[name] ?? '');
    this.showMarkedNames();
    this.#showTabs();
  }

  #showTabs(): void {
    const { main, files } = this.#host.text.latest;
    const errors = this.#host.figure.diagnostics.filter(({ severity }) => severity === 'error');
    this.strip.showFiles({
      names: [...new Set([main, ...Object.keys(files)])],
      current: this.#editing ? this.editor.file : main,
      faulty: errors.map(({ file }) => file),
      missing: this.#host.driver
        .ask('bundleStatus')
        .missingFiles.filter((name) => !Object.hasOwn(files, name)),
    });
  }

  #goTo(file: string, line: number): void {
    const { code } = this.#host.panes;
    const row = !this.#editing && file === this.#main && code.rows.get(line)?.element;
    if (row) return code.reveal(line);
    if (!this.#editing || file !== this.editor.file) this.#showFile(file);
    this.editor.goTo(line);
    this.#host.panes.uncoverCode();
  }
}
