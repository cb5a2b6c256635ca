// Starts the workbench, and connects the page's buttons and its address to it.

import { DraftList } from '../editor/drafts/list.ts';
import type { Language } from '../api/protocol.ts';
import { download, downloadWork } from '../editor/exports/files.ts';
import { part, setText } from '../element/dom.ts';
import { draftAddress } from '../store/address.ts';
import { restoreArchive } from '../store/archive.ts';
import { WORKBENCH } from '../store/draft_keys.ts';
import { handOver } from '../store/handover.ts';
import { linkTo } from '../store/link.ts';
import { askToKeepDrafts } from '../store/persistence.ts';
import { Refusal } from '../store/work.ts';
import { readChosen } from './chosen_files.ts';
import { type Core, startCore } from './connection.ts';
import { EMBEDDED, lessonAddress } from './essay_lesson.ts';
import { connectInput } from './input.ts';
import { Keeper } from './keeper.ts';
import { Surface } from './surface.ts';

declare global {
  interface Window {
    /** What the canvas shows and where, as docs/workbench.md describes it. */
    workbenchReport?: () => unknown;
  }
}

/** Brings the header up to date with what is open and with what is stored. */
function showStanding(core: Core, keeper: Keeper): void {
  const { kind, title, lesson } = core.call('status');
  const { text, safe, stored } = keeper.current.status;
  document.body.dataset.open = kind;
  document.title = `${title && `${title} · `}Workbench`;
  const field = part<HTMLInputElement>('#title');
  if (field.value !== title) field.value = title;
  setText(part('#status'), text);
  part('#status').title = text;
  part('#status').classList.toggle('unsafe', !safe);
  document.body.classList.toggle('named', kind === 'graph' || text !== '');
  if (!stored) part('#keeping').hidden = true;
  const { essay, current } = keeper;
  const showsOriginal = lesson === essay.path && !current.drafts.id;
  part('#original').hidden = !essay.path || showsOriginal;
  part('#yours').hidden = !showsOriginal || essay.versions.length === 0;
  part('#undo').hidden = !keeper.beforeUpdate;
}

function makeActions(keeper: Keeper, drafts: DraftList): Record<string, () => unknown> {
  const save = (exported: boolean, language?: Language) => {
    const { title, main, files } = keeper.current.work(exported, language);
    download(
      main.replace('graph', () => title.trim() || 'graph'),
      files[main] ?? '',
    );
  };
  return {
    browse: () => drafts.open(),
    keeping: () => drafts.open(),
    original: () => keeper.visit(lessonAddress(keeper.essay.path ?? '')),
    yours() {
      const [version, ...others] = keeper.essay.versions;
      return version && others.length === 0
        ? keeper.visit(draftAddress(version.id))
        : drafts.open();
    },
    undo: () => keeper.beforeUpdate && keeper.update(keeper.beforeUpdate),
    choose: () => part('#files').click(),
    save: () => save(false),
    export: () => save(true),
    wgsl: () => save(true, 'wgsl'),
    async playground() {
      const parcel = keeper.current.parcel();
      parcel.work.state = { ...parcel.work.state, paused: '', pinned: '' };
      const url = await handOver(new URL('../playground/', location.href), parcel);
      open(url, EMBEDDED ? '_blank' : '_self');
    },
    async share() {
      const { url, leftOut } = await linkTo(location.href, keeper.current.work(false));
      part('#sharing p').textContent =
        leftOut.length > 0
          ? `Too large for a link, and left out: ${leftOut.join(', ')}. The file holds everything.`
          : 'The link holds everything. Nothing is uploaded.';
      part('#whole').hidden = leftOut.length === 0;
      part('#copy').classList.toggle('primary', leftOut.length === 0);
      part<HTMLInputElement>('#link').value = url;
      part<HTMLDialogElement>('#sharing').showModal();
      part<HTMLInputElement>('#link').select();
    },
    whole: () => downloadWork(keeper.current.work(false)),
    copy: () => navigator.clipboard.writeText(part<HTMLInputElement>('#link').value),
  };
}

