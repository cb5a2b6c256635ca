// Folds in the editor what the listing folds of a captured shader. A press on a fold opens it.

import { codeFolding, foldEffect } from '@codemirror/language';
import type { EditorState, StateEffect } from '@codemirror/state';

import type { CodeLine } from '../api/protocol.ts';
import { make } from '../element/dom.ts';

/** Whoever edits needs the directives and the braces near the code that runs. */
const LEAST_LINES = 6;

export const folds = codeFolding({
  preparePlaceholder: ({ doc }, { from, to }) => doc.lineAt(to).number - doc.lineAt(from).number,
  placeholderDOM(_, onclick, count: number) {
    const title = 'Left out by the preprocessor, or not run. Press to show them';
    return Object.assign(make('span', { class: 'cm-folded', title }, `${count} lines`), {
      onclick,
    });
  },
});

/** `lines` are the listing of that very text. */
export function foldsOf({ doc }: EditorState, lines: CodeLine[]): StateEffect<unknown>[] {
  const shown = lines.filter(({ display }) => display === 'shown').map(({ number }) => number);
  return [1, ...shown].flatMap((above, at) => {
    const last = Math.min(shown[at] ?? Infinity, doc.lines + 1) - 1;
    if (last - above < LEAST_LINES) return [];
    return foldEffect.of({ from: doc.line(above).to, to: doc.line(last).to });
  });
}
