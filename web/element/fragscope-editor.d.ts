// The module that web/build.ts makes of web/editor/index.ts, beside the element's own.

export * from './fragscope-diagrams.js';
/** An `EditorFactory`. That type knows the panes, which know this module through the diagrams. */
export const editFigure: unknown;
