// A long run takes a while to follow the pointer. Until it has, whatever was worked out from the
// run before it must not pass for an answer about the new pixel.

const FADED_OPACITY = '0.45';
/** A run that comes sooner than this causes no flicker. */
const FADE_DELAY = '0.1s';

export function showStaleness(stale: boolean, ...elements: HTMLElement[]): void {
  for (const element of elements) {
    if (stale === (element.ariaBusy === 'true')) continue;
    element.ariaBusy = stale ? 'true' : null;
    element.style.transition = stale ? `opacity 0s ${FADE_DELAY}` : '';
    element.style.opacity = stale ? FADED_OPACITY : '';
  }
}
