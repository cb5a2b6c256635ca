// The inspector's buttons in the bar, the drawer that they open, and what it lays on the picture.

import {
  type FieldShape,
  type Legend,
  type OfferedTool,
  type PanelOption,
  type Picture,
  type TakePanelOption,
  type ToolOffer,
  type ToolPanel,
  TOOLS,
  type View,
} from '../../api/protocol.ts';
import { button, icon, make, place, refill, sentence, setText, whenChanged } from '../dom.ts';
import { legendScale } from '../legend.ts';
import type { Driver, Pane } from '../pane.ts';
import { claimedDistance, curves, raySteps, texelGrid } from './charts.ts';
import { halfOffer } from './marks.ts';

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
  readonly #switches: [name: string, HTMLButtonElement][] = [];
  readonly #hazard = make('span', { class: 'hazard' });
  readonly #offer: HTMLButtonElement;
  readonly #title = make('b');
  readonly #options = make('span', { class: 'choices' });
  readonly #text = make('p');
  readonly #items = make('div', { class: 'items' });
  readonly #chart = make('div', { class: 'chart' });
  readonly #meter = make('progress', { 'aria-label': 'Pixels run' });
  readonly #working: HTMLElement;
  readonly #tint = make('canvas', { class: 'tint', hidden: '' });
  readonly #claim = make('div');
  readonly #ring = make('i', { class: 'other-pixel', hidden: '' });
  #view: View | undefined;
  #tool: ToolPanel | undefined;
  /** The reader opened the tool from the bar, and so expects the code to move. */
  #asked = false;

  /** `reveal` brings a line of the shader's own file into view. */
  constructor(driver: Driver, reveal: (line: number) => void) {
    this.#driver = driver;
    this.#reveal = reveal;
    this.#gpu = this.#makeSwitch('gpu', { label: 'GPU', hint: '' });
    this.buttons = TOOLS.filter(({ inBar }) => inBar.label).map((tool) =>
      this.#makeBarButton(tool),
    );
    this.#offer = halfOffer(driver);
    this.remarks = [this.#hazard, this.#offer, this.#gpu];
    this.layers = [this.#tint, this.#claim, this.#ring];

    const close = () => {
      this.buttons[0]?.focus({ preventScroll: true });
      driver.act('openTool', {});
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
      ...TOOLS.flatMap(({ name, inTabs }) => (inTabs.label ? this.#makeSwitch(name, inTabs) : [])),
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

  putOverlay({ width, height, rgba }: Picture): void {
    Object.assign(this.#tint, { width, height });
    this.#tint
      .getContext('2d')
      ?.putImageData(new ImageData(new Uint8ClampedArray(rgba), width), 0, 0);
  }

  render(view: View): void {
    const { inspection, origin, size, probe, otherPixel, chosen } = (this.#view = view);
    const tool = (this.#tool = inspection?.tool);
    for (const [name, element] of this.#switches) {
      element.hidden = !inspection;
      element.ariaPressed = `${name === tool?.name}`;
    }
    for (const { dataset, classList, ariaPressed } of this.buttons) {
      const suits = { chosen: !!chosen?.name, pinned: probe.pinned }[dataset.when ?? ''] ?? true;
      classList.toggle('unoffered', !suits && ariaPressed !== 'true');
    }
    this.#ring.hidden = !otherPixel;
    if (otherPixel) place(this.#ring, otherPixel);
    if (inspection) {
      setText(this.#gpu, inspection.gpu.summary);
      this.#gpu.title = inspection.gpu.detail.replaceAll('`', '');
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

    this.#tint.hidden = inspection?.overlay === undefined;
    this.#tint.classList.toggle('outdated', tool?.progress !== undefined);
    this.#tint.style.cssText = `left:${origin[0]}px;top:${origin[1]}px;width:${size[0]}px;height:${size[1]}px`;
    this.#showLegend(tool?.legend ?? null);
    this.#showClaim(tool?.shape);
    this.drawer.hidden = !tool;
    if (tool?.name !== this.drawer.dataset.tool)
      this.drawer.classList.remove('itemised', 'charted');
    if (!tool) this.#asked = false;
    if (!tool) return;

    // Items come and go with the pointer, and keep the room that they first took.
    const [first] = tool.items;
    if (first && !this.drawer.classList.contains('itemised')) {
      this.drawer.classList.add('itemised');
      if (tool.name === 'why' && first.line && this.#asked) this.#reveal(first.line.number);
    }
    const charted = tool.plot ?? tool.march ?? tool.texels[0];
    if (charted) this.drawer.classList.add('charted');
    this.drawer.dataset.tool = tool.name;
    this.#showTitle(tool.title);
    this.#showText(tool.text);
    this.#showOptions({ pickers: tool.pickers, actions: tool.actions });
    this.#showItems(tool.items);
    this.#working.classList.toggle('busy', tool.progress !== undefined);
    this.#meter.value = tool.progress ?? 1;
    if (charted || this.#chart.hasChildNodes()) {
      this.#showChart({
        plot: tool.plot,
        march: tool.march,
        texels: tool.texels,
        x: probe.x,
        width: this.#chart.clientWidth,
      });
    }
  }

  #makeBarButton({ name, label, inBar, offeredWhen }: OfferedTool): HTMLButtonElement {
    const element = this.#makeSwitch(name, inBar);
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

  #makeSwitch(name: string, { label, hint }: ToolOffer): HTMLButtonElement {
    const toggle = () => {
      this.#asked = true;
      this.#change(() => this.#driver.act('openTool', this.#tool?.name === name ? {} : { name }));
      this.drawer.scrollIntoView({ block: 'nearest' });
    };
    const element = button(hint, toggle, label);
    this.#switches.push([name, element]);
    return element;
  }

  /** If it leads to another line's picture, that line is brought into view. */
  #change(act: () => void): void {
    const before = this.#view?.chosen?.line;
    act();
    const line = this.#view?.chosen?.line;
    if (line && line !== before) this.#reveal(line);
  }

  #makeOption({ label, selected, line }: PanelOption, option: TakePanelOption): HTMLElement {
    const take = () => {
      this.#change(() => this.#driver.act('takeOption', option));
      if (line?.file === 0) this.#reveal(line.number);
    };
    const element = button('', take, label.replaceAll('`', ''));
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
    this.#driver.act('pinIteration', {
      path: [],
      site: march.loop,
      iteration: step.iteration === march.iteration ? undefined : step.iteration,
    });
  }

  readonly #showTitle = whenChanged((title: string) =>
    this.#title.replaceChildren(...sentence(title)),
  );
  readonly #showText = whenChanged((text: string) => this.#text.replaceChildren(...sentence(text)));

  readonly #showOptions = whenChanged(
    ({ pickers, actions }: Pick<ToolPanel, 'pickers' | 'actions'>) => {
      const fields = pickers.map(({ label, guessed, options }, picker) => {
        const select = make(
          'select',
          {},
          ...options.map((each) => new Option(each.label, '', false, each.selected)),
        );
        select.addEventListener('change', () =>
          this.#driver.act('takeOption', { list: 'picker', picker, index: select.selectedIndex }),
        );
        return make('label', {}, guessed ? `${label} (a guess)` : label, select);
      });
      refill(this.#options, [
        ...fields,
        ...actions.map((action, index) => this.#makeOption(action, { list: 'actions', index })),
      ]);
    },
  );

  readonly #showItems = whenChanged((items: PanelOption[]) =>
    refill(
      this.#items,
      items.map((item, index) => this.#makeOption(item, { list: 'items', index })),
    ),
  );

  readonly #showChart = whenChanged(
    ({
      plot,
      march,
      texels,
      x,
      width,
    }: Pick<ToolPanel, 'plot' | 'march' | 'texels'> & { x: number; width: number }) => {
      this.#chart.replaceChildren(...texels.map(texelGrid));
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
