// Hears what is pasted or dropped, and takes it into the open shader or opens it as another.

import type { EditorHost } from '../element/editor_host.ts';
import { listed } from '../store/address.ts';
import { restoreArchive } from '../store/archive.ts';
import { Refusal, type Work } from '../store/work.ts';
import type { CodeEditor } from './code_editor.ts';
import { nameImages } from './image_binding.ts';
import { kindOfText, readIncoming, workOfJson, workOfText } from './incoming.ts';
import type { Messages } from './messages.ts';
import { TABS } from './passes.ts';
import type { SamplerPickers } from './samplers.ts';
import type { EditingSession } from './session.ts';
import { joinCubeFaces } from './stock_files.ts';

export interface ReceiverParts {
  host: EditorHost;
  messages: Messages;
  code: CodeEditor;
  samplers: SamplerPickers;
  session(): EditingSession;
  /** A whole shader has arrived. */
  open(work: Work): void;
}

function take(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

export class Receiver {
  readonly #parts: ReceiverParts;

  constructor(parts: ReceiverParts) {
    this.#parts = parts;
  }

  listen(surface: HTMLElement, signal: AbortSignal): void {
    // These capture, to come before CodeMirror, which would put a file's text at the cursor.
    surface.addEventListener('paste', (event) => this.#onPaste(event), { signal, capture: true });
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      surface.addEventListener(type, (event) => this.#onDrag(event), { signal, capture: true });
    }
  }

  /** Files from a drop, a paste or a chooser. An image goes to `sampler`, if one is named. */
  receive(chosen: File[], sampler?: string): void {
    const { host, messages } = this.#parts;
    const { ask } = host.driver;
    this.#explaining(async () => {
      const { main, files } = host.text.latest;
      const { missingFiles } = ask('bundleStatus');
      const present = Object.keys(files).filter((name) => name !== main);
      const incoming = await readIncoming(ask, chosen, [...missingFiles, ...present]);
      if (incoming.archive) messages.show('opening', await restoreArchive(incoming.archive));
      else if (incoming.work) this.#parts.open(incoming.work);
      else await this.#add(incoming.files, incoming.images, sampler);
    });
  }

  #explaining(attempt: () => Promise<void> | void): void {
    const { messages } = this.#parts;
    messages.clear('opening');
    (async () => attempt())().catch((error: Error) => {
      messages.show(
        'opening',
        error instanceof Refusal ? error.message : `That could not be read: ${error.message}`,
      );
    });
  }

  async #add(files: Work['files'], arrivals: Work['images'], sampler?: string): Promise<void> {
    const { host, messages, code, samplers } = this.#parts;
    const session = this.#parts.session();
    const images = await joinCubeFaces(host.driver.ask, arrivals);
    const { work } = session;
    const { missingFiles, missingImages } = host.driver.ask('bundleStatus');
    const { images: added, unasked } = nameImages(images, work.images, missingImages);
    const updated = Object.keys(files).filter((name) => Object.hasOwn(work.files, name));
    const fresh = Object.keys(files).filter(
      (name) => !updated.includes(name) && !missingFiles.includes(name),
    );
    const tabs = fresh.filter((name) => TABS.includes(name));
    const unnamed = fresh.filter((name) => !tabs.includes(name));
    for (const name of updated) code.replace(name, work.files[name] ?? '', files[name] ?? '');
    session.change({ files: { ...work.files, ...files }, images: { ...work.images, ...added } });
    await session.flush();
    if (session !== this.#parts.session()) return;

    const remarks = [];
    if (updated.length > 0)
      remarks.push(
        `Updated ${listed(updated)}. Undo, in a file’s tab, brings back its earlier text.`,
      );
    if (tabs.length > 0) remarks.push(`Added ${listed(tabs)} to the tabs.`);
    if (unnamed.length > 0) remarks.push(`Added ${listed(unnamed)}, for an \`#include\` to name.`);
    for (const image of sampler ? Object.keys(added) : unasked) {
      // A name that is taken gets a number before it.
      const stock = !sampler && host.driver.ask('stockFile', { name: image.replace(/^\d+-/, '') });
      if (stock) {
        samplers.replace(stock.standIn, image);
        remarks.push(`That file takes the place of the stand-in \`${stock.standIn}\`.`);
      } else if (!samplers.offer(image, sampler))
        remarks.push(
          `\`${image}\` is kept, but the shader has no free sampler yet. Once it does, its picker will offer the image.`,
        );
    }
    if (remarks.length > 0) messages.show('opening', remarks.join(' '));
    session.autosave.check();
  }

  #onPaste(event: ClipboardEvent): void {
    const path = event.composedPath();
    const text = event.clipboardData?.getData('text/plain') ?? '';
    const files = [...(event.clipboardData?.files ?? [])];
    if (
      path.some((node) => node instanceof HTMLInputElement && /text|search|number/.test(node.type))
    )
      return;
    // Copied text may come with a picture of itself.
    if (files.length > 0 && kindOfText(this.#parts.host.driver.ask, text) !== 'shader') {
      take(event);
      return this.receive(files);
    }
    this.#receiveText(text, event);
  }

  /** In the editor, plain code is an ordinary edit that can be undone. */
  #receiveText(text: string, event: Event): void {
    const inEditor = event.composedPath().includes(this.#parts.code.element);
    this.#explaining(() => {
      const { ask } = this.#parts.host.driver;
      const kind = kindOfText(ask, text);
      let work: Work | undefined;
      try {
        work = kind === 'shader' && !inEditor ? workOfText(text) : workOfJson(ask, kind, text);
      } catch (error) {
        take(event);
        throw error;
      }
      if (!work) return;
      take(event);
      this.#parts.open(work);
    });
  }

  #onDrag(event: DragEvent): void {
    const { host, code } = this.#parts;
    const path = event.composedPath();
    const transfer = event.dataTransfer;
    const hasFiles = !!transfer?.types.includes('Files');
    host.panes.root.classList.toggle('receiving', hasFiles && event.type === 'dragover');
    if (hasFiles || !path.includes(code.element)) take(event);
    if (event.type !== 'drop' || !transfer) return;
    const picker = path.find((node) => node instanceof HTMLElement && node.dataset.sampler) as
      HTMLElement | undefined;
    if (hasFiles) this.receive([...transfer.files], picker?.dataset.sampler);
    else this.#receiveText(transfer.getData('text/plain'), event);
  }
}
