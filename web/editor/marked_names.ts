// Gives the variables that a figure marks their colours in the editor, as they have in the listing.

import { Prec, StateEffect, StateField, type Text } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';

import type { Diagrams } from '../element/diagram_host.ts';

const setNames = StateEffect.define<DecorationSet>();

/** It comes first, so that it lies inside the colours of the syntax and wins over them. */
export const markedNames = Prec.highest(
  StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (set, { effects, changes }) =>
      effects.find((each) => each.is(setNames))?.value ?? set.map(changes),
    provide: (field) => EditorView.decorations.from(field),
  }),
);

/** `doc` must be the text that the figure is running. */
export function showMarkedNames({ variables, highlight }: Diagrams, doc: Text) {
  const ranges = variables.flatMap(({ name, word, style, mentions }) => {
    const lit = name === highlight && { 'data-highlighted': '' };
    const attributes = { class: 'hued', 'data-variable': name, style, ...lit };
    return mentions.flatMap(({ line, before }) => {
      const { from, text } = doc.line(Math.min(line, doc.lines));
      // The listing leaves out the blanks that all the lines start with.
      const start = from + text.indexOf(before + word) + before.length;
      return text.includes(before + word)
        ? Decoration.mark({ attributes }).range(start, start + word.length)
        : [];
    });
  });
  return setNames.of(Decoration.set(ranges, true));
}
