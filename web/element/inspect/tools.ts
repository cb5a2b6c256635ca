// The inspector's buttons in the bar, the drawer that they open, and what it lays on the picture.

import { button, icon, make, refill, sentence, setText, whenChanged } from '../dom.ts';
import { imageDataOf } from '../engine.ts';
import { legendScale } from '../legend.ts';
import type { Driver, Pane } from '../pane.ts';
import type { Legend, View } from '../protocol.ts';
import { claimedDistance, curves, raySteps } from './charts.ts';
import {
  ACTIONS,
  type FieldShape,
  ITEMS,
  type ToolName,
  type ToolOption,
  type ToolView,
  UNPINNED,
} from './protocol.ts';

const TITLES: Partial<Record<ToolName, string>> = {
  why: 'Light only the lines that fed this pixel',
  problems: 'Look at every pixel for NaNs, infinities and undefined behaviour',
  cost: 'Count the operations of each pixel and each line',
  ray: 'Draw a ray marcher’s loop as steps along its ray',
};

export class ToolsPane implements Pane {
  /** For the bar. */
  readonly buttons: HTMLButtonElement[];
  readonly remarks: HTMLElement[];
  readonly drawer: HTMLElement;
  /** For the stage, from the bottom up. */
  readonly layers: HTMLElement[];
  readonly legend = make('div', { part: 'legend', hidden: '' });
  readonly #driver: Driver;
  readonly #reveal: (line: number) => void;
  readonly #gpu: HTMLButtonElement;
  readonly #problems: HTMLButtonElement;
  readonly #switches: [ToolName, HTMLButtonElement][] = [];
  readonly #hazard = make('span', { class: 'hazard' });
  readonly #title = make('b');
  readonly #options = make('span', { class: 'choices' });
  readonly #text = make('p');
  readonly #items = make('div', { class: 'items' });
  readonly #chart = make('div', { class: 'chart' });
  readonly #meter = make('progress', { 'aria-label': 'Pixels run' });
  readonly #working: HTMLElement;
  readonly #tint = make('canvas', { class: 'tint', hidden: '' });
  readonly #claim = make('div');
  #tool: ToolView | undefined;
  /** The reader opened the tool from the bar, and so expects the code to move. */
  #asked = false;

