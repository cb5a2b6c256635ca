// A small course on the manual's shader with a buffer, for tests of the builder and of its pages.

import { type Files, manualExamples } from './site_folder.ts';

const {
  'paint.frag': main = '',
  'paint.glsl': buffer = '',
  'buffers.md': page = '',
} = manualExamples();

export const PAINT = { main, buffer, page, doubled: buffer.replace('+ rate', '+ 2.0 * rate') };

/** The brush is over the middle pixel in frames 2 to 6. */
export const PAINT_SETTINGS =
  'src: paint.frag\npass: Buffer A\nframe: 9\ninput: 2 down 24 16; 7 up';

export const PAINT_FILES: Files = {
  'paint.frag': main,
  'paint.glsl': buffer,
  'doubled.frag': main.replace('paint.glsl', 'doubled.glsl'),
  'doubled.glsl': PAINT.doubled,
};

export const PAINT_EXERCISE = `# Task

::: exercise double
${PAINT_SETTINGS}
solution: doubled.frag

Paint twice as fast.
:::
`;
