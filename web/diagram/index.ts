// A figure's marks, plot, histogram, tools, watches, passes, frames, draws, explanations and ways to
// definitions. The core works out all of their geometry.

import type { NamedSite, SiteInScope, View } from '../api/protocol.ts';
import { diagramSettingsOf } from '../element/attributes.ts';
import type { NameRequest } from '../element/code.ts';
import type { Details, DiagramHost, Diagrams, MarkedVariable } from '../element/diagram_host.ts';
import { make, makeSvg, sentence } from '../element/dom.ts';
import type { Spot } from '../element/inspect/scope.ts';
import type { Pane } from '../element/pane.ts';
import { VERTEX } from './pass_options.ts';
import { DetailsStrip } from './details.ts';
import { DrawStrip } from './draw_strip.ts';
import { FrameBar } from './frame_bar.ts';
import { InputHints } from './input_hints.ts';
import { ListingLinks } from './listing_links.ts';
import { LevelsPanel } from './levels.ts';
import { MarkLayer } from './marks.ts';
import { hueStyle } from './markup.ts';
import { ColoredNames } from './names.ts';
import { PassTabs } from './pass_tabs.ts';
import { PlotPane } from './plot.ts';
import { ExpressionTip } from './pointing.ts';
import depthStyles from './style/depth.css';
import drawsStyles from './style/draws.css';
import drawingStyles from './style/drawing.css';
import figureStyles from './style/figure.css';
import frameStyles from './style/frames.css';
import levelsStyles from './style/levels.css';
import lineMarkStyles from './style/line_marks.css';
import linksStyles from './style/links.css';
import toolStyles from './style/tools.css';
import watchStyles from './style/watches.css';
import { paint } from './svg.ts';
import { ToolDrawer } from './tool_drawer.ts';
import { WatchList } from './watches.ts';

export { addCompanions, decodeMeshes } from '../element/meshes.ts';
export { hireWorkers } from '../worker/pool.ts';
export { deferredPart } from './deferred_part.ts';

let sheet: CSSStyleSheet | undefined;

class FigureDiagrams implements Diagrams {
  problems: string[] = [];
  variables: MarkedVariable[] = [];
  readonly tip: ExpressionTip;
  readonly #host: DiagramHost;
  readonly #marks: MarkLayer;
  readonly #plot: PlotPane;
  readonly #names: ColoredNames;
  readonly #links: ListingLinks;
  readonly #tool: ToolDrawer;
  readonly #watches: WatchList;
  readonly #ofFrames: Pane[];
  #levels: LevelsPanel | undefined;
  #details: DetailsStrip | undefined;
  #view: View | undefined;
  /** What the core was last told, and what the marks were last drawn from. */
  #settingsKey: string | undefined;
  #drawnKey = '';
  #colored = '';
  #pointed: SiteInScope | undefined;
  #highlight: string | null = null;

