// The dialog that hands a shader on.

import type { ShadertoyTab } from '../api/protocol.ts';
import { button, icon, make, sentence } from '../element/dom.ts';
import { resumable } from '../store/recording.ts';
import { download } from './exports/files.ts';
import { isWgsl, type Product, PRODUCTS, type Subject } from './exports/products.ts';

export type Sharing = keyof typeof PRODUCTS;

/** Past this, laying out the preview would stall the page. */
const LONGEST_PREVIEW = 100_000;
const MOMENTARY: Sharing[] = ['Link', 'Embed', 'Iframe'];
/** No link has room for a captured frame, and no other host could draw it. */
const OF_CAPTURE: Sharing[] = ['Embed', 'PNG', 'File'];

function previewOf(content: string | Blob, label: string): HTMLElement {
  if (typeof content !== 'string') {
    const canvas = make('canvas', { role: 'img', 'aria-label': 'The picture' });
    void createImageBitmap(content).then((bitmap) => {
      Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
      canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(bitmap);
    });
    return canvas;
  }
  if (content.length > LONGEST_PREVIEW)
    return make(
      'p',
      { class: 'unshown' },
      `It has ${content.length.toLocaleString('en')} characters, too many to show here.`,
    );
  const area = make('textarea', {
    readonly: '',
    spellcheck: 'false',
    'aria-label': label,
    wrap: content.includes('\n') ? 'off' : 'soft',
  });
  area.value = content;
  area.addEventListener('focus', () => area.select());
  return area;
}

/** With a `tab`, that is what is copied. */
function buttonsOf(
  { content, fileName, instead, tabs = [] }: Product,
  tab?: ShadertoyTab,
): HTMLElement[] {
  const several = tab && tabs.length > 1;
  const buttons = fileName
    ? [
        button(
          `Save ${fileName}`,
          () => download(fileName, content),
          several ? 'Download all' : 'Download',
        ),
      ]
    : [];
  if (typeof content === 'string') {
    const write = async () => navigator.clipboard.writeText(tab?.code ?? content);
    const copy = button(
      'Copy to the clipboard',
      () => {
        write().then(
          () => (copy.textContent = 'Copied'),
          () => (copy.textContent = 'Blocked: select the text and copy it'),
        );
      },
      several ? `Copy ${tab.name}` : 'Copy',
    );
    copy.ariaLive = 'polite';
    buttons.push(copy);
  }
  if (instead?.fileName) {
    const { fileName: name, content: whole } = instead;
    buttons.push(button(`Save ${name}`, () => download(name, whole), 'Download the file'));
  }
  buttons.at(-1)?.classList.add('primary');
  return buttons;
}

/** Fills `body` with a product, or with one of its tabs and the way to the others. */
function showProduct(
  body: HTMLElement,
  product: Product,
  label: string,
  options: Node[],
  at = 0,
): void {
  const { tabs = [] } = product;
  const tab = tabs[at];
  const choices = tabs.map(({ name }, index) => {
    const choose = () => {
      showProduct(body, product, label, options, index);
      body.querySelector<HTMLElement>('.parts [aria-pressed=true]')?.focus();
    };
    return Object.assign(button('', choose, name), { ariaPressed: `${index === at}` });
  });
  const channels = tab?.channels.map((text) => make('li', {}, ...sentence(text))) ?? [];
  body.replaceChildren(
    make('p', {}, ...sentence(product.about)),
    ...(tabs.length > 1
      ? [make('div', { class: 'parts', role: 'group', 'aria-label': 'Tab' }, ...choices)]
      : []),
    previewOf(tab?.code ?? product.content, label),
    ...(channels.length > 0
      ? [make('ul', { class: 'caution', 'aria-label': 'Channels' }, ...channels)]
      : []),
    ...product.cautions.map((text) => make('p', { class: 'caution' }, ...sentence(text))),
    make('footer', {}, ...options, ...buttonsOf(product, tab)),
  );
}

export function openSharing(subject: Subject & { hasClock: boolean }, first: Sharing): void {
  const { figure, panes } = subject.host;
  // The sender goes on seeing the moment that is being sent.
  const wasPlaying = figure.playing;
  if (subject.hasClock) figure.playing = false;
  const paused = make('input', { type: 'checkbox', checked: '' });
  const body = make('div', { class: 'product' });
  const tabs = make('div', { class: 'tabs', role: 'group', 'aria-label': 'Form' });
  const close = button('Close', () => dialog.close(), icon('close'));
  const dialog = make(
    'dialog',
    { class: 'sharing', 'aria-label': 'Share and export' },
    make('header', {}, make('h2', {}, 'Share and export'), close),
    tabs,
    body,
  );

  let asked = 0;
  const show = async (name: Sharing) => {
    const ticket = ++asked;
    for (const tab of tabs.children) tab.ariaPressed = `${tab.textContent === name}`;
    body.ariaBusy = 'true';
    paused.onchange = () => void show(name).then(() => paused.focus());
    const momentary = MOMENTARY.includes(name);
    let state = { ...figure.state };
    if (subject.hasClock && (momentary ? !paused.checked : wasPlaying)) delete state.paused;
    state = resumable(state);
    const options =
      momentary && subject.hasClock
        ? [make('label', {}, paused, 'Open paused at this moment')]
        : [];
    try {
      const product = await PRODUCTS[name]({ ...subject, work: { ...subject.work, state } });
      if (ticket !== asked) return;
      showProduct(body, product, name, options);
    } catch (error) {
      if (ticket !== asked) return;
      body.replaceChildren(
        make('p', { class: 'caution', role: 'alert' }, ...sentence((error as Error).message)),
      );
    }
    body.ariaBusy = null;
  };

  const isCaptured = 'draw' in figure.state;
  const names = (Object.keys(PRODUCTS) as Sharing[]).filter((name) =>
    isCaptured ? OF_CAPTURE.includes(name) : name !== 'GLSL' || !isWgsl(subject),
  );
  tabs.append(...names.map((name) => button('', () => void show(name), name)));
  // Its keys are not the figure's: Escape would leave the chosen line.
  dialog.addEventListener('keydown', (event) => event.stopPropagation());
  dialog.addEventListener('click', (event) => event.target === dialog && dialog.close());
  dialog.addEventListener('close', () => {
    dialog.remove();
    if (subject.hasClock && wasPlaying && figure.isConnected) figure.playing = true;
  });
  panes.root.append(dialog);
  dialog.showModal();
  const opening = names.includes(first) ? first : 'File';
  (tabs.children[names.indexOf(opening)] as HTMLElement).focus();
  void show(opening);
}
