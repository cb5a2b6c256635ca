// On the picture: whose it is, its channel, the size of its frame, and a button that fills the screen with it.

import type { View } from '../api/protocol.ts';
import { PassOptions } from '../diagram/pass_options.ts';
import { button, make, refill, setText, whenChanged } from '../element/dom.ts';
import type { EditorHost } from '../element/editor_host.ts';
import { editorIcon } from './icons.ts';
import { menu } from './menu.ts';

const SIZES = ['64 64', '512 512', '800 450', '1080 1080', '1920 1080', '3840 2160'];

export class PictureTools {
  readonly element: HTMLElement;
  readonly #host: EditorHost;
  readonly #pass: PassOptions;
  readonly #channel = button('Show the next channel alone', () => this.#nextChannel(), 'RGB');
  readonly #size = make('span', { class: 'size' });
  readonly #fill = button('Fill the screen', () => this.#toggle(), editorIcon('fill'));
  /** On an iPhone, or in a frame that may not take the screen, the window is all there is. */
  readonly #window = make('dialog', { class: 'filled', 'aria-label': 'The picture' });
  readonly #onChange: () => void;

  constructor(host: EditorHost, onChange = () => {}) {
    this.#host = host;
    this.#onChange = onChange;
    this.#pass = new PassOptions(host.driver);
    this.element = make(
      'div',
      { class: 'picture-tools' },
      this.#pass.element,
      this.#channel,
      this.#size,
      this.#fill,
    );
    // The stage would take these for probing.
    for (const type of ['pointerdown', 'pointermove', 'pointerup']) {
      this.element.addEventListener(type, (event) => event.stopPropagation());
    }
  }

  render(view: View, sized: boolean): void {
    this.#showSize([view.frame.join(' '), sized]);
    this.#pass.render(view);
    this.#showFilled(this.#filled);
    // A line's picture has its channels under its legend, and its banner needs the room.
    this.#channel.hidden = !!view.chosen?.name;
    setText(this.#channel, view.chosen?.channel.toUpperCase() || 'RGB');
  }

  get #filled(): boolean {
    return this.#host.panes.stage.element.matches(':fullscreen, .filled > *');
  }

  /** After the last comes the whole picture again. */
  #nextChannel(): void {
    const { ask, act } = this.#host.driver;
    const { names, shown = -1 } = ask('channels');
    act('showChannel', { channel: shown + 1 < names.length ? shown + 1 : undefined });
  }

  #toggle(): void {
    const stage = this.#host.panes.stage.element;
    if (document.fullscreenEnabled) {
      void (this.#filled ? document.exitFullscreen() : stage.requestFullscreen());
    } else if (this.#filled) {
      this.#window.close();
    } else {
      stage.replaceWith(this.#window);
      this.#window.append(stage);
      this.#window.showModal();
      this.#window.onclose = () => {
        this.#window.replaceWith(stage);
        this.#fill.focus({ preventScroll: true });
      };
    }
  }

  readonly #showFilled = whenChanged((filled: boolean) => {
    this.#fill.title = this.#fill.ariaLabel = filled
      ? 'Stop filling the screen'
      : 'Fill the screen';
    this.#fill.replaceChildren(editorIcon(filled ? 'shrink' : 'fill'));
  });

  readonly #showSize = whenChanged(([frame, sized]: [string, boolean]) => {
    const label = (size: string) => size.replace(' ', ' × ');
    const sizes = [...new Set(sized ? [frame, ...SIZES] : SIZES)].map(
      (size) => [size, label(size)] as const,
    );
    const select = menu(
      'Size in pixels',
      [['', sized ? 'Automatic' : `Auto ${label(frame)}`], ...sizes],
      sized ? frame : '',
      (size) => {
        const [width = 0, height = 0] = size.split(' ').map(Number);
        this.#host.driver.act('fixSize', size ? { size: [width, height] } : {});
        this.#onChange();
      },
    );
    refill(this.#size, [select]);
  });
}
