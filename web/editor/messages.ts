// What the editor has to tell the reader. Each topic has one message at most.

import { button, icon, make, sentence } from '../element/dom.ts';

export type Topic =
  'storage' | 'keeping' | 'fork' | 'images' | 'reset' | 'opening' | 'held' | 'removed';
export type Offer = [label: string, accept: () => void];

const offerButton = ([label, accept]: Offer) => button(label, accept, label);

export class Messages {
  readonly #list = make('div', { class: 'told', role: 'status' });
  readonly element = make('div', { class: 'messages' }, this.#list);
  readonly #shown = new Map<Topic, { text: string; element: HTMLElement }>();

  /** A message with an offer stays until it is cleared; any other can be dismissed. */
  show(topic: Topic, text: string, offer?: Offer): void {
    this.#put(topic, text, offer ? [offerButton(offer)] : [this.#dismissButton(topic)]);
  }

  /** An offer that the reader is free to turn down. */
  suggest(topic: Topic, text: string, offer: Offer, dismissed?: () => void): void {
    this.#put(topic, text, [offerButton(offer), this.#dismissButton(topic, dismissed)]);
  }

  #dismissButton(topic: Topic, dismissed?: () => void): HTMLElement {
    const dismiss = () => {
      this.clear(topic);
      dismissed?.();
    };
    return button('Dismiss', dismiss, icon('close'));
  }

  #put(topic: Topic, text: string, buttons: HTMLElement[]): void {
    if (this.#shown.get(topic)?.text === text) return;
    this.clear(topic);
    const element = make(
      'div',
      { part: 'notice', 'data-topic': topic },
      make('span', {}, ...sentence(text)),
      ...buttons,
    );
    this.#shown.set(topic, { text, element });
    this.#list.append(element);
  }

  clear(...topics: Topic[]): void {
    for (const topic of topics) {
      this.#shown.get(topic)?.element.remove();
      this.#shown.delete(topic);
    }
  }
}
