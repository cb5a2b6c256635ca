// The way into the editor, whose code is fetched only for a reader who edits or has a draft.

import type { View } from '../api/protocol.ts';
import { digestOf, draftIds } from '../store/draft_keys.ts';
import type { Bundle } from './bundle.ts';
import { fetchEditor } from './deferred_script.ts';
import { button } from './dom.ts';
import type { Editor, EditorFactory, EditorHost } from './editor_host.ts';
import type { Pane } from './pane.ts';
import type { ShaderText } from './shader_text.ts';

const usualEditor: EditorFactory = async (...args) =>
  ((await fetchEditor()).editFigure as EditorFactory)(...args);

export class Editing implements Pane {
  /** In place of a figure's usual editor. */
  factory: EditorFactory | undefined;
  readonly #host: Omit<EditorHost, 'text'>;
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
  /** What an editor works on, or would. */
  #subject: { text: ShaderText; given: Bundle; place: string; ending: string } | undefined;
  #started: Promise<Editor | undefined> | undefined;
  #editor: Editor | undefined;
  #view: View | undefined;

  constructor(host: Omit<EditorHost, 'text' | 'noteEditing'>) {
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

  /**
   * Sees to it that `text` has the editor that it should. Resolves once any draft is in it. A
   * translation of `glsl` has drafts of its own.
   */
  async follow(text: ShaderText, glsl?: Bundle): Promise<void> {
    // Two editors must never be in the figure at once.
    if (this.#started && !this.#editor) await this.#started;
    if (text.closed || (this.#editor && text === this.#subject?.text)) return;
    const wasEditing = this.#editor?.editing;
    const mode = this.#host.figure.getAttribute('edit');
    this.#editor?.dispose();
    this.#editor = this.#started = undefined;
    const given = glsl ?? text.original;
    const place = given === this.#subject?.given ? this.#subject.place : this.#placeOf(given);
    const ending = glsl ? '#wgsl' : '';
    this.#subject = { text, given, place, ending };
    const open = wasEditing || mode === 'open';
    if (!open && !this.factory && (mode === 'off' || draftIds(place + ending).length === 0)) return;
    const editor = await this.#start();
    if (editor && open) editor.editing = true;
  }

  reset(plainReset: () => void): void {
    if (this.#editor) this.#editor.reset(plainReset);
    else plainReset();
  }

  restart(): void {
    if (this.#editor) this.#editor.restart();
    else this.#host.driver.act('restart');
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
    if (!name || this.#subject) return `${page}#${name}#${digestOf(bundle.files)}`;
    const siblings: Element[] = [
      ...(figure.getRootNode() as ParentNode).querySelectorAll('frag-scope'),
    ];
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
    if (!this.#subject) return Promise.resolve(undefined);
    const { text, place, ending } = this.#subject;
    return (this.#started ??= (this.factory ?? usualEditor)(
      { ...this.#host, text },
      place + ending,
    ).then(
      (editor) => {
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
