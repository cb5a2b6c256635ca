// Adds depth to the listing on request: loops, calls, sub-expressions and the inspector's marks.

import type { LineMarks, NamedSite, PointedExpression, View } from '../../api/protocol.ts';
import type { CodePane } from '../code.ts';
import type { Details, Diagrams, Tip } from '../diagram_host.ts';
import type { DiagramLoader } from '../diagram_loader.ts';
import { button, whenChanged } from '../dom.ts';
import type { Driver, Pane } from '../pane.ts';
import { NO_MARKS, Scope, type Spot } from './scope.ts';

export class DepthPane implements Pane {
  readonly #driver: Driver;
  readonly #code: CodePane;
  readonly #diagrams: DiagramLoader;
  readonly #more: HTMLButtonElement;
  #details: Details | undefined;
  #root: Scope | undefined;
  #marks = NO_MARKS;
  /** Where the picture was chosen, if that was inside an open call. */
  #inner: (Spot & { place?: string }) | undefined;
  #chosen: Spot | undefined;
  #resting: [Spot, MouseEvent?] | undefined;
  /** The line whose details are open. They follow the chosen line. */
  #detailed: Spot | undefined;

  constructor(driver: Driver, code: CodePane, diagrams: DiagramLoader) {
    this.#driver = driver;
    this.#code = code;
    this.#diagrams = diagrams;
    this.#more = this.#makeChip(() => this.#chosen);

    const pane = code.element;
    const spotOf = (event: Event) => this.#root?.find(event.target as Element);
    pane.addEventListener('pointermove', (event) => {
      if (event.pointerType !== 'touch')
        this.#pointAt(event.buttons ? undefined : spotOf(event), event);
    });
    for (const type of ['pointerleave', 'scroll', 'keydown'])
      pane.addEventListener(type, () => this.#pointAt());
    pane.addEventListener('focusout', () =>
      queueMicrotask(() => pane.matches(':focus-within') || this.#pointAt()),
    );
    // A double click would otherwise select a word, and choose nothing.
    pane.addEventListener('mousedown', (event) => {
      if (event.detail === 2 && this.#pointAt(spotOf(event), event)) event.preventDefault();
    });
    pane.addEventListener('click', (event) => this.#onClick(event, spotOf(event)), {
      capture: true,
    });
  }

  render(view: View): void {
    if (view.listing) this.#root = this.#inner = this.#detailed = undefined;
    if (view.listing) this.#pointAt();
    const fresh = !this.#root && this.#start();
    this.#marks = view.inspection?.marks ?? this.#marks;
    this.#code.element.classList.toggle('asks-why', !!this.#marks.lit);
    if (view.values || fresh) {
      this.#root?.showRun(view.values?.only);
      this.#root?.showMarks(this.#marks);
    }
    this.#showMarks(this.#marks);
    this.#followChosen(view);
    this.#showDetails();
    if (view.values) this.#tip?.refresh();
  }

  closeAll(): void {
    this.#detailed = undefined;
    this.#root?.closeAll();
  }

  get #tip(): Tip | undefined {
    return this.#diagrams.loaded?.tip;
  }

  /** The tip comes with the diagrams. Until then, where the pointer rests is kept for it. */
  #pointAt(spot?: Spot, event?: MouseEvent): PointedExpression | undefined {
    this.#resting = spot && [spot, event];
    if (spot) this.#diagrams.offer(this.#catchUp);
    return this.#tip?.pointAt(spot, event) ?? undefined;
  }

