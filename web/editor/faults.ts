// Errors and warnings, underlined, with their messages below their lines.

import { type Range, StateEffect, StateField, type Text } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, WidgetType } from '@codemirror/view';
import type { PlacedDiagnostic } from '../api/protocol.ts';
import { make, sentence } from '../element/dom.ts';

class Message extends WidgetType {
  readonly severity: string;
  readonly label: string;
  readonly text: string;

  constructor({ severity, message }: PlacedDiagnostic, place: string) {
    super();
    this.severity = severity;
    this.label = `${place}${severity}: `;
    this.text = message;
  }

  override eq(other: Message): boolean {
    return other.label === this.label && other.text === this.text;
  }

  toDOM(): HTMLElement {
    const role = this.severity === 'error' ? 'alert' : 'note';
    return make(
      'div',
      { class: `fault ${this.severity}`, role },
      make('b', {}, this.label),
      ...sentence(this.text),
    );
  }
}

const setFaults = StateEffect.define<DecorationSet>();

export const faults = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (shown, { effects, changes }) =>
    effects.find((each) => each.is(setFaults))?.value ?? shown.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** `text` is `file` as it was compiled, whose line endings may be longer than the document's. */
export function showFaults(diagnostics: PlacedDiagnostic[], file: string, text: string, doc: Text) {
  const inDoc = (offset: number) =>
    Math.min(text.slice(0, offset).replaceAll('\r\n', '\n').length, doc.length);
  const marks = diagnostics.flatMap((diagnostic): Range<Decoration>[] => {
    const { severity } = diagnostic;
    if (diagnostic.file !== file) {
      const widget = new Message(diagnostic, `${diagnostic.file}:${diagnostic.line}: `);
      return severity === 'error'
        ? [Decoration.widget({ widget, block: true, side: -1 }).range(0)]
        : [];
    }
    const line = doc.lineAt(inDoc(diagnostic.from));
    const to = Math.min(Math.max(inDoc(diagnostic.to), inDoc(diagnostic.from) + 1), line.to);
    const from = Math.max(line.from, Math.min(inDoc(diagnostic.from), to - 1));
    // It stands before the next line, if there is one. CodeMirror overlooks the line break that
    // follows a block widget, so a letter typed at the end of this line would take its place.
    const isLast = line.to === doc.length;
    const message = Decoration.widget({
      widget: new Message(diagnostic, ''),
      block: true,
      side: isLast ? 1 : -1,
    }).range(isLast ? line.to : line.to + 1);
    const underline = Decoration.mark({ class: `underlined ${severity}` });
    return from < to && severity !== 'note' ? [underline.range(from, to), message] : [message];
  });
  return setFaults.of(Decoration.set(marks, true));
}
