// The address says what is open: `#lesson=PATH`, `#new`, `#draft=ID`, `#handed=KEY` or a share link.
// With none of them, the lessons are offered.

import { RequestFailed } from '../api/client.ts';
import type { DecodedMesh, ImageFile } from '../api/protocol.ts';
import { type DecodedImage, imageFileOf, isMeshName } from '../element/bundle.ts';
import { decodeImages, withPictures } from '../element/images.ts';
import { decodeMeshes } from '../element/meshes.ts';
import {
  comeHome,
  draftAddress,
  type Found,
  homeIn,
  openDraft,
  openStored,
} from '../store/address.ts';
import { DraftKeeper } from '../store/draft_keeper.ts';
import { PLAYGROUND, WORKBENCH } from '../store/draft_keys.ts';
import { onDraftsChange } from '../store/drafts.ts';
import { handOver } from '../store/handover.ts';
import { editsOf } from '../store/state.ts';
import { Refusal, type State, type Work } from '../store/work.ts';
import type { Contents } from './chosen_files.ts';
import type { Core } from './connection.ts';
import { EMBEDDED, EssayLesson, lessonAddress, lessonAt } from './essay_lesson.ts';
import { OpenWork, type WorkListener } from './open_work.ts';

const NEW_GRAPH = '#new';

/** Of the state of a graph's code, what suits the graph: its lines and uniforms are others. */
function stateForGraph(state: State): State {
  const kept = Object.entries(state).filter(
    ([name]) => !['line', 'site', 'pins', 'uniforms', 'textures'].includes(name),
  );
  const view = editsOf(state)['uniforms view'];
  return { ...Object.fromEntries(kept), ...(view && { uniforms: `view=${view}` }) };
}

/** A graph's code that comes back from the playground as it went is that graph again. */
async function comeBack(found: Found): Promise<Found> {
  const draft = homeIn(WORKBENCH, found);
  if (!draft) return (await comeHome(PLAYGROUND, found)) ?? found;
  const { work, keeper } = await openDraft(draft);
  return { work: { ...work, state: stateForGraph(found.work.state) }, keeper };
}

/** Inside an essay, Back belongs to the essay. */
function goTo(address: string): void {
  history[EMBEDDED ? 'replaceState' : 'pushState'](null, '', address || location.pathname);
}

export class Keeper {
  readonly essay = new EssayLesson();
  current: OpenWork;
  /** What the open shader held before it was given newer files. */
  beforeUpdate: Contents | undefined;
  readonly #core: Core;
  readonly #listener: WorkListener;
  #opened = 0;
  /** Counts what was asked for, so that a slow link cannot replace what came after it. */
  #requests = 0;

  constructor(core: Core, listener: WorkListener) {
    this.#core = core;
    this.#listener = listener;
    this.current = new OpenWork(core, listener, new DraftKeeper(WORKBENCH));
    onDraftsChange(() => listener.changed());
    addEventListener('pagehide', () => this.current.saveThumbnail());
  }

  /** Opens an address as it stands, and goes to it. */
  async visit(hash: string): Promise<void> {
    if (await this.#openAt(hash)) goTo(hash);
  }

  /** Throws a Refusal, and leaves what is open, if the address will not open. */
  async follow(hash: string): Promise<void> {
    const version = this.essay.versionAt(hash);
    await this.#openAt(version ? draftAddress(version.id) : hash);
  }

  /** Work from files. It gets an address too, so that reloading and Back keep it. */
  async open(work: Work): Promise<void> {
    const request = ++this.#requests;
    const address = await handOver(location.href, { work }).catch(() => '');
    if (await this.#show({ work, keeper: new DraftKeeper(WORKBENCH) }, request)) goTo(address);
  }

  /** Gives the open shader other files, which go into its draft if it has one. */
  async update(contents: Contents): Promise<void> {
    const { drafts: keeper } = this.current;
    const work = this.current.work(false);
    if (!keeper.id) return this.open({ ...work, ...contents });
    const undoing = contents === this.beforeUpdate;
    const updated = { ...this.current.parcel().work, ...contents };
    if (!(await this.#show({ work: updated, keeper }, ++this.#requests, work.state.size))) return;
    if (!undoing) this.beforeUpdate = { files: work.files, images: work.images };
    this.current.save();
  }

  /** Call it after each frame. */
  notice(): void {
    const { opened, lesson, kind } = this.#core.call('status');
    if (opened === this.#opened) return this.current.notice();
    this.#opened = opened;
    this.#requests++;
    this.#begin();
    goTo(lesson ? lessonAddress(lesson) : kind === 'graph' ? NEW_GRAPH : '');
  }

  #mayLeave(): boolean {
    this.current.saveThumbnail();
    return !this.current.unsaved || confirm('Your changes could not be saved. Leave them anyway?');
  }

  async #openAt(hash: string): Promise<boolean> {
    const request = ++this.#requests;
    if (!hash || hash === NEW_GRAPH || lessonAt(hash) !== null) return this.#openBuiltIn(hash);
    const stored = await openStored(WORKBENCH, hash);
    const found = await comeBack(stored);
    // The playground's frame, so that the pixel is the same.
    if (!(await this.#show(found, request, stored.work.state.size))) return false;
    if (found.edited) this.current.save();
    else if (found.keeper.id && !this.current.isShader)
      history.replaceState(null, '', draftAddress(found.keeper.id));
    if (found.remark) this.#core.call('showProblem', { problem: found.remark });
    return true;
  }

  /** A lesson, a new graph or the list of lessons. */
  #openBuiltIn(hash: string): boolean {
    const lesson = lessonAt(hash);
    if (!this.#mayLeave()) return false;
    if (hash === NEW_GRAPH) this.#core.call('openNewGraph');
    else if (lesson === null) this.#core.call('close');
    else if (!this.#core.call('openLesson', { path: lesson }))
      throw new Refusal('There is no such lesson.');
    this.#begin();
    return true;
  }

  async #show({ work, keeper }: Found, request: number, size?: string): Promise<boolean> {
    await decodeImages(work, decodeMeshes);
    if (request !== this.#requests || !this.#mayLeave()) return false;
    const state = { ...(size && { size }), ...work.state };
    const { title, main, files } = work;
    const images: Record<string, ImageFile> = {};
    const meshes: Record<string, DecodedMesh> = {};
    for (const [name, file] of Object.entries(withPictures(work).images)) {
      if (isMeshName(name)) meshes[name] = file as DecodedMesh;
      else images[name] = imageFileOf(file as DecodedImage);
    }
    try {
      this.#core.demand('open', { work: { title, main, files, state }, images, meshes });
    } catch (error) {
      if (!(error instanceof RequestFailed)) throw error;
      throw new Refusal(`Cannot use “${title || main}”: ${error.message}.`);
    }
    this.#begin(work, keeper);
    return true;
  }

  #begin(given?: Work, drafts = new DraftKeeper(WORKBENCH)): void {
    const { kind, title } = this.#core.call('status');
    // A graph's file gets its ending when it is downloaded.
    if (kind === 'graph') this.#core.call('rename', { title: title.replace(/\.json$/i, '') });
    this.essay.noteOpened(drafts);
    this.beforeUpdate = undefined;
    this.current.end();
    this.current = new OpenWork(this.#core, this.#listener, drafts, given);
    this.#listener.changed();
  }
}
