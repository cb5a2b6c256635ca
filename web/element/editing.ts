// The way into the editor, whose code is fetched only for a reader who edits or has a draft.

import { digestOf, draftIds } from '../store/draft_keys.ts';
import type { Bundle } from './bundle.ts';
import { button } from './dom.ts';
import type { FragScope } from './element.ts';
import type { Driver, Pane } from './pane.ts';
import type { Panes } from './panes.ts';
import type { View } from './protocol.ts';

export interface EditorHost {
  figure: FragScope;
  panes: Panes;
  driver: Driver;
  /** A held figure goes on probing, and draws nothing. */
  hold(held: boolean): void;
  /** The code is now shown in the editor, or in the listing. */
  noteEditing(editing: boolean): void;
}

export interface Editor extends Pane {
  editing: boolean;
  /** Whether the figure has this bundle from the editor. */
  owns(bundle: Bundle): boolean;
  share(): void;
  /** Runs `plainReset`, and sees to it that none of the reader's work is lost. */
  reset(plainReset: () => void): void;
  /** The figure has left the page. It may come back. */
  suspend(): void;
  dispose(): void;
}

export type EditorFactory = (host: EditorHost, original: Bundle, place: string) => Promise<Editor>;

const fetchEditor: EditorFactory = async (...args) =>
  (await import('./fragscope-editor.js')).editFigure(...args);

export class Editing implements Pane {
  /** In place of a figure's usual editor. */
  factory: EditorFactory | undefined;
  readonly #host: EditorHost;
  readonly #edit = button(
    'Change the code',
    () =>
      this.#press((editor) => {
        editor.editing = !editor.editing;
        this.#host.panes.uncoverCode();
      }),
    'Edit',
  );
  readonly #share = button(
    'Get a link, or export',
    () => this.#press((editor) => editor.share()),
    'Share',
  );
  #original: { bundle: Bundle; place: string } | undefined;
  #started: Promise<Editor | undefined> | undefined;
  #editor: Editor | undefined;
  #view: View | undefined;

  constructor(host: Omit<EditorHost, 'noteEditing'>) {
    this.#host = {
      ...host,
      noteEditing: (editing) => (this.#edit.textContent = editing ? 'Done' : 'Edit'),
    };
    this.#edit.part.add('edit');
    host.panes.bar.tools.after(this.#edit, this.#share);
    host.panes.all.push(this);
  }

  render(view: View): void {
    const { figure } = this.#host;
    this.#view = { ...view, samplers: view.samplers ?? this.#view?.samplers };
    this.#edit.hidden = !!this.factory || figure.getAttribute('edit') === 'off';
    this.#share.hidden = !!this.factory || !figure.hasAttribute('playground');
    this.#editor?.render(this.#view);
  }

  /** Resolves once any draft has taken the bundle's place. */
  async noteLoaded(bundle: Bundle): Promise<void> {
    // An editor that is still starting may be the one that set it.
    if (this.#started && !this.#editor) await this.#started;
    if (bundle !== this.#host.figure.bundle || this.#editor?.owns(bundle)) return;
    const wasEditing = this.#editor?.editing;
    const mode = this.#host.figure.getAttribute('edit');
    this.#editor?.dispose();
    this.#editor = this.#started = undefined;
    if (bundle !== this.#original?.bundle)
      this.#original = { bundle, place: this.#placeOf(bundle) };
    const open = wasEditing || mode === 'open';
    if (!open && !this.factory && (mode === 'off' || draftIds(this.#original.place).length === 0))
      return;
    const editor = await this.#start();
    if (editor && open) editor.editing = true;
  }

  reset(plainReset: () => void): void {
    if (this.#editor) this.#editor.reset(plainReset);
    else plainReset();
  }

  suspend(): void {
    this.#editor?.suspend();
  }

  /** Names the figure among all those of its origin, so that its drafts come back to it. */
  #placeOf(bundle: Bundle): string {
    const { figure } = this.#host;
    const src = figure.getAttribute('src');
    const page = location.pathname.replace(/index\.html$/, '');
    const name = figure.id || src || '';
    // With no name, or once a script has set another shader, only the text tells them apart.
    if (!name || this.#original) return `${page}#${name}#${digestOf(bundle.files)}`;
    const siblings = [...(figure.getRootNode() as ParentNode).querySelectorAll('frag-scope')];
    const index = siblings
      .filter((each) => (each.id || each.getAttribute('src')) === name)
      .indexOf(figure);
    return `${page}#${name}#${index}`;
  }

  #press(action: (editor: Editor) => void): void {
    this.#edit.ariaBusy = 'true';
    void this.#start().then((editor) => {
      this.#edit.ariaBusy = null;
      if (editor) action(editor);
    });
  }

  #start(): Promise<Editor | undefined> {
    const original = this.#original;
    if (!original) return Promise.resolve(undefined);
    return (this.#started ??= (this.factory ?? fetchEditor)(
      this.#host,
      original.bundle,
      original.place,
    ).then(
      (editor) => {
        if (original !== this.#original) return void editor.dispose();
        this.#editor = editor;
        if (this.#view) editor.render(this.#view);
        return editor;
      },
      (error: Error) => {
        this.#started = undefined;
        this.#host.panes.showFailure(`Could not load the editor: ${error.message}`);
        return undefined;
      },
    ));
  }
}
