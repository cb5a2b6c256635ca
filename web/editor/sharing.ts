// The dialog that hands a shader on.

import { button, icon, make, sentence } from '../element/dom.ts';
import { download } from './exports/files.ts';
import { type Product, PRODUCTS, type Subject } from './exports/products.ts';

export type Sharing = keyof typeof PRODUCTS;

/** Past this, laying out the preview would stall the page. */
const LONGEST_PREVIEW = 100_000;
const MOMENTARY: Sharing[] = ['Link', 'Embed', 'Iframe'];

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

function buttonsOf({ content, fileName, instead }: Product): HTMLElement[] {
  const buttons = fileName
    ? [button(`Save ${fileName}`, () => download(fileName, content), 'Download')]
    : [];
  if (typeof content === 'string') {
    const write = async () => navigator.clipboard.writeText(content);
    const copy = button(
      'Copy to the clipboard',
      () => {
        write().then(
          () => (copy.textContent = 'Copied'),
          () => (copy.textContent = 'Blocked: select the text and copy it'),
        );
      },
      'Copy',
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
    const state = { ...figure.state };
    if (subject.hasClock && (momentary ? !paused.checked : wasPlaying)) delete state.paused;
    let parts: Node[];
    try {
      const product = await PRODUCTS[name]({ ...subject, work: { ...subject.work, state } });
      const option =
        momentary && subject.hasClock
          ? [make('label', {}, paused, 'Open paused at this moment')]
          : [];
      parts = [
        make('p', {}, ...sentence(product.about)),
        previewOf(product.content, name),
        ...product.cautions.map((text) => make('p', { class: 'caution' }, ...sentence(text))),
        make('footer', {}, ...option, ...buttonsOf(product)),
      ];
    } catch (error) {
      parts = [
        make('p', { class: 'caution', role: 'alert' }, ...sentence((error as Error).message)),
      ];
    }
    if (ticket !== asked) return;
    body.replaceChildren(...parts);
    body.ariaBusy = null;
  };

  const names = Object.keys(PRODUCTS) as Sharing[];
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
  (tabs.children[names.indexOf(first)] as HTMLElement).focus();
  void show(first);
}