  /** `reveal` brings a line of the shader's own file into view. */
  constructor(driver: Driver, reveal: (line: number) => void) {
    this.#driver = driver;
    this.#reveal = reveal;
    this.#gpu = this.#makeSwitch('gpu', 'GPU');
    const why = this.#makeSwitch('why', 'Why?');
    this.#problems = this.#makeSwitch('problems', 'Find problems');
    this.#problems.ariaLabel = 'Find problems';
    this.#problems.replaceChildren(
      make('span', { class: 'long' }, 'Find problems'),
      make('span', { class: 'short' }, 'Problems'),
    );
    this.buttons = [why, this.#problems];
    this.remarks = [this.#hazard, this.#gpu];
    this.layers = [this.#tint, this.#claim];

    const close = () => {
      why.focus({ preventScroll: true });
      driver.act('openTool', '');
    };
    this.#working = make(
      'span',
      { class: 'working' },
      this.#meter,
      button('Stop the scan', close, 'Cancel'),
    );
    const tabs = make(
      'span',
      { class: 'tabs' },
      this.#makeSwitch('problems', 'Problems'),
      this.#makeSwitch('cost', 'Cost'),
      this.#makeSwitch('ray', 'Ray'),
    );
    const head = make(
      'div',
      { class: 'head' },
      this.#title,
      this.#options,
      this.#working,
      tabs,
      button('Close', close, icon('close')),
    );
    const body = make('div', { class: 'body', tabindex: 0 }, this.#text, this.#items, this.#chart);
    this.drawer = make(
      'div',
      { part: 'tool', role: 'group', 'aria-label': 'Inspector', hidden: '' },
      head,
      body,
    );
    this.drawer.addEventListener('keydown', (event) => {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      close();
    });
    this.#chart.addEventListener('click', (event) => this.#pinStep(event));
  }

  /** The bytes are bottom row first. */
  readonly putOverlay = (rgba: Uint8Array, width: number, height: number): void => {
    Object.assign(this.#tint, { width, height });

    this.#tint.getContext('2d')?.putImageData(imageDataOf(rgba, width, height), 0, 0);
  };

  render({ inspection, origin, size, probe }: View): void {
    const tool = (this.#tool = inspection?.tool);
    for (const [name, element] of this.#switches) {
      element.hidden = !inspection;
      element.ariaPressed = `${name === tool?.name}`;
    }
    if (inspection) {
      setText(this.#gpu, inspection.gpu.summary);
      this.#gpu.title = inspection.gpu.detail.replaceAll('`', '');
      this.#gpu.className = `verdict ${inspection.gpu.mood}`;
    }
    // Its line may be folded, out of sight, or too long to leave room for the message.
    const hazard = inspection?.marks.notes.find(
      ({ kind, file }) => kind === 'hazard' && file === 0,
    );
    setText(this.#hazard, hazard ? `Line ${hazard.line}: ${hazard.text.replaceAll('`', '')}` : '');
    this.#problems.classList.toggle('warns', !!hazard);

    this.#tint.hidden = !inspection?.overlaid;
    this.#tint.classList.toggle('outdated', tool?.progress !== undefined);
    this.#tint.style.cssText = `left:${origin[0]}px;top:${origin[1]}px;width:${size[0]}px;height:${size[1]}px`;
    this.#showLegend(tool?.legend ?? null);
    this.#showClaim(tool?.shape);
    this.drawer.hidden = !tool;
    if (tool?.name !== this.drawer.dataset.tool) this.drawer.classList.remove('itemised');
    if (!tool) this.#asked = false;
    if (!tool) return;

    // Items come and go with the pointer, and keep the room that they first took.
    const [first] = tool.items;
    if (first && !this.drawer.classList.contains('itemised')) {
      this.drawer.classList.add('itemised');
      if (tool.name === 'why' && first.line && this.#asked) this.#reveal(first.line);
    }
    this.drawer.dataset.tool = tool.name;
    this.#showTitle(tool.title);
    this.#showText(tool.text);
    this.#showOptions({ pickers: tool.pickers, actions: tool.actions });
    this.#showItems(tool.items);
    this.#working.classList.toggle('busy', tool.progress !== undefined);
    this.#meter.value = tool.progress ?? 1;
    if (tool.plot || tool.march || this.#chart.hasChildNodes()) {
      this.#showChart({
        plot: tool.plot,
        march: tool.march,
        x: probe.x,
        width: this.#chart.clientWidth,
      });
    }
  }

  #makeSwitch(name: ToolName, label: string): HTMLButtonElement {
    const toggle = () => {
      this.#asked = true;
      this.#driver.act('openTool', this.#tool?.name === name ? '' : name);
      this.drawer.scrollIntoView({ block: 'nearest' });
    };
    const element = button(TITLES[name] ?? '', toggle, label);
    this.#switches.push([name, element]);
    return element;
  }

  #makeOption(
    { label, selected, file, line }: ToolOption,
    list: number,
    index: number,
  ): HTMLElement {
    const take = () => {
      this.#driver.act('takeOption', list, index);
      if (file === 0 && line) this.#reveal(line);
    };
    const element = button('', take, label);
    if (selected || !line) element.ariaPressed = `${selected}`;
    return element;
  }

  /** A click near a step pins its iteration, and another lets go. */
  #pinStep({ clientX }: MouseEvent): void {
    const march = this.#tool?.march;
    const gaps = [...this.#chart.querySelectorAll('.dot')].map((dot) => {
      const { left, right } = dot.getBoundingClientRect();
      return Math.abs((left + right) / 2 - clientX);
    });
    const step = march?.steps[gaps.indexOf(Math.min(...gaps))];
    if (!march || !step) return;
    this.#driver.act(
      'pinIteration',
      march.loop,
      step.iteration === march.iteration ? UNPINNED : step.iteration,
    );
  }

  readonly #showTitle = whenChanged((title: string) =>
    this.#title.replaceChildren(...sentence(title)),
  );
  readonly #showText = whenChanged((text: string) => this.#text.replaceChildren(...sentence(text)));

  readonly #showOptions = whenChanged(
    ({ pickers, actions }: Pick<ToolView, 'pickers' | 'actions'>) => {
      const fields = pickers.map(({ label, guessed, options }, list) => {
        const select = make(
          'select',
          {},
          ...options.map((each) => new Option(each.label, '', false, each.selected)),
        );
        select.addEventListener('change', () =>
          this.#driver.act('takeOption', list, select.selectedIndex),
        );
        return make('label', {}, guessed ? `${label} (a guess)` : label, select);
      });
      refill(this.#options, [
        ...fields,
        ...actions.map((action, index) => this.#makeOption(action, ACTIONS, index)),
      ]);
    },
  );

  readonly #showItems = whenChanged((items: ToolOption[]) =>
    refill(
      this.#items,
      items.map((item, index) => this.#makeOption(item, ITEMS, index)),
    ),
  );

  readonly #showChart = whenChanged(
    ({
      plot,
      march,
      x,
      width,
    }: Pick<ToolView, 'plot' | 'march'> & { x: number; width: number }) => {
      this.#chart.replaceChildren();
      if (march) this.#chart.append(raySteps(march, width, this.#chart.clientHeight));
      if (!plot) return;
      const ends = make(
        'div',
        { class: 'ends' },
        make('span', {}, plot.high),
        make('span', {}, plot.low),
      );
      this.#chart.append(ends, curves(plot, x));
    },
  );

  readonly #showLegend = whenChanged((legend: Legend | null) => {
    this.legend.hidden = !legend;
    this.legend.replaceChildren(
      make('div', { class: 'scale' }, ...(legend ? legendScale(legend) : [])),
    );
  });

  readonly #showClaim = whenChanged((claim: FieldShape | undefined) =>
    this.#claim.replaceChildren(...(claim ? [claimedDistance(claim)] : [])),
  );
}
