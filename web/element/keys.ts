// Passes the keys that no control wants to the core, named as `@keys` names them.

import type { Driver } from './pane.ts';

const NAMES: Record<string, string> = { ' ': 'Space', '+': 'Plus', '=': 'Plus', '-': 'Minus' };

function nameOf({ key, code }: KeyboardEvent): string {
  // Shift turns a digit into a sign that depends on the keyboard.
  const digit = /^Digit(\d)$/.exec(code)?.[1];
  return NAMES[key] ?? digit ?? (key.length === 1 ? key.toUpperCase() : key.replace('Arrow', ''));
}

/** Whether the focused element does something of its own with this key. */
function isTaken(event: KeyboardEvent): boolean {
  const target = event.composedPath()[0] as HTMLElement;
  if (
    target.isContentEditable ||
    target.matches('textarea, input:is([type=number], [type=text], [type=search])')
  )
    return true;
  if (event.key.startsWith('Arrow')) return target.matches('select, input[type=range]');
  return (
    (event.key === ' ' || event.key === 'Enter') &&
    target.matches('button, select, input:not([type=range])')
  );
}

export function listenForKeys(root: HTMLElement, picture: HTMLElement, { act }: Driver): void {
  root.addEventListener('keydown', (event) => {
    const browsers =
      event.altKey || event.metaKey || (event.ctrlKey && !event.key.startsWith('Arrow'));
    if (event.defaultPrevented || browsers || isTaken(event)) return;
    const name = `${event.ctrlKey ? 'Ctrl+' : event.shiftKey ? 'Shift+' : ''}${nameOf(event)}`;
    const onPicture = event.target === picture;
    // Shadertoy's keyboard is numbered by `keyCode`.
    const { repeat, keyCode: code } = event;
    if (act('keyDown', { key: name, onPicture, repeat, code })) event.preventDefault();
  });
  root.addEventListener('keyup', (event) =>
    act('keyUp', { key: nameOf(event), code: event.keyCode }),
  );
  // It also fires while a focused node is being replaced, in the middle of a render.
  root.addEventListener('focusout', () => queueMicrotask(() => act('keyUp', { key: '' })));
}
