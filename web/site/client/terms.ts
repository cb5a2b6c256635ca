// A term is a link to its definition. This shows the definition beside it instead.

const GAP_PX = 8;

function place(popUp: HTMLElement, term: Element): void {
  const word = term.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = popUp;
  const room = document.documentElement.clientWidth - width - GAP_PX;
  const left = Math.max(GAP_PX, Math.min(word.left + (word.width - width) / 2, room));
  const fitsBelow = word.bottom + 2 * GAP_PX + height < innerHeight;
  const top = fitsBelow ? word.bottom + GAP_PX : Math.max(GAP_PX, word.top - GAP_PX - height);
  popUp.style.translate = `${Math.round(left + scrollX)}px ${Math.round(top + scrollY)}px`;
}

export function placePopUps(): void {
  let shown: HTMLDialogElement | undefined;
  for (const term of document.querySelectorAll<HTMLElement>('a.term')) {
    const popUp = document.getElementById(term.dataset.popUp ?? '') as HTMLDialogElement | null;
    term.ariaHasPopup = 'dialog';
    term.addEventListener('click', (event) => {
      if (!popUp || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      shown?.close();
      shown = popUp;
      // `show` would move the focus, and so scroll, before the pop-up has its place.
      popUp.open = true;
      place(popUp, term);
      popUp.focus({ preventScroll: true });
      popUp.onkeydown = ({ key }) => key === 'Escape' && term.focus({ preventScroll: true });
    });
  }
  addEventListener('keydown', ({ key }) => key === 'Escape' && shown?.close());
  addEventListener(
    'pointerdown',
    ({ target }) => shown?.contains(target as Node) || shown?.close(),
  );
}
