// A range input that a finger can scroll the page from. Left alone, a browser moves the thumb the
// moment a finger lands, before it can know what the finger is there for.

import { make } from './dom.ts';

/** A finger that has moved this far has shown whether it scrolls or slides. */
const SLOP_PX = 10;

export function makeSlider(attributes: Record<string, string | number>): HTMLInputElement {
  const input = make('input', { type: 'range', ...attributes });
  /** A finger that does not slide, or not yet. `wanted` is where it would have put the thumb. */
  let finger: { down: PointerEvent; value: string; wanted?: string; scrolls?: boolean } | undefined;

  const letThrough = () => {
    if (!finger || finger.scrolls) return;
    const { wanted } = finger;
    finger = undefined;
    if (wanted === undefined) return;
    input.value = wanted;
    input.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  };
  input.addEventListener('pointerdown', (down) => {
    finger = down.pointerType === 'mouse' ? undefined : { down, value: input.value };
  });
  input.addEventListener('pointermove', ({ clientX, clientY }) => {
    if (!finger) return;
    const across = Math.abs(clientX - finger.down.clientX);
    const along = Math.abs(clientY - finger.down.clientY);
    if (Math.hypot(across, along) < SLOP_PX) return;
    finger.scrolls ||= along >= across;
    letThrough();
  });
  input.addEventListener('pointerup', letThrough);
  input.addEventListener('pointercancel', () => finger && (finger.scrolls = true));
  // Touches go on after a scroll has cancelled their pointer, and may still move the thumb.
  for (const type of ['touchend', 'touchcancel', 'keydown'])
    input.addEventListener(type, () => (finger = undefined));
  // It is the first listener, and so can keep the event from the others.
  input.addEventListener('input', (event) => {
    if (!finger) return;
    event.stopImmediatePropagation();
    finger.wanted = input.value;
    input.value = finger.value;
  });
  return input;
}
