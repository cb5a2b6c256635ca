// CodeMirror, with one document and one undo history for each of the shader's files.

import { acceptCompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import {
  defaultKeymap,
  history,
  historyKeymap,
  isolateHistory,
  redo,
  undo,
} from '@codemirror/commands';
import { bracketMatching, indentOnInput, indentUnit } from '@codemirror/language';
import {
  highlightSelectionMatches,
  openSearchPanel,
  search,
  searchKeymap,
} from '@codemirror/search';
import { EditorState, type Extension, type StateEffect, type Transaction } from '@codemirror/state';
import { drawSelection, EditorView, highlightSpecialChars, keymap } from '@codemirror/view';
import type { CodeLine, LineMarks, LinkedName, PlacedDiagnostic } from '../api/protocol.ts';
import type { DiagramLoader } from '../element/diagram_loader.ts';
import { make } from '../element/dom.ts';
import { placeOfName } from '../element/name_places.ts';
import type { Driver } from '../element/pane.ts';
import { faults, showFaults } from './faults.ts';
import { folds, foldsOf } from './folds.ts';
import { help } from './help.ts';
import { recolor, shaderLanguage } from './language.ts';
import { draggableNumbers, nudged } from './numbers.ts';
import { markedNames, showMarkedNames } from './marked_names.ts';
import { changeTrail, type LinkSource, nameLinks, trail } from './name_links.ts';
import { tabKey } from './tab_key.ts';
import { ValueGutter } from './values.ts';

/** An unfinished statement is no news to whoever is typing it. */
const ERROR_DELAY_MS = 500;

interface Sheet {
  state: EditorState;
  values: ValueGutter;
  /** Where it was scrolled to when it was last shown. */
  scroll?: StateEffect<unknown>;
  wasFolded?: boolean;
}

/** `urgent` edits come from dragging, and should be drawn at once. */
export type EditListener = (file: string, text: string, urgent: boolean) => void;

export interface EditorActions extends Omit<LinkSource, 'linksOn'> {
  write: EditListener;
  /** Compiles the edits without waiting for more. */
  flush(): void;
  /** A file's whole text has been pasted over. */
  replaced(): void;
  /** Returns whether it did. The removal of a tab is in no file's history. */
  undoRemoval(): boolean;
}

/** The core puts their names in angle brackets. They can be read, and not changed. */
export const isLibraryFile = (name: string) => name.startsWith('<');

const READ_ONLY = [EditorState.readOnly.of(true), EditorState.changeFilter.of(() => false)];

function pastesOverAll(transaction: Transaction): boolean {
  let replaced = 0;
  transaction.changes.iterChangedRanges((from, to) => (replaced += to - from));
  return transaction.isUserEvent('input.paste') && replaced === transaction.startState.doc.length;
}

const COMMON: Extension = [
  history(),
  drawSelection(),
  highlightSpecialChars({ addSpecialChars: /[\u00a0\u202f]/ }),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  search({ top: true }),
  highlightSelectionMatches({ minSelectionLength: 2 }),
  faults,
  folds,
  draggableNumbers,
  EditorState.allowMultipleSelections.of(true),
  EditorView.lineWrapping,
  keymap.of([
    { key: 'Tab', run: acceptCompletion },
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    ...historyKeymap,
  ]),
  tabKey,
];

export class CodeEditor {
  readonly element = make('div', { class: 'editor glsl', part: 'editor' });
  readonly #driver: Driver;
  readonly #diagrams: DiagramLoader;
  readonly #actions: EditorActions;
  readonly #sheets = new Map<string, Sheet>();
  #view: EditorView | undefined;
  #file = '';
  /** The texts that the figure has, and what it said of them. */
  #compiled: Record<string, string> = {};
  #diagnostics: PlacedDiagnostic[] = [];
  #edited = false;
  /** What the marked names were last shown from. */
  #marked: unknown[] = [];
  #errorTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(driver: Driver, diagrams: DiagramLoader, actions: EditorActions) {
    this.#driver = driver;
    this.#diagrams = diagrams;
    this.#actions = actions;
    // Within a shadow root, CodeMirror's "Go to line" does not give the focus back when it closes.
    for (const type of ['keydown', 'click']) {
      this.element.addEventListener(type, ({ target }) => {
        if ((target as Element).closest('.cm-dialog')?.isConnected === false) this.focus();
      });
    }
  }

  get file(): string {
    return this.#file;
  }

  get isAllSelected(): boolean {
    const state = this.#view?.state;
    return !!state && state.selection.main.to - state.selection.main.from === state.doc.length;
  }

  /** Folds the open file as its listing is, unless that has been done before. Returns whether it did. */
  foldAs(listing: () => CodeLine[]): boolean {
    const sheet = this.#sheets.get(this.#file);
    if (!this.#view || !sheet || sheet.wasFolded) return false;
    sheet.wasFolded = true;
    this.#view.dispatch({ effects: foldsOf(this.#view.state, listing()) });
    return true;
  }

  /** Shows a file. `text` is needed the first time. */
  show(file: string, text: string): void {
    const focused = this.#view?.hasFocus;
    this.hide();
    this.#file = file;
    const sheet = this.#sheets.get(file) ?? this.#newSheet(file, text);
    this.#sheets.set(file, sheet);
    this.#view = new EditorView({
      state: sheet.state,
      parent: this.element,
      scrollTo: sheet.scroll,
    });
    if (focused) this.#view.focus();
    this.#annotate();
    this.#showFaults();
  }

  /** The first line in sight. */
  get topLine(): number {
    const view = this.#view;
    return (
      view?.state.doc.lineAt(view.lineBlockAtHeight(view.scrollDOM.scrollTop).from).number ?? 1
    );
  }

  /** Scrolls the editor alone, never the page. A cursor that the reader has moved may stay. */
  startAt(line: number, takesCursor = false): void {
    const view = this.#view;
    if (!view || line > view.state.doc.lines) return;
    const { from } = view.state.doc.line(line);
    if (takesCursor || view.state.selection.main.head === 0)
      view.dispatch({ selection: { anchor: from } });
    this.#scrollTo(view, from, 0);
  }

  /** Likewise, but the line comes near the middle, and the cursor stays. */
  scrollTo(line: number): void {
    const view = this.#view;
    if (view && line <= view.state.doc.lines)
      this.#scrollTo(view, view.state.doc.line(line).from, 0.4);
  }

  /** `share` is of the editor's height, from its top. CodeMirror's own way would scroll the page. */
  #scrollTo(view: EditorView, position: number, share: number, tries = 3): void {
    view.requestMeasure({
      read: () => view.lineBlockAt(position).top - share * view.scrollDOM.clientHeight,
      write: (top) => {
        view.scrollDOM.scrollTop = top;
        // The heights of lines that have never been in sight were only guesses.
        const { doc } = view.state;
        requestAnimationFrame(() => {
          if (tries > 1 && doc === this.#view?.state.doc)
            this.#scrollTo(this.#view, position, share, tries - 1);
        });
      },
    });
  }

  /** CodeMirror listens to the window, so a view that is out of use has to go. */
  hide(): void {
    clearTimeout(this.#errorTimer);
    const sheet = this.#sheets.get(this.#file);
    if (sheet && this.#view) {
      sheet.state = this.#view.state;
      sheet.scroll = this.#view.scrollSnapshot();
    }
    this.#view?.destroy();
    this.#view = undefined;
  }

  /** Changes a file's text from `before`, as one step that can be undone. The listener is not told. */
  replace(file: string, before: string, text: string): void {
    const shown = !!this.#view && file === this.#file;
    if (shown) this.hide();
    const sheet = this.#sheets.get(file) ?? this.#newSheet(file, before);
    sheet.state = sheet.state.update({
      changes: { from: 0, to: sheet.state.doc.length, insert: text },
      annotations: isolateHistory.of('full'),
    }).state;
    sheet.scroll = undefined;
    this.#sheets.set(file, sheet);
    this.#edited = true;
    if (shown) this.show(file, text);
  }

  /** The file must not be the one that is shown. */
  forget(file: string): void {
    this.#sheets.delete(file);
  }

  /** Forgets every text and its history. */
  clear(): void {
    this.hide();
    this.#sheets.clear();
  }

  /** The figure now has `files`, which are the texts as they stand here. */
  noteCompiled(files: Record<string, string>, diagnostics: PlacedDiagnostic[]): void {
    const typed = this.#edited;
    this.#compiled = files;
    this.#diagnostics = diagnostics;
    this.#edited = false;
    this.#annotate();
    clearTimeout(this.#errorTimer);
    if (typed && this.#broken)
      this.#errorTimer = setTimeout(() => this.#showFaults(), ERROR_DELAY_MS);
    else this.#showFaults();
  }

  /** What the figure says of the same `files` can change, as when a sampler gets its image. */
  noteDiagnostics(files: Record<string, string>, diagnostics: PlacedDiagnostic[]): void {
    if (files !== this.#compiled || diagnostics === this.#diagnostics) return;
    const same = JSON.stringify(diagnostics) === JSON.stringify(this.#diagnostics);
    this.#diagnostics = diagnostics;
    if (!same) this.#showFaults();
  }

  /** `stale` values are of an earlier pixel. */
  showValues(stale: boolean, marks?: LineMarks): void {
    const painted = this.#view && this.#sheets.get(this.#file)?.values.paint(this.#view, marks);
    this.element.classList.toggle('stale', stale || !painted || this.#broken || this.#edited);
  }

  /** Call it while the shader's own file is shown. */
  showMarkedNames(): void {
    const [view, diagrams] = [this.#view, this.#diagrams.loaded];
    if (!view || !diagrams || this.#broken || this.#edited) return;
    const now = [view, diagrams.variables, diagrams.highlight];
    if (now.every((each, at) => each === this.#marked[at])) return;
    this.#marked = now;
    view.dispatch({ effects: showMarkedNames(diagrams, view.state.doc) });
  }

  focus(): void {
    this.#view?.focus();
  }

  goTo(line: number): void {
    const doc = this.#view?.state.doc;
    if (!doc) return;
    const anchor = doc.line(Math.min(line, doc.lines)).from;
    this.#view?.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: 'start', yMargin: 48 }),
    });
  }

  /** Selects the name that a link into this file leads to. */
  select({ name, line, nthThere }: LinkedName): void {
    const view = this.#view;
    if (!view) return;
    const { from, text } = view.state.doc.line(Math.min(line, view.state.doc.lines));
    const at = placeOfName(text, name, nthThere);
    // What a macro defines is where that macro is used, and its name may not be there.
    const anchor = from + (at ?? 0);
    view.dispatch({
      selection: { anchor, head: at === undefined ? anchor : anchor + name.length },
    });
    this.#scrollTo(view, from, 0.2);
  }

  /** Remembers the cursor's place in the file that is shown, for `returnToMark`. */
  mark(): void {
    this.#view?.dispatch({ effects: changeTrail.of(this.#view.state.selection.main.head) });
  }

  returnToMark(): void {
    const view = this.#view;
    const anchor = view?.state.field(trail).at(-1);
    if (!view || anchor === undefined) return;
    view.dispatch({ selection: { anchor }, effects: changeTrail.of(null) });
    this.#scrollTo(view, anchor, 0.4);
  }

  run(command: 'undo' | 'redo' | 'search'): void {
    if (command === 'undo' && this.#actions.undoRemoval()) return;
    if (this.#view) ({ undo, redo, search: openSearchPanel })[command](this.#view);
  }

  get #broken(): boolean {
    return this.#diagnostics.some(({ severity }) => severity === 'error');
  }

  #annotate(): void {
    for (const [file, sheet] of this.#broken || this.#edited ? [] : this.#sheets) {
      const view = file === this.#file ? this.#view : undefined;
      const effects = [sheet.values.anchor((view ?? sheet).state.doc), recolor.of(null)];
      if (view) view.dispatch({ effects });
      else sheet.state = sheet.state.update({ effects }).state;
    }
    this.showValues(false);
  }

  #showFaults(): void {
    const [view, file] = [this.#view, this.#file];
    if (!view || this.#edited) return;
    view.dispatch({
      effects: showFaults(this.#diagnostics, file, this.#compiled[file] ?? '', view.state.doc),
    });
  }

  #newSheet(file: string, doc: string): Sheet {
    const { ask } = this.#driver;
    const values = new ValueGutter(this.#driver, file);
    const valueAt = (line: number, byte: number) =>
      this.#broken || this.#edited ? null : ask('valueAtByte', { file, line, byte });
    const linksOn = (line: number) =>
      (this.#broken || this.#edited ? null : ask('nameLinks', { file, line })) ?? [];
    const links = { ...this.#actions, linksOn };
    // The page may act on this key too, as an exercise does, and must find the latest text.
    const compileNow = () => {
      this.#actions.flush();
      return true;
    };
    const extensions = [
      isLibraryFile(file) ? READ_ONLY : [],
      nameLinks(links),
      shaderLanguage(ask),
      values.extension,
      markedNames,
      help({ file, ask, diagrams: this.#diagrams, valueAt, links }),
      keymap.of([
        { key: 'Mod-z', run: this.#actions.undoRemoval },
        { key: 'Mod-Enter', run: compileNow },
      ]),
      COMMON,
      indentUnit.of(/^(\t| {4}| {2})(?=\S)/m.exec(doc)?.[1] ?? '  '),
      EditorView.contentAttributes.of({
        'aria-label': `The code of ${file}. Escape and then Tab leaves it.`,
      }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (!docChanged) return;
        this.#edited = true;
        this.element.classList.add('stale');
        if (transactions.some(pastesOverAll)) this.#actions.replaced();
        this.#actions.write(
          file,
          state.doc.toString(),
          transactions.some((each) => each.annotation(nudged)),
        );
      }),
    ];
    return { state: EditorState.create({ doc, extensions }), values };
  }
}
