// Hears what is pasted or dropped, and takes it into the open shader or opens it as another.

import type { FileKind } from '../api/protocol.ts';
import type { EditorHost } from '../element/editor_host.ts';
import { listed } from '../store/address.ts';
import { restoreArchive } from '../store/archive.ts';
import { Refusal, type Work } from '../store/work.ts';
import type { CodeEditor } from './code_editor.ts';
import { nameImages } from './image_binding.ts';
import { kindOfText, readIncoming, whyNotOpened, workOfJson, workOfText } from './incoming.ts';
import { readMeshFiles, withMeshDrawn } from './mesh_files.ts';
import type { MeshPicker } from './mesh_picker.ts';
import type { Messages } from './messages.ts';
import { TABS } from './passes.ts';
import type { SamplerPickers } from './samplers.ts';
import type { EditingSession } from './session.ts';
import { type Arrivals, type Pairing, StagePairing } from './stage_pairs.ts';
import { joinCubeFaces } from './stock_files.ts';

export interface ReceiverParts {
  host: EditorHost;
  messages: Messages;
  code: CodeEditor;
  samplers: SamplerPickers;
  meshes: MeshPicker;
  session(): EditingSession;
  /** A whole shader has arrived. */
  open(work: Work, remark?: string): void;
  arrivals?: Arrivals;
}

const PASTED_VERTEX = 'shader.vert';

function take(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

export class Receiver {
  readonly #parts: ReceiverParts;
  readonly #stages: StagePairing;

  constructor(parts: ReceiverParts) {
    this.#parts = parts;
    this.#stages = new StagePairing(
      (name, request) => parts.host.driver.ask(name, request),
      parts.arrivals,
    );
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
      const { missingFiles, meshFiles } = ask('bundleStatus');
      const present = Object.keys(files).filter((name) => name !== main);
      const incoming = await readIncoming(ask, chosen, [...missingFiles, ...present, ...meshFiles]);
      const { archive, work, vertex } = incoming;
      const open = this.#parts.session().work;
      if (archive) return messages.show('opening', await restoreArchive(archive));
      if (work) {
        const isNewer = work.main === open.main && Object.keys(work.files).length === 1;
        const pairing =
          chosen.length === 1 &&
          (this.#stages.takeFragment(work, open) ??
            (isNewer && this.#stages.takeNewer(work.files[work.main] ?? '', open)));
        return pairing ? this.#pair(pairing) : this.#parts.open(work);
      }
      const meshes = incoming.meshes ?? [];
      const pairing = vertex && this.#stages.takeVertex(vertex, open, true);
      if (pairing && 'work' in pairing) {
        Object.assign(pairing.work.files, incoming.files);
        Object.assign(pairing.work.images, incoming.images, await readMeshFiles(meshes, []));
        return this.#pair({ ...pairing, work: withMeshDrawn(pairing.work) });
      }
      if (pairing) await this.#pair(pairing);
      if (!pairing || chosen.length > 1) await this.#add(incoming.files, incoming.images, sampler);
      if (meshes.length > 0) await this.#parts.meshes.receive(meshes, meshFiles);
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

  async #pair(pairing: Pairing): Promise<void> {
    const { messages, code } = this.#parts;
    if ('work' in pairing) return this.#parts.open(pairing.work, pairing.remark);
    const session = this.#parts.session();
    const { main, files } = session.work;
    code.replace(main, files[main] ?? '', pairing.files[main] ?? '');
    session.change({ files: { ...files, ...pairing.files } });
    await session.flush();
    messages.show('opening', pairing.remark);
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
    const kind = files.length > 0 && kindOfText(this.#parts.host.driver.ask, text);
    if (kind && kind !== 'shader' && kind !== 'vertexStage') {
      take(event);
      return this.receive(files);
    }
    this.#receiveText(text, event);
  }

  /** In the editor, plain code is an ordinary edit that can be undone, unless it makes a pair. */
  #receiveText(text: string, event: Event): void {
    const { host, code, messages } = this.#parts;
    const inEditor = event.composedPath().includes(code.element);
    if (text.trim() === '') return;
    this.#explaining(() => {
      const { ask } = host.driver;
      const kind = kindOfText(ask, text);
      const pairing = this.#pairingOf(text, kind, inEditor);
      if (pairing) {
        take(event);
        return this.#pair(pairing);
      }
      let work: Work | undefined;
      try {
        work = kind === 'shader' && !inEditor ? workOfText(text) : workOfJson(ask, kind, text);
      } catch (error) {
        take(event);
        throw error;
      }
      if (!work && inEditor) return;
      take(event);
      if (work) this.#parts.open(work);
      else messages.show('opening', whyNotOpened(ask, text));
    });
  }

  #pairingOf(text: string, kind: FileKind | undefined, inEditor: boolean): Pairing | undefined {
    const open = this.#parts.session().work;
    if (inEditor && this.#parts.code.file !== open.main) return undefined;
    if (kind === 'shader') {
      const pairing = this.#stages.takeFragment(workOfText(text), open);
      const isNewer = inEditor && this.#parts.code.isAllSelected;
      return pairing ?? (isNewer ? this.#stages.takeNewer(text, open) : undefined);
    }
    if (kind !== 'vertexStage') return undefined;
    return this.#stages.takeVertex({ name: PASTED_VERTEX, text }, open, false);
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
