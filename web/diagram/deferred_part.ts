// The part of the core that a page does not download at first.

import packed from '#deferred-core';

import { unpackOnce } from '../store/packing.ts';

export const deferredPart = unpackOnce(packed);
