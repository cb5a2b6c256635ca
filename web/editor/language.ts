// A shader's language for CodeMirror. The colours are the core's, as in the listing; the rest is brace counting.

import { getIndentUnit, indentService } from '@codemirror/language';
import { EditorState, type Extension, RangeSetBuilder, StateEffect } from '@codemirror/state';
import {
  Decoration,
  type DecorationSet,
  type EditorView,
  ViewPlugin,
  type ViewUpdate,
} from '@codemirror/view';
import type { TokenClass } from '../api/protocol.ts';
import { hangOf } from '../element/measures.ts';
import type { Ask } from '../element/pane.ts';

export interface Token {
  kind: TokenClass;
  from: number;
  to: number;
}

/** The shader was compiled, so other names may be uniforms now. */
export const recolor = StateEffect.define();

function colorsOf({ state, viewport }: EditorView, ask: Ask): DecorationSet {
  const marks = new RangeSetBuilder<Decoration>();
  let number = state.doc.lineAt(viewport.from).number;
  const end = state.doc.lineAt(viewport.to);
  // The core reads from the top, since a comment may have opened anywhere above.
  for (const runs of ask('highlight', { text: state.sliceDoc(0, end.to), firstLine: number }) ??
    []) {
    if (number > end.number) break;
    const line = state.doc.line(number++);
    let at = line.from;

    marks.add(at, at, Decoration.line({ attributes: { style: `--hang: ${hangOf(line.text)}` } }));
    for (const { kind, text } of runs) {
      const from = at;
      at += text.length;
      if (kind !== 'plain') marks.add(from, at, Decoration.mark({ class: kind }));
    }
  }
  return marks.finish();
}

class Colors {
  marks: DecorationSet;
  readonly #ask: Ask;

  constructor(view: EditorView, ask: Ask) {
    this.#ask = ask;
    this.marks = colorsOf(view, ask);
  }

  update({ view, docChanged, viewportChanged, transactions }: ViewUpdate): void {
    const asked = transactions.some(({ effects }) => effects.some((each) => each.is(recolor)));
    if (docChanged || viewportChanged || asked) this.marks = colorsOf(view, this.#ask);
  }
}

const colors = ViewPlugin.fromClass(Colors, { decorations: (plugin) => plugin.marks });

/** The coloured token that touches a position in sight. */
export function tokenAt(view: EditorView, position: number): Token | undefined {
  let token: Token | undefined;
  view.plugin(colors)?.marks.between(position, position, (from, to, mark) => {
    if (from < to) token = { kind: (mark.spec as { class: TokenClass }).class, from, to };
  });
  return token;
}

export function isInComment(view: EditorView, position: number): boolean {
  const kind = tokenAt(view, position)?.kind;
  return kind === 'comment' || kind === 'annotation';
}

const indentation = indentService.of((context, position) => {
  let above = context.lineAt(position, -1);
  if (context.simulatedBreak !== position) above = { ...above, text: '' };
  while (!above.text.trim() && above.from > 0) above = context.lineAt(above.from - 1, -1);
  const opens = /[{(]\s*(\/\/.*)?$/.test(above.text);
  const closes = /^\s*[})]/.test(context.textAfterPos(position));
  const steps = Number(opens) - Number(closes);
  return Math.max(0, context.lineIndent(above.from, -1) + steps * getIndentUnit(context.state));
});

const LANGUAGE_DATA = [
  {
    commentTokens: { line: '//', block: { open: '/*', close: '*/' } },
    closeBrackets: { brackets: ['(', '[', '{'] },
    indentOnInput: /^\s*\}$/,
  },
];

export function shaderLanguage(ask: Ask): Extension {
  return [colors.of(ask), indentation, EditorState.languageData.of(() => LANGUAGE_DATA)];
}
