// Completion, help under the pointer, and a line of help for the call that is being typed.

import {
  autocompletion,
  type Completion,
  type CompletionContext,
  pickedCompletion,
} from '@codemirror/autocomplete';
import type { EditorState, Extension } from '@codemirror/state';
import { type EditorView, hoverTooltip, type Panel, showPanel } from '@codemirror/view';
import type { Definition, NamedValue } from '../api/protocol.ts';
import type { DiagramLoader } from '../element/diagram_loader.ts';
import { button, make, sentence } from '../element/dom.ts';
import { whereIs } from '../element/name_places.ts';
import type { Ask } from '../element/pane.ts';
import { ValueCell } from '../element/value.ts';
import { isInComment, tokenAt } from './language.ts';
import { linkAt, type LinkSource } from './name_links.ts';
import { keptTab } from './tab_key.ts';

export interface HelpSource {
  file: string;
  ask: Ask;
  diagrams: DiagramLoader;
  links: LinkSource;
  /** Null unless the text is the one that is running. */
  valueAt(line: number, byteInLine: number): NamedValue | null;
}

const MOST_SIGNATURES = 5;
const LONGEST_EXPRESSION = 48;
const RESTING_HINT = 'Choose a value for its picture. Drag a number sideways.';
const TAB_HINT = 'Tab indents. To leave the code, press Escape and then Tab.';
const NUMBER_HINT = 'Drag this number sideways, or press Alt with ↑ or ↓. Shift goes faster.';

function card({ signature, help, include }: Definition): HTMLElement {
  const signatures = signature.split('\n').slice(0, MOST_SIGNATURES);
  const element = make(
    'div',
    { class: 'help' },
    ...signatures.map((text) => make('code', { class: 'signature' }, text)),
  );
  if (help) element.append(make('p', {}, ...sentence(help)));
  if (include) element.append(make('code', { class: 'origin' }, `#include <${include}>`));
  return element;
}

