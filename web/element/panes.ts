// A figure's whole interface: its panes, and how they are laid out.

import type { Notice, View } from '../api/protocol.ts';
import { LAYOUTS, parseAspect } from './attributes.ts';
import { Bar } from './bar.ts';
import { CodePane } from './code.ts';
import { ControlsPane } from './controls.ts';
import { DiagramLoader } from './diagram_loader.ts';
import { ColumnDividers } from './dividers.ts';
import { button, make, sentence, whenChanged } from './dom.ts';
import { DepthPane } from './inspect/depth.ts';
import { ToolsPane, watchButton } from './inspect/tools.ts';
import { listenForKeys } from './keys.ts';
import { LegendPane } from './legend.ts';
import type { Driver, Pane } from './pane.ts';
import { PlotRoom } from './plot_room.ts';
import { Readouts } from './readouts.ts';
import { measureRoom } from './room.ts';
import { followScheme } from './scheme.ts';
import { Stage } from './stage.ts';

/** In a figure narrower than this, the code goes under the picture. */
const SIDE_BY_SIDE_WIDTH = 820;

const NOTICE_BUTTONS = {
  fullResolution: 'Draw in full',
  leaveHalf: 'Back to 32 bits',
  runAgain: 'Run again',
  bringBackInput: 'Bring it back',
};

export class Panes implements Pane {
  readonly stage: Stage;
  readonly code: CodePane;
  readonly bar: Bar;
  readonly tools: ToolsPane;
  readonly diagrams: DiagramLoader;
  readonly depth: DepthPane;
  readonly dividers: ColumnDividers;
  /** Holds the code, and whatever stands in for it or under it. */
  readonly column = make('div', { class: 'column' });
  /** Between the two panes and the controls, for what opens on request. */
  readonly drawer = make('div', { class: 'drawer' });
  readonly root = make('div', { class: 'figure loading' });
  /** As wide as the figure and of no height, so that laying out cannot resize it. */
  readonly ruler = make('div', { class: 'ruler' });
  /** More may be added. */
  readonly all: Pane[];
  /** About attributes that make no sense. */
  problems: string[] = [];
  /** The reader has changed the code, so what the author's attributes name in it may be gone. */
  edited = false;
  /** Set while an editor stands in for the listing. */
  revealInEditor: ((line: number, file?: string) => void) | undefined;
  readonly #host: HTMLElement;
  readonly #driver: Driver;
  readonly #main: HTMLElement;
  readonly #plot: PlotRoom;
  readonly #notices = make('div', { class: 'notices', role: 'status' });
  readonly #failure = make('div', { class: 'failure', part: 'failure', role: 'alert', hidden: '' });
  readonly #watch: HTMLElement;
  readonly #readScheme: () => void;
  #fixedAspect: number | undefined;
  #begun = false;

