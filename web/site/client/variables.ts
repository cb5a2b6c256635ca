// Pointing at a variable in the prose lights it in its figure, and the other way round.

import type { FragScope } from '../../element/element.ts';

export function lightVariables(): void {
  let lit: FragScope | null = null;
  // A tap sends this too, and then the light stays until the next one.
  addEventListener('pointerover', ({ target }) => {
    const { figure, variable } = (target as Element).closest<HTMLElement>('.hued')?.dataset ?? {};
    if (lit) lit.highlight = null;
    lit = document.querySelector<FragScope>(`frag-scope[data-figure="${figure}"]`);
    if (lit) lit.highlight = variable ?? null;
  });
  document.addEventListener('highlightchange', ({ target, detail }) => {
    const about = `.hued[data-figure="${(target as HTMLElement).dataset.figure}"]`;
    for (const word of document.querySelectorAll<HTMLElement>(about))
      word.toggleAttribute('data-highlighted', word.dataset.variable === detail.name);
  });
}
