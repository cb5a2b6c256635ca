// How the playground's figure shares its room between the picture and the code.

import { Divider } from '../element/dividers.ts';
import { make } from '../element/dom.ts';
import type { EditorHost } from '../element/editor_host.ts';
import type { Panes } from '../element/panes.ts';

const HEIGHT = '--fragscope-picture-height';
/** What the dividers set. */
const SHARES = ['--fragscope-picture-width', '--values-width', HEIGHT];

/** Where the code is under the picture, a grip on the picture's edge gives either more height. */
function addHeightDivider({ root, stage }: Panes): void {
  const divider = new Divider({
    name: 'height',
    label: 'Between the picture and the code',
    upAndDown: true,
    limits: [0.12, 0.7],
    measure() {
      const { top, bottom } = stage.element.getBoundingClientRect();
      return [top, bottom, top + innerHeight];
    },
    move(share) {
      root.style.setProperty(HEIGHT, share ? `${100 * share}svh` : null);
    },
  });
  stage.loupe.before(divider.element);
}

/** Where the code is under the picture, the foot of the figure is out of sight. */
function keepFramesByPicture({ root, stage, bar, all }: Panes): void {
  const underPicture = make('div', { class: 'under-picture' });
  stage.element.after(underPicture);
  let frames: Element | null = null;
  const render = () => {
    // It comes with the diagrams.
    frames ??= root.querySelector('[part="frames"]');
    const isStacked = root.dataset.layout === 'stack';
    if (!frames || isStacked === underPicture.hasChildNodes()) return;
    if (isStacked) underPicture.append(frames);
    else bar.element.before(frames);
  };
  all.push({ render });
  render();
}

/** Code for a host with a shape of its own, as Shadertoy has, keeps it unless a size is chosen. */
function keepHostShape({ figure, driver, panes }: EditorHost): void {
  driver.act('keepHostShape');
  let shown: number | undefined;
  // The core gives the frame that shape, and the attribute gives it to a stacked picture's room.
  const render = () => {
    const { aspect } = driver.ask('opening');
    if (aspect === shown) return;
    shown = aspect;
    // Changing an attribute renders the figure, which is what is going on now.
    queueMicrotask(() => {
      if (aspect) figure.setAttribute('aspect', `${+aspect.toFixed(4)}`);
      else figure.removeAttribute('aspect');
    });
  };
  panes.all.push({ render });
  render();
}

/** The dividers start where they were in the figure `before`. */
export function arrangeRoom(host: EditorHost, before?: Panes): void {
  for (const name of SHARES)
    host.panes.root.style.setProperty(name, before?.root.style.getPropertyValue(name) ?? '');
  addHeightDivider(host.panes);
  keepFramesByPicture(host.panes);
  keepHostShape(host);
}
