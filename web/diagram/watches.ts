// The watches: a card for each, with its thumbnail, its line, its expression and its value.

import type { View, WatchedValue, WatchSpec } from '../api/protocol.ts';
import type { DiagramHost } from '../element/diagram_host.ts';
import { button, icon, make, putPicture, sentence, setText, whenChanged } from '../element/dom.ts';
import type { Driver } from '../element/pane.ts';
import { ValueCell } from '../element/value.ts';

/** The largest that the core takes. */
const LAST_LINE = 2 ** 31 - 1;

class WatchCard {
  readonly element: HTMLElement;
  /** Set while its own entry reaches the figure, so that the list can tell that from others. */
  entering = false;
  readonly #driver: Driver;
  readonly #canvas = make('canvas', { width: 1, height: 1 });
  readonly #thumbnail: HTMLButtonElement;
  readonly #place = make('span', {}, 'Line');
  readonly #line = make('input', { type: 'number', min: 1, 'aria-label': 'Line' });
  readonly #expression = make('input', {
    'aria-label': 'Expression',
    placeholder: 'length(p) < 0.5',
    autocapitalize: 'off',
    autocomplete: 'off',
    autocorrect: 'off',
    spellcheck: 'false',
    enterkeyhint: 'done',
  });
  readonly #cell = new ValueCell();
  readonly #note = make('span', { class: 'note' });
  readonly #find: HTMLButtonElement;
  /** Its place among the figure's watches. None until it has been entered. */
  #index: number | undefined;
  #file = '';
  #painted: number | undefined;
  /** Why what was typed could not be kept. It stays in the field. */
  #refusal = '';

  /** `leave` is for a new one that is given up. */
  constructor(driver: Driver, leave: () => void) {
    this.#driver = driver;
    const ask = (name: 'toggleWatch' | 'findWatch' | 'removeWatch') => () =>
      this.#index === undefined ? leave() : driver.act(name, { index: this.#index });
    this.#thumbnail = button('Show it in place of the result', ask('toggleWatch'), this.#canvas);
    this.#thumbnail.className = 'thumbnail';
    this.#thumbnail.disabled = true;
    this.#find = button(
      'Show where it holds, and pin one of those pixels',
      ask('findWatch'),
      'Find',
    );
    this.#find.hidden = true;
    this.element = make(
      'div',
      { part: 'watch', role: 'group', 'aria-label': 'Watch' },
      this.#thumbnail,
      make(
        'div',
        { class: 'asked' },
        make('label', {}, this.#place, this.#line),
        this.#expression,
        button('Remove this watch', ask('removeWatch'), icon('close')),
      ),
      make('div', { class: 'answer' }, this.#cell.element, this.#note, this.#find),
    );
    // Leaving a new one's field for its own Remove button must not enter it.
    this.element.addEventListener('change', () => this.isNew || this.#enter());
    this.element.addEventListener('keydown', (event) => {
      if (event.key === 'Enter' && event.target instanceof HTMLInputElement) this.#enter();
      if (event.key !== 'Escape' || this.#index !== undefined) return;
      event.preventDefault();
      leave();
    });
  }

  get isNew(): boolean {
    return this.#index === undefined;
  }

  suggest(spec: WatchSpec): void {
    this.#showSpec(spec);
    this.#showNote({ text: 'Type an expression, and press Enter.', isFlaw: false });
    this.#expression.focus();
    this.#expression.select();
  }

  show(watch: WatchedValue, index: number): void {
    this.#index = index;
    this.#showSpec(watch.spec);
    const flaw = this.#refusal || watch.flaw;
    this.#cell.show(flaw ? undefined : watch.value);
    this.#cell.element.hidden = !!flaw;
    this.#showNote({ text: flaw || watch.note, isFlaw: !!flaw });
    this.element.classList.toggle('stale', watch.stale);
    this.#find.hidden = !watch.canFind || !!flaw;
    this.#thumbnail.ariaPressed = `${watch.shown}`;
    this.#thumbnail.disabled = !!watch.flaw;
    this.#thumbnail.classList.toggle('outdated', watch.thumbnail === undefined);
    if (watch.thumbnail !== undefined && watch.thumbnail !== this.#painted) this.#paint(index);
    this.#painted = watch.thumbnail;
  }

  #paint(index: number): void {
    const picture = this.#driver.ask('watchThumbnail', { index });
    if (picture) putPicture(this.#canvas, picture);
  }

  #enter(): void {
    const line = Math.max(0, Math.min(Math.trunc(this.#line.valueAsNumber) || 0, LAST_LINE));
    const expression = this.#expression.value.trim().replace(/;$/, '');
    if (this.isNew && !expression) return;
    const request = { watch: { file: this.#file, line, expression }, index: this.#index };
    this.#refusal = this.#driver.ask('refusalOfWatch', request) ?? '';
    if (this.#refusal) return this.#showNote({ text: this.#refusal, isFlaw: true });
    this.entering = true;
    this.#driver.act('setWatch', request);
    this.entering = false;
  }

  readonly #showSpec = whenChanged(({ file, line, expression }: WatchSpec) => {
    this.#file = file;
    this.#refusal = '';
    setText(this.#place, file ? `${file}, line` : 'Line');
    this.#line.valueAsNumber = line;
    this.#expression.value = expression;
  });

  readonly #showNote = whenChanged(({ text, isFlaw }: { text: string; isFlaw: boolean }) => {
    this.#note.replaceChildren(...sentence(text));
    this.#note.title = text.replaceAll('`', '');
    this.#note.classList.toggle('flaw', isFlaw);
    this.#expression.ariaInvalid = `${isFlaw}`;
  });
}

export class WatchList {
  readonly #host: DiagramHost;
  readonly #element = make('div', { part: 'watches', hidden: '' });
  readonly #cards: WatchCard[] = [];
  #draft: WatchCard | undefined;

  constructor(host: DiagramHost) {
    this.#host = host;
    host.drawer.prepend(this.#element);
  }

  add(): void {
    const { driver } = this.#host;
    this.#draft ??= this.#makeCard();
    this.#element.append(this.#draft.element);
    this.#element.hidden = false;
    this.#draft.suggest(driver.ask('suggestWatch'));
  }

  render({ hasWatches, frame }: View): void {
    if (!hasWatches && this.#cards.length === 0) return;
    const watches = this.#host.driver.ask('watches');
    // A new card stays the same element once it is entered, and so keeps the focus.
    if (this.#draft?.entering && watches.length > this.#cards.length) {
      this.#cards.push(this.#draft);
      this.#draft = undefined;
    }
    while (this.#cards.length < watches.length) {
      const card = this.#makeCard();
      this.#element.insertBefore(card.element, this.#draft?.element ?? null);
      this.#cards.push(card);
    }
    for (const card of this.#cards.splice(watches.length)) this.#remove(card);
    watches.forEach((watch, index) => this.#cards[index]?.show(watch, index));
    this.#element.style.setProperty('--frame-aspect', `${frame[0] / frame[1]}`);
    this.#element.hidden = !this.#element.hasChildNodes();
  }

  #makeCard(): WatchCard {
    const card: WatchCard = new WatchCard(this.#host.driver, () => {
      this.#draft = undefined;
      this.#remove(card);
      this.#element.hidden = !this.#element.hasChildNodes();
    });
    return card;
  }

  #remove(card: WatchCard): void {
    if (card.element.matches(':focus-within'))
      this.#host.stage.picture.focus({ preventScroll: true });
    card.element.remove();
  }
}
