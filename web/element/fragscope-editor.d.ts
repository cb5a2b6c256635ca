// The module that web/build.ts makes of web/editor/index.ts, beside the element's own.

import type { EditorFactory } from './editing.ts';

export const editFigure: EditorFactory;
