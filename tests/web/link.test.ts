import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { test } from 'node:test';
import { deflateSync, inflateSync } from 'node:zlib';

import { linkTo, readLink } from '../../web/store/link.ts';
import { readWorkFile } from '../../web/store/packing.ts';
import type { Work } from '../../web/store/work.ts';

const WORK: Work = {
  title: 'Ünïcode ☺',
  main: 'a.frag',
  files: { 'a.frag': 'void main() {}\r\n// </script> 😀', 'b.glsl': '' },
  images: {
    'small.png': new Blob([Uint8Array.of(0, 255, 7)]),
    'large.png': new Blob([randomBytes(30_000)]),
  },
  state: { time: '1.5', paused: '' },
};

const hashOf = (json: string | Buffer) => `#v1.${deflateSync(json).toString('base64url')}`;

test('a link is the documented format, and names the image that it leaves out', async () => {
  const { url, leftOut } = await linkTo('https://example.test/playground/', WORK);
  const [, data = ''] = /^https:\/\/example\.test\/playground\/#v3\.([\w-]+)$/.exec(url) ?? [];
  assert.deepEqual(leftOut, ['large.png']);
  assert.deepEqual(JSON.parse(inflateSync(Buffer.from(data, 'base64url')).toString()), {
    ...WORK,
    images: { 'small.png': 'AP8H' },
    leftOut,
  });
  assert.deepEqual((await readLink(new URL(url).hash))?.work.files, WORK.files);
});

test('a link that is cut or changed anywhere is refused', async () => {
  const hash = hashOf('{"main":"a","files":{"a":"void main() { gl_FragColor = vec4(1.0); }"}}');
  // The last character may hold bits that belong to no byte.
  for (let at = 4; at < hash.length - 1; at++) {
    await assert.rejects(readLink(hash.slice(0, at)), /damaged/);
    const other = hash[at] === 'A' ? 'g' : 'A';
    const changed = await readLink(hash.slice(0, at) + other + hash.slice(at + 1)).catch(
      () => null,
    );
    // A few bits of a deflate stream are padding.
    if (changed) assert.deepEqual(changed, await readLink(hash));
  }
});

for (const [what, hash, message] of [
  ['a newer version', '#v4.abc', /newer version/],
  ['no shader', hashOf('{"main":"a","files":{"b":""}}'), /damaged/],
  ['a file that is not text', hashOf('{"main":"a","files":{"a":1}}'), /damaged/],
  ['an inherited name', hashOf('{"main":"toString","files":{}}'), /damaged/],
  ['endless blanks', hashOf(Buffer.alloc(40_000_000, ' ')), /damaged/],
] as const) {
  test(`a link with ${what} is refused`, () => assert.rejects(readLink(hash), message));
}

test('other fragments and other files are left to others', async () => {
  assert.equal(await readLink('#draft=1'), null);
  assert.equal(readWorkFile('{"version": 1, "nodes": []}'), null);
  assert.throws(() => readWorkFile('{"fragscope": 4}'), /newer version/);
  assert.throws(() => readWorkFile('{"fragscope": 1, "main'), /damaged/);
});
