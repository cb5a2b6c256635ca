// Shares fingers between the canvas and the page around it. A swipe up or down scrolls the page and
// does nothing else. A tap, a sideways drag, or any drag after a short hold is the canvas's.

const HOLD_MS = 400;
const SLOP_PX = 8;

/**
 * `press` gets a finger's `pointerdown` late, once that finger is known to be the canvas's. The
 * function returned says whether an event is of a finger that is not, or not yet. Listeners that ask
 * it must be added after this call.
 */
export function shareTouches(
  canvas: HTMLElement,
  press: (down: PointerEvent) => void,
): (event: PointerEvent) => boolean {
  let undecided: PointerEvent | undefined;
  let taken = false;
  let timer = 0;
  const decide = (take: boolean) => {
    clearTimeout(timer);
    if (take && undecided) press(undecided);
    taken = take && undecided !== undefined;
    undecided = undefined;
  };

  canvas.style.touchAction = 'pan-y pinch-zoom';
  canvas.addEventListener('pointerdown', (event) => {
    if (event.pointerType !== 'touch' || taken) return;
    // A second finger makes a pinch, which zooms the page.
    decide(false);
    if (!event.isPrimary) return;
    undecided = event;
    timer = window.setTimeout(() => decide(true), HOLD_MS);
  });
  canvas.addEventListener('pointermove', (event) => {
    if (event.pointerId !== undecided?.pointerId) return;
    const across = Math.abs(event.clientX - undecided.clientX);
    const along = Math.abs(event.clientY - undecided.clientY);
    if (Math.max(across, along) > SLOP_PX) decide(across > along);
  });
  canvas.addEventListener('pointerup', (event) => {
    if (!event.isPrimary) return;
    decide(true);
    taken = false;
  });
  canvas.addEventListener('pointercancel', () => decide(false));
  canvas.addEventListener(
    'touchmove',
    (event) => taken && event.cancelable && event.preventDefault(),
    {
      passive: false,
    },
  );
  return (event) => event.pointerType === 'touch' && !taken;
}
