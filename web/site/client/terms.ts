// The browser opens and closes a definition. This puts it beside its term.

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
  for (const term of document.querySelectorAll<HTMLButtonElement>('button.term')) {
    term.addEventListener('click', () => {
      // It has a size only once the click has opened it.
      requestAnimationFrame(() => place(term.popoverTargetElement as HTMLElement, term));
    });
  }
}
