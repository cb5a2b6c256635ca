// Image files, and the texels that they were made from. The PNGs are put together here. The files
// in this folder are the same six texels as ImageMagick and jpegtran wrote them; in the JPEGs each
// is a square of 16 pixels.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32, deflateSync } from 'node:zlib';

export interface Sample {
  name: string;
  bytes: Buffer;
  /** RGBA, as the image is seen, top row first. */
  rows: number[][][];
  /** The side in pixels of each texel's square. */
  scale: number;
  /** How far a channel may be off, for JPEG's rounding. */
  tolerance: number;
}

const TEXELS: Record<string, number[]> = {
  a: [200, 100, 50, 1],
  b: [10, 220, 30, 0],
  c: [40, 60, 240, 3],
  d: [250, 240, 20, 128],
  e: [128, 128, 128, 255],
  f: [90, 10, 160, 254],
};
/** What is seen of the rows `abc` and `def` under each EXIF orientation, from 1 to 8. */
const SEEN = [
  'abc def',
  'cba fed',
  'fed cba',
  'def abc',
  'ad be cf',
  'da eb fc',
  'fc eb da',
  'cf be ad',
];

type Recolor = (texel: number[]) => number[];
const same: Recolor = (texel) => texel;
const opaque: Recolor = (texel) => [...texel.slice(0, 3), 255];
const grey: Recolor = ([red = 0, , , alpha = 0]) => [red, red, red, alpha];
const keyed = (texel: number[]) => (texel[0] === 200 ? 0 : 255);

function rowsOf(recolor: Recolor, orientation = 1): number[][][] {
  const rows = SEEN[orientation - 1]?.split(' ') ?? [];
  return rows.map((row) => [...row].map((letter) => recolor(TEXELS[letter] ?? [])));
}

const fixture = (name: string) => readFileSync(join(import.meta.dirname, name));
const u16 = (value: number) => [(value >> 8) & 255, value & 255];
const u32 = (value: number) => [...u16(value >>> 16), ...u16(value)];
const ascii = (text: string) => [...Buffer.from(text)];

function chunk(type: string, data: Iterable<number>): number[] {
  const body = Buffer.from([...ascii(type), ...data]);
  return [...u32(body.length - 4), ...body, ...u32(crc32(body))];
}

const [GREY, RGB, PALETTE, GREY_ALPHA, RGBA] = [0, 2, 3, 4, 6];

function png(
  colorType: number,
  stored: Recolor,
  { depth = 8, size = [3, 2], chunks = [[]] as number[][] } = {},
) {
  const lines = rowsOf(stored).flatMap((row) => [0, ...row.flat()]);
  return Buffer.from([
    ...[0x89, ...ascii('PNG\r\n\x1a\n')],
    ...chunk('IHDR', [...size.flatMap(u32), depth, colorType, 0, 0, 0]),
    ...chunks.flat(),
    ...chunk('IDAT', deflateSync(Buffer.from(lines))),
    ...chunk('IEND', []),
  ]);
}

/** A TIFF directory with one entry. Cameras write it in either byte order. */
function exif(orientation: number): number[] {
  const order = (bytes: number[]) => (orientation % 2 ? bytes : bytes.reverse());
  const fields = [
    u16(42),
    u32(8),
    u16(1),
    u16(0x112),
    u16(3),
    u32(1),
    u16(orientation),
    u16(0),
    u32(0),
  ];
  return [...ascii(orientation % 2 ? 'MM' : 'II'), ...fields.flatMap(order)];
}

const BASELINE = fixture('baseline.jpg');
const PROGRESSIVE = fixture('progressive.jpg');
const ALPHA = png(RGBA, same);
const END_OF_JPEG = Buffer.from([0xff, 0xd9]);

function turnedJpeg(orientation: number): Buffer {
  const data = [...ascii('Exif\0\0'), ...exif(orientation)];
  return Buffer.from([
    0xff,
    0xd8,
    0xff,
    0xe1,
    ...u16(data.length + 2),
    ...data,
    ...BASELINE.subarray(2),
  ]);
}

