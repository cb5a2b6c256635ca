// Starts the workbench, and connects the page's buttons and its address to it.

import { download } from '../editor/exports/files.ts';
import { make, part } from '../element/dom.ts';
import { handOver } from '../store/address.ts';
import { draftLink } from '../store/draft_link.ts';
import { deleteDraft, listDrafts } from '../store/drafts.ts';
import { linkTo } from '../store/link.ts';
import { Refusal } from '../store/work.ts';
import createModule, { type Core } from './core.js';
import { connectInput } from './input.ts';
import { Keeper, PLACE } from './keeper.ts';
import { Surface } from './surface.ts';

declare global {
  interface Window {
    /** What the canvas shows and where, as docs/workbench.md describes it. */
    workbenchReport?: () => unknown;
  }
}

function showDrafts(): void {
  const dialog = part<HTMLDialogElement>('#shelf');
  const rows = listDrafts(PLACE).map((draft) => {
    const link = draftLink(draft);
    link.addEventListener('click', () => dialog.close());
    const remove = make('button', { type: 'button' }, 'Delete');
    remove.addEventListener('click', () => {
      if (confirm(`Delete the draft of ${link.lastChild?.textContent}?`))
        void deleteDraft(PLACE, draft.id).then(showDrafts);
    });
    return make('li', {}, link, remove);
  });
  part('#shelf ul').replaceChildren(...rows);
  if (!dialog.open) dialog.showModal();
}

function makeActions(keeper: Keeper): Record<string, () => unknown> {
  const save = (exported: boolean) => {
    const { title, main, files } = keeper.work(exported);
    download(
      `${title.replace(/\.json$/, '') || 'graph'}.${exported ? 'frag' : 'json'}`,
      files[main] ?? '',
    );
  };
  return {
    browse: showDrafts,
    choose: () => part('#files').click(),
    save: () => save(false),
    export: () => save(true),
    async playground() {
      const work = keeper.work(true);
      work.state = { ...work.state, paused: '', pinned: '' };
      const url = await handOver(new URL('../playground/', location.href), work);
      open(url, self === top ? '_self' : '_blank');
    },
    async share() {
      const { url, leftOut } = await linkTo(location.href, keeper.work(false));
      part('#sharing p').textContent =
        leftOut.length > 0
          ? `Too large for a link, and left out: ${leftOut.join(', ')}.`
          : 'The link holds everything. Nothing is uploaded.';
      part<HTMLInputElement>('#link').value = url;
      part<HTMLDialogElement>('#sharing').showModal();
      part<HTMLInputElement>('#link').select();
    },
    copy: () => navigator.clipboard.writeText(part<HTMLInputElement>('#link').value),
  };
}

async function run(core: Core, canvas: HTMLCanvasElement): Promise<void> {
  const keeper = new Keeper(core, (status) => (part('#status').textContent = status));
  const surface = new Surface(canvas, core, () => {
    keeper.notice();
    const { kind, title } = core.status();
    if (document.body.dataset.open !== kind) document.body.dataset.open = kind;
    const heading = `${title && `${title} · `}Workbench`;
    if (document.title !== heading) document.title = heading;
  });
  const attempt = async (action: () => unknown) => {
    try {
      await action();
    } catch (error) {
      core.showProblem(error instanceof Refusal ? error.message : `That did not work: ${error}`);
    }
    surface.wake();
  };
  connectInput(canvas, core, () => surface.wake());

  const actions = makeActions(keeper);
  for (const [id, action] of Object.entries(actions)) {
    part(`#${id}`).addEventListener('click', () => void attempt(action));
  }
  const KEYS: Record<string, string> = { o: 'browse', s: 'save', e: 'export' };
  addEventListener('keydown', (event) => {
    const id = event.ctrlKey || event.metaKey ? KEYS[event.key] : undefined;
    if (!id || !part(`#${id}`).checkVisibility()) return;
    event.preventDefault();
    part(`#${id}`).click();
  });
  const chooser = part<HTMLInputElement>('#files');
  chooser.addEventListener('change', () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = '';
    part<HTMLDialogElement>('#shelf').close();
    void attempt(() => keeper.openFiles(files));
  });
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    void attempt(() => keeper.openFiles([...(event.dataTransfer?.files ?? [])]));
  });
  addEventListener('hashchange', () => void attempt(() => keeper.follow(location.hash)));
  addEventListener('beforeunload', (event) => core.status().unsaved && event.preventDefault());
  // Dear ImGui's textures go with the context. A link carries what is open into a fresh start.
  canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
  canvas.addEventListener('webglcontextrestored', async () => {
    if (core.status().kind !== 'none' && !location.hash.startsWith('#draft=')) {
      history.replaceState(null, '', await handOver(location.href, keeper.work(false)));
    }
    location.reload();
  });

  await attempt(() => keeper.follow(location.hash));
  if (self === top) canvas.focus();
  window.workbenchReport = () => {
    const report = core.report();
    if (report === '{}') surface.wake();
    return JSON.parse(report);
  };
}

document.body.classList.toggle('embedded', self !== top);
try {
  const core = new (await createModule()).Page();
  const failure = core.start('#screen');
  if (failure) throw new Error(failure);
  await run(core, part('#screen'));
  part('#waiting').remove();
} catch (error) {
  part('#waiting').textContent = `The workbench cannot start: ${(error as Error).message}.`;
}
