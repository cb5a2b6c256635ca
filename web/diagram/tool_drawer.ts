// The open tool's drawer, and the shapes and the legend that it lays on the picture.

import {
  type FieldShape,
  type Legend,
  type Line,
  type PanelOption,
  type TakePanelOption,
  type ToolPanel,
  TOOLS,
  type View,
} from '../api/protocol.ts';
import type { DiagramHost } from '../element/diagram_host.ts';
import { button, icon, make, place, refill, sentence, whenChanged } from '../element/dom.ts';
import { curves } from '../element/inspect/curves.ts';
import type { ToolsPane } from '../element/inspect/tools.ts';
import { legendScale } from '../element/legend.ts';
import type { Driver } from '../element/pane.ts';
import { VERTEX } from './pass_options.ts';
import { showStaleness } from './staleness.ts';
import { claimedDistance, overFrames, raySteps, texelGrid } from './tool_charts.ts';

/** Their items are of the whole frame, and hold wherever the pointer is. */
const SCANS = ['problems', 'cost'];

export class ToolDrawer {
  readonly #driver: Driver;
  readonly #tools: ToolsPane;
  readonly #drawer: HTMLElement;
  readonly #legend = make('div', { part: 'legend', hidden: '' });
  readonly #title = make('b');
  readonly #options = make('span', { class: 'choices' });
  readonly #text = make('p');
  readonly #quoted = make('code', { class: 'quoted', hidden: '' });
  readonly #items = make('div', { class: 'items' });
  readonly #chart = make('div', { class: 'chart' });
  readonly #meter = make('progress', { 'aria-label': 'Pixels run' });
  readonly #working: HTMLElement;
  readonly #claim = make('div');
  readonly #ring = make('i', { class: 'other-pixel', hidden: '' });
  #tool: ToolPanel | undefined;