function patched(file: Buffer, at: number, bytes: number[]): Buffer {
  const copy = Buffer.from(file);
  copy.set(bytes, at);
  return copy;
}

function sample(name: string, bytes: Buffer, recolor: Recolor, orientation?: number): Sample {
  const [scale, tolerance] = name.endsWith('.jpg') ? [16, 3] : [1, 0];
  return { name, bytes, rows: rowsOf(recolor, orientation), scale, tolerance };
}

const texels = Object.values(TEXELS);
const rgb: Recolor = (texel) => texel.slice(0, 3);

export const PNGS: Sample[] = [
  sample('alpha.png', ALPHA, same),
  sample('interlaced.png', fixture('interlaced.png'), same),
  sample('trailing.png', Buffer.concat([ALPHA, Buffer.from('\r\n\0')]), same),
  sample(
    'deep.png',
    png(RGBA, (texel) => texel.flatMap((high) => [high, high]), { depth: 16 }),
    same,
  ),
  sample(
    'grey.png',
    png(GREY, (texel) => texel.slice(0, 1)),
    (texel) => opaque(grey(texel)),
  ),
  sample(
    'grey_alpha.png',
    png(GREY_ALPHA, (texel) => grey(texel).slice(2)),
    grey,
  ),
  sample(
    'keyed.png',
    png(RGB, rgb, { chunks: [chunk('tRNS', [200, 100, 50].flatMap(u16))] }),
    (texel) => [...rgb(texel), keyed(texel)],
  ),
  sample(
    'grey_keyed.png',
    png(GREY, (texel) => texel.slice(0, 1), { chunks: [chunk('tRNS', u16(200))] }),
    (texel) => [...rgb(grey(texel)), keyed(texel)],
  ),
  sample(
    'palette.png',
    png(PALETTE, (texel) => [texels.indexOf(texel)], {
      chunks: [
        chunk('PLTE', texels.flatMap(rgb)),
        chunk(
          'tRNS',
          texels.flatMap((texel) => texel.slice(3)),
        ),
      ],
    }),
    same,
  ),
  sample(
    'needless_key.png',
    png(RGBA, same, { chunks: [chunk('tRNS', [0, 0, 0].flatMap(u16))] }),
    same,
  ),
  sample('gamma.png', png(RGB, rgb, { chunks: [chunk('gAMA', u32(100_000))] }), opaque),
  sample(
    'profile.png',
    png(RGB, rgb, { chunks: [chunk('iCCP', [...ascii('any\0\0'), ...deflateSync('profile')])] }),
    opaque,
  ),
  sample('turned.png', png(RGBA, same, { chunks: [chunk('eXIf', exif(6))] }), same, 6),
];

export const JPEGS: Sample[] = [
  ...['baseline.jpg', 'progressive.jpg', 'restarts.jpg', 'cmyk.jpg'].map((name) =>
    sample(name, fixture(name), opaque),
  ),
  sample('trailing.jpg', Buffer.concat([BASELINE, PROGRESSIVE.subarray(0, 300)]), opaque),
  sample('no_end_marker.jpg', BASELINE.subarray(0, -2), opaque),
  ...SEEN.map((_, at) => sample(`turned_${at + 1}.jpg`, turnedJpeg(at + 1), opaque, at + 1)),
];

/** Formats that only a browser reads. WebP's encoder drops the colour under an alpha of 0. */
export const FOR_BROWSERS: Sample[] = [
  sample('alpha.webp', fixture('alpha.webp'), (texel) => [...rgb(texel), texel[3] || 2]),
  sample('palette.gif', fixture('palette.gif'), opaque),
];

const JPEG_HEIGHT = BASELINE.indexOf(Buffer.from([0xff, 0xc0])) + 5;