  constructor(host: HTMLElement & { reset(): void; restart(): void }, driver: Driver) {
    this.#host = host;
    this.#driver = driver;
    this.stage = new Stage(driver);
    this.code = new CodePane(driver, (from) =>
      this.diagrams.use((loaded) => loaded.followName(from)),
    );
    this.bar = new Bar(driver, () => host.reset());
    const legend = new LegendPane(
      driver,
      () => this.stage.picture.focus({ preventScroll: true }),
      (opener) => this.diagrams.use((loaded) => loaded.toggleLevels(opener)),
    );
    const readouts = new Readouts();
    const controls = new ControlsPane(driver);
    this.tools = new ToolsPane(driver, (line, file) => {
      if (this.revealInEditor) this.revealInEditor(line, file);
      else if (!file) this.code.reveal(line);
    });
    const { root, stage, code, tools, column, drawer } = this;
    this.#plot = new PlotRoom(root, stage.element, column);
    this.diagrams = new DiagramLoader(
      {
        figure: host,
        driver,
        root,
        stage,
        code,
        tools,
        plot: this.#plot,
        column,
        drawer,
        bar: this.bar.element,
      },
      (message) => this.showFailure(message),
    );
    this.#watch = watchButton(() => this.diagrams.use((loaded) => loaded.addWatch()));
    this.depth = new DepthPane(driver, code, this.diagrams);
    this.all = [
      stage,
      legend,
      code,
      readouts,
      this.diagrams,
      this.depth,
      controls,
      this.bar,
      this.tools,
    ];
    // Those that come and go are first, so that they move none of the others.
    const [always, sometimes] = [true, false].map((steady) =>
      this.tools.buttons.filter(({ dataset }) => (dataset.when === 'always') === steady),
    );
    this.bar.tools.append(this.#watch, ...(sometimes ?? []), ...(always ?? []));
    this.bar.remarks.append(...this.tools.remarks);
    this.drawer.append(this.tools.drawer);
    this.stage.overlay.append(this.tools.tint);

    this.stage.element.append(legend.banner, legend.legend);
    column.append(readouts.element, code.element);
    // A picture of a given shape grows taller as it grows wider.
    this.dividers = new ColumnDividers(
      root,
      column,
      () => root.matches('.shaped') && this.layOut(),
    );
    this.#main = make('div', { class: 'main' }, this.stage.element, this.column);
    const footer = make('div', { class: 'footer' }, controls.element, this.bar.element);
    root.append(this.#failure, this.#main, this.drawer, this.#notices, footer);
    this.#readScheme = followScheme(this.ruler, this.root);
    const sizes = new ResizeObserver(() => this.#measure());
    sizes.observe(host);
    sizes.observe(this.stage.element);
    listenForKeys(this.root, this.stage.picture, driver);
    // A browser does not scroll to a focus that is on the screen, even behind the picture.
    this.root.addEventListener('keyup', ({ key, target }) => {
      const focused = target as HTMLElement;
      if (key === 'Tab' && !focused.isContentEditable) focused.scrollIntoView({ block: 'nearest' });
    });
    // A stand-in's mark sets its input, and the button beside that input's control lets it go.
    const hold = (event: Event) => {
      const { dataset, localName } = event.target as HTMLElement;
      const name = dataset.input;
      if (!name) return;
      event.stopPropagation();
      void this.diagrams.use(() => driver.act('holdInput', { name, held: localName === 'span' }));
    };
    root.addEventListener('click', hold, { capture: true });
    // The GPU's run of a pixel needs the deferred part. A finger that only scrolls never lifts here.
    for (const type of ['mousemove', 'pointerup', 'keydown']) {
      this.root.addEventListener(type, () => this.diagrams.offer(), { capture: true });
    }
    for (const type of ['pointerdown', 'keydown']) {
      this.root.addEventListener(type, () => (this.#begun = true), { capture: true });
    }
  }

  render(view: View): void {
    this.root.classList.toggle('compares', view.compares);
    this.#watch.dataset.when = view.chosen || view.hasWatches ? 'chosen' : 'editing';
    for (const pane of this.all) pane.render(view);
    const problems = [...this.problems, ...(this.edited ? [] : this.diagrams.problems)];
    this.#showNotices([
      ...problems.map((text): Notice => ({ text, action: 'none' })),
      ...view.notices,
    ]);
    const aspect = view.fixed ? view.frame[0] / view.frame[1] : undefined;
    if (aspect !== this.#fixedAspect) {
      this.#fixedAspect = aspect;
      this.layOut();
    }
  }

  /** With no message, takes the last one away. */
  showFailure(message?: string, retry?: () => void): void {
    this.#failure.hidden = !message;
    this.#failure.replaceChildren(make('span', {}, ...sentence(message ?? '')));
    if (retry) this.#failure.append(button('Try again', retry, 'Try again'));
  }

  /** Scrolls the start of the code out from behind a sticky picture. */
  uncoverCode(): void {
    const covered = () =>
      this.root.dataset.layout === 'stack' &&
      this.column.getBoundingClientRect().top <
        this.stage.element.getBoundingClientRect().bottom - 1;
    if (covered()) this.root.scrollTop = 0;
    if (covered()) this.column.scrollIntoView({ behavior: 'instant' });
  }

  #measure(): void {
    measureRoom(this.#host, this.ruler, this.root);
    this.root.style.setProperty('--cover', `${this.stage.element.offsetHeight}px`);
  }

  /** Fits a new listing, unless the reader has begun: the picture's size is part of its values. */
  fitListing(ofAnotherPass = false): void {
    if (!this.#begun && !ofAnotherPass) this.#holdHeight();
    this.dividers.place();
  }

  /** Asks for the height that the code has now. From then on it scrolls, or fills what is given. */
  #holdHeight(): void {
    const main = this.#main;
    main.classList.remove('held');
    main.style.height = '';
    const layout = this.root.dataset.layout;
    if ((layout !== 'side' && layout !== 'code') || this.code.rows.size === 0) return;
    main.style.height = `${Math.ceil(parseFloat(getComputedStyle(main).height))}px`;
    main.classList.add('held');
  }

  layOut(): void {
    this.#readScheme();
    const asked = LAYOUTS.find((layout) => layout === this.#host.getAttribute('layout'));
    const wide = this.ruler.offsetWidth >= SIDE_BY_SIDE_WIDTH;
    this.root.dataset.layout = (asked ?? 'side') === 'side' ? (wide ? 'side' : 'stack') : asked;
    this.#plot.place();
    const aspect = parseAspect(this.#host.getAttribute('aspect')) ?? this.#fixedAspect;
    this.root.classList.toggle('shaped', !!aspect);
    this.root.style.setProperty('--aspect', aspect ? `${aspect}` : null);
    this.#holdHeight();
    this.#measure();
    const label = this.#host.getAttribute('label') ?? 'The shader’s picture';
    this.stage.picture.ariaLabel = `${label.replace(/\.$/, '')}. The arrow keys move the probe.`;
  }

  readonly #showNotices = whenChanged((notices: Notice[]) => {
    const items = notices.map(({ text, action }) => {
      const notice = make('div', { part: 'notice' }, make('span', {}, ...sentence(text)));
      if (action === 'none') return notice;
      const { act } = this.#driver;
      const press = () =>
        action === 'leaveHalf' ? act('computeInHalves', { on: false }) : act(action);
      notice.append(button('', press, NOTICE_BUTTONS[action]));
      return notice;
    });
    this.#notices.replaceChildren(...items);
  });
}
