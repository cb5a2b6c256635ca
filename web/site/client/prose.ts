// Ties each figure to its page: its still, its live values and its links.

import type { FragScope } from '../../element/element.ts';
import { liveText, type LiveValue } from '../reference.ts';
import { setUpLinks } from './links.ts';
import { Scene } from './scene.ts';
import { Steps } from './steps.ts';

const NO_BREAK_SPACE = '\u00a0';

function show(figure: FragScope, output: HTMLElement, live: LiveValue): void {
  const isOnShow = !live.pass || live.pass === figure.pass;
  // A value never gives room back: a paragraph that rewrapped would move the figure being pointed at.
  const text = liveText(isOnShow ? figure.read(live.name) : null, live).padStart(
    output.textContent.length,
    NO_BREAK_SPACE,
  );
  if (text !== output.textContent) output.textContent = text;
}

/** In the table of variables, as the figure's language spells them. */
async function showTypes(figure: FragScope): Promise<void> {
  await figure.ready;
  const home = figure.closest('.scene') ?? figure.closest('.figure');
  for (const cell of home?.querySelectorAll<HTMLElement>('[data-type-of]') ?? [])
    cell.textContent = figure.read(cell.dataset.typeOf ?? '')?.type ?? cell.textContent;
}

/** On its way out, the pointer tends to leave the probe off the quad, where there are no values or marks. */
async function returnToQuad(figure: FragScope): Promise<void> {
  await figure.ready;
  const { x, y } = figure.pixel;
  if ('pinned' in figure.state || figure.probe(x, y).covered) return;
  const [u = 0.5, v = 0.5] =
    figure
      .getAttribute('pixel')
      ?.split(/[\s,]+/)
      .map(Number) ?? [];
  figure.pointAt(u, v);
}

/**
 * Until the figure is ready, which may take another try, the still and its values stay. A reader who
 * reaches for it gets it as soon as it has values.
 */
function replaceStill(figure: FragScope, replaced: () => void): void {
  const frame = figure.parentElement?.classList;
  figure.addEventListener('probe', () => frame?.add('answering'), { once: true });
  for (const type of ['pointerover', 'focusin'])
    figure.addEventListener(type, () => frame?.add('reached'), { once: true });
  const loaded = async () => {
    frame?.remove('failed');
    await figure.ready;
    frame?.add('ready');
    replaced();
  };
  figure.addEventListener('sourcechange', loaded, { once: true });
  void figure.ready.then(() => frame?.toggle('failed', !figure.bundle));
}

export function followFigures(): void {
  for (const figure of document.querySelectorAll<FragScope>('frag-scope[data-figure]')) {
    const about = `[data-figure="${figure.dataset.figure}"]`;
    const outputs = [...document.querySelectorAll<HTMLElement>(`${about}[data-live]`)].map(
      (output) => ({ output, live: JSON.parse(output.dataset.live ?? '') as LiveValue }),
    );
    const update = () => outputs.forEach(({ output, live }) => show(figure, output, live));
    figure.addEventListener('sourcechange', () => void showTypes(figure));
    figure.addEventListener('probe', update);
    figure.addEventListener('pointerleave', ({ pointerType }) => {
      const isBlank =
        figure.hasAttribute('marks') || outputs.some(({ live }) => !figure.read(live.name));
      const compiles =
        figure.source && figure.diagnostics.every(({ severity }) => severity !== 'error');
      if (pointerType !== 'touch' && isBlank && compiles) void returnToQuad(figure);
    });
    // A finger that drags neither hovers nor gives the focus, and must see where it has got to.
    figure.addEventListener('pointerup', ({ pointerType }) => {
      if (pointerType === 'touch') figure.parentElement?.classList.add('touched');
    });
    replaceStill(figure, update);
    const section = figure.closest<HTMLElement>('.scene');
    const block = section?.querySelector<HTMLElement>('.steps');
    const scene = section ? new Scene(section) : undefined;
    const steps = scene && block ? new Steps(scene, block) : undefined;
    setUpLinks(
      { figure, scene, steps },
      document.querySelectorAll<HTMLElement>(`${about}[data-action]`),
    );
  }
}
