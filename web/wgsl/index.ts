// fragscope-wgsl.js, which a reader of GLSL never fetches. It holds WGSL's part of the core, and is
// the place for any script that only WGSL needs: export it here, declare it in
// web/element/fragscope-wgsl.d.ts, and reach it through `fetchWgsl`.

import packed from '#wgsl-core';

import { unpackOnce } from '../store/packing.ts';

export const wgslPart = unpackOnce(packed);