  readonly #catchUp = () => {
    this.#root?.showRun();
    this.#tip?.pointAt(this.#resting?.[0], this.#resting?.[1]);
  };

  readonly #showMarks = whenChanged((marks: LineMarks) => this.#root?.showMarks(marks));

  #start(): boolean {
    const listing = this.#driver.ask('listCall', { path: [] });
    if (!listing) return false;
    this.#root = new Scope(
      this.#driver,
      () => this.#diagrams.offer(this.#catchUp),
      [],
      this.#code.rows,
    );
    this.#root.callLines = new Set(listing.callLines);
    this.#offerCalls(this.#root);
    return true;
  }

  /** A line with no value cannot be chosen, so its calls need a way in of their own. */
  #offerCalls(scope: Scope): void {
    for (const line of scope.callLines) {
      const row = scope.rows.get(line);
      if (row && !row.chooser)
        row.occurrence.parentElement?.append(this.#makeChip(() => ({ scope, line, row })));
    }
  }

  #makeChip(spotOf: () => Spot | undefined): HTMLButtonElement {
    const toggle = (diagrams: Diagrams) => {
      this.#details ??= diagrams.makeDetails((call, spot) => this.#toggleCall(call, spot));
      const spot = spotOf();
      this.#detailed = spot?.row === this.#detailed?.row ? undefined : spot;
      this.#showDetails();
      this.#code.scrollTo(this.#detailed && this.#details.element);
    };
    const chip = button(
      'Its exact value, its parts and its calls',
      () => this.#diagrams.use(toggle),
      'More',
    );
    chip.className = 'chip';
    return chip;
  }

  #followChosen({ chosen }: View): void {
    if (this.#inner) this.#inner.place ??= chosen?.place;
    if (
      this.#inner &&
      (this.#inner.place !== chosen?.place || !this.#inner.row.element.isConnected)
    ) {
      this.#inner = undefined;
    }
    const row = this.#root?.rows.get(chosen?.line ?? 0);
    const spot =
      this.#inner ?? (row && this.#root && { scope: this.#root, line: chosen?.line ?? 0, row });
    if (spot?.row === this.#chosen?.row) return;

    if (this.#chosen?.scope.path.length) this.#chosen.row.element.removeAttribute('aria-current');
    this.#inner?.row.element.setAttribute('aria-current', 'true');
    this.#chosen = spot;
    this.#detailed &&= spot;
    this.#more.remove();
    spot?.row.occurrence.parentElement?.append(this.#more);
  }

  #showDetails(): void {
    if (!this.#detailed?.row.element.isConnected) this.#detailed = undefined;
    this.#more.ariaExpanded = `${!!this.#chosen && this.#detailed?.row === this.#chosen.row}`;
    this.#details?.show(this.#detailed);
  }

  #toggleCall(call: NamedSite, { scope, row }: Spot): void {
    const close = () => {
      row.chooser?.focus({ preventScroll: true });
      scope.closeCall(call.site);
    };
    if (scope.isOpen(call.site)) return scope.closeCall(call.site);
    const opened = this.#details && scope.openCall(call, this.#details.element, close);
    if (!opened) return;
    this.#offerCalls(opened);
    opened.showRun();
    opened.showMarks();
    this.#showDetails();
    this.#code.scrollTo([...opened.rows.values()].slice(0, 6).at(-1)?.element);
  }

  /** The first click chooses a line, and a click within the chosen line chooses a part of it. */
  #onClick(event: MouseEvent, spot: Spot | undefined): void {
    if (!spot || `${getSelection() ?? ''}` !== '') return;
    if ((event.target as Element).closest('.chip')) return event.preventDefault();
    const expression = this.#pointAt(spot, event);
    const part = spot.row === this.#chosen?.row ? expression : null;
    const { path } = spot.scope;
    const inner = path.length > 0;
    if (part || (inner && spot.row.chooser)) {
      event.preventDefault();
      // The listing would scroll to the function's own definition.
      const { scrollTop } = this.#code.element;
      this.#inner = inner ? { ...spot } : undefined;
      if (part) this.#driver.act('chooseSite', { path, site: part.site });
      else this.#driver.act('chooseLineIn', { path, line: spot.line });
      this.#code.element.scrollTop = scrollTop;
    } else if (!inner && spot.row.chooser) {
      this.#inner = undefined;
    }
    // Choosing may move the rows, and changes the hint.
    requestAnimationFrame(() => this.#code.element.isConnected && this.#tip?.refresh());
  }
}
