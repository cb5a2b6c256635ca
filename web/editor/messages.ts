// What the editor has to tell the reader, above the figure. Each topic has one message at most.

import { button, icon, make, sentence } from '../element/dom.ts';

export type Topic = 'storage' | 'fork' | 'opening' | 'held';
export type Offer = [label: string, accept: () => void];

export class Messages {
  readonly element = make('div', { class: 'messages', role: 'status' });
  readonly #shown = new Map<Topic, { text: string; element: HTMLElement }>();

  /** A message with offers stays until it is cleared; any other can be dismissed. */
  show(topic: Topic, text: string, ...offers: Offer[]): void {
    if (this.#shown.get(topic)?.text === text) return;
    this.clear(topic);
    const buttons = offers.map(([label, accept]) => button(label, accept, label));
    if (offers.length === 0)
      buttons.push(button('Dismiss', () => this.clear(topic), icon('close')));
    const element = make(
      'div',
      { part: 'notice', 'data-topic': topic },
      make('span', {}, ...sentence(text)),
      ...buttons,
    );
    this.#shown.set(topic, { text, element });
    this.element.append(element);
  }

  clear(...topics: Topic[]): void {
    for (const topic of topics) {
      this.#shown.get(topic)?.element.remove();
      this.#shown.delete(topic);
    }
  }
}
