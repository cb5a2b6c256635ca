// The strip above the code: the shader's passes and files, its outline, and the editor's buttons.

import type { Definition, PassTab } from '../api/protocol.ts';
import { button, icon, make, whenChanged } from '../element/dom.ts';
import type { RemovedTab } from '../store/drafts.ts';
import { editorIcon } from './icons.ts';
import { type Choice, menu } from './menu.ts';

export interface Tab {
  label: string;
  file: string;
  pass: string | undefined;
  removable: boolean;
}

export interface TabActions {
  addTab(name: string): void;
  removeTab(tab: PassTab): void;
  bringBack(tab: RemovedTab): void;
}

export interface StripActions extends TabActions {
  showTab(tab: Tab): void;
  addFile(name: string): void;
  goTo(file: string, line: number): void;
  run(command: 'undo' | 'redo' | 'search'): void;
}

export interface FileTabs {
  tabs: Tab[];
  /** A tab's label. */
  current: string | undefined;
  /** Files. */
  faulty: string[];
  /** The tabs that the shader lacks, and those of them that it once had. */
  addable: string[];
  removed: RemovedTab[];
  /** Named by the shader, and not there yet. */
  missing: string[];
}

export class Strip {
  /** For whoever owns the editor. */
  readonly extras = make('span', { class: 'extras' });
  readonly element: HTMLElement;
  readonly #files = make('span', { class: 'files', role: 'group', 'aria-label': 'Files' });
  readonly #adder = make('span', { class: 'adder' });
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
      make('span', { class: 'file-tabs' }, this.#files, this.#adder),
      this.#outline,
      ...tools,
      this.extras,
    );
  }

  readonly showFiles = whenChanged(({ tabs, current, faulty, missing, ...rest }: FileTabs) => {
    const hadFocus = !!this.#files.parentElement?.matches(':focus-within');
    const buttons = tabs.flatMap((tab) =>
      this.#buttonsOf(tab, tab.label === current, faulty.includes(tab.file)),
    );
    const offers = missing.map((name) =>
      button(`Start the file ${name}`, () => this.#actions.addFile(name), `+ ${name}`),
    );
    this.#files.replaceChildren(...buttons, ...offers);
    this.#showAdder(rest);
    const shown = buttons.find(({ ariaCurrent }) => ariaCurrent);
    if (hadFocus) shown?.focus();
    if (shown && buttons[0])
      this.#files.scrollLeft =
        shown.offsetLeft - buttons[0].offsetLeft - this.#files.clientWidth / 4;
  });

  #buttonsOf(tab: Tab, isCurrent: boolean, isFaulty: boolean): HTMLElement[] {
    const { label, file } = tab;
    const title = isFaulty ? `${file} has errors` : file;
    const element = button(title, () => this.#actions.showTab(tab), label);
    element.ariaCurrent = isCurrent ? 'true' : null;
    element.classList.toggle('faulty', isFaulty);
    if (!isCurrent || !tab.removable) return [element];
    const remove = () => this.#actions.removeTab({ name: label, file });
    const remover = button(`Remove ${label}`, remove, icon('close'));
    remover.className = 'remove';
    return [element, remover];
  }

  #showAdder({ addable, removed }: Pick<FileTabs, 'addable' | 'removed'>): void {
    const choices = addable.flatMap((name): Choice[] => {
      const earlier = [...removed.entries()].filter(([, tab]) => tab.name === name);
      return [
        [name, name],
        ...earlier.map(([index], nth): Choice => {
          const which = earlier.length > 1 ? ` (${nth + 1} of ${earlier.length})` : '';
          return [`${index}`, `${name}, as it was when removed${which}`];
        }),
      ];
    });
    const adder = menu('Add a pass', [['', 'Add a pass'], ...choices], '', (value) => {
      const tab = removed[Number(value)];
      if (addable.includes(value)) this.#actions.addTab(value);
      else if (value && tab) this.#actions.bringBack(tab);
    });
    this.#adder.replaceChildren(...(choices.length > 0 ? [icon('plus'), adder] : []));
  }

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
