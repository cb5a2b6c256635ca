// The strip above the code: the shader's files, its outline, and the editor's buttons.

import type { Definition } from '../api/protocol.ts';
import { button, make, whenChanged } from '../element/dom.ts';
import { editorIcon } from './icons.ts';
import { menu } from './menu.ts';

export interface StripActions {
  showFile(name: string): void;
  addFile(name: string): void;
  goTo(file: string, line: number): void;
  run(command: 'undo' | 'redo' | 'search'): void;
}

export interface FileTabs {
  names: string[];
  current: string;
  faulty: string[];
  /** Named by the shader, and not there yet. */
  missing: string[];
}

export class Strip {
  /** For whoever owns the editor. */
  readonly extras = make('span', { class: 'extras' });
  readonly element: HTMLElement;
  readonly #files = make('span', { class: 'files', role: 'group', 'aria-label': 'Files' });
  readonly #outline = make('span', { class: 'outline' });
  readonly #actions: StripActions;

  constructor(actions: StripActions) {
    this.#actions = actions;
    const tool = (title: string, command: 'undo' | 'redo' | 'search') => {
      const element = button(title, () => actions.run(command), editorIcon(command));
      element.className = command;
      return element;
    };
    const tools = [tool('Find and replace', 'search'), tool('Undo', 'undo'), tool('Redo', 'redo')];
    this.element = make(
      'div',
      { class: 'strip', part: 'strip' },
      this.#files,
      this.#outline,
      ...tools,
      this.extras,
    );
  }

  readonly showFiles = whenChanged(({ names, current, faulty, missing }: FileTabs) => {
    const hadFocus = this.#files.matches(':focus-within');
    const tabs = names.map((name) => {
      const tab = button(name, () => this.#actions.showFile(name), name);
      tab.ariaCurrent = name === current ? 'true' : null;
      tab.classList.toggle('faulty', faulty.includes(name));
      return tab;
    });
    const offers = missing.map((name) =>
      button(`Start the file ${name}`, () => this.#actions.addFile(name), `+ ${name}`),
    );
    this.#files.replaceChildren(...tabs, ...offers);
    const shown = tabs[names.indexOf(current)];
    if (hadFocus) shown?.focus();
    if (shown && tabs[0]) this.#files.scrollLeft = shown.offsetLeft - tabs[0].offsetLeft;
  });

  readonly showOutline = whenChanged((functions: Definition[]) => {
    const several = new Set(functions.map(({ file }) => file)).size > 1;
    const choices = functions.map(
      ({ name, file, line }, index) =>
        [`${index}`, `${name}  ·  ${several ? `${file}:` : 'line '}${line}`] as const,
    );
    const outline = menu('Go to a function', [['', 'Outline'], ...choices], '', (index) => {
      outline.value = '';
      const chosen = functions[Number(index)];
      if (index && chosen) this.#actions.goTo(chosen.file, chosen.line);
    });
    this.#outline.replaceChildren(...(functions.length > 1 ? [outline] : []));
  });
}