/** The oversized ones hold six texels, so only their headers can give that cause. */
export const REFUSED: [name: string, bytes: Buffer, cause: RegExp][] = [
  ['cut.png', ALPHA.subarray(0, -20), /cut short/],
  ['flipped_bits.png', patched(ALPHA, ALPHA.length - 25, [0x55]), /damaged: a checksum/],
  ['cut.jpg', BASELINE.subarray(0, -25), /cut short/],
  ['cut_and_ended.jpg', Buffer.concat([BASELINE.subarray(0, -25), END_OF_JPEG]), /cut short/],
  [
    'cut_progressive.jpg',
    PROGRESSIVE.subarray(0, PROGRESSIVE.lastIndexOf(Buffer.from([0xff, 0xc4]))),
    /cut short/,
  ],
  [
    'wide.png',
    png(RGBA, same, { size: [8193, 2] }),
    /too large: it is 8193×2, and the limit is 8192/,
  ],
  ['huge.png', png(RGBA, same, { size: [60_000, 60_000] }), /too large: it is 60000×60000/],
  ['tall.jpg', patched(BASELINE, JPEG_HEIGHT, u16(9000)), /too large: it is 48×9000/],
  ['words.png', Buffer.from('<h1>Not found</h1>'), /not a PNG or JPEG image|browser cannot read/],
];

/** The lines of `judge`'s shader that give `right` and `sum`. */
export const [RIGHT_LINE, SUM_LINE] = [6, 7];

/**
 * A shader that compares each image with its texels, with all the files that it needs. `right` has
 * a bit for each image that matches, and pixel X is white if image X does. `sum` weighs texels all over
 * every image, so that two hosts agree on it only if they decode alike to the last bit.
 */
export function judge(samples: Sample[]): Record<string, string | Buffer> {
  const checks = samples.map(({ rows, scale, tolerance }, at) => {
    const size = `ivec2(${rows[0]?.length}, ${rows.length})`;
    const matches = rows.flatMap((row, top) =>
      row.map((texel, x) => {
        const centre = `ivec2(${x}, ${rows.length - 1 - top}) * ${scale} + ${scale >> 1}`;
        return `near(texel(image${at}, ${centre}), ivec4(${texel}), ${tolerance})`;
      }),
    );
    const all = [`textureSize(image${at}, 0) == ${size} * ${scale}`, ...matches].join(' && ');
    return `(${all} ? ${1 << at} : 0)`;
  });
  const shader = `#version 300 es
precision highp float; precision highp int;
#include "images.glsl"
out vec4 color;
void main() {
  int right = matches();
  int sum = sums();
  color = vec4(vec3((right >> int(gl_FragCoord.x)) & 1), 1.0);
}
#pragma fragscope size ${samples.length} 1
`;
  const include = `${samples.map(({ name }, at) => `uniform sampler2D image${at}; // @texture ${name}`).join('\n')}
ivec4 texel(sampler2D image, ivec2 at) { return ivec4(round(255.0 * texelFetch(image, at, 0))); }
bool near(ivec4 a, ivec4 b, int most) { return all(lessThanEqual(abs(a - b), ivec4(most))); }
int sumOf(sampler2D image) {
  ivec2 size = textureSize(image, 0);
  int sum = 0;
  for (int i = 0; i < size.x * size.y; i += size.x > 3 ? 13 : 1) {
    ivec4 t = texel(image, ivec2(i % size.x, i / size.x));
    sum = (sum * 31 + t.r + 3 * t.g + 5 * t.b + 7 * t.a) % 997;
  }
  return sum;
}
int matches() { return ${checks.join('\n  + ')}; }
int sums() { return ${samples.map((_, at) => `sumOf(image${at})`).join(' + ')}; }
`;
  const images = samples.map(({ name, bytes }) => [name, bytes] as const);
  return { 'judge.frag': shader, 'images.glsl': include, ...Object.fromEntries(images) };
}

/** The names of the images that lack their bit in `right`. */
export function misread(samples: Sample[], right = 0): string[] {
  return samples.filter((_, at) => !((right >> at) & 1)).map(({ name }) => name);
}
