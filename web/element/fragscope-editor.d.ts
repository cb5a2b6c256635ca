// The module that web/build.ts makes of web/editor/index.ts, beside the element's own.

import type { EditorFactory } from './editor_host.ts';

export * from './fragscope-diagrams.js';
export const editFigure: EditorFactory;
