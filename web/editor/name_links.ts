// From a name in the editor to its definition, and the trail that leads back.

import { type EditorState, type Extension, Prec, StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, keymap } from '@codemirror/view';
import type { LinkedName } from '../api/protocol.ts';
import { placeOfName } from '../element/name_places.ts';

export interface LinkSource {
  /** None unless the text is the one that is running. */
  linksOn(line: number): LinkedName[];
  follow(link: LinkedName): void;
  canGoBack(): boolean;
  back(): void;
}

/** With a position, it adds that to the trail. With null, it takes the last one away. */
export const changeTrail = StateEffect.define<number | null>();

/** The places in one file from which definitions were gone to. They follow the text through edits. */
export const trail = StateField.define<number[]>({
  create: () => [],
  update(before, { changes, effects }) {
    const places = before.map((place) => changes.mapPos(place));
    const change = effects.find((each) => each.is(changeTrail));
    if (!change) return places;
    return change.value === null ? places.slice(0, -1) : [...places, change.value];
  },
});

/** The link of the name that touches a position, and where that name starts. */
export function linkAt(source: LinkSource, state: EditorState, position: number) {
  const word = state.wordAt(position);
  if (!word) return undefined;
  const line = state.doc.lineAt(position);
  const link = source
    .linksOn(line.number)
    .find(({ name, nth }) => placeOfName(line.text, name, nth) === word.from - line.from);
  return link && { link, from: word.from };
}

const underline = StateEffect.define<DecorationSet>();
const underlined = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (set, { effects, docChanged }) =>
    effects.find((each) => each.is(underline))?.value ?? (docChanged ? Decoration.none : set),
  provide: (field) => EditorView.decorations.from(field),
});
const LINKED = Decoration.mark({ class: 'linked' });

export function nameLinks(source: LinkSource): Extension {
  const pointedLink = (event: MouseEvent, view: EditorView) => {
    const position = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
    // Past a line's end, the nearest position still touches its last word.
    const near =
      position !== null &&
      Math.abs((view.coordsAtPos(position)?.left ?? 0) - event.clientX) <=
        view.defaultCharacterWidth;
    return near ? linkAt(source, view.state, position) : undefined;
  };
  const mark = (view: EditorView, found?: ReturnType<typeof linkAt>) => {
    if (!found && view.state.field(underlined).size === 0) return;
    const marks = found ? [LINKED.range(found.from, found.from + found.link.name.length)] : [];
    view.dispatch({ effects: underline.of(Decoration.set(marks)) });
  };
  const followAtCursor = ({ state }: EditorView) => {
    const found = linkAt(source, state, state.selection.main.head);
    if (found) source.follow(found.link);
    return true;
  };
  return [
    trail,
    underlined,
    Prec.high(
      keymap.of([{ key: 'Mod-b', run: followAtCursor, shift: () => (source.back(), true) }]),
    ),
    EditorView.domEventHandlers({
      mousemove: (event, view) => mark(view, pointedLink(event, view)),
      keyup: (_, view) => mark(view),
      mousedown(event, view) {
        const found = event.button === 0 && pointedLink(event, view);
        if (!found) return false;
        mark(view);
        view.dispatch({ selection: { anchor: found.from } });
        source.follow(found.link);
        return true;
      },
    }),
  ];
}
