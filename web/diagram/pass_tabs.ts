// Which pass's code, picture and values a figure shows.

import type { View } from '../api/protocol.ts';
import type { DiagramHost } from '../element/diagram_host.ts';
import { button, make, refill, whenChanged } from '../element/dom.ts';
import type { Driver, Pane } from '../element/pane.ts';
import { CornerPicker } from './corner_picker.ts';
import { PassOptions } from './pass_options.ts';

export class PassTabs implements Pane {
  readonly #driver: Driver;
  readonly #tabs = make('span', { class: 'names', role: 'group', 'aria-label': 'Passes' });
  readonly #options: PassOptions;
  readonly #corners: CornerPicker;
  readonly #element: HTMLElement;

  constructor({ driver, column }: DiagramHost) {
    this.#driver = driver;
    this.#options = new PassOptions(driver);
    this.#corners = new CornerPicker(driver);
    this.#element = make(
      'div',
      { part: 'passes', hidden: '' },
      this.#tabs,
      this.#options.element,
      this.#corners.element,
    );
    column.prepend(this.#element);
  }

  render(view: View): void {
    // A quad's tabs come when the reader is taken to a corner, and then stay for the way there.
    this.#element.hidden = view.passes.length < 2 || (this.#element.hidden && !view.offersTabs);
    this.#showTabs({ names: view.passes.map(({ name }) => name), pass: view.pass });
    this.#options.render(view);
    this.#corners.render(view);
  }

  readonly #showTabs = whenChanged(({ names, pass }: { names: string[]; pass: string }) => {
    const tabs = names.map((name) => {
      const tab = button('', () => this.#driver.act('showPass', { name }), name);
      tab.ariaPressed = `${name === pass}`;
      return tab;
    });
    refill(this.#tabs, tabs);
    const [first, shown] = [tabs[0], tabs[names.indexOf(pass)]];
    if (first && shown)
      this.#tabs.scrollLeft = shown.offsetLeft - first.offsetLeft - this.#tabs.clientWidth / 3;
  });
}