  constructor({ driver, tools, stage, root }: DiagramHost) {
    this.#driver = driver;
    this.#tools = tools;
    this.#drawer = tools.drawer;
    tools.tint.after(this.#claim, this.#ring);
    stage.element.append(this.#legend);

    const close = () => {
      tools.buttons[0]?.focus({ preventScroll: true });
      driver.act('openTool', {});
    };
    this.#working = make(
      'span',
      { class: 'working' },
      this.#meter,
      button('Stop the scan', close, 'Cancel'),
    );
    const switches = TOOLS.filter(({ inTabs }) => inTabs.label).map((tool) => {
      const element = tools.makeSwitch(tool.name, tool.inTabs);
      element.classList.toggle('of-fragments', tool.needsFragments);
      return element;
    });
    const tabs = make('span', { class: 'tabs' }, ...switches);
    const head = make(
      'div',
      { class: 'head' },
      this.#title,
      this.#options,
      this.#working,
      tabs,
      button('Close', close, icon('close')),
    );
    const body = make(
      'div',
      { class: 'body', tabindex: 0 },
      this.#text,
      this.#quoted,
      this.#items,
      this.#chart,
    );
    this.#drawer.append(head, body);
    this.#drawer.addEventListener('keydown', (event) => {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      close();
    });
    this.#chart.addEventListener('click', (event) => this.#pinStep(event));
    // A varying's value opens into its corners. Choosing its line may make its cell anew, so this is first.
    const openCorners = ({ target }: Event) => {
      const of = (target as Element).closest<HTMLElement>('[data-varying]')?.dataset.varying;
      if (!of) return;
      tools.asked = true;
      driver.act('openTool', { name: 'corners', of });
    };
    root.addEventListener('click', openCorners, { capture: true });
  }

  render({ inspection, probe, otherPixel, pass, chosen, playing, hasClock }: View): void {
    const tool = (this.#tool = inspection?.tool);
    this.#ring.hidden = !otherPixel;
    this.#drawer.classList.toggle('of-vertex', pass === VERTEX);
    if (otherPixel) place(this.#ring, otherPixel);
    this.#showLegend(tool?.legend ?? null);
    this.#showClaim(tool?.shape);
    const birth = tool?.name === 'origin' ? tool.items[0] : undefined;
    const exactly = birth?.selected ? chosen?.place : undefined;
    this.#leadTo(birth?.line ? { pass, line: birth.line, exactly } : null);
    const opens = tool && this.#drawer.hidden;
    this.#drawer.hidden = !tool;
    if (tool?.name !== this.#drawer.dataset.tool)
      this.#drawer.classList.remove('itemised', 'charted');
    if (!tool) return;

    // Items come and go with the pointer, and keep the room that they first took.
    const [first] = tool.items;
    // A figure that starts with Why open settles on its height before the first of them comes.
    const expected = tool.name === 'why' && !this.#tools.asked;
    if ((first || expected) && !this.#drawer.classList.contains('itemised')) {
      this.#drawer.classList.add('itemised');
      if (tool.name === 'why' && first?.line && this.#tools.asked)
        this.#tools.reveal(first.line.number);
    }
    const charted = tool.plot ?? tool.march ?? tool.texels[0];
    if (charted) this.#drawer.classList.add('charted');
    this.#drawer.dataset.tool = tool.name;
    this.#showTitle(tool.title);
    this.#showText(tool.text);
    this.#showOptions({ pickers: tool.pickers, actions: tool.actions });
    this.#showItems(tool.items);
    // The last answer stays while the next is worked out, which never ends while the clock runs.
    const outdated = tool.progress !== undefined && !(playing && hasClock);
    showStaleness(outdated || probe.stale, this.#text, this.#quoted, this.#chart, this.#claim);
    showStaleness(outdated || (probe.stale && !SCANS.includes(tool.name)), this.#items);
    if (opens && this.#tools.asked) this.#drawer.scrollIntoView({ block: 'nearest' });
    this.#working.classList.toggle('busy', tool.progress !== undefined);
    this.#meter.value = tool.progress ?? 1;
    if (charted || this.#chart.hasChildNodes()) {
      this.#showChart({
        plot: tool.plot,
        plotFrames: tool.plotFrames,
        march: tool.march,
        texels: tool.texels,
        x: probe.x,
        width: this.#chart.clientWidth,
      });
    }
  }

  #makeOption({ label, selected, line }: PanelOption, option: TakePanelOption): HTMLElement {
    const take = () => {
      this.#tools.change(() => this.#driver.act('takeOption', option));
      if (line?.file === 0) this.#tools.reveal(line.number);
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

  /**
   * Shows where a search has led: to a `line` of the pass's own file, or to a call there that goes
   * `exactly` to a place such as "Common, line 7". The listing lacks that line, so it is quoted.
   */
  readonly #leadTo = whenChanged((end: { pass: string; line: Line; exactly?: string } | null) => {
    const [, name, number] = /^(.+), line (\d+)$/.exec(end?.exactly ?? '') ?? [];
    const textOf = (file: string) => this.#driver.ask('fileText', { file });
    const file = name && [name, `<${name}>`].find(textOf);
    const quoted = file && textOf(file)?.split('\n')[Number(number) - 1];
    this.#quoted.hidden = !quoted;
    this.#quoted.textContent = quoted?.trim() ?? '';
    if (!end || !this.#tools.asked) return;
    // The search ends some time after the press that began it, in the middle of a render.
    queueMicrotask(() => {
      if (end.line.file === 0) this.#tools.reveal(end.line.number);
      if (file) this.#tools.reveal(Number(number), file);
    });
  });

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
      items.map((item, index) =>
        item.idle ? make('span', {}, item.label) : this.#makeOption(item, { list: 'items', index }),
      ),
    ),
  );

  readonly #showChart = whenChanged(
    ({
      plot,
      plotFrames,
      march,
      texels,
      x,
      width,
    }: Pick<ToolPanel, 'plot' | 'plotFrames' | 'march' | 'texels'> & {
      x: number;
      width: number;
    }) => {
      this.#chart.replaceChildren(...texels.map(texelGrid));
      if (march) this.#chart.append(raySteps(march, width, this.#chart.clientHeight));
      if (!plot) return;
      const ends = make(
        'div',
        { class: 'ends' },
        make('span', {}, plot.high),
        make('span', {}, plot.low),
      );
      this.#chart.append(ends, plotFrames ? overFrames(plot, plotFrames) : curves(plot, x));
    },
  );

  readonly #showLegend = whenChanged((legend: Legend | null) => {
    this.#legend.hidden = !legend;
    this.#legend.replaceChildren(
      make('div', { class: 'scale' }, ...(legend ? legendScale(legend) : [])),
    );
  });

  readonly #showClaim = whenChanged((claim: FieldShape | undefined) =>
    this.#claim.replaceChildren(...(claim ? [claimedDistance(claim)] : [])),
  );
}
