// Keeps live values up to date, and carries out links to figures.

import type { FragScope } from '../../element/element.ts';
import { type Action, liveText, type LiveValue } from '../reference.ts';

const NO_BREAK_SPACE = '\u00a0';

function show(figure: FragScope, output: HTMLElement, live: LiveValue): void {
  // A value never gives room back: a paragraph that rewrapped would move the figure being pointed at.
  const text = liveText(figure.read(live.name), live).padStart(
    output.textContent.length,
    NO_BREAK_SPACE,
  );
  if (text !== output.textContent) output.textContent = text;
}

/** Scrolls no further than the picture needs, so that the sentence stays in view if it can. */
function bringIntoView(figure: FragScope): void {
  const picture = figure.shadowRoot?.querySelector('[part~="stage"]');
  const { top, bottom, height } = (
    picture?.clientHeight ? picture : figure
  ).getBoundingClientRect();
  if (Math.min(bottom, innerHeight) - Math.max(top, 0) > 0.8 * height) return;
  scrollBy({ top: top < 0 ? top : Math.min(top, bottom - innerHeight) });
}

async function perform(figure: FragScope, action: Action): Promise<void> {
  bringIntoView(figure);
  await figure.ready;
  if (action.reset) figure.reset();
  for (const [name, value] of Object.entries(action.uniforms)) figure.setUniform(name, value);
  if (action.time !== undefined) Object.assign(figure, { playing: false, time: action.time });
  if (action.play) figure.playing = true;
  if (action.line !== undefined) figure.chooseLine(action.line);
  if (action.pixel) figure.pointAt(...action.pixel);
}

/** On its way out, the pointer tends to leave the probe off the quad, and the prose with no values. */
function returnToQuad(figure: FragScope): void {
  const { x, y } = figure.pixel;
  if ('pinned' in figure.state || figure.probe(x, y).covered) return;
  const [u = 0.5, v = 0.5] =
    figure
      .getAttribute('pixel')
      ?.split(/[\s,]+/)
      .map(Number) ?? [];
  figure.pointAt(u, v);
}

export function followFigures(): void {
  for (const figure of document.querySelectorAll<FragScope>('frag-scope[data-figure]')) {
    const about = `[data-figure="${figure.dataset.figure}"]`;
    const outputs = [...document.querySelectorAll<HTMLElement>(`${about}[data-live]`)].map(
      (output) => ({ output, live: JSON.parse(output.dataset.live ?? '') as LiveValue }),
    );
    const update = () => outputs.forEach(({ output, live }) => show(figure, output, live));
    figure.addEventListener('probe', update);
    figure.addEventListener('pointerleave', ({ pointerType }) => {
      const isBlank = outputs.some(({ live }) => !figure.read(live.name));
      const compiles =
        figure.source && figure.diagnostics.every(({ severity }) => severity !== 'error');
      if (pointerType !== 'touch' && isBlank && compiles) returnToQuad(figure);
    });
    void figure.ready.then(() => {
      figure.parentElement?.classList.add('ready');
      update();
    });

    for (const link of document.querySelectorAll<HTMLElement>(`${about}[data-action]`)) {
      link.addEventListener('click', (event) => {
        event.preventDefault();
        void perform(figure, JSON.parse(link.dataset.action ?? '') as Action);
      });
    }
  }
}
