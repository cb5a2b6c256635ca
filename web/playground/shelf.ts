// The dialog that lists the drafts and the examples.

import { DraftList } from '../editor/drafts/list.ts';
import { make } from '../element/dom.ts';
import { PLAYGROUND } from '../store/draft_keys.ts';
import { listDrafts } from '../store/drafts.ts';
import { exampleFile, loadExamples } from './examples.ts';
import { exampleAddress } from './route.ts';

export class Shelf {
  readonly #drafts: DraftList;
  readonly #examples: HTMLElement;

  constructor(dialog: HTMLDialogElement) {
    this.#drafts = new DraftList(PLAYGROUND, dialog);
    this.#examples = dialog.querySelector('#examples ul') as HTMLElement;
    dialog.querySelector('#drafts')?.append(this.#drafts.element);
    dialog.addEventListener('click', ({ target }) => {
      if (target === dialog || (target as Element).closest('a, #close, #choose')) dialog.close();
    });
  }

  open(): void {
    this.#drafts.element.parentElement?.toggleAttribute('hidden', listDrafts().length === 0);
    this.#drafts.open();
    if (!this.#examples.querySelector('a')) void this.#showExamples();
  }

  async #showExamples(): Promise<void> {
    const items = await loadExamples().then(
      (examples) =>
        examples.map(({ name, summary, work }) => {
          const { href } = exampleFile(`${name}.png`);
          const picture = make('img', { src: href, alt: '', width: 384, height: 240 });
          return make(
            'a',
            { href: exampleAddress(name) },
            picture,
            make('b', {}, work.title),
            make('small', {}, summary),
          );
        }),
      (error: Error) => [`The examples did not load: ${error.message}.`],
    );
    this.#examples.replaceChildren(...items.map((item) => make('li', {}, item)));
  }
}
