// What is open, and where it is kept. The address says which: `#lesson=PATH`, `#draft=ID` or a
// share link.

import { decodeImages, withPictures } from '../element/images.ts';
import { draftAddress, openStored } from '../store/address.ts';
import { DraftKeeper } from '../store/drafts.ts';
import { readWorkFile } from '../store/packing.ts';
import { Refusal, type Work } from '../store/work.ts';
import type { Core } from './core.js';

export const PLACE = 'workbench';

export class Keeper {
  readonly #core: Core;
  readonly #tell: (status: string) => void;
  #drafts = new DraftKeeper(PLACE);
  #images: Work['images'] = {};
  #opened = 0;
  #edits = 0;
  /** Counts what was asked for, so that a slow link cannot replace what came after it. */
  #requests = 0;

  constructor(core: Core, tell: (status: string) => void) {
    this.#core = core;
    this.#tell = tell;
  }

  /** With `exported`, a graph is given as its GLSL. Throws a Refusal if there is nothing to give. */
  work(exported: boolean): Work {
    const work = this.#core.work(exported);
    if (!work) throw new Refusal('Nothing is open.');
    const { fault, ...rest } = work;
    if (exported && fault) throw new Refusal(`The graph has no code: ${fault}.`);
    return { ...rest, images: this.#images };
  }

  /** Throws a Refusal, and leaves what is open, if the address will not open. */
  async follow(hash: string): Promise<void> {
    const request = ++this.#requests;
    const lesson = new URLSearchParams(hash.slice(1)).get('lesson');
    if (lesson !== null) {
      if (!this.#mayLeave()) return;
      if (!this.#core.openLesson(lesson)) throw new Refusal('There is no such lesson.');
      this.#begin({});
    } else if (hash) {
      const { work, keeper, remark } = await openStored(PLACE, hash);
      if ((await this.#show(work, request, keeper)) && remark) this.#core.showProblem(remark);
    }
  }

  /** A file saved from the playground; or a shader or a graph, with its includes and images. */
  async openFiles(files: File[]): Promise<void> {
    const request = ++this.#requests;
    const images = files.filter(({ type }) => type.startsWith('image/'));
    const texts = files.filter((file) => !images.includes(file));
    const main = texts.find(({ name }) => !/\.(glsl|vert)$/.test(name)) ?? texts[0];
    if (!main) throw new Refusal('Choose a shader or a graph.');
    const work = readWorkFile(await main.text()) ?? {
      title: main.name,
      main: main.name,
      files: Object.fromEntries(
        await Promise.all(texts.map(async (file) => [file.name, await file.text()] as const)),
      ),
      images: Object.fromEntries(images.map((file) => [file.name, file])),
      state: {},
    };
    if (await this.#show(work, request)) history.replaceState(null, '', location.pathname);
  }

  /** Call it after each frame. Each edit of a graph is saved as a draft. */
  notice(): void {
    const { opened, edits } = this.#core.status();
    if (opened !== this.#opened) {
      this.#opened = opened;
      this.#begin({});
      history.replaceState(null, '', location.pathname);
    } else if (edits !== this.#edits) {
      this.#edits = edits;
      void this.#save();
    }
  }

  async #save(): Promise<void> {
    const drafts = this.#drafts;
    const { problem } = await drafts.save({ ...this.work(false), state: {} });
    if (drafts !== this.#drafts) return;
    this.#tell(problem ?? 'Saved in this browser');
    if (problem) return;
    this.#core.markSaved();
    const address = draftAddress(drafts.id ?? '');
    if (location.hash !== address) history.replaceState(null, '', address);
  }

  #mayLeave(): boolean {
    return (
      !this.#core.status().unsaved || confirm('The graph could not be saved. Leave it anyway?')
    );
  }

  async #show(work: Work, request: number, drafts?: DraftKeeper): Promise<boolean> {
    await decodeImages(work);
    if (request !== this.#requests || !this.#mayLeave()) return false;
    const failure = this.#core.open({ ...work, images: withPictures(work).images });
    if (failure) throw new Refusal(`Cannot use “${work.title || work.main}”: ${failure}.`);
    this.#begin(work.images, drafts);
    return true;
  }

  #begin(images: Work['images'], drafts = new DraftKeeper(PLACE)): void {
    this.#drafts = drafts;
    this.#images = images;
    this.#edits = 0;
    this.#tell(drafts.id ? 'Saved in this browser' : '');
  }
}
