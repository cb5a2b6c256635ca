// Each stored format: what is written, that every frozen version opens, and that a newer one does not.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';
import { inflateSync } from 'node:zlib';

import { makeArchive, readArchive } from '../../web/store/archive.ts';
import { DraftKeeper } from '../../web/store/draft_keeper.ts';
import { addDraft, findDraft, listDrafts } from '../../web/store/drafts.ts';
import { linkTo, readLink } from '../../web/store/link.ts';
import { pack, readWorkFile, workFileOf } from '../../web/store/packing.ts';
import type { Work } from '../../web/store/work.ts';

/** The files of tests/samples. A new version adds its own to each list. */
const SAMPLES = {
  links: ['link_v1.txt', 'link_v1_sites.txt', 'link_v1_left_out.txt', 'link_v2.txt', 'link_v3.txt'],
  files: ['shader_v1.fragscope.json', 'shader_v2.fragscope.json', 'shader_v3.fragscope.json'],
  drafts: ['draft_v1.json', 'draft_v1_sites.json', 'draft_v2.json', 'draft_v3.json'],
  archives: ['drafts_v1.json', 'drafts_v2.json', 'drafts_v3.json'],
};

const WORK: Work = {
  title: 'Named',
  main: 'main.frag',
  files: { 'main.frag': 'void main() {}' },
  images: {},
  state: { site: '120-135 write 0', pins: 'a.glsl:1-9 loop 0 2; a.glsl:3-7 expression 1 0' },
};

const sample = (name: string) =>
  readFileSync(join(import.meta.dirname, '../samples', name), 'utf8');

const workIn = ({ title, main, files, images, state }: Record<string, unknown>) => ({
  title,
  main,
  files,
  images,
  state,
});

/** Stands in for the browser's storage, and returns the record that it keeps its items in. */
function useStorage(
  t: TestContext,
  items: Record<string, string>,
  room = Infinity,
): Record<string, string> {
  const storage = Object.create({
    getItem: (key: string) => storage[key] ?? null,
    setItem(key: string, text: string) {
      if (text.length > room) throw new DOMException('full', 'QuotaExceededError');
      storage[key] = text;
    },
  }) as Record<string, string>;
  const globals = { localStorage: Object.assign(storage, items), dispatchEvent: () => true };
  for (const [name, value] of Object.entries(globals)) {
    Object.defineProperty(globalThis, name, { value, configurable: true });
    t.after(() => Reflect.deleteProperty(globalThis, name));
  }
  return storage;
}

