// The inspector's buttons and remarks in the bar. The drawer that they open is filled on first use.

import { type OfferedTool, type ToolOffer, TOOLS, type View } from '../../api/protocol.ts';
import { button, make, setText } from '../dom.ts';
import type { Driver, Pane } from '../pane.ts';
import { halfOffer } from './marks.ts';

export function watchButton(add: () => void): HTMLElement {
  return button('Work out an expression at a line, without editing', add, 'Watch');
}

export class ToolsPane implements Pane {
  /** For the bar. */
  readonly buttons: HTMLButtonElement[];
  readonly remarks: HTMLElement[];
  readonly drawer = make('div', {
    part: 'tool',
    role: 'group',
    'aria-label': 'Inspector',
    hidden: '',
  });
  /** For the stage. */
  readonly tint = make('canvas', { class: 'tint', hidden: '' });
  /** Brings a line into view. Only an editor can do that for another file than the pass's own. */
  readonly reveal: (line: number, file?: string) => void;
  /** The reader opened the tool from the bar, and so expects the page and the code to move. */
  asked = false;
  /** A finger has chosen a pixel, which stays put with no need to pin it. */
  tapped = false;
  readonly #driver: Driver;
  readonly #gpu: HTMLButtonElement;
  readonly #switches: [name: string, HTMLButtonElement][] = [];
  readonly #hazard = make('span', { class: 'hazard' });
  readonly #offer: HTMLButtonElement;
  #view: View | undefined;

  constructor(driver: Driver, reveal: ToolsPane['reveal']) {
    this.#driver = driver;
    this.reveal = reveal;
    this.#gpu = this.makeSwitch('gpu', { label: 'GPU', hint: '' });
    this.buttons = TOOLS.filter(({ inBar }) => inBar.label).map((tool) =>
      this.#makeBarButton(tool),
    );
    this.#offer = halfOffer(driver);
    this.remarks = [this.#hazard, this.#offer, this.#gpu];
  }

  render(view: View): void {
    const { inspection, origin, size, probe, chosen, frames } = (this.#view = view);
    const tool = inspection?.tool;
    for (const [name, element] of this.#switches) {
      element.hidden = !inspection;
      element.ariaPressed = `${name === tool?.name}`;
    }
    const occasions: Record<string, boolean> = {
      chosen: !!chosen?.name,
      pinned: probe.pinned,
      captured: !!view.draw,
      notFinite: probe.notFinite,
      simulating: (probe.pinned || this.tapped) && !!frames?.hasBuffers,
      staged: view.offersTabs && view.pass === 'Image' && view.passes.at(-2)?.name === 'Vertex',
    };
    for (const { dataset, classList, ariaPressed } of this.buttons) {
      const suits = occasions[dataset.when ?? ''] ?? true;
      classList.toggle('unoffered', !suits && ariaPressed !== 'true');
    }
    if (inspection) {
      setText(this.#gpu, inspection.gpu.summary);
      this.#gpu.title = inspection.gpu.detail.replaceAll('`', '');
      this.#gpu.disabled = view.pass === 'Vertex';
      this.#gpu.className = `verdict ${inspection.gpu.mood}`;
    }
    // Its line may be folded, out of sight, or too long to leave room for the message.
    const hazard = inspection?.marks.notes.find(
      ({ kind, line }) => kind === 'hazard' && line.file === 0,
    );
    setText(
      this.#hazard,
      hazard ? `Line ${hazard.line.number}: ${hazard.text.replaceAll('`', '')}` : '',
    );
    this.#offer.hidden = !inspection?.marks.notes.some(({ offersHalf }) => offersHalf);
    const [, problems] = this.#switches.find(([name]) => name === 'problems') ?? [];
    problems?.classList.toggle('warns', !!hazard);

    this.tint.hidden = inspection?.overlay === undefined;
    this.tint.classList.toggle('outdated', tool?.progress !== undefined);
    this.tint.style.cssText = `left:${origin[0]}px;top:${origin[1]}px;width:${size[0]}px;height:${size[1]}px`;
    if (!tool) this.asked = false;
  }

  #makeBarButton({ name, label, inBar, offeredWhen }: OfferedTool): HTMLButtonElement {
    const element = this.makeSwitch(name, inBar);
    element.dataset.when = offeredWhen;
    // A narrow bar has room for one word.
    if (inBar.label.includes(' ')) {
      element.ariaLabel = inBar.label;
      element.replaceChildren(
        make('span', { class: 'long' }, inBar.label),
        make('span', { class: 'short' }, label),
      );
    }
    return element;
  }

  makeSwitch(name: string, { label, hint }: ToolOffer): HTMLButtonElement {
    const toggle = () => {
      this.asked = true;
      const isOpen = this.#view?.inspection?.tool?.name === name;
      this.change(() => this.#driver.act('openTool', isOpen ? {} : { name }));
      this.drawer.scrollIntoView({ block: 'nearest' });
    };
    const element = button(hint, toggle, label);
    element.ariaPressed = `${this.#view?.inspection?.tool?.name === name}`;
    this.#switches.push([name, element]);
    return element;
  }

  /** If it leads to another line's picture, that line is brought into view. */
  change(act: () => void): void {
    const before = this.#view;
    act();
    const line = this.#view?.chosen?.line;
    if (line && (line !== before?.chosen?.line || this.#view?.pass !== before.pass))
      this.reveal(line);
  }
}