/** The library needs a precision, so its include goes below the lines that open a shader. */
function inclusion(state: EditorState, file: string, above: number) {
  const head = state.sliceDoc(0, above);
  if (state.doc.toString().includes(`<${file}>`)) return [];
  const openers = head.matchAll(
    /^[ \t]*(#version|#extension|#include|precision)\b.*\n([ \t]*#endif.*\n)?/gm,
  );
  const last = [...openers].at(-1);
  return [{ from: last ? last.index + last[0].length : 0, insert: `#include <${file}>\n` }];
}

/** Of a variable's declaration: `uniform vec2 size`, or `let size: vec2f`. */
function typeIn(signature: string): string | undefined {
  return signature.includes(': ') ? signature.split(': ')[1] : signature.split(' ').at(-2);
}

function optionOf(definition: Definition): Completion {
  const { name, kind, include, signature, line, lastLineInScope } = definition;
  const apply = (view: EditorView, option: Completion, from: number, to: number) => {
    const changes = view.state.changes([
      ...inclusion(view.state, include, from),
      { from, to, insert: name },
    ]);
    view.dispatch({
      changes,
      selection: { anchor: changes.mapPos(to, 1) },
      userEvent: 'input.complete',
      annotations: pickedCompletion.of(option),
    });
  };
  return {
    label: name,
    type: kind,
    detail: include || (kind !== 'variable' && kind !== 'uniform' ? '' : typeIn(signature)),
    boost: lastLineInScope > 0 ? 2 : line > 0 ? 1 : include ? -1 : 0,
    info: definition.help || kind === 'function' ? () => card(definition) : undefined,
    apply: include ? apply : undefined,
  };
}

function complete({ file, ask }: HelpSource, context: CompletionContext) {
  const { view, pos, state } = context;
  if (view && isInComment(view, pos)) return null;
  const path = context.matchBefore(/#include\s*<[\w.]*/);
  if (path) {
    const options = ask('libraryFiles').map((label) => ({ label, apply: `${label}>` }));
    return { from: path.from + path.text.indexOf('<') + 1, options };
  }
  const word = context.matchBefore(/[.#@]?\w*/);
  if (!word || /^[.#\d]/.test(word.text) || (/^\w?$/.test(word.text) && !context.explicit))
    return null;
  const names = ask('definitions', { file, line: state.doc.lineAt(pos).number });
  const fitting = names.filter(({ name }) => name.startsWith('@') === word.text.startsWith('@'));
  return { from: word.from, options: fitting.map(optionOf), validFor: /^@?\w*$/ };
}

/** With the `@` of one of WGSL's attributes. */
function nameAt(state: EditorState, { from, to }: { from: number; to: number }): string {
  return state.sliceDoc(Math.max(0, from - 1), to).replace(/^[^@\w]/, '');
}

async function hover(source: HelpSource, view: EditorView, position: number, side: number) {
  if (isInComment(view, position)) return null;
  const { doc } = view.state;
  const line = doc.lineAt(position);
  const at = Math.max(line.from, side < 0 ? position - 1 : position);
  if (!doc.sliceString(at, at + 1).trim()) return null;
  const word = /\w/.test(doc.sliceString(at, at + 1)) ? view.state.wordAt(at) : null;
  const named = word && doc.sliceString(word.from - 1, word.from) !== '.';
  const [definition] = named
    ? source.ask('definitions', {
        file: source.file,
        line: line.number,
        names: [nameAt(view.state, word)],
      })
    : [];
  const value = source.valueAt(
    line.number,
    new TextEncoder().encode(doc.sliceString(line.from, at)).length,
  );

  const dom = make('div');
  if (value) {
    const cell = new ValueCell();
    cell.show(value.shown);
    const name =
      value.name.length > LONGEST_EXPRESSION
        ? `${value.name.slice(0, LONGEST_EXPRESSION)}…`
        : value.name;
    const occurrence = make('small', {}, ...sentence(value.occurrence));
    dom.append(
      make('div', { class: 'help result' }, make('code', {}, name), cell.element, occurrence),
    );
  }
  const { diagrams } = source;
  const place = value ? { path: [], site: value.site } : undefined;
  if (place && !diagrams.loaded) await diagrams.load();
  const sketch =
    place && view.state.doc === doc && view.dom.isConnected && diagrams.loaded?.sketch(place);
  if (sketch) dom.append(make('div', { class: 'help' }, sketch));
  // A sketch has the built-in's description as its caption.
  if (definition?.signature) dom.append(card(sketch ? { ...definition, help: '' } : definition));
  if (!dom.hasChildNodes()) return null;
  const create = () => ({
    dom,
    mount: () => diagrams.loaded?.markPoint(place),
    destroy: () => diagrams.loaded?.markPoint(),
  });
  return { pos: word?.from ?? at, end: word?.to ?? at + 1, above: true, create };
}

/** The functions whose brackets are open at the end of `text`, innermost first. */
function openCalls(text: string): string[] {
  const open: string[] = [];
  for (const [piece] of text.matchAll(/@?\w+\s*\(|\w+|[();]/g)) {
    if (piece.endsWith('(')) open.unshift(piece.slice(0, -1).trim());
    else if (piece === ')') open.shift();
    else if (piece === ';') open.length = 0;
  }
  return open;
}

function hintLine({ file, ask, links }: HelpSource, view: EditorView): Panel {
  const dom = make('div', { class: 'hint' }, RESTING_HINT);
  const back = button('Back from the definition (Ctrl+Shift+B)', links.back, '← Back');
  const title = 'Where this name is defined (Ctrl+B, or Ctrl+click it)';
  const ahead = make('button', { type: 'button', title, hidden: '' });
  const show = () => {
    const { head } = view.state.selection.main;
    const line = view.state.doc.lineAt(head);
    const word = view.state.wordAt(head);
    const names = [
      word ? nameAt(view.state, word) : '',
      ...openCalls(view.state.sliceDoc(line.from, head)),
    ];
    const known = ask('definitions', { file, line: line.number, names });
    const found = names
      .map((name) => known.find((each) => each.name === name))
      .find((each) => each?.signature && (each.help || each.kind === 'function'));
    if (found && !isInComment(view, head)) {
      const [signature = '', summary = ''] = [found.signature, found.help].map(
        (text) => text.split('\n')[0],
      );
      dom.replaceChildren(make('code', { class: 'signature' }, signature), ...sentence(summary));
    } else {
      dom.replaceChildren(tokenAt(view, head)?.kind === 'number' ? NUMBER_HINT : RESTING_HINT);
    }
    dom.title = dom.textContent;
    const { link } = linkAt(links, view.state, head) ?? {};
    back.hidden = !links.canGoBack();
    ahead.hidden = !link;
    if (!link) return;
    ahead.textContent = `Go to ${whereIs(link, link.file === file)}`;
    ahead.onclick = () => links.follow(link);
  };
  back.hidden = !links.canGoBack();
  return {
    dom: make('div', { class: 'hint-line' }, dom, ahead, back),
    update: ({ selectionSet, docChanged, transactions }) => {
      if (selectionSet || docChanged) queueMicrotask(show);
      if (transactions.some((each) => each.annotation(keptTab)))
        queueMicrotask(() => (dom.title = dom.textContent = TAB_HINT));
    },
  };
}

export function help(source: HelpSource): Extension {
  return [
    autocompletion({
      override: [(context) => complete(source, context)],
      icons: false,
      optionClass: ({ type }) => `is-${type}`,
    }),
    hoverTooltip((view, position, side) => hover(source, view, position, side), {
      hideOnChange: true,
    }),
    showPanel.of((view) => hintLine(source, view)),
  ];
}