test('all four formats are written as version 3, and read back', async (t) => {
  const { hash } = new URL((await linkTo('https://example.test/', WORK)).url);
  assert.match(hash, /^#v3\./);
  assert.deepEqual((await readLink(hash))?.work, WORK);

  const file = await workFileOf(WORK);
  assert.match(file, /^\{\s*"fragscope": 3,/);
  assert.deepEqual(readWorkFile(file), WORK);

  const storage = useStorage(t, {});
  new DraftKeeper('playground').save(WORK);
  assert.equal(JSON.parse(Object.values(storage)[0] ?? '').version, 3);
  assert.deepEqual(listDrafts()[0]?.work, WORK);

  const archive = await (await makeArchive()).file.text();
  assert.match(archive, /^\{"fragscopeDrafts": 3,/);
  assert.deepEqual(readArchive(archive)[0]?.draft.work, WORK);
});

for (const name of SAMPLES.links) {
  test(`${name} is read whole`, async () => {
    const hash = sample(name).trim();
    const json = inflateSync(Buffer.from(hash.split('.')[1] ?? '', 'base64url')).toString();
    const { work } = (await readLink(hash)) ?? assert.fail();
    assert.deepEqual(await pack(work), workIn(JSON.parse(json)));
  });
}

for (const name of SAMPLES.files) {
  test(`${name} is read whole`, async () => {
    const work = readWorkFile(sample(name)) ?? assert.fail();
    assert.deepEqual(await pack(work), workIn(JSON.parse(sample(name))));
  });
}

for (const name of SAMPLES.archives) {
  test(`${name} is read whole`, () => {
    const frozen: Record<string, unknown>[] = JSON.parse(sample(name)).drafts;
    assert.deepEqual(
      readArchive(sample(name)).map(({ draft }) => [
        draft.id,
        draft.beforeReset,
        draft.removed,
        draft.work,
      ]),
      frozen.map((each) => [each.id, each.beforeReset, each.removed ?? [], workIn(each)]),
    );
  });
}

for (const name of SAMPLES.drafts) {
  test(`${name} is untouched by listing and opening, and whole after an edit`, async (t) => {
    const items: Record<string, string> = JSON.parse(sample(name)).localStorage;
    const [key, text] = Object.entries(items)[0] ?? assert.fail();
    const storage = useStorage(t, items);
    const draft = listDrafts()[0] ?? assert.fail();
    assert.deepEqual(draft.work, workIn(JSON.parse(text)));
    const keeper = new DraftKeeper(draft.place);
    const work = await keeper.resume(draft);
    assert.equal(keeper.standing, 'saved');
    assert.deepEqual({ ...storage }, items);

    keeper.save({ ...work, title: 'Edited' });
    assert.deepEqual(Object.keys(storage), [key]);
    const edited = JSON.parse(storage[key] ?? '');
    assert.equal(edited.version, 3);
    assert.deepEqual(workIn(edited), { ...workIn(JSON.parse(text)), title: 'Edited' });
    assert.deepEqual(edited.removed, JSON.parse(text).removed ?? []);
  });
}

test('a newer version is refused, and its draft is never written over', async (t) => {
  const { hash } = new URL((await linkTo('https://example.test/', WORK)).url);
  await assert.rejects(readLink(hash.replace('#v3.', '#v4.')), /newer version/);
  assert.throws(() => readWorkFile(JSON.stringify({ fragscope: 4, ...WORK })), /newer version/);
  assert.throws(() => readArchive('{"fragscopeDrafts": 4, "drafts": []}'), /newer version/);

  const storage = useStorage(t, {});
  const keeper = new DraftKeeper('playground');
  keeper.save(WORK);
  const draft = listDrafts()[0] ?? assert.fail();
  // A tab with a later release takes the draft over.
  const key = `fragscope-draft playground ${draft.id}`;
  const newer = (storage[key] = JSON.stringify({ ...JSON.parse(storage[key] ?? ''), version: 4 }));
  assert.equal(findDraft('playground', draft.id), null);
  assert.deepEqual(listDrafts(), []);
  keeper.saveView(WORK);
  keeper.save(WORK);
  addDraft(draft);
  assert.equal(storage[key], newer);
  assert.equal(listDrafts().length, 2);
});

test('a tab that is behind stores no view, and the newer tab stores its own', async (t) => {
  useStorage(t, {});
  const at = (input: string, time: string) => ({
    ...WORK,
    images: {},
    state: { input, time, paused: '' },
  });
  const stored = () => listDrafts()[0] ?? assert.fail();
  const [stale, newer] = [new DraftKeeper('playground'), new DraftKeeper('playground')];
  const stroke = 'size 8 8; 1 down 2 2; 2 up';
  const strokes = `${stroke}; 70 down 4 4; 80 up`;
  stale.save(at(stroke, '1'));
  await newer.resume(stored());
  newer.save(at(strokes, '2'));
  newer.saveView(at(strokes, '3'));
  stale.saveView(at(stroke, '1.1'));
  assert.deepEqual(stored().work.state, at(strokes, '3').state);
});

test('a record that outgrows the storage leaves the earlier one, and the code is still saved', (t) => {
  useStorage(t, {}, 1000);
  const keeper = new DraftKeeper('playground');
  const earlier = { input: 'size 8 8; 1 down 2 2; 2 up', time: '0.05' };
  keeper.save({ ...WORK, state: earlier });

  const files = { 'main.frag': 'void main() { }' };
  const input = `size 8 8; 1 down 2 2${'; 3 move 1 1'.repeat(100)}`;
  keeper.save({ ...WORK, files, state: { input, time: '9', uniforms: 'a=1' } });
  assert.match(keeper.problem ?? '', /recorded mouse and keys no longer fit/);
  assert.equal(keeper.standing, 'unsaved');
  assert.deepEqual(
    listDrafts().map(({ work }) => work),
    [{ ...WORK, files, state: { ...earlier, uniforms: 'a=1' } }],
  );

  keeper.save({ ...WORK, files, state: earlier });
  assert.equal(keeper.standing, 'saved');
});
