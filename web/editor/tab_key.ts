// Tab indents for a reader who is writing, and moves the focus for one who is passing through.

import { indentLess, indentMore } from '@codemirror/commands';
import { Annotation, type Extension, type StateCommand } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';

/** On the transaction that follows an indent by Tab, which may have been meant to leave. */
export const keptTab = Annotation.define<true>();

/** CodeMirror ends the mode at the next key that is not Tab. Its own Escape allows two seconds. */
const UNTIL_ANOTHER_KEY = Infinity;

function indenting(command: StateCommand) {
  return (view: EditorView) => {
    if (!command(view)) return false;
    view.dispatch({ annotations: keptTab.of(true) });
    return true;
  };
}

export const tabKey: Extension = [
  keymap.of([{ key: 'Tab', run: indenting(indentMore), shift: indenting(indentLess) }]),
  EditorView.domEventObservers({
    focus({ relatedTarget }, view) {
      // With none, the reader has only come back from another window.
      if (relatedTarget) view.setTabFocusMode(UNTIL_ANOTHER_KEY);
    },
    keyup({ key }, view) {
      // The same press may have closed a list of completions, and then CodeMirror ignores it.
      if (key === 'Escape') view.setTabFocusMode(UNTIL_ANOTHER_KEY);
    },
    // A time that has passed ends the mode, unless the reader has turned it on with Ctrl+M.
    click: (_, view) => view.setTabFocusMode(-1),
    input: (_, view) => view.setTabFocusMode(-1),
  }),
];
