// Numbers that can be dragged sideways, or stepped from the keyboard.

import { isolateHistory } from '@codemirror/commands';
import { Annotation, type Extension, Prec, Transaction } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { tokenAt } from './language.ts';
import { literalOf } from './number_text.ts';

const SLOP_PX = 4;
const PX_PER_STEP = { whole: 10, fraction: 2 };
const SHIFT_STEPS = 10;

/** Marks an edit that should be drawn at once, without waiting for more typing. */
export const nudged = Annotation.define<true>();

/** All the changes that one stepper makes are one step to undo. */
function stepperAt(view: EditorView, position: number) {
  const token = tokenAt(view, position);
  if (token?.kind !== 'number') return null;
  const line = view.state.doc.lineAt(token.from);
  const literal = literalOf(
    view.state.sliceDoc(line.from, token.from),
    view.state.sliceDoc(token.from, token.to),
  );
  if (!literal) return null;
  const from = line.from + literal.start;
  const time = Transaction.time.of(Date.now());
  let { to } = token;
  let taken: number | undefined;
  const step = (steps: number) => {
    if (steps === (taken ?? 0)) return;
    const insert = literal.after(steps);
    const first = taken === undefined ? [isolateHistory.of('before')] : [];
    view.dispatch({
      changes: { from, to, insert },
      selection: { anchor: from + insert.length },
      annotations: [nudged.of(true), time, ...first],
    });
    to = from + insert.length;
    taken = steps;
  };
  return { step, pxPerStep: literal.isWhole ? PX_PER_STEP.whole : PX_PER_STEP.fraction };
}

function startDrag(down: PointerEvent, view: EditorView): void {
  const target = down.target as Element;
  if (down.button !== 0 || !target.closest('.number') || !view.state.selection.main.empty) return;
  const stepper = stepperAt(view, view.posAtDOM(target) + 1);
  if (!stepper) return;

  const stop = new AbortController();
  const listening = { signal: stop.signal, capture: true };
  let dragging = false;
  let lastX = down.clientX;
  let steps = 0;
  const move = (event: PointerEvent) => {
    if (event.pointerId !== down.pointerId) return;
    if (!dragging) {
      // A drag that starts up or down selects or scrolls, as anywhere else.
      if (Math.abs(event.clientY - down.clientY) > 2 * SLOP_PX) return stop.abort();
      // A slanting scroll must not step the number.
      const slop = Math.max(SLOP_PX, 2 * Math.abs(event.clientY - down.clientY));
      if (Math.abs(event.clientX - down.clientX) < slop) return;
      dragging = true;
      view.contentDOM.setPointerCapture(down.pointerId);
      view.dom.classList.add('dragging');
    }
    steps += ((event.clientX - lastX) / stepper.pxPerStep) * (event.shiftKey ? SHIFT_STEPS : 1);
    lastX = event.clientX;
    stepper.step(Math.round(steps));
  };
  const end = () => {
    stop.abort();
    view.dom.classList.remove('dragging');
  };
  addEventListener('pointermove', move, listening);
  addEventListener('mousemove', (event) => event.stopPropagation(), listening);
  addEventListener('pointerup', end, listening);
  addEventListener('pointercancel', end, listening);
}

function stepKey(key: string, steps: number) {
  const by = (count: number) => (view: EditorView) => {
    const stepper = stepperAt(view, view.state.selection.main.head);
    stepper?.step(count);
    return stepper !== null;
  };
  return { key, run: by(steps), shift: by(steps * SHIFT_STEPS) };
}

export const draggableNumbers: Extension = [
  EditorView.domEventObservers({ pointerdown: startDrag }),
  Prec.high(keymap.of([stepKey('Alt-ArrowUp', 1), stepKey('Alt-ArrowDown', -1)])),
];