async function run(core: Core, canvas: HTMLCanvasElement): Promise<void> {
  const keeper: Keeper = new Keeper(core, {
    changed: () => showStanding(core, keeper),
    saved: () =>
      askToKeepDrafts(
        (granted) => (part('#keeping').hidden = granted || !keeper.current.status.stored),
      ),
  });
  const surface = new Surface(canvas, core, () => keeper.notice());
  const drafts = new DraftList(WORKBENCH, part('#shelf'));
  part('#shelf form').after(drafts.element);
  const attempt = async (action: () => unknown) => {
    core.call('showProblem', { problem: '' });
    try {
      await action();
    } catch (error) {
      core.call('showProblem', {
        problem: error instanceof Refusal ? error.message : `That did not work: ${error}`,
      });
    }
    surface.wake();
  };
  connectInput(canvas, core, () => surface.wake());

  const actions = makeActions(keeper, drafts);
  for (const [id, action] of Object.entries(actions)) {
    part(`#${id}`).addEventListener('click', () => void attempt(action));
  }
  const KEYS: Record<string, string> = { o: 'browse', s: 'save', e: 'export' };
  addEventListener('keydown', (event) => {
    const id = event.ctrlKey || event.metaKey ? KEYS[event.key] : undefined;
    if (!id || part(`#${id}`).offsetParent === null) return;
    event.preventDefault();
    part(`#${id}`).click();
  });
  const title = part<HTMLInputElement>('#title');
  title.addEventListener('input', () => {
    core.call('rename', { title: title.value });
    void attempt(() => keeper.current.save());
  });
  title.addEventListener('keydown', ({ key }) => key === 'Enter' && canvas.focus());
  const openFiles = async (files: File[]) => {
    const { current } = keeper;
    const open = current.isShader
      ? { work: current.work(false), missing: core.call('missing') }
      : undefined;
    const { archive, work, newer } = await readChosen(core, files, open);
    if (work) await keeper.open(work);
    if (newer) await keeper.update(newer);
    if (!archive) return;
    const outcome = await restoreArchive(archive);
    drafts.open();
    drafts.say(outcome);
  };
  const chooser = part<HTMLInputElement>('#files');
  chooser.addEventListener('change', () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = '';
    part<HTMLDialogElement>('#shelf').close();
    void attempt(() => openFiles(files));
  });
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    void attempt(() => openFiles([...(event.dataTransfer?.files ?? [])]));
  });
  addEventListener('hashchange', () => void attempt(() => keeper.follow(location.hash)));
  // Back may bring the page out of the browser's cache, from before an edit in the playground.
  addEventListener('pageshow', () => {
    if (keeper.current.drafts.standing === 'behind')
      void attempt(() => keeper.follow(location.hash));
  });
  addEventListener('beforeunload', (event) => keeper.current.unsaved && event.preventDefault());
  // Dear ImGui's textures go with the context. What is open is handed to a fresh start.
  canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
  canvas.addEventListener('webglcontextrestored', async () => {
    if (core.call('status').kind !== 'none' && !keeper.current.drafts.id) {
      const parcel = { work: keeper.current.work(false) };
      history.replaceState(null, '', await handOver(location.href, parcel));
    }
    location.reload();
  });

  await attempt(() => keeper.follow(location.hash));
  if (!EMBEDDED) canvas.focus();
  window.workbenchReport = () => {
    const report = core.call('report');
    if (report === '{}') surface.wake();
    return JSON.parse(report);
  };
}

document.body.classList.toggle('embedded', EMBEDDED);
try {
  await run(await startCore('#screen'), part('#screen'));
  part('#waiting').remove();
} catch (error) {
  part('#waiting').textContent = `The workbench cannot start: ${(error as Error).message}.`;
}
