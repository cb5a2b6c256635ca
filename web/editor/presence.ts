// Tells a session when its figure comes into sight and when it goes, so that nothing is lost.

import type { EditingSession } from './session.ts';

/** `session` gives whichever is open at the time. */
export function watchPresence(
  figure: HTMLElement,
  session: () => EditingSession,
  signal: AbortSignal,
): void {
  const sight = new IntersectionObserver((entries) =>
    session().noteSight(!document.hidden && !!entries.at(-1)?.isIntersecting),
  );
  // An observer reports once when it starts, whether or not anything has moved.
  const look = () => {
    sight.disconnect();
    if (!signal.aborted) sight.observe(figure);
  };
  look();
  signal.addEventListener('abort', look);
  document.addEventListener(
    'visibilitychange',
    () => (document.hidden ? session().leave() : look()),
    { signal },
  );
  addEventListener('pagehide', () => session().leave(), { signal });
  const warn = (event: Event) => {
    session().autosave.check();
    if (session().keeper.unsaved) event.preventDefault();
  };
  addEventListener('beforeunload', warn, { signal });
}