  constructor(host: DiagramHost) {
    this.#host = host;
    this.tip = new ExpressionTip(host.driver, this);
    host.root.append(this.tip.element);
    this.#marks = new MarkLayer(host);
    this.#plot = new PlotPane(host, () => this.#light());
    this.#names = new ColoredNames(host);
    this.#links = new ListingLinks(host);
    this.#tool = new ToolDrawer(host);
    this.#watches = new WatchList(host);
    this.#ofFrames = [
      new PassTabs(host),
      new FrameBar(host),
      new InputHints(host),
      new DrawStrip(host),
    ];
    host.root.addEventListener('pointermove', (event) => this.#onPointer(event));
    host.root.addEventListener('pointerdown', (event) => this.#onPointer(event));
    // A finger that scrolls the page is cancelled instead. This comes before the tap is rendered.
    host.stage.element.addEventListener(
      'pointerup',
      ({ pointerType }) => (host.tools.tapped = pointerType === 'touch'),
      { capture: true },
    );
    host.figure.addEventListener('linenamed', ({ detail }) =>
      host.code.scrollTo(host.code.rows.get(detail.line)?.element),
    );
    // A finger leaves as it lifts, and what it tapped stays lit.
    host.root.addEventListener('pointerleave', ({ pointerType }) => {
      if (pointerType !== 'touch') this.highlight = null;
    });
  }

  get highlight(): string | null {
    return this.#highlight;
  }

  set highlight(name: string | null) {
    if (name === this.#highlight) return;
    this.#highlight = name;
    this.#light(true);
    const options = { detail: { name }, bubbles: true, composed: true };
    this.#host.figure.dispatchEvent(new CustomEvent('highlightchange', options));
  }

  render(view: View): void {
    this.#view = view;
    this.#tool.render(view);
    this.tip.stale = view.probe.stale;
    if (this.#details) this.#details.stale = view.probe.stale;
    for (const pane of this.#ofFrames) pane.render(view);
    if (!view.hasShader) return;
    this.#levels?.render(view);
    this.#watches.render(view);
    const changed = this.#configure(view);
    const { revisions, origin, size, probe, handles, chosen } = view;
    const asked = [chosen?.name, view.inspection?.tool?.name];
    const key = JSON.stringify([revisions.values, origin, size, probe, handles, asked]);
    if (!changed && key === this.#drawnKey) return;
    this.#drawnKey = key;
    this.#drawMarks();
    this.#plot.draw(probe.stale);
  }

  sketch(place: SiteInScope): HTMLElement | undefined {
    const sketch = this.#view && this.#host.driver.ask('sketch', place);
    if (!sketch) return undefined;
    const [width, height] = sketch.drawing.size;
    const svg = makeSvg('svg', { width, height, viewBox: `0 0 ${width} ${height}` });
    paint(svg, sketch.drawing, 'panel');
    const caption = make('figcaption', {}, ...sentence(sketch.caption));
    return make('figure', { class: 'sketch', part: 'sketch' }, svg, caption);
  }

  markPoint(place?: SiteInScope): void {
    if (JSON.stringify(place) === JSON.stringify(this.#pointed)) return;
    this.#pointed = place;
    this.#drawMarks();
  }

  makeDetails(toggleCall: (call: NamedSite, spot: Spot) => void): Details {
    this.#details = new DetailsStrip(this.#host.driver, this, toggleCall);
    this.#details.stale = !!this.#view?.probe.stale;
    return this.#details;
  }

  toggleLevels(opener: HTMLElement): void {
    if (this.#view) (this.#levels ??= new LevelsPanel(this.#host, opener)).toggle(this.#view);
  }

  followName(from: NameRequest): void {
    // While the text has errors, the names are known only of an earlier one.
    if (this.#view && !this.#view.broken) this.#links.follow(from);
  }

  addWatch(): void {
    this.#watches.add();
  }

  close(): void {
    if (this.#view) this.#marks.draw(this.#view, false);
    this.#view = this.#settingsKey = undefined;
    this.#host.plot.shown = false;
  }

  /** Returns whether anything changed. A new listing comes with every new shader or pass. */
  #configure({ listing, pass }: View): boolean {
    const { figure, driver } = this.#host;
    // In another pass the author's names and lines would mean something else.
    const isAuthors = (figure.getAttribute('pass') ?? 'Image').startsWith(pass);
    const settings = diagramSettingsOf((name) => (isAuthors ? figure.getAttribute(name) : ''));
    const key = JSON.stringify(settings);
    if (!listing && key === this.#settingsKey) return false;
    const isNew = key !== this.#settingsKey;
    // An edit that takes one variable's mark away must not deal the colours out again.
    const colors = isNew ? settings.colors : `${settings.colors} ${this.#colored}`;
    const facts = driver.ask('setDiagram', { ...settings, colors });
    if (!facts) return false;
    // What stops working only when the code is changed is no fault of the author's, and just goes.
    this.problems = facts.problems
      .map(({ message }) => message)
      .filter((message) => isNew || this.problems.includes(message));
    if (isNew) this.#colored = facts.variables.map(({ name }) => name).join(' ');
    this.#settingsKey = key;
    this.#pointed = undefined;
    this.#host.plot.shown = facts.hasPlot;
    this.variables = facts.variables.map(({ name, hue, mentions }) => ({
      name,
      word: name.slice(name.indexOf('.') + 1),
      style: hueStyle(hue),
      mentions,
    }));
    this.#names.show(this.variables);
    return true;
  }

  #drawMarks(): void {
    const hasVertices = !!this.#view?.passes.some(({ name }) => name === VERTEX);
    const wanted = hasVertices || this.#host.figure.matches('[marks], [plot]') || !!this.#pointed;
    if (this.#view) this.#marks.draw(this.#view, wanted, this.#pointed);
    this.#light();
  }

  /** New drawings are unlit, so with nothing to light there is nothing to do. */
  #light(mayBeLit = false): void {
    if (!mayBeLit && this.#highlight === null) return;
    // An editor owns its elements, and lights them itself.
    const names = '.hued[data-variable]:not([part="editor"] *)';
    for (const each of this.#host.root.querySelectorAll<HTMLElement>(names))
      each.toggleAttribute('data-highlighted', each.dataset.variable === this.#highlight);
  }

  #onPointer(event: PointerEvent): void {
    const { stage } = this.#host;
    const target = event.target as Element;
    this.highlight = stage.element.contains(target)
      ? this.#marks.variableAt(stage.pointOf(event))
      : (target.closest<HTMLElement>('.hued')?.dataset.variable ?? null);
  }
}

/** The core must have its deferred part. */
export function addDiagrams(host: DiagramHost): Diagrams {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(
      [
        lineMarkStyles,
        depthStyles,
        drawingStyles,
        drawsStyles,
        figureStyles,
        frameStyles,
        levelsStyles,
        linksStyles,
        toolStyles,
        watchStyles,
      ].join(''),
    );
  }
  const shadow = host.root.getRootNode() as ShadowRoot;
  shadow.adoptedStyleSheets = [...shadow.adoptedStyleSheets, sheet];
  return new FigureDiagrams(host);
}
